//! A transducer that may give a word several outputs.

use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::{ByState, State};
use crate::function::pool::{Pool, Span};
use std::sync::Arc;

/// An arc as it is stored, with its output in the pool.
#[derive(Clone, Copy, Debug)]
pub(super) struct StoredArc {
    pub input: Symbol,
    pub to: u32,
    pub output: Span,
}

/// An arc, which reads one symbol and writes a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<'a> {
    pub input: Symbol,
    pub output: &'a [Symbol],
    pub to: u32,
}

/// States are numbered from 0, and each lies on a path from a start to a final state. There may be several starts,
/// several arcs for one symbol, and several final outputs for one state. No arc is empty, so a word has finitely many outputs.
#[derive(Clone, Debug)]
pub struct Relation {
    pub(super) alphabet: Arc<Alphabet>,
    pub(super) pool: Pool<Symbol>,
    pub(super) starts: Vec<(u32, Span)>,
    /// Sorted by input.
    pub(super) arcs: ByState<StoredArc>,
    pub(super) ends: ByState<Span>,
    /// Known to have an output for every word, which spares comparisons a subset construction.
    pub(super) is_total: bool,
}

impl Relation {
    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn state_count(&self) -> usize {
        self.arcs.state_count()
    }

    pub fn arc_count(&self) -> usize {
        self.arcs.all().len()
    }

    pub fn states(&self) -> std::ops::Range<u32> {
        0..self.state_count() as u32
    }

    /// The start states, each with what is written before the first symbol.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = (u32, &[Symbol])> + Clone {
        self.starts.iter().map(|&(state, output)| (state, self.pool.get(output)))
    }

    /// The arcs that leave a state, by symbol number.
    pub fn arcs(&self, state: u32) -> impl ExactSizeIterator<Item = Transition<'_>> + Clone {
        self.arcs.of(State(state)).iter().map(|arc| self.transition(arc))
    }

    /// The arcs that leave a state and read this symbol.
    #[inline]
    pub fn arcs_on(&self, state: u32, symbol: Symbol) -> impl Iterator<Item = Transition<'_>> + Clone {
        let arcs = self.arcs.of(State(state));
        let first = arcs.partition_point(|arc| arc.input < symbol);
        arcs[first..].iter().take_while(move |arc| arc.input == symbol).map(|arc| self.transition(arc))
    }

    /// What may be written when the word ends in this state.
    pub fn final_outputs(&self, state: u32) -> impl ExactSizeIterator<Item = &[Symbol]> + Clone {
        self.ends.of(State(state)).iter().map(|&output| self.pool.get(output))
    }

    pub fn is_final(&self, state: u32) -> bool {
        self.final_outputs(state).len() > 0
    }

    /// Whether every word has at most one path.
    pub fn is_deterministic(&self) -> bool {
        let has_no_choice = |state| {
            let inputs_differ = self.arcs.of(State(state)).windows(2).all(|pair| pair[0].input != pair[1].input);
            inputs_differ && self.final_outputs(state).len() <= 1
        };
        self.starts.len() <= 1 && self.states().all(has_no_choice)
    }

    /// The states that a symbol leads to from any of these, sorted.
    pub(in crate::function) fn successors(&self, states: &[u32], symbol: Symbol) -> Vec<u32> {
        let arcs = states.iter().flat_map(|&state| self.arcs_on(state, symbol));
        let mut next: Vec<u32> = arcs.map(|arc| arc.to).collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// Records whether the construction has shown that every word has an output.
    pub(in crate::function) fn known_total(self, is_total: bool) -> Self {
        Self { is_total, ..self }
    }

    #[inline]
    fn transition(&self, arc: &StoredArc) -> Transition<'_> {
        Transition { input: arc.input, output: self.pool.get(arc.output), to: arc.to }
    }
}
