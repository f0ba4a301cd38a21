//! Results that are only for reading.

use std::any::Any;
use std::fmt::Display;

/// A result as plain data. Its text (lines, without a last newline) and its JSON both come
/// from its fields, so they cannot disagree.
pub trait Report: Any + Display + Send + Sync {
    fn json(&self) -> serde_json::Value;
}

impl<T: serde::Serialize + Any + Display + Send + Sync> Report for T {
    fn json(&self) -> serde_json::Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

impl dyn Report {
    /// The data behind the report, if it has this type.
    pub fn as_kind<T: Report>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}
