//! The smallest table for a language: equivalent states are merged, and equal columns found.

use super::refinement::{blocks_of_table, mix};
use super::{State, Table};
use crate::{Result, Watch};
use rustc_hash::FxHashMap;

impl Table {
    /// The table with the fewest states that accepts the same sequences. States are numbered breadth-first, so
    /// equal languages give equal tables.
    pub fn minimized(self, watch: &Watch) -> Result<Self> {
        let table = self.reachable(watch)?;
        let block_of = blocks_of_table(&table, watch)?;
        Ok(table.quotient(&block_of))
    }

    /// Keeps the first state of each block, in place. Their order is again breadth-first.
    fn quotient(mut self, block_of: &[u32]) -> Self {
        let mut state_of_block = vec![None; self.state_count()];
        let mut kept = Vec::new();
        let mut renamed = Vec::with_capacity(self.state_count());
        for (old, &block) in self.states().zip(block_of) {
            let new = state_of_block[block as usize].get_or_insert_with(|| {
                kept.push(old);
                State(kept.len() as u32 - 1)
            });
            renamed.push(*new);
        }
        let width = self.width();
        for (new, &old) in kept.iter().enumerate() {
            self.accepting[new] = self.is_accepting(old);
            for column in 0..width {
                self.targets[new * width + column] = renamed[self.target(old, column).index()];
            }
        }
        self.accepting.truncate(kept.len());
        self.targets.truncate(kept.len() * width);
        self.targets.shrink_to_fit();
        self
    }

    /// For each column, the first one that has the same target in every state.
    pub fn first_equal_columns(&self) -> Vec<usize> {
        let mut hashes = vec![0; self.width()];
        for state in self.states() {
            for (hash, target) in hashes.iter_mut().zip(self.row(state)) {
                *hash = mix(*hash, target.0);
            }
        }
        let are_equal = |one, other| self.states().all(|state| self.target(state, one) == self.target(state, other));
        let mut distinct_by_hash: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        let mut firsts: Vec<usize> = (0..self.width()).collect();
        for (column, &hash) in hashes.iter().enumerate() {
            let distinct = distinct_by_hash.entry(hash).or_default();
            match distinct.iter().find(|&&earlier| are_equal(earlier, column)) {
                Some(&earlier) => firsts[column] = earlier,
                None => distinct.push(column),
            }
        }
        firsts
    }
}
