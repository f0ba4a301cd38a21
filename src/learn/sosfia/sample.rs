//! The training pairs as the learner reads them: shortest first, and reversed if it reads leftward.

use crate::alphabet::{Alphabet, Corpus, Entry, Symbol};
use crate::function::Direction;
use crate::{Error, Result};
use std::sync::Arc;

pub(super) struct Sample<'a> {
    corpus: &'a Corpus,
    direction: Direction,
    /// Each pair's index in the corpus.
    sources: Vec<usize>,
    symbols: Vec<Symbol>,
    /// Where each input and each output starts, and where the last one ends.
    bounds: Vec<usize>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(corpus: &'a Corpus, direction: Direction) -> Result<Self> {
        if corpus.well_formed().next().is_none() {
            return Err(Error::new("there are no pairs to learn from"));
        }
        if !corpus.is_paired() {
            return Err(Error::new("`sosfia` learns from pairs, but these are words")
                .with_help("write pairs as `{\"man\" -> \"mãn\"}`, or load them with `pairs(\"file.tsv\")`"));
        }
        let kept = corpus.iter().enumerate().filter(|(_, pair)| !pair.ill_formed);
        let mut order: Vec<(usize, usize)> = kept.map(|(index, pair)| (pair.word.len(), index)).collect();
        order.sort_by_key(|&(length, _)| length);
        let mut symbols = Vec::new();
        let mut bounds = vec![0];
        for word in order.iter().map(|&(_, index)| corpus.get(index)).flat_map(|pair| [pair.word, pair.output]) {
            match direction {
                Direction::Rightward => symbols.extend_from_slice(word),
                Direction::Leftward => symbols.extend(word.iter().rev()),
            }
            bounds.push(symbols.len());
        }
        Ok(Self { corpus, direction, sources: order.into_iter().map(|(_, index)| index).collect(), symbols, bounds })
    }

    pub(super) fn alphabet(&self) -> &'a Arc<Alphabet> {
        self.corpus.alphabet()
    }

    pub(super) fn len(&self) -> usize {
        self.sources.len()
    }

    #[inline]
    pub(super) fn input(&self, pair: usize) -> &[Symbol] {
        &self.symbols[self.bounds[2 * pair]..self.bounds[2 * pair + 1]]
    }

    #[inline]
    pub(super) fn output(&self, pair: usize) -> &[Symbol] {
        &self.symbols[self.bounds[2 * pair + 1]..self.bounds[2 * pair + 2]]
    }

    /// A pair as the user gave it.
    pub(super) fn entry(&self, pair: usize) -> Entry<'a> {
        self.corpus.get(self.sources[pair])
    }

    /// The distinct words among these, as they are written, shortest first and then in alphabet order.
    pub(super) fn in_written_order(&self, words: impl Iterator<Item = impl AsRef<[Symbol]>>) -> Vec<Vec<Symbol>> {
        let mut words: Vec<_> = words.map(|word| self.direction.in_reading_order(word.as_ref())).collect();
        let rank = |symbol: &Symbol| self.alphabet().rank(*symbol);
        words.sort_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.iter().map(rank).cmp(b.iter().map(rank))));
        words.dedup();
        words
    }
}
