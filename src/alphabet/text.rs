//! Text before it is symbols: its Unicode forms, and its spaces.

use std::borrow::Cow;
use std::ops::Range;
use unicode_normalization::{UnicodeNormalization, is_nfd};

/// The form in which canonically equivalent texts are equal (NFD).
pub fn canonical(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfd(text) { Cow::Borrowed(text) } else { text.nfd().collect() }
}

/// The form in which texts are usually typed (NFC).
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Where `part`, a slice of `text`, stands in it.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Whether a word is written with spaces between its symbols.
#[inline]
pub fn is_spaced(text: &str) -> bool {
    text.trim().contains(char::is_whitespace)
}
