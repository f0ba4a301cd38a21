//! Whether a word list has a header. Taking a word for one would lose it, and taking one for a word would add it.

use super::first_rows::FirstRows;
use super::names::{heading, names_word_column};
use super::notation::is_transcription;
use super::request::Request;
use super::roles::assign_roles;
use super::verdict::{are_akin, is_answer, is_judgement, is_slip_for};
use crate::files::bytes::Block;
use crate::files::options::Column;
use crate::files::rows::{Record, column_of, is_missing, is_number, is_spreadsheet_error, mostly, same_name};
use crate::{Error, Result};

/// A title above the header has fewer rows than this.
const MOST_TITLE_ROWS: usize = 10;

/// What a row seems to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Header,
    Data,
    Either,
}

/// The index of the header among the first records. Any before it are its title.
pub(super) fn find_header(block: &Block, records: &[Record], request: &Request) -> Result<Option<usize>> {
    let options = request.options;
    if options.header == Some(false) || records.is_empty() {
        return Ok(None);
    }
    if let Some(name) = asked_name(request) {
        let has_name = |record: &Record| record.entries().any(|(_, text)| same_name(text, name));
        return Ok(records.iter().take(MOST_TITLE_ROWS).position(has_name).or(Some(first_full_row(records))));
    }
    let word_above = |index: usize| {
        let mut cells = records[..index].iter().flat_map(|title| &title.cells);
        cells.find(|cell| !cell.text.is_empty() && request.looks_like_word(&cell.text))
    };
    let named = records.iter().take(MOST_TITLE_ROWS).position(is_mostly_names);
    let index = named.filter(|&index| word_above(index).is_none()).unwrap_or_else(|| first_full_row(records));
    let kind = kind_of(&records[index], &FirstRows::new(block, None, &records[index + 1..]), request);
    if options.header == Some(true) {
        return Ok(Some(if kind == RowKind::Data { 0 } else { index }));
    }
    let is_lone_name = records[0].filled() == 1 && records[0].entries().all(|(_, text)| names_word_column(text));
    match (kind, word_above(index)) {
        (RowKind::Header, None) => Ok(Some(index)),
        (RowKind::Header, Some(word)) => {
            let call = request.call_with(|options| options.header = Some(true));
            Err(Error::new(format!("`{:.40}` could be a word, but it stands above the header", word.text))
                .with_help(format!("move the header to the top or, if the lines above it are a title, write\n  {call}"))
                .at(block.place(word.bytes.clone())))
        }
        (RowKind::Either, _) => Err(header_or_data(block, &records[index], request)),
        (RowKind::Data, _) if is_lone_name => Err(header_or_data(block, &records[0], request)),
        (RowKind::Data, _) => Ok(None),
    }
}

/// The first header by which an option names a column.
fn asked_name<'a>(request: &Request<'a>) -> Option<&'a String> {
    request.options.named_columns().into_iter().find_map(|column| match column {
        Column::Name(name) => Some(name),
        Column::Number(_) | Column::Last => None,
    })
}

/// The first row that is about as full as most are; a title is less so.
fn first_full_row(records: &[Record]) -> usize {
    let mut filled: Vec<usize> = records.iter().map(Record::filled).collect();
    filled.sort_unstable();
    let usual = filled[filled.len() / 2];
    let is_full = |record: &Record| record.filled() * 2 > usual || record.width() >= usual;
    records.iter().take(MOST_TITLE_ROWS).position(is_full).unwrap_or(0)
}

pub(super) fn is_mostly_names(row: &Record) -> bool {
    row.filled() > 1 && mostly(row.entries().map(|(_, text)| text), |text| heading(text).is_some())
}

