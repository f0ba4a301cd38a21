//! What could be one symbol, and how a whole list uses its spaces, when there is no alphabet to ask.

use crate::alphabet::{canonical, is_ipa, is_spaced};
use crate::files::options::DataOptions;
use crate::files::rows::is_missing;
use crate::files::schema::base_letters;
use rustc_hash::FxHashSet;

/// Which symbols are wanted.
#[derive(Clone, Copy)]
pub(super) enum SymbolKind<'a> {
    Any,
    Ipa { extra: &'a [String] },
}

impl SymbolKind<'_> {
    pub fn could_be_one(self, piece: &str) -> bool {
        match self {
            Self::Any => !could_be_syllable(piece),
            Self::Ipa { extra } => {
                is_ipa(piece) && !piece.contains('/') || extra.iter().any(|extra| canonical(extra) == canonical(piece))
            }
        }
    }

    /// Whether the user has named a symbol with this character, in `extra` or `ignore`.
    pub fn is_declared(self, letter: char, options: &DataOptions) -> bool {
        let extra = if let Self::Ipa { extra } = self { extra } else { &[] };
        extra.iter().chain(&options.ignore).any(|symbol| symbol.contains(letter))
    }
}

/// Whether a piece has a consonant before a vowel, or more letters than symbols have. `ts`, `ai`, `ja` and `AH0` have not.
/// Outside the Latin and Greek scripts, any two letters could be one.
pub(super) fn could_be_syllable(piece: &str) -> bool {
    let plain = |letter: char| match letter.is_ascii() {
        true => letter.to_ascii_lowercase(),
        false => canonical(&letter.to_lowercase().to_string()).chars().next().unwrap_or(letter),
    };
    let is_vowel = |letter| "aeiouæøœɐɑɒɔɘəɛɜɞɤɨɪɯɵɶʉʊʌʏıαεηιουω".contains(letter);
    let is_consonant = |letter| !is_vowel(letter) && !matches!(letter, 'j' | 'w' | 'y' | 'ɥ');
    let mut letters = base_letters(piece).map(plain);
    let Some(mut before) = letters.next() else { return false };
    letters.enumerate().any(|(index, letter)| {
        let has_onset = is_consonant(std::mem::replace(&mut before, letter)) && is_vowel(letter);
        has_onset || index == 2 || letter > 'Ͽ'
    })
}

/// What all the words of a list show about how it is written.
pub(super) struct ListStyle<'a> {
    kind: SymbolKind<'a>,
    words: usize,
    spaced: usize,
    /// Words without spaces that are too long to be one symbol.
    joined: usize,
    /// Words between `'`s, which may as well be glottal stops.
    between_apostrophes: usize,
    /// Whether other words have an `N` and an `A`, so that `NA` may be a word too.
    has_n_and_a: [bool; 2],
    /// For IPA, the distinct pieces, as long as each is one symbol.
    inventory: Option<FxHashSet<String>>,
}

impl<'a> ListStyle<'a> {
    pub fn new(kind: SymbolKind<'a>) -> Self {
        let inventory = matches!(kind, SymbolKind::Ipa { .. }).then(FxHashSet::default);
        Self { kind, words: 0, spaced: 0, joined: 0, between_apostrophes: 0, has_n_and_a: [false; 2], inventory }
    }

    pub fn add(&mut self, word: &str) {
        self.words += 1;
        if is_spaced(word) {
            self.spaced += 1;
        } else if word.chars().nth(3).is_some() || could_be_syllable(word) {
            self.joined += 1;
        }
        self.between_apostrophes += usize::from(is_between(word, ('\'', '\'')));
        if word.contains(['N', 'A']) && !is_missing(word) {
            self.has_n_and_a[0] |= word.contains('N');
            self.has_n_and_a[1] |= word.contains('A');
        }
        let kind = self.kind;
        let is_more = |known: &mut FxHashSet<String>, piece: &str| {
            !known.contains(piece) && known.insert(piece.to_owned()) && !kind.could_be_one(piece)
        };
        self.inventory.take_if(|known| word.split_whitespace().any(|piece| is_more(known, piece)));
    }

    /// Whether most words have spaces, or none has.
    pub fn is_spaced_throughout(&self) -> bool {
        self.spaced == 0 || 2 * self.spaced > self.words
    }

    /// Whether each piece of the list is one IPA symbol, so that none is to be cut.
    pub fn is_inventory(&self) -> bool {
        self.inventory.is_some()
    }

    pub fn quotes_with_apostrophes(&self) -> bool {
        2 * self.between_apostrophes > self.words
    }

    /// Whether a cell stands for a missing word in this list.
    pub fn is_missing(&self, word: &str) -> bool {
        is_missing(word) && (word != "NA" || self.has_n_and_a != [true; 2])
    }

    /// Whether the list as a whole has spaces between symbols. If not, its few spaces are slips or phrases.
    pub fn is_spaced(&self) -> bool {
        self.spaced > self.joined
    }
}

pub(super) fn is_between(word: &str, (opening, closing): (char, char)) -> bool {
    let inside = word.strip_prefix(opening).and_then(|rest| rest.strip_suffix(closing));
    inside.is_some_and(|inside| inside.contains(char::is_alphabetic))
}
