//! The third layer: what the rows of a word list mean.
//!
//! Each column that is read has a *role*: word (or a pair's input), output, label, count or rating. A role comes from an option,
//! a header or the column's place, and never from another column's failing to read. [`open_list`] decides from the first
//! rows, in these steps, and gives a [`Schema`]:
//!
//! 1. [`text_format`] finds how a text falls into cells.
//! 2. [`header`] says whether a row is the header, by the table in [`names`].
//! 3. [`roles`] gives each role its column.
//! 4. [`note`] tells the user what was decided.
//!
//! The schema then reads every row ([`reading`]), and holds it against the header ([`header_row`]).
//! What a cell of each role may hold is in [`notation`] and [`spelling`] for words, and in [`mod@verdict`],
//! [`count`] and [`rating`].

mod count;
mod first_rows;
mod header;
mod header_row;
mod names;
mod notation;
mod note;
mod open;
mod paradigms;
mod rating;
mod reading;
mod request;
mod roles;
mod spelling;
mod text_format;
mod verdict;

pub(crate) use count::count_cell;
pub(super) use header_row::HeaderRow;
pub(crate) use names::{ILL_FORMED, names_word_column};
pub(super) use notation::{Notation, WrittenWord, base_letters};
pub(super) use open::open_list;
pub(super) use paradigms::{ParadigmColumns, open_paradigms};
pub(super) use reading::Schema;
pub(super) use request::{Purpose, Request};
pub(super) use roles::Position;
pub(super) use spelling::Spelling;
pub(super) use verdict::means_ill_formed;
pub(crate) use verdict::verdict;
