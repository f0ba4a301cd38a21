//! Grams as they are collected: rows in any order, with repeats.

use crate::bits;
use crate::learn::cnpl::words::letters::Letter;
use std::ops::Range;

#[derive(Clone)]
pub struct Rows {
    /// The letters in a gram; at least one.
    pub slots: usize,
    /// The blocks of a set of letters.
    pub blocks: usize,
    /// Each row's prefix, side by side.
    prefixes: Vec<Letter>,
    /// Each row's set of last letters, side by side.
    pub all_lasts: Vec<u64>,
}

impl Rows {
    pub fn new(slots: usize, blocks: usize) -> Self {
        Self { slots, blocks, prefixes: Vec::new(), all_lasts: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.all_lasts.len() / self.blocks
    }

    /// Adds a row with no last letters yet, and gives their set.
    #[inline]
    pub fn push(&mut self, prefix: &[Letter]) -> &mut [u64] {
        self.prefixes.extend_from_slice(prefix);
        let start = self.all_lasts.len();
        self.all_lasts.resize(start + self.blocks, 0);
        &mut self.all_lasts[start..]
    }

    pub fn push_gram(&mut self, gram: &[Letter]) {
        let last = self.slots - 1;
        bits::insert(self.push(&gram[..last]), gram[last].into());
    }

    pub fn append(&mut self, mut other: Self) {
        self.prefixes.append(&mut other.prefixes);
        self.all_lasts.append(&mut other.all_lasts);
    }

    #[inline]
    pub fn prefix(&self, row: usize) -> &[Letter] {
        let length = self.slots - 1;
        &self.prefixes[row * length..][..length]
    }

    /// Where set number `index` lies among sets of letters: a row's in `all_lasts`, or a slot's in a box.
    #[inline]
    pub fn span(&self, index: usize) -> Range<usize> {
        bits::span(index, self.blocks)
    }

    #[inline]
    pub fn lasts(&self, row: usize) -> &[u64] {
        &self.all_lasts[self.span(row)]
    }

    pub fn each_gram(&self, mut visit: impl FnMut(&[Letter])) {
        let last = self.slots - 1;
        let mut gram = vec![0; self.slots];
        for row in 0..self.len() {
            gram[..last].copy_from_slice(self.prefix(row));
            for letter in bits::members(self.lasts(row)) {
                gram[last] = letter as Letter;
                visit(&gram);
            }
        }
    }

    /// The same grams with every letter renumbered, in sets of this many blocks.
    pub fn renumbered(&self, new_numbers: &[Letter], blocks: usize) -> Self {
        let prefixes = self.prefixes.iter().map(|&letter| new_numbers[usize::from(letter)]).collect();
        let mut all_lasts = vec![0; self.len() * blocks];
        for (row, lasts) in all_lasts.chunks_mut(blocks).enumerate() {
            bits::members(self.lasts(row)).for_each(|letter| bits::insert(lasts, new_numbers[letter].into()));
        }
        Self { slots: self.slots, blocks, prefixes, all_lasts }
    }

    /// Sorted by prefix, with one row for each and none that is empty.
    pub(super) fn merged(&self) -> Self {
        let mut order: Vec<usize> = (0..self.len()).filter(|&row| !bits::is_empty(self.lasts(row))).collect();
        order.sort_by_key(|&row| self.prefix(row));
        let mut merged = Self::new(self.slots, self.blocks);
        for same_prefix in order.chunk_by(|&a, &b| self.prefix(a) == self.prefix(b)) {
            let lasts = merged.push(self.prefix(same_prefix[0]));
            same_prefix.iter().for_each(|&row| bits::union_with(lasts, self.lasts(row)));
        }
        merged
    }
}
