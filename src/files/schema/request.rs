//! What a word list is opened for.

use super::notation::is_transcription;
use super::spelling::Spelling;
use crate::files::bytes::Source;
use crate::files::options::DataOptions;

/// The function or command that reads the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::files) enum Purpose {
    Words,
    Pairs,
    Ratings,
    /// `cnpl filter`, `apply` and `score`, which take words as they arrive.
    Stream,
    Symbols,
    Ipa,
}

/// A file, with all that the user has said about it.
#[derive(Clone, Copy)]
pub(in crate::files) struct Request<'a> {
    pub source: &'a Source,
    pub purpose: Purpose,
    pub options: &'a DataOptions,
    /// `None` while the alphabet is being found.
    pub spelling: Option<&'a Spelling>,
}

impl Request<'_> {
    /// Whether counts and labels are read.
    pub fn makes_corpus(&self) -> bool {
        matches!(self.purpose, Purpose::Words | Purpose::Pairs)
    }

    /// The call to paste, or the flags to give, for this request with its options changed.
    pub fn call_with(&self, change: impl FnOnce(&mut DataOptions)) -> String {
        let function = match self.purpose {
            Purpose::Words | Purpose::Stream => "words",
            Purpose::Pairs => "pairs",
            Purpose::Ratings => "ratings",
            Purpose::Symbols => "symbols",
            Purpose::Ipa => "ipa",
        };
        let mut options = self.options.clone();
        change(&mut options);
        options.as_typed(function, &self.source.name())
    }

    /// Whether some symbol has this ASCII character.
    pub(super) fn in_symbols(&self, letter: char) -> bool {
        self.spelling.is_some_and(|spelling| spelling.uses(letter))
    }

    /// Whether a cell looks like a word. Without an alphabet, any does but a title or a setting such as `sep=,`.
    pub(super) fn looks_like_word(&self, cell: &str) -> bool {
        match self.spelling {
            Some(spelling) => spelling.looks_like_word(cell),
            None => is_transcription(cell) || !cell.starts_with(char::is_uppercase) && !cell.contains([' ', '=']),
        }
    }
}
