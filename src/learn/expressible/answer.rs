//! What is asked, and what can be answered.

use crate::alphabet::Symbol;
use crate::automaton::classes::{Class, Pumped};
use crate::formula::Formula;
use crate::structure::Link;

/// Chains under one relation, with boundaries for successor, and labelled by symbols or by features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub link: Link,
    pub features: bool,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// `k` is the size of the formula's longest literal.
    /// The formula is missing if the class alone gives the answer and spelling it out passed a limit.
    Yes { formula: Option<Formula>, k: usize },
    /// The language is not in this class, which holds all such formulas.
    Outside(Class),
    /// This word is not in the language, yet satisfies every literal that all the language's words do.
    No(Vec<Symbol>),
    /// For large n this word is not in the language, yet has every required chain and no banned one of up to n elements.
    Never(Pumped),
    /// As `No`, for literals of at most `k` elements.
    NotUpTo { k: usize, word: Vec<Symbol> },
    /// The search stopped at a limit.
    Undecided(crate::Error),
}

#[derive(Clone, Debug)]
pub struct Expressibility {
    pub setting: Setting,
    pub cnl: Answer,
    pub cnpl: Answer,
}

impl Setting {
    /// Whether the slots of a chain are adjacent.
    pub(super) fn is_local(self) -> bool {
        self.link == Link::Successor
    }
}
