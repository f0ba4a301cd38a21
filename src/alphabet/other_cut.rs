//! Texts that can be cut in two ways, such as `tsa` over `t s ts a`. The user is told of the first one met.

use super::{Alphabet, Symbol, is_spaced};
use crate::{Result, Watch};
use std::sync::atomic::Ordering;

/// A second cut of a word's joined spelling.
struct OtherCut {
    /// How many symbols it starts with that the word does too.
    shared_start: usize,
    /// Its symbols after those.
    rest: Vec<Symbol>,
}

impl Alphabet {
    /// The word that `text` spells, with the note of another cut if one is due, or an error that names the stray symbol.
    pub fn word(&self, text: &str, watch: &Watch) -> Result<Vec<Symbol>> {
        let mut word = Vec::new();
        self.cut_into(text, &mut word).map_err(|stray| self.stray_error(text, &stray))?;
        self.note_other_cut(text, &word, watch);
        Ok(word)
    }

    /// Whether some word could still bring the note of [`Alphabet::note_other_cut`].
    #[inline]
    pub fn is_other_cut_note_due(&self) -> bool {
        self.cutter().is_note_due.load(Ordering::Relaxed)
    }

    /// Whether shorter symbols could stand in this one's place. A word without such a symbol has one cut.
    pub fn splits(&self, symbol: Symbol) -> bool {
        self.cutter().shapes[symbol.index()].splits
    }

    /// Whether [`Alphabet::note_other_cut`] would have something to say.
    #[inline]
    pub fn needs_other_cut_note(&self, text: &str, word: &[Symbol]) -> bool {
        self.is_other_cut_note_due() && !is_spaced(text) && self.other_cut(word).is_some()
    }

    /// Tells the user, once for the alphabet, if `text`, which was cut as `word`, also cuts another way.
    pub fn note_other_cut(&self, text: &str, word: &[Symbol], watch: &Watch) {
        if !watch.is_heard() || !self.needs_other_cut_note(text, word) {
            return;
        }
        let is_first_to_tell = self.cutter().is_note_due.swap(false, Ordering::Relaxed);
        let Some(other) = self.other_cut(word).filter(|_| is_first_to_tell) else { return };
        let taken = &word[other.shared_start..];
        let from_the_end = taken.iter().rev().zip(other.rest.iter().rev());
        let shared_end = from_the_end.take_while(|(a, b)| a == b).count();
        let [taken, other] = [taken, &other.rest].map(|cut| self.spell_with(&cut[..cut.len() - shared_end], " "));
        watch.note(&format!(
            "read `{taken:.40}` in \"{text:.40}\", where `{other:.40}` is possible too; \
             the longest symbol comes first unless a word has spaces"
        ));
    }

    /// The other cut that parts from the word earliest.
    fn other_cut(&self, word: &[Symbol]) -> Option<OtherCut> {
        let cutter = self.cutter();
        let first_split = word.iter().position(|&symbol| self.splits(symbol))?;
        let text: Vec<u8> = word[first_split..].iter().flat_map(|&symbol| self.key(symbol).bytes()).collect();
        let mut cuts_from = vec![true; text.len() + 1];
        for at in (0..text.len()).rev() {
            cuts_from[at] = cutter.trie.prefixes(&text[at..]).any(|(_, length)| cuts_from[at + length]);
        }
        let mut start = 0;
        for (index, &symbol) in word.iter().enumerate().skip(first_split) {
            let end = start + self.key(symbol).len();
            let mut shorter_symbols = cutter.trie.prefixes(&text[start..end - 1]);
            if let Some((shorter, length)) = shorter_symbols.find(|(_, length)| cuts_from[start + length]) {
                let mut rest = vec![shorter];
                cutter.cut(&text[start + length..], &mut rest).ok()?;
                return Some(OtherCut { shared_start: index, rest });
            }
            start = end;
        }
        None
    }
}
