//! Sets of grams of one length, as a trie that finds those in a box quickly.

use super::letters::Letter;
use crate::bits;
use std::ops::Range;

/// Grams as rows: all slots but the last, and the set of letters in the last.
#[derive(Clone)]
pub struct Rows {
    pub slots: usize,
    pub blocks: usize,
    prefixes: Vec<Letter>,
    pub masks: Vec<u64>,
}

impl Rows {
    pub fn new(slots: usize, blocks: usize) -> Self {
        Self { slots, blocks, prefixes: Vec::new(), masks: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.masks.len() / self.blocks
    }

    /// Adds a row with no last letters yet, and gives their set.
    #[inline]
    pub fn push(&mut self, prefix: &[Letter]) -> &mut [u64] {
        self.prefixes.extend_from_slice(prefix);
        let start = self.masks.len();
        self.masks.resize(start + self.blocks, 0);
        &mut self.masks[start..]
    }

    pub fn push_gram(&mut self, gram: &[Letter]) {
        let last = self.slots - 1;
        bits::insert(self.push(&gram[..last]), gram[last].into());
    }

    pub fn append(&mut self, other: &mut Self) {
        self.prefixes.append(&mut other.prefixes);
        self.masks.append(&mut other.masks);
    }

    #[inline]
    pub fn prefix(&self, row: usize) -> &[Letter] {
        &self.prefixes[row * (self.slots - 1)..][..self.slots - 1]
    }

    /// Where a row's last letters lie in `masks`.
    #[inline]
    pub fn span(&self, row: usize) -> Range<usize> {
        row * self.blocks..(row + 1) * self.blocks
    }

    #[inline]
    pub fn mask(&self, row: usize) -> &[u64] {
        &self.masks[self.span(row)]
    }

    pub fn each_gram(&self, mut visit: impl FnMut(&[Letter])) {
        let mut gram = vec![0; self.slots];
        for row in 0..self.len() {
            gram[..self.slots - 1].copy_from_slice(self.prefix(row));
            for letter in bits::members(self.mask(row)) {
                gram[self.slots - 1] = letter as Letter;
                visit(&gram);
            }
        }
    }

    /// The same grams with every letter renumbered.
    pub fn renumbered(&self, numbers: &[Letter], blocks: usize) -> Self {
        let prefixes = self.prefixes.iter().map(|&letter| numbers[usize::from(letter)]).collect();
        let mut masks = vec![0; self.len() * blocks];
        for (row, mask) in masks.chunks_mut(blocks).enumerate() {
            bits::members(self.mask(row)).for_each(|letter| bits::insert(mask, numbers[letter].into()));
        }
        Self { slots: self.slots, blocks, prefixes, masks }
    }

    /// Sorted by prefix, with one row for each and none that is empty.
    fn merged(&self) -> Self {
        let mut order: Vec<usize> = (0..self.len()).filter(|&row| !bits::is_empty(self.mask(row))).collect();
        order.sort_by_key(|&row| self.prefix(row));
        let mut merged = Self::new(self.slots, self.blocks);
        for same in order.chunk_by(|&a, &b| self.prefix(a) == self.prefix(b)) {
            let mask = merged.push(self.prefix(same[0]));
            same.iter().for_each(|&row| bits::union_with(mask, self.mask(row)));
        }
        merged
    }
}

/// The nodes at one depth: the letters that lead on from each, and the number of its first child.
#[derive(Default)]
struct Level {
    masks: Vec<u64>,
    firsts: Vec<usize>,
}

/// A trie. The nodes at the last depth are the rows, and their children are the grams, numbered in sorted order.
/// A box is a set of letters for each slot, one after another.
pub struct Grams {
    rows: Rows,
    levels: Vec<Level>,
}

impl From<Rows> for Grams {
    fn from(rows: Rows) -> Self {
        let rows = rows.merged();
        let mut levels: Vec<Level> = (0..rows.slots).map(|_| Level::default()).collect();
        let mut grams = 0;
        for row in 0..rows.len() {
            let prefix = rows.prefix(row);
            let differs = |previous| rows.prefix(previous).iter().zip(prefix).position(|(a, b)| a != b);
            let fork = row.checked_sub(1).and_then(differs);
            for depth in fork.unwrap_or(0)..rows.slots - 1 {
                if fork != Some(depth) {
                    let first = levels[depth + 1].firsts.len();
                    levels[depth].firsts.push(first);
                    levels[depth].masks.extend(std::iter::repeat_n(0, rows.blocks));
                }
                let start = levels[depth].masks.len() - rows.blocks;
                bits::insert(&mut levels[depth].masks[start..], prefix[depth].into());
            }
            levels[rows.slots - 1].firsts.push(grams);
            grams += bits::count(rows.mask(row));
        }
        Self { rows, levels }
    }
}

impl Grams {
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    pub fn len(&self) -> usize {
        bits::count(&self.rows.masks)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.masks.is_empty()
    }

