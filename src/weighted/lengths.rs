//! How long words are: the lengths of a learner's data, smoothed so that none is impossible.
//!
//! A length's probability is its share of the data's words and one more. That extra word is spread over all lengths
//! by the geometric distribution whose mean is that of the data with one word of one symbol added.

use rand::{Rng, RngExt};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Lengths {
    counts: BTreeMap<usize, f64>,
    total: f64,
    /// The mean length of the extra word.
    mean: f64,
}

impl Lengths {
    /// From the number of words of each length. Numbers that are not positive and finite are left out.
    pub fn new(mut counts: BTreeMap<usize, f64>) -> Self {
        counts.retain(|_, count| count.is_finite() && *count > 0.0);
        let total: f64 = counts.values().sum();
        let symbols: f64 = counts.iter().map(|(&length, count)| length as f64 * count).sum();
        Self { counts, total, mean: (symbols + 1.0) / (total + 1.0) }
    }

    /// The number of words of each length that has any.
    pub fn counts(&self) -> &BTreeMap<usize, f64> {
        &self.counts
    }

    /// The log of the chance that the extra word goes on for one more symbol.
    fn log_going_on(&self) -> f64 {
        -self.mean.recip().ln_1p()
    }

    pub fn log_probability(&self, length: usize) -> f64 {
        let log_extra = length as f64 * self.log_going_on() - self.mean.ln_1p();
        let log_words = self.counts.get(&length).map_or(log_extra, |count| (count + log_extra.exp()).ln());
        log_words - self.total.ln_1p()
    }

    pub(super) fn draw(&self, random: &mut impl Rng) -> usize {
        let mut left = random.random::<f64>() * (self.total + 1.0);
        for (&length, count) in &self.counts {
            left -= count;
            if left < 0.0 {
                return length;
            }
        }
        ((1.0 - random.random::<f64>()).ln() / self.log_going_on()) as usize
    }
}
