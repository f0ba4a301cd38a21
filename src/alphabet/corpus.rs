//! Collections of words or of pairs, with their counts, marks and file lines.
//!
//! An item is one distinct word or pair. The same word marked ill-formed is another item.

use super::{Alphabet, Count, Symbol};
use std::sync::Arc;

/// The file line on which an item first stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin<'a> {
    pub file: &'a Arc<str>,
    pub line: usize,
}

impl std::fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// One distinct word or pair.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The word, or a pair's input.
    pub word: &'a [Symbol],
    /// A pair's output; empty for a word.
    pub output: &'a [Symbol],
    pub count: Count,
    /// Marked with `*`, or by a label.
    pub ill_formed: bool,
    pub origin: Option<Origin<'a>>,
}

impl<'a> Entry<'a> {
    pub fn word(word: &'a [Symbol]) -> Self {
        Self::pair(word, &[])
    }

    pub fn pair(word: &'a [Symbol], output: &'a [Symbol]) -> Self {
        Self { word, output, count: Count::ONE, ill_formed: false, origin: None }
    }

    /// What makes two entries the same item.
    pub fn key(&self) -> (&'a [Symbol], &'a [Symbol], bool) {
        (self.word, self.output, self.ill_formed)
    }
}

/// Where an item stood and its mark, in one number: the line, the file's number from 1 (0 for none), the mark.
#[derive(Clone, Copy, Debug)]
struct Stamp(u64);

impl Stamp {
    const FILE_BITS: u32 = 20;

    fn new(file: usize, line: usize, ill_formed: bool) -> Self {
        let file = if file >> Self::FILE_BITS == 0 { file } else { 0 };
        Self(((line as u64) << Self::FILE_BITS | file as u64) << 1 | u64::from(ill_formed))
    }

    fn is_ill_formed(self) -> bool {
        self.0 & 1 == 1
    }

    fn file(self) -> Option<usize> {
        ((self.0 >> 1) as usize % (1 << Self::FILE_BITS)).checked_sub(1)
    }

    fn line(self) -> usize {
        (self.0 >> (Self::FILE_BITS + 1)) as usize
    }
}

#[derive(Clone, Debug)]
struct Record {
    /// Where the item's symbols end; the next item's start there.
    end: usize,
    count: Count,
    stamp: Stamp,
}

/// Distinct words, or distinct pairs, in first-seen order, in one buffer of symbols.
#[derive(Clone, Debug)]
pub struct Corpus {
    alphabet: Arc<Alphabet>,
    paired: bool,
    symbols: Vec<Symbol>,
    records: Vec<Record>,
    /// Where each pair's output starts; empty for words.
    output_starts: Vec<usize>,
    files: Vec<Arc<str>>,
}

impl Corpus {
    pub(super) fn empty(alphabet: &Arc<Alphabet>, paired: bool) -> Self {
        Self {
            alphabet: alphabet.clone(),
            paired,
            symbols: Vec::new(),
            records: Vec::new(),
            output_starts: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Adds an item, which the caller knows to be new.
    #[inline]
    pub(super) fn append(&mut self, entry: Entry<'_>) {
        self.symbols.extend_from_slice(entry.word);
        if self.paired {
            self.output_starts.push(self.symbols.len());
            self.symbols.extend_from_slice(entry.output);
        }
        let (file, line) = entry.origin.map_or((0, 0), |origin| (self.file_number(origin.file), origin.line));
        let stamp = Stamp::new(file, line, entry.ill_formed);
        self.records.push(Record { end: self.symbols.len(), count: entry.count, stamp });
    }

    #[inline]
    fn file_number(&mut self, file: &Arc<str>) -> usize {
        let known = self.files.iter().rposition(|known| Arc::ptr_eq(known, file));
        1 + known.unwrap_or_else(|| {
            self.files.push(file.clone());
            self.files.len() - 1
        })
    }

    pub(super) fn add_count(&mut self, index: usize, count: Count) {
        self.records[index].count += count;
    }

    pub(super) fn clear(&mut self) {
        self.symbols.clear();
        self.records.clear();
        self.output_starts.clear();
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    /// Whether the items are pairs.
    pub fn is_paired(&self) -> bool {
        self.paired
    }

    /// The number of distinct items.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Entry<'_> {
        let Record { end, count, stamp } = self.records[index];
        let start = index.checked_sub(1).map_or(0, |previous| self.records[previous].end);
        let output_start = self.output_starts.get(index).copied().unwrap_or(end);
        let (word, output) = self.symbols[start..end].split_at(output_start - start);
        let origin = stamp.file().and_then(|file| Some(Origin { file: self.files.get(file)?, line: stamp.line() }));
        Entry { word, output, count, ill_formed: stamp.is_ill_formed(), origin }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The items that learners learn from: those not marked ill-formed.
    pub fn well_formed(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        self.iter().filter(|entry| !entry.ill_formed)
    }

    /// The items at these distinct indices, in that order.
    #[must_use]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut part = Self::empty(&self.alphabet, self.paired);
        indices.into_iter().for_each(|index| part.append(self.get(index)));
        part
    }

    /// The items that pass a test.
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(Entry<'_>) -> bool) -> Self {
        self.select((0..self.len()).filter(|&index| keep(self.get(index))))
    }
}
