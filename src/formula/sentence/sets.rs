//! Sets that are known only in part.
//!
//! A *cell* says whether one set has one element. A search leaves a cell open until the verdict depends on it, so a
//! truth has a third value, as in Kleene's logic.

use super::normal::Id;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub set: Id,
    pub element: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    /// It is this, whatever the open cells turn out to be.
    Known(bool),
    /// It may depend on this open cell.
    Open(Cell),
}

impl Truth {
    #[must_use]
    pub fn negated(self) -> Self {
        if let Self::Known(truth) = self { Self::Known(!truth) } else { self }
    }

    /// Of two operands that do not decide their connective, the first that is open, if either is.
    #[must_use]
    pub fn or_open(self, later: Self) -> Self {
        if matches!(self, Self::Open(_)) { self } else { later }
    }
}

/// The cells of all sets, by variable and then element.
pub(super) struct Cells(Vec<Vec<Option<bool>>>);

/// The sets of one search, and the cells that it has filled, in order.
pub(super) struct Trail<'a> {
    pub sets: &'a [Id],
    pub filled: Vec<Cell>,
}

impl Cells {
    pub fn new(variable_count: usize) -> Self {
        Self(vec![Vec::new(); variable_count])
    }

    /// Starts a search with every cell of these sets open.
    pub fn open<'a>(&mut self, sets: &'a [Id], size: usize) -> Trail<'a> {
        for &set in sets {
            self.0[set].clear();
            self.0[set].resize(size, None);
        }
        Trail { sets, filled: Vec::new() }
    }

    pub fn truth(&self, cell: Cell) -> Truth {
        self.0[cell.set][cell.element].map_or(Truth::Open(cell), Truth::Known)
    }

    pub fn fill(&mut self, cell: Cell, has: bool, trail: &mut Trail<'_>) {
        self.0[cell.set][cell.element] = Some(has);
        trail.filled.push(cell);
    }

    /// Leaves every element whose cell is open out of its set.
    pub fn exclude_the_rest(&mut self, trail: &mut Trail<'_>) {
        for &set in trail.sets {
            for element in 0..self.0[set].len() {
                if self.0[set][element].is_none() {
                    self.fill(Cell { set, element }, false, trail);
                }
            }
        }
    }

    /// Opens all cells but the first `kept` that were filled.
    pub fn undo(&mut self, kept: usize, trail: &mut Trail<'_>) {
        trail.filled.drain(kept..).for_each(|cell| self.0[cell.set][cell.element] = None);
    }

    /// The elements that a set is known to have.
    pub fn members(&self, set: Id) -> Vec<usize> {
        (0..self.0[set].len()).filter(|&element| self.0[set][element] == Some(true)).collect()
    }
}
