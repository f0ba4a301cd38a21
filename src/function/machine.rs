//! One machine of a learned function: a skeleton with the outputs that the sample showed.

use super::Skeleton;
use super::minimal::equivalent_states;
use super::transducer::Span;
use crate::alphabet::{Alphabet, Feature, Partition, Sign, Symbol, SymbolSet};
use crate::{Result, Watch};

/// What a machine writes for one output symbol: the symbol's number, or one bit for each sign of its feature.
pub type Value = u16;

/// A symbol's value for a feature. Zero is a third value, and a contour a fourth.
pub(crate) fn value_of(alphabet: &Alphabet, feature: Option<Feature>, symbol: Symbol) -> Value {
    let Some(feature) = feature else { return symbol.0 };
    let has = |sign: &Sign| alphabet.having(feature.with(*sign)).contains(symbol);
    Sign::BOTH.into_iter().filter(has).map(|sign| 1 << sign as u16).sum()
}

/// The signs in a feature's value.
pub fn signs_of(value: Value) -> impl Iterator<Item = Sign> {
    Sign::BOTH.into_iter().filter(move |&sign| value >> sign as u16 & 1 == 1)
}

const BLANK: u32 = u32::MAX;

/// A row for each state that the sample reaches, with the start first, and a cell for each column.
#[derive(Clone, Debug)]
pub(crate) struct OutputTable {
    width: usize,
    pub(crate) initial: Vec<Value>,
    /// Each row's state in the skeleton.
    pub(crate) states: Vec<u64>,
    cells: Vec<(u32, Span)>,
    ends: Vec<Option<Span>>,
    pool: Vec<Value>,
}

impl OutputTable {
    pub(crate) fn new(width: usize, initial: Vec<Value>) -> Self {
        Self { width, initial, states: Vec::new(), cells: Vec::new(), ends: Vec::new(), pool: Vec::new() }
    }

    pub(crate) fn add_row(&mut self, state: u64) -> u32 {
        self.states.push(state);
        self.ends.push(None);
        self.cells.resize(self.cells.len() + self.width, (BLANK, Span { start: 0, length: 0 }));
        self.states.len() as u32 - 1
    }

    pub(crate) fn rows(&self) -> std::ops::Range<u32> {
        0..self.states.len() as u32
    }

    pub(crate) fn fill_arc(&mut self, row: u32, column: u16, output: impl Iterator<Item = Value>, to: u32) {
        self.cells[row as usize * self.width + usize::from(column)] = (to, self.store(output));
    }

    pub(crate) fn fill_end(&mut self, row: u32, output: impl Iterator<Item = Value>) {
        self.ends[row as usize] = Some(self.store(output));
    }

    /// An arc's output and target, unless it is blank.
    #[inline]
    pub(crate) fn arc(&self, row: u32, column: u16) -> Option<(&[Value], u32)> {
        let (to, output) = self.cells[row as usize * self.width + usize::from(column)];
        (to != BLANK).then(|| (output.of(&self.pool), to))
    }

    /// A row's filled arcs, with their columns.
    pub(crate) fn arcs(&self, row: u32) -> impl Iterator<Item = (u16, &[Value], u32)> {
        (0..self.width as u16).filter_map(move |column| self.arc(row, column).map(|(output, to)| (column, output, to)))
    }

    #[inline]
    pub(crate) fn end(&self, row: u32) -> Option<&[Value]> {
        self.ends[row as usize].map(|output| output.of(&self.pool))
    }

    /// For each row, the first one that behaves the same.
    pub(super) fn representatives(&self, watch: &Watch) -> Result<Vec<u32>> {
        let outputs =
            |row| (self.end(row), self.arcs(row).map(|(column, output, _)| (column, output)).collect::<Vec<_>>());
        equivalent_states(self.rows(), outputs, |row| self.arcs(row).map(|(_, _, to)| to), watch)
    }

    fn store(&mut self, output: impl Iterator<Item = Value>) -> Span {
        let start = self.pool.len();
        self.pool.extend(output);
        Span { start: start as u32, length: (self.pool.len() - start) as u32 }
    }
}

/// The machine for one feature of the output, or for whole symbols.
#[derive(Clone, Debug)]
pub struct LearnedMachine {
    /// None writes whole symbols.
    pub feature: Option<Feature>,
    /// The input features that it reads: its own, then the others in table order.
    pub reads: Vec<Feature>,
    /// The symbols that it cannot tell apart.
    pub columns: Partition,
    pub skeleton: Skeleton,
    pub(crate) table: OutputTable,
}

impl LearnedMachine {
    /// The symbols of a column.
    pub(crate) fn class(&self, alphabet: &Alphabet, column: u16) -> SymbolSet {
        alphabet.set_of(self.columns.members(column.into()).iter().copied())
    }

    /// The number of the skeleton's arcs that the sample never shows.
    pub fn blank_arcs(&self) -> u64 {
        self.skeleton.arc_count() - self.table.rows().map(|row| self.table.arcs(row).count() as u64).sum::<u64>()
    }
}
