//! The questions that a phonologist puts to a lexicon.
//!
//! Each distinct word counts once, whatever its frequency, and words that are marked ill-formed do not count.

mod complementary;
mod cooccurrence;
mod environments;
mod minimal_pairs;
mod neighbours;

pub use complementary::complementary;
pub use cooccurrence::{Shown, cooccurrence};
pub use environments::environments;
pub use minimal_pairs::minimal_pairs;
