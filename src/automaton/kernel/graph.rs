//! Machines with choices and empty arcs, and the subset construction.
//!
//! The *closure* of some states is all that empty arcs reach from them. A state of the deterministic table is the
//! closed set of states in which a sequence can end.

use super::{ByState, Predecessors, State, Table};
use crate::{Result, Watch};

/// An arc that reads an `I`, or nothing, and carries an `O`, such as what a transducer writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LabelledArc<I, O = ()> {
    pub source: State,
    pub input: Option<I>,
    pub output: O,
    pub target: State,
}

/// A machine that starts at [`State::START`] and may have several arcs for one input, and empty ones.
#[derive(Clone, Debug)]
pub struct Graph<I, O = ()> {
    /// Sorted, so a state's empty arcs come first.
    arcs: ByState<LabelledArc<I, O>>,
    accepting: Vec<bool>,
}

impl<I: Copy + Ord, O: Copy + Ord> Graph<I, O> {
    /// It has every state up to the highest that is named. Arcs may come in any order, and more than once.
    pub fn new(mut arcs: Vec<LabelledArc<I, O>>, accepting_states: &[State]) -> Self {
        arcs.sort_unstable();
        arcs.dedup();
        let named = arcs.iter().map(|arc| arc.source.max(arc.target)).chain(accepting_states.iter().copied());
        let mut accepting = vec![false; named.max().unwrap_or(State::START).index() + 1];
        for state in accepting_states {
            accepting[state.index()] = true;
        }
        Self { arcs: ByState::new(accepting.len(), arcs.iter().map(|&arc| (arc.source, arc))), accepting }
    }

    /// The same machine without the arcs after which nothing can be accepted.
    #[must_use]
    pub fn trimmed(self) -> Self {
        let state_count = self.accepting.len();
        let predecessors = Predecessors::new(state_count, self.arcs().iter().map(|arc| (arc.source, arc.target)));
        let goals = (0..state_count as u32).map(State).filter(|&state| self.is_accepting(state));
        let distances = predecessors.distances(goals);
        let useful = self.arcs().iter().filter(|arc| distances.reaches_goal(arc.target));
        Self { arcs: ByState::new(state_count, useful.map(|&arc| (arc.source, arc))), accepting: self.accepting }
    }

    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state.index()]
    }

    /// All arcs, sorted.
    pub fn arcs(&self) -> &[LabelledArc<I, O>] {
        self.arcs.all()
    }

    /// The arcs from a state, sorted by input, the empty ones first.
    pub fn leaving(&self, state: State) -> &[LabelledArc<I, O>] {
        self.arcs.of(state)
    }

    pub fn empty_arcs(&self, state: State) -> impl Iterator<Item = &LabelledArc<I, O>> {
        self.leaving(state).iter().take_while(|arc| arc.input.is_none())
    }

    /// The table that accepts what some path reads. It is not minimized.
    /// `column_of` gives an input's column among `width`.
    pub fn determinized(&self, width: usize, column_of: impl Fn(I) -> usize, watch: &Watch) -> Result<Table> {
        let storage = watch.meter("making the automaton deterministic", "use a smaller automaton");
        let mut is_member = vec![false; self.accepting.len()];
        let mut targets_by_column = vec![Vec::new(); width];
        let start = self.closure(&mut vec![State::START], &mut is_member);
        Table::explore(width, start, watch, |subset, row| {
            for arc in subset.iter().flat_map(|&state| self.leaving(state)) {
                if let Some(input) = arc.input {
                    targets_by_column[column_of(input)].push(arc.target);
                }
            }
            row.extend(targets_by_column.iter_mut().map(|targets| self.closure(targets, &mut is_member)));
            // A step is charged for each byte, so that large subsets are refused before they fill the memory.
            storage.spend(row.iter().map(|subset| size_of_val::<[State]>(subset)).sum())?;
            Ok(subset.iter().any(|&state| self.is_accepting(state)))
        })
    }

    /// The closure of the `pending` states, sorted. It empties `pending`, and leaves `is_member` all false again.
    #[inline]
    fn closure(&self, pending: &mut Vec<State>, is_member: &mut [bool]) -> Box<[State]> {
        if pending.is_empty() {
            return Box::default();
        }
        let mut members = Vec::with_capacity(pending.len());
        while let Some(state) = pending.pop() {
            if !is_member[state.index()] {
                is_member[state.index()] = true;
                members.push(state);
                pending.extend(self.empty_arcs(state).map(|arc| arc.target));
            }
        }
        for state in &members {
            is_member[state.index()] = false;
        }
        members.sort_unstable();
        members.into()
    }
}