fn kind_of(row: &Record, below: &FirstRows, request: &Request) -> RowKind {
    if is_mostly_names(row) {
        return RowKind::Header;
    }
    let has_transcription = |row: &Record| row.entries().any(|(_, text)| is_transcription(text));
    let is_transcribed = has_transcription(row) && (below.rows.is_empty() || below.rows.iter().any(has_transcription));
    if row.width() < 2 || is_transcribed {
        return RowKind::Data;
    }
    let kinds: Vec<RowKind> =
        row.entries().filter_map(|(column, text)| kind_over_values(text, column, below)).collect();
    let headings = kinds.iter().filter(|&&kind| kind == RowKind::Header).count();
    let values = kinds.len() - headings;
    let starts_with_name = row.entries().next().is_some_and(|(_, text)| heading(text).is_some());
    match (starts_with_name, headings, values) {
        _ if headings > 0 && headings >= values => RowKind::Header,
        _ if kinds.contains(&RowKind::Either) && !starts_with_name => RowKind::Either,
        (true, _, 0) => RowKind::Header,
        // The English word `root`, perhaps, with its count.
        (true, _, _) => RowKind::Either,
        (false, _, 0) => kind_over_words(row, below, request),
        (false, _, _) => RowKind::Data,
    }
}

/// What a cell over a column of numbers or verdicts shows: text is a header, and one more of them is data.
fn kind_over_values(text: &str, column: usize, below: &FirstRows) -> Option<RowKind> {
    let values = || column_of(below.rows, column).filter(|cell| !is_missing(cell) && *cell != "na");
    let is_over_numbers = mostly(values(), is_number);
    if !is_over_numbers && !mostly(values(), is_judgement) {
        return None;
    }
    Some(match heading(text) {
        _ if is_missing(text) || text == "na" || is_spreadsheet_error(text) => RowKind::Data,
        _ if is_over_numbers && !text.starts_with(char::is_alphabetic) => RowKind::Data,
        _ if is_over_numbers => RowKind::Header,
        _ if values().any(|value| are_akin(text, value)) => RowKind::Data,
        // `legal` heads a column of `TRUE` and `FALSE`, but over `good` and `bad` it may be one more verdict.
        Some(_) if is_judgement(text) && !values().all(is_answer) => RowKind::Either,
        None if is_judgement(text) || values().take(1).any(|value| is_slip_for(text, value)) => RowKind::Data,
        _ => RowKind::Header,
    })
}

/// A row without names is a header if it is plain ASCII, with nothing like a word over the words.
fn kind_over_words(row: &Record, below: &FirstRows, request: &Request) -> RowKind {
    let is_table = below.rows.iter().any(|row| row.filled() > 1);
    let is_ascii = row.entries().all(|(_, text)| text.is_ascii());
    let Some(roles) = assign_roles(below, request).ok().filter(|_| is_table && is_ascii) else { return RowKind::Data };
    let mut word_columns = [roles.word].into_iter().chain(roles.output);
    let Some(spelling) = request.spelling else {
        // With no alphabet to ask, only capitals set a row off, and a proper name has them too.
        let is_capitalized = |text: &str| text.starts_with(char::is_uppercase);
        let is_set_off = row.entries().all(|(_, text)| is_capitalized(text))
            && word_columns.all(|column| !below.cells(column).any(is_capitalized));
        return if is_set_off { RowKind::Either } else { RowKind::Data };
    };
    let is_unlike_words = |column| {
        let text = row.get(if request.options.column == Some(Column::Last) { row.width() - 1 } else { column });
        let is_unlike = heading(text).is_some() || !text.is_empty() && !spelling.is_near_word(text);
        is_unlike && below.mostly(column, |cell| spelling.looks_like_word(cell))
    };
    if word_columns.all(is_unlike_words) { RowKind::Header } else { RowKind::Data }
}

/// A header that is merged down over two rows would give its names to the second as words.
pub(super) fn expect_one_header_row(first: &FirstRows, word_column: usize) -> Result<()> {
    let name = first.name(word_column);
    let Some(row) = first.rows.first().filter(|row| !name.is_empty() && row.get(word_column) == name) else {
        return Ok(());
    };
    Err(Error::new(format!("this row repeats the header `{name:.40}`"))
        .with_help("give the header one row or, if this is a word, write it between two `#`s")
        .at(first.block.place(row.bytes_of(word_column))))
}

fn header_or_data(block: &Block, row: &Record, request: &Request) -> Error {
    let [header, data] = [true, false].map(|header| request.call_with(|options| options.header = Some(header)));
    let (column, text) = row.entries().next().unwrap_or_default();
    Error::new(format!("`{text:.40}` could be a header or a word"))
        .with_help(format!("if it is a header, write\n  {header}\nand if it is a word,\n  {data}"))
        .at(block.place(row.bytes_of(column)))
}
