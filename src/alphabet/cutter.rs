//! What an alphabet works out once in order to cut and spell words.
//!
//! To cut a text is to find the symbols that it spells. A symbol's key is its canonical spelling.

use super::Symbol;
use super::trie::{Node, ROOT, Trie};
use rustc_hash::FxHashSet;
use std::sync::atomic::AtomicBool;
use unicode_normalization::char::canonical_combining_class;

/// Spellings up to this long are copied as one fixed-size piece.
pub(super) const PADDED_LENGTH: usize = 8;

#[derive(Debug)]
pub(super) struct Cutter {
    pub trie: Trie,
    /// Indexed by symbol.
    pub shapes: Vec<Shape>,
    /// No symbol starts another, so a text has at most one cut.
    is_prefix_free: bool,
    /// Every word cuts back from its spelling without spaces.
    pub always_joins: bool,
    /// Some text may have two cuts, and the user has not been told yet.
    pub is_note_due: AtomicBool,
}

/// What spelling and cutting need to know about one symbol.
#[derive(Debug)]
pub(super) struct Shape {
    pub padded_spelling: [u8; PADDED_LENGTH],
    pub spelling_length: usize,
    key_length: usize,
    /// Where its key ends in the trie.
    pub node: Node,
    pub first_byte: u8,
    /// It starts with a mark that Unicode may reorder with those of the symbol before.
    pub reorders: bool,
    /// It starts with a shorter symbol, after which other symbols could follow.
    pub splits: bool,
}

impl Shape {
    fn new(key: &str, spelling: &str, trie: &Trie) -> Self {
        let starts_symbol = |rest: &str| trie.walk(ROOT, rest).is_some();
        let starts_with_symbol = |rest: &str| trie.prefixes(rest.as_bytes()).next().is_some();
        let lengths = trie.prefixes(key.as_bytes()).map(|(_, length)| length);
        let mut rests = lengths.filter(|&length| length < key.len()).map(|length| &key[length..]);
        Self {
            padded_spelling: std::array::from_fn(|at| spelling.as_bytes().get(at).copied().unwrap_or(0)),
            spelling_length: spelling.len(),
            key_length: key.len(),
            node: trie.walk(ROOT, key).unwrap_or(ROOT),
            first_byte: key.bytes().next().unwrap_or(0),
            reorders: key.starts_with(|letter| canonical_combining_class(letter) != 0),
            splits: rests.any(|rest| starts_symbol(rest) || starts_with_symbol(rest)),
        }
    }
}

impl Cutter {
    /// Both lists are indexed by symbol, so the keys are sorted.
    pub fn new(keys: &[&str], spellings: &[&str]) -> Self {
        let trie = Trie::new(keys);
        let shapes: Vec<Shape> =
            keys.iter().zip(spellings).map(|(key, spelling)| Shape::new(key, spelling, &trie)).collect();
        let is_prefix_free = shapes.iter().all(|shape| trie.is_leaf(shape.node));
        let splits = shapes.iter().any(|shape| shape.splits);
        let always_joins = !splits && !shapes.iter().any(|shape| shape.reorders);
        Self { trie, shapes, is_prefix_free, always_joins, is_note_due: splits.into() }
    }

    /// Cuts canonical text longest symbol first, or gives the furthest byte that a cut reaches.
    pub fn cut(&self, text: &[u8], word: &mut Vec<Symbol>) -> Result<(), usize> {
        let length_before = word.len();
        let (mut at, mut furthest) = (0, 0);
        // The next symbol must end by here. Lowering it makes the search try a shorter one.
        let mut end = text.len();
        // Remembering dead ends keeps backing up linear.
        let mut dead_ends = FxHashSet::default();
        while at < text.len() {
            match self.trie.prefixes(&text[at..end]).last() {
                Some((_, length)) if dead_ends.contains(&(at + length)) => end = at + length - 1,
                Some((symbol, length)) => {
                    word.push(symbol);
                    at += length;
                    end = text.len();
                    furthest = furthest.max(at);
                }
                None if self.is_prefix_free || word.len() == length_before => return Err(furthest),
                None => {
                    dead_ends.insert(at);
                    end = at - 1;
                    at -= word.pop().map_or(0, |symbol| self.shapes[symbol.index()].key_length);
                }
            }
        }
        Ok(())
    }
}
