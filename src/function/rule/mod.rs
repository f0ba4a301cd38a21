//! Rewrite rules: `target -> result / left _ right`.
//!
//! A rule reads a word in one direction. The context that it has passed is *behind* it, and the other is *ahead*. A
//! *gap* is a place between two symbols or at an edge, where a rule may insert.
//!
//! `parts` holds a rule as it was written, and `checked` what makes it a [`Rule`]. `rewriter` says what a rule does at
//! one place, by following its `context`s and the `binding` of its variables. Applying a rule to a word and `compile`,
//! which makes its transducer, both go through the rewriter, so they cannot disagree.

mod binding;
mod checked;
mod compile;
mod context;
mod parts;
mod rewriter;

pub use checked::Rule;
pub use parts::{Boundary, Change, Context, RuleParts, Setting, Term, Variable};
