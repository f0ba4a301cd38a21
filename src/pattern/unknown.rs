//! Indices and variables, as they are written.

use crate::alphabet::{Alphabet, Feature, Label, Symbol};
use std::sync::Arc;

/// Something that has one value throughout a match.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Unknown {
    /// The `1` of `C1`, whose value is a symbol.
    Index(u8),
    /// The `α` of `αvoice`, whose value is a sign.
    Sign(char),
    /// `αplace`, by its letter and node. Its value is a symbol's labels under that node.
    Node(char, Arc<str>),
}

/// An index as a subscript digit.
pub fn subscript(index: u8) -> char {
    char::from_u32('₀' as u32 + u32::from(index)).unwrap_or('₀')
}

/// A Greek letter before a feature: `αback`, or `-αback` when `opposite`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    pub letter: char,
    pub feature: Feature,
    pub opposite: bool,
}

/// A Greek letter before a node, as `αplace`: all the node's features at once, the missing ones too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodeVariable {
    pub letter: char,
    pub name: Arc<str>,
    pub features: Arc<[Feature]>,
}

impl NodeVariable {
    pub fn unknown(&self) -> Unknown {
        Unknown::Node(self.letter, self.name.clone())
    }

    /// The symbol that stands for a symbol's value: the first with the same labels under the node.
    pub(super) fn model_of(&self, symbol: Symbol, alphabet: &Alphabet) -> Symbol {
        let agrees = |other: &Symbol| self.labels_of(*other, alphabet).eq(self.labels_of(symbol, alphabet));
        alphabet.symbols().iter().copied().find(agrees).unwrap_or(symbol)
    }

    pub(super) fn labels_of<'a>(&'a self, symbol: Symbol, alphabet: &'a Alphabet) -> impl Iterator<Item = &'a Label> {
        alphabet.labels_of(symbol).iter().filter(|label| self.features.contains(&label.feature))
    }
}
