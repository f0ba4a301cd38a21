//! Boxes as literals, each slot with a shortest bundle.

use super::letters::{Bundle, Classes, Letters};
use super::shape::{Ordering, Shape};
use crate::alphabet::{Alphabet, AlphabetBuilder, Symbol};
use crate::bits;
use crate::formula::Formula;
use crate::structure::{Kind, Link, Pattern, Position};
use crate::{Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

struct Spelling {
    bundle: Bundle,
    kind: Kind,
    position: Position,
}

pub struct Speller<'a> {
    letters: &'a Letters,
    /// Classes whose shortest bundles are known.
    classes: Option<&'a Classes>,
    /// The letters as an alphabet with the signature's labels, and the symbol that each is there.
    table: Option<(Arc<Alphabet>, Vec<Symbol>)>,
    spellings: IndexMap<Vec<u64>, Spelling, FxBuildHasher>,
}

impl<'a> Speller<'a> {
    pub fn new(letters: &'a Letters, classes: Option<&'a Classes>) -> Self {
        Self { letters, classes, table: None, spellings: IndexMap::default() }
    }

    /// The literal of a shape that has no slots.
    pub fn bare(shape: &Shape) -> Formula {
        let edges = [Position::Start, Position::End];
        let pattern = shape.skeleton.alphabet().and_then(|alphabet| Pattern::chain(alphabet, Link::Successor, edges));
        pattern.map_or_else(|| shape.skeleton.clone().into(), Formula::from)
    }

    /// The boxes of one shape, those with the fewest labels first and then in table order.
    pub fn literals(&mut self, shape: &Shape, boxes: &[u64], watch: &Watch) -> Result<Vec<Formula>> {
        let classes = boxes.chunks_exact(self.letters.blocks());
        let numbers: Vec<usize> = classes.map(|class| self.number(class, watch)).collect::<Result<_>>()?;
        let mut order: Vec<usize> = (0..self.spellings.len()).collect();
        order.sort_by_key(|&number| &self.spellings[number].bundle);
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &number)| ranks[number] = rank);
        let ranked: Vec<usize> = numbers.iter().map(|&number| ranks[number]).collect();
        let spelling = |rank: usize| &self.spellings[order[rank]];
        let labels = |ranks: &[usize]| ranks.iter().map(|&rank| spelling(rank).bundle.len()).sum::<usize>();
        let mut literals: Vec<_> = ranked.chunks_exact(shape.slots.len()).map(|ranks| (labels(ranks), ranks)).collect();
        literals.sort_unstable();
        let literal = |(_, ranks): (usize, &[usize])| {
            watch.check()?;
            Ok(match &shape.orderings[..] {
                [only] => self.pattern(only, |slot| spelling(ranks[slot]).position.clone()).into(),
                _ => shape.filled(|slot| spelling(ranks[slot]).kind.clone()).into(),
            })
        };
        literals.into_iter().map(literal).collect()
    }

    fn pattern(&self, Ordering { chain, slots }: &Ordering, position: impl Fn(usize) -> Position) -> Pattern {
        let (alphabet, gaps) = (self.letters.signature.alphabet(), chain.gaps());
        let mut pattern = Pattern::new(alphabet, if chain.start { Position::Start } else { position(slots[0]) });
        for (at, &slot) in slots.iter().enumerate().skip(usize::from(!chain.start)) {
            pattern.push(if gaps >> at & 1 == 1 { Link::Precedence } else { Link::Successor }, position(slot));
        }
        if chain.end {
            pattern.push(Link::Successor, Position::End);
        }
        pattern
    }

    fn number(&mut self, class: &[u64], watch: &Watch) -> Result<usize> {
        if let Some(number) = self.spellings.get_index_of(class) {
            return Ok(number);
        }
        watch.check()?;
        let bundle = self.bundle(class)?;
        let kind = self.letters.kind(&bundle);
        let position = kind.matching_position(self.letters.signature.alphabet());
        Ok(self.spellings.insert_full(class.to_vec(), Spelling { bundle, kind, position }).0)
    }

    fn bundle(&mut self, class: &[u64]) -> Result<Bundle> {
        let (letters, size) = (self.letters, bits::count(class));
        if size == letters.len() {
            return Ok(Bundle::new());
        }
        if let Some(label) = bits::members(class).next().filter(|_| size == 1).and_then(|only| letters.own_label(only))
        {
            return Ok(vec![label]);
        }
        if let Some(bundle) = self.classes.and_then(|classes| classes.get(class)) {
            return Ok(bundle.clone());
        }
        let (table, symbols) = match &self.table {
            Some(table) => table,
            None => self.table.insert(table_of(letters)?),
        };
        let shortest = table.shortest_bundle(&table.set_of(bits::members(class).map(|letter| symbols[letter])));
        let numbers = |labels: Vec<_>| {
            labels.iter().filter_map(|label| letters.signature.labels().binary_search(label).ok()).collect()
        };
        Ok(shortest.map_or_else(|| bits::members(&letters.shared(class)).collect(), numbers))
    }
}

fn table_of(letters: &Letters) -> Result<(Arc<Alphabet>, Vec<Symbol>)> {
    let (alphabet, mut builder) = (letters.signature.alphabet(), AlphabetBuilder::default());
    alphabet.features().for_each(|feature| _ = builder.feature(alphabet.feature_name(feature)));
    let spellings = (0..letters.len()).map(|letter| alphabet.spelling(letters.members(letter)[0]));
    for (letter, spelling) in spellings.clone().enumerate() {
        let labels = bits::members(letters.intent(letter)).filter_map(|label| letters.signature.labels().get(label));
        builder.symbol(spelling, labels.copied().collect())?;
    }
    let table = builder.build();
    let symbols = spellings.filter_map(|spelling| table.symbol(spelling)).collect();
    Ok((table, symbols))
}
