//! Which state a machine starts in. OpenFst takes the first line's state, and foma, HFST and pyfoma take state 0.

use super::file::File;
use super::lines::Lines;
use crate::automaton::State;
use crate::automaton::kernel::{Numbering, Predecessors};
use crate::{Error, Result, Watch};

/// The state that the user chose, or else the first line's.
pub fn start_state(file: &File, lines: &Lines, chosen: Option<u64>, watch: &Watch) -> Result<u32> {
    let Some((first, field)) = lines.first_state else { return Ok(0) };
    if let Some(chosen) = chosen {
        let state = u32::try_from(chosen).ok().filter(|&state| lines.has_state(state));
        let help = format!("the first line's state is {first}");
        return state.ok_or_else(|| Error::new(format!("{} has no state {chosen}", file.name)).with_help(help));
    }
    if first == 0 || !lines.has_state(0) {
        return Ok(first);
    }
    let choice = format!("add `start = 0` if foma, HFST or pyfoma wrote it, and `start = {first}` if OpenFst did");
    if !reaches_state_zero(lines, first) {
        let message = format!("{} starts with state {first}, from which its state 0 cannot be reached", file.name);
        return Err(file.error(field, message).with_help(choice));
    }
    watch.note(&format!("{} is read as starting in state {first}, its first; {choice}", file.name));
    Ok(first)
}

fn reaches_state_zero(lines: &Lines, from: u32) -> bool {
    let mut numbering = Numbering::default();
    let mut state = |number: u32| State(numbering.number(number));
    let (zero, from) = (state(0), state(from));
    let arcs: Vec<(State, State)> = lines.arcs.iter().map(|arc| (state(arc.from), state(arc.to))).collect();
    Predecessors::new(numbering.len(), arcs.iter().copied()).distances([zero]).reaches_goal(from)
}
