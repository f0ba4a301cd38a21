//! Splitting text into records and cells, each of which remembers where it stood.

use crate::alphabet::range_in;
use crate::files::bytes::whole_lines;
use memchr::{memchr, memchr2};
use std::borrow::Cow;
use std::ops::Range;

/// A quote that stays open for longer than this across lines is an ordinary character.
const LONGEST_QUOTE: usize = 64 << 10;

/// How text is split into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::files) struct Dialect {
    pub separator: u8,
    /// Whether a cell may stand in `"`.
    pub quotes: bool,
    /// Whether a run of separators is one, as when tabs line columns up.
    pub squeezed: bool,
    /// Whether only the first separator counts, as in CMUdict: a headword, its transcription, and perhaps ` # remark`.
    pub dictionary: bool,
}

/// A cell without its quotes and the white space around it.
#[derive(Clone, Debug, Default)]
pub(in crate::files) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub bytes: Range<usize>,
}

enum Quote {
    /// The closing quote is here, and the cell ends there.
    Closed(usize, usize),
    Literal,
    /// The text ends before it can be told.
    Open,
}

/// White space, and the byte order marks that joining files leaves behind.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}'),
    }
}

impl<'a> Cell<'a> {
    /// The cell that is `part`, a slice of `text`.
    #[inline]
    pub fn new(text: &str, part: &'a str) -> Self {
        let cell = trimmed(part);
        Self { text: cell.into(), bytes: range_in(text, cell) }
    }

    /// Whether it has a quote that no quoting explains.
    pub fn has_loose_quote(&self) -> bool {
        matches!(self.text, Cow::Borrowed(text) if text.contains('"'))
    }
}

impl Dialect {
    pub fn new(separator: u8, quotes: bool) -> Self {
        Self { separator, quotes, squeezed: separator == b' ', dictionary: false }
    }

    /// Whether a quoted cell may have line breaks.
    fn spans_lines(self) -> bool {
        self.quotes && self.separator != b' '
    }

    /// Whether the text of a record with these cells has two lines that could each be such a record, or a cell
    /// whose later lines could be shorter ones. That is what a stray `"` does, when another closes it some rows later.
    pub fn swallows_rows(self, text: &str, cells: &[Cell]) -> bool {
        let separator = char::from(self.separator);
        // A comma before a space is prose, unless the first cell ends so too. So is one alone at a line's end.
        let is_padded =
            text.split_once(separator).is_some_and(|(first, rest)| !first.contains('"') && rest.starts_with(' '));
        let starts_cell = |rest: &&str| is_padded || separator == '\t' || !rest.starts_with(' ');
        let is_row = |line: &str, width: usize| {
            let later_cells = || line.split(separator).skip(1);
            let ends_in_prose = separator != '\t' && later_cells().eq([""]);
            !ends_in_prose && 1 + later_cells().filter(starts_cell).count() >= width
        };
        // One line with a comma may be chance, but a cell is seldom meant to have a tab.
        let fewest_rows = if separator == '\t' { 1 } else { 2 };
        let has_short_rows = |cell: &Cell| {
            let later_lines = || cell.text.lines().skip(1).filter(|line| !line.is_empty());
            let rows = later_lines().filter(|line| is_row(line, 2)).count();
            rows >= fewest_rows && 2 * rows > later_lines().count()
        };
        text.lines().filter(|line| is_row(line, cells.len())).count() > 1 || cells.iter().any(has_short_rows)
    }

    /// How the cell whose text starts at `inside`, just after a quote, ends.
    fn quote(self, bytes: &[u8], inside: usize) -> Quote {
        let (mut at, mut broken) = (inside, false);
        while let Some(found) = memchr2(b'"', b'\n', &bytes[at..]) {
            at += found + 1;
            broken |= bytes[at - 1] == b'\n';
            if broken && (!self.spans_lines() || at - inside > LONGEST_QUOTE) {
                return Quote::Literal;
            }
            match (bytes[at - 1], bytes.get(at)) {
                (b'\n', _) => {}
                (_, Some(b'"')) => at += 1,
                _ => {
                    let end = at + self.padding(&bytes[at..]);
                    let closes = bytes.get(end).is_none_or(|&next| next == b'\n' || next == self.separator);
                    return if closes { Quote::Closed(at - 1, end) } else { Quote::Literal };
                }
            }
        }
        Quote::Open
    }

    fn padding(self, bytes: &[u8]) -> usize {
        bytes.iter().take_while(|&&byte| byte == b' ' && byte != self.separator).count()
    }

