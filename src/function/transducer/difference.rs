//! The two ways in which transducers can differ on a word. Each search finds the shortest such word, and of
//! those the first in alphabet order.
//!
//! Either only one has an output, so that their *domains* differ, which a subset construction finds. Or a path of each
//! writes something else, which shows in the *lead*: how far one path's output runs ahead of the other's.

use super::builder::expect_room;
use super::relation::Relation;
use crate::alphabet::Symbol;
use crate::automaton::kernel::{Numbering, WordGraph, first_word};
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashMap;

/// This many members of subsets take about the room of one state.
const MEMBERS_PER_STATE: usize = 16;

fn expect_few_states(states: usize, watch: &Watch) -> Result<()> {
    watch.within(Limit::States, states as u64, "comparing these functions", "compare fewer rules at a time")
}

/// The first word of at most `longest` symbols for which just one of the two has an output.
pub fn first_in_one_domain(machines: [&Relation; 2], longest: usize, watch: &Watch) -> Result<Option<Vec<Symbol>>> {
    let starts = machines.map(|machine| machine.starts().map(|(state, _)| state).collect());
    let mut graph = SubsetPairs { machines, subsets: Numbering::starting_with(starts), states_held: 0, watch };
    first_word(&mut graph, 0, machines[0].alphabet.symbols(), longest)
}

/// A node is the number of a pair of subsets: for each machine, the states in which a word can end.
struct SubsetPairs<'a> {
    machines: [&'a Relation; 2],
    subsets: Numbering<[Vec<u32>; 2]>,
    states_held: usize,
    watch: &'a Watch,
}

impl WordGraph for SubsetPairs<'_> {
    type Node = u32;

    fn follow(&mut self, &node: &u32, symbol: Symbol) -> Result<Option<u32>> {
        expect_few_states(self.states_held, self.watch)?;
        let next = [0, 1].map(|side| self.machines[side].successors(&self.subsets.key(node)[side], symbol));
        let members = next[0].len() + next[1].len();
        let (number, is_new) = self.subsets.insert(next);
        if is_new {
            self.states_held += 1 + members / MEMBERS_PER_STATE;
        }
        Ok(is_new.then_some(number))
    }

    fn is_goal(&self, &node: &u32) -> bool {
        let accepts =
            |side: usize| self.subsets.key(node)[side].iter().any(|&state| self.machines[side].is_final(state));
        accepts(0) != accepts(1)
    }
}

/// The first word for which a path of each writes a different output.
/// A relation is a function just when it has no such word against itself.
pub fn first_with_unequal_outputs(machines: [&Relation; 2], watch: &Watch) -> Result<Option<Vec<Symbol>>> {
    let mut graph =
        PathPairs { machines, leads: Numbering::starting_with(Lead::NONE), seen: FxHashMap::default(), watch };
    let mut starts = Vec::new();
    for (ours, our_output) in machines[0].starts() {
        expect_room(starts.len(), watch)?;
        for (theirs, their_output) in machines[1].starts() {
            starts.extend(graph.reach([ours, theirs], NO_LEAD, [our_output, their_output]));
        }
    }
    first_word(&mut graph, starts, machines[0].alphabet.symbols(), usize::MAX)
}

#[derive(PartialEq, Eq, Hash)]
enum Lead {
    /// What each path has written beyond what both have. At least one of the two is empty.
    Surplus([Vec<Symbol>; 2]),
    /// They have written different symbols in one place, which nothing can mend.
    Mismatch,
}

/// The number of [`Lead::NONE`].
const NO_LEAD: u32 = 0;

impl Lead {
    const NONE: Self = Self::Surplus([Vec::new(), Vec::new()]);

    fn after(&self, outputs: [&[Symbol]; 2]) -> Self {
        let Self::Surplus(surplus) = self else { return Self::Mismatch };
        let [ours, theirs] = [0, 1].map(|side| [&surplus[side], outputs[side]].concat());
        let overlap = ours.len().min(theirs.len());
        if ours[..overlap] != theirs[..overlap] {
            return Self::Mismatch;
        }
        Self::Surplus([ours[overlap..].to_vec(), theirs[overlap..].to_vec()])
    }
}

/// Where a path of each machine stands after the same word, and the number of their lead.
#[derive(Clone, Copy)]
struct PathPair {
    states: [u32; 2],
    lead: u32,
}

/// A node is the pairs of paths that read one word, without those that an earlier word makes needless.
///
/// Any way on from a pair of states evens out at most one lead. So of the first two leads that reach
/// a pair, one fails wherever a later one would, and later ones need no visit.
struct PathPairs<'a> {
    machines: [&'a Relation; 2],
    leads: Numbering<Lead>,
    /// For a pair of states, the first lead that reached it and perhaps a second.
    seen: FxHashMap<[u32; 2], (u32, Option<u32>)>,
    watch: &'a Watch,
}

impl PathPairs<'_> {
    /// The paths that had this lead and then wrote `outputs`, unless they need no visit.
    fn reach(&mut self, states: [u32; 2], lead: u32, outputs: [&[Symbol]; 2]) -> Option<PathPair> {
        let known = self.seen.get(&states).copied();
        if known.is_some_and(|(_, second)| second.is_some()) {
            return None;
        }
        let stays_level = lead == NO_LEAD && outputs[0] == outputs[1];
        let lead = if stays_level { NO_LEAD } else { self.leads.number(self.leads.key(lead).after(outputs)) };
        match known {
            Some((first, _)) if first == lead => return None,
            Some((first, _)) => self.seen.insert(states, (first, Some(lead))),
            None => self.seen.insert(states, (lead, None)),
        };
        Some(PathPair { states, lead })
    }

    fn can_end_unequal(&self, &PathPair { states, lead }: &PathPair) -> bool {
        let lead = self.leads.key(lead);
        self.machines[0].final_outputs(states[0]).any(|ours| {
            self.machines[1].final_outputs(states[1]).any(|theirs| lead.after([ours, theirs]) != Lead::NONE)
        })
    }
}

impl WordGraph for PathPairs<'_> {
    type Node = Vec<PathPair>;

    fn follow(&mut self, pairs: &Self::Node, symbol: Symbol) -> Result<Option<Self::Node>> {
        expect_few_states(self.seen.len(), self.watch)?;
        let [our_machine, their_machine] = self.machines;
        let mut next = Vec::new();
        for &PathPair { states, lead } in pairs {
            for ours in our_machine.arcs_on(states[0], symbol) {
                for theirs in their_machine.arcs_on(states[1], symbol) {
                    next.extend(self.reach([ours.to, theirs.to], lead, [ours.output, theirs.output]));
                }
            }
        }
        Ok((!next.is_empty()).then_some(next))
    }

    fn is_goal(&self, pairs: &Self::Node) -> bool {
        pairs.iter().any(|pair| self.can_end_unequal(pair))
    }
}
