//! Counts in the data beside counts in random words.
//!
//! Each row says in words what it counts. There is no ratio, and no column called "expected", since a phonologist
//! would take those for the O/E of a co-occurrence table, which has another baseline.

use super::{Datum, few, figures};
use crate::alphabet::Corpus;
use crate::learn::evidence::Evidence;
use crate::phrase::{counted, grouped};
use crate::report::table::{Cell, Table};
use crate::value::source;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct EvidenceRow {
    pub name: Option<String>,
    /// What is counted: `matches of <a b>`, `words without <a b>` or `words that break …`.
    pub counted: String,
    pub in_data: f64,
    pub at_random: f64,
    /// The words in which it was counted.
    pub words: Vec<Datum>,
}

impl EvidenceRow {
    pub fn all(evidence: &[Evidence], corpus: &Corpus) -> Vec<Self> {
        let row = |evidence: &Evidence| Self {
            name: evidence.conjunct.name.as_deref().map(str::to_owned),
            counted: what_is_counted(evidence),
            in_data: evidence.observed,
            at_random: evidence.expected,
            words: Datum::all(corpus, &evidence.breakers),
        };
        evidence.iter().map(row).collect()
    }

    pub(super) fn table(rows: &[Self], shows_names: bool) -> String {
        let header = ["in the data", "at random", "what is counted"].map(str::to_owned).to_vec();
        figures([header].into_iter().chain(rows.iter().map(|row| row.cells(shows_names))).collect())
    }

    fn title(&self, shows_name: bool) -> String {
        match &self.name {
            Some(name) if shows_name => format!("{name}: {}", self.counted),
            _ => self.counted.clone(),
        }
    }

    fn cells(&self, shows_name: bool) -> Vec<String> {
        let at_random = if self.at_random < 10.0 { format!("{:.1}", self.at_random) } else { whole(self.at_random) };
        let mut text = self.title(shows_name);
        if !self.words.is_empty() {
            text += &format!("   {}", few(&self.words));
        }
        vec![whole(self.in_data), at_random, text]
    }
}

fn what_is_counted(evidence: &Evidence) -> String {
    let conjunct = &evidence.conjunct;
    let (counted, formula) = match (conjunct.is_literal() || conjunct.is_pattern(), conjunct.positive) {
        _ if evidence.counts_matches() => ("matches of", conjunct.unsigned()),
        (true, true) => ("words without", conjunct.unsigned()),
        (true, false) => ("words with", conjunct.unsigned()),
        (false, _) => ("words that break", conjunct.formula()),
    };
    format!("{counted} {}", source::citation(&formula))
}

fn whole(count: f64) -> String {
    if count < 1e15 { grouped(count.round() as u64) } else { format!("{count:.2e}") }
}

#[derive(Serialize)]
pub struct EvidenceReport {
    pub words: usize,
    pub literals: Vec<EvidenceRow>,
}

impl EvidenceReport {
    /// One name around the whole formula says nothing about any one literal.
    fn shows_names(&self) -> bool {
        self.literals.windows(2).any(|pair| pair[0].name != pair[1].name)
    }

    fn baseline(&self) -> String {
        let words = counted(self.words, "word");
        format!("{words}, beside random words of the same lengths with each symbol drawn by its frequency")
    }

    pub fn as_table(&self) -> Table {
        let shows_names = self.shows_names();
        let cells = |row: &EvidenceRow| {
            let counted = Cell::Source(row.title(shows_names));
            vec![counted, Cell::Whole(row.in_data as u64), Cell::Decimal(row.at_random, 1), Cell::Text(few(&row.words))]
        };
        let rows = self.literals.iter().map(cells).collect();
        Table::new(["what is counted", "in the data", "at random", "words"], rows).with_note(self.baseline())
    }
}

impl fmt::Display for EvidenceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.literals.is_empty() {
            return f.write_str("the formula has no literals: it accepts every word");
        }
        writeln!(f, "{}", self.baseline())?;
        writeln!(f, "{}", EvidenceRow::table(&self.literals, self.shows_names()))?;
        f.write_str("random words have no syllable structure, so one count over the other is not a co-occurrence O/E")
    }
}
