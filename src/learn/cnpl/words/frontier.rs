//! The frontier of a search through boxes.

use crate::bits;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Sets of which none contains another, indexed by member in groups of 64.
pub struct Frontier {
    /// For each group and each possible member, the sets of the group that have it.
    holders: Vec<u64>,
    members: usize,
    present: Vec<u64>,
    count: usize,
    untested: BinaryHeap<(usize, Reverse<usize>, Vec<u64>)>,
}

impl Frontier {
    pub fn new(blocks: usize) -> Self {
        Self { holders: Vec::new(), members: 64 * blocks, present: Vec::new(), count: 0, untested: BinaryHeap::new() }
    }

    /// Adds a set unless one that is present contains it, and gives the work done.
    pub fn add(&mut self, set: Vec<u64>) -> u64 {
        let (members, mut work): (Vec<usize>, u64) = (bits::members(&set).collect(), 0);
        for (group, &present) in self.present.iter().enumerate().rev() {
            let (holders, mut candidates) = (&self.holders[group * self.members..], present);
            let mut wanted = members.iter();
            while candidates != 0 {
                let Some(&member) = wanted.next() else { return work };
                candidates &= holders[member];
                work += 1;
            }
        }
        let (group, bit) = (self.count / 64, 1 << (self.count % 64));
        self.present.resize(group + 1, 0);
        self.holders.resize((group + 1) * self.members, 0);
        self.present[group] |= bit;
        members.iter().for_each(|member| self.holders[group * self.members + member] |= bit);
        self.untested.push((members.len(), Reverse(self.count), set));
        self.count += 1;
        work + self.present.len() as u64
    }

    pub fn remove(&mut self, index: usize) {
        bits::remove(&mut self.present, index);
    }

    /// The largest set that has not been given yet.
    pub fn next(&mut self) -> Option<(usize, Vec<u64>)> {
        self.untested.pop().map(|(_, Reverse(index), set)| (index, set))
    }
}
