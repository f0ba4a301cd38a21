//! Reading grams from a word, and keeping sets of them.
//!
//! Grams that differ only in their last letter are handled together, as a *row*: a *prefix*, which is all slots but
//! the last, and the *lasts*, which are the letters that follow it. The grams `ta`, `tu` and `na` are the two rows
//! `t {a u}` and `n {a}`. A class in the last slot is then tested against a whole row at once.

mod reading;
mod rows;
mod trie;

pub use reading::each_row;
pub use rows::Rows;
pub use trie::Grams;
