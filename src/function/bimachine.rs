//! A transducer without its guessing, as tables that cost two look-ups a symbol.
//!
//! A first sweep, from the right, finds at each place the *viable set*: the states from which the rest of the word can
//! be read. A second sweep, from the left, then always takes an arc into the viable set, and so never meets a dead end.
//! A *column* stands for a symbol together with the viable set after it.

use super::transducer::Transducer;
use crate::alphabet::Symbol;
use crate::automaton::kernel::Numbering;

/// An output's code is its symbol's number or, unless it is one symbol, this much more than its number in `outputs`.
const FIRST_OTHER_CODE: u32 = 1 << 16;

/// Where an arc's target has its row in `Bimachine::moves`, and the code of its output.
#[derive(Clone, Copy, Default)]
struct Move {
    row: u32,
    code: u32,
}

/// Rows and sets are known by their offsets in the tables, which spares a multiplication for each symbol.
pub struct Bimachine {
    symbol_count: usize,
    /// For each column, the viable set before its symbol. The first set is that of the final states.
    set_before: Vec<u32>,
    /// For each set, the way into a start that is in it.
    starts: Vec<Option<Move>>,
    /// A row for each state: a move for each column, and last its final output.
    moves: Vec<Move>,
    row_length: usize,
    outputs: Numbering<Vec<Symbol>>,
}

impl Bimachine {
    /// None if the table would have more than `most_moves` entries.
    pub fn new(machine: &Transducer, most_moves: usize) -> Option<Self> {
        let reversed = machine.reversed();
        let symbol_count = machine.alphabet().len().max(1);
        let mut sets = Numbering::starting_with(reversed.starts().map(|(state, _)| state).collect::<Vec<u32>>());
        let mut set_before = Vec::new();
        let mut sets_holding = vec![Vec::new(); machine.state_count()];
        while let Some((set, states)) = sets.visit() {
            if (sets.len() * symbol_count + 1) * machine.state_count() > most_moves {
                return None;
            }
            for &state in &states {
                sets_holding[state as usize].push(set as usize);
            }
            for symbol in (0..machine.alphabet().len()).map(|number| Symbol(number as u16)) {
                let earlier = sets.number(reversed.successors(&states, symbol));
                set_before.push(earlier * symbol_count as u32);
            }
        }
        let row_length = set_before.len() + 1;
        let moves = vec![Move::default(); row_length * machine.state_count()];
        let starts = vec![None; sets.len()];
        let mut tables = Self { symbol_count, set_before, starts, moves, row_length, outputs: Numbering::default() };
        tables.fill(machine, &sets_holding);
        Some(tables)
    }

    /// Enters each start and arc under every viable set that holds its target.
    fn fill(&mut self, machine: &Transducer, sets_holding: &[Vec<usize>]) {
        for (state, output) in machine.starts() {
            let start = self.encode(state, output);
            for &set in &sets_holding[state as usize] {
                self.starts[set] = Some(start);
            }
        }
        for state in machine.states() {
            let row = state as usize * self.row_length;
            for arc in machine.arcs(state) {
                let encoded = self.encode(arc.to, arc.output);
                for set in &sets_holding[arc.to as usize] {
                    let column = set * self.symbol_count + arc.input.index();
                    self.moves[row + column] = encoded;
                }
            }
            self.moves[row + self.row_length - 1] = self.encode(state, machine.final_output(state).unwrap_or_default());
        }
    }

    fn encode(&mut self, to: u32, output: &[Symbol]) -> Move {
        let code = match output {
            [symbol] => symbol.0.into(),
            _ => FIRST_OTHER_CODE + self.outputs.number(output.to_vec()),
        };
        Move { row: to * self.row_length as u32, code }
    }

    #[inline]
    fn write(&self, code: u32, output: &mut Vec<Symbol>) {
        match code.checked_sub(FIRST_OTHER_CODE) {
            None => output.push(Symbol(code as u16)),
            Some(number) => self.outputs.key(number).iter().for_each(|&symbol| output.push(symbol)),
        }
    }

    /// Adds the word's output to `output`, if it has one. `columns` is only room to work in.
    #[inline]
    pub fn apply(&self, word: &[Symbol], columns: &mut Vec<u32>, output: &mut Vec<Symbol>) -> Option<()> {
        if columns.len() < word.len() {
            columns.resize(word.len(), 0);
        }
        let columns = &mut columns[..word.len()];
        let mut set = 0;
        for (column, symbol) in columns.iter_mut().zip(word).rev() {
            *column = set + u32::from(symbol.0);
            set = self.set_before[*column as usize];
        }
        let mut last = self.starts[(set / self.symbol_count as u32) as usize]?;
        self.write(last.code, output);
        for column in columns {
            last = self.moves[(last.row + *column) as usize];
            self.write(last.code, output);
        }
        let ending = self.moves[last.row as usize + self.row_length - 1];
        self.write(ending.code, output);
        Some(())
    }
}
