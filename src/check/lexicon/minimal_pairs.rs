//! Minimal pairs, in time that is linear in the lexicon.
//!
//! A word's hash is a polynomial in its symbols, so the hash of the word with one stretch replaced follows from those
//! of its prefixes in constant time. Only where some word has that hash are symbols compared.

use crate::alphabet::{Corpus, CorpusBuilder, Entry, Symbol};
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashMap;
use std::num::Wrapping;

type Hash = Wrapping<u64>;

/// Any large odd number would do.
const BASE: Hash = Wrapping(0x9e37_79b9_7f4a_7c15);

fn extended(hash: Hash, symbols: &[Symbol]) -> Hash {
    symbols.iter().fold(hash, |hash, symbol| hash * BASE + Wrapping(u64::from(symbol.0) + 1))
}

/// The words of a lexicon by their hashes.
struct Index<'a> {
    words: Vec<&'a [Symbol]>,
    /// The last word with each hash, and for each word the one before it that has the same.
    last: FxHashMap<Hash, usize>,
    earlier: Vec<Option<usize>>,
}

impl<'a> Index<'a> {
    fn new(lexicon: &'a Corpus) -> Self {
        let words: Vec<&[Symbol]> = lexicon.well_formed().map(|entry| entry.word).collect();
        let mut last = FxHashMap::with_capacity_and_hasher(words.len(), <_>::default());
        let earlier = words.iter().enumerate().map(|(index, word)| last.insert(extended(Wrapping(0), word), index));
        Self { earlier: earlier.collect(), last, words }
    }

    /// The word that consists of these parts, given its hash.
    fn find(&self, hash: Hash, parts: [&[Symbol]; 3]) -> Option<&'a [Symbol]> {
        let same_hash = std::iter::successors(self.last.get(&hash).copied(), |&index| self.earlier[index]);
        same_hash.map(|index| self.words[index]).find(|word| word.iter().eq(parts.into_iter().flatten()))
    }
}

/// The pairs of words that differ only in that the first has one of `firsts` where the second has one of `seconds`.
/// Any of those may be empty, or several symbols long.
pub fn minimal_pairs(
    lexicon: &Corpus,
    firsts: &[Vec<Symbol>],
    seconds: &[Vec<Symbol>],
    watch: &Watch,
) -> Result<Corpus> {
    let index = Index::new(lexicon);
    let longest = index.words.iter().map(|word| word.len()).max().unwrap_or(0);
    let powers: Vec<Hash> = std::iter::successors(Some(Wrapping(1)), |&it| Some(it * BASE)).take(longest + 1).collect();
    let mut pairs = CorpusBuilder::pairs(lexicon.alphabet());
    let mut found = 0;
    let mut prefixes = Vec::new();
    let mut partners = Vec::new();
    for &word in &index.words {
        watch.check()?;
        prefixes.clear();
        prefixes.push(Wrapping(0));
        (0..word.len()).for_each(|at| prefixes.push(extended(prefixes[at], &word[at..=at])));
        for start in 0..=word.len() {
            for first in firsts.iter().filter(|first| word[start..].starts_with(first)) {
                let end = start + first.len();
                let shift = powers[word.len() - end];
                let suffix = prefixes[word.len()] - prefixes[end] * shift;
                for second in seconds.iter().filter(|&second| second != first) {
                    let hash = extended(prefixes[start], second) * shift + suffix;
                    watch.check()?;
                    partners.extend(index.find(hash, [&word[..start], second, &word[end..]]));
                }
            }
        }
        // Several places give the same partner where a symbol is doubled, as in "att" and "at".
        partners.sort_unstable();
        partners.dedup();
        found += partners.len() as u64;
        watch.within(Limit::Items, found, "listing the minimal pairs", "compare smaller classes")?;
        partners.drain(..).for_each(|partner| pairs.push(Entry::pair(word, partner)));
    }
    Ok(pairs.build())
}
