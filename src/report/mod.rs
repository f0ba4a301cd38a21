//! Outcomes as text, JSON and pictures. Each report is plain data that both prints and serializes.
//!
//! This folder only shows. Verdicts come from [`crate::check`], and learned grammars from [`crate::learn`].

pub mod analysis;
pub mod automata;
pub mod check;
pub mod diagnostic;
pub mod files;
pub mod functions;
pub mod handout;
pub mod inline;
pub mod learners;
pub mod lexicon;
pub mod marked;
mod markup;
pub mod matches;
mod members;
pub mod natural;
pub mod outcome;
pub mod page;
pub mod picture;
pub mod reason;
pub mod table;
pub mod terminal;
pub mod weights;
