//! Building a table from a start key and a rule for the next keys.

use super::{Numbering, State, Table};
use crate::{Limit, Result, Watch};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash};

/// At this many states, and at each fourfold of it, the whole size is estimated.
const FIRST_ESTIMATE: usize = 1 << 17;

impl Table {
    /// The table of the keys reachable from `start`, numbered breadth-first.
    /// `expand` pushes a key's successor for each of the `width` columns, and says whether the key accepts.
    pub fn explore<K: Hash + Eq + Clone>(
        width: usize,
        start: K,
        watch: &Watch,
        mut expand: impl FnMut(&K, &mut Vec<K>) -> Result<bool>,
    ) -> Result<Self> {
        let (most, limit) = most_states(width, watch);
        let mut states = Numbering::starting_with(start);
        let mut targets = Vec::new();
        let mut accepting = Vec::new();
        let mut row = Vec::new();
        let mut next_estimate = FIRST_ESTIMATE;
        while let Some(key) = states.keys().get(accepting.len()) {
            let current = State(accepting.len() as u32);
            accepting.push(expand(key, &mut row)?);
            for key in row.drain(..) {
                // Most arcs are loops or go where their neighbour goes, and those need no look-up.
                let neighbour = targets.last().copied().unwrap_or(State::START);
                let known = [current, neighbour].into_iter().find(|state| *states.key(state.0) == key);
                targets.push(known.unwrap_or_else(|| State(states.number(key))));
            }
            let mut is_too_large = states.len() > most;
            if !is_too_large && states.len() >= next_estimate {
                next_estimate *= 4;
                is_too_large = surely_exceeds(most, states.keys(), watch, &mut expand)?;
            }
            if is_too_large {
                let advice = "use fewer literals (`check`, `==` and `|=` need no whole automaton)";
                return Err(watch.refusal(limit, "the automaton", advice));
            }
            watch.check()?;
        }
        Ok(Self::new(width, targets, accepting))
    }

    /// Only the reachable states, numbered breadth-first.
    pub(super) fn reachable(self, watch: &Watch) -> Result<Self> {
        if self.is_breadth_first() {
            return Ok(self);
        }
        Self::explore(self.width(), State::START, watch, |&state, row| {
            row.extend_from_slice(self.row(state));
            Ok(self.is_accepting(state))
        })
    }

    /// Whether reading the rows in order meets the states in the order of their numbers, each before its own row.
    fn is_breadth_first(&self) -> bool {
        let mut first_unmet = State(1);
        for state in self.states() {
            if state >= first_unmet {
                return false;
            }
            for &target in self.row(state) {
                if target > first_unmet {
                    return false;
                }
                first_unmet.0 += u32::from(target == first_unmet);
            }
        }
        true
    }
}

/// The most states that a table of this width may have, and the limit that says so.
/// A step is charged for each byte, so that a very wide table is refused before it fills the memory.
fn most_states(width: usize, watch: &Watch) -> (usize, Limit) {
    let by_states = watch.limit(Limit::States).min(u64::from(u32::MAX / 2));
    let by_bytes = watch.limit(Limit::Steps) / (width.max(1) * size_of::<State>()) as u64;
    if by_states <= by_bytes { (by_states as usize, Limit::States) } else { (by_bytes as usize, Limit::Steps) }
}

/// Whether there are surely more than `most` keys, judged without listing them.
///
/// If there were no more, 10·√most independent draws would, however they are distributed, hold some 50 repeats or
/// more. The chance of 10 or fewer is below one in 10¹⁰. A draw is a short walk from a known key.
fn surely_exceeds<K: Hash + Eq + Clone>(
    most: usize,
    known: &[K],
    watch: &Watch,
    mut expand: impl FnMut(&K, &mut Vec<K>) -> Result<bool>,
) -> Result<bool> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut drawn = FxHashSet::default();
    let mut row = Vec::new();
    for draw in 0..10 * most.isqrt() {
        watch.check()?;
        let mut key = known[below(known.len())].clone();
        let mut next = key.clone();
        for _ in 0..8 + below(16) {
            row.clear();
            expand(&next, &mut row)?;
            row.retain(|target| *target != next);
            // A step into a sink is taken back.
            if row.is_empty() {
                next = key.clone();
            } else {
                key = next;
                next = row.swap_remove(below(row.len()));
            }
        }
        drawn.insert(FxBuildHasher.hash_one(&key));
        let repeats = draw + 1 - drawn.len();
        if repeats > 10 {
            return Ok(false);
        }
    }
    Ok(true)
}
