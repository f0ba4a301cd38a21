//! Web pages that stand alone: a check with every word, or a value as a picture or table.
//!
//! Rows are JSON inside the page, and its script shows a few at a time, so a lexicon opens at once.

mod check;
mod handout;
mod table;
mod values;

pub use check::{Breach, PairVerdict, WordVerdict, of_pairs, of_words};
pub(super) use handout::inline_table;
pub use table::expect_room;
pub(super) use values::of_value;
