//! A page's frame, and the table in it as its script reads it.

use crate::alphabet::{Alphabet, Corpus, Count, Entry, Symbol};
use crate::phrase::grouped;
use crate::report::markup::escaped;
use crate::{Error, ErrorKind, Result};
use serde::Serialize;

/// A browser holds no more rows than this with ease.
const MOST_ROWS: usize = 1_000_000;

/// The positions at which a constraint, or with none the row as a whole, marks a word.
/// Symbols count from 1, with a boundary at each end.
pub type Marks = (Option<usize>, Vec<usize>);

#[derive(Serialize)]
#[serde(untagged)]
pub enum Cell {
    Number(Count),
    Decimal(f64),
    Text(String),
    /// Symbols between spaces, and where they are marked.
    Word(String, Vec<Marks>),
    /// The names of the row's constraints, which the script fills in.
    Constraints,
}

impl Cell {
    pub fn word(alphabet: &Alphabet, word: &[Symbol], marks: Vec<Marks>) -> Self {
        Self::Word(word.iter().map(|&symbol| alphabet.spelling(symbol)).collect::<Vec<_>>().join(" "), marks)
    }

    pub fn mark(entry: Entry<'_>) -> Self {
        Self::Text(if entry.ill_formed { "ill-formed" } else { "" }.to_owned())
    }
}

/// The cells, the row's groups by number, and the constraints that it is counted under.
#[derive(Serialize)]
pub struct Row(pub Vec<Cell>, pub Vec<usize>, pub Vec<usize>);

/// A constraint or rule, whose rows can be shown alone.
#[derive(Serialize)]
pub struct Constraint {
    pub name: String,
    pub source: String,
}

#[derive(Default, Serialize)]
pub struct Table {
    /// The headings of the table of constraints, if there is one: names, sources, all rows, mismatches.
    pub constraint_columns: Option<[&'static str; 4]>,
    pub constraints: Vec<Constraint>,
    /// The groups of rows that can be shown alone. The first is that of the mismatches.
    pub groups: Vec<&'static str>,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

/// Fails if a page cannot hold a row for each item.
pub fn expect_room(corpus: &Corpus) -> Result<()> {
    expect_room_for(corpus.len())
}

pub fn expect_room_for(rows: usize) -> Result<()> {
    if rows > MOST_ROWS {
        let message = format!("a page holds at most {} rows, and this has {}", grouped(MOST_ROWS), grouped(rows));
        return Err(Error::of_kind(ErrorKind::Limit, message).with_help("use a part of the data, or `cnpl filter`"));
    }
    Ok(())
}

/// The columns that a corpus has something to say in: counts, files and lines.
pub struct Sources {
    counts: bool,
    files: bool,
    lines: bool,
}

impl Sources {
    pub fn of(corpus: &Corpus) -> Result<Self> {
        expect_room(corpus)?;
        let mut files = corpus.iter().filter_map(|entry| entry.origin).map(|origin| origin.file);
        let first = files.next();
        let counts = corpus.iter().any(|entry| entry.count != Count::ONE);
        let files = files.any(|file| Some(file) != first);
        Ok(Self { counts, files, lines: first.is_some() })
    }

    fn kept<T>(&self, all: [T; 3]) -> impl Iterator<Item = T> {
        all.into_iter().zip([self.counts, self.files, self.lines]).filter_map(|(each, kept)| kept.then_some(each))
    }

    pub fn columns(&self, first: &[&str]) -> Vec<String> {
        first.iter().copied().chain(self.kept(["Count", "File", "Line"])).map(str::to_owned).collect()
    }

    pub fn cells(&self, mut first: Vec<Cell>, entry: Entry<'_>) -> Vec<Cell> {
        let file = entry.origin.filter(|_| self.files).map(|origin| origin.file.to_string()).unwrap_or_default();
        let line = entry
            .origin
            .map_or_else(|| Cell::Text(String::new()), |origin| Cell::Number(Count::from(origin.line as u64)));
        first.extend(self.kept([Cell::Number(entry.count), Cell::Text(file), line]));
        first
    }
}

impl Table {
    /// The table's frame, its data and the script that fills the one from the other.
    pub fn html(&self) -> Result<String> {
        let data = serde_json::to_string(self).map_err(|error| Error::new(error.to_string()))?;
        // Only `<` can end a script element or change how it is read.
        let data = data.replace('<', "\\u003c");
        let frame = include_str!("table.html");
        let script = include_str!("table.js");
        Ok(format!(
            "{frame}<script type=\"application/json\" id=\"data\">{data}</script>\n<script>\n{script}</script>\n"
        ))
    }
}

/// A whole page. Its policy forbids every request.
pub fn document(title: &str, body: &str) -> String {
    let title = escaped(title);
    let style = include_str!("page.css");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
"#
    )
}
