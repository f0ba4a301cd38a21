//! A weighted grammar: its rows and lengths, and the engines compiled from them.

use super::counter::Counter;
use super::lengths::Lengths;
use super::machine::Machine;
use super::scorer::Scorer;
use crate::alphabet::{Alphabet, Symbol};
use crate::formula::{Domain, Formula};
use crate::phrase::grouped;
use crate::{Error, Result, Watch};
use std::sync::{Arc, OnceLock};

/// The largest weight, of either sign. Beside a larger one, a float would lose the last places of a score.
pub const MAX_WEIGHT: f64 = 1e9;

/// A formula and what each violation of it costs. A negative weight rewards.
#[derive(Clone, Debug)]
pub struct Row {
    pub weight: f64,
    pub formula: Formula,
}

impl Row {
    /// Fails unless the weight is in range and the formula is about words of this alphabet.
    pub fn check(&self, alphabet: &Arc<Alphabet>) -> Result<()> {
        if !(-MAX_WEIGHT..=MAX_WEIGHT).contains(&self.weight) {
            let most = grouped(MAX_WEIGHT);
            return Err(Error::new(format!("a weight must lie between -{most} and {most}"))
                .with_help("a weight of 50 already makes a violation all but impossible"));
        }
        self.formula.domain().join(&Domain::Words(alphabet.clone())).map(drop)
    }
}

#[derive(Debug)]
pub struct WeightedGrammar {
    alphabet: Arc<Alphabet>,
    rows: Vec<Row>,
    lengths: Option<Lengths>,
    counter: OnceLock<Counter>,
    scorer: OnceLock<Arc<Scorer>>,
}

impl WeightedGrammar {
    /// Nothing is compiled until it is needed.
    pub fn new(alphabet: &Arc<Alphabet>, rows: Vec<Row>, lengths: Option<Lengths>) -> Result<Self> {
        rows.iter().try_for_each(|row| row.check(alphabet))?;
        Ok(Self { alphabet: alphabet.clone(), rows, lengths, counter: OnceLock::new(), scorer: OnceLock::new() })
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A learned grammar has them.
    pub fn lengths(&self) -> Option<&Lengths> {
        self.lengths.as_ref()
    }

    pub fn formulas(&self) -> Vec<Formula> {
        self.rows.iter().map(|row| row.formula.clone()).collect()
    }

    pub fn weights(&self) -> Vec<f64> {
        self.rows.iter().map(|row| row.weight).collect()
    }

    pub fn counter(&self, watch: &Watch) -> Result<&Counter> {
        if let Some(counter) = self.counter.get() {
            return Ok(counter);
        }
        let counter = Counter::new(&self.formulas(), &self.alphabet, watch)?;
        Ok(self.counter.get_or_init(|| counter))
    }

    /// It is refused if the grammar is too large to normalize.
    pub fn scorer(&self, watch: &Watch) -> Result<Arc<Scorer>> {
        if let Some(scorer) = self.scorer.get() {
            return Ok(scorer.clone());
        }
        let machine = Machine::new(&self.formulas(), &self.alphabet, watch)?;
        let scorer = Scorer::new(Arc::new(machine), &self.weights(), self.lengths.clone());
        Ok(self.scorer.get_or_init(|| Arc::new(scorer)).clone())
    }

    /// The sum of weight times violations.
    pub fn penalty(&self, word: &[Symbol], watch: &Watch) -> Result<f64> {
        let counts = self.counter(watch)?.counts(word, watch)?;
        Ok(self.rows.iter().zip(counts).map(|(row, count)| row.weight * count as f64).sum())
    }
}
