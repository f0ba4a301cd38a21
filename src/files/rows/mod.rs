//! The second layer: the rows of a file, as cells that remember where they stood.
//!
//! Text is split at a separator ([`cells`]), which its first lines show ([`separator`]). JSON and workbooks know their
//! own cells, and put them straight into a [`sheet`]. A [`RowFormat`] hides the difference from the later layers.

mod cells;
mod format;
mod json;
mod merged;
mod open;
mod separator;
mod sheet;
mod values;
mod workbook;

pub(crate) use cells::trimmed;
pub(super) use cells::{Dialect, Record, column_of, width_of};
pub(super) use format::{Row, RowFormat};
pub(crate) use json::read_json;
pub(super) use open::{OpenedFile, is_text, open};
pub(super) use separator::{SAMPLE_LINES, find_dialect, is_lined_up};
pub(super) use values::{
    GROUPING, is_date, is_missing, is_number, is_spreadsheet_error, mostly, same_name, share, spoiled_cell,
};
