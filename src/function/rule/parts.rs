//! A rewrite rule as it was written.

use crate::alphabet::{Feature, Sign, Slot, Symbol};
use crate::function::direction::Direction;
use crate::pattern::{self, Item, NodeVariable, Term, Unknown, Variable};
use std::collections::BTreeSet;

/// `target -> result / environments except exceptions on tier direction optional`, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct RuleParts {
    /// An empty target inserts.
    pub target: Vec<Item>,
    /// An empty result deletes.
    pub result: Vec<Piece>,
    /// The rule applies where one of these holds. Without any it applies everywhere.
    pub environments: Vec<Environment>,
    pub exceptions: Vec<Environment>,
    pub tier: Option<Slot>,
    /// None applies everywhere at once.
    pub direction: Option<Direction>,
    pub is_optional: bool,
}

/// `left _ right`, both in written order.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub left: Vec<Item>,
    pub right: Vec<Item>,
}

/// One item of a result.
#[derive(Clone, Debug)]
pub enum Piece {
    Symbol(Symbol),
    /// A bare bundle. It changes the symbol in the same place of the target, or describes one to insert.
    Changed(Vec<Setting>),
    /// What an index matched, with these labels changed. `class` is the `V` of `V1`, and is only printed.
    Copy {
        index: u8,
        class: Option<Slot>,
        settings: Vec<Setting>,
    },
    /// A list whose members pair off with those of a list in the target. `class` is the name it was given by.
    Paired {
        members: Vec<Vec<Piece>>,
        class: Option<Slot>,
    },
}

/// One item of a bundle in a result.
#[derive(Clone, Debug)]
pub enum Setting {
    /// `+voice` or `-voice`; without a sign, `0voice`.
    Value(Feature, Option<Sign>),
    Variable(Variable),
    Node(NodeVariable),
}

impl Setting {
    /// The features that it sets.
    pub fn features(&self) -> &[Feature] {
        match self {
            Self::Value(feature, _) | Self::Variable(Variable { feature, .. }) => std::slice::from_ref(feature),
            Self::Node(node) => &node.features,
        }
    }

    fn unknown(&self) -> Option<Unknown> {
        match self {
            Self::Value(..) => None,
            Self::Variable(variable) => Some(Unknown::Sign(variable.letter)),
            Self::Node(node) => Some(node.unknown()),
        }
    }
}

impl Piece {
    pub fn settings(&self) -> &[Setting] {
        match self {
            Self::Changed(settings) | Self::Copy { settings, .. } => settings,
            Self::Symbol(_) | Self::Paired { .. } => &[],
        }
    }

    /// The piece itself or, for a list, the pieces of its members.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Paired { members, .. } => members.iter().flatten().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// The indices and variables whose values it needs.
    pub(super) fn unknowns(&self) -> BTreeSet<Unknown> {
        let mut unknowns = BTreeSet::new();
        for leaf in self.leaves() {
            if let Self::Copy { index, .. } = leaf {
                unknowns.insert(Unknown::Index(*index));
            }
            unknowns.extend(leaf.settings().iter().filter_map(Setting::unknown));
        }
        unknowns
    }
}

impl Environment {
    pub fn sides(&self) -> [&[Item]; 2] {
        [&self.left, &self.right]
    }

    /// Whether it is just `_`, which holds everywhere.
    pub fn is_empty(&self) -> bool {
        self.left.is_empty() && self.right.is_empty()
    }
}

impl RuleParts {
    /// `target -> result`, everywhere.
    pub fn new(target: Vec<Item>, result: Vec<Piece>) -> Self {
        Self { target, result, ..Self::default() }
    }

    /// The same rule with one more environment.
    #[must_use]
    pub fn between(mut self, left: Vec<Item>, right: Vec<Item>) -> Self {
        self.environments.push(Environment { left, right });
        self
    }

    /// The target, and each side of each environment and exception.
    pub fn patterns(&self) -> impl Iterator<Item = &[Item]> {
        let contexts = self.environments.iter().chain(&self.exceptions).flat_map(Environment::sides);
        [&self.target[..]].into_iter().chain(contexts)
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.patterns().flat_map(pattern::terms)
    }

    pub(super) fn inserts(&self) -> bool {
        self.target.is_empty()
    }
}
