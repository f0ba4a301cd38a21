//! Going through the rows of a block, in any format.

use super::cells::{Cell, Dialect, Record, trimmed};
use super::sheet::CellLengths;
use crate::files::bytes::{Block, line_count, whole_lines};
use crate::{Error, Place, Result};
use memchr::{memchr_iter, memchr2, memmem};
use std::ops::{Deref, Range};
use std::sync::Arc;

/// How a file's lines fall into rows and cells.
#[derive(Clone, Debug)]
pub(in crate::files) enum RowFormat {
    /// Text with a separator between cells. A plain list is such text with one cell in each row.
    Separated(Dialect),
    /// A row is a `>` line with the lines under it, which are its cells.
    Fasta,
    /// JSON or a workbook.
    Sheet(Arc<CellLengths>),
}

/// A record that is not blank, with its place in the file.
pub(in crate::files) struct Row<'r, 'a> {
    record: &'r Record<'a>,
    pub block: &'a Block,
    /// Where in the block the part being read starts. The record's bytes count from there.
    offset: usize,
    /// The number of lines before it in that part.
    lines_before: usize,
}

impl<'a> Deref for Row<'_, 'a> {
    type Target = Record<'a>;

    fn deref(&self) -> &Record<'a> {
        self.record
    }
}

impl Row<'_, '_> {
    /// Its bytes in the block, without the last line ending.
    #[inline]
    pub fn bytes_in_block(&self) -> Range<usize> {
        self.offset + self.bytes.start..self.offset + self.bytes.end
    }

    /// A cell's bytes in the block; the row's end if it has no such cell.
    pub fn cell_in_block(&self, column: usize) -> Range<usize> {
        let cell = self.bytes_of(column);
        self.offset + cell.start..self.offset + cell.end
    }

    pub fn place(&self, column: usize) -> Place {
        self.block.place(self.cell_in_block(column))
    }

    /// Its line, counted from 1, if the whole block is being read.
    #[inline]
    pub fn line(&self) -> usize {
        self.block.lines_before + self.lines_before + 1
    }

    /// The first line of a FASTA record, without its `>`.
    pub fn fasta_name(&self) -> &str {
        let first_line = self.block.bytes[self.bytes_in_block()].split(|&byte| byte == b'\n').next();
        str::from_utf8(first_line.unwrap_or_default()).unwrap_or_default().trim_start_matches('>').trim()
    }
}

impl RowFormat {
    #[inline]
    pub fn is_fasta(&self) -> bool {
        matches!(self, Self::Fasta)
    }

    pub fn dialect(&self) -> Option<Dialect> {
        match self {
            Self::Separated(dialect) => Some(*dialect),
            Self::Fasta | Self::Sheet(_) => None,
        }
    }

    /// The length of the part of `bytes` that is whole rows.
    pub fn whole_rows(&self, bytes: &[u8]) -> usize {
        match self {
            Self::Separated(dialect) => dialect.whole_records(bytes),
            Self::Fasta => memmem::rfind(bytes, b"\n>").map_or(0, |end| end + 1),
            Self::Sheet(_) => whole_lines(bytes),
        }
    }

    /// All the records of a block that are not blank.
    pub fn records<'a>(&self, block: &'a Block) -> Result<Vec<Record<'a>>> {
        let mut records = Vec::new();
        self.each_row(block, 0..block.bytes.len(), |row| {
            records.push(row.record.clone());
            Ok(())
        })?;
        Ok(records)
    }

    /// Calls `visit` on each row in a part of a block. The part of a sheet must start where its block does.
    #[inline]
    pub fn each_row<'a>(
        &self,
        block: &'a Block,
        part: Range<usize>,
        mut visit: impl FnMut(&Row<'_, 'a>) -> Result<()>,
    ) -> Result<()> {
        let offset = part.start;
        let text = block.text_of(part)?;
        let is_plain_list = self.dialect().is_some_and(|it| memchr2(it.separator, b'"', text.as_bytes()).is_none());
        let mut line_ends = memchr_iter(b'\n', text.as_bytes());
        let mut record = Record::default();
        let (mut at, mut lines_before) = (0, 0);
        while at < text.len() {
            let (end, lines) = if is_plain_list {
                let end = line_ends.next().unwrap_or(text.len());
                record.cells.clear();
                record.cells.push(Cell::new(text, &text[at..end]));
                (end, 1)
            } else {
                self.split(block.lines_before + lines_before, text, at, &mut record.cells)
            };
            record.bytes = at..end;
            let row = Row { record: &record, block, offset, lines_before };
            if lines > 1 || self.is_fasta() {
                self.check_lines(&row, &text[at..end])?;
            }
            if record.cells.iter().any(|cell| !cell.text.is_empty()) {
                visit(&row)?;
            }
            at = end + 1;
            lines_before += lines;
        }
        Ok(())
    }

    /// Finds the cells of the row at `at`, which follows `lines_before` lines. Gives its end and its number of lines.
    #[inline]
    fn split<'a>(&self, lines_before: usize, text: &'a str, at: usize, cells: &mut Vec<Cell<'a>>) -> (usize, usize) {
        let (end, may_span_lines) = match self {
            Self::Separated(dialect) => dialect.split(text, at, cells),
            Self::Fasta => (split_sequence(text, at, cells), true),
            Self::Sheet(lengths) => (lengths.split(lines_before, text, at, cells), false),
        };
        (end, 1 + if may_span_lines { line_count(&text.as_bytes()[at..end]) } else { 0 })
    }

    /// Refuses a row, written as `text`, in which a word would be lost.
    fn check_lines(&self, row: &Row, text: &str) -> Result<()> {
        match self {
            Self::Separated(dialect) if dialect.swallows_rows(text, &row.cells) => {
                let column = row.cells.iter().position(|cell| cell.text.contains('\n')).unwrap_or(0);
                let help = "if the `\"` is a plain character, put the cell in quotes and double that one: \"\"\"foot\"; \
                            if the lines are one cell, join them";
                Err(Error::new("this quoted cell runs on over lines that look like rows")
                    .with_help(help)
                    .at(row.place(column)))
            }
            Self::Fasta if row.filled() == 0 && text.starts_with('>') => {
                Err(Error::new("this FASTA record has no sequence")
                    .with_help("remove it, or add its sequence")
                    .at(row.block.place(row.bytes_in_block())))
            }
            _ => Ok(()),
        }
    }
}

/// Takes the lines of the FASTA record at `at` as its cells, and gives the record's end.
fn split_sequence<'a>(text: &'a str, at: usize, cells: &mut Vec<Cell<'a>>) -> usize {
    let end = memmem::find(&text.as_bytes()[at..], b"\n>").map_or(text.len() - 1, |length| at + length);
    let lines = text[at..end].lines().map(trimmed).filter(|line| !line.starts_with(['>', ';']));
    cells.clear();
    cells.extend(lines.map(|line| Cell::new(text, line)));
    end
}
