//! What a statement yields.

use super::kinds::{Learned, Value};
use super::report::Report;
use std::sync::Arc;

/// The result of a `check`.
#[derive(Clone)]
pub struct Checked {
    pub passed: bool,
    pub report: Arc<dyn Report>,
}

#[derive(Clone)]
pub enum Outcome {
    Printed(Value),
    Learned {
        name: String,
        learned: Learned,
    },
    Checked(Checked),
    /// An `assert` that did not hold: its expression as written, and why.
    Refuted {
        claim: String,
        reason: Option<Arc<dyn Report>>,
    },
}

impl Outcome {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Refuted { .. } | Self::Checked(Checked { passed: false, .. }))
    }
}
