//! Building a corpus: finding repeated items and adding up their counts.

use super::{Alphabet, Corpus, Entry, Symbol};
use crate::{Result, Watch};
use std::sync::Arc;

/// How many items' slots are fetched together, so that their cache misses overlap.
const FETCHED_TOGETHER: usize = 32;

/// Builds a [`Corpus`], adding up the counts of repeated items.
pub struct CorpusBuilder {
    corpus: Corpus,
    /// An open-addressed table, at most half full. A slot is 0, or an item's hash above its index plus 1.
    /// The hash's top bits choose the slot, so growing moves through memory in order and reads no item.
    slots: Vec<u64>,
}

/// Items on their way into a [`CorpusBuilder`], which another thread can gather and hash.
pub struct CorpusPart {
    items: Corpus,
    hashes: Vec<u32>,
}

#[inline]
fn hash(entry: &Entry<'_>) -> u32 {
    let mix = |hash: u64, value: u64| (hash.rotate_left(26) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let start = mix(u64::from(entry.ill_formed), entry.word.len() as u64 + 1);
    let word = entry.word.iter().fold(start, |hash, symbol| mix(hash, symbol.0.into()));
    let pair = entry.output.iter().fold(word, |hash, symbol| mix(hash, u64::from(symbol.0) + 1));
    (pair >> 32) as u32
}

#[inline]
fn hash_in(slot: u64) -> u32 {
    (slot >> 32) as u32
}

#[inline]
fn index_in(slot: u64) -> usize {
    (slot as u32).wrapping_sub(1) as usize
}

impl Corpus {
    /// A corpus of unmarked words.
    pub fn of_words(alphabet: &Arc<Alphabet>, words: impl IntoIterator<Item = impl AsRef<[Symbol]>>) -> Self {
        let mut builder = CorpusBuilder::words(alphabet);
        words.into_iter().for_each(|word| builder.push(Entry::word(word.as_ref())));
        builder.build()
    }

    /// The same for so many words that the user may want to stop.
    pub fn of_many_words(alphabet: &Arc<Alphabet>, words: &[Vec<Symbol>], watch: &Watch) -> Result<Self> {
        let corpus = Self::of_words(alphabet, words.iter().take_while(|_| watch.check().is_ok()));
        watch.check().map(|()| corpus)
    }
}

impl CorpusPart {
    pub fn new(alphabet: &Arc<Alphabet>, paired: bool) -> Self {
        Self { items: Corpus::empty(alphabet, paired), hashes: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, entry: Entry<'_>) {
        self.hashes.push(hash(&entry));
        self.items.append(entry);
    }
}

impl CorpusBuilder {
    pub fn words(alphabet: &Arc<Alphabet>) -> Self {
        Self::new(alphabet, false)
    }

    pub fn pairs(alphabet: &Arc<Alphabet>) -> Self {
        Self::new(alphabet, true)
    }

    pub fn new(alphabet: &Arc<Alphabet>, paired: bool) -> Self {
        Self { corpus: Corpus::empty(alphabet, paired), slots: vec![0; 16] }
    }

    pub fn push(&mut self, entry: Entry<'_>) {
        self.insert(hash(&entry), entry);
    }

    /// Takes every item out of `part`.
    pub fn append(&mut self, part: &mut CorpusPart) {
        for (chunk, hashes) in part.hashes.chunks(FETCHED_TOGETHER).enumerate() {
            self.fetch_slots(hashes);
            for (index, &hash) in (chunk * FETCHED_TOGETHER..).zip(hashes) {
                self.insert(hash, part.items.get(index));
            }
        }
        part.items.clear();
        part.hashes.clear();
    }

    pub fn build(self) -> Corpus {
        self.corpus
    }

    /// Reads each hash's slot only to bring it into the cache.
    #[inline]
    fn fetch_slots(&self, hashes: &[u32]) {
        std::hint::black_box(hashes.iter().fold(0, |any, &hash| any | self.slots[self.home(hash)]));
    }

    /// The slot at which the search for a hash starts.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 32) as usize
    }

    /// The first slot from the hash's own on that is empty or passes the test.
    #[inline]
    fn probe(&self, hash: u32, is_same: impl Fn(u64) -> bool) -> usize {
        let mut at = self.home(hash);
        while self.slots[at] != 0 && !is_same(self.slots[at]) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    #[inline]
    fn insert(&mut self, hash: u32, entry: Entry<'_>) {
        let holds_entry = |slot| hash_in(slot) == hash && self.corpus.get(index_in(slot)).key() == entry.key();
        let at = self.probe(hash, holds_entry);
        if self.slots[at] != 0 {
            return self.corpus.add_count(index_in(self.slots[at]), entry.count);
        }
        self.corpus.append(entry);
        self.slots[at] = u64::from(hash) << 32 | self.corpus.len() as u64;
        if 2 * self.corpus.len() > self.slots.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Writing the zeros costs one page fault for each page, where reading them first would cost two.
        let mut larger = Vec::new();
        larger.resize(2 * self.slots.len(), std::hint::black_box(0));
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|&slot| slot != 0) {
            let at = self.probe(hash_in(slot), |_| false);
            self.slots[at] = slot;
        }
    }
}
