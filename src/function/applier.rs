//! Applying a function to many words.
//!
//! Neighbouring steps are composed for as long as their tables stay small, so a whole grammar usually
//! costs two table lookups a symbol, however many rules it has.

use super::builder::Numbering;
use super::sequence::within_growth;
use super::{Function, FunctionStep, Transducer};
use crate::alphabet::{Corpus, Symbol};
use crate::{ErrorKind, Result, Watch};
use std::sync::Arc;

/// The part of the limits that compiling one pass may use. Past it, compiling costs more than it saves.
const EFFORT: f64 = 0.03;
const WORTH_COMPILING: usize = 20_000;
const MAX_MOVES: usize = 1 << 22;
/// Two passes are quicker than one whose table does not stay in the processor's cache.
const MAX_COMPOSED_MOVES: usize = 1 << 17;
/// A move's output is one symbol's number, or this much more than an index into the other outputs.
const OTHER: u32 = 1 << 16;

/// A transducer without its guessing. A first sweep from the right finds the states from which the rest of
/// the word can be read; the second takes an arc to one of them. Rows are named by their offsets.
struct Bimachine {
    symbols: usize,
    /// For a set of states and a symbol, the set before that symbol. Its indices are the columns of `moves`.
    before: Vec<u32>,
    /// For each set, the row and the output of a start that is in it.
    starts: Vec<Option<[u32; 2]>>,
    moves: Vec<[u32; 2]>,
    /// For a row, its final output, in the column after the last.
    width: usize,
    outputs: Numbering<Vec<Symbol>>,
}

impl Bimachine {
    fn new(machine: &Transducer, most_moves: usize) -> Option<Self> {
        let (reversed, symbols) = (machine.reversed(), machine.alphabet().len().max(1));
        let (mut sets, mut before) = (Numbering::<Vec<u32>>::default(), Vec::new());
        let mut holding = vec![Vec::new(); machine.state_count()];
        sets.number(reversed.starts().map(|(state, _)| state).collect());
        while let Some((set, states)) = sets.visit() {
            if (sets.len() * symbols + 1) * machine.state_count() > most_moves {
                return None;
            }
            states.iter().for_each(|&state| holding[state as usize].push(set as usize));
            let earlier =
                (0..machine.alphabet().len()).map(|symbol| reversed.successors(&states, Symbol(symbol as u16)));
            before.extend(earlier.map(|earlier| sets.number(earlier) * symbols as u32));
        }
        let width = before.len() + 1;
        let moves = vec![[0; 2]; width * machine.state_count()];
        let mut table =
            Self { symbols, before, starts: vec![None; sets.len()], moves, width, outputs: Numbering::default() };
        for (state, output) in machine.starts() {
            let start = table.encode(state, output);
            holding[state as usize].iter().for_each(|&set| table.starts[set] = Some(start));
        }
        for state in machine.states() {
            let row = state as usize * width;
            for arc in machine.arcs(state) {
                let step = table.encode(arc.to, arc.output);
                holding[arc.to as usize]
                    .iter()
                    .for_each(|set| table.moves[row + set * symbols + arc.input.index()] = step);
            }
            table.moves[row + width - 1] = table.encode(state, machine.final_output(state).unwrap_or_default());
        }
        Some(table)
    }

    fn encode(&mut self, to: u32, output: &[Symbol]) -> [u32; 2] {
        let output = if let [symbol] = output { symbol.0.into() } else { OTHER + self.outputs.number(output.to_vec()) };
        [to * self.width as u32, output]
    }

    #[inline]
    fn write(&self, code: u32, output: &mut Vec<Symbol>) {
        match code.checked_sub(OTHER) {
            None => output.push(Symbol(code as u16)),
            Some(index) => self.outputs.key(index).iter().for_each(|&symbol| output.push(symbol)),
        }
    }

    #[inline]
    fn apply(&self, word: &[Symbol], columns: &mut Vec<u32>, output: &mut Vec<Symbol>) -> Option<()> {
        if columns.len() < word.len() {
            columns.resize(word.len(), 0);
        }
        let (columns, mut set) = (&mut columns[..word.len()], 0);
        for (column, symbol) in columns.iter_mut().zip(word).rev() {
            *column = set + u32::from(symbol.0);
            set = self.before[*column as usize];
        }
        let [mut row, mut code] = self.starts[(set / self.symbols as u32) as usize]?;
        self.write(code, output);
        for column in columns {
            [row, code] = self.moves[(row + *column) as usize];
            self.write(code, output);
        }
        self.write(self.moves[row as usize + self.width - 1][1], output);
        Some(())
    }
}

enum Pass {
    Table(Bimachine),
    /// A step too large to compile.
    Direct(FunctionStep),
}

/// A function made ready for many words. Threads share it, each with its own [`Scratch`].
pub struct Applier {
    passes: Vec<Pass>,
}

/// The buffers that spare [`Applier::apply`] from allocating.
#[derive(Default)]
pub struct Scratch {
    columns: Vec<u32>,
    form: Vec<Symbol>,
    previous: Vec<Symbol>,
}

/// None in place of an error about a limit.
pub(crate) fn within_limits<T>(outcome: Result<T>) -> Result<Option<T>> {
    outcome.map(Some).or_else(|error| if error.kind() == ErrorKind::Limit { Ok(None) } else { Err(error) })
}

impl Applier {
    pub fn new(function: &Function, watch: &Watch) -> Result<Self> {
        let watch = &watch.scaled(EFFORT);
        let (mut passes, mut last) = (Vec::new(), None::<Arc<Transducer>>);
        for step in function.steps() {
            let machine = within_limits(step.transducer(watch))?;
            if let (Some(first), Some(second)) = (last.take(), &machine)
                && let Some(both) = within_limits(first.then(second, watch))?
                && let Some(table) = Bimachine::new(&both, MAX_COMPOSED_MOVES)
            {
                passes.pop();
                passes.push(Pass::Table(table));
                last = Some(Arc::new(both));
            } else if let Some(table) = machine.as_deref().and_then(|machine| Bimachine::new(machine, MAX_MOVES)) {
                passes.push(Pass::Table(table));
                last = machine;
            } else {
                passes.push(Pass::Direct(step.clone()));
            }
        }
        Ok(Self { passes })
    }

    /// Compiles the function only if the corpus is large enough to repay it.
    pub fn for_corpus(function: &Function, corpus: &Corpus, watch: &Watch) -> Result<Self> {
        if corpus.len() >= WORTH_COMPILING {
            return Self::new(function, watch);
        }
        Ok(Self { passes: function.steps().iter().cloned().map(Pass::Direct).collect() })
    }

    /// The output for a word, if it has one; [`Function::failure`] says why not.
    #[inline]
    pub fn apply<'a>(&self, word: &'a [Symbol], scratch: &'a mut Scratch) -> Option<&'a [Symbol]> {
        let Scratch { columns, form, previous } = scratch;
        for (index, pass) in self.passes.iter().enumerate() {
            if index > 0 {
                std::mem::swap(form, previous);
            }
            form.clear();
            let input = if index == 0 { word } else { &previous[..] };
            match pass {
                Pass::Table(table) => table.apply(input, columns, form)?,
                Pass::Direct(step) => *form = step.apply(input).ok()?,
            }
            within_growth(word, form).ok()?;
        }
        Some(if self.passes.is_empty() { word } else { form })
    }
}
