//! Finding a feature table's header, the column that names its rows, and which way it runs.
//!
//! The corner is the header's cell over that column. A table is transposed if its symbols are the columns.

use super::value::{CORNER, are_mostly_values, is_feature, resembles_feature, resembles_value, signs};
use crate::alphabet::is_modifier;
use crate::files::bytes::Block;
use crate::files::rows::{Record, column_of, is_number, same_name, share, width_of};
use crate::phrase::listed;
use crate::{Error, Result, Watch};

/// Headers of the column of symbols, the surest first.
const SYMBOL_HEADERS: [&str; 9] =
    ["symbol", "symbols", "segment", "segments", "seg", "ipa", "phoneme", "phone", "sound"];

/// How many of a row's cells after the first pass a test.
fn count_cells(record: &Record, test: fn(&str) -> bool) -> usize {
    record.entries().filter(|&(column, cell)| column > 0 && test(cell)).count()
}

fn is_row_of_values(record: &Record) -> bool {
    let signed = count_cells(record, |cell| signs(cell).is_some_and(|signs| !signs.is_empty()));
    let names = count_cells(record, |cell| signs(cell).is_none() && !is_number(cell));
    signed > 0 && count_cells(record, resembles_value) >= names
}

/// The row with the most names above the first row of values. Any before it are a title.
pub(super) fn find_header(block: &Block, records: &[Record]) -> Result<usize> {
    let width = width_of(records);
    let is_saved_list = records.len() > 1 && width == 1 && records[0].get(0) == CORNER;
    if is_saved_list {
        return Ok(0);
    }
    let first_values = records.iter().position(is_row_of_values);
    let above_values = &records[..first_values.unwrap_or(records.len())];
    let names = |record: &Record| count_cells(record, |cell| signs(cell).is_none());
    let most_names = above_values.iter().map(names).max().unwrap_or(0);
    let header = match first_values {
        Some(_) => above_values.iter().rposition(|record| names(record) == most_names),
        None => above_values.iter().position(|record| names(record) == most_names),
    };
    let problem = match header {
        Some(header) if header + 1 < records.len() && width > 1 => return Ok(header),
        _ if records.is_empty() => "is empty",
        _ if width == 1 => "has only one column",
        Some(_) => "has no rows under its header",
        None => "has no header",
    };
    let error = Error::new(format!("{} is no feature table: it {problem}", block.file)).with_help(
        "a table has a header of features and a row for each symbol, with tabs, commas or semicolons between cells; \
         `symbols(path)` reads a plain list",
    );
    match records.first() {
        Some(record) => Err(error.at(block.place(record.bytes.clone()))),
        None => Err(error),
    }
}

/// Leaves out the last rows if each is one phrase, or the fence that closes pasted Markdown. Neither can be a symbol.
pub(super) fn drop_footnotes(records: &mut Vec<Record>, file: &str, watch: &Watch) {
    if width_of(records) == 1 {
        return;
    }
    let is_footnote = |record: &&Record| {
        let first = record.get(0);
        record.filled() == 1 && (first == "```" || first.contains(char::is_whitespace))
    };
    let footnote_count = records[1..].iter().rev().take_while(is_footnote).count();
    let footnotes = records.split_off(records.len() - footnote_count);
    if !footnotes.is_empty() {
        let texts = listed(footnotes.iter().map(|record| format!("`{:.24}`", record.get(0))), 8);
        watch.note(&format!("the footnotes of {file} are left out: {texts}"));
    }
}

/// R and trimmed text leave out the corner, so the header is one cell short of every row.
pub(super) fn restore_corner(records: &mut [Record]) {
    let Some((header, rows)) = records.split_first_mut() else { return };
    let starts_with_feature = !header.get(0).is_empty() && !is_among(&SYMBOL_HEADERS, header.get(0));
    let is_one_short = width_of(rows) == header.width() + 1;
    let last_cells: Vec<&str> = column_of(rows, header.width()).collect();
    if starts_with_feature && is_one_short && is_feature("", &last_cells) {
        header.cells.insert(0, Default::default());
    }
}

/// The column of names: the one whose header says so, or else the first that is neither values nor row numbers.
pub(super) fn naming_column(records: &[Record]) -> usize {
    let (header, rows) = (&records[0], &records[1..]);
    let cells = |column| column_of(rows, column);
    let used: Vec<usize> = (0..width_of(records)).filter(|&column| cells(column).next().is_some()).collect();
    let texts: Vec<usize> = used.iter().copied().filter(|&column| !are_mostly_values(cells(column))).collect();
    let headed = |name: &&str| texts.iter().copied().find(|&column| is_among(&[name], header.get(column)));
    if let Some(column) = SYMBOL_HEADERS.iter().find_map(headed) {
        return column;
    }
    let first = used.first().copied().unwrap_or(0);
    let Some(place) = texts.iter().position(|&column| !cells(column).all(is_number)) else { return first };
    // Symbols may be digits, but a named column of signs is a feature, so the names come after it.
    let starts_with_feature = cells(first).all(resembles_value) && !header.get(first).is_empty();
    let follows_only_numbers = used[place] == texts[place];
    if starts_with_feature || follows_only_numbers { texts[place] } else { first }
}

/// Whether the features are the rows. Their names tell; failing that, they are the longer ones, and a note says so.
pub(super) fn is_transposed(records: &[Record], naming: usize, file: &str, watch: &Watch) -> bool {
    let row_names = || column_of(&records[1..], naming);
    let column_names = || records[0].entries().filter(|&(column, _)| column != naming).map(|(_, name)| name);
    let lead_of_rows = |test: fn(&str) -> bool| share(row_names(), test) - share(column_names(), test);
    let lead_in_features = lead_of_rows(resembles_feature);
    if lead_in_features.abs() >= 0.25 {
        return lead_in_features > 0.0;
    }
    let corner = records[0].get(naming);
    if is_among(&SYMBOL_HEADERS, corner) {
        return false;
    }
    let transposed = lead_of_rows(is_long_name) >= 0.5 || is_among(&["feature", "features"], corner);
    if transposed {
        watch.note(&format!("the columns of {file} are read as its symbols; add `transposed = false` if its rows are"));
    }
    transposed
}

pub(super) fn is_long_name(name: &str) -> bool {
    name.chars().filter(|&letter| letter.is_alphanumeric() && !is_modifier(letter)).count() > 2
}

fn is_among(names: &[&str], text: &str) -> bool {
    names.iter().any(|name| same_name(name, text))
}