    /// Calls `cell` with each cell of the record at `at`, and whether it was quoted.
    /// Gives the record's end, and whether more text could have changed it.
    #[inline]
    fn walk(self, bytes: &[u8], mut at: usize, mut cell: impl FnMut(Range<usize>, bool)) -> (usize, bool) {
        let mut open = false;
        loop {
            let first = at + self.padding(&bytes[at..]);
            let quoted = self.quotes && bytes.get(first) == Some(&b'"');
            let end = match if quoted { self.quote(bytes, first + 1) } else { Quote::Literal } {
                Quote::Closed(close, end) => {
                    cell(first + 1..close, true);
                    end
                }
                quote => {
                    open |= matches!(quote, Quote::Open);
                    let end = memchr2(self.separator, b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                    cell(at..end, false);
                    end
                }
            };
            if bytes.get(end).is_none_or(|&byte| byte == b'\n') {
                return (end, open);
            }
            at = end + 1;
            if self.dictionary {
                let end = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
                cell(at..memchr(b'#', &bytes[at..end]).map_or(end, |length| at + length), false);
                return (end, open);
            }
        }
    }

    /// Puts the cells of the record at `at` into `cells`. Gives the record's end, and whether any cell was quoted.
    #[inline]
    pub fn split<'a>(self, text: &'a str, at: usize, cells: &mut Vec<Cell<'a>>) -> (usize, bool) {
        cells.clear();
        let mut any_quoted = false;
        let push = |bytes: Range<usize>, quoted: bool| {
            let mut cell = Cell::new(text, &text[bytes]);
            any_quoted |= quoted;
            if quoted && cell.text.contains('"') {
                cell.text = cell.text.replace("\"\"", "\"").into();
            }
            if !(self.squeezed && cell.text.is_empty()) {
                cells.push(cell);
            }
        };
        let (end, _) = self.walk(text.as_bytes(), at, push);
        (end, any_quoted)
    }

    /// The records that have a `"`, each with whether more text could change it. Only they can span lines.
    fn records_with_quotes(self, bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, bool)> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let rest = bytes.get(at..).filter(|_| self.spans_lines())?;
            let start = at + whole_lines(&rest[..memchr(b'"', rest)?]);
            let (end, is_open) = self.walk(bytes, start, |_, _| {});
            at = end + 1;
            Some((start..end, is_open))
        })
    }

    /// The length of the part of `bytes` that is whole records.
    pub fn whole_records(self, bytes: &[u8]) -> usize {
        let bytes = &bytes[..whole_lines(bytes)];
        self.records_with_quotes(bytes).find(|(_, is_open)| *is_open).map_or(bytes.len(), |(record, _)| record.start)
    }

    /// Whether no record of `bytes` spans lines.
    pub fn has_record_on_each_line(self, bytes: &[u8]) -> bool {
        self.records_with_quotes(bytes).all(|(record, _)| memchr(b'\n', &bytes[record]).is_none())
    }

    /// The records of `text` that are not blank.
    pub fn records(self, text: &str) -> impl Iterator<Item = Record<'_>> {
        let mut at = 0;
        let all = std::iter::from_fn(move || {
            let mut cells = Vec::new();
            let bytes = at..(at < text.len()).then(|| self.split(text, at, &mut cells).0)?;
            at = bytes.end + 1;
            Some(Record { cells, bytes })
        });
        all.filter(|record| record.filled() > 0)
    }
}

/// A row of a table.
#[derive(Clone, Debug, Default)]
pub(in crate::files) struct Record<'a> {
    pub cells: Vec<Cell<'a>>,
    pub bytes: Range<usize>,
}

impl Record<'_> {
    /// A cell's text; empty past the end of the row.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// Where a cell stands; the row's end if it has no such cell.
    pub fn bytes_of(&self, column: usize) -> Range<usize> {
        self.cells.get(column).map_or(self.bytes.end..self.bytes.end, |cell| cell.bytes.clone())
    }

    /// The cells that are not empty, with their columns.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.cells.iter().map(|cell| cell.text.as_ref()).enumerate().filter(|(_, text)| !text.is_empty())
    }

    pub fn filled(&self) -> usize {
        self.entries().count()
    }

    /// The number of cells up to the last that is not empty.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |column| column + 1)
    }
}

/// The cells of a column that are not empty.
pub(in crate::files) fn column_of<'a>(records: &'a [Record], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    records.iter().map(move |record| record.get(column)).filter(|text| !text.is_empty())
}

pub(in crate::files) fn width_of(records: &[Record]) -> usize {
    records.iter().map(Record::width).max().unwrap_or(0)
}
