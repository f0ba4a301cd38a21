//! The outputs that a sample has shown for the arcs of a skeleton.

use super::value::Value;
use crate::automaton::kernel::first_equivalent_states;
use crate::function::pool::{Pool, Span};
use crate::{Result, Watch};

/// The target of an arc that the sample never took.
const BLANK: u32 = u32::MAX;

/// A row for each state that the sample reaches, with the start first, and a cell for each column.
#[derive(Clone, Debug)]
pub(crate) struct OutputTable {
    width: usize,
    /// What is written before the first symbol.
    pub(crate) initial: Vec<Value>,
    /// Each row's state in the skeleton.
    pub(crate) states: Vec<u64>,
    /// Each arc's target row and output.
    cells: Vec<(u32, Span)>,
    ends: Vec<Option<Span>>,
    pool: Pool<Value>,
}

impl OutputTable {
    pub(crate) fn new(width: usize, initial: Vec<Value>) -> Self {
        Self { width, initial, states: Vec::new(), cells: Vec::new(), ends: Vec::new(), pool: Pool::default() }
    }

    pub(crate) fn add_row(&mut self, state: u64) -> u32 {
        self.states.push(state);
        self.ends.push(None);
        self.cells.resize(self.cells.len() + self.width, (BLANK, Span::default()));
        self.states.len() as u32 - 1
    }

    pub(crate) fn rows(&self) -> std::ops::Range<u32> {
        0..self.states.len() as u32
    }

    pub(crate) fn fill_arc(&mut self, row: u32, column: u16, output: impl Iterator<Item = Value>, to: u32) {
        self.cells[row as usize * self.width + usize::from(column)] = (to, self.pool.store(output));
    }

    pub(crate) fn fill_end(&mut self, row: u32, output: impl Iterator<Item = Value>) {
        self.ends[row as usize] = Some(self.pool.store(output));
    }

    /// An arc's output and target, unless it is blank.
    #[inline]
    pub(crate) fn arc(&self, row: u32, column: u16) -> Option<(&[Value], u32)> {
        let (to, output) = self.cells[row as usize * self.width + usize::from(column)];
        (to != BLANK).then(|| (self.pool.get(output), to))
    }

    /// A row's filled arcs, with their columns.
    pub(crate) fn arcs(&self, row: u32) -> impl Iterator<Item = (u16, &[Value], u32)> + Clone {
        (0..self.width as u16).filter_map(move |column| self.arc(row, column).map(|(output, to)| (column, output, to)))
    }

    #[inline]
    pub(crate) fn end(&self, row: u32) -> Option<&[Value]> {
        self.ends[row as usize].map(|output| self.pool.get(output))
    }

    /// For each row, the first one that behaves the same.
    pub(super) fn representatives(&self, watch: &Watch) -> Result<Vec<u32>> {
        let outputs =
            |row| (self.end(row), self.arcs(row).map(|(column, output, _)| (column, output)).collect::<Vec<_>>());
        let targets = |row| self.arcs(row).map(|(_, _, to)| to);
        first_equivalent_states(self.rows(), outputs, targets, watch)
    }
}
