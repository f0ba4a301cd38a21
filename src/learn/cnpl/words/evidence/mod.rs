//! What the data say about grams, whether they are a list of words or a whole language.
//!
//! The *tolerance* is how many words may be exceptions to a literal. A gram is *frequent* if more words than that
//! have it, and *rare* if some do but no more. Without tolerance, every gram of the data is frequent.

mod attested;
mod collecting;
mod language;
mod questions;
mod word_list;

pub use attested::Attested;
pub use language::telling_symbols;
pub use questions::Evidence;

use super::letters::Letters;
use crate::alphabet::Symbol;
use crate::automaton::Automaton;
use language::Language;
use word_list::WordList;

/// Words to learn from.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    Listed(&'a [&'a [Symbol]]),
    Language(&'a Automaton),
}

impl<'a> Words<'a> {
    /// No word has more symbols than this.
    pub fn longest(self) -> usize {
        match self {
            Self::Listed(words) => words.iter().map(|word| word.len()).max().unwrap_or(0),
            Self::Language(automaton) => language::length_bound(automaton),
        }
    }

    pub(super) fn are_worth_threads(self) -> bool {
        matches!(self, Self::Listed(words) if words.len() >= word_list::WORDS_PER_TASK)
    }

    pub(super) fn evidence(self, letters: &'a Letters, tolerance: usize) -> Box<dyn Evidence + 'a> {
        match self {
            Self::Listed(words) => Box::new(WordList::new(letters, words, tolerance)),
            Self::Language(automaton) => Box::new(Language::new(letters, automaton)),
        }
    }
}
