//! A function that SOSFIA learned: machines that run side by side, their outputs zipped into symbols.
//!
//! The machines need not write in step, so each has a *queue*. Once every queue holds a value, the first values of all
//! pick out one symbol of the output.

use super::machine::LearnedMachine;
use super::value::{Value, signs_of, value_of};
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::Numbering;
use crate::function::direction::Direction;
use crate::function::no_output::{MAX_DRIFT, NoOutput};
use crate::function::transducer::{RelationBuilder, Transducer, expect_room};
use crate::{Result, Watch};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How well the sample fixes what was learned from it.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The number of training pairs.
    pub pairs: usize,
    /// The inputs that a characteristic sample has and this one lacks, shortest first.
    pub needed: Vec<Vec<Symbol>>,
    /// There are more of them than `needed` lists.
    pub cut_short: bool,
}

impl Coverage {
    /// Whether only one function with these skeletons fits the sample, and any larger sample gives it too.
    pub fn is_characteristic(&self) -> bool {
        self.needed.is_empty()
    }
}

/// One machine over whole symbols, or one for each feature.
#[derive(Clone, Debug)]
pub struct Learned {
    alphabet: Arc<Alphabet>,
    direction: Direction,
    machines: Vec<LearnedMachine>,
    coverage: Coverage,
    /// The symbols that have each list of values, one from each machine.
    fitting: FxHashMap<Vec<Value>, Vec<Symbol>>,
    /// The input is zipped along with the outputs, to choose among symbols with the same labels.
    keeps_input: bool,
}

/// Where each machine is, and what it has written that is not yet zipped.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    rows: Vec<u32>,
    queues: Vec<Vec<Value>>,
}

impl Learned {
    /// `same_lengths` says that no training pair changes length.
    pub(crate) fn new(
        alphabet: &Arc<Alphabet>,
        direction: Direction,
        machines: Vec<LearnedMachine>,
        coverage: Coverage,
        same_lengths: bool,
    ) -> Self {
        let mut fitting: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &symbol in alphabet.symbols() {
            let values = machines.iter().map(|machine| value_of(alphabet, machine.feature, symbol)).collect();
            fitting.entry(values).or_default().push(symbol);
        }
        let keeps_input = same_lengths && fitting.len() < alphabet.len();
        Self { alphabet: alphabet.clone(), direction, machines, coverage, fitting, keeps_input }
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    pub fn machines(&self) -> &[LearnedMachine] {
        &self.machines
    }

    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// Whether the machines can tell every symbol from every other.
    pub(crate) fn separates_symbols(&self) -> bool {
        self.fitting.len() == self.alphabet.len()
    }

    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        let mut output = Vec::new();
        let mut progress = self.begin(&mut output)?;
        for symbol in self.direction.in_reading_order(word) {
            self.advance(&mut progress, symbol, &mut output)?;
        }
        self.finish(&mut progress, &mut output)?;
        Ok(self.direction.in_reading_order(&output))
    }

    fn begin(&self, output: &mut Vec<Symbol>) -> Result<Progress, NoOutput> {
        let queues =
            self.machines.iter().map(|machine| machine.table.initial.clone()).chain(self.keeps_input.then(Vec::new));
        let mut progress = Progress { rows: vec![0; self.machines.len()], queues: queues.collect() };
        self.zip(&mut progress.queues, output).map(|()| progress)
    }

    fn advance(&self, progress: &mut Progress, symbol: Symbol, output: &mut Vec<Symbol>) -> Result<(), NoOutput> {
        for ((machine, row), queue) in self.machines.iter().zip(&mut progress.rows).zip(&mut progress.queues) {
            let arc = machine.table.arc(*row, machine.columns.column(symbol) as u16);
            let (written, to) = arc.ok_or_else(|| self.no_evidence(machine, *row, Some(symbol)))?;
            queue.extend_from_slice(written);
            *row = to;
        }
        // If the input is kept, its queue comes after those of the machines.
        if let Some(inputs) = progress.queues.get_mut(self.machines.len()) {
            inputs.push(symbol.0);
        }
        self.zip(&mut progress.queues, output)
    }

