//! Finite languages. By the pumping lemma, a language is infinite exactly when a live state lies on a cycle.

use super::components::Components;
use super::view::ClassView;
use super::witness::{Pumped, Witness};
use crate::Result;

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let components = Components::of_states(view)?;
    let dead = view.dead();
    let Some(state) = view.states().find(|&state| Some(state) != dead && components.is_on_cycle(state.index())) else {
        return Ok(None);
    };
    let cycle = view.common_loop(state, state)?;
    Ok(Some(Witness::Endless(Pumped::around(&view.word_to(state), &cycle, &view.completion(state)))))
}
