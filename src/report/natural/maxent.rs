//! What `maxent()` and `maxent(f)` say of their grammars.

use super::figures;
use crate::alphabet::Corpus;
use crate::learn::maxent::{given, grammar};
use crate::phrase::{counted, grouped};
use crate::value::source;
use serde::Serialize;
use std::fmt;

/// How many of the chosen constraints the text shows.
const SHOWN: usize = 10;

#[derive(Serialize)]
pub struct MaxentReport {
    pub words: usize,
    /// Strongest first, as in the grammar.
    pub constraints: Vec<ChosenRow>,
    pub symbol_rows: usize,
    pub smoothing_rows: usize,
}

#[derive(Serialize)]
pub struct ChosenRow {
    pub constraint: String,
    pub weight: f64,
    pub violations: f64,
    /// The violations that the constraints chosen before it predicted.
    pub predicted: f64,
}

impl MaxentReport {
    pub fn of(learned: &grammar::Learned, corpus: &Corpus) -> Self {
        let rows = learned.grammar.rows().iter().zip(&learned.counts);
        let constraints = rows.map(|(row, &(violations, predicted))| ChosenRow {
            constraint: source::citation(&row.formula),
            weight: row.weight,
            violations,
            predicted,
        });
        Self {
            words: corpus.well_formed().count(),
            constraints: constraints.collect(),
            symbol_rows: learned.symbol_rows,
            smoothing_rows: learned.smoothing_rows,
        }
    }
}

impl fmt::Display for MaxentReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}, ", counted(self.constraints.len(), "constraint"), counted(self.words, "word"))?;
        write!(f, "then {} for single symbols ", counted(self.symbol_rows, "row"))?;
        write!(f, "and {} that smooth over pairs of classes", grouped(self.smoothing_rows))?;
        if self.constraints.is_empty() {
            return f.write_str("\nevery pattern in these words could be an accident");
        }
        let header = ["weight", "violations", "predicted without it", "the strongest"].map(str::to_owned).to_vec();
        let cells = |row: &ChosenRow| {
            vec![format!("{:.2}", row.weight), whole(row.violations), whole(row.predicted), row.constraint.clone()]
        };
        let rows = self.constraints.iter().take(SHOWN);
        write!(f, "\n{}", figures([header].into_iter().chain(rows.clone().map(cells)).collect()))?;
        if rows.clone().any(|row| row.weight < 0.0) {
            f.write_str("\na negative weight is a reward: words have that pattern more often than predicted")?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
pub struct GivenReport {
    pub words: usize,
    /// Of the words, given their lengths, in nats.
    pub log_likelihood: f64,
    /// What a constraint must add to earn its place.
    pub needed: f64,
    pub constraints: Vec<GivenRow>,
}

#[derive(Serialize)]
pub struct GivenRow {
    pub constraint: String,
    pub weight: f64,
    pub violations: f64,
    /// To the log-likelihood. It is not known if there are too many constraints to leave each out.
    pub adds: Option<f64>,
    pub earns_its_place: Option<bool>,
}

impl GivenReport {
    pub fn of(learned: &given::Learned, corpus: &Corpus) -> Self {
        let constraints = learned.grammar.rows().iter().enumerate().map(|(index, row)| {
            let adds = learned.gains.as_ref().map(|gains| gains[index]);
            GivenRow {
                constraint: row.formula.name().map_or_else(|| source::citation(&row.formula), ToString::to_string),
                weight: row.weight,
                violations: learned.observed[index],
                adds,
                earns_its_place: adds.map(|adds| adds >= learned.needed_gain),
            }
        });
        Self {
            words: corpus.well_formed().count(),
            log_likelihood: learned.log_likelihood,
            needed: learned.needed_gain,
            constraints: constraints.collect(),
        }
    }
}

impl fmt::Display for GivenReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} weighed on {}", counted(self.constraints.len(), "constraint"), counted(self.words, "word"))?;
        write!(f, "; the log-likelihood, given their lengths, is {:.1}", self.log_likelihood)?;
        let cells = |row: &GivenRow| {
            let verdict = match (row.earns_its_place?, row.weight < 0.0) {
                (true, false) => "yes",
                (true, true) => "as a reward",
                (false, _) => "no",
            };
            let (weight, adds) = (format!("{:.2}", row.weight), format!("{:.1}", row.adds?));
            Some(vec![weight, whole(row.violations), adds, verdict.to_owned(), row.constraint.clone()])
        };
        let Some(rows) = self.constraints.iter().map(cells).collect::<Option<Vec<_>>>() else {
            return f.write_str("\nthe grammar is too large to weigh again without each constraint");
        };
        if rows.is_empty() {
            return Ok(());
        }
        let header = ["weight", "violations", "adds", "earns its place", "constraint"].map(str::to_owned).to_vec();
        writeln!(f, "\n{}", figures([header].into_iter().chain(rows).collect()))?;
        write!(f, "a constraint adds what the log-likelihood loses without it, and needs {:.1}", self.needed)
    }
}

fn whole(count: f64) -> String {
    grouped(count.round() as u64)
}
