//! Writing AT&T text: four columns between tabs, with state 0 as the start and on the first line.

use super::labels::{EMPTY, is_reserved};
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::{Automaton, State};
use crate::function::{Edge, Relation};
use crate::{Error, Limit, Result, Watch};
use std::fmt::Write;

/// Only the live states are written: those from which some word is accepted.
pub fn automaton_text(automaton: &Automaton, watch: &Watch) -> Result<String> {
    let (alphabet, is_live) = (automaton.alphabet(), automaton.live_states());
    if !is_live[0] {
        return Ok(String::new());
    }
    let live_states: Vec<State> = automaton.states().filter(|state| is_live[state.index()]).collect();
    let mut numbers = vec![None; is_live.len()];
    for (number, state) in (0..).zip(&live_states) {
        numbers[state.index()] = Some(number);
    }
    let edge = |state: State, symbol: Symbol| {
        let (from, to) = (numbers[state.index()]?, numbers[automaton.step(state, symbol).index()]?);
        Some(Edge { from, to, input: Some(symbol), output: Some(symbol) })
    };
    let edges_of = |&state: &State| alphabet.symbols().iter().filter_map(move |&symbol| edge(state, symbol));
    let accepting = live_states.iter().filter(|&&state| automaton.is_accepting(state));
    let finals = accepting.filter_map(|state| numbers[state.index()]);
    text(alphabet, live_states.iter().flat_map(edges_of), finals, watch)
}

/// An arc that writes several symbols becomes a chain of arcs.
pub fn transducer_text(transducer: &Relation, watch: &Watch) -> Result<String> {
    let mut listing = transducer.listing();
    // The first line names the start, so without arcs of its own it must stand alone.
    if listing.edges.first().is_none_or(|edge| edge.from != listing.start) {
        listing.edges.clear();
        listing.finals.retain(|&state| state == listing.start);
    }
    text(transducer.alphabet(), listing.edges.into_iter(), listing.finals.into_iter(), watch)
}

fn text(
    alphabet: &Alphabet,
    edges: impl Iterator<Item = Edge>,
    finals: impl Iterator<Item = u32>,
    watch: &Watch,
) -> Result<String> {
    let label = |symbol: Option<Symbol>| match symbol.map(|symbol| alphabet.spelling(symbol)) {
        Some(spelling) if is_reserved(spelling) => {
            Err(Error::new(format!("the symbol `{spelling}` has a meaning of its own in AT&T text"))
                .with_help("rename it"))
        }
        spelling => Ok(spelling.unwrap_or(EMPTY)),
    };
    let mut text = String::new();
    for Edge { from, to, input, output } in edges {
        _ = writeln!(text, "{from}\t{to}\t{}\t{}", label(input)?, label(output)?);
        watch.within(Limit::Steps, text.len() as u64, "writing this machine", "keep fewer symbols with `only`")?;
    }
    finals.for_each(|state| _ = writeln!(text, "{state}"));
    Ok(text)
}
