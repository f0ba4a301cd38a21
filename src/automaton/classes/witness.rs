//! Words that show that a language is not in a class.

use crate::alphabet::{Alphabet, Symbol};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Once(Vec<Symbol>),
    /// Written n times.
    Repeated(Pumped),
}

/// A word for each n, such as `a bⁿ c`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pumped(pub Vec<Piece>);

impl Pumped {
    /// `prefix cycleⁿ suffix`.
    pub fn around(prefix: &[Symbol], cycle: &[Symbol], suffix: &[Symbol]) -> Self {
        Self::default().then(prefix).repeating(cycle).then(suffix)
    }

    #[must_use]
    pub(super) fn then(mut self, word: &[Symbol]) -> Self {
        match self.0.last_mut() {
            Some(Piece::Once(last)) => last.extend(word),
            _ if word.is_empty() => {}
            _ => self.0.push(Piece::Once(word.to_vec())),
        }
        self
    }

    #[must_use]
    pub(super) fn repeating(self, word: &[Symbol]) -> Self {
        if word.is_empty() {
            return self;
        }
        self.joined(&Self(vec![Piece::Repeated(Self::default().then(word))]))
    }

    /// Witnesses repeat only words that change nothing more in the end, so `xⁿ xⁿ` is written `xⁿ`.
    #[must_use]
    pub(super) fn joined(mut self, other: &Self) -> Self {
        for piece in &other.0 {
            match piece {
                Piece::Once(word) => self = self.then(word),
                Piece::Repeated(_) if self.0.last() == Some(piece) => {}
                Piece::Repeated(_) => self.0.push(piece.clone()),
            }
        }
        self
    }

    /// The same words written backwards.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let backwards = |piece: &Piece| match piece {
            Piece::Once(word) => Piece::Once(word.iter().rev().copied().collect()),
            Piece::Repeated(body) => Piece::Repeated(body.reversed()),
        };
        Self(self.0.iter().rev().map(backwards).collect())
    }

    /// With spaces between the symbols, as in `a (b c)ⁿ`.
    pub fn spell(&self, alphabet: &Alphabet) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Once(word) => alphabet.spell_with(word, " "),
            Piece::Repeated(body) if body.word(2).len() == 1 => format!("{}ⁿ", body.spell(alphabet)),
            Piece::Repeated(body) => format!("({})ⁿ", body.spell(alphabet)),
        };
        self.0.iter().map(piece).collect::<Vec<_>>().join(" ")
    }

    /// The word for this n.
    pub fn word(&self, n: usize) -> Vec<Symbol> {
        let spell = |piece: &Piece| match piece {
            Piece::Once(word) => word.clone(),
            Piece::Repeated(body) => body.word(n).repeat(n),
        };
        self.0.iter().flat_map(spell).collect()
    }
}

/// A word whose verdict changes when the symbol at `position` is deleted.
#[derive(Clone, Debug)]
pub struct Insertion {
    pub word: Vec<Symbol>,
    pub position: usize,
}

impl Insertion {
    pub fn symbol(&self) -> Symbol {
        self.word[self.position]
    }

    pub fn without(&self) -> Vec<Symbol> {
        [&self.word[..self.position], &self.word[self.position + 1..]].concat()
    }
}

#[derive(Clone, Debug)]
pub enum Witness {
    /// Not finite: the word is in the language for every n.
    Endless(Pumped),
    /// Not SL: for every n, `prefixes[i] sharedⁿ suffixes[i]` is in the language for both i,
    /// but `prefixes[0] sharedⁿ suffixes[1]` is not.
    Substitution { prefixes: [Vec<Symbol>; 2], shared: Vec<Symbol>, suffixes: [Vec<Symbol>; 2] },
    /// Not SP: the word is in the language, but not without the symbol.
    Deletion(Insertion),
    /// For every n from `from` on, one word is in the language and the other is not, though they look alike to the
    /// class: they have the same n symbols at an edge, n-factors, n-subsequences or counts of n-factors up to n, or
    /// differ only between repetitions of the same symbols.
    Lookalikes { inside: Pumped, outside: Pumped, from: usize },
    /// Not star-free: the word is in the language if `period` divides n, and not if that leaves 1.
    Counter { word: Pumped, period: usize },
}

impl Witness {
    /// The distinct symbols in its words.
    pub(super) fn symbols(&self) -> Vec<Symbol> {
        let mut symbols = match self {
            Self::Endless(word) | Self::Counter { word, .. } => word.word(1),
            Self::Substitution { prefixes, shared, suffixes } => {
                [prefixes.concat(), shared.clone(), suffixes.concat()].concat()
            }
            Self::Deletion(insertion) => insertion.word.clone(),
            Self::Lookalikes { inside, outside, .. } => [inside.word(1), outside.word(1)].concat(),
        };
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }
}
