//! The one notation for patterns in formulas and for the targets and contexts of rules.
//!
//! A pattern is a sequence of [`Item`]s: terms, boundaries, gaps, options, repetitions, choices and named patterns.
//! It reads a word with its two boundaries, `⋊ word ⋉`. A [`Term`] matches one symbol. Its index and its variables
//! are *unknowns*, which must have one value throughout a match, and a [`Binding`] holds those values. A pattern
//! without unknowns is *ground*.
//!
//! A [`PatternGraph`] is a pattern as a graph of the kernel, and all matching goes through one: `threads` reads a
//! word with it, `stretches` finds the matches in one word, and `ends` makes it deterministic.

mod binding;
mod ends;
mod graph;
mod ground;
mod item;
mod stretches;
mod term;
mod threads;
mod unknown;

pub use binding::Binding;
pub use ends::MatchEnds;
pub use graph::{PatternGraph, Step};
pub use ground::{expect_room, ground, named};
pub use item::{Edge, Item, NamedPattern, always_bound, lengths, reversed, size, terms, unknowns, with_edges_settled};
pub use stretches::Stretches;
pub use term::{Term, columns};
pub use threads::{Threads, Token};
pub use unknown::{NodeVariable, Unknown, Variable, subscript};
