//! How a word's probability or score comes about.

use super::penalty::Penalty;
use crate::phrase::{counted, indented};
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, Serialize)]
pub struct Score {
    #[serde(flatten)]
    pub penalty: Penalty,
    pub length: usize,
    /// The log of the sum of exp(−penalty) over all words of this length.
    pub log_normalizer: f64,
    /// It is part of a learned grammar's score, and of no probability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_length_probability: Option<f64>,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = counted(self.length, "symbol");
        writeln!(f, "its penalty is {}:\n{}", self.penalty.penalty, indented(&self.penalty, "  "))?;
        write!(f, "over all words of {symbols}, exp(−penalty) adds up to exp({:.6})", self.log_normalizer)?;
        match self.log_length_probability {
            Some(log) => write!(f, "\na word has {symbols} with probability exp({log:.6})"),
            None => Ok(()),
        }
    }
}
