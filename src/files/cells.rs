//! Splitting text into records and cells, each of which remembers where it stood.

use super::blocks::whole_lines;
use crate::alphabet::range_in;
use memchr::{memchr, memchr2};
use std::borrow::Cow;
use std::ops::Range;

/// A quote that stays open for longer than this across lines is an ordinary character.
const LONGEST_QUOTE: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dialect {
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
pub(super) struct Cell<'a> {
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

    /// Only comma- and semicolon-separated files have line breaks in cells.
    pub fn spans_lines(self) -> bool {
        self.quotes && matches!(self.separator, b',' | b';')
    }

    /// A note for the record that starts on `line`, if a quoted cell of it holds lines that look like rows.
    pub fn swallowed_rows(self, cells: &[Cell], file: &str, line: usize) -> Option<String> {
        let is_row = |text: &str| cells.len() == 1 || text.contains(char::from(self.separator));
        cells.iter().any(|cell| cell.text.lines().skip(1).any(is_row)).then(|| {
            format!(
                "{file}:{line}: a quoted cell runs on over lines that look like rows, and they are read as part of it; \
                 if its `\"` is a plain character, put the cell in quotes and double that one"
            )
        })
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

    /// Puts the cells of the record at `at` into `cells`, and gives the record's end.
    #[inline]
    pub fn split<'a>(self, text: &'a str, at: usize, cells: &mut Vec<Cell<'a>>) -> usize {
        cells.clear();
        let push = |bytes: Range<usize>, quoted: bool| {
            let mut cell = Cell::new(text, &text[bytes]);
            if quoted && cell.text.contains('"') {
                cell.text = cell.text.replace("\"\"", "\"").into();
            }
            if !(self.squeezed && cell.text.is_empty()) {
                cells.push(cell);
            }
        };
        self.walk(text.as_bytes(), at, push).0
    }

    /// The length of the part of `bytes` that is whole records.
    pub fn whole_records(self, bytes: &[u8]) -> usize {
        let bytes = &bytes[..whole_lines(bytes)];
        let mut at = 0;
        while let Some(quote) = memchr(b'"', &bytes[at..]).filter(|_| self.spans_lines()) {
            at += whole_lines(&bytes[at..at + quote]);
            match self.walk(bytes, at, |_, _| {}) {
                (_, true) => return at,
                (end, false) => at = end + 1,
            }
        }
        bytes.len()
    }

    /// The records of `text` that are not blank.
    pub fn records(self, text: &str) -> impl Iterator<Item = Record<'_>> {
        let mut at = 0;
        let all = std::iter::from_fn(move || {
            let mut cells = Vec::new();
            let bytes = at..(at < text.len()).then(|| self.split(text, at, &mut cells))?;
            at = bytes.end + 1;
            Some(Record { cells, bytes })
        });
        all.filter(|record| record.filled() > 0)
    }
}

/// A row of a table.
#[derive(Clone, Debug)]
pub(super) struct Record<'a> {
    pub cells: Vec<Cell<'a>>,
    pub bytes: Range<usize>,
}

impl Record<'_> {
    /// A cell's text; empty past the end of the row.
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
        self.entries().last().map_or(0, |(column, _)| column + 1)
    }
}

/// Appends a line of comma-separated text. Line breaks in cells become spaces, so that rows and lines stay in step.
pub(crate) fn push_row(text: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (column, cell) in cells.into_iter().enumerate() {
        let cell = cell.as_ref();
        let cell: Cow<str> =
            if cell.contains(['\n', '\r']) { cell.replace(['\n', '\r'], " ").into() } else { cell.into() };
        text.push_str(if column > 0 { "," } else { "" });
        match cell.contains(['"', ',', ';']) {
            true => text.extend(["\"", &cell.replace('"', "\"\""), "\""]),
            false => text.push_str(&cell),
        }
    }
    text.push('\n');
}
