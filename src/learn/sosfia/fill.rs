//! SOSFIA proper: filling a skeleton's outputs from the prefix tree of the sample.
//!
//! The common output of a prefix is the longest start that the outputs of all its inputs share. An arc
//! writes what it adds to the common output of the first prefix that takes it, so the machine is onward.
//! With `d -> t` and `da -> da`, the common output of `d` is empty and that of `da` is `da`, which the arc for `a` writes.

use super::trial::Trial;
use crate::function::{OutputTable, shared_length};
use crate::{Limit, Result};
use rustc_hash::FxHashMap;
use std::ops::Range;

pub(super) struct Filled {
    pub(super) table: OutputTable,
    /// For a state and a column, the length of the common output at the first prefix that takes that arc.
    pub(super) common: FxHashMap<(u64, u16), usize>,
    /// A pair from which an output was filled although nothing shows where in its output that one ends.
    pub(super) unfounded: Option<usize>,
}

/// A node of the prefix tree: the pairs whose inputs start with its prefix.
struct PrefixNode {
    pairs: Range<usize>,
    /// The row of the table for the state that the prefix leads to.
    row: u32,
    /// The length of the common output, once an arc has needed it.
    common: Option<usize>,
}

/// A pair in a node of the prefix tree.
struct Member {
    pair: u32,
    /// The column that its input has next; None if the input has ended.
    next: Option<u16>,
}

impl Trial<'_> {
    /// Grows the tree level by level, and only until every arc is filled.
    pub(super) fn fill(&self) -> Result<Filled> {
        let mut members: Vec<Member> = (0..self.sample.len() as u32).map(|pair| Member { pair, next: None }).collect();
        let initial = self.common_length(&members, 0);
        let mut table = OutputTable::new(self.columns.len(), self.output(0, 0).take(initial).collect());
        let mut rows = FxHashMap::from_iter([(self.skeleton.start(), table.add_row(self.skeleton.start()))]);
        let mut filled = Filled {
            table,
            common: FxHashMap::default(),
            unfounded: self.unfounded(&members, 0, self.skeleton.start()),
        };
        let mut level = vec![PrefixNode { pairs: 0..members.len(), row: 0, common: Some(initial) }];
        for depth in 0.. {
            let mut next = Vec::new();
            for mut node in level {
                let group = &mut members[node.pairs.clone()];
                for member in group.iter_mut() {
                    member.next = self.column_at(member.pair as usize, depth);
                }
                group.sort_by_key(|member| member.next);
                let mut end = node.pairs.start;
                for branch in group.chunk_by(|a, b| a.next == b.next) {
                    let pairs = end..end + branch.len();
                    end = pairs.end;
                    let Some(column) = branch[0].next else { continue };
                    let (row, common) = match filled.table.arc(node.row, column) {
                        Some((_, to)) => (to, None),
                        None => {
                            let before = *node.common.get_or_insert_with(|| self.common_length(group, 0));
                            let (to, common) = self.fill_arc(&mut filled, &mut rows, node.row, before, branch)?;
                            let state = filled.table.states[to as usize];
                            filled.unfounded = filled.unfounded.or_else(|| self.unfounded(branch, depth + 1, state));
                            (to, Some(common))
                        }
                    };
                    next.push(PrefixNode { pairs, row, common });
                }
                self.watch.check()?;
            }
            if next.is_empty() || filled.common.len() as u64 == self.skeleton.arc_count() {
                break;
            }
            level = next;
        }
        Ok(filled)
    }

    /// Fills the arc that `branch` takes from `row`, and gives its target and the branch's common output.
    fn fill_arc(
        &self,
        filled: &mut Filled,
        rows: &mut FxHashMap<u64, u32>,
        row: u32,
        before: usize,
        branch: &[Member],
    ) -> Result<(u32, usize)> {
        let table = &mut filled.table;
        let column = branch[0].next.unwrap_or_default();
        let pair = branch[0].pair as usize;
        let arcs = (rows.len() * self.columns.len()) as u64;
        let advice = "use a smaller `k`, or fewer symbols with `only`";
        self.watch.within(Limit::Items, arcs, "the skeleton's table of arcs", advice)?;
        let state = table.states[row as usize];
        // A given skeleton was checked to read every input.
        let target = self.skeleton.next(state, column).unwrap_or(state);
        let to = *rows.entry(target).or_insert_with(|| table.add_row(target));
        let common = self.common_length(branch, before);
        table.fill_arc(row, column, self.output(pair, before).take(common - before), to);
        filled.common.insert((state, column), common);
        Ok((to, common))
    }

    /// One of a node's pairs, unless some input ends there or two part there. Otherwise the common output
    /// takes in what later symbols write: from `td -> tt` alone, every word would come out as `tt`.
    fn unfounded(&self, members: &[Member], depth: usize, state: u64) -> Option<usize> {
        let first = members[0].pair as usize;
        let shortest_input = depth + self.skeleton.way_out(state).len();
        let goes_on = |pair: usize| self.sample.input(pair).len() > shortest_input;
        let goes_along = |pair: usize| goes_on(pair) && self.column_at(pair, depth) == self.column_at(first, depth);
        members.iter().all(|member| goes_along(member.pair as usize)).then_some(first)
    }

    #[inline]
    fn column_at(&self, pair: usize, place: usize) -> Option<u16> {
        self.sample.input(pair).get(place).map(|&symbol| self.column(symbol))
    }

    /// The length of the common output of some pairs, which is known to be at least `least`.
    fn common_length(&self, members: &[Member], least: usize) -> usize {
        let first = members[0].pair as usize;
        let mut further = self.output(first, least).len();
        for &Member { pair, .. } in &members[1..] {
            if further == 0 {
                break;
            }
            further = shared_length(self.output(first, least).take(further), self.output(pair as usize, least));
        }
        least + further
    }

    /// Runs every pair through the machine, and gives the first that comes out wrong.
    /// The first input to end in a state fills that state's final output.
    pub(super) fn replay(&self, table: &mut OutputTable) -> Result<Option<usize>> {
        for pair in 0..self.sample.len() {
            self.watch.check()?;
            let mut expected = self.output(pair, table.initial.len());
            let row = self.input(pair).try_fold(0, |row, column| {
                let (written, to) = table.arc(row, column)?;
                written.iter().all(|&value| expected.next() == Some(value)).then_some(to)
            });
            match row.map(|row| (row, table.end(row))) {
                Some((row, None)) => table.fill_end(row, expected),
                Some((_, Some(ending))) if expected.eq(ending.iter().copied()) => {}
                _ => return Ok(Some(pair)),
            }
        }
        Ok(None)
    }
}
