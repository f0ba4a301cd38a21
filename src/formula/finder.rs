//! The matches of a pattern of any kind.
//!
//! A match of a plain chain is a place for each of its slots. A match of any other pattern is a stretch of the word.

use super::conjunct::Conjunct;
use super::locate::Locator;
use crate::alphabet::{Slot, Symbol, SymbolSet};
use crate::pattern::{PatternGraph, Stretches};
use crate::{Limit, Result, Watch};
use num_bigint::BigUint;

pub enum Finder<'a> {
    Chain(Locator<'a>),
    Stretches { graph: &'a PatternGraph, tier: Option<&'a SymbolSet> },
}

impl Conjunct {
    /// What finds the core's matches on its tier, if it is a pattern.
    pub fn finder(&self, watch: &Watch) -> Result<Option<Finder<'_>>> {
        if let Some(chain) = self.pattern() {
            return Ok(Some(Finder::Chain(Locator::new(chain, self.tier.as_ref()))));
        }
        let Some(regular) = self.core.as_atom().and_then(|atom| atom.as_regular()) else { return Ok(None) };
        Ok(Some(Finder::Stretches { graph: regular.graph(watch)?, tier: self.tier.as_ref().map(Slot::symbols) }))
    }
}

impl Finder<'_> {
    /// The number of matches in these words, counted without listing them.
    pub fn count<'w>(&self, words: impl Iterator<Item = &'w [Symbol]> + Clone, watch: &Watch) -> Result<BigUint> {
        match self {
            Self::Chain(locator) => locator.count(words, watch),
            Self::Stretches { graph, tier } => {
                words.map(|word| Stretches::new(graph, word, *tier).count(watch).map(BigUint::from)).sum()
            }
        }
    }

    /// Calls `visit` with the positions of every match, from left to right.
    pub fn each(&self, word: &[Symbol], mut visit: impl FnMut(&[usize]), watch: &Watch) -> Result<()> {
        let (graph, tier) = match self {
            Self::Chain(locator) => return locator.each(word, visit, watch),
            Self::Stretches { graph, tier } => (graph, tier),
        };
        let stretches = Stretches::new(graph, word, *tier);
        let all = stretches.all(watch)?;
        let positions = all.iter().map(|stretch| stretch.len() as u64).sum();
        watch.within(Limit::Items, positions, "marking these matches", "count them with `occurrences`")?;
        all.into_iter().for_each(&mut visit);
        Ok(())
    }
}
