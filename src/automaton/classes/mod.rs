//! The subregular classes: whether a language is in one, with its least k, or with a witness that it is not.
//!
//! A class's *k* is the size of the factors or subsequences that define a language in it. A *witness* is a few words,
//! perhaps with repeated parts, that no language of the class could treat as this one does.
//!
//! Every test takes a minimal automaton. A tier class is tested as its plain class, without the
//! symbols that never change a state: no tier can lack any other, and none gains by having these
//! (Lambert 2023, "Relativized adjacency").
//!
//! Each plain class has a module with its theorem and a function `witness`. If the class has a k, a function
//! `raise_k` raises a lower bound until it is exact, so that a search that meets a limit still leaves a bound.
//! `decide` chooses among them.

mod class;
mod components;
mod decide;
mod definite;
mod finite;
mod images;
mod locally_testable;
mod longest_paths;
mod lookalikes;
mod piecewise_testable;
mod standing;
mod star_free;
mod state_set;
mod strictly_local;
mod strictly_piecewise;
mod threshold_testable;
mod two_variables;
mod unbannable;
mod verdict;
mod view;
mod window;
mod witness;

pub use class::Class;
pub use standing::{Standing, classify};
pub use unbannable::unbannable;
pub use verdict::{LeastK, Verdict};
pub use witness::{Insertion, Piece, Pumped, Witness};
