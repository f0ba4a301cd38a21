//! Star-free languages: those that first-order logic with precedence defines.
//!
//! A language is star-free exactly when its minimal automaton has no counter: no word that moves some states
//! round in a circle (Schützenberger 1965; McNaughton and Papert 1971). Such a word permutes one of the
//! images, and there are far fewer of those than elements of the monoid.

use super::graph::Components;
use super::images::Images;
use super::machine::Machine;
use super::{Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::BreadthFirst;

/// About how many steps go to trying short words. An automaton with too many images nearly always has a short counter.
const FIRST_LOOK: usize = 20_000;

pub fn witness(machine: &Machine) -> Result<Option<Witness>> {
    let components = machine.components()?;
    if components.tangles().next().is_none() {
        return Ok(None);
    }
    let mut words = vec![Vec::new()];
    for index in 0..(FIRST_LOOK / machine.len()).clamp(machine.letters.len(), 256.max(machine.letters.len())) {
        let word =
            [&words[index / machine.letters.len()][..], &[machine.letters[index % machine.letters.len()]]].concat();
        if let Some(witness) = counter(machine, &word)? {
            return Ok(Some(witness));
        }
        words.push(word);
    }
    for tangle in components.tangles() {
        let first = tangle[0].index();
        let images = Images::new(machine, tangle, |state| components.together(state.index(), first))?;
        for image in images.recurrent() {
            if let Some(witness) = permutation(machine, &images, image)? {
                return Ok(Some(witness));
            }
        }
    }
    Ok(None)
}

/// Carries an order of the image's states through its component. If two words bring different
/// orders to one image, one of them comes back as a counter.
fn permutation(machine: &Machine, images: &Images, root: usize) -> Result<Option<Witness>> {
    let (mut search, mut orders) = (BreadthFirst::new([root]), vec![Box::<[State]>::from(images.states(root))]);
    while let Some(current) = search.pop() {
        for (letter, target) in images.inner_arcs(search.keys()[current]) {
            machine.spend(orders[current].len())?;
            let order = machine.step_all(&orders[current], letter);
            let (number, new) = search.reach(current, letter, target);
            if new {
                orders.push(order);
            } else if order != orders[number] {
                let back = if target == root { Vec::new() } else { images.path(machine, target, root)? };
                let direct = [search.trail(number), back.clone()].concat();
                let other = [search.trail(current), vec![letter], back].concat();
                return Ok(counter(machine, &direct)?.or(counter(machine, &other)?));
            }
        }
    }
    Ok(None)
}

/// The witness from a word, if it moves some states round in a circle.
fn counter(machine: &Machine, word: &[Symbol]) -> Result<Option<Witness>> {
    machine.spend(machine.len() * word.len())?;
    let next = |state| machine.automaton.run(state, word);
    let circles = Components::new(machine, machine.len(), 1, |state, _| Some(next(State(state as u32)).index()))?;
    let Some(circle) = circles.tangles().next() else { return Ok(None) };
    let (suffix, _) = machine.separator(circle[0], next(circle[0]))?;
    let accepts = |state| machine.accepts(machine.automaton.run(state, &suffix));
    let state = circle.iter().find(|&&state| accepts(state) && !accepts(next(state)));
    let word = state.map(|&state| Pumped::around(&machine.access(state), word, &suffix));
    Ok(word.map(|word| Witness::Counter { word, period: circle.len() }))
}
