//! Telling a delay from a change.
//!
//! A learned machine holds a symbol back until it knows what becomes of it, so an arc's output differs from its input
//! even where nothing changes. A row's *memory* is the last columns read, and it *holds* those at the end of its memory
//! that it has yet to write. Knowing how many they are shows which symbols an arc *releases*, and the rest of the
//! window is then a context. An output is *faithful* if it equals what is released.

use super::alternation::Alternation;
use super::machine::LearnedMachine;
use super::value::{Value, value_of};
use crate::alphabet::Alphabet;
use crate::function::prefix::shared_length;

/// A way on from a row: an arc, or the end of the word.
struct Exit<'a> {
    /// The arc's column and target.
    arc: Option<(u16, u32)>,
    output: &'a [Value],
}

/// How well the number of symbols that a row is taken to hold explains its exits. The first field decides.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    faithful_outputs: usize,
    outputs_of_right_length: usize,
}

/// A machine's rows, with what each remembers and how much of that it holds.
pub struct Delays<'a> {
    machine: &'a LearnedMachine,
    alphabet: &'a Alphabet,
    /// The value that each column has in the input.
    input_values: Vec<Value>,
    memories: Vec<Vec<u16>>,
    held: Vec<usize>,
}

impl<'a> Delays<'a> {
    pub fn new(machine: &'a LearnedMachine, alphabet: &'a Alphabet) -> Self {
        let LearnedMachine { table, columns, skeleton, feature, .. } = machine;
        let input_values =
            (0..columns.len()).map(|column| value_of(alphabet, *feature, columns.first(column))).collect();
        let memories: Vec<_> = table.states.iter().map(|&state| skeleton.memory(state)).collect();
        let mut delays = Self { machine, alphabet, input_values, held: vec![0; memories.len()], memories };
        let k = skeleton.k().unwrap_or(0);
        // Any choice gives a true account; the one that leaves most arcs unchanged gives a short one.
        // The first round goes by arcs that write all that is held, as nothing is yet known of their targets.
        for round in 0..=k {
            for row in table.rows() {
                let options = (0..=delays.memories[row as usize].len()).rev();
                let best = options.max_by_key(|&held| delays.fit(row, held, round > 0));
                delays.held[row as usize] = best.unwrap_or(0);
            }
        }
        // A state cannot hold back what the one before it has written.
        for row in (0..k).flat_map(|_| table.rows()) {
            for (_, _, to) in table.arcs(row) {
                let most = delays.held[row as usize] + 1;
                delays.held[to as usize] = delays.held[to as usize].min(most);
            }
        }
        delays
    }

    /// One alternation for each exit that is not faithful, in reading order.
    pub fn alternations(&self) -> impl Iterator<Item = Alternation> {
        let rows = self.machine.table.rows();
        rows.flat_map(move |row| self.exits(row).filter_map(move |exit| self.alternation(row, &exit)))
    }

    fn exits(&self, row: u32) -> impl Iterator<Item = Exit<'_>> {
        let table = &self.machine.table;
        let arcs = table.arcs(row).map(|(column, output, to)| Exit { arc: Some((column, to)), output });
        arcs.chain(table.end(row).map(|output| Exit { arc: None, output }))
    }

    fn input_value(&self, column: &u16) -> Value {
        self.input_values[usize::from(*column)]
    }

    fn fit(&self, row: u32, held: usize, targets_are_known: bool) -> Fit {
        let memory = &self.memories[row as usize];
        let mut fit = Fit::default();
        for Exit { arc, output } in self.exits(row) {
            let held_after = match arc.filter(|_| targets_are_known) {
                Some((_, to)) if to == row => held,
                Some((_, to)) => self.held[to as usize],
                None => 0,
            };
            let read = arc.map(|(column, _)| column);
            if output.len() + held_after != held + usize::from(read.is_some()) {
                continue;
            }
            let unwritten = memory[memory.len() - held..].iter().chain(&read).map(|column| self.input_value(column));
            let is_faithful = unwritten.zip(output).all(|(input, &written)| input == written);
            fit.faithful_outputs += usize::from(is_faithful && !output.is_empty());
            fit.outputs_of_right_length += 1;
        }
        fit
    }

    fn alternation(&self, row: u32, &Exit { arc, output }: &Exit<'_>) -> Option<Alternation> {
        let LearnedMachine { skeleton, table, .. } = self.machine;
        let memory = &self.memories[row as usize];
        let window: Vec<u16> = memory.iter().copied().chain(arc.map(|(column, _)| column)).collect();
        let held_after = arc.map_or(0, |(_, to)| self.held[to as usize]);
        let released = memory.len() - self.held[row as usize]..window.len() - held_after;
        let input: Vec<Value> = window[released.clone()].iter().map(|column| self.input_value(column)).collect();
        if input == output {
            return None;
        }
        let same_at_end = shared_length(input.iter().rev(), output.iter().rev());
        let input = &input[..input.len() - same_at_end];
        let output = &output[..output.len() - same_at_end];
        let same_at_start = shared_length(input, output);
        Some(Alternation {
            window: window.iter().map(|&column| self.machine.class(self.alphabet, column)).collect(),
            changed: released.start + same_at_start..released.end - same_at_end,
            output: output[same_at_start..].to_vec(),
            edges: [skeleton.reaches_edge(memory), arc.is_none()],
            state: skeleton.k().is_none().then_some(table.states[row as usize]),
        })
    }
}
