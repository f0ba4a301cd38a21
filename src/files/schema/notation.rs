//! What linguists write around and between the words of a cell: `*`, `#`, slashes and brackets.

use crate::alphabet::{segments, taken_as};
use crate::files::options::{DataOptions, Spaces};
use std::borrow::Cow;

/// Which marks are notation. One that a symbol has is not.
#[derive(Clone, Copy)]
pub(in crate::files) struct Notation {
    pub stars: bool,
    pub slashes: bool,
    pub brackets: bool,
    pub spaces_separate_words: bool,
}

/// A word of a cell, without its notation.
pub(in crate::files) struct WrittenWord<'a> {
    /// A slice of the cell, unless Lexibank's notation had to be taken out of it.
    pub text: Cow<'a, str>,
    pub starred: bool,
}

impl Notation {
    const ALL: Self = Self { stars: true, slashes: true, brackets: true, spaces_separate_words: false };

    /// `in_symbols` tells the characters that some symbol has.
    pub fn new(options: &DataOptions, in_symbols: impl Fn(char) -> bool) -> Self {
        Self {
            stars: !in_symbols('*'),
            slashes: !in_symbols('/'),
            brackets: !in_symbols('[') && !in_symbols(']'),
            spaces_separate_words: options.spaces == Some(Spaces::Words),
        }
    }

    /// A text without a `*` before it and a `#` at each end, and whether it had the `*`.
    #[inline]
    pub fn bare(self, text: &str) -> (&str, bool) {
        let (text, starred) = self.unstarred(text);
        (between_edges(text), starred)
    }

    #[inline]
    fn unstarred(self, text: &str) -> (&str, bool) {
        match text.strip_prefix('*').filter(|rest| self.stars && !rest.is_empty()) {
            Some(rest) => (rest.trim_start(), true),
            None => (text, false),
        }
    }

    /// Calls `visit` on each word of a cell.
    #[inline]
    pub fn each_word<'a>(self, cell: &'a str, mut visit: impl FnMut(WrittenWord<'a>)) {
        if cell.starts_with(char::is_alphabetic) && !self.spaces_separate_words {
            return visit(WrittenWord { text: self.as_taken(cell), starred: false });
        }
        let mut visit_part = |part: &'a str, is_starred: bool| {
            let mut visit_word = |word: &'a str| {
                let (text, starred) = self.bare(word);
                visit(WrittenWord { text: self.as_taken(text.trim()), starred: starred || is_starred });
            };
            match between_edges(part).trim() {
                words if self.spaces_separate_words && !words.is_empty() => {
                    words.split_whitespace().for_each(visit_word)
                }
                _ => visit_word(part),
            }
        };
        match self.enclosed_parts(cell) {
            Some(parts) => parts.into_iter().for_each(|(part, starred)| visit_part(part, starred)),
            None => visit_part(cell, false),
        }
    }

    /// The insides of a cell such as `/kat/` or `[kat], *[kit]`, each with whether it is starred.
    #[inline]
    fn enclosed_parts(self, cell: &str) -> Option<Vec<(&str, bool)>> {
        let mut parts = Vec::new();
        let mut rest = cell;
        loop {
            let (part, starred) = self.unstarred(rest);
            let closing = match part.chars().next()? {
                '/' if self.slashes => '/',
                '[' if self.brackets => ']',
                _ => return None,
            };
            let (inside, after) = part[1..].split_once(closing)?;
            if inside.trim().is_empty() || inside.contains('[') {
                return None;
            }
            parts.push((inside.trim(), starred));
            rest = after.trim_start_matches(|letter: char| letter.is_whitespace() || ",;~".contains(letter));
            if rest.is_empty() {
                return Some(parts);
            }
        }
    }

    /// Lexibank writes `u/w` for a symbol that is written `u` and taken as `w`.
    #[inline]
    fn as_taken(self, word: &str) -> Cow<'_, str> {
        if !self.slashes || !word.contains('/') {
            return word.into();
        }
        if word.contains(char::is_whitespace) {
            return word.split_whitespace().map(taken_as).collect::<Vec<_>>().join(" ").into();
        }
        // `kat/kit` is no such symbol.
        let is_one_symbol = word.split('/').all(|side| segments(side).count() == 1);
        if is_one_symbol { taken_as(word) } else { word }.into()
    }
}

/// The text between a `#` at each end, or all of it.
#[inline]
pub(super) fn between_edges(text: &str) -> &str {
    text.strip_prefix('#').and_then(|rest| rest.strip_suffix('#')).unwrap_or(text)
}

/// Whether a cell is written as only transcriptions are: between slashes or brackets, or with spaces between symbols.
pub(super) fn is_transcription(cell: &str) -> bool {
    Notation::ALL.enclosed_parts(cell).is_some() || is_spaced_out(cell)
}

/// Whether a cell is several transcriptions, as in `/kat/, /kit/`.
pub(super) fn lists_variants(cell: &str) -> bool {
    Notation::ALL.enclosed_parts(cell).is_some_and(|parts| parts.len() > 1)
}

/// Whether a cell has pieces between spaces, with fewer than two letters in each on average. A comma shows prose.
pub(super) fn is_spaced_out(cell: &str) -> bool {
    let pieces = cell.split_whitespace().count();
    pieces > 1 && !cell.contains(", ") && (1..2 * pieces).contains(&base_letters(cell).count())
}

/// One letter for each segment that has any, so that diacritics, digits and stress marks do not count.
pub(in crate::files) fn base_letters(text: &str) -> impl Iterator<Item = char> {
    let is_base = |&letter: &char| {
        letter.is_alphabetic() && !crate::alphabet::is_modifier(letter) && !('\u{2b9}'..='\u{2ff}').contains(&letter)
    };
    segments(text).filter_map(move |segment| segment.chars().find(is_base))
}
