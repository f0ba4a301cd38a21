//! A complete deterministic machine over plain columns.

use super::{Distances, Predecessors, Semiring, State};

/// A row for each state, the start first, and in it a target for each column. It reads sequences of columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    width: usize,
    pub(super) targets: Vec<State>,
    pub(super) accepting: Vec<bool>,
}

impl Table {
    /// `targets` holds the rows end to end, each with `width` columns.
    pub fn new(width: usize, targets: Vec<State>, accepting: Vec<bool>) -> Self {
        debug_assert_eq!(targets.len(), accepting.len() * width);
        Self { width, targets, accepting }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of states, a dead one included.
    pub fn state_count(&self) -> usize {
        self.accepting.len()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator + Clone + use<> {
        (0..self.state_count() as u32).map(State)
    }

    pub fn accepting_states(&self) -> impl Iterator<Item = State> {
        self.states().filter(|&state| self.is_accepting(state))
    }

    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state.index()]
    }

    #[inline]
    pub fn target(&self, state: State, column: usize) -> State {
        self.targets[state.index() * self.width + column]
    }

    /// A state's target for each column.
    #[inline]
    pub fn row(&self, state: State) -> &[State] {
        &self.targets[state.index() * self.width..][..self.width]
    }

    /// Whether no column leaves the state.
    pub fn is_sink(&self, state: State) -> bool {
        self.row(state).iter().all(|&target| target == state)
    }

    /// The table that accepts all other sequences.
    #[must_use]
    pub fn complement(mut self) -> Self {
        for accepting in &mut self.accepting {
            *accepting = !*accepting;
        }
        self
    }

    /// A table whose column i acts as column `sources[i]` of this one. A column without a source changes no state.
    #[must_use]
    pub fn with_columns(&self, sources: &[Option<usize>]) -> Self {
        let mut targets = Vec::with_capacity(self.state_count() * sources.len());
        for state in self.states() {
            targets.extend(sources.iter().map(|source| source.map_or(state, |column| self.target(state, column))));
        }
        Self::new(sources.len(), targets, self.accepting.clone())
    }

    /// Every arc with the weight of its column, as [`forward`](super::forward) and [`backward`](super::backward) take them.
    #[inline]
    pub fn weighted_arcs<'a, W>(&'a self, weights: &'a [W]) -> impl Iterator<Item = (State, &'a W, State)> {
        self.states().flat_map(move |source| {
            let weighted_row = self.row(source).iter().zip(weights);
            weighted_row.map(move |(&target, weight)| (source, weight, target))
        })
    }

    /// 1 for each accepting state and 0 for the rest, which is where a backward sum over paths begins.
    pub fn final_weights<W: Semiring>(&self) -> Vec<W> {
        self.accepting.iter().map(|&accepts| if accepts { W::one() } else { W::zero() }).collect()
    }

    /// The arcs read backwards. Loops are left out, and so is an arc that repeats its neighbour, as most arcs do.
    pub fn predecessors(&self) -> Predecessors {
        let arcs = self.states().rev().flat_map(|source| {
            let mut last = source;
            self.row(source).iter().filter_map(move |&target| {
                let is_needed = target != source && std::mem::replace(&mut last, target) != target;
                is_needed.then_some((source, target))
            })
        });
        Predecessors::new(self.state_count(), arcs)
    }

    /// For each state, the length of the shortest sequence that is accepted from it.
    pub fn distances_to_accept(&self) -> Distances {
        self.predecessors().distances(self.accepting_states())
    }
}
