//! Cutting many words fast: one table look-up a byte, with no branch that depends on the word.
//!
//! The lexer takes the longest symbol and never backs up. When that works it is the cut of
//! [`Alphabet::cut_into`]; when it does not, the lexer is stuck and the caller asks that instead.

use super::trie::{Node, ROOT, Trie};
use super::{Alphabet, Symbol};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

/// Each state takes a kilobyte. Words that need more states are left to the exact cutter.
const MOST_STATES: usize = 4096;
const NO_SYMBOL: u16 = u16::MAX;
/// A move that has not been worked out yet.
const UNKNOWN: Move = Move { target: LexerState(u16::MAX), symbol: NO_SYMBOL };

/// How far a [`Lexer`] is into a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LexerState(u16);

impl LexerState {
    pub const STUCK: Self = Self(0);
    /// Nothing but white space has been read.
    pub const START: Self = Self(1);
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Move {
    target: LexerState,
    symbol: u16,
}

/// What the word so far says about its spaces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Spacing {
    #[default]
    Unknown,
    Joined,
    Spaced,
    /// A joined word has been followed by a space.
    Ended,
}

/// What a state of the lexer stands for. `None` in its place stands for being stuck.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Progress {
    /// The symbol being read.
    node: Node,
    /// A symbol has been given out since the last space.
    has_symbol: bool,
    spacing: Spacing,
    /// The combining class of the last character; marks out of canonical order get the lexer stuck.
    combining_class: u8,
    /// The first bytes of a character, padded with zeros.
    partial: [u8; 4],
    /// A byte gives out one symbol; a second waits here for the next byte.
    held: Option<Symbol>,
}

impl Progress {
    fn after_byte(mut self, trie: &Trie, byte: u8, out: &mut Vec<Symbol>) -> Option<Self> {
        let length = self.partial.iter().position(|&byte| byte == 0)? + 1;
        self.partial[length - 1] = byte;
        let letter = match std::str::from_utf8(&self.partial[..length]) {
            Ok(text) => text.chars().next()?,
            Err(error) => return error.error_len().is_none().then_some(self),
        };
        self.partial = [0; 4];
        if letter.is_whitespace() {
            return self.after_space(trie, out);
        }
        let mut progress = Some(self);
        decompose_canonical(letter, |part| {
            progress = progress.and_then(|progress| progress.after_letter(trie, part, out))
        });
        progress
    }

    fn after_space(self, trie: &Trie, out: &mut Vec<Symbol>) -> Option<Self> {
        let done = self.close(trie, out)?;
        let spacing = match done.spacing {
            Spacing::Unknown if done.has_symbol => Spacing::Spaced,
            Spacing::Joined => Spacing::Ended,
            same => same,
        };
        Some(Self { spacing, ..Self::default() })
    }

    /// Gives out the symbol being read, if one is.
    fn close(self, trie: &Trie, out: &mut Vec<Symbol>) -> Option<Self> {
        if self.node == ROOT {
            return Some(self);
        }
        out.push(trie.symbol(self.node)?);
        Some(Self { node: ROOT, has_symbol: true, ..self })
    }

    fn after_letter(mut self, trie: &Trie, letter: char, out: &mut Vec<Symbol>) -> Option<Self> {
        let (combining_class, mut buffer) = (canonical_combining_class(letter), [0; 4]);
        let text = letter.encode_utf8(&mut buffer);
        if combining_class != 0 && combining_class < self.combining_class {
            return None;
        }
        if trie.walk(self.node, text).is_none() {
            self = self.close(trie, out)?;
        }
        self.spacing = match (self.spacing, self.node == ROOT && self.has_symbol) {
            (Spacing::Ended, _) | (Spacing::Spaced, true) => return None,
            (_, true) => Spacing::Joined,
            (same, false) => same,
        };
        self = Self { node: trie.walk(self.node, text)?, combining_class, ..self };
        // Giving a symbol out at once saves a state for each symbol that starts no other.
        if trie.is_leaf(self.node) { self.close(trie, out) } else { Some(self) }
    }
}

/// One thread's lazily built automaton from the bytes of a word to its symbols.
pub struct Lexer<'a> {
    trie: &'a Trie,
    states: IndexSet<Option<Progress>, FxBuildHasher>,
    moves: Vec<[Move; 256]>,
}

impl Alphabet {
    pub fn lexer(&self) -> Lexer<'_> {
        let states = [None, Some(Progress::default())].into_iter().collect();
        Lexer { trie: &self.cutter().trie, states, moves: vec![[UNKNOWN; 256]; 2] }
    }
}

impl Lexer<'_> {
    /// The next state, and the symbol that this byte completes. Two spaces end a word.
    pub fn step(&mut self, state: LexerState, byte: u8) -> (LexerState, Option<Symbol>) {
        let Move { target, symbol } = self.next(state, byte);
        (target, (symbol != NO_SYMBOL).then_some(Symbol(symbol)))
    }

    /// Whether a space has followed a symbol.
    pub fn is_spaced(&self, state: LexerState) -> bool {
        self.states[usize::from(state.0)].is_some_and(|progress| progress.spacing == Spacing::Spaced)
    }

    #[inline]
    fn next(&mut self, state: LexerState, byte: u8) -> Move {
        let known = self.moves[usize::from(state.0)][usize::from(byte)];
        if known.target == UNKNOWN.target { self.fill(state, byte) } else { known }
    }

    #[cold]
    fn fill(&mut self, state: LexerState, byte: u8) -> Move {
        let from = self.states[usize::from(state.0)];
        let mut out: Vec<Symbol> = from.and_then(|from| from.held).into_iter().collect();
        let to = from.and_then(|from| from.after_byte(self.trie, byte, &mut out));
        // A move gives out one symbol and holds back one more, so three get the lexer stuck.
        let to = to.filter(|_| out.len() <= 2).map(|to| Progress { held: out.get(1).copied(), ..to });
        let target = match self.states.len() < MOST_STATES {
            true => self.states.insert_full(to).0,
            false => self.states.get_index_of(&to).unwrap_or(0),
        };
        self.moves.resize(self.states.len(), [UNKNOWN; 256]);
        let found =
            Move { target: LexerState(target as u16), symbol: out.first().map_or(NO_SYMBOL, |symbol| symbol.0) };
        self.moves[usize::from(state.0)][usize::from(byte)] = found;
        found
    }

    /// Appends the symbols of `text`, or gives false and leaves `word` as it was if the lexer gets stuck.
    #[inline]
    pub fn cut_into(&mut self, text: &str, word: &mut Vec<Symbol>) -> bool {
        let first = word.len();
        let mut state = LexerState::START;
        word.resize(first + text.len() + 2, Symbol(0));
        let (room, mut length) = (&mut word[first..], 0);
        let mut read = |byte| {
            let Move { target, symbol } = self.next(state, byte);
            // Writing always, and moving on only after a real symbol, needs no branch.
            room[length] = Symbol(symbol);
            length += usize::from(symbol != NO_SYMBOL);
            state = target;
        };
        text.bytes().for_each(&mut read);
        read(b' ');
        read(b' ');
        let done = state != LexerState::STUCK;
        word.truncate(if done { first + length } else { first });
        done
    }
}
