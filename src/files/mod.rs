//! Readers of the formats that users have.
//!
//! A file passes through four layers, and each uses only those before it:
//!
//! 1. `bytes` opens a [`Source`] and gives blocks of whole lines of UTF-8.
//! 2. `rows` gives the cells of each row, whether the file is text, FASTA, JSON or a workbook.
//! 3. `schema` says which row is the header, what each column holds, and how a cell spells its words.
//! 4. `load` turns the rows into words, pairs, an alphabet or a stream.
//!
//! A *block* is many whole lines, and is what one thread works on. A *record* is the cells of one row, which may span
//! lines, and a `Row` is a record that knows its block. To follow one file through, start at `load::words`.
//!
//! Feature tables (`table`) are read from rows, and machines ([`att`]) from bytes.

pub mod att;
mod bytes;
mod load;
mod options;
mod rows;
mod schema;
mod table;

pub use bytes::{Encoding, Source, read_text};
pub use load::{
    Selection, StreamedWord, filter_words, read_ipa_symbols, read_pairs, read_paradigms, read_ratings, read_symbols,
    read_words, stream_words,
};
pub use options::{Column, Condition, DataOptions, Spaces, TableOptions};
pub use table::read_table;

// What `saving` needs in order to write files that read back the same.
pub(crate) use rows::{read_json, trimmed};
pub(crate) use schema::{ILL_FORMED, count_cell, names_word_column, verdict};
pub(crate) use table::{CORNER, wrapped};
