//! Locally testable languages: membership depends only on the set of k-factors of `⋊ w ⋉`.
//!
//! A language is LT exactly when, for every idempotent e, the words `e x e` are idempotent and commute
//! (Brzozowski and Simon 1973). On the automaton (after Kim, McNaughton and McCloskey 1991, and Trahtman), take
//! distinct states p and q with a common loop, where p reaches q. Then q must not reach p, and after any word
//! either both can still reach q or neither.

use super::graph::Components;
use super::images::{Memory, memory};
use super::machine::Machine;
use super::{Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;

pub fn witness(machine: &Machine) -> Result<Option<Witness>> {
    let components = machine.components()?;
    let Some((p, q)) = twins(machine, &components)? else { return drift(machine, &components) };
    let (cycle, there, back) = (machine.common_loop(p, q)?, machine.path(p, q), machine.path(q, p));
    machine.lookalikes(p, [padded(&cycle, &[&there, &back]), padded(&cycle, &[&there, &back, &there])])
}

/// The words with `cycleⁿ` before, between and after them.
pub fn padded(cycle: &[Symbol], words: &[&[Symbol]]) -> Pumped {
    words.iter().fold(Pumped::default().repeating(cycle), |pumped, word| pumped.then(word).repeating(cycle))
}

/// Distinct states that reach each other and have a common loop.
pub fn twins(machine: &Machine, components: &Components) -> Result<Option<(State, State)>> {
    for tangle in components.tangles() {
        let inside = |state: State| components.together(state.index(), tangle[0].index());
        if let Memory::Endless(p, q) = memory(machine, &tangle, inside)? {
            return Ok(Some((p, q)));
        }
    }
    Ok(None)
}

/// A witness against the second condition, in an automaton without twins.
pub fn drift(machine: &Machine, components: &Components) -> Result<Option<Witness>> {
    let predecessors = machine.automaton.table().predecessors();
    for group in components.groups().rev().filter(|group| components.is_on_cycle(group[0] as usize)) {
        let goal: Vec<State> = group.iter().copied().map(State).collect();
        let distances = predecessors.distances(goal.iter().copied());
        let order = distances.nearest_first();
        machine.spend(machine.len() / 4 + order.len() * machine.letters.len())?;
        let reaches = |state: State| distances.reaches_goal(state);
        let starts = looping_pairs(machine, components, &order[goal.len()..], &goal)?;
        let step = |(p, q), letter| {
            Some((machine.step(p, letter), machine.step(q, letter)))
                .filter(|&(p, q)| p != q && (reaches(p) || reaches(q)))
        };
        let Some(((p, q), word, (from_p, from_q))) = machine.find(starts, step, |(p, q)| reaches(p) != reaches(q))?
        else {
            continue;
        };
        let (cycle, there) = (machine.common_loop(p, q)?, machine.path(p, q));
        let detour = [word, machine.path(if reaches(from_p) { from_p } else { from_q }, q)].concat();
        let words = if reaches(from_p) {
            [padded(&cycle, &[&detour]), padded(&cycle, &[&detour, &detour])]
        } else {
            [padded(&cycle, &[&there, &detour]), padded(&cycle, &[&detour, &there])]
        };
        return machine.lookalikes(p, words);
    }
    Ok(None)
}

/// The pairs of an earlier state and a state of the component `goal` that have a common loop.
fn looping_pairs(
    machine: &Machine,
    components: &Components,
    earlier: &[State],
    goal: &[State],
) -> Result<Vec<(State, State)>> {
    let earlier: Vec<State> = earlier.iter().copied().filter(|state| components.is_on_cycle(state.index())).collect();
    let mut place = vec![0; machine.len()];
    earlier.iter().enumerate().chain(goal.iter().enumerate()).for_each(|(index, state)| place[state.index()] = index);
    let pair = |node: usize| (earlier[node / goal.len()], goal[node % goal.len()]);
    let inner_step = |state: State, letter: usize| {
        let target = machine.step(state, machine.letters[letter]).index();
        components.together(state.index(), target).then(|| place[target])
    };
    let target =
        |node, letter| Some(inner_step(pair(node).0, letter)? * goal.len() + inner_step(pair(node).1, letter)?);
    let nodes = earlier.len() * goal.len();
    let pairs = Components::new(machine, nodes, machine.letters.len(), target)?;
    Ok((0..nodes).filter(|&node| pairs.is_on_cycle(node)).map(pair).collect())
}
