//! Strictly local languages: those that forbid some factors of `⋊ w ⋉`.
//!
//! Suffix substitution closure (Rogers and Pullum 2011): a language is SL-k exactly when, for every x of
//! k − 1 symbols, `u x v` and `u' x v'` in it put `u x v'` in it. So x leads to at most one live state.

use super::images::{Memory, memory};
use super::view::ClassView;
use super::witness::Witness;
use crate::Result;

fn live_memory(view: &ClassView) -> Result<Memory> {
    let dead = view.dead();
    let live: Vec<_> = view.states().filter(|&state| Some(state) != dead).collect();
    memory(view, &live, |state| Some(state) != dead)
}

pub fn witness(view: &ClassView) -> Result<Option<Witness>> {
    let Memory::Endless(p, q) = live_memory(view)? else { return Ok(None) };
    let (suffix, accepted_from_p) = view.separator(p, q)?;
    let (rejecting, accepting) = if accepted_from_p { (q, p) } else { (p, q) };
    Ok(Some(Witness::Substitution {
        prefixes: [view.word_to(rejecting), view.word_to(accepting)],
        shared: view.common_loop(p, q)?,
        suffixes: [view.completion(rejecting), suffix],
    }))
}

pub fn raise_k(view: &ClassView, k: &mut usize) -> Result<()> {
    if let Memory::Lasts(length) = live_memory(view)? {
        *k = length + 1;
    }
    Ok(())
}
