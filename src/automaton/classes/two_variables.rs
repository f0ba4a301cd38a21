//! FO2: the languages of first-order sentences that have precedence and only two variables, which they may reuse.
//!
//! They are those whose monoid is in DA (Thérien and Wilke 1998): for large n, `xⁿ y xⁿ` acts as `xⁿ` whenever all
//! letters of y occur in x. On the automaton, no distinct states p and q may have a common loop x whose letters can
//! also lead from p to q. By induction on y it is enough that y is one letter, so only the pairs that words reach
//! from a state and its successor need a look.

use super::components::Components;
use super::locally_testable::padded;
use super::lookalikes::lookalikes;
use super::view::{ClassView, LOOKUP};
use super::witness::Witness;
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;
use std::collections::BTreeMap;

/// Pairs of distinct states, with the arcs on which the first stays in its component.
struct Pairs {
    pairs: Numbering<(State, State)>,
    /// A row for each pair, with its target by each letter.
    targets: Vec<Option<u32>>,
}

impl Pairs {
    fn new(view: &ClassView) -> Result<Self> {
        let components = Components::of_states(view)?;
        let stays = |state: State, letter| components.together(state.index(), view.step(state, letter).index());
        let mut pairs = Numbering::default();
        // A letter of a loop on a state that is a component by itself cannot lead anywhere else.
        for component in components.of_several_states() {
            view.spend(LOOKUP * component.len() * view.letters.len())?;
            for &letter in view.letters.iter().filter(|&&letter| component.iter().any(|&state| stays(state, letter))) {
                for &state in component.iter().filter(|&&state| view.step(state, letter) != state) {
                    pairs.insert((state, view.step(state, letter)));
                }
            }
        }
        let mut targets = Vec::new();
        while let Some((_, pair)) = pairs.visit() {
            view.spend(LOOKUP * view.letters.len())?;
            view.expect_few_nodes(pairs.len())?;
            for &letter in &view.letters {
                let next = view.step_both(pair, letter);
                targets.push((stays(pair.0, letter) && next.0 != next.1).then(|| pairs.number(next)));
            }
        }
        Ok(Self { pairs, targets })
    }
}

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let Pairs { pairs, targets } = Pairs::new(view)?;
    let width = view.letters.len();
    let target = |pair: usize, letter: usize| targets[pair * width + letter].map(|next| next as usize);
    let components = Components::new(view, pairs.len(), width, target)?;
    for group in components.groups().rev().filter(|group| components.is_on_cycle(group[0] as usize)) {
        // Each letter of the group's loops, with a pair from which it stays in the group.
        let mut loop_letters = BTreeMap::new();
        for &pair in group {
            let stays = |&letter: &usize| {
                target(pair as usize, letter).is_some_and(|next| components.together(pair as usize, next))
            };
            loop_letters.extend((0..width).filter(stays).map(|letter| (view.letters[letter], *pairs.key(pair))));
        }
        let (p, q) = *pairs.key(group[0]);
        let step = |state, letter| loop_letters.contains_key(&letter).then(|| view.step(state, letter));
        if let Some(route) = view.find([p], step, |state| state == q)? {
            let cycle = loop_with_letters(view, (p, q), &route.word, &loop_letters)?;
            return lookalikes(view, p, [padded(&cycle, &[]), padded(&cycle, &[&route.word])]);
        }
    }
    Ok(None)
}

/// A common loop of two states that has every letter of the word.
fn loop_with_letters(
    view: &ClassView,
    home: (State, State),
    word: &[Symbol],
    sources: &BTreeMap<Symbol, (State, State)>,
) -> Result<Vec<Symbol>> {
    let step = |pair, letter| Some(view.step_both(pair, letter)).filter(|_| sources.contains_key(&letter));
    let between = |from, to| Ok::<_, crate::Error>(view.find([from], step, |pair| pair == to)?.map(|route| route.word));
    let mut cycle = Vec::new();
    for &letter in word {
        if !cycle.contains(&letter) {
            let source = sources[&letter];
            cycle.extend(between(home, source)?.unwrap_or_default());
            cycle.push(letter);
            cycle.extend(between(view.step_both(source, letter), home)?.unwrap_or_default());
        }
    }
    Ok(cycle)
}
