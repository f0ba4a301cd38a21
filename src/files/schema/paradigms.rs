//! Opening a table of paradigms, whose first row is always its header.

use super::names::{Heading, heading};
use super::reading::Schema;
use super::request::Request;
use super::roles::Position;
use super::text_format::{find_format, is_comment};
use crate::files::bytes::Blocks;
use crate::files::rows::{self, Dialect, OpenedFile, Record, RowFormat, SAMPLE_LINES};
use crate::{Error, Result, Watch};

/// The headers of a gloss, among those that name no forms.
const GLOSSES: [&str; 5] = ["gloss", "meaning", "english", "translation", "concept"];

/// What the header says of each column.
pub(in crate::files) struct ParadigmColumns {
    pub inflections: Vec<(usize, String)>,
    pub gloss: Option<usize>,
    /// Every column that has a header, or is the gloss.
    pub named: Vec<usize>,
}

/// Gives the schema, the columns, and the file from its first row of data on.
pub(in crate::files) fn open_paradigms(request: &Request, watch: &Watch) -> Result<(Schema, ParadigmColumns, Blocks)> {
    let Request { source, options, .. } = *request;
    let OpenedFile { mut blocks, sheet_format, .. } =
        rows::open(source, options.sheet.as_ref(), options.encoding, "", watch)?;
    let sample = blocks.peek(SAMPLE_LINES, false, watch)?;
    let format = match sheet_format.map_or_else(|| find_format(sample.text()?, request, watch), Ok)? {
        // Two tabs in a row are a missing form, never a way to line columns up.
        RowFormat::Separated(dialect) => RowFormat::Separated(Dialect { squeezed: false, ..dialect }),
        other => other,
    };
    let records = format.records(&sample)?;
    let is_remark = |record: &Record| sample.bytes[record.bytes.start] == b'#' && is_comment(record.get(0));
    let help = "name the inflections on the first line, as in `gloss,singular,plural`, and give each stem a row";
    let Some(header) = records.iter().find(|record| !is_remark(record)) else {
        return Err(Error::new(format!("{} has no rows", source.name())).with_help(help));
    };
    let columns = columns_of(header);
    if columns.inflections.is_empty() {
        let error = Error::new("this header names no inflection").with_help(help);
        return Err(error.at(sample.place(header.bytes.clone())));
    }
    if header.entries().all(|(_, cell)| heading(cell).is_none() && request.looks_like_word(cell)) {
        watch.note(&format!("the first row of {} names the inflections, though it reads as forms too", source.name()));
    }
    blocks.skip(header.bytes.end + 1);
    let schema = Schema {
        word: Position::Column(columns.inflections[0].0),
        output: None,
        header: None,
        counts: None,
        rating: None,
        label: None,
        label_is_negative: false,
        row_filter: None,
        has_comments: true,
        is_plain_list: false,
        chosen_words: None,
        doubtful_line: None,
        format,
    };
    Ok((schema, columns, blocks))
}

/// An empty corner heads the glosses too.
fn columns_of(header: &Record) -> ParadigmColumns {
    let is_gloss = |(_, name): &(usize, &str)| GLOSSES.iter().any(|gloss| gloss.eq_ignore_ascii_case(name));
    let gloss = header.entries().find(is_gloss).map(|(column, _)| column).or(header.get(0).is_empty().then_some(0));
    let inflections = header.entries().filter(|(_, name)| heading(name) != Some(Heading::Other));
    ParadigmColumns {
        inflections: inflections.map(|(column, name)| (column, name.to_owned())).collect(),
        named: header.entries().map(|(column, _)| column).chain(gloss).collect(),
        gloss,
    }
}
