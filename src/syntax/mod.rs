//! Text to a typed tree with spans.
//!
//! pest matches a script against `grammar/cnpl.pest`. `statement` builds the `tree` from those matches, through
//! `expression`, `literal` and the files for each kind of literal, and `expected` explains a failure to match.
//! A *span* is a range of the script's bytes, by which any later error can point at its cause.

mod expected;
mod expression;
mod format;
mod grammar;
mod literal;
mod near_miss;
mod pattern;
mod rewrite;
mod sentence;
mod slot;
mod source;
mod statement;
mod structure;
pub mod tokens;
pub mod tree;
mod walk;

pub use expected::{abridged, too_deep};
pub use format::format;
pub use grammar::{Parser, Rule, is_bare_word, is_name};
pub use near_miss::AFTER_A_FUNCTION;
pub use rewrite::as_environment;
pub use slot::{unquoted, without_suffixes};
pub use source::{Source, Span, Spanned};
pub use statement::{is_unfinished, parse};
pub use structure::is_logical;
