//! Finite automata: building and combining them, counting their words, and the subregular classes.
//!
//! [`kernel`] holds the algorithms on states and arcs, which transducers and formulas share. An [`Automaton`] is one
//! of its tables together with an alphabet, and [`classes`] places an automaton's language in the hierarchy.

pub mod classes;
mod count;
mod deterministic;
pub mod kernel;
mod nondeterministic;
mod regular;
mod sample;
mod words;

pub use deterministic::Automaton;
pub use kernel::{Connective, State};
pub use nondeterministic::Nondeterministic;
pub use words::first_in_order;
