//! Where words fall into symbols when no alphabet says so.
//!
//! A *piece* is the text between spaces. In a word with spaces each piece is a symbol, and a word without them is cut
//! into letters with their diacritics. What could be a syllable, a phrase or punctuation is refused, not guessed at.

use super::list_style::{ListStyle, SymbolKind, could_be_syllable, is_between};
use crate::Error;
use crate::alphabet::{canonical, composed, ipa_fault, is_spaced, segments, typed_segments};
use crate::files::options::Spaces;
use crate::files::rows::spoiled_cell;
use crate::files::schema::{Request, base_letters};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::borrow::Cow;

/// These stand around or between words. The last is what a wrong encoding leaves.
const PUNCTUATION: [char; 6] = ['/', '[', ']', ',', ';', char::REPLACEMENT_CHARACTER];
/// A word between one of these pairs is being quoted, given as a spelling, or called doubtful.
const ENCLOSURES: [(char, char); 9] =
    [('"', '"'), ('“', '”'), ('„', '“'), ('‘', '’'), ('«', '»'), ('(', ')'), ('⟨', '⟩'), ('<', '>'), ('{', '}')];

/// A text of which no symbols can be made, and why.
pub(super) struct Unreadable {
    pub text: String,
    pub error: Error,
}

/// Gathers symbols row by row.
pub(super) struct SymbolFinder<'a> {
    request: Request<'a>,
    kind: SymbolKind<'a>,
    style: ListStyle<'a>,
    is_fasta: bool,
    /// The symbols as they are written, with any ignored ones that cling to them.
    found: IndexSet<String, FxBuildHasher>,
    /// How many of them are from earlier rows.
    kept: usize,
    /// Which of the letters a to z are among those, by byte. Most words have nothing else, and need not be cut.
    kept_letters: [bool; 256],
}

impl<'a> SymbolFinder<'a> {
    pub fn new(request: Request<'a>, kind: SymbolKind<'a>, style: ListStyle<'a>, is_fasta: bool) -> Self {
        Self { request, kind, style, is_fasta, found: IndexSet::default(), kept: 0, kept_letters: [false; 256] }
    }

    /// Keeps the symbols that a row has brought, or forgets them.
    pub fn end_row(&mut self, keep: bool) {
        if !keep {
            self.found.truncate(self.kept);
        }
        for symbol in &self.found[self.kept..] {
            if let &[letter @ b'a'..=b'z'] = symbol.as_bytes() {
                self.kept_letters[usize::from(letter)] = true;
            }
        }
        self.kept = self.found.len();
    }

    pub fn symbols(&self) -> impl Iterator<Item = String> {
        let symbols = self.found.iter().map(|written| composed(&self.without_ignored(written)));
        symbols.filter(|symbol| !symbol.is_empty()).collect::<IndexSet<_>>().into_iter()
    }

