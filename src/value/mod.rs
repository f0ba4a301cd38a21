//! The language's values and outcomes, from literals and back to source.

mod collection;
mod context;
mod convert;
mod data;
mod kinds;
pub mod literal;
mod number;
mod outcome;
mod ratings;
mod report;
pub mod source;

pub use context::Context;
pub use convert::FromValue;
pub use kinds::{Collection, Item, Learned, Learner, Names, Value, Word};
pub use number::Number;
pub use outcome::{Checked, Outcome};
pub use report::Report;
