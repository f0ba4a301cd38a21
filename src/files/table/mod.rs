//! Reading feature tables.
//!
//! The file is split into rows of cells. `outline` finds the header and which way the table runs, `grid` shows it
//! as symbols with features whichever way that is, and `loading` makes the alphabet. `value` reads one cell.

mod grid;
mod loading;
mod outline;
mod value;

use super::{Source, TableOptions};
use crate::alphabet::Alphabet;
use crate::files::rows::{self, Dialect, OpenedFile, RowFormat, find_dialect, width_of};
use crate::{Result, Watch};
use grid::Grid;
use std::sync::Arc;
pub(crate) use value::{CORNER, wrapped};

/// Reads a feature table whose symbols are its rows or its columns.
pub fn read_table(source: impl Into<Source>, options: &TableOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    let source = source.into();
    let OpenedFile { blocks, sheet_format, .. } =
        rows::open(&source, options.sheet.as_ref(), options.encoding, "", watch)?;
    let block = blocks.whole(watch)?;
    let text = block.text()?;
    // Tabs allow X-SAMPA's `"`, so there quotes count only if a program has put them round the names.
    let quoted = text.lines().take(20).any(|line| line.split('\t').filter(|cell| is_quoted(cell)).count() > 1);
    let listed = text.lines().next() == Some(CORNER) && !text.contains('\t') && source.extension() != "csv";
    let dialect = find_dialect(&source, text, |letter| if letter == '"' { !quoted } else { listed });
    let is_text = sheet_format.is_none();
    let mut records = sheet_format.unwrap_or(RowFormat::Separated(dialect)).records(&block)?;
    let is_spaced = !listed && is_text && width_of(&records) == 1;
    if is_spaced {
        records = Dialect::new(b' ', dialect.quotes).records(text).collect();
    }
    let grid = Grid::new(&block, records, options.transposed, watch)?;
    grid.report_short_rows(is_spaced, watch)?;
    loading::alphabet(&grid, options, watch)
}

fn is_quoted(cell: &str) -> bool {
    cell.len() > 2 && cell.starts_with('"') && cell.ends_with('"')
}
