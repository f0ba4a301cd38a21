//! Which states of a deterministic machine behave alike, by partition refinement.
//!
//! A *block* is a set of states that have not been told apart, and a state's *signature* is the blocks of its targets.
//! Starting from a first guess, blocks are split by signature. As in Hopcroft's algorithm the largest part keeps its
//! number, so a state is renumbered at most log n times.

use super::{ByState, Numbering, Predecessors, State, Table};
use crate::{Result, Watch};
use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

/// For each state of a table, the number of its block once no block can be split. The first guess groups states by a
/// hash of their shortest accepted words, which in large tables leaves most states alone in their block.
pub(super) fn blocks_of_table(table: &Table, watch: &Watch) -> Result<Vec<u32>> {
    let predecessors = table.predecessors();
    watch.check()?;
    let prints = fingerprints(table, &predecessors);
    watch.check()?;
    Refinement::new(|state| table.row(state), predecessors, prints).finish(watch)
}

/// For each of the states from 0, the first one that has the same label and, in order, equivalent targets.
/// This serves machines with outputs or missing arcs, if the label says what is written and which arcs there are.
pub fn first_equivalent_states<L: Hash + Eq, T: Iterator<Item = u32> + Clone>(
    states: Range<u32>,
    label: impl Fn(u32) -> L,
    targets: impl Fn(u32) -> T,
    watch: &Watch,
) -> Result<Vec<u32>> {
    let mut labels = Numbering::default();
    let guess = states.clone().map(|state| labels.number(label(state))).collect();
    let arcs = states.clone().flat_map(|source| targets(source).map(move |target| (State(source), State(target))));
    let rows = ByState::new(states.len(), arcs.clone());
    let blocks = Refinement::new(|state| rows.of(state), Predecessors::new(states.len(), arcs), guess).finish(watch)?;
    let mut first_of_block = vec![None; states.len()];
    Ok(states.zip(blocks).map(|(state, block)| *first_of_block[block as usize].get_or_insert(state)).collect())
}

