//! What equation 3 gives.

use crate::alphabet::{Symbol, SymbolSet};
use crate::formula::Formula;

/// Which halves of a grammar are to be found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sought {
    Bans,
    BansAndRequirements,
}

/// The largest required structures and a cover by the most general banned ones, each list smallest first.
pub struct Grammar {
    pub required: Vec<Formula>,
    pub banned: Vec<Formula>,
}

impl Grammar {
    pub fn into_literals(self) -> Vec<Formula> {
        self.required.into_iter().chain(self.banned.iter().map(Formula::negated)).collect()
    }
}

/// Symbols with the same labels that no ban can exclude without excluding others.
#[derive(Clone, Debug)]
pub struct Inseparable {
    pub symbols: Vec<Symbol>,
    /// These symbols and all others that have their labels.
    pub class: SymbolSet,
}
