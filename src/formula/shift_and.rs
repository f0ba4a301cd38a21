//! Matching chains by the shift-and method.
//!
//! Each slot has a bit, which says that the chain has matched up to that slot. A *column* is a group of symbols
//! that no slot tells apart. Reading one moves every bit up a place, and keeps it if the slot there takes the column.
//! A bit before a gap also stays where it is. So `<a b>` goes from `00` to `01` on `a`, and to `10` on `b`.
//!
//! [`ChainTable`] runs any number of chains at once, over as many 64-bit *cells* as they need.
//! [`ShortChain`] runs one chain in one cell, for learners that try very many.

use super::chain::{Chain, ChainSlot};
use crate::alphabet::Partition;
use crate::{Limit, Result, Watch, bits};

/// So many cells of the table take about as much memory as one state of an automaton.
const CELLS_PER_STATE: u64 = 16;

/// One cell after a column. `arriving` are the bits that come from outside it: the cell below, or a new match.
#[inline]
fn advanced(before: u64, arriving: u64, enter: u64, keep: u64) -> u64 {
    let moved_up = before << 1 | arriving;
    (moved_up & enter) | (before & keep)
}

/// Chains laid end to end, with a row of cells for each column. The word's start and end are two more columns.
#[derive(Debug)]
pub(super) struct ChainTable {
    /// The cells of one row.
    pub cells: usize,
    symbol_columns: usize,
    /// For each column, the slots that take it.
    enter: Vec<u64>,
    /// For each column, the slots that stay reached across it: before a gap, or off the tier.
    keep: Vec<u64>,
    first_slots: Vec<u64>,
    pub last_slots: Vec<u64>,
    /// The slots that end a block.
    pub before_gaps: Vec<u64>,
    /// For each slot, the last slot of its block.
    block_ends: Vec<usize>,
}

impl ChainTable {
    /// The slots are numbered in the order given. Each must be a union of columns, as must each tier.
    pub fn new<'a>(
        chains: impl Iterator<Item = &'a Chain> + Clone,
        columns: &Partition,
        watch: &Watch,
    ) -> Result<Self> {
        let cells = bits::blocks_for(chains.clone().map(|chain| chain.slots.len()).sum());
        let size = cells * (columns.len() + 2);
        let advice = "use fewer symbols with `only`";
        watch.within(Limit::States, size as u64 / CELLS_PER_STATE, "matching this formula", advice)?;
        let mut table = Self {
            cells,
            symbol_columns: columns.len(),
            enter: vec![0; size],
            keep: vec![0; size],
            first_slots: vec![0; cells],
            last_slots: vec![0; cells],
            before_gaps: vec![0; cells],
            block_ends: Vec::new(),
        };
        for chain in chains {
            watch.check()?;
            table.append(chain, columns);
        }
        table.keep.chunks_mut(cells).for_each(|row| bits::union_with(row, &table.before_gaps));
        Ok(table)
    }

    fn append(&mut self, chain: &Chain, columns: &Partition) {
        let first_bit = self.block_ends.len();
        let off_tier = chain.tier.as_ref().map(|tier| tier.complement());
        for (index, slot) in chain.slots.iter().enumerate() {
            let bit = first_bit + index;
            match slot {
                ChainSlot::Start => self.let_enter(self.start_column(), bit),
                ChainSlot::End => self.let_enter(self.end_column(), bit),
                ChainSlot::Symbols(symbols) => {
                    symbols.iter().for_each(|each| self.let_enter(columns.column(each), bit))
                }
            }
            for symbol in off_tier.iter().flat_map(|symbols| symbols.iter()) {
                bits::insert(&mut self.keep[bits::span(columns.column(symbol), self.cells)], bit);
            }
            if chain.has_gap_after(index) {
                bits::insert(&mut self.before_gaps, bit);
                self.block_ends.resize(bit + 1, bit);
            }
        }
        bits::insert(&mut self.first_slots, first_bit);
        bits::insert(&mut self.last_slots, self.block_ends.len() - 1);
    }

    fn let_enter(&mut self, column: usize, bit: usize) {
        bits::insert(&mut self.enter[bits::span(column, self.cells)], bit);
    }

    pub fn start_column(&self) -> usize {
        self.symbol_columns
    }

    pub fn end_column(&self) -> usize {
        self.symbol_columns + 1
    }

    /// Writes to `now` the slots that are reached after one more column.
    #[inline]
    pub fn advance(&self, before: &[u64], column: usize, now: &mut [u64]) {
        // Slices of one known length spare the loop its bounds checks.
        let cells = self.cells;
        let (before, now) = (&before[..cells], &mut now[..cells]);
        let first_slots = &self.first_slots[..cells];
        let enter = &self.enter[column * cells..][..cells];
        let keep = &self.keep[column * cells..][..cells];
        now[0] = advanced(before[0], first_slots[0], enter[0], keep[0]);
        for cell in 1..cells {
            let carry = before[cell - 1] >> (bits::BLOCK - 1);
            now[cell] = advanced(before[cell], carry | first_slots[cell], enter[cell], keep[cell]);
        }
    }

    /// Drops progress within a block that has matched already, since a second match adds nothing.
    pub fn forget_repeats(&self, reached: &mut [u64]) {
        for (cell, before_gaps) in self.before_gaps.iter().enumerate() {
            let within_blocks = [reached[cell] & !before_gaps];
            for bit in bits::members(&within_blocks).map(|bit| cell * bits::BLOCK + bit) {
                if bits::contains(reached, self.block_ends[bit]) {
                    bits::remove(reached, bit);
                }
            }
        }
    }
}

/// One chain whose *progress* is a single cell: bit `i` says that the first `i` slots have matched.
/// Boundaries take no slot. A chain that must begin or end the word just has no gap there.
pub struct ShortChain {
    /// For each column, the slots that take it.
    enter: Vec<u64>,
    gaps: u64,
    /// The bit of the last slot.
    goal: u64,
}

impl ShortChain {
    pub const MOST_SLOTS: usize = bits::BLOCK - 1;
    /// The progress before any symbol.
    pub const START: u64 = 1;

    /// Bit `i` of `gaps` says that anything may follow the first `i` slots. `fits` takes a slot and a column.
    pub fn new(slots: usize, gaps: u64, columns: usize, fits: impl Fn(usize, usize) -> bool) -> Self {
        let taking = |column| (0..slots).map(|slot| u64::from(fits(slot, column)) << (slot + 1)).sum();
        Self { enter: (0..columns).map(taking).collect(), gaps, goal: 1 << slots }
    }

    #[inline]
    pub fn step(&self, progress: u64, column: usize) -> u64 {
        advanced(progress, 0, self.enter[column], self.gaps)
    }

    /// The same progress without the bits below the last gap reached, which can lead to nothing new.
    pub fn pruned(&self, progress: u64) -> u64 {
        let last_gap = (progress & self.gaps).checked_ilog2().unwrap_or(0);
        progress & (u64::MAX << last_gap)
    }

    /// Whether the chain has matched, if the word ends here.
    pub fn has_matched(&self, progress: u64) -> bool {
        progress & self.goal != 0
    }

    /// Whether the chain matches a word of columns.
    #[inline]
    pub fn matches<Column: Copy + Into<usize>>(&self, word: &[Column]) -> bool {
        let matched_for_good = self.goal & self.gaps;
        let mut progress = Self::START;
        for &column in word {
            progress = self.step(progress, column.into());
            if progress & matched_for_good != 0 {
                return true;
            }
        }
        self.has_matched(progress)
    }
}
