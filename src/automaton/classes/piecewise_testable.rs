//! Piecewise testable languages: membership depends only on a word's subsequences of up to k symbols.
//!
//! A language is PT exactly when its minimal automaton has no cycles but loops and is locally confluent
//! (Klíma and Polák 2013, "Alternative automata characterization of piecewise testable languages"). *Locally confluent*
//! means that after either of two letters, words of those two letters lead to one and the same state.

use super::components::Components;
use super::longest_paths::{Longest, LongestPaths};
use super::lookalikes::lookalikes;
use super::view::ClassView;
use super::witness::{Pumped, Witness};
use crate::automaton::State;
use crate::{Result, bits};
use std::hash::Hash;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    if let Some(component) = components.of_several_states().next() {
        let there = view.path(component[0], component[1]);
        let back = view.path(component[1], component[0]);
        let cycle = [&there[..], &back].concat();
        return lookalikes(view, component[0], [&[][..], &there].map(|end| Pumped::around(&[], &cycle, end)));
    }
    // Where the letters a and b come to rest from each state, filled in from the last states to the first.
    let mut rest = vec![State::START; view.state_count()];
    for (index, &b) in view.letters.iter().enumerate() {
        for &a in &view.letters[..index] {
            view.spend(view.state_count())?;
            for state in components.groups().map(|group| State(group[0])) {
                rest[state.index()] = state;
                let [after_a, after_b] = [a, b].map(|letter| rest[view.step(state, letter).index()]);
                if after_a != after_b && after_a != state && after_b != state {
                    return lookalikes(view, state, [a, b].map(|first| Pumped::around(&[first], &[a, b], &[])));
                }
                rest[state.index()] = if after_a == state { after_b } else { after_a };
            }
        }
    }
    Ok(None)
}

/// A set of letters, by their places in `ClassView::letters`. Its size is fixed, as a search holds millions of them.
type LetterSet = [u64; 2];

const MOST_LETTERS: usize = 2 * bits::BLOCK;

/// How far a path has got in cutting its word into blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockProgress<N> {
    node: N,
    seen: LetterSet,
    /// The letters that the open block must still get.
    lacking: LetterSet,
}

/// By Simon 1975 ("Piecewise testable events"), it is enough to compare words `u a v` and `u v`. They have the same
/// k-subsequences exactly when k blocks can be cut from `u` and `v`, outwards from `a`, each with all the
/// letters of the one before it. So k is one more than the most blocks around an `a` that matters.
pub fn raise_k(view: &ClassView, k: &mut usize) -> Result<()> {
    if view.letters.len() > MOST_LETTERS {
        return Err(view.refusal());
    }
    let arcs = |state| view.letters.iter().enumerate().map(move |(letter, &symbol)| (letter, view.step(state, symbol)));
    let mut incoming = vec![Vec::new(); view.state_count()];
    view.spend(4 * view.state_count() * view.letters.len())?;
    for state in view.states() {
        for (letter, target) in arcs(state) {
            incoming[target.index()].push((letter, state));
        }
    }
    let differ = |(p, q)| view.accepts(p) != view.accepts(q);
    // A first pass follows one path to each state and none onward. It is cheap, and leaves a good bound if the second is not.
    for all_paths in [false, true] {
        let backwards = |state: State| {
            let arcs = incoming[state.index()].iter().copied().enumerate();
            arcs.filter(move |&(index, (_, source))| all_paths || index == 0 || source == state).map(|(_, arc)| arc)
        };
        let forwards = |(p, q)| {
            let arcs = arcs(p).zip(arcs(q)).map(|((letter, p), (_, q))| (letter, (p, q)));
            arcs.filter(move |&(_, pair)| pair.0 != pair.1 && (all_paths || pair == (p, q)))
        };
        let mut before = LongestPaths::new();
        let mut after = LongestPaths::new();
        for state in view.states() {
            for (letter, target) in arcs(state).filter(|&(_, target)| target != state) {
                let Some(right) = most_blocks(view, &mut after, ((target, state), letter), forwards, differ)? else {
                    continue;
                };
                let left = most_blocks(view, &mut before, (state, letter), backwards, |state| state == State::START)?;
                *k = (left.unwrap_or(0) + right + 1).max(*k);
            }
        }
    }
    Ok(())
}

/// The most blocks on a path from a node to an end, the first of which holds the given letter.
fn most_blocks<N: Copy + Eq + Hash, A: Iterator<Item = (usize, N)>>(
    view: &ClassView,
    paths: &mut LongestPaths<BlockProgress<N>>,
    (start, letter): (N, usize),
    arcs: impl Fn(N) -> A,
    is_end: impl Fn(N) -> bool,
) -> Result<Option<usize>> {
    let mut first = LetterSet::default();
    bits::insert(&mut first, letter);
    let root = BlockProgress { node: start, seen: first, lacking: first };
    let longest = paths.longest(view, root, |&BlockProgress { node, seen, lacking }, next| {
        // The letters that loop on the node can be had without leaving it.
        let mut loops = LetterSet::default();
        for (letter, _) in arcs(node).filter(|&(_, target)| target == node) {
            bits::insert(&mut loops, letter);
        }
        let closes_block = bits::is_subset(&lacking, &loops);
        let mut lacking = if closes_block { seen } else { lacking };
        bits::difference_with(&mut lacking, &loops);
        for (letter, target) in arcs(node).filter(|&(_, target)| target != node) {
            let mut onward = BlockProgress { node: target, seen, lacking };
            bits::insert(&mut onward.seen, letter);
            bits::remove(&mut onward.lacking, letter);
            next.push(onward);
        }
        Ok((closes_block.into(), is_end(node)))
    });
    Ok(if let Longest::Weight(Some(blocks)) = longest? { Some(blocks as usize) } else { None })
}
