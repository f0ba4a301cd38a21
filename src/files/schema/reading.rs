//! The decisions about a file, and reading its rows by them.

use super::count::{NumberStyle, read_count};
use super::header_row::HeaderRow;
use super::rating::read_rating;
use super::roles::Position;
use super::text_format::is_comment;
use crate::alphabet::{Count, canonical};
use crate::files::bytes::Block;
use crate::files::options::Condition;
use crate::files::rows::{Row, RowFormat};
use crate::{Error, Result};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// How the rows of a word list are read.
pub(in crate::files) struct Schema {
    pub format: RowFormat,
    pub header: Option<HeaderRow>,
    /// The words, or the inputs of pairs.
    pub word: Position,
    pub output: Option<Position>,
    pub(super) counts: Option<(Position, NumberStyle)>,
    pub(super) rating: Option<(Position, NumberStyle)>,
    pub label: Option<Position>,
    /// The label column's header asks whether a word is ill-formed.
    pub label_is_negative: bool,
    pub(super) row_filter: Option<RowFilter>,
    pub(super) has_comments: bool,
    /// The first rows had one entry each and no option named a column, so a second entry would be a lost word.
    pub is_plain_list: bool,
    /// Which columns were taken for words, if there was a choice. An error about a word tells of it.
    pub chosen_words: Option<String>,
    /// The line of the first row, if that may have been meant as a header.
    pub doubtful_line: Option<usize>,
}

/// The option `where`.
pub(super) struct RowFilter {
    pub conditions: Vec<(Position, Condition)>,
    pub has_matched: AtomicBool,
    /// The error if no row matches.
    pub no_match: Error,
}

impl RowFilter {
    fn keeps(&self, row: &Row) -> bool {
        let holds = |(position, condition): &(Position, Condition)| {
            canonical(row.get(position.in_row(row))) == canonical(&condition.value)
        };
        let is_match = self.conditions.iter().all(holds);
        if is_match {
            self.has_matched.store(true, Ordering::Relaxed);
        }
        is_match
    }
}

impl Schema {
    /// Calls `visit` on each row of data in a part of a block: not on comments, repeats of the header, or rows that
    /// `where` leaves out.
    #[inline]
    pub fn each_row(&self, block: &Block, part: Range<usize>, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        self.format.each_row(block, part, |row| {
            if self.has_comments && block.bytes[row.bytes_in_block().start] == b'#' && is_comment(row.get(0)) {
                return Ok(());
            }
            if let Some(header) = &self.header {
                if header.is_repeated_by(row) {
                    return Ok(());
                }
                header.expect_to_cover(row)?;
            }
            if self.is_plain_list && row.cells.len() > 1 {
                self.expect_one_entry(row)?;
            }
            if self.row_filter.as_ref().is_none_or(|filter| filter.keeps(row)) { visit(row) } else { Ok(()) }
        })
    }

    fn expect_one_entry(&self, row: &Row) -> Result<()> {
        let word = self.word.in_row(row);
        let Some((column, _)) = row.entries().find(|&(column, _)| column > word) else { return Ok(()) };
        let help = format!("put each word on a line of its own, or add `column = {}` to read that one alone", word + 1);
        Err(Error::new("this line has more columns than those before it").with_help(help).at(row.place(column)))
    }

    /// Where the cells are that are read.
    pub(super) fn positions(&self) -> impl Iterator<Item = Position> {
        let numbers = [self.counts, self.rating].into_iter().flatten().map(|(position, _)| position);
        let conditions = self.row_filter.iter().flat_map(|filter| &filter.conditions).map(|&(position, _)| position);
        [Some(self.word), self.output, self.label].into_iter().flatten().chain(numbers).chain(conditions)
    }

    /// Whether nothing is read from a row but its words.
    pub fn has_only_words(&self) -> bool {
        self.output.is_none() && self.counts.is_none() && self.rating.is_none() && self.label.is_none()
    }

    pub fn has_row_filter(&self) -> bool {
        self.row_filter.is_some()
    }

    /// After the last row: a `where` that matched nothing is a slip, not an empty list.
    pub fn expect_matching_rows(&self) -> Result<()> {
        match &self.row_filter {
            Some(filter) if !filter.has_matched.load(Ordering::Relaxed) => Err(filter.no_match.clone()),
            _ => Ok(()),
        }
    }

    /// A row's rating; 0 unless the file was opened for its ratings.
    pub fn rating(&self, row: &Row) -> Result<f64> {
        let Some((position, style)) = self.rating else { return Ok(0.0) };
        let column = position.in_row(row);
        read_rating(row.get(column), style).map_err(|error| error.at(row.place(column)))
    }

    /// How often a row counts.
    #[inline]
    pub fn count(&self, row: &Row) -> Result<Count> {
        let Some((position, style)) = self.counts else { return Ok(Count::ONE) };
        let column = position.in_row(row);
        read_count(row.get(column), style).map_err(|error| error.at(row.place(column)))
    }
}
