//! Reports on learning from natural data.

mod constraints;
mod evidence;
mod held_out;
mod learned;
mod maxent;

pub use constraints::ConstraintsReport;
pub use evidence::{EvidenceReport, EvidenceRow};
pub use held_out::{CrossValidation, CurvePoint, HeldOutScore, LearningCurve};
pub use learned::RulesReport;
pub use maxent::{GivenReport, MaxentReport};

use super::marked::abridged;
use crate::alphabet::Corpus;
use crate::learn::validation::hundredths;
use crate::phrase::listed;
use crate::value::source;
use serde::Serialize;
use std::fmt;

/// A word or pair of the data.
#[derive(Serialize)]
pub struct Datum {
    /// The word, or a pair's input.
    pub word: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// Its file and line.
    pub place: Option<String>,
}

impl Datum {
    fn at(corpus: &Corpus, index: usize) -> Self {
        let entry = corpus.get(index);
        let spell = |word| abridged(corpus.alphabet(), word);
        let output = corpus.is_paired().then(|| spell(entry.output));
        Self { word: spell(entry.word), output, place: entry.origin.map(|origin| origin.to_string()) }
    }

    fn all(corpus: &Corpus, indices: &[usize]) -> Vec<Self> {
        indices.iter().map(|&index| Self::at(corpus, index)).collect()
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&source::text(&self.word))?;
        self.output.iter().try_for_each(|output| write!(f, " -> {}", source::text(output)))
    }
}

/// The first few items on one line.
fn few(data: &[Datum]) -> String {
    listed(data, 3)
}

/// A table whose columns are numbers, set flush right, but for the last: texts differ too much in length to go first.
fn figures(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, |header| header.len() - 1)).map(width).chain([0]).collect();
    let cells = |row: &Vec<String>| row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
    rows.iter().map(cells).map(|cells: Vec<String>| cells.join("  ")).collect::<Vec<_>>().join("\n")
}

fn percent(part: usize, whole: usize) -> String {
    format!("{}%", hundredths(part, whole) as f64 / 100.0)
}
