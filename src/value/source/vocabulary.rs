//! Which of the user's names for classes, patterns and rules printed source may use.
//!
//! A value remembers the names that it was written with, but a name may since have been given to something else. Source
//! that must read back keeps a name only where it means the same, and writes the rest out.

use crate::value::kinds::{Names, Value};
use std::sync::Arc;

#[derive(Clone, Default)]
pub enum Vocabulary {
    /// For source that reads back anywhere, such as a saved file, whose import must not redeclare the user's names.
    #[default]
    NoNames,
    /// For a report, which need not read back.
    AllNames,
    /// The names that have the same meaning among these.
    Among(Arc<Names>),
}

impl Vocabulary {
    /// Every name.
    pub fn as_written() -> Self {
        Self::AllNames
    }

    /// The vocabulary for printing a value where these names are declared.
    pub fn for_printing(value: &Value, names: &Names) -> Self {
        let can_be_cited = |value: &Value| {
            matches!(value, Value::Class(_) | Value::Formula(_) | Value::Predicate(_) | Value::Function(_))
        };
        if value.as_truth().is_some() || value.alphabet().is_none() {
            return Self::NoNames;
        }
        let cited = names.iter().filter(|(_, value)| can_be_cited(value));
        Self::Among(Arc::new(cited.map(|(name, value)| (name.clone(), value.clone())).collect()))
    }

    /// Whether a name may stand for something, given a test of the value that now has the name.
    pub fn keeps(&self, name: &str, is_same: impl FnOnce(&Value) -> bool) -> bool {
        match self {
            Self::NoNames => false,
            Self::AllNames => true,
            Self::Among(names) => names.get(name).is_some_and(is_same),
        }
    }
}
