//! Words outside a language that no ban on factors can shut out, however long the ban.
//!
//! Such words have, for every n, only n-factors that the language's words have too. They are found as one word with
//! repeated parts, which is read on live states of the language's automaton. A window of n symbols never sees both
//! sides of `xⁿ`, so there the reading may *jump* between any two states on which x loops. If no such word exists,
//! bans of some one length are enough, since every long stretch has a place where a loop can be put in unnoticed.

use super::class::Class;
use super::components::Components;
use super::view::{ClassView, LOOKUP};
use super::witness::Pumped;
use crate::alphabet::Symbol;
use crate::automaton::kernel::Numbering;
use crate::automaton::{Automaton, State};
use crate::{Result, Watch};

/// How the search came to a state of the outsiders' automaton and one of the language's.
#[derive(Clone, Copy)]
enum Move {
    Read(Symbol),
    Jump,
}

/// A word of `outsiders` for every n, all of whose n-factors, boundaries included, occur in the language.
/// Both automata must be minimal.
pub fn unbannable(language: &Automaton, outsiders: &Automaton, watch: &Watch) -> Result<Option<Pumped>> {
    let mut view = ClassView::new(language, Class::Sl, watch);
    view.letters = language.alphabet().symbols().to_vec();
    let mut seen = std::collections::BTreeSet::new();
    view.letters.retain(|&symbol| seen.insert([language, outsiders].map(|it| it.columns().column(symbol))));

    let (dead, dead_outside) = (language.dead_state(), outsiders.dead_state());
    let step = |(outside, p, q): (State, State, State), letter| {
        let next = (outsiders.step(outside, letter), language.step(p, letter), language.step(q, letter));
        (Some(next.0) != dead_outside && Some(next.1) != dead && Some(next.2) != dead).then_some(next)
    };
    let size = language.state_count();
    let number = |(outside, p, q): (State, State, State)| (outside.index() * size + p.index()) * size + q.index();
    let triple = |node: usize| [node / size / size, node / size % size, node % size].map(|state| State(state as u32));
    let target = |node, letter: usize| step(triple(node).into(), view.letters[letter]).map(number);
    let nodes = outsiders.state_count().saturating_mul(size).saturating_mul(size);
    let loops = Components::new(&view, nodes, view.letters.len(), target)?;

    let mut places = Numbering::starting_with((State::START, State::START));
    let mut moves = vec![(0, Move::Jump)];
    let goal = loop {
        let Some((current, (outside, p))) = places.visit() else { return Ok(None) };
        if outsiders.is_accepting(outside) && language.is_accepting(p) {
            break current;
        }
        view.spend(LOOKUP * view.letters.len() + size)?;
        let read = |&letter: &Symbol| step((outside, p, p), letter).map(|next| ((next.0, next.1), Move::Read(letter)));
        let jumps = language.states().filter(|&q| loops.is_on_cycle(number((outside, p, q))));
        for (next, by) in view.letters.iter().filter_map(read).chain(jumps.map(|q| ((outside, q), Move::Jump))) {
            if places.insert(next).1 {
                moves.push((current, by));
            }
        }
    };

    let mut word = Pumped::default();
    let mut place = goal;
    while place != 0 {
        let (before, by) = moves[place as usize];
        let piece = match by {
            Move::Read(letter) => Pumped::default().then(&[letter]),
            Move::Jump => {
                let (outside, p) = *places.key(before);
                let home = (outside, p, places.key(place).1);
                // A key also says whether anything has been read, so that the empty word does not count.
                let onward = |(states, _), letter| Some((step(states, letter)?, true));
                let cycle = view.find([(home, false)], onward, |key| key == (home, true))?;
                Pumped::default().repeating(&cycle.map(|route| route.word).unwrap_or_default())
            }
        };
        word = piece.joined(&word);
        place = before;
    }
    Ok(Some(word))
}
