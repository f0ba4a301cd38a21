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

/// How many lines a table's title and header are looked for in, to see whether they are quoted.
const TOP_LINES: usize = 20;

/// Reads a feature table whose symbols are its rows or its columns.
pub fn read_table(source: impl Into<Source>, options: &TableOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    let source = source.into();
    let OpenedFile { blocks, sheet_format, .. } =
        rows::open(&source, options.sheet.as_ref(), options.encoding, "", watch)?;
    let block = blocks.whole(watch)?;
    let text = block.text()?;
    // `save` writes an alphabet without features as one column, whose symbols may be commas and the like.
    let is_saved_list = text.lines().next() == Some(CORNER) && !text.contains('\t') && source.extension() != "csv";
    // Tabs allow X-SAMPA's `"`, so there quotes count only if a program has put them round the names.
    let has_quoted_names = text.lines().take(TOP_LINES).any(has_quoted_cells);
    let may_be_in_symbol = |letter| if letter == '"' { !has_quoted_names } else { is_saved_list };
    let dialect = find_dialect(&source, text, may_be_in_symbol);
    let is_text = sheet_format.is_none();
    let mut records = sheet_format.unwrap_or(RowFormat::Separated(dialect)).records(&block)?;
    let is_spaced = !is_saved_list && is_text && width_of(&records) == 1;
    if is_spaced {
        records = Dialect::new(b' ', dialect.quotes).records(text).collect();
    }
    let grid = Grid::new(&block, records, options.transposed, watch)?;
    if is_text {
        grid.expect_whole_rows(is_spaced)?;
    }
    loading::alphabet(&grid, options, watch)
}

fn has_quoted_cells(line: &str) -> bool {
    let is_quoted = |cell: &&str| cell.len() > 2 && cell.starts_with('"') && cell.ends_with('"');
    line.split('\t').filter(is_quoted).count() > 1
}
