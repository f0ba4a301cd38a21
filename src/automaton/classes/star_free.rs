//! Star-free languages: those that first-order logic with precedence defines.
//!
//! A language is star-free exactly when its minimal automaton has no counter: no word that moves some states
//! round in a circle (Schützenberger 1965; McNaughton and Papert 1971). Such a word permutes one of the
//! images, and there are far fewer of those than elements of the monoid.

use super::components::Components;
use super::images::Images;
use super::view::ClassView;
use super::witness::{Pumped, Witness};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::BreadthFirst;

/// About how many steps go to trying short words. An automaton with too many images nearly always has a short counter.
const FIRST_LOOK: usize = 20_000;
const MOST_SHORT_WORDS: usize = 256;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    if components.of_several_states().next().is_none() {
        return Ok(None);
    }
    if let Some(witness) = short_counter(view)? {
        return Ok(Some(witness));
    }
    for component in components.of_several_states() {
        let first = component[0].index();
        let images = Images::new(view, component, |state| components.together(state.index(), first))?;
        for image in images.recurrent() {
            if let Some(witness) = permutation(view, &images, image)? {
                return Ok(Some(witness));
            }
        }
    }
    Ok(None)
}

/// Tries every letter, and then a few longer words in order.
fn short_counter(view: &ClassView) -> Result<Option<Witness>> {
    let letters = &view.letters;
    let tries = (FIRST_LOOK / view.state_count()).min(MOST_SHORT_WORDS).max(letters.len());
    let mut words = vec![Vec::new()];
    for index in 0..tries {
        let mut word = words[index / letters.len()].clone();
        word.push(letters[index % letters.len()]);
        if let Some(witness) = counter(view, &word)? {
            return Ok(Some(witness));
        }
        words.push(word);
    }
    Ok(None)
}

/// Carries an order of the image's states through its component. If two words bring different
/// orders to one image, one of them comes back as a counter.
fn permutation(view: &ClassView, images: &Images, root: usize) -> Result<Option<Witness>> {
    let mut search = BreadthFirst::new([root]);
    let mut orders = vec![Box::<[State]>::from(images.states(root))];
    while let Some(current) = search.pop() {
        for (letter, target) in images.inner_arcs(search.keys()[current]) {
            view.spend(orders[current].len())?;
            let order = view.step_all(&orders[current], letter);
            let (number, is_new) = search.reach(current, letter, target);
            if is_new {
                orders.push(order);
            } else if order != orders[number] {
                let back = if target == root { Vec::new() } else { images.path(view, target, root)? };
                let direct = [search.trail(number), back.clone()].concat();
                let other = [search.trail(current), vec![letter], back].concat();
                return Ok(counter(view, &direct)?.or(counter(view, &other)?));
            }
        }
    }
    Ok(None)
}

/// The witness from a word, if it moves some states round in a circle.
fn counter(view: &ClassView, word: &[Symbol]) -> Result<Option<Witness>> {
    view.spend(view.state_count() * word.len())?;
    let next = |state| view.automaton.run(state, word);
    let circles = Components::new(view, view.state_count(), 1, |state, _| Some(next(State(state as u32)).index()))?;
    let Some(circle) = circles.of_several_states().next() else { return Ok(None) };
    let (suffix, _) = view.separator(circle[0], next(circle[0]))?;
    let accepts = |state| view.accepts(view.automaton.run(state, &suffix));
    let state = circle.iter().find(|&&state| accepts(state) && !accepts(next(state)));
    let word = state.map(|&state| Pumped::around(&view.word_to(state), word, &suffix));
    Ok(word.map(|word| Witness::Counter { word, period: circle.len() }))
}
