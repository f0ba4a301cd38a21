//! Why two sounds are, or are not, in complementary distribution.

use crate::phrase::counted;
use crate::value::source;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Complementarity {
    pub sounds: [String; 2],
    /// One for each sound, unless they clash.
    pub environments: Vec<Environment>,
    pub clashes: Vec<Clash>,
}

/// Where a sound stands and the other does not, as a rule's context.
#[derive(Serialize)]
#[serde(rename_all = "snake_case", tag = "kind", content = "context")]
pub enum Environment {
    /// By features and the word's edges.
    Natural(String),
    /// By symbols, since no features will do.
    Listed(String),
    Nowhere,
}

/// An environment in which both sounds stand, with a word for each.
#[derive(Serialize)]
pub struct Clash {
    pub environment: String,
    pub words: [String; 2],
}

impl Complementarity {
    fn line(&self, which: usize) -> String {
        let sound = &self.sounds[which];
        match (&self.environments[which], &self.environments[1 - which]) {
            (Environment::Nowhere, _) => format!("{sound} is in no word"),
            (Environment::Listed(_), Environment::Natural(_)) => format!("{sound} elsewhere"),
            (Environment::Natural(context) | Environment::Listed(context), _) => format!("{sound} / {context}"),
        }
    }
}

impl fmt::Display for Complementarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Clash { environment, words }) = self.clashes.first() else {
            let elsewhere_last = matches!(self.environments[..], [Environment::Listed(_), Environment::Natural(_)]);
            let first = usize::from(elsewhere_last);
            return write!(f, "{}\n{}", self.line(first), self.line(1 - first));
        };
        let [one, other] = [0, 1].map(|which| format!("{} in {}", self.sounds[which], source::text(&words[which])));
        write!(f, "both stand in {environment}: {one}, and {other}")?;
        match self.clashes.len() - 1 {
            0 => Ok(()),
            more => write!(f, "\nthey share {}", counted(more, "more environment")),
        }
    }
}
