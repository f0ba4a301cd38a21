//! What is wrong with a rule, and in which of its parts.

use crate::Error;

/// A part of a rule. Numbers count from 0, in written order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    Target,
    Result,
    Piece(usize),
    Environment(usize),
    Exception(usize),
}

/// An error, with the part that whoever read the rule should point at.
#[derive(Debug)]
pub struct Fault {
    pub part: Part,
    pub error: Error,
}

impl Fault {
    pub(super) fn new(part: Part, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { part, error: Error::new(message).with_help(help) }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { part: Part::Whole, error }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        fault.error
    }
}
