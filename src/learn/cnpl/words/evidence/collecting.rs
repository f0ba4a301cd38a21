//! Collecting the grams of one layout from many words. On a long list, most of the learner's time goes here.

use super::questions::{FoundGrams, RareGram, too_many_grams};
use crate::learn::cnpl::words::grams::{Rows, each_row};
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::Layout;
use crate::{Limit, Result, Watch, bits};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::ControlFlow;

/// The most blocks in a table that has a row for every possible prefix, in all and for each letter of the words.
const DENSE_BLOCKS: usize = 1 << 22;
const DENSE_BLOCKS_PER_LETTER: usize = 4;
/// How many items a rare gram counts as.
const RARE_GRAM_ITEMS: usize = 4;

pub struct Collector<'a> {
    pub layout: &'a Layout,
    pub letters: &'a Letters,
    pub tolerance: usize,
    pub watch: &'a Watch,
}

impl Collector<'_> {
    /// The grams of numbered words that have `letter_count` letters in all.
    pub fn grams_of<'w>(
        &self,
        words: impl Iterator<Item = (usize, &'w [Letter])>,
        letter_count: usize,
    ) -> Result<FoundGrams> {
        self.watch.spend(letter_count as u64 / 2)?;
        let possible_prefixes = self.letters.len().checked_pow(self.layout.slots() as u32 - 1);
        let most_rows = DENSE_BLOCKS.min(DENSE_BLOCKS_PER_LETTER * letter_count) / self.letters.blocks();
        match possible_prefixes {
            Some(prefixes) if prefixes <= most_rows && self.tolerance == 0 => {
                let frequent = self.in_dense_table(prefixes, words.map(|(_, word)| word))?;
                Ok(FoundGrams { frequent, rare: Vec::new() })
            }
            _ => self.in_hash_table(words),
        }
    }

    /// The usual case: a prefix, read as a number whose digits are letters, is its row.
    fn in_dense_table<'w>(&self, prefixes: usize, words: impl Iterator<Item = &'w [Letter]>) -> Result<Rows> {
        let Self { layout, watch, .. } = *self;
        let base = self.letters.len();
        let blocks = self.letters.blocks();
        let mut table = vec![0_u64; prefixes * blocks];
        let mut record = |prefix: &[Letter], lasts: &[Letter]| {
            let row = prefix.iter().fold(0, |row, &letter| row * base + usize::from(letter));
            if blocks == 1 {
                // Gathering the letters in a register saves a store for each.
                table[row] |= lasts.iter().fold(0, |block, &last| block | 1 << (usize::from(last) % bits::BLOCK));
            } else {
                lasts.iter().for_each(|&last| bits::insert(&mut table[row * blocks..], last.into()));
            }
            continue_if(watch.check().is_ok())
        };
        let mut scratch = Vec::new();
        for word in words {
            if each_row(layout, word, &mut scratch, &mut record).is_break() {
                watch.check()?;
            }
        }

        let mut rows = Rows::new(layout.slots(), blocks);
        let mut prefix = vec![0; layout.slots() - 1];
        for (row, lasts) in table.chunks_exact(blocks).enumerate().filter(|(_, lasts)| !bits::is_empty(lasts)) {
            let mut digits = row;
            for letter in prefix.iter_mut().rev() {
                *letter = (digits % base) as Letter;
                digits /= base;
            }
            rows.push(&prefix).copy_from_slice(lasts);
        }
        Ok(rows)
    }

    /// Rows only for the prefixes that occur. A gram enters its row once it is frequent.
    fn in_hash_table<'w>(&self, words: impl Iterator<Item = (usize, &'w [Letter])>) -> Result<FoundGrams> {
        let Self { layout, tolerance, watch, .. } = *self;
        let most_items = watch.limit(Limit::Items) as usize;
        let mut rows = Rows::new(layout.slots(), self.letters.blocks());
        let mut row_index = HashTable::new();
        let mut rare = RareSoFar { words_having: FxHashMap::default(), tolerance };
        let mut scratch = Vec::new();
        for (number, word) in words {
            let mut record = |prefix: &[Letter], lasts: &[Letter]| {
                let row = row_of(prefix, &mut row_index, &mut rows);
                let span = rows.span(row);
                let frequent = &mut rows.all_lasts[span];
                for &last in lasts {
                    let is_frequent =
                        tolerance == 0 || bits::contains(frequent, last.into()) || rare.outgrown_by(row, last, number);
                    if is_frequent {
                        bits::insert(frequent, last.into());
                    }
                }
                let items = rows.all_lasts.len() + RARE_GRAM_ITEMS * rare.words_having.len();
                continue_if(items <= most_items && watch.check().is_ok())
            };
            if each_row(layout, word, &mut scratch, &mut record).is_break() {
                watch.check()?;
                return Err(too_many_grams(watch));
            }
        }
        let spelled_out = |((row, last), words)| RareGram { gram: [rows.prefix(row), &[last]].concat(), words };
        let rare = rare.words_having.into_iter().map(spelled_out).collect();
        Ok(FoundGrams { frequent: rows, rare })
    }
}

#[inline]
fn continue_if(may_go_on: bool) -> ControlFlow<()> {
    if may_go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// The row of a prefix, added if it is new.
#[inline]
fn row_of(prefix: &[Letter], index: &mut HashTable<usize>, rows: &mut Rows) -> usize {
    let hash = FxBuildHasher.hash_one(prefix);
    if let Some(&row) = index.find(hash, |&row| rows.prefix(row).iter().eq(prefix)) {
        return row;
    }
    let row = rows.len();
    rows.push(prefix);
    index.insert_unique(hash, row, |&row| FxBuildHasher.hash_one(rows.prefix(row)));
    row
}

struct RareSoFar {
    /// By row and last letter.
    words_having: FxHashMap<(usize, Letter), Vec<usize>>,
    tolerance: usize,
}

impl RareSoFar {
    /// Notes that a word has a gram. If that makes the gram frequent, forgets it and says so.
    fn outgrown_by(&mut self, row: usize, last: Letter, word: usize) -> bool {
        let words = self.words_having.entry((row, last)).or_default();
        if words.last() != Some(&word) {
            words.push(word);
        }
        let is_frequent = words.len() > self.tolerance;
        if is_frequent {
            self.words_having.remove(&(row, last));
        }
        is_frequent
    }
}
