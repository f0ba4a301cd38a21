//! The sub-structures that a learner can see.

use crate::structure::Signature;

/// Which sub-structures count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shapes {
    /// Chains of words, and connected parts of own structures.
    #[default]
    Connected,
    All,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub signature: Signature,
    /// The most elements, boundaries included.
    pub k: usize,
    /// The most labels on one element.
    pub bundle: Option<usize>,
    pub shapes: Shapes,
}

impl Scope {
    /// Connected sub-structures with any number of labels.
    pub fn new(signature: Signature, k: usize) -> Self {
        Self { signature, k, bundle: None, shapes: Shapes::Connected }
    }
}

/// What the sub-structures are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Grammars,
    /// A listing also has those that say no more of a word than another, as `<# .. a>` says no more than `<a>`.
    Listing,
}
