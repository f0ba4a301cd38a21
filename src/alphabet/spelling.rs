//! Spelling words so that they cut back the same. A word joins if it does so without spaces.

use super::cutter::{Cutter, PADDED_LENGTH};
use super::{Alphabet, Symbol};

impl Alphabet {
    /// A word's spelling: joined, or with spaces if joined it would be cut otherwise.
    pub fn spell(&self, word: &[Symbol]) -> String {
        self.spell_with(word, if self.joins(word) { "" } else { " " })
    }

    pub fn spell_with(&self, word: &[Symbol], separator: &str) -> String {
        let mut text = String::with_capacity(2 * word.len());
        for (index, &symbol) in word.iter().enumerate() {
            text.push_str(if index > 0 { separator } else { "" });
            text.push_str(self.spelling(symbol));
        }
        text
    }

    /// Appends the UTF-8 of [`Alphabet::spell`], or of the spelling with spaces if `spaced`.
    #[inline]
    pub fn spell_into(&self, word: &[Symbol], spaced: bool, text: &mut Vec<u8>) {
        let shapes = &self.cutter().shapes;
        let gap = usize::from(spaced || !self.joins(word));
        let start = text.len();
        text.resize(start + (PADDED_LENGTH + 1) * word.len(), 0);
        let mut end = start;
        for symbol in word {
            let shape = &shapes[symbol.index()];
            if shape.spelling_length > PADDED_LENGTH {
                text.truncate(start);
                return text.extend_from_slice(self.spell_with(word, &" "[..gap]).as_bytes());
            }
            // The next symbol overwrites the padding, and the space too if there is no gap.
            let room = &mut text[end..=end + PADDED_LENGTH];
            room[..PADDED_LENGTH].copy_from_slice(&shape.padded_spelling);
            room[shape.spelling_length] = b' ';
            end += shape.spelling_length + gap;
        }
        let last_gap = if word.is_empty() { 0 } else { gap };
        text.truncate(end - last_gap);
    }

    #[inline]
    fn joins(&self, word: &[Symbol]) -> bool {
        let Cutter { trie, shapes, always_joins, .. } = self.cutter();
        let stays_apart = |pair: &[Symbol]| {
            let (before, after) = (&shapes[pair[0].index()], &shapes[pair[1].index()]);
            !after.reorders && trie.child(before.node, after.first_byte).is_none()
        };
        *always_joins || word.windows(2).all(stays_apart) || self.cuts_back(word)
    }

    fn cuts_back(&self, word: &[Symbol]) -> bool {
        let mut again = Vec::with_capacity(word.len());
        self.try_cut_into(&self.spell_with(word, ""), &mut again) && again == word
    }
}
