//! What `constraints()` says of its formula.

use super::learned::{SHOWN, marked};
use super::{Datum, EvidenceRow, percent};
use crate::alphabet::Corpus;
use crate::learn::maxent::bans;
use crate::phrase::{counted, listed};
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct ConstraintsReport {
    pub words: usize,
    pub too_little_data: bool,
    pub literals: Vec<EvidenceRow>,
    pub tendencies: Vec<EvidenceRow>,
    pub exceptions: Vec<Datum>,
    /// Marked ill-formed, but accepted.
    pub wrongly_accepted: Vec<Datum>,
}

impl ConstraintsReport {
    pub fn of(learned: &bans::Learned, corpus: &Corpus) -> Self {
        Self {
            words: corpus.well_formed().count(),
            too_little_data: learned.too_little_data,
            literals: EvidenceRow::all(&learned.literals, corpus),
            tendencies: EvidenceRow::all(&learned.tendencies, corpus),
            exceptions: Datum::all(corpus, &learned.exceptions),
            wrongly_accepted: Datum::all(corpus, &learned.wrongly_accepted),
        }
    }
}

impl fmt::Display for ConstraintsReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}", counted(self.literals.len(), "literal"), counted(self.words, "word"))?;
        if !self.literals.is_empty() {
            write!(f, ", strongest first:\n{}", EvidenceRow::table(&self.literals, false))?;
        }
        if self.too_little_data {
            f.write_str("\ntoo little data: with so few words, only the broadest gaps can be told from accidents")?;
        } else if self.literals.is_empty() {
            f.write_str("\nevery gap in these words could be an accident")?;
        }
        if !self.tendencies.is_empty() {
            let rows = EvidenceRow::table(&self.tendencies, false);
            write!(f, "\ntendencies, broken too often to be in the formula:\n{rows}")?;
        }
        if !self.exceptions.is_empty() {
            let count = self.exceptions.len();
            let share = percent(self.exceptions.len(), self.words);
            write!(f, "\n{} ({share}): {}", counted(count, "exception"), listed(&self.exceptions, SHOWN))?;
            if count > SHOWN {
                f.write_str("; `rejected(f, words)` gives them all")?;
            }
        }
        marked(f, "accepted", &self.wrongly_accepted)
    }
}
