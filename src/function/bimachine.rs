//! A transducer without its guessing, as tables that cost two look-ups a symbol.
//!
//! A first sweep, from the right, finds at each place the *viable set*: the states from which the rest of the word can
//! be read. A second sweep, from the left, then always takes an arc into the viable set, and so never meets a dead end.
//! A *column* stands for a symbol together with the viable set after it. The second sweep knows its state by its
//! *rank* in the viable set, so a column has moves only for the states that can meet it.

use super::transducer::Transducer;
use crate::alphabet::Symbol;
use crate::automaton::kernel::{ByState, Numbering, State};

/// An output's code is its symbol's number or, unless it is one symbol, this much more than its number in `outputs`.
const FIRST_OTHER_CODE: u32 = 1 << 16;

/// The rank of an arc's target, and the code of its output.
#[derive(Clone, Copy, Default)]
struct Move {
    rank: u32,
    code: u32,
}

#[derive(Clone, Copy)]
struct Column {
    /// The first column of the viable set before this one's symbol, which spares a multiplication for each symbol.
    earlier: u32,
    first_move: u32,
}

pub struct Bimachine {
    /// For each viable set, a column for each symbol and then one for the start of the word. The first set is that of
    /// the final states.
    columns: Vec<Column>,
    symbol_count: usize,
    /// The final outputs, and then the moves of each column, by rank.
    moves: Vec<Move>,
    outputs: Numbering<Vec<Symbol>>,
}

/// The `first_move` of a start that no path has.
const NO_PATH: u32 = u32::MAX;

impl Bimachine {
    /// None if the table would have more than `most_moves` entries.
    pub fn new(machine: &Transducer, most_moves: usize) -> Option<Self> {
        let symbol_count = machine.alphabet().len();
        let mut tables = Self { columns: Vec::new(), symbol_count, moves: Vec::new(), outputs: Numbering::default() };
        let finals: Vec<u32> = machine.states().filter(|&state| machine.is_final(state)).collect();
        for &state in &finals {
            tables.add_move(0, machine.final_output(state).unwrap_or_default());
        }
        let arcs = machine
            .states()
            .flat_map(|from| machine.arcs(from).map(move |arc| (State(arc.to), (from, arc.input, arc.output))));
        let entering = ByState::new(machine.state_count(), arcs);
        let mut sets = Numbering::starting_with(finals);
        let mut arcs_by_symbol = vec![Vec::new(); symbol_count];
        let mut sources = Vec::new();
        while let Some((_, set)) = sets.visit() {
            for (rank, &state) in set.iter().enumerate() {
                for &(from, input, output) in entering.of(State(state)) {
                    arcs_by_symbol[input.index()].push((from, rank, output));
                }
            }
            for arcs in &mut arcs_by_symbol {
                // All ways on from one state write the same in the end, so any one will do.
                arcs.sort_unstable_by_key(|&(from, rank, _)| (from, rank));
                arcs.dedup_by_key(|&mut (from, ..)| from);
                sources.clear();
                sources.extend(arcs.iter().map(|&(from, ..)| from));
                let earlier = sets.number_of(&sources) * (symbol_count as u32 + 1);
                tables.columns.push(Column { earlier, first_move: tables.moves.len() as u32 });
                arcs.drain(..).for_each(|(_, rank, output)| tables.add_move(rank, output));
            }
            tables.add_start(machine, &set);
            if tables.moves.len().max(sets.len() * symbol_count) > most_moves {
                return None;
            }
        }
        Some(tables)
    }

    fn add_start(&mut self, machine: &Transducer, set: &[u32]) {
        let start = machine.starts().find_map(|(state, output)| Some((set.binary_search(&state).ok()?, output)));
        self.columns.push(Column { earlier: 0, first_move: start.map_or(NO_PATH, |_| self.moves.len() as u32) });
        if let Some((rank, output)) = start {
            self.add_move(rank, output);
        }
    }

    fn add_move(&mut self, rank: usize, output: &[Symbol]) {
        let code = match output {
            [symbol] => symbol.0.into(),
            _ => FIRST_OTHER_CODE + self.outputs.number(output.to_vec()),
        };
        self.moves.push(Move { rank: rank as u32, code });
    }

    #[inline]
    fn write(&self, code: u32, output: &mut Vec<Symbol>) {
        match code.checked_sub(FIRST_OTHER_CODE) {
            None => output.push(Symbol(code as u16)),
            Some(number) => self.outputs.key(number).iter().for_each(|&symbol| output.push(symbol)),
        }
    }

    /// Adds the word's output to `output`, if it has one. `first_moves` is only room to work in.
    #[inline]
    pub fn apply(&self, word: &[Symbol], first_moves: &mut Vec<u32>, output: &mut Vec<Symbol>) -> Option<()> {
        if first_moves.len() < word.len() {
            first_moves.resize(word.len(), 0);
        }
        let first_moves = &mut first_moves[..word.len()];
        let mut set = 0;
        for (first_move, symbol) in first_moves.iter_mut().zip(word).rev() {
            let column = self.columns[set + symbol.index()];
            *first_move = column.first_move;
            set = column.earlier as usize;
        }
        let mut last = *self.moves.get(self.columns[set + self.symbol_count].first_move as usize)?;
        self.write(last.code, output);
        for first_move in first_moves {
            last = self.moves[(*first_move + last.rank) as usize];
            self.write(last.code, output);
        }
        self.write(self.moves[last.rank as usize].code, output);
        Some(())
    }
}
