//! The finite-state algorithms that automata, formulas and transducers share. Each is written here once.
//!
//! A *state* is a number, and a *key* is whatever a construction calls that state: a pair, a subset, a tuple of
//! counters. An *arc* leads from one state to another, and an *empty* arc reads nothing. A *column* is the number of
//! something that a table reads: a class of symbols, or anything else, such as a symbol with marks for variables.
//!
//! | job | where |
//! |---|---|
//! | Give keys consecutive numbers | [`Numbering`] |
//! | Find a shortest witness | [`first_word`], or [`BreadthFirst`] for a way to every key |
//! | Find which states reach a goal, and how soon | [`Predecessors`] |
//! | Build, combine, project and minimize deterministic machines | [`Table`] |
//! | Merge the states of machines with outputs | [`first_equivalent_states`] |
//! | Remove choices and empty arcs | [`Graph`] |
//! | Sum over all paths | [`forward`] and [`backward`], in any [`Semiring`] |

mod by_state;
mod explore;
mod graph;
mod minimize;
mod numbering;
mod path_sum;
mod predecessors;
mod product;
mod projection;
mod refinement;
mod semiring;
mod shortest;
mod state;
mod table;

pub(crate) use by_state::ByState;
pub use graph::{Graph, LabelledArc};
pub use numbering::Numbering;
pub use path_sum::{backward, forward};
pub use predecessors::{Distances, Predecessors};
pub use product::Connective;
pub use refinement::first_equivalent_states;
pub use semiring::Semiring;
pub use shortest::{BreadthFirst, WordGraph, first_word};
pub use state::State;
pub use table::Table;
