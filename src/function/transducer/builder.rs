//! Putting a relation together.

use super::relation::{Relation, StoredArc};
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::{ByState, Predecessors, State};
use crate::function::pool::{Pool, Span};
use crate::{Limit, Result, Watch};
use std::sync::Arc;

/// Takes starts, arcs and ends in any order. Every state that they name should be reachable from a start.
pub struct RelationBuilder {
    alphabet: Arc<Alphabet>,
    pool: Pool<Symbol>,
    starts: Vec<(u32, Span)>,
    arcs: Vec<(u32, StoredArc)>,
    ends: Vec<(u32, Span)>,
}

/// Fails if cancelled, or if a construction holds more arcs, or things of their size, than the limit.
pub fn expect_room(arcs: usize, watch: &Watch) -> Result<()> {
    let advice = "use shorter contexts or fewer rules at a time, or fewer symbols with `only`";
    watch.within(Limit::Items, arcs as u64, "this function's table of arcs", advice)
}

impl RelationBuilder {
    pub fn new(alphabet: &Arc<Alphabet>) -> Self {
        // The pool starts with every symbol, so that the commonest outputs take no room.
        let pool = Pool::holding(alphabet.all().iter().collect());
        Self { alphabet: alphabet.clone(), pool, starts: Vec::new(), arcs: Vec::new(), ends: Vec::new() }
    }

    /// Lets a path start in this state by writing `output`.
    pub fn start(&mut self, state: u32, output: &[Symbol]) {
        let output = self.store(output);
        self.starts.push((state, output));
    }

    pub fn arc(&mut self, from: u32, input: Symbol, output: &[Symbol], to: u32) {
        let output = self.store(output);
        self.arcs.push((from, StoredArc { input, to, output }));
    }

    /// Lets a path end in this state by writing `output`.
    pub fn end(&mut self, state: u32, output: &[Symbol]) {
        let output = self.store(output);
        self.ends.push((state, output));
    }

    /// Fails if cancelled, or if the relation has grown past the limit.
    pub fn check(&self, watch: &Watch) -> Result<()> {
        expect_room(self.arcs.len().max(self.pool.len()), watch)
    }

    /// Keeps the states that lead to a final one, in their order.
    pub fn build(mut self) -> Relation {
        let numbers = self.numbers_of_useful_states();
        let number = |state: u32| numbers[state as usize];
        let state_count = numbers.iter().flatten().count();
        self.arcs.sort_by_key(|(from, arc)| (*from, arc.input));
        let arcs = self.arcs.iter().filter_map(|&(from, arc)| {
            let renumbered = StoredArc { to: number(arc.to)?, ..arc };
            Some((State(number(from)?), renumbered))
        });
        let ends = self.ends.iter().filter_map(|&(state, output)| Some((State(number(state)?), output)));
        Relation {
            starts: self.starts.iter().filter_map(|&(state, output)| Some((number(state)?, output))).collect(),
            arcs: ByState::new(state_count, arcs),
            ends: ByState::new(state_count, ends),
            alphabet: self.alphabet,
            pool: self.pool,
            is_total: false,
        }
    }

    /// For each state that leads to a final one, its number among those that do.
    fn numbers_of_useful_states(&self) -> Vec<Option<u32>> {
        let at_edges = self.starts.iter().chain(&self.ends).map(|&(state, _)| state);
        let on_arcs = self.arcs.iter().map(|(from, arc)| arc.to.max(*from));
        let state_count = at_edges.chain(on_arcs).max().map_or(0, |last| last + 1);
        let arcs = self.arcs.iter().map(|(from, arc)| (State(*from), State(arc.to)));
        let finals = self.ends.iter().map(|&(state, _)| State(state));
        let distances = Predecessors::new(state_count as usize, arcs).distances(finals);
        let mut fresh = 0..;
        (0..state_count).map(|state| distances.of(State(state)).and_then(|_| fresh.next())).collect()
    }

    fn store(&mut self, output: &[Symbol]) -> Span {
        match output {
            [symbol] => Span::single(symbol.0.into()),
            _ => self.pool.store(output.iter().copied()),
        }
    }
}
