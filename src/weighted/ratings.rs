//! Words with a number each, which says how good people found them.

use crate::alphabet::{Alphabet, Corpus, Symbol};
use crate::phrase::counted;
use crate::{Error, Result};
use indexmap::IndexMap;
use std::sync::Arc;

/// Any two words are in perfect agreement or disagreement with their scores.
const FEWEST_WORDS: usize = 3;

/// At least three distinct words, not all rated alike.
#[derive(Clone, Debug)]
pub struct Ratings {
    words: Arc<Corpus>,
    means: Vec<f64>,
}

/// The ratings of each word so far: their sum and their number.
#[derive(Debug, Default)]
pub struct RatingSums(IndexMap<Vec<Symbol>, (f64, u64)>);

impl RatingSums {
    pub fn add(&mut self, word: Vec<Symbol>, rating: f64) {
        let (sum, count) = self.0.entry(word).or_default();
        *sum += rating;
        *count += 1;
    }

    /// Each word with its mean. `source` says in an error where the ratings are from.
    pub fn finish(self, alphabet: &Arc<Alphabet>, source: &str) -> Result<Ratings> {
        let means: Vec<f64> = self.0.values().map(|&(sum, count)| without_noise(sum / count as f64)).collect();
        if means.len() < FEWEST_WORDS {
            return Err(Error::new(format!("{source} rates {}, which is too few", counted(means.len(), "word")))
                .with_help("a correlation needs at least three different words"));
        }
        if means.iter().all(|&mean| mean == means[0]) {
            return Err(Error::new(format!("every word of {source} has the rating {}", means[0]))
                .with_help("a correlation needs ratings that differ; `rating` names another column"));
        }
        Ok(Ratings { words: Arc::new(Corpus::of_words(alphabet, self.0.keys())), means })
    }
}

/// Twelve digits, so that equal means are tied in whatever order their ratings were added.
fn without_noise(mean: f64) -> f64 {
    format!("{mean:.11e}").parse().unwrap_or(mean) + 0.0
}

impl Ratings {
    pub fn words(&self) -> &Arc<Corpus> {
        &self.words
    }

    /// In the order of the words.
    pub fn means(&self) -> &[f64] {
        &self.means
    }
}
