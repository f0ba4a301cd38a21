//! Backward reachability: which states lead to a goal, and in how few arcs.

use super::{ByState, State};

/// The distance of a state from which no goal can be reached.
const UNREACHABLE: u32 = u32::MAX;

/// The arcs of a graph read backwards, without their labels.
pub struct Predecessors(ByState<State>);

impl Predecessors {
    /// Each arc is a source and a target.
    pub fn new(state_count: usize, arcs: impl Iterator<Item = (State, State)> + Clone) -> Self {
        Self(ByState::new(state_count, arcs.map(|(source, target)| (target, source))))
    }

    /// The sources of the arcs into a state, in the order in which the arcs were given.
    #[inline]
    pub fn of(&self, state: State) -> &[State] {
        self.0.of(state)
    }

    /// How far each state is from the nearest of these goals.
    pub fn distances(&self, goals: impl IntoIterator<Item = State>) -> Distances {
        let mut distances = Distances { by_state: vec![UNREACHABLE; self.0.state_count()], nearest_first: Vec::new() };
        for goal in goals {
            distances.record(goal, 0);
        }
        let mut next_turn = 0;
        while let Some(&state) = distances.nearest_first.get(next_turn) {
            next_turn += 1;
            let one_further = distances.by_state[state.index()] + 1;
            for &source in self.of(state) {
                distances.record(source, one_further);
            }
        }
        distances
    }
}

/// For each state, the fewest arcs from it to a goal.
pub struct Distances {
    by_state: Vec<u32>,
    nearest_first: Vec<State>,
}

impl Distances {
    /// `None` if the state reaches no goal. A goal is at distance 0.
    #[inline]
    pub fn of(&self, state: State) -> Option<u32> {
        Some(self.by_state[state.index()]).filter(|&distance| distance != UNREACHABLE)
    }

    #[inline]
    pub fn reaches_goal(&self, state: State) -> bool {
        self.of(state).is_some()
    }

    /// Whether `state` is nearer to a goal than `other`, which may reach none.
    #[inline]
    pub fn is_nearer(&self, state: State, other: State) -> bool {
        self.by_state[state.index()] < self.by_state[other.index()]
    }

    /// The states that reach a goal, starting with the goals in their given order.
    pub fn nearest_first(&self) -> &[State] {
        &self.nearest_first
    }

    /// The search is breadth-first, so the first distance found for a state is the least.
    #[inline]
    fn record(&mut self, state: State, distance: u32) {
        if !self.reaches_goal(state) {
            self.by_state[state.index()] = distance;
            self.nearest_first.push(state);
        }
    }
}