/// Adds a value to a multiplicative hash, whose high bits are the best mixed.
#[inline]
pub(super) fn mix(hash: u64, value: u32) -> u64 {
    (hash.rotate_left(23) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn hash_of(values: impl Iterator<Item = u32>) -> u32 {
    (values.fold(1, mix) >> 32) as u32
}

/// For each state, a number that depends only on the language accepted from it.
fn fingerprints(table: &Table, predecessors: &Predecessors) -> Vec<u32> {
    let distances = predecessors.distances(table.accepting_states());
    let mut prints = vec![0; table.state_count()];
    for &state in distances.nearest_first() {
        // Only the nearer targets have a fingerprint yet. For the others their distance stands in.
        let known_of = |&target: &State| match distances.is_nearer(target, state) {
            true => prints[target.index()],
            false => distances.of(target).unwrap_or(u32::MAX),
        };
        let hash = hash_of(table.row(state).iter().map(known_of));
        // The lowest bit is the verdict, so that no collision can put an accepting state with a rejecting one.
        prints[state.index()] = (hash & !1) | u32::from(table.is_accepting(state));
    }
    prints
}

/// A stretch of `Refinement::members`. Those before `clean` are *marked*: they have a target that changed its block.
#[derive(Clone, Copy)]
struct Block {
    start: u32,
    clean: u32,
    end: u32,
}

struct Refinement<R> {
    /// Gives a state's targets.
    row: R,
    predecessors: Predecessors,
    /// All states, block by block.
    members: Vec<State>,
    /// Each state's place in `members`.
    position: Vec<u32>,
    block_of: Vec<u32>,
    blocks: Vec<Block>,
    /// The blocks with marked states.
    pending: VecDeque<u32>,
}

impl<'a, R: Fn(State) -> &'a [State]> Refinement<R> {
    /// One block for each number in `guess`, with every state marked.
    fn new(row: R, predecessors: Predecessors, guess: Vec<u32>) -> Self {
        let mut by_guess: Vec<(u32, State)> = guess.into_iter().zip((0..).map(State)).collect();
        by_guess.sort_unstable_by_key(|&(guess, _)| guess);
        let mut refinement = Self {
            row,
            predecessors,
            members: by_guess.iter().map(|&(_, state)| state).collect(),
            position: vec![0; by_guess.len()],
            block_of: vec![0; by_guess.len()],
            blocks: Vec::new(),
            pending: VecDeque::new(),
        };
        let mut end = 0;
        for alike in by_guess.chunk_by(|one, other| one.0 == other.0) {
            let block = refinement.blocks.len() as u32;
            let start = end;
            for &(_, state) in alike {
                refinement.position[state.index()] = end;
                refinement.block_of[state.index()] = block;
                end += 1;
            }
            refinement.blocks.push(Block { start, clean: end, end });
            if alike.len() > 1 {
                refinement.pending.push_back(block);
            }
        }
        refinement
    }

    /// Each state's block, once no block can be split.
    fn finish(mut self, watch: &Watch) -> Result<Vec<u32>> {
        // Both buffers are empty between calls, and are kept only to spare allocations.
        let mut keyed_states = Vec::new();
        let mut parts = Vec::new();
        while let Some(block) = self.pending.pop_front() {
            watch.check()?;
            self.group(block, &mut keyed_states, &mut parts);
            self.split(block, &mut parts, &mut keyed_states);
        }
        Ok(self.block_of)
    }

    fn signature(&self, state: State) -> impl Iterator<Item = u32> {
        (self.row)(state).iter().map(|target| self.block_of[target.index()])
    }

    /// Reorders a block into parts whose states have equal signatures. The unmarked states are one part.
    fn group(&mut self, block: u32, hashed: &mut Vec<(u32, State)>, parts: &mut Vec<Range<u32>>) {
        let Block { start, clean, end } = self.blocks[block as usize];
        let marked = &self.members[start as usize..clean as usize];
        hashed.extend(marked.iter().map(|&state| (hash_of(self.signature(state)), state)));
        hashed.sort_unstable_by_key(|&(hash, _)| hash);
        let mut part_start = 0;
        while let Some(&(hash, leader)) = hashed.get(part_start) {
            let mut part_end = part_start + 1;
            for other in part_start + 1..hashed.len() {
                let (other_hash, other_state) = hashed[other];
                if other_hash != hash {
                    break;
                }
                if self.signature(leader).eq(self.signature(other_state)) {
                    hashed.swap(part_end, other);
                    part_end += 1;
                }
            }
            parts.push(start + part_start as u32..start + part_end as u32);
            part_start = part_end;
        }
        for (position, (_, state)) in (start..).zip(hashed.drain(..)) {
            self.members[position as usize] = state;
            self.position[state.index()] = position;
        }
        if clean < end {
            parts.push(clean..end);
        }
    }

    /// Gives all parts but the largest a new number, and marks the states that lead into them.
    fn split(&mut self, block: u32, parts: &mut Vec<Range<u32>>, moved: &mut Vec<(u32, State)>) {
        let largest = parts.iter().max_by_key(|part| part.len()).cloned();
        for part in parts.drain(..) {
            let unmarked = Block { start: part.start, clean: part.start, end: part.end };
            if Some(&part) == largest.as_ref() {
                self.blocks[block as usize] = unmarked;
                continue;
            }
            let new_block = self.blocks.len() as u32;
            moved.extend(part.map(|position| (new_block, self.members[position as usize])));
            self.blocks.push(unmarked);
        }
        for &(new_block, state) in moved.iter() {
            self.block_of[state.index()] = new_block;
        }
        for (_, state) in moved.drain(..) {
            // A table's predecessors leave out loops.
            if (self.row)(state).contains(&state) {
                self.mark(state);
            }
            for index in 0..self.predecessors.of(state).len() {
                self.mark(self.predecessors.of(state)[index]);
            }
        }
    }

    fn mark(&mut self, state: State) {
        let number = self.block_of[state.index()];
        let block = &mut self.blocks[number as usize];
        let is_alone = block.end - block.start == 1;
        if is_alone || self.position[state.index()] < block.clean {
            return;
        }
        if block.clean == block.start {
            self.pending.push_back(number);
        }
        let displaced = self.members[block.clean as usize];
        self.members.swap(self.position[state.index()] as usize, block.clean as usize);
        self.position.swap(state.index(), displaced.index());
        block.clean += 1;
    }
}
