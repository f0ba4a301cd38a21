//! A rewrite rule as it was written.

use crate::alphabet::{Alphabet, Feature, Sign, Slot, Symbol, SymbolSet};
use crate::function::direction::Direction;

/// A Greek letter before a feature: `αback`, or `-αback` when `opposite`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub letter: char,
    pub feature: Feature,
    pub opposite: bool,
}

/// One position of a rule. `[-sonorant αvoice]` is the slot `[-sonorant]` and one variable.
#[derive(Clone, Debug)]
pub struct Term {
    pub slot: Slot,
    pub variables: Vec<Variable>,
}

impl From<Slot> for Term {
    fn from(slot: Slot) -> Self {
        Self { slot, variables: Vec::new() }
    }
}

/// How the outer end of a context meets the edge of the word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Boundary {
    #[default]
    Free,
    /// `_ C #`: the word ends after the terms.
    Required,
    /// `_ {C #}`: the word may end in place of the outermost term.
    Alternative,
}

/// What stands on one side of `_`, with the terms in written order.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub terms: Vec<Term>,
    pub boundary: Boundary,
}

/// One item of a bundle that is a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    /// `+voice` or `-voice`; without a sign, `0voice`.
    Value(Feature, Option<Sign>),
    Variable(Variable),
}

impl Setting {
    pub fn feature(self) -> Feature {
        match self {
            Self::Value(feature, _) | Self::Variable(Variable { feature, .. }) => feature,
        }
    }
}

/// What stands after the arrow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Delete,
    Symbol(Symbol),
    Labels(Vec<Setting>),
}

/// `target -> result / left _ right on tier direction`, not yet checked.
#[derive(Clone, Debug)]
pub struct RuleParts {
    /// None inserts.
    pub target: Option<Term>,
    pub result: Change,
    pub left: Context,
    pub right: Context,
    pub tier: Option<Slot>,
    /// None applies everywhere at once.
    pub direction: Option<Direction>,
}

impl Term {
    /// The slot's symbols that have a value for each variable's feature.
    pub(super) fn symbols(&self, alphabet: &Alphabet) -> SymbolSet {
        self.variables.iter().fold(self.slot.symbols().clone(), |symbols, variable| {
            let [plus, minus] = Sign::BOTH.map(|sign| alphabet.having(variable.feature.with(sign)));
            symbols.intersection(&plus.union(minus))
        })
    }
}

impl RuleParts {
    /// `target -> result`, everywhere.
    pub fn new(target: Option<Term>, result: Change) -> Self {
        Self { target, result, left: Context::default(), right: Context::default(), tier: None, direction: None }
    }

    pub(super) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.target.iter().chain(&self.left.terms).chain(&self.right.terms)
    }

    pub(super) fn settings(&self) -> &[Setting] {
        match &self.result {
            Change::Labels(settings) => settings,
            Change::Delete | Change::Symbol(_) => &[],
        }
    }

    /// The distinct letters that the target and the contexts bind.
    pub(super) fn letters(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.terms().flat_map(|term| &term.variables).map(|bound| bound.letter).collect();
        letters.sort_unstable();
        letters.dedup();
        letters
    }
}
