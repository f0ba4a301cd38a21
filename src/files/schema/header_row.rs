//! What a header says about the rows under it: which of them only repeat it, and which have more cells than it allows.

use super::roles::Position;
use super::spelling::Spelling;
use crate::files::rows::{Record, Row, RowFormat};
use crate::{Error, Result};
use memchr::{memchr_iter, memmem};

#[derive(Clone)]
pub(in crate::files) struct HeaderRow {
    names: Vec<String>,
    /// Whether the names may also be data: `save` writes the pair `input` → `output` just as it writes its header.
    may_be_data: bool,
    /// The file's separator, if a cell may have been typed with one in it, and that would move a column that is read.
    shifting_separator: Option<u8>,
}

impl HeaderRow {
    /// `None` for a header of one name, which further down is an ordinary word. `read` are the columns that are read.
    pub(super) fn new(
        header: &Record,
        format: &RowFormat,
        spelling: Option<&Spelling>,
        mut read: impl Iterator<Item = Position>,
    ) -> Option<Self> {
        let may_move = read.any(|position| matches!(position, Position::Column(1..)));
        let separator = format.dialect().map(|dialect| dialect.separator);
        let names: Vec<String> = header.cells.iter().map(|cell| cell.text.to_string()).collect();
        let is_word = |name: &String| spelling.is_some_and(|spelling| spelling.cut_into(name, &mut Vec::new()));
        (header.filled() > 1).then(|| Self {
            may_be_data: names == ["input", "output"] && names.iter().all(is_word),
            names,
            shifting_separator: separator.filter(|separator| may_move && matches!(separator, b',' | b';')),
        })
    }

    /// Joined files have their header again, as do sheets that are laid out for printing.
    #[inline]
    pub(super) fn is_repeated_by(&self, row: &Record) -> bool {
        self.names.iter().enumerate().all(|(column, name)| row.get(column) == name) && !self.may_be_data
    }

    /// Refuses a row such as `pata,1,234` under `word,count`.
    #[inline]
    pub(super) fn expect_to_cover(&self, row: &Row) -> Result<()> {
        let Some(separator) = self.shifting_separator.filter(|_| row.width() > self.names.len()) else { return Ok(()) };
        let help = format!(
            "put quotes around a cell that has a `{}` in it, or give every column a header",
            char::from(separator)
        );
        Err(Error::new("this row has more cells than the header").with_help(help).at(row.place(self.names.len())))
    }

    /// A quick test of some lines: if it is false, none of them repeats the header or has too many cells.
    pub fn may_concern(&self, lines: &[u8]) -> bool {
        // A name with a quote is written otherwise in the file.
        let has_name = |line: &[u8], name: &String| name.contains('"') || memmem::find(line, name.as_bytes()).is_some();
        let has_names = |text: &[u8]| self.names.iter().all(|name| has_name(text, name));
        let each_line = || lines.split(|&byte| byte == b'\n');
        let has_long_line =
            |separator| each_line().any(|line| memchr_iter(separator, line).count() >= self.names.len());
        has_names(lines) && each_line().any(has_names) || self.shifting_separator.is_some_and(has_long_line)
    }
}
