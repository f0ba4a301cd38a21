//! The witness that the testable classes share: two words that look alike to a class, of which only one is accepted.

use super::view::ClassView;
use super::witness::{Piece, Pumped, Witness};
use crate::Result;
use crate::automaton::State;

/// The witness from two words that, for all large n, lead from `state` to two distinct states.
pub fn lookalikes(view: &ClassView, state: State, words: [Pumped; 2]) -> Result<Option<Witness>> {
    let mut from = 1;
    let [p, q] = words.each_ref().map(|word| eventual_state(view, state, word, &mut from));
    let prefix = view.word_to(state);
    let (suffix, first_is_inside) = view.separator(p, q)?;
    let [first, second] = words.map(|word| Pumped::default().then(&prefix).joined(&word).then(&suffix));
    let (inside, outside) = if first_is_inside { (first, second) } else { (second, first) };
    Ok(Some(Witness::Lookalikes { inside, outside, from }))
}

/// Where the word leads for all large n; `least_n` is raised to the least such n.
fn eventual_state(view: &ClassView, mut state: State, word: &Pumped, least_n: &mut usize) -> State {
    for piece in &word.0 {
        match piece {
            Piece::Once(word) => state = view.automaton.run(state, word),
            Piece::Repeated(body) => {
                for times in 1..=view.state_count() {
                    let next = eventual_state(view, state, body, least_n);
                    if next == state {
                        break;
                    }
                    state = next;
                    *least_n = times.max(*least_n);
                }
            }
        }
    }
    state
}
