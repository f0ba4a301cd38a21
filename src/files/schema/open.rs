//! Opening a word list and deciding its schema.

use super::count::NumberStyle;
use super::first_rows::FirstRows;
use super::header::{expect_one_header_row, find_header, is_mostly_names};
use super::header_row::HeaderRow;
use super::names::Heading;
use super::note::{chosen_words, note};
use super::reading::{RowFilter, Schema};
use super::request::{Purpose, Request};
use super::roles::{Position, Roles, assign_roles};
use super::text_format::{find_format, is_comment};
use crate::files::bytes::{Block, Blocks};
use crate::files::options::{Column, Condition, DataOptions};
use crate::files::rows::{self, OpenedFile, Record, RowFormat, SAMPLE_LINES, width_of};
use crate::phrase::{counted, listed, nearest};
use crate::{Error, ErrorKind, Result, Watch};
use indexmap::IndexSet;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

/// Gives the schema, and the file from its first row of data on.
pub(in crate::files) fn open_list(request: &Request, watch: &Watch) -> Result<(Schema, Blocks)> {
    let Request { source, options, .. } = *request;
    let OpenedFile { mut blocks, sheet_format, has_header } =
        rows::open(source, options.sheet.as_ref(), options.encoding, "# #", watch)?;
    let mut sample = blocks.peek(SAMPLE_LINES, request.purpose == Purpose::Stream, watch)?;
    if sheet_format.is_none() && !request.in_symbols(';') {
        skip_cmudict_comments(&mut sample, &mut blocks);
    }
    let format = match sheet_format {
        Some(format) => format,
        None => find_format(sample.text()?, request, watch)?,
    };
    let is_dictionary = format.dialect().is_some_and(|dialect| dialect.dictionary);
    let options = &DataOptions {
        header: options.header.or(has_header).or(is_dictionary.then_some(false)),
        column: options
            .column
            .clone()
            .or((is_dictionary && request.purpose != Purpose::Pairs).then_some(Column::Number(2))),
        ..options.clone()
    };
    let request = &Request { options, ..*request };

    let is_json = source.extension() == "json";
    let has_comments = !format.is_fasta() && !is_json;
    let records = first_records(&sample, &format, has_comments)?;
    let header_index = find_header(&sample, &records, request)?;
    let header = header_index.map(|index| &records[index]);
    let first = FirstRows::new(&sample, header, &records[header_index.map_or(0, |index| index + 1)..]);
    let roles = assign_roles(&first, request)?;
    if matches!(format, RowFormat::Sheet(_)) && !is_json {
        expect_one_header_row(&first, roles.word)?;
    }
    if let Some(note) = note(&first, header_index > Some(0), &roles, request) {
        watch.note(&note);
    }
    blocks.skip(header.map_or(0, |header| header.bytes.end + 1));
    Ok((schema_of(&first, &roles, format, has_comments, request)?, blocks))
}

fn skip_cmudict_comments(sample: &mut Block, blocks: &mut Blocks) {
    let lines = sample.bytes.split_inclusive(|&byte| byte == b'\n');
    let length = lines.take_while(|line| line.starts_with(b";;;")).map(<[u8]>::len).sum();
    blocks.skip(length);
    sample.skip(length);
}

/// The rows of the sample, without comments. FASTA has no columns to decide on.
fn first_records<'a>(sample: &'a Block, format: &RowFormat, has_comments: bool) -> Result<Vec<Record<'a>>> {
    let mut records = if format.is_fasta() { Vec::new() } else { format.records(sample)? };
    let mut is_first = true;
    records.retain(|record| {
        // `#` may head a column of row numbers.
        let is_header = is_first && record.get(0) == "#" && is_mostly_names(record);
        let is_kept =
            is_header || !has_comments || sample.bytes[record.bytes.start] != b'#' || !is_comment(record.get(0));
        is_first &= !is_kept;
        is_kept
    });
    if width_of(&records) > MOST_COLUMNS {
        let message = format!("{} has more than {}", sample.file, counted(MOST_COLUMNS, "column"));
        return Err(Error::of_kind(ErrorKind::Limit, message).with_help("put each word on a line of its own"));
    }
    Ok(records)
}

fn schema_of(
    first: &FirstRows,
    roles: &Roles,
    format: RowFormat,
    has_comments: bool,
    request: &Request,
) -> Result<Schema> {
    let Request { options, spelling, .. } = *request;
    let has_one_entry = |row: &Record| row.filled() == 1 && row.width() == roles.word + 1;
    let is_one_column = first.header.into_iter().chain(first.rows).all(has_one_entry);
    let first_row = first.rows.first().filter(|_| first.header.is_none() && options.header.is_none());
    let number_style = |column| NumberStyle::of(&format, first.cells(column));
    let mut schema = Schema {
        header: None,
        word: position(first, roles.word, options.column.as_ref()),
        output: roles.output.map(|column| position(first, column, options.output.as_ref())),
        counts: roles.counts.map(|column| (position(first, column, options.counts.as_ref()), number_style(column))),
        rating: roles.rating.map(|column| (position(first, column, options.rating.as_ref()), number_style(column))),
        label: roles.label.map(|column| position(first, column, options.label.as_ref())),
        label_is_negative: roles.label.is_some_and(|column| first.heading(column) == Some(Heading::NegativeLabel)),
        row_filter: row_filter(first, &options.conditions)?,
        has_comments,
        is_plain_list: is_one_column && roles.output.is_none() && options.column.is_none() && !format.is_fasta(),
        chosen_words: chosen_words(first, roles),
        doubtful_line: first_row.map(|row| first.block.place(row.bytes.clone()).line),
        format,
    };
    schema.header =
        first.header.and_then(|header| HeaderRow::new(header, &schema.format, spelling, schema.positions()));
    Ok(schema)
}

fn position(first: &FirstRows, column: usize, option: Option<&Column>) -> Position {
    if option == Some(&Column::Last) && first.width > 1 { Position::Last } else { Position::Column(column) }
}

fn row_filter(first: &FirstRows, conditions: &[Condition]) -> Result<Option<RowFilter>> {
    let (mut placed, mut help) = (Vec::new(), Vec::new());
    for condition in conditions {
        let column = first.find(&condition.column)?;
        placed.push((position(first, column, Some(&condition.column)), condition.clone()));
        let values: IndexSet<&str> = first.cells(column).collect();
        let meant = nearest(&condition.value, values.iter().copied()).filter(|&value| value != condition.value);
        help.extend(meant.map(|value| format!("did you mean {value}?")));
        help.push(format!("column {} starts with the values {}", first.describe(column), listed(values, 20)));
    }
    let no_match = Error::new(format!("no row of {} has {}", first.block.file, listed(conditions, 20)));
    let no_match = no_match.with_help(help.join("\n"));
    Ok((!placed.is_empty()).then(|| RowFilter { conditions: placed, has_matched: false.into(), no_match }))
}
