//! Scores against ratings.

use crate::phrase::counted;
use crate::value::Value;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Debug, Serialize)]
pub struct Correlation {
    /// Spearman's.
    pub rho: f64,
    pub words: Vec<RatedScore>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RatedScore {
    pub word: String,
    pub score: f64,
    pub rating: f64,
}

impl Correlation {
    /// The words behind a number that `correlation` gave.
    pub fn behind(value: &Value) -> Option<&Self> {
        value.reason()?.as_kind()
    }
}

impl fmt::Display for Correlation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Spearman's ρ between the scores and ratings of {}", counted(self.words.len(), "word"))
    }
}
