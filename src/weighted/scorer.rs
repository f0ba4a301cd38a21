//! A machine with weights: the probabilities and scores of words.

use super::lengths::Lengths;
use super::machine::{ByStep, Machine};
use super::normalizers::Normalizers;
use crate::alphabet::Symbol;
use crate::{Result, Watch};
use std::sync::{Arc, Mutex, PoisonError};

/// Threads may share it.
#[derive(Debug)]
pub struct Scorer {
    pub(super) machine: Arc<Machine>,
    pub(super) penalties: ByStep,
    pub(super) lengths: Option<Lengths>,
    normalizers: Mutex<Normalizers>,
}

impl Scorer {
    /// There must be a weight for each of the machine's rows.
    pub fn new(machine: Arc<Machine>, weights: &[f64], lengths: Option<Lengths>) -> Self {
        let penalties = machine.penalties(weights);
        let normalizers = Mutex::new(Normalizers::new(&penalties));
        Self { machine, penalties, lengths, normalizers }
    }

    pub fn machine(&self) -> &Arc<Machine> {
        &self.machine
    }

    #[inline]
    pub fn penalty(&self, word: &[Symbol]) -> f64 {
        let mut penalty = self.penalties.start;
        let last = self.machine.follow(word, |arc| penalty += self.penalties.arcs[arc]);
        penalty + self.penalties.ends[last.index()]
    }

    /// The log of the total mass of all words of this length.
    pub fn log_normalizer(&self, length: usize, watch: &Watch) -> Result<f64> {
        let mut normalizers = self.normalizers.lock().unwrap_or_else(PoisonError::into_inner);
        normalizers.work_out(length, &self.machine, &self.penalties, watch)
    }

    /// The log of the probability of this length, which is 0 for a grammar without lengths.
    fn log_length_probability(&self, length: usize) -> f64 {
        self.lengths.as_ref().map_or(0.0, |lengths| lengths.log_probability(length))
    }

    /// The log of the word's probability among those of its length.
    pub fn log_probability(&self, word: &[Symbol], watch: &Watch) -> Result<f64> {
        Ok(log_share(self.penalty(word), self.log_normalizer(word.len(), watch)?))
    }

    pub fn score(&self, word: &[Symbol], watch: &Watch) -> Result<f64> {
        Ok(self.log_probability(word, watch)? + self.log_length_probability(word.len()))
    }

    pub fn stream(&self) -> ScoreStream<'_> {
        ScoreStream { scorer: self, by_length: Vec::new() }
    }

    /// Bits for each symbol of these words, where the end of a word counts as a symbol. It is 0 without words.
    pub fn surprisal<'w>(&self, words: impl IntoIterator<Item = &'w [Symbol]>, watch: &Watch) -> Result<f64> {
        let mut stream = self.stream();
        let mut nats = 0.0;
        let mut symbols = 0;
        for word in words {
            watch.check()?;
            nats -= stream.score(word, watch)?;
            symbols += word.len() + 1;
        }
        Ok(nats / std::f64::consts::LN_2 / symbols.max(1) as f64)
    }
}

/// One thread's way to score many words. It remembers what depends on length alone, and so rarely waits for another.
pub struct ScoreStream<'a> {
    scorer: &'a Scorer,
    /// The logs of the normalizer and of the length's probability.
    by_length: Vec<(f64, f64)>,
}

impl ScoreStream<'_> {
    /// Longer words are rare, and take long enough that asking the scorer adds nothing.
    const LONGEST_REMEMBERED: usize = 1 << 10;

    /// As [`Scorer::score`].
    #[inline]
    pub fn score(&mut self, word: &[Symbol], watch: &Watch) -> Result<f64> {
        let scorer = self.scorer;
        if word.len() > Self::LONGEST_REMEMBERED {
            return scorer.score(word, watch);
        }
        for length in self.by_length.len()..=word.len() {
            self.by_length.push((scorer.log_normalizer(length, watch)?, scorer.log_length_probability(length)));
        }
        let (log_normalizer, log_length_probability) = self.by_length[word.len()];
        Ok(log_share(scorer.penalty(word), log_normalizer) + log_length_probability)
    }
}

/// The log of mass over normalizer, which rounding must not lift above 0.
#[inline]
fn log_share(penalty: f64, log_normalizer: f64) -> f64 {
    (-penalty - log_normalizer).min(0.0)
}
