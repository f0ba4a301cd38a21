//! The classes that look only at the edges of a word: its last k symbols (definite), its first k (reverse definite),
//! or both (generalized definite). The two edges may overlap, and a word of fewer symbols is seen whole.
//!
//! A state *forgets* within k if, from it, `a v` and `v` lead to the same state for every letter a and every v of k
//! letters. Dropping one letter at a time, only the last k letters of any word from that state then matter. So a
//! language is definite if its start forgets, and generalized definite if every state on a cycle does. It is reverse
//! definite if only sinks lie on cycles.

use super::components::Components;
use super::longest_paths::{Longest, LongestPaths};
use super::lookalikes::lookalikes;
use super::state_set::{StateSet, state_set};
use super::view::{ClassView, LOOKUP};
use super::witness::{Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use rustc_hash::FxHashSet;

type Pair = (State, State);

/// The pairs of distinct states to which the letters lead from this pair.
fn distinct_successors<'a>(view: &'a ClassView, pair: Pair) -> impl Iterator<Item = Pair> + 'a {
    view.letters.iter().map(move |&letter| view.step_both(pair, letter)).filter(|(p, q)| p != q)
}

enum Forgetting {
    Within(usize),
    /// After this letter, some word leads to this pair, which has a common loop.
    Never(Symbol, Pair),
}

fn forgetting(view: &ClassView, paths: &mut LongestPaths<Pair>, state: State) -> Result<Forgetting> {
    let mut most = 0;
    view.spend(view.letters.len())?;
    for &letter in view.letters.iter().filter(|&&letter| view.step(state, letter) != state) {
        let longest = paths.longest(view, (state, view.step(state, letter)), |&pair, next| {
            view.spend(view.letters.len())?;
            next.extend(distinct_successors(view, pair));
            Ok((1, true))
        });
        match longest? {
            Longest::Weight(pairs) => most = most.max(pairs.unwrap_or(0) as usize),
            Longest::Cycle(pair) => return Ok(Forgetting::Never(letter, pair)),
        }
    }
    Ok(Forgetting::Within(most))
}

/// Two words from the state that differ only in a first letter, and end in any number of repetitions.
fn remembered(view: &ClassView, paths: &mut LongestPaths<Pair>, state: State) -> Result<Option<[Pumped; 2]>> {
    let Forgetting::Never(letter, goal) = forgetting(view, paths, state)? else { return Ok(None) };
    let step = |pair, letter| Some(view.step_both(pair, letter)).filter(|(p, q)| p != q);
    let route = view.find([(state, view.step(state, letter))], step, |pair| pair == goal)?;
    let word = route.map(|route| route.word).unwrap_or_default();
    let ending = Pumped::around(&word, &view.common_loop(goal.0, goal.1)?, &[]);
    Ok(Some([Pumped::default().then(&[letter]).joined(&ending), ending]))
}

pub fn witness_against_end(view: &ClassView) -> Result<Option<Witness>> {
    let Some(words) = remembered(view, &mut LongestPaths::new(), State::START)? else { return Ok(None) };
    lookalikes(view, State::START, words)
}

pub fn raise_k_for_end(view: &ClassView, k: &mut usize) -> Result<()> {
    if let Forgetting::Within(length) = forgetting(view, &mut LongestPaths::new(), State::START)? {
        *k = length.max(*k);
    }
    Ok(())
}

/// The most symbols that can be read before a sink is reached.
fn way_to_sink(view: &ClassView) -> Result<Longest<State>> {
    LongestPaths::new().longest(view, State::START, |&state, next| {
        let is_sink = view.automaton.is_sink(state);
        next.extend(view.automaton.row(state).iter().filter(|_| !is_sink));
        Ok((u32::from(!is_sink), true))
    })
}

pub fn witness_against_start(view: &ClassView) -> Result<Option<Witness>> {
    let Longest::Cycle(state) = way_to_sink(view)? else { return Ok(None) };
    let cycle = view.common_loop(state, state)?;
    // The automaton is minimal, so a state that is no sink leads to the other verdict too.
    let change = view.automaton.path(state, |other| view.accepts(other) != view.accepts(state)).unwrap_or_default();
    lookalikes(view, state, [&[][..], &change].map(|end| Pumped::around(&[], &cycle, end)))
}

pub fn raise_k_for_start(view: &ClassView, k: &mut usize) -> Result<()> {
    if let Longest::Weight(Some(length)) = way_to_sink(view)? {
        *k = (length as usize).max(*k);
    }
    Ok(())
}

pub fn witness_against_both(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    let mut paths = LongestPaths::new();
    // If one state forgets, so do all that it reaches.
    let firsts = components.groups().rev().filter_map(|group| group.iter().copied().min().map(State));
    for state in firsts.filter(|state| components.is_on_cycle(state.index())) {
        if let Some(words) = remembered(view, &mut paths, state)? {
            let start = Pumped::default().repeating(&view.common_loop(state, state)?);
            return lookalikes(view, state, words.map(|word| start.clone().joined(&word)));
        }
    }
    Ok(None)
}

/// A k is enough if each state after k symbols forgets within k, and if a word whose edges overlap gets the verdict
/// of the two edges side by side.
pub fn raise_k_for_both(view: &ClassView, k: &mut usize) -> Result<()> {
    let mut paths = LongestPaths::new();
    // The states after each number of symbols.
    let mut layers = vec![state_set([State::START].into_iter())];
    loop {
        while let Some(last) = layers.last().filter(|_| layers.len() <= *k) {
            view.spend(LOOKUP * last.len() * view.letters.len())?;
            layers.push(state_set(last.iter().flat_map(|&state| view.automaton.row(state)).copied()));
        }
        if all_forget(view, &mut paths, &layers[*k], *k)? && overlaps_agree(view, &layers, *k)? {
            return Ok(());
        }
        *k += 1;
    }
}

fn all_forget(view: &ClassView, paths: &mut LongestPaths<Pair>, states: &[State], k: usize) -> Result<bool> {
    for &state in states {
        if !matches!(forgetting(view, paths, state)?, Forgetting::Within(length) if length <= k) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `x y z` and `x y y z` get the same verdict whenever `x y` and `y z` have k symbols.
fn overlaps_agree(view: &ClassView, layers: &[StateSet], k: usize) -> Result<bool> {
    for overlap in 1..=k {
        // Guessing the state after `x y` lets both copies of `y` be read at once.
        for &guess in &layers[k] {
            let before = layers[k - overlap].iter().map(|&state| (state, guess));
            let mut pairs = after_any_word(view, before.collect(), overlap)?;
            pairs.retain(|&(state, _)| state == guess);
            let ends = after_any_word(view, pairs, k - overlap)?;
            if ends.iter().any(|&(p, q)| view.accepts(p) != view.accepts(q)) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The pairs to which words of this length lead, without those that have merged on the way.
fn after_any_word(view: &ClassView, mut pairs: FxHashSet<Pair>, length: usize) -> Result<FxHashSet<Pair>> {
    for _ in 0..length {
        view.spend(1 + LOOKUP * pairs.len() * view.letters.len())?;
        pairs = pairs.into_iter().flat_map(|pair| distinct_successors(view, pair)).collect();
    }
    Ok(pairs)
}
