//! Readers and writers of the formats that users have.
//!
//! A [`Source`] becomes blocks of whole lines. The first rows settle the layout (separator, header, columns),
//! and then every core reads rows. Loading and streaming differ only in what they do with each row.

pub mod att;
mod blocks;
mod cells;
mod count;
mod faults;
mod header;
mod json;
mod labels;
mod layout;
mod options;
mod pipeline;
mod rows;
mod sample;
mod sieve;
mod source;
mod spelling;
mod stream;
mod survey;
mod symbols;
mod table;
mod verdict;
mod word_reader;
mod words;
mod workbook;

pub use options::{Column, DataOptions, TableOptions};
pub use source::{Source, read_text};
pub use stream::{Selection, StreamedWord, filter_words, stream_words};
pub use symbols::{read_ipa_symbols, read_symbols};
pub use table::read_table;
pub use words::{read_pairs, read_words};

// What `saving` needs in order to write files that read back the same.
pub(crate) use cells::{push_row, trimmed};
pub(crate) use count::count_cell;
pub(crate) use json::{ILL_FORMED, read_json};
pub(crate) use table::{CORNER, wrapped};
pub(crate) use verdict::verdict;
