//! Rewrite rules: `target -> result / left _ right`.
//!
//! A rule reads a word in one direction. The context that it has passed is *behind* it, and the other is *ahead*. A
//! *gap* is a place between two symbols or at an edge, where a rule may insert. A *case* is a target with its result:
//! a rule has one, or one for each member of its parallel lists.
//!
//! A word is swept twice. The first sweep runs against the reading direction, and learns at each place which matches of
//! the target and the context ahead start there. The second follows the context behind, picks matches and writes.
//!
//! | job | where |
//! |---|---|
//! | The rule as it was written, and what can be wrong with it | `parts`, `cases`, `checks` |
//! | Its patterns as graphs, in the order in which they are read | `plan` |
//! | Following the contexts on one side | `context` |
//! | The first sweep | `lookahead` |
//! | One step of the second sweep, and the symbols that it writes | `rewriter`, `result` |
//! | Whole words, and the whole machine | `apply`, `compile` |
//!
//! Both sweeps are deterministic machines whose states are made when a word first needs them. So applying a rule
//! builds only what its words reach, and compiling it visits all of the same states: the two cannot disagree.

mod apply;
mod cases;
mod checked;
mod checks;
mod compile;
mod context;
mod fault;
mod lookahead;
mod parts;
mod plan;
mod result;
mod rewriter;
mod syllabify;

pub use checked::Rule;
pub use fault::{Fault, Part};
pub use parts::{Environment, Piece, RuleParts, Setting};
pub use syllabify::{first_clusters, syllabifier};