    /// The nodes at depth 0: one, or none if there are no grams.
    pub fn roots(&self) -> Vec<usize> {
        if self.is_empty() { Vec::new() } else { vec![0] }
    }

    /// The letters that lead on from a node.
    #[inline]
    pub fn letters(&self, depth: usize, node: usize) -> &[u64] {
        let masks = if depth + 1 == self.rows.slots { &self.rows.masks } else { &self.levels[depth].masks };
        &masks[self.rows.span(node)]
    }

    #[inline]
    pub fn first_child(&self, depth: usize, node: usize) -> usize {
        self.levels[depth].firsts[node]
    }

    /// Each letter that leads on from a node, with the child that it leads to.
    pub fn children(&self, depth: usize, node: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        bits::members(self.letters(depth, node)).zip(self.first_child(depth, node)..)
    }

    /// Visits the children that the letters of a class lead to, for as long as `visit` returns true.
    #[inline]
    pub fn all_children(&self, depth: usize, node: usize, class: &[u64], mut visit: impl FnMut(usize) -> bool) -> bool {
        let first = self.first_child(depth, node);
        bits::all_ranks(self.letters(depth, node), class, |rank| visit(first + rank))
    }

    /// The row that has this prefix.
    pub fn row(&self, prefix: impl IntoIterator<Item = Letter>) -> Option<usize> {
        let mut node = (!self.is_empty()).then_some(0)?;
        for (depth, letter) in prefix.into_iter().map(usize::from).enumerate() {
            let letters = Some(self.letters(depth, node)).filter(|letters| bits::contains(letters, letter))?;
            let below = (letters[letter / 64] & ((1 << (letter % 64)) - 1)).count_ones() as usize;
            node = self.first_child(depth, node) + bits::count(&letters[..letter / 64]) + below;
        }
        Some(node)
    }

    /// Visits the rows whose prefixes lie in a box, with the box's last slot, for as long as `visit` returns true.
    #[inline]
    pub fn all_rows(&self, region: &[u64], mut visit: impl FnMut(usize, &[u64]) -> bool) -> bool {
        let (outer, last) = region.split_at(region.len() - self.rows.blocks);
        self.is_empty() || self.descend(0, 0, outer, &mut |row| visit(row, last))
    }

    fn descend(&self, depth: usize, node: usize, outer: &[u64], visit: &mut impl FnMut(usize) -> bool) -> bool {
        match outer.split_at_checked(self.rows.blocks) {
            None => visit(node),
            Some((class, [])) => self.all_children(depth, node, class, visit),
            Some((class, rest)) => {
                self.all_children(depth, node, class, |child| self.descend(depth + 1, child, rest, visit))
            }
        }
    }

    /// Visits the numbers of the grams in a box, for as long as `visit` returns true.
    pub fn all_grams(&self, region: &[u64], mut visit: impl FnMut(usize) -> bool) -> bool {
        self.all_rows(region, |row, last| self.all_children(self.rows.slots - 1, row, last, &mut visit))
    }

    pub fn avoids(&self, region: &[u64]) -> bool {
        self.all_rows(region, |row, last| !bits::meets(self.rows.mask(row), last))
    }

    /// The grams that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        let mut rows = self.rows.clone();
        for (row, mask) in rows.masks.chunks_mut(self.rows.blocks).enumerate() {
            if let Some(theirs) = other.row(self.rows.prefix(row).iter().copied()) {
                bits::difference_with(mask, other.rows.mask(theirs));
            }
        }
        rows.into()
    }
}
