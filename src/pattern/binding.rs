//! The values that a match has given to indices and variables so far.

use super::unknown::{NodeVariable, Unknown, Variable};
use crate::alphabet::{Sign, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value {
    Sign(Sign),
    /// An index's symbol, or the model of a node's labels.
    Symbol(Symbol),
}

/// Values for some unknowns, sorted by unknown. The rest are free. The default binds nothing.
///
/// A contour, which has both signs of a feature, matches under either value of a variable and so leaves it free.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Binding(Vec<(Unknown, Value)>);

impl Binding {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The symbol that this index matched.
    pub fn symbol(&self, index: u8) -> Option<Symbol> {
        self.symbol_of(&Unknown::Index(index))
    }

    /// The sign of the variable's feature, unless the variable is free.
    pub fn sign(&self, variable: Variable) -> Option<Sign> {
        match self.value(&Unknown::Sign(variable.letter))? {
            Value::Sign(sign) => Some(if variable.opposite { sign.opposite() } else { sign }),
            Value::Symbol(_) => None,
        }
    }

    /// Whether the variable's feature can have this sign.
    pub fn allows(&self, variable: Variable, sign: Sign) -> bool {
        self.sign(variable).is_none_or(|bound| bound == sign)
    }

    /// A symbol whose labels under the node are the variable's value.
    pub fn model(&self, node: &NodeVariable) -> Option<Symbol> {
        self.symbol_of(&node.unknown())
    }

    /// The values of both, unless they disagree.
    pub fn meet(&self, other: &Self) -> Option<Self> {
        other.0.iter().try_fold(self.clone(), |both, (unknown, value)| both.with(unknown.clone(), *value))
    }

    /// The binding of just the unknowns that pass a test.
    #[must_use]
    pub fn only(mut self, is_kept: impl Fn(&Unknown) -> bool) -> Self {
        self.0.retain(|(unknown, _)| is_kept(unknown));
        self
    }

    pub(super) fn entries(&self) -> &[(Unknown, Value)] {
        &self.0
    }

    /// The binding with one more value, unless the unknown has another.
    pub(super) fn with(mut self, unknown: Unknown, value: Value) -> Option<Self> {
        match self.0.binary_search_by(|(known, _)| known.cmp(&unknown)) {
            Ok(place) => (self.0[place].1 == value).then_some(self),
            Err(place) => {
                self.0.insert(place, (unknown, value));
                Some(self)
            }
        }
    }

    fn value(&self, unknown: &Unknown) -> Option<Value> {
        self.0.iter().find(|(known, _)| known == unknown).map(|&(_, value)| value)
    }

    fn symbol_of(&self, unknown: &Unknown) -> Option<Symbol> {
        match self.value(unknown)? {
            Value::Symbol(symbol) => Some(symbol),
            Value::Sign(_) => None,
        }
    }
}
