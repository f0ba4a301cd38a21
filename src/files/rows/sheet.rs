//! Rows whose cells are known, as those of JSON and workbooks are.
//!
//! A sheet keeps each row as one line, which is how messages and `cnpl filter` show it, and beside that the length of
//! each cell. The lines are never parsed, so nothing in a cell needs quoting.

use super::cells::Cell;
use crate::files::bytes::Blocks;
use crate::{Limit, Result, Watch};
use std::io::Cursor;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Sheet {
    /// A line for each row, with a tab between its cells.
    lines: String,
    cells: CellLengths,
    empty_cells: u64,
}

/// The length in bytes of each cell of a [`Sheet`].
#[derive(Debug, Default)]
pub(in crate::files) struct CellLengths {
    lengths: Vec<usize>,
    /// For each row, the number of cells up to its end.
    row_ends: Vec<usize>,
}

impl Sheet {
    pub fn row_count(&self) -> usize {
        self.cells.row_ends.len()
    }

    /// Line breaks and tabs in a cell become spaces, so that rows and lines stay in step.
    pub fn push_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>, watch: &Watch) -> Result<()> {
        const BREAKS: [char; 3] = ['\n', '\r', '\t'];
        for (column, cell) in cells.into_iter().enumerate() {
            let cell = cell.as_ref();
            if column > 0 {
                self.lines.push('\t');
            }
            match cell.contains(BREAKS) {
                true => self.lines.push_str(&cell.replace(BREAKS, " ")),
                false => self.lines.push_str(cell),
            }
            self.cells.lengths.push(cell.len());
            self.empty_cells += u64::from(cell.is_empty());
        }
        self.lines.push('\n');
        self.cells.row_ends.push(self.cells.lengths.len());
        // A small file can leave very many cells empty, as when each of its objects has keys of its own.
        watch.within(Limit::Items, self.empty_cells, "filling in the empty cells", "leave out the unused columns")
    }

    /// Adds the rows of another sheet under its own.
    pub fn append(&mut self, below: Self) {
        let cells_before = self.cells.lengths.len();
        self.lines.push_str(&below.lines);
        self.cells.lengths.extend(below.cells.lengths);
        self.cells.row_ends.extend(below.cells.row_ends.iter().map(|end| cells_before + end));
    }

    pub fn into_blocks(self, name: Arc<str>) -> (Blocks, Arc<CellLengths>) {
        (Blocks::of_file(name, Cursor::new(self.lines)), Arc::new(self.cells))
    }
}

impl CellLengths {
    /// Puts the cells of the row with this index into `cells`. Its line starts at `at` in `text`; gives the line's end.
    pub(super) fn split<'a>(&self, row: usize, text: &'a str, mut at: usize, cells: &mut Vec<Cell<'a>>) -> usize {
        let first = row.checked_sub(1).map_or(0, |before| self.row_ends[before]);
        cells.clear();
        for (column, length) in self.lengths[first..self.row_ends[row]].iter().enumerate() {
            let start = at + usize::from(column > 0);
            at = start + length;
            cells.push(Cell::new(text, &text[start..at]));
        }
        at
    }
}
