//! How the words of a file are spelled in an alphabet, perhaps with symbols to ignore.

use super::notation::Notation;
use crate::Result;
use crate::alphabet::{Alphabet, Stray, Symbol, canonical, is_spaced, range_in};
use crate::files::options::DataOptions;
use indexmap::IndexSet;
use std::sync::Arc;

/// A cell with more strays than this is not searched for look-alikes.
const MOST_SLIPS: usize = 64;

/// Reads the cells of a word column.
pub(in crate::files) struct Spelling {
    pub alphabet: Arc<Alphabet>,
    ignoring: Option<Ignoring>,
    pub notation: Notation,
    /// The bytes that occur in symbols.
    used: [bool; 256],
}

/// Ignored symbols are cut like any other and then dropped, so `t.s` never becomes the symbol `ts`.
struct Ignoring {
    ignored: Vec<String>,
    wider: Arc<Alphabet>,
    kept: Vec<Option<Symbol>>,
}

impl Spelling {
    /// `stars` says whether a `*` may mark a word, which it cannot do in a pair.
    pub fn new(alphabet: &Arc<Alphabet>, options: &DataOptions, stars: bool) -> Result<Self> {
        let ignore = &options.ignore;
        let ignoring = (!ignore.is_empty()).then(|| Ignoring::new(alphabet, ignore)).transpose()?;
        let mut used = [false; 256];
        let keys =
            alphabet.symbols().iter().map(|&symbol| alphabet.key(symbol)).chain(ignore.iter().map(String::as_str));
        keys.flat_map(str::bytes).for_each(|byte| used[usize::from(byte)] = true);
        let notation = Notation::new(options, |letter| used[letter as usize] || letter == '*' && !stars);
        Ok(Self { alphabet: alphabet.clone(), ignoring, notation, used })
    }

    /// Whether some symbol has this ASCII character.
    pub fn uses(&self, letter: char) -> bool {
        letter.is_ascii() && self.used[letter as usize]
    }

    /// What puts text into the letter case that the symbols have, if they have just one.
    pub fn recasing(&self) -> fn(&mut str) {
        match [('a'..='z'), ('A'..='Z')].map(|mut letters| letters.any(|letter| self.uses(letter))) {
            [true, false] => str::make_ascii_lowercase,
            [false, true] => str::make_ascii_uppercase,
            _ => |_| {},
        }
    }

    /// The symbols that may stand in a word, ignored ones too.
    pub fn cutting(&self) -> &Alphabet {
        self.ignoring.as_ref().map_or(&self.alphabet, |ignoring| &ignoring.wider)
    }

    /// What a symbol of [`Spelling::cutting`] leaves in the word.
    pub fn kept(&self, symbol: Symbol) -> Option<Symbol> {
        self.ignoring.as_ref().map_or(Some(symbol), |ignoring| ignoring.kept[symbol.index()])
    }

    /// Turns the symbols of [`Spelling::cutting`] from `first` on into what they leave in the word.
    #[inline]
    pub fn drop_ignored(&self, word: &mut Vec<Symbol>, first: usize) {
        if let Some(ignoring) = &self.ignoring {
            ignoring.drop_from(word, first);
        }
    }

    pub fn is_symbol(&self, piece: &str) -> bool {
        self.cutting().symbol(piece).is_some()
    }

    /// Appends the symbols of bare text, or leaves `word` as it was and gives false.
    #[inline]
    pub fn cut_into(&self, text: &str, word: &mut Vec<Symbol>) -> bool {
        let Some(ignoring) = &self.ignoring else {
            return self.alphabet.try_cut_into(text, word);
        };
        let first = word.len();
        let done = ignoring.cut_into(text, word)
            || is_spaced(text) && text.split_whitespace().all(|piece| ignoring.cut_piece_into(piece, word));
        if !done {
            word.truncate(first);
        }
        done
    }

