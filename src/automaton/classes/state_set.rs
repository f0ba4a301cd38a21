//! Sets of states as sorted lists, and maps between them.

use crate::automaton::State;

/// Sorted, and without repeats.
pub type StateSet = Box<[State]>;

/// A map from one set of states to another: for each place in the first, a place in the second.
pub type StateMap = Box<[u32]>;

pub fn state_set(states: impl Iterator<Item = State>) -> StateSet {
    let mut states: Vec<State> = states.collect();
    states.sort_unstable();
    states.dedup();
    states.into()
}

/// Where each of the states stands in a set that holds them all.
pub fn places(set: &[State], states: &[State]) -> StateMap {
    states.iter().map(|state| set.partition_point(|member| member < state) as u32).collect()
}
