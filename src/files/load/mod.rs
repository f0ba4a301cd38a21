//! The last layer: from rows and their schema to what the user asked for.
//!
//! [`words`] loads words and pairs, [`ratings`] words with numbers, and [`stream`] passes words through a job in constant
//! memory. All cut cells into symbols with a [`word_reader`], though a [`line_cutter`] spares it the ordinary lines of
//! words. [`symbols`] finds an alphabet when there is none to cut with.

mod labels;
mod line_cutter;
mod line_filter;
mod line_words;
mod list_style;
mod paradigms;
mod ratings;
mod strays;
mod stream;
mod symbol_finder;
mod symbols;
mod word_reader;
mod words;

pub use paradigms::read_paradigms;
pub use ratings::read_ratings;
pub use stream::{Selection, StreamedWord, filter_words, stream_words};
pub use symbols::{read_ipa_symbols, read_symbols};
pub use words::{read_pairs, read_words};
