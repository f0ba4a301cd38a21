//! One [`Table`] prints as text and JSON, and is saved as `.tex`, `.html`, `.csv` and `.tsv`.
//!
//! A built-in gives one as `Value::Report`.

use crate::phrase::grouped;
use serde::{Serialize, Serializer};
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// How many rows the text shows. Files and JSON have them all.
const ROWS_SHOWN: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    /// Nothing to tell, as where a rule changes nothing. A reader sees a dash, and a program an empty cell.
    Dash,
    /// It stays text in every format.
    Text(String),
    /// A rule or formula as source. It is text, but that LaTeX sets its arrow as one.
    Source(String),
    Whole(u64),
    /// A number, and how many decimal places a reader sees. A program gets them all.
    Decimal(f64, usize),
}

/// Every row has a cell for each column, and the first cell says what the row is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// Sentences under the table.
    pub notes: Vec<String>,
    /// The rows that have a line above them, in LaTeX and on a page.
    #[serde(skip)]
    pub ruled_rows: Vec<usize>,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Whole(_) | Self::Decimal(..))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Dash => f.write_str("—"),
            Self::Text(text) | Self::Source(text) => f.write_str(text),
            Self::Whole(number) => f.write_str(&grouped(number)),
            Self::Decimal(number, places) if number.abs() < 1e15 => write!(f, "{number:.places$}"),
            Self::Decimal(number, _) => write!(f, "{number:.2e}"),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty | Self::Dash => serializer.serialize_none(),
            Self::Text(text) | Self::Source(text) => serializer.serialize_str(text),
            Self::Whole(number) => serializer.serialize_u64(*number),
            Self::Decimal(number, _) => serializer.serialize_f64(*number),
        }
    }
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>, rows: Vec<Vec<Cell>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows, ..Self::default() }
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// For each column, whether it has numbers, and so is set flush right.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let has_number = |column| self.rows.iter().any(|row| row.get(column).is_some_and(Cell::is_number));
        (0..self.columns.len()).map(has_number).collect()
    }

    /// How wide each column is in its heading and first `rows` rows, in a terminal's cells.
    pub fn widths(&self, rows: usize) -> Vec<usize> {
        let mut widths: Vec<usize> = self.columns.iter().map(|heading| heading.width()).collect();
        for row in self.rows.iter().take(rows) {
            widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.to_string().width().max(*width));
        }
        widths
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout: Vec<(usize, bool)> = self.widths(ROWS_SHOWN).into_iter().zip(self.numeric_columns()).collect();
        let padded = |(text, &(width, is_numeric)): (String, &(usize, bool))| {
            let padding = " ".repeat(width - text.width());
            if is_numeric { padding + &text } else { text + &padding }
        };
        let line = |texts: Vec<String>| {
            texts.into_iter().zip(&layout).map(padded).collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        f.write_str(&line(self.columns.clone()))?;
        for row in self.rows.iter().take(ROWS_SHOWN) {
            write!(f, "\n{}", line(row.iter().map(Cell::to_string).collect()))?;
        }
        if self.rows.len() > ROWS_SHOWN {
            write!(f, "\nand {} more; `save` writes every row", grouped(self.rows.len() - ROWS_SHOWN))?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
