//! The answer to whether a language is in a class.

use super::witness::{Insertion, Witness};
use crate::alphabet::SymbolSet;

/// The least k of a language in a class. A boundary counts as a symbol of a factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeastK {
    Exactly(usize),
    /// The search stopped at a limit.
    AtLeast(usize),
}

impl LeastK {
    pub fn lower_bound(self) -> usize {
        let (Self::Exactly(k) | Self::AtLeast(k)) = self;
        k
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// `tier` is the smallest tier, for the classes that have one.
    Yes { tier: Option<SymbolSet> },
    /// For a class of complements the witness is about the complement. For a tier class,
    /// `on_every_tier` shows that each symbol of the witness matters, so that no tier hides it.
    No { witness: Witness, on_every_tier: Vec<Insertion> },
}

impl Verdict {
    pub fn holds(&self) -> bool {
        matches!(self, Self::Yes { .. })
    }
}
