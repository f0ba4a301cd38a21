//! A set of grams of one length, as a trie that finds those in a box quickly.
//!
//! A node at *depth* `d` stands for the first `d` letters of some grams. The nodes at each depth are numbered in
//! sorted order, so a node keeps only the letters that lead on from it and the number of its first child. The nodes
//! at the last depth are the rows, and their children are the grams. For `na`, `ta` and `tu`:
//!
//! | depth | node | letters | first child |
//! |---|---|---|---|
//! | 0 | 0 | `{n t}` | row 0 |
//! | 1 | 0, after `n` | `{a}` | gram 0 |
//! | 1 | 1, after `t` | `{a u}` | gram 1 |

use super::rows::Rows;
use crate::bits;
use crate::learn::cnpl::words::letters::Letter;

pub struct Grams {
    /// Sorted, distinct and never empty.
    rows: Rows,
    /// By depth.
    levels: Vec<Level>,
}

/// The nodes at one depth.
#[derive(Default)]
struct Level {
    /// Each node's letters, side by side. The last level leaves these to the rows.
    letters: Vec<u64>,
    first_children: Vec<usize>,
}

impl From<Rows> for Grams {
    fn from(rows: Rows) -> Self {
        let rows = rows.merged();
        let last_depth = rows.slots - 1;
        let mut levels: Vec<Level> = (0..rows.slots).map(|_| Level::default()).collect();
        let mut gram_count = 0;
        for row in 0..rows.len() {
            let prefix = rows.prefix(row);
            // The row shares its nodes with the one before, down to the depth at which their prefixes fork.
            let first_difference = |previous| rows.prefix(previous).iter().zip(prefix).position(|(a, b)| a != b);
            let fork = row.checked_sub(1).and_then(first_difference);
            for depth in fork.unwrap_or(0)..last_depth {
                let first_child = levels[depth + 1].first_children.len();
                let level = &mut levels[depth];
                let needs_new_node = fork != Some(depth);
                if needs_new_node {
                    level.first_children.push(first_child);
                    level.letters.extend(std::iter::repeat_n(0, rows.blocks));
                }
                let node = level.first_children.len() - 1;
                bits::insert(&mut level.letters[rows.span(node)], prefix[depth].into());
            }
            levels[last_depth].first_children.push(gram_count);
            gram_count += bits::count(rows.lasts(row));
        }
        Self { rows, levels }
    }
}

impl Grams {
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    pub fn len(&self) -> usize {
        bits::count(&self.rows.all_lasts)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.all_lasts.is_empty()
    }

    /// The node at depth 0, unless there are no grams.
    pub fn root(&self) -> Option<usize> {
        (!self.is_empty()).then_some(0)
    }

    /// The letters that lead on from a node.
    #[inline]
    pub fn letters(&self, depth: usize, node: usize) -> &[u64] {
        let is_row = depth + 1 == self.rows.slots;
        let of_level = if is_row { &self.rows.all_lasts } else { &self.levels[depth].letters };
        &of_level[self.rows.span(node)]
    }

    /// The child that one of a node's letters leads to.
    #[inline]
    pub fn child(&self, depth: usize, node: usize, letter: usize) -> usize {
        self.levels[depth].first_children[node] + bits::rank(self.letters(depth, node), letter)
    }

    /// Each letter that leads on from a node, with the child that it leads to.
    pub fn children(&self, depth: usize, node: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        bits::members(self.letters(depth, node)).zip(self.levels[depth].first_children[node]..)
    }

    /// Whether `test` holds of all the children that the letters of a class lead to. It stops at the first that fails.
    #[inline]
    pub fn all_children(&self, depth: usize, node: usize, class: &[u64], mut test: impl FnMut(usize) -> bool) -> bool {
        let first = self.levels[depth].first_children[node];
        bits::all_ranks(self.letters(depth, node), class, |rank| test(first + rank))
    }

    #[inline]
    pub fn each_child(&self, depth: usize, node: usize, class: &[u64], mut visit: impl FnMut(usize)) {
        self.all_children(depth, node, class, |child| {
            visit(child);
            true
        });
    }

    /// The letters that follow a prefix, if any do.
    pub fn lasts_after(&self, prefix: impl IntoIterator<Item = Letter>) -> Option<&[u64]> {
        let mut node = self.root()?;
        for (depth, letter) in prefix.into_iter().map(usize::from).enumerate() {
            if !bits::contains(self.letters(depth, node), letter) {
                return None;
            }
            node = self.child(depth, node, letter);
        }
        Some(self.rows.lasts(node))
    }

    /// Whether `test` holds of all the rows whose prefixes lie in a box. It also gets the box's last class.
    #[inline]
    fn all_rows(&self, region: &[u64], mut test: impl FnMut(usize, &[u64]) -> bool) -> bool {
        let (prefix_classes, last_class) = region.split_at(region.len() - self.rows.blocks);
        self.is_empty() || self.all_rows_below(0, 0, prefix_classes, &mut |row| test(row, last_class))
    }

    fn all_rows_below(&self, depth: usize, node: usize, classes: &[u64], test: &mut impl FnMut(usize) -> bool) -> bool {
        match classes.split_at_checked(self.rows.blocks) {
            None => test(node),
            Some((class, [])) => self.all_children(depth, node, class, test),
            Some((class, later)) => {
                self.all_children(depth, node, class, |child| self.all_rows_below(depth + 1, child, later, test))
            }
        }
    }

    /// Visits the rows whose prefixes lie in a box, each with the box's last class.
    #[inline]
    pub fn each_row(&self, region: &[u64], mut visit: impl FnMut(usize, &[u64])) {
        self.all_rows(region, |row, last_class| {
            visit(row, last_class);
            true
        });
    }

    /// Whether `test` holds of the numbers of all the grams in a box. It stops at the first that fails.
    pub fn all_grams(&self, region: &[u64], mut test: impl FnMut(usize) -> bool) -> bool {
        self.all_rows(region, |row, last_class| self.all_children(self.rows.slots - 1, row, last_class, &mut test))
    }

    /// Visits the numbers of the grams in a box.
    pub fn each_gram(&self, region: &[u64], mut visit: impl FnMut(usize)) {
        self.each_row(region, |row, last_class| self.each_child(self.rows.slots - 1, row, last_class, &mut visit));
    }

    pub fn has_none_in(&self, region: &[u64]) -> bool {
        self.all_rows(region, |row, last_class| !bits::meets(self.rows.lasts(row), last_class))
    }

    /// The grams that `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        let mut rows = self.rows.clone();
        for (row, lasts) in rows.all_lasts.chunks_mut(self.rows.blocks).enumerate() {
            if let Some(theirs) = other.lasts_after(self.rows.prefix(row).iter().copied()) {
                bits::difference_with(lasts, theirs);
            }
        }
        rows.into()
    }
}