    /// Every part of bare text that is no symbol.
    pub fn strays(&self, text: &str) -> Vec<Stray> {
        let mut strays = self.cutting().strays(text);
        if let Some(ignoring) = &self.ignoring
            && is_spaced(text)
        {
            let failing = text.split_whitespace().filter(|piece| !ignoring.cut_piece_into(piece, &mut Vec::new()));
            strays = failing.map(|piece| Stray { bytes: range_in(text, piece) }).collect();
        }
        strays
    }

    /// Whether a cell is a word, or one with a slip: mostly symbols between spaces.
    pub fn resembles_word(&self, cell: &str) -> bool {
        let text = self.notation.bare(cell).0;
        let pieces = text.split_whitespace();
        let known = pieces.clone().filter(|piece| self.is_symbol(piece)).count();
        self.cut_into(text, &mut Vec::new()) || known * 2 > pieces.count()
    }

    /// Whether a cell is a word to the eye: any strays are look-alikes or invisible.
    pub fn looks_like_word(&self, cell: &str) -> bool {
        let mut is_word = true;
        self.notation.each_word(cell, |word| {
            is_word &= self.resembles_word(&word.text) || self.plain_strays(&word.text).is_empty();
        });
        is_word
    }

    /// The strays of bare text that the eye can tell.
    fn plain_strays(&self, text: &str) -> Vec<Stray> {
        let mut strays = self.strays(text);
        if strays.len() <= MOST_SLIPS {
            strays.retain(|stray| !self.cutting().is_deceptive(text, stray));
        }
        strays
    }

    /// Whether a cell could be a mistyped word: it has one stray, or at most a third of its letters are strays.
    pub fn is_near_word(&self, cell: &str) -> bool {
        let text = self.notation.bare(cell).0;
        let has_few_strays = 3 * self.plain_strays(text).len() <= text.chars().count().max(3);
        self.looks_like_word(cell) || !is_spaced(text) && has_few_strays
    }
}

impl Ignoring {
    fn new(alphabet: &Alphabet, ignore: &[String]) -> Result<Self> {
        let ignored: Vec<String> = ignore.iter().map(|symbol| canonical(symbol).into_owned()).collect();
        let own = alphabet.symbols().iter().map(|&symbol| alphabet.key(symbol));
        let wider = Alphabet::plain(own.chain(ignored.iter().map(String::as_str)).collect::<IndexSet<_>>())?;
        let kept = |key: &str| alphabet.symbol(key).filter(|_| !ignored.iter().any(|ignored| ignored == key));
        let kept = wider.all().iter().map(|symbol| kept(wider.key(symbol))).collect();
        Ok(Self { ignored, wider, kept })
    }

    fn cut_into(&self, text: &str, word: &mut Vec<Symbol>) -> bool {
        let first = word.len();
        // An ignored mark can stand inside a symbol, as the accent of `áː` does.
        let done = self.wider.try_cut_into(text, word) || self.wider.try_cut_into(&self.without_marks(text), word);
        self.drop_from(word, first);
        done
    }

    fn drop_from(&self, word: &mut Vec<Symbol>, first: usize) {
        let mut length = first;
        for at in first..word.len() {
            if let Some(symbol) = self.kept[word[at].index()] {
                word[length] = symbol;
                length += 1;
            }
        }
        word.truncate(length);
    }

    /// A piece between spaces is one symbol, to which ignored ones may cling: `ˈa`.
    fn cut_piece_into(&self, piece: &str, word: &mut Vec<Symbol>) -> bool {
        let first = word.len();
        self.cut_into(piece, word) && word.len() <= first + 1
    }

    fn without_marks(&self, text: &str) -> String {
        let marks =
            self.ignored.iter().filter(|symbol| symbol.chars().all(unicode_normalization::char::is_combining_mark));
        marks.fold(canonical(text).into_owned(), |text, mark| text.replace(mark.as_str(), ""))
    }
}
