//! The table of what stands before and after a symbol.

use super::neighbours::{any_of, distribution, written};
use crate::alphabet::{Corpus, Symbol, SymbolSet};
use crate::report::marked::abridged;
use crate::report::table::{Cell, Table};
use crate::value::source;
use crate::{Result, Watch};

/// A row for each member of the class and pair of neighbours, in the alphabet's order, and a note that sums up each.
pub fn environments(class: &SymbolSet, lexicon: &Corpus, tier: &SymbolSet, watch: &Watch) -> Result<Table> {
    let alphabet = lexicon.alphabet();
    let mut found: Vec<_> = distribution(class, lexicon, tier, watch)?.into_iter().collect();
    let rank = |symbol: Symbol| alphabet.rank(symbol);
    found.sort_unstable_by_key(|&((symbol, neighbours), _)| (rank(symbol), neighbours.map(|one| one.map(rank))));

    let mut table = Table::new(["symbol", "before", "after", "count", "example"], Vec::new());
    for places in found.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        let ((symbol, _), _) = places[0];
        let symbol = source::symbol(alphabet, symbol);
        table.ruled_rows.push(table.rows.len());
        for ((_, neighbours), occurrences) in places {
            let [before, after] = neighbours.map(|neighbour| Cell::Text(written(alphabet, neighbour)));
            let example = Cell::Text(abridged(alphabet, occurrences.example));
            table.rows.push(vec![Cell::text(&symbol), before, after, Cell::Whole(occurrences.count), example]);
        }
        let [left, right] = [0, 1].map(|side| any_of(alphabet, places.iter().map(|((_, both), _)| both[side])));
        table.notes.push(format!("{symbol} / {left} _ {right}"));
    }
    let absent = class.difference(&alphabet.set_of(found.iter().map(|((symbol, _), _)| *symbol)));
    if !absent.is_empty() {
        table.notes.push(format!("in no word: {}", alphabet.spell_with(&alphabet.in_order(&absent), " ")));
    }
    Ok(table)
}
