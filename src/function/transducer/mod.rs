//! Finite-state transducers, and what can be decided about them.
//!
//! A *path* reads a word one symbol to an arc, and writes a word at its start, on each arc and at its end. A
//! [`Relation`] gives an input the outputs of all its paths. A [`Transducer`] is the checked case, a relation known to
//! give each input at most one. It may still guess what lies ahead, and so serves rules of either direction.
//!
//! Building, reversing and composing are defined on relations and drop no output. Applying, minimizing and comparing
//! need a function: whether two relations are equal is undecidable.

mod builder;
mod compose;
mod difference;
mod functional;
mod listing;
mod merge;
mod minimal;
mod reading;
mod relation;

pub use builder::RelationBuilder;
pub(super) use builder::expect_room;
pub use functional::Transducer;
pub use listing::{Edge, Listing};
pub use minimal::MAX_DELAY;
pub use relation::{Relation, Transition};
