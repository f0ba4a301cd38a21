//! A growing collection of sets that takes in no set that it already has a superset of.
//!
//! Sets are numbered as they come, and indexed by member. The supersets of `{2, 5}` are then the holders of 2 that
//! also hold 5, which one `&` finds for a *group* of 64 sets.

use crate::bits::{self, BLOCK};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Antichain {
    /// How many different members a set can have.
    possible_members: usize,
    /// For each group and each possible member, the sets of the group that have it.
    holders: Vec<u64>,
    /// The numbers of the sets that have not been removed. A block of this is a group.
    present: Vec<u64>,
    next_number: usize,
    unvisited: BinaryHeap<Entry>,
}

/// The greatest entry is the largest set, and among equals the oldest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    size: usize,
    number: Reverse<usize>,
    set: Vec<u64>,
}

impl Antichain {
    /// For sets of this many blocks.
    pub fn new(blocks: usize) -> Self {
        let possible_members = BLOCK * blocks;
        Self {
            possible_members,
            holders: Vec::new(),
            present: Vec::new(),
            next_number: 0,
            unvisited: BinaryHeap::new(),
        }
    }

    /// Adds a set unless one that is present contains it, and gives the search steps taken.
    pub fn add(&mut self, set: Vec<u64>) -> usize {
        let members: Vec<usize> = bits::members(&set).collect();
        let mut steps = 0;
        for (group, &present) in self.present.iter().enumerate().rev() {
            let holders = &self.holders[group * self.possible_members..];
            let mut supersets = present;
            let mut unchecked = members.iter();
            while supersets != 0 {
                let Some(&member) = unchecked.next() else { return steps };
                supersets &= holders[member];
                steps += 1;
            }
        }
        let number = self.next_number;
        self.next_number += 1;
        let group = number / BLOCK;
        self.present.resize(group + 1, 0);
        self.holders.resize((group + 1) * self.possible_members, 0);
        bits::insert(&mut self.present, number);
        for member in &members {
            bits::insert(&mut self.holders[group * self.possible_members + member..], number % BLOCK);
        }
        self.unvisited.push(Entry { size: members.len(), number: Reverse(number), set });
        steps + self.present.len()
    }

    pub fn remove(&mut self, number: usize) {
        bits::remove(&mut self.present, number);
    }

    /// The largest set that has not been given yet, after its number. It stays present.
    pub fn next_unvisited(&mut self) -> Option<(usize, Vec<u64>)> {
        self.unvisited.pop().map(|Entry { number: Reverse(number), set, .. }| (number, set))
    }
}