    fn without_ignored<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let strip = |text: Cow<'t, str>, ignored: &String| canonical(&text).replace(&*canonical(ignored), "").into();
        self.request.options.ignore.iter().fold(text.into(), strip)
    }

    pub fn read_word(&mut self, word: &str) -> Result<(), Unreadable> {
        if word.bytes().all(|byte| self.kept_letters[usize::from(byte)]) && !self.is_one_symbol(word) {
            return Ok(());
        }
        self.check_word(&self.without_ignored(word)).map_err(|error| Unreadable { text: word.to_owned(), error })?;
        if !self.is_fasta && is_spaced(word) {
            return word.split_whitespace().try_for_each(|piece| self.add(piece, true));
        }
        if self.is_one_symbol(word) {
            return self.add(word, false);
        }
        word.split_whitespace().try_for_each(|piece| match self.kind {
            SymbolKind::Any => segments(piece).try_for_each(|segment| self.add(segment, false)),
            SymbolKind::Ipa { .. } => typed_segments(piece).try_for_each(|segment| self.add(segment, false)),
        })
    }

    /// Whether a word without spaces is one symbol, as `ch` is among words with spaces.
    fn is_one_symbol(&self, word: &str) -> bool {
        let style = &self.style;
        match self.request.options.spaces {
            _ if self.is_fasta => false,
            Some(Spaces::Words) => false,
            Some(Spaces::Symbols) if style.is_spaced_throughout() => true,
            _ if style.is_inventory() => true,
            _ => {
                style.is_spaced() && (self.found.contains(word) || self.kind.could_be_one(&self.without_ignored(word)))
            }
        }
    }

    /// Refuses what a spreadsheet or a writer has put in a word's place, or around it.
    fn check_word(&self, word: &str) -> Result<(), Error> {
        // Nearly every word starts with a small letter, which rules out the rest at once.
        if word.starts_with(char::is_lowercase) && !word.contains(PUNCTUATION) {
            return Ok(());
        }
        spoiled_cell(word, "a word")?;
        if self.style.is_missing(word) {
            return Err(Error::new(format!("`{word}` stands for a missing word")).with_help("fill in the word"));
        }
        let is_quoted = ENCLOSURES.into_iter().any(|pair| is_between(word, pair))
            || self.style.quotes_with_apostrophes() && is_between(word, ('\'', '\''));
        // A list of nothing but brackets, or one that sets them apart with spaces, has them as symbols.
        let has_punctuation = word.contains(PUNCTUATION)
            && word.split_whitespace().any(|piece| piece.contains(PUNCTUATION) && piece.contains(char::is_alphabetic));
        let marks: IndexSet<char> = if is_quoted {
            word.chars().take(1).chain(word.chars().next_back()).collect()
        } else {
            word.chars().filter(|letter| has_punctuation && PUNCTUATION.contains(letter)).collect()
        };
        let is_symbols = self.request.options.spaces == Some(Spaces::Symbols) && is_spaced(word);
        if is_symbols || marks.iter().all(|&mark| self.kind.is_declared(mark, self.request.options)) {
            return Ok(());
        }
        let call = self.request.call_with(|options| options.ignore.extend(marks.iter().map(char::to_string)));
        Err(Error::new(format!("`{word:.40}` has punctuation, which is not made into symbols"))
            .with_help(format!("correct it, declare the alphabet yourself, or drop these marks with\n  {call}")))
    }

    /// `is_piece` says that the symbol stands between spaces.
    #[inline]
    fn add(&mut self, written: &str, is_piece: bool) -> Result<(), Unreadable> {
        if !self.found.contains(written) {
            let symbol = self.without_ignored(written);
            self.check_symbol(&symbol, is_piece).map_err(|error| Unreadable { text: written.to_owned(), error })?;
            self.found.insert(written.to_owned());
        }
        Ok(())
    }

    fn check_symbol(&self, symbol: &str, is_piece: bool) -> Result<(), Error> {
        let with_spaces = |spaces| self.request.call_with(|options| options.spaces = Some(spaces));
        let may_be_word = is_piece && self.request.options.spaces.is_none() && base_letters(symbol).nth(1).is_some();
        match self.kind {
            _ if symbol.is_empty() => Ok(()),
            SymbolKind::Any if may_be_word && (could_be_syllable(symbol) || !self.style.is_spaced()) => {
                let [words, symbols] = [Spaces::Words, Spaces::Symbols].map(with_spaces);
                Err(Error::new(format!("`{symbol:.40}` could be one symbol, or a syllable or word of several"))
                    .with_help(format!(
                        "if spaces separate words, write\n  {words}\nand if they separate symbols,\n  {symbols}"
                    )))
            }
            SymbolKind::Ipa { .. } if !self.kind.could_be_one(symbol) => {
                let cause = ipa_fault(symbol).unwrap_or_default();
                let mut help = "correct it, drop it with `ignore = \"…\"`, or keep it with `extra = \"…\"`".to_owned();
                if may_be_word && could_be_syllable(symbol) {
                    help += &format!("\nif spaces separate words, write\n  {}", with_spaces(Spaces::Words));
                }
                Err(Error::new(format!("no IPA features for `{symbol:.24}`: {cause}")).with_help(help))
            }
            _ => Ok(()),
        }
    }
}
