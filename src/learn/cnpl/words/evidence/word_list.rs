//! A list of words as evidence.

use super::collecting::Collector;
use super::questions::{Evidence, FoundGrams};
use crate::alphabet::Symbol;
use crate::formula::ShortChain;
use crate::learn::cnpl::words::grams::Rows;
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::Layout;
use crate::{Result, Watch};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::Range;

/// Fewer words than this are not worth a second thread.
pub const WORDS_PER_TASK: usize = 8_192;
const MAX_TASKS: usize = 8;
/// Nearly all words are shorter than this.
const SHORT: usize = 64;

/// The words as letters, shortest first: short words rule out the most required structures.
pub struct WordList<'a> {
    letters: &'a Letters,
    /// The words side by side.
    text: Vec<Letter>,
    /// Where each word starts, and where the last one ends.
    starts: Vec<usize>,
    tolerance: usize,
}

/// A number for each length of word.
struct ByLength {
    short: [usize; SHORT],
    long: BTreeMap<usize, usize>,
}

impl ByLength {
    #[inline]
    fn at(&mut self, length: usize) -> &mut usize {
        self.short.get_mut(length).unwrap_or_else(|| self.long.entry(length).or_default())
    }

    fn shortest_first(&mut self) -> impl Iterator<Item = (usize, &mut usize)> {
        self.short.iter_mut().enumerate().chain(self.long.iter_mut().map(|(&length, number)| (length, number)))
    }
}

impl<'a> WordList<'a> {
    /// Sorts by counting, so that each word is written straight to its place.
    pub fn new(letters: &'a Letters, words: &[&[Symbol]], tolerance: usize) -> Self {
        let has_tier = letters.signature.tier().is_some();
        let length_of = |word: &[Symbol]| if has_tier { letters.of_word(word).count() } else { word.len() };
        let mut counts = ByLength { short: [0; SHORT], long: BTreeMap::new() };
        for word in words {
            *counts.at(length_of(word)) += 1;
        }

        let mut next_place = ByLength { short: [0; SHORT], long: BTreeMap::new() };
        let mut starts = Vec::with_capacity(words.len() + 1);
        let mut end = 0;
        for (length, &mut count) in counts.shortest_first() {
            *next_place.at(length) = end;
            starts.extend((0..count).map(|index| end + index * length));
            end += count * length;
        }
        starts.push(end);

        let mut text = vec![0; end];
        for word in words {
            let length = length_of(word);
            let start = next_place.at(length);
            for (place, letter) in text[*start..][..length].iter_mut().zip(letters.of_word(word)) {
                *place = letter;
            }
            *start += length;
        }
        Self { letters, text, starts, tolerance }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn word(&self, number: usize) -> &[Letter] {
        &self.text[self.starts[number]..self.starts[number + 1]]
    }

    fn grams_of_some(&self, numbers: Range<usize>, layout: &Layout, watch: &Watch) -> Result<FoundGrams> {
        let letter_count = self.starts[numbers.end] - self.starts[numbers.start];
        let collector = Collector { layout, letters: self.letters, tolerance: self.tolerance, watch };
        collector.grams_of(numbers.map(|number| (number, self.word(number))), letter_count)
    }
}

impl Evidence for WordList<'_> {
    fn tolerance(&self) -> usize {
        self.tolerance
    }

    fn longest_word(&self) -> usize {
        self.len().checked_sub(1).map_or(0, |last| self.word(last).len())
    }

    fn has_empty_word(&self) -> bool {
        self.tolerance < self.len() && self.word(self.tolerance).is_empty()
    }

    fn grams_in(&self, layout: &Layout, watch: &Watch) -> Result<FoundGrams> {
        let tasks = (self.len() / WORDS_PER_TASK).clamp(1, MAX_TASKS);
        if tasks == 1 {
            return self.grams_of_some(0..self.len(), layout, watch);
        }
        let first_word = |task: usize| task * self.len() / tasks;
        let run = |task: usize| self.grams_of_some(first_word(task)..first_word(task + 1), layout, watch);
        let mut all = FoundGrams { frequent: Rows::new(layout.slots(), self.letters.blocks()), rare: Vec::new() };
        for some in (0..tasks).into_par_iter().map(run).collect::<Result<Vec<_>>>()? {
            all.frequent.append(some.frequent);
            all.rare.extend(some.rare);
        }
        Ok(all)
    }

    fn words_lacking(&self, chains: &[ShortChain], watch: &Watch) -> Result<Option<Vec<Vec<Letter>>>> {
        watch.check()?;
        let words = (0..self.len()).map(|number| self.word(number));
        let lacking = words.filter(|word| !chains.iter().any(|chain| chain.matches(word)));
        let found: Vec<Vec<Letter>> = lacking.take(self.tolerance + 1).map(<[_]>::to_vec).collect();
        Ok((found.len() > self.tolerance).then_some(found))
    }
}
