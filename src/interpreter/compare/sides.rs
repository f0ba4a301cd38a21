//! The two sides of a comparison.

use crate::report::marked::abridged;
use crate::report::reason::Reason;
use crate::value::{Context, FromValue, Value, source};
use crate::{Error, Result};

/// Whether the comparison holds, and why.
pub(super) type Verdict = (bool, Reason);

pub(super) fn saying(holds: bool, summary: impl Into<String>) -> Verdict {
    (holds, Reason::saying(summary))
}

/// Which side must have all that the other has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ways {
    LeftInRight,
    Both,
}

/// Two values, what reasons call them, and the context in which they meet.
pub(super) struct Sides<'a> {
    pub values: [&'a Value; 2],
    pub titles: [String; 2],
    pub context: Context,
}

impl Sides<'_> {
    pub fn both<T: FromValue>(&self) -> Result<[T; 2]> {
        Ok([T::from_value(self.values[0], &self.context)?, T::from_value(self.values[1], &self.context)?])
    }

    pub fn mismatch(&self, sign: &str, help: &str) -> Error {
        let [left, right] = self.values.map(Value::kind);
        Error::new(format!("`{sign}` cannot compare {left} with {right}")).with_help(help)
    }

    /// A verdict whose reason is what the two sides are. A side that is written out needs no telling.
    pub fn plainly(&self, holds: bool) -> Verdict {
        let shown = self.values.map(|value| match value {
            Value::Word(word) => source::text(&abridged(&word.alphabet, &word.symbols)),
            other => source::value(other),
        });
        let worked_out = self.titles.iter().zip(shown).filter(|(title, shown)| title.trim_matches('`') != shown);
        let parts: Vec<String> = worked_out.map(|(title, shown)| format!("{title} is {shown}")).collect();
        saying(holds, parts.join("; "))
    }
}
