//! What weighted grammars say of words: the reasons for a score, and its agreement with people.

mod correlation;
mod penalty;
mod score;
mod separation;
mod tables;

pub use correlation::{Correlation, RatedScore};
pub use penalty::Penalty;
pub use score::Score;
pub use separation::Separation;
pub use tables::{score_table, tableau};
