//! The first rows of a file, seen as columns, and the errors that show them.

use super::names::{Heading, heading};
use crate::files::bytes::Block;
use crate::files::options::Column;
use crate::files::rows::{Record, column_of, mostly, same_name, width_of};
use crate::phrase::{aligned, counted, indented, listed};
use crate::{Error, Result};

/// How many rows and columns an error shows.
const ROWS_SHOWN: usize = 3;
const COLUMNS_SHOWN: usize = 12;

/// Columns are counted from 0.
pub(super) struct FirstRows<'a> {
    pub block: &'a Block,
    pub header: Option<&'a Record<'a>>,
    /// The rows of data.
    pub rows: &'a [Record<'a>],
    pub width: usize,
}

impl<'a> FirstRows<'a> {
    pub fn new(block: &'a Block, header: Option<&'a Record<'a>>, rows: &'a [Record<'a>]) -> Self {
        Self { block, header, rows, width: width_of(rows).max(header.map_or(0, Record::width)) }
    }

    /// A column's header; empty if it has none.
    pub fn name(&self, column: usize) -> &'a str {
        self.header.map_or("", |header| header.get(column))
    }

    pub fn heading(&self, column: usize) -> Option<Heading> {
        heading(self.name(column))
    }

    /// A column's cells that are not empty.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        column_of(self.rows, column)
    }

    pub fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        mostly(self.cells(column), test)
    }

    /// The column that an option names.
    pub fn find(&self, column: &Column) -> Result<usize> {
        let found: Vec<usize> = match column {
            _ if self.width == 0 => vec![0],
            Column::Last => vec![self.width - 1],
            Column::Number(number) => number.checked_sub(1).filter(|&index| index < self.width).into_iter().collect(),
            Column::Name(name) => (0..self.width).filter(|&index| same_name(self.name(index), name)).collect(),
        };
        let problem = match found[..] {
            [index] => return Ok(index),
            [] => "no column",
            _ => "more than one column",
        };
        let all = self.describe_all(&Vec::from_iter(0..self.width));
        Err(self
            .at_top(Error::new(format!("{} has {problem} {column}", self.block.file)))
            .with_help(format!("it has {}: {all}", counted(self.width, "column"))))
    }

    /// How an option would name a column: by its header, if no other has that.
    pub fn option_for(&self, column: usize) -> Column {
        let by_name = Column::from(self.name(column));
        match by_name {
            Column::Name(ref name) if !name.is_empty() && self.find(&by_name).is_ok() => by_name,
            _ => Column::Number(column + 1),
        }
    }

    /// A column's number, with its header or first entry.
    pub fn describe(&self, column: usize) -> String {
        match (self.name(column), self.cells(column).next()) {
            ("", Some(text)) => format!("{} (starting with `{text:.24}`)", column + 1),
            ("", None) => format!("{} (empty)", column + 1),
            (name, _) => format!("{} (`{name:.24}`)", column + 1),
        }
    }

    pub fn describe_all(&self, columns: &[usize]) -> String {
        listed(columns.iter().map(|&column| self.describe(column)), 20)
    }

    /// The error for a choice that is the user's to make. It shows these columns, and each call that would make it.
    pub fn unclear(&self, message: String, columns: &[usize], calls: impl IntoIterator<Item = String>) -> Error {
        let shown = |row: &Record| {
            let cells = columns.iter().take(COLUMNS_SHOWN).map(|&column| row.get(column).replace('\n', " "));
            cells.map(|cell| format!("{cell:.24}")).collect()
        };
        let rows: Vec<Vec<String>> =
            self.header.into_iter().chain(self.rows.iter().take(ROWS_SHOWN)).map(shown).collect();
        let calls: Vec<String> = calls.into_iter().take(COLUMNS_SHOWN).collect();
        let [rows, calls] = [aligned(&rows, "  "), calls.join("\n")].map(|lines| indented(lines, "  "));
        self.at_top(Error::new(message))
            .with_help(format!("the first rows have\n{rows}\nsay what you mean, as in\n{calls}"))
    }

    pub fn at_top(&self, error: Error) -> Error {
        match self.header.or(self.rows.first()) {
            Some(row) => error.at(self.block.place(row.bytes.clone())),
            None => error,
        }
    }
}
