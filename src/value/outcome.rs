//! What a statement yields.

use super::kinds::{Learned, Value};
use super::report::Report;
use super::source::Vocabulary;
use std::sync::Arc;

/// The result of a `check`.
#[derive(Clone)]
pub struct Checked {
    pub passed: bool,
    pub report: Arc<dyn Report>,
}

#[derive(Clone)]
pub enum Outcome {
    /// A value, and the names with which it is to be written.
    Printed(Value, Vocabulary),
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
    /// What was printed or learned. The learner's report is then the value's reason.
    pub fn value(&self) -> Option<Value> {
        match self {
            Self::Printed(value, _) => Some(value.clone()),
            Self::Learned { learned: Learned { value, report }, .. } => Some(match report {
                Some(report) => Value::Explained(Arc::new(value.plain().clone()), report.clone()),
                None => value.clone(),
            }),
            Self::Checked(_) | Self::Refuted { .. } => None,
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Refuted { .. } | Self::Checked(Checked { passed: false, .. }))
    }
}
