//! Strictly piecewise languages: those that forbid some subsequences.
//!
//! A language is SP exactly when it is closed under deleting symbols (Rogers, Heinz and others 2010,
//! "On languages piecewise testable in the strict sense"). Its least k is the length of its longest minimal ban.

use super::longest_paths::{Longest, LongestPaths};
use super::state_set::state_set;
use super::view::{ClassView, Route};
use super::witness::{Insertion, Witness};
use crate::Result;
use crate::automaton::State;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let dead = view.dead();
    // A pair is where a word leads with and without one symbol.
    let may_differ = |&(with, without): &(State, State)| with != without && Some(with) != dead;
    let starts = view.states().flat_map(|state| view.automaton.row(state).iter().map(move |&with| (with, state)));
    let step = |pair, letter| Some(view.step_both(pair, letter)).filter(may_differ);
    let fails = |(with, without)| view.accepts(with) && !view.accepts(without);
    let Some(route) = view.find(starts.filter(may_differ), step, fails)? else { return Ok(None) };
    let Route { start: (with, state), word: suffix, .. } = route;
    let prefix = view.word_to(state);
    let position = prefix.len();
    Ok(Some(Witness::Deletion(Insertion { word: [prefix, view.path(state, with), suffix].concat(), position })))
}

/// Follows each word together with all its deletions. It can begin a minimal ban while they all lead elsewhere.
pub fn raise_k(view: &ClassView, k: &mut usize) -> Result<()> {
    let dead = view.dead();
    let root = (State::START, Box::<[State]>::default());
    let longest = LongestPaths::new().longest(view, root, |(state, deletions), next| {
        view.spend(view.letters.len() * 4 * deletions.len())?;
        let mut completes_ban = false;
        for &letter in &view.letters {
            let target = view.step(*state, letter);
            let shorter = deletions.iter().map(|&deletion| view.step(deletion, letter)).chain([*state]);
            if shorter.clone().any(|deletion| deletion == target) {
                continue;
            } else if Some(target) == dead {
                completes_ban = true;
                *k = (deletions.len() + 1).max(*k);
            } else {
                next.push((target, state_set(shorter)));
            }
        }
        Ok((1, completes_ban))
    });
    if let Longest::Weight(Some(length)) = longest? {
        *k = length as usize;
    }
    Ok(())
}
