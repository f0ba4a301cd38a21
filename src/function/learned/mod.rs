//! What SOSFIA learns: deterministic machines whose outputs were filled in from a sample.
//!
//! A [`Skeleton`] is states and arcs without outputs. It reads *columns*, the classes of symbols that it cannot tell
//! apart. A [`LearnedMachine`] is a skeleton with a table of the outputs that the sample showed; an arc that the sample
//! never took is *blank*. It writes [`Value`]s: whole symbols, or the signs of one feature. A [`Learned`] function runs
//! one such machine, or one for each feature, and an [`Alternation`] restates what a machine changes as a rule.

mod alternation;
mod delays;
mod joining;
mod machine;
mod skeleton;
mod table;
mod value;
mod zipped;

pub use alternation::Alternation;
pub use machine::LearnedMachine;
pub use skeleton::{GivenSkeleton, Skeleton};
pub(crate) use table::OutputTable;
pub(crate) use value::value_of;
pub use value::{Value, signs_of};
pub use zipped::{Coverage, Learned};
