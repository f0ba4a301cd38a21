//! Locally testable languages: membership depends only on the set of k-factors of `⋊ w ⋉`.
//!
//! A language is LT exactly when, for every idempotent e, the words `e x e` are idempotent and commute
//! (Brzozowski and Simon 1973). On the automaton (after Kim, McNaughton and McCloskey 1991, and Trahtman), take
//! distinct states p and q with a common loop, where p reaches q. Then q must not reach p, and after any word
//! either both can still reach q or neither. States that break the first condition are *twins*, and a word that breaks
//! the second shows a *drift*.

use super::components::Components;
use super::images::{Memory, memory};
use super::lookalikes::lookalikes;
use super::view::{ClassView, Route};
use super::witness::{Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    let Some((p, q)) = twins(view, &components)? else { return drift(view, &components) };
    let cycle = view.common_loop(p, q)?;
    let there = view.path(p, q);
    let back = view.path(q, p);
    lookalikes(view, p, [padded(&cycle, &[&there, &back]), padded(&cycle, &[&there, &back, &there])])
}

/// The words with `cycleⁿ` before, between and after them.
pub fn padded(cycle: &[Symbol], words: &[&[Symbol]]) -> Pumped {
    words.iter().fold(Pumped::default().repeating(cycle), |pumped, word| pumped.then(word).repeating(cycle))
}

/// Distinct states that reach each other and have a common loop.
pub fn twins(view: &ClassView, components: &Components) -> Result<Option<(State, State)>> {
    for component in components.of_several_states() {
        let inside = |state: State| components.together(state.index(), component[0].index());
        if let Memory::Endless(p, q) = memory(view, &component, inside)? {
            return Ok(Some((p, q)));
        }
    }
    Ok(None)
}

/// A witness against the second condition, in an automaton without twins.
pub fn drift(view: &ClassView, components: &Components) -> Result<Option<Witness>> {
    let predecessors = view.automaton.table().predecessors();
    for group in components.groups().rev().filter(|group| components.is_on_cycle(group[0] as usize)) {
        let goal: Vec<State> = group.iter().copied().map(State).collect();
        let distances = predecessors.distances(goal.iter().copied());
        let order = distances.nearest_first();
        view.spend(view.state_count() / 4 + order.len() * view.letters.len())?;
        let reaches = |state: State| distances.reaches_goal(state);
        let starts = looping_pairs(view, components, &order[goal.len()..], &goal)?;
        let may_drift = |&(p, q): &(State, State)| p != q && (reaches(p) || reaches(q));
        let step = |pair, letter| Some(view.step_both(pair, letter)).filter(may_drift);
        let Some(route) = view.find(starts, step, |(p, q)| reaches(p) != reaches(q))? else { continue };
        let Route { start: (p, q), word, end: (from_p, from_q) } = route;
        let cycle = view.common_loop(p, q)?;
        let there = view.path(p, q);
        let detour = [word, view.path(if reaches(from_p) { from_p } else { from_q }, q)].concat();
        let words = if reaches(from_p) {
            [padded(&cycle, &[&detour]), padded(&cycle, &[&detour, &detour])]
        } else {
            [padded(&cycle, &[&there, &detour]), padded(&cycle, &[&detour, &there])]
        };
        return lookalikes(view, p, words);
    }
    Ok(None)
}

/// The pairs of an earlier state and a state of the component `goal` that have a common loop.
fn looping_pairs(
    view: &ClassView,
    components: &Components,
    earlier: &[State],
    goal: &[State],
) -> Result<Vec<(State, State)>> {
    let earlier: Vec<State> = earlier.iter().copied().filter(|state| components.is_on_cycle(state.index())).collect();
    // A node is a pair, numbered by the places of its states in the two lists.
    let mut place = vec![0; view.state_count()];
    for (index, state) in earlier.iter().enumerate().chain(goal.iter().enumerate()) {
        place[state.index()] = index;
    }
    let pair = |node: usize| (earlier[node / goal.len()], goal[node % goal.len()]);
    let inner_step = |state: State, letter: usize| {
        let target = view.step(state, view.letters[letter]).index();
        components.together(state.index(), target).then(|| place[target])
    };
    let target = |node, letter| {
        let (p, q) = pair(node);
        Some(inner_step(p, letter)? * goal.len() + inner_step(q, letter)?)
    };
    let nodes = earlier.len() * goal.len();
    let pairs = Components::new(view, nodes, view.letters.len(), target)?;
    Ok((0..nodes).filter(|&node| pairs.is_on_cycle(node)).map(pair).collect())
}
