//! Cutting text into symbols. A stray is a part of the text that is no symbol.

use super::trie::ROOT;
use super::{Alphabet, Symbol, canonical, is_spaced, range_in};
use std::ops::Range;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stray {
    /// Its bytes in the text as given.
    pub bytes: Range<usize>,
}

impl Alphabet {
    /// Appends the symbols of `text` to `word`, or leaves `word` as it was.
    /// Text with spaces has a symbol a piece; other text is cut longest symbol first.
    pub fn cut_into(&self, text: &str, word: &mut Vec<Symbol>) -> Result<(), Stray> {
        if self.try_cut_into(text, word) {
            return Ok(());
        }
        Err(self.strays(text).into_iter().next().unwrap_or(Stray { bytes: 0..text.len() }))
    }

    /// [`Alphabet::cut_into`] for callers who need not know why it failed.
    pub fn try_cut_into(&self, text: &str, word: &mut Vec<Symbol>) -> bool {
        let (length_before, cutter) = (word.len(), self.cutter());
        let is_cut = if is_spaced(text) {
            let symbol = |piece| cutter.trie.symbol(cutter.trie.walk(ROOT, &canonical(piece))?);
            text.split_whitespace().try_for_each(|piece| symbol(piece).map(|symbol| word.push(symbol))).is_some()
        } else {
            cutter.cut(canonical(text.trim()).as_bytes(), word).is_ok()
        };
        if !is_cut {
            word.truncate(length_before);
        }
        is_cut
    }

    /// Every stray of `text`: a piece between spaces, or else a letter with its marks.
    pub fn strays(&self, text: &str) -> Vec<Stray> {
        if is_spaced(text) {
            let pieces = text.split_whitespace().filter(|piece| self.symbol(piece).is_none());
            return pieces.map(|piece| Stray { bytes: range_in(text, piece) }).collect();
        }
        let canonical_text = canonical(text.trim());
        let mut letters = letters_with_marks(text.trim());
        // How much of the canonical text the letters taken so far make up.
        let mut passed = 0;
        let mut strays = Vec::new();
        while let Err(reached) = self.cutter().cut(&canonical_text.as_bytes()[passed..], &mut Vec::new()) {
            let fault = passed + reached;
            let faulty_letter = letters.find(|letter| {
                passed += canonical_length(letter);
                passed > fault
            });
            let Some(letter) = faulty_letter else { break };
            strays.push(Stray { bytes: range_in(text, letter) });
        }
        strays
    }
}

fn canonical_length(text: &str) -> usize {
    let mut length = 0;
    for character in text.chars() {
        decompose_canonical(character, |part| length += part.len_utf8());
    }
    length
}

/// Each character with the combining marks after it, so that composed and decomposed text have the same strays.
fn letters_with_marks(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?.len_utf8();
        let rest = text[first..].trim_start_matches(is_combining_mark);
        let letter = &text[..text.len() - rest.len()];
        text = rest;
        Some(letter)
    })
}
