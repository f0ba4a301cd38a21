//! Words as one run of columns: the real ones, or those drawn from a model.

use super::constraint::Constraint;
use crate::alphabet::{Corpus, Count, Entry, Symbol};
use crate::learn::inventory::EDGE;
use crate::weighted::Lengths;
use crate::{Error, Result};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// Among words longer than this, the longest hundredth of a list is not read: the sum over paths takes as long as
/// the longest word, and a few stray lines should not set that.
const ORDINARY_LENGTH: usize = 12;

/// The well-formed words in a fixed random order. A word weighs 1, and more by the logarithm of how much commoner it
/// is than the rarest.
pub struct WeightedWords<'a>(Vec<(&'a [Symbol], f32)>);

impl<'a> WeightedWords<'a> {
    pub fn of(corpus: &'a Corpus) -> Result<Self> {
        let mut entries: Vec<Entry<'_>> = corpus.well_formed().collect();
        if entries.is_empty() {
            return Err(Error::new("there are no words to learn from")
                .with_help("give at least one word that is not marked ill-formed"));
        }
        let counts = entries.iter().map(|entry| entry.count);
        let rarest = counts.filter(|&count| count > Count::ZERO).min().unwrap_or(Count::ONE);
        // Sorting first makes the result independent of the file's order.
        entries.sort_unstable_by_key(|entry| entry.word);
        entries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
        let weight = |count: Count| 1.0 + (count.max(rarest).to_f64() / rarest.to_f64()).ln() as f32;
        Ok(Self(entries.into_iter().map(|entry| (entry.word, weight(entry.count))).collect()))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a [Symbol], f32)> + Clone {
        self.0.iter().copied()
    }

    pub fn by_length(&self) -> Vec<f64> {
        by_length(self.iter().map(|(word, weight)| (word.len(), weight)))
    }

    /// The lengths as a grammar records them, to two places.
    pub fn lengths(&self) -> Lengths {
        Lengths::new(self.by_length().into_iter().map(|words| (words * 100.0).round() / 100.0).enumerate().collect())
    }
}

/// The total weight of the words of each length.
fn by_length(words: impl Iterator<Item = (usize, f32)>) -> Vec<f64> {
    let mut totals = Vec::new();
    for (length, weight) in words {
        totals.resize(totals.len().max(length + 1), 0.0);
        totals[length] += f64::from(weight);
    }
    totals
}

#[derive(Default)]
pub struct Sample {
    /// Each word's columns, then the boundary.
    pub columns: Vec<u16>,
    /// How much the word of each position counts.
    pub weights: Vec<f32>,
    /// Where each word lies.
    spans: Vec<std::ops::Range<usize>>,
}

impl Sample {
    /// As many of the words as it takes to reach `most_symbols`.
    pub fn of(words: &WeightedWords<'_>, column: impl Fn(Symbol) -> usize, most_symbols: usize) -> Self {
        let mut lengths: Vec<usize> = words.iter().map(|(word, _)| word.len()).collect();
        lengths.sort_unstable();
        let longest = lengths.get(lengths.len() * 99 / 100).map_or(0, |&length| length.max(ORDINARY_LENGTH));
        let mut sample = Self::default();
        for (word, weight) in words.iter().filter(|(word, _)| word.len() <= longest) {
            if sample.columns.len() >= most_symbols {
                break;
            }
            sample.push(word.iter().map(|&symbol| column(symbol) as u16), weight);
        }
        sample
    }

    pub fn push(&mut self, word: impl Iterator<Item = u16>, weight: f32) {
        let start = self.columns.len();
        self.columns.extend(word);
        self.columns.push(EDGE as u16);
        self.weights.resize(self.columns.len(), weight);
        self.spans.push(start..self.columns.len());
    }

    /// Each word with its closing boundary, and its weight.
    pub fn words(&self) -> impl ExactSizeIterator<Item = (&[u16], f32)> {
        self.spans.iter().map(|span| (&self.columns[span.clone()], self.weights[span.start]))
    }

    pub fn mean_weight(&self) -> f32 {
        (self.lengths().iter().sum::<f64>() / self.spans.len() as f64) as f32
    }

    /// The weight of the words of each length.
    pub fn lengths(&self) -> Vec<f64> {
        by_length(self.words().map(|(word, weight)| (word.len() - 1, weight)))
    }

    /// Multiplies each word's weight by `factor` for each of its violations. A reward counts once, or a few words
    /// would outweigh all the rest.
    pub fn reweigh(&mut self, constraint: &Constraint, width: usize, factor: f32) {
        let counter = constraint.counter(width);
        for span in &self.spans {
            let violations = counter.violations(&self.columns[span.clone()]);
            let weight = self.weights[span.start] * factor.powi(violations).min(factor.max(1.0));
            self.weights[span.clone()].fill(weight);
        }
    }

    /// Scales the words of each length so that together they weigh as much as `totals` says.
    pub fn restore_lengths(&mut self, totals: &[f64]) {
        let present = self.lengths();
        for span in &self.spans {
            let length = span.len() - 1;
            let share = f64::from(self.weights[span.start]) / present[length].max(f64::MIN_POSITIVE);
            self.weights[span.clone()].fill((share * totals[length]) as f32);
        }
    }
}
