//! What stands on either side of a symbol in a lexicon.

use crate::alphabet::{Alphabet, Corpus, Symbol, SymbolSet};
use crate::value::source;
use crate::{Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The symbols before and after one. None is the edge of the word.
pub(super) type Neighbours = [Option<Symbol>; 2];

/// How often a symbol stands between two neighbours, and the first word in which it does.
pub(super) struct Occurrences<'a> {
    pub count: u64,
    pub example: &'a [Symbol],
}

pub(super) type Distribution<'a> = IndexMap<(Symbol, Neighbours), Occurrences<'a>, FxBuildHasher>;

/// Where the members of a class stand. On a tier, the other symbols are not seen.
pub(super) fn distribution<'a>(
    class: &SymbolSet,
    lexicon: &'a Corpus,
    tier: &SymbolSet,
    watch: &Watch,
) -> Result<Distribution<'a>> {
    let mut found = Distribution::default();
    for entry in lexicon.well_formed() {
        watch.check()?;
        let mut seen = entry.word.iter().copied().filter(|&symbol| tier.contains(symbol)).peekable();
        let mut before = None;
        while let Some(symbol) = seen.next() {
            if class.contains(symbol) {
                let place = found.entry((symbol, [before, seen.peek().copied()]));
                place.or_insert(Occurrences { count: 0, example: entry.word }).count += 1;
            }
            before = Some(symbol);
        }
    }
    Ok(found)
}

/// A neighbour as a rule's context writes it.
pub(super) fn written(alphabet: &Alphabet, neighbour: Option<Symbol>) -> String {
    neighbour.map_or_else(|| "#".to_owned(), |symbol| source::symbol(alphabet, symbol))
}

/// Any of these neighbours, as a rule's context writes it: `k`, or `{# k ɡ}`.
pub(super) fn any_of(alphabet: &Alphabet, neighbours: impl Iterator<Item = Option<Symbol>>) -> String {
    let mut neighbours: Vec<_> = neighbours.collect();
    neighbours.sort_unstable_by_key(|neighbour| neighbour.map(|symbol| alphabet.rank(symbol)));
    neighbours.dedup();
    let texts: Vec<String> = neighbours.into_iter().map(|neighbour| written(alphabet, neighbour)).collect();
    if let [only] = &texts[..] { only.clone() } else { format!("{{{}}}", texts.join(" ")) }
}
