//! The classes of functions: whether a function is in one, with its least k and tier, or with a witness that it is not.
//!
//! A function is *subsequential* if a deterministic transducer computes it. `twinning` decides that on any transducer.
//! The smallest such machine that writes as early as it can has one state for each *tail*: what the function still
//! writes for each way to go on. A function is *strictly local* if the last k − 1 symbols of its input, or of its
//! output so far, tell that state. `track` finds two states that they do not tell apart, and `tiers` finds the symbols
//! to leave out so that they do.
//!
//! Everything here reads from the left. A class that reads from the right is tested on the reversed function.

mod class;
mod decide;
mod sequential;
mod tiers;
mod track;
mod twinning;
mod witness;

pub use class::{FunctionClass, Memory};
pub use decide::{Classifier, FunctionVerdict};
pub use witness::{Confusion, Drift};
