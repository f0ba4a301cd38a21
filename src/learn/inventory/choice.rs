//! A class as a learner may name it.

use super::mask::{EDGE, Mask};

/// The most labels in a bundle.
pub const MAX_LABELS: usize = 4;

/// A way to fill one position of a pattern or rule.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub mask: Mask,
    pub cost: f32,
    /// How many labels it takes to write; one for a symbol.
    pub length: usize,
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Listed,
    Bundle(usize),
    AllBut(usize),
}

impl Choice {
    /// Exactly these columns, written out.
    pub fn listed(mask: Mask, cost: f32) -> Self {
        Self { mask, cost, length: 1, form: Form::Listed }
    }

    pub fn is_edge(&self) -> bool {
        self.mask.has(EDGE) && self.mask.count() == 1
    }
}
