//! Boxes as literals, each slot with a shortest bundle: `{m n} × {p t k}` is spelled `<[+nasal] [-voice]>`.

use super::letters::Letters;
use super::shapes::{Ordering, Shape};
use crate::alphabet::{Alphabet, AlphabetBuilder, Bundle, NaturalClasses, Symbol};
use crate::formula::Formula;
use crate::structure::{Kind, Link, Pattern, Position};
use crate::{Result, Watch, bits};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

pub struct Speller<'a> {
    letters: &'a Letters,
    /// Classes whose shortest bundles are known.
    known: Option<&'a NaturalClasses>,
    /// Made when the first other class needs a bundle.
    letter_alphabet: Option<LetterAlphabet>,
    /// By class.
    spellings: IndexMap<Vec<u64>, Spelling, FxBuildHasher>,
}

/// A class as a bundle, as an element of a structure, and as a position of a pattern.
struct Spelling {
    bundle: Bundle,
    kind: Kind,
    position: Position,
}

/// The literal of a shape that has no slots.
pub fn slotless_literal(shape: &Shape) -> Formula {
    let edges = [Position::Start, Position::End];
    let pattern = shape.skeleton.alphabet().and_then(|alphabet| Pattern::chain(alphabet, Link::Successor, edges));
    pattern.map_or_else(|| shape.skeleton.clone().into(), Formula::from)
}

impl<'a> Speller<'a> {
    pub fn new(letters: &'a Letters, known: Option<&'a NaturalClasses>) -> Self {
        Self { letters, known, letter_alphabet: None, spellings: IndexMap::default() }
    }

    /// The boxes of one shape, which lie side by side: those with the fewest labels first, and then in table order.
    pub fn literals(&mut self, shape: &Shape, boxes: &[u64], watch: &Watch) -> Result<Vec<Formula>> {
        let classes = boxes.chunks_exact(self.letters.blocks());
        let numbers: Vec<usize> = classes.map(|class| self.spelling_number(class, watch)).collect::<Result<_>>()?;

        // A spelling's rank is its place in table order. Ranks compare faster than bundles.
        let mut by_rank: Vec<(usize, &Spelling)> = self.spellings.values().enumerate().collect();
        by_rank.sort_by_key(|(_, spelling)| &spelling.bundle);
        let mut rank_of = vec![0; by_rank.len()];
        for (rank, &(number, _)) in by_rank.iter().enumerate() {
            rank_of[number] = rank;
        }
        let spelling = |rank: usize| by_rank[rank].1;
        let all_ranks: Vec<usize> = numbers.iter().map(|&number| rank_of[number]).collect();

        let label_count = |ranks: &[usize]| ranks.iter().map(|&rank| spelling(rank).bundle.len()).sum::<usize>();
        let ranks_by_box = all_ranks.chunks_exact(shape.slots.len());
        let mut sorted: Vec<(usize, &[usize])> = ranks_by_box.map(|ranks| (label_count(ranks), ranks)).collect();
        sorted.sort_unstable();
        let literal = |(_, ranks): (usize, &[usize])| {
            watch.check()?;
            Ok(match &shape.orderings[..] {
                [only] => self.pattern(only, |slot| spelling(ranks[slot]).position.clone()).into(),
                _ => shape.filled(|slot| spelling(ranks[slot]).kind.clone()).into(),
            })
        };
        sorted.into_iter().map(literal).collect()
    }

    fn pattern(&self, Ordering { layout, slots }: &Ordering, position_in: impl Fn(usize) -> Position) -> Pattern {
        let first = if layout.begins_word { Position::Start } else { position_in(slots[0]) };
        let mut pattern = Pattern::new(self.letters.signature.alphabet(), first);
        let slots_written = usize::from(!layout.begins_word);
        for (place, &slot) in slots.iter().enumerate().skip(slots_written) {
            let link = if layout.has_gap_after(place) { Link::Precedence } else { Link::Successor };
            pattern.push(link, position_in(slot));
        }
        if layout.ends_word {
            pattern.push(Link::Successor, Position::End);
        }
        pattern
    }

    fn spelling_number(&mut self, class: &[u64], watch: &Watch) -> Result<usize> {
        if let Some(number) = self.spellings.get_index_of(class) {
            return Ok(number);
        }
        watch.check()?;
        let bundle = self.shortest_bundle(class)?;
        let kind = self.letters.kind(&bundle);
        let position = kind.matching_position(self.letters.signature.alphabet());
        let (number, _) = self.spellings.insert_full(class.to_vec(), Spelling { bundle, kind, position });
        Ok(number)
    }

    fn shortest_bundle(&mut self, class: &[u64]) -> Result<Bundle> {
        let letters = self.letters;
        let size = bits::count(class);
        if size == letters.len() {
            return Ok(Bundle::new());
        }
        let only_letter = bits::members(class).next().filter(|_| size == 1);
        if let Some(label) = only_letter.and_then(|letter| letters.own_label(letter)) {
            return Ok(vec![label]);
        }
        if let Some(bundle) = self.known.and_then(|known| known.get(class)) {
            return Ok(bundle.clone());
        }
        let LetterAlphabet { alphabet, symbol_of } = match &self.letter_alphabet {
            Some(made) => made,
            None => self.letter_alphabet.insert(LetterAlphabet::new(letters)?),
        };
        let symbols = alphabet.set_of(bits::members(class).map(|letter| symbol_of[letter]));
        Ok(match alphabet.shortest_bundle(&symbols) {
            Some(labels) => labels.iter().filter_map(|it| letters.signature.labels().binary_search(it).ok()).collect(),
            None => bits::members(&letters.table.shared_labels(class)).collect(),
        })
    }
}

/// The letters as an alphabet that has only the signature's features, so that it can be asked for shortest bundles.
struct LetterAlphabet {
    alphabet: Arc<Alphabet>,
    /// By letter.
    symbol_of: Vec<Symbol>,
}

impl LetterAlphabet {
    fn new(letters: &Letters) -> Result<Self> {
        let original = letters.signature.alphabet();
        let mut builder = AlphabetBuilder::default();
        for feature in original.features() {
            builder.feature(original.feature_name(feature));
        }
        let spellings = (0..letters.len()).map(|letter| original.spelling(letters.symbols(letter)[0]));
        for (letter, spelling) in spellings.clone().enumerate() {
            let labels = bits::members(letters.table.labels_of(letter));
            let features = labels.filter_map(|label| letters.signature.labels().get(label));
            builder.symbol(spelling, features.copied().collect())?;
        }
        let alphabet = builder.build();
        let symbol_of = spellings.filter_map(|spelling| alphabet.symbol(spelling)).collect();
        Ok(Self { alphabet, symbol_of })
    }
}