    fn finish(&self, progress: &mut Progress, output: &mut Vec<Symbol>) -> Result<(), NoOutput> {
        for ((machine, &row), queue) in self.machines.iter().zip(&progress.rows).zip(&mut progress.queues) {
            queue.extend_from_slice(machine.table.end(row).ok_or_else(|| self.no_evidence(machine, row, None))?);
        }
        if progress.queues.windows(2).any(|pair| pair[0].len() != pair[1].len()) {
            return Err(NoOutput::UnequalLengths);
        }
        self.zip(&mut progress.queues, output)
    }

    /// Writes a symbol for every place that all queues have filled.
    fn zip(&self, queues: &mut [Vec<Value>], output: &mut Vec<Symbol>) -> Result<(), NoOutput> {
        let ready = queues.iter().map(Vec::len).min().unwrap_or(0);
        let mut place = Vec::new();
        for index in 0..ready {
            place.clear();
            place.extend(queues.iter().map(|queue| queue[index]));
            let (values, input) = place.split_at(self.machines.len());
            output.push(self.symbol_with(values, input.first().copied().map(Symbol))?);
        }
        for queue in queues.iter_mut() {
            queue.drain(..ready);
        }
        if queues.iter().any(|queue| queue.len() > MAX_DRIFT) { Err(NoOutput::Drift) } else { Ok(()) }
    }

    fn symbol_with(&self, values: &[Value], input: Option<Symbol>) -> Result<Symbol, NoOutput> {
        let candidates = self.fitting.get(values).map_or(&[][..], Vec::as_slice);
        if let [only] = candidates {
            return Ok(*only);
        }
        input.filter(|input| candidates.contains(input)).ok_or_else(|| {
            let features = self.machines.iter().filter_map(|machine| machine.feature).zip(values);
            let labels = features.flat_map(|(feature, &value)| signs_of(value).map(move |sign| feature.with(sign)));
            NoOutput::Labels {
                alphabet: self.alphabet.clone(),
                labels: labels.collect(),
                candidates: candidates.to_vec(),
            }
        })
    }

    #[cold]
    fn no_evidence(&self, machine: &LearnedMachine, row: u32, next: Option<Symbol>) -> NoOutput {
        let state = machine.table.states[row as usize];
        let memory = machine.skeleton.memory(state);
        let at_edge = machine.skeleton.reaches_edge(&memory);
        let class = |column: u16| machine.describe(&self.alphabet, &machine.class(&self.alphabet, column));
        let remembered = memory.iter().map(|&column| Some(class(column)));
        let next = next.map(|symbol| class(machine.columns.column(symbol) as u16));
        let window: Vec<_> = at_edge.then_some(None).into_iter().chain(remembered).chain([next]).collect();
        NoOutput::NoEvidence {
            alphabet: self.alphabet.clone(),
            feature: machine.feature,
            window: self.direction.in_reading_order(&window),
            state: machine.skeleton.k().is_none().then_some(state),
        }
    }

    /// The same function as one transducer.
    pub fn transducer(&self, watch: &Watch) -> Result<Transducer> {
        // Most features are copied whatever the state, and telling their states apart would multiply the product.
        let for_features = self.machines.iter().filter(|machine| machine.feature.is_some());
        let representatives: Vec<Vec<u32>> =
            for_features.map(|machine| machine.table.representatives(watch)).collect::<Result<_>>()?;
        let mut builder = RelationBuilder::new(&self.alphabet);
        let mut states = Numbering::default();
        let mut output = Vec::new();
        let mut is_total = false;
        if let Ok(start) = self.begin(&mut output) {
            builder.start(states.number(start), &output);
            is_total = true;
        }
        while let Some((state, mut progress)) = states.visit() {
            builder.check(watch)?;
            expect_room(states.len() * self.machines.len(), watch)?;
            let mut next = progress.clone();
            for &symbol in self.alphabet.symbols() {
                next.rows.clone_from(&progress.rows);
                next.queues.clone_from(&progress.queues);
                output.clear();
                if self.advance(&mut next, symbol, &mut output).is_err() {
                    is_total = false;
                    continue;
                }
                for (row, firsts) in next.rows.iter_mut().zip(&representatives) {
                    *row = firsts[*row as usize];
                }
                builder.arc(state, symbol, &output, states.number_of(&next));
            }
            output.clear();
            match self.finish(&mut progress, &mut output) {
                Ok(()) => builder.end(state, &output),
                Err(_) => is_total = false,
            }
        }
        let machine = Transducer::by_construction(builder.build().known_total(is_total));
        Ok(if self.direction == Direction::Leftward { machine.reversed() } else { machine })
    }
}
