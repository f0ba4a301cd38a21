//! The report of `check` on words or structures.

use super::reason::Finding;
use crate::phrase::{counted, grouped, indented};
use serde::Serialize;
use std::fmt;

/// The text shows every named constraint, but only this many of the others.
const UNNAMED_SHOWN: usize = 10;
/// The text gives examples for this many constraints.
const ILLUSTRATED: usize = 20;
/// The text gives this many faults of a mismatch.
const FAULTS_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Check {
    pub title: String,
    pub passed: bool,
    /// `word` or `structure`.
    pub item: &'static str,
    pub items: usize,
    pub accepted: usize,
    pub rejected: usize,
    pub marked_ill_formed: usize,
    /// Rejected, though not marked.
    pub wrongly_rejected: Sample,
    /// Accepted, though marked.
    pub wrongly_accepted: Sample,
    pub constraints: Vec<ConstraintRow>,
}

/// How many items there are, and the first few.
#[derive(Serialize)]
pub struct Sample {
    pub count: usize,
    pub first: Vec<Example>,
}

#[derive(Serialize)]
pub struct Example {
    pub item: String,
    /// Its file and line.
    pub place: Option<String>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct ConstraintRow {
    pub name: Option<String>,
    /// Its source, if it has no name.
    pub formula: Option<String>,
    pub broken_by: Sample,
}

impl Example {
    fn heading(&self, shown: &str) -> String {
        self.place.as_ref().map_or_else(|| shown.to_owned(), |place| format!("{shown}   {place}"))
    }

    /// The item and the first few of its faults.
    fn explained(&self) -> String {
        let mut lines = vec![self.heading(&self.item)];
        lines.extend(self.findings.iter().take(FAULTS_SHOWN).map(|finding| indented(finding, "  ")));
        let more = self.findings.len().saturating_sub(FAULTS_SHOWN);
        lines.extend((more > 0).then(|| format!("  and {} more", grouped(more))));
        lines.join("\n")
    }

    /// The item with its first fault marked.
    fn brief(&self) -> String {
        match self.findings.first() {
            Some(Finding { marked: Some([symbols, marks]), .. }) => format!("{}\n{marks}", self.heading(symbols)),
            Some(Finding { elements, .. }) if !elements.is_empty() => {
                format!("{} at {}", self.item, elements.join(", "))
            }
            Some(Finding { values, .. }) if !values.is_empty() => {
                format!("{} with {}", self.item, Vec::from_iter(values.iter().map(ToString::to_string)).join(", "))
            }
            _ => self.heading(&self.item),
        }
    }
}

impl Check {
    fn write_constraints(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows: Vec<&ConstraintRow> = self.constraints.iter().collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.broken_by.count));
        let mut unnamed = 0;
        let (shown, hidden): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| {
            unnamed += usize::from(row.name.is_none());
            let is_worth_a_line = row.broken_by.count > 0 || self.constraints.len() <= UNNAMED_SHOWN;
            row.name.is_some() || unnamed <= UNNAMED_SHOWN && is_worth_a_line
        });
        for (rank, row) in shown.iter().enumerate() {
            let title = row.name.as_ref().or(row.formula.as_ref()).map_or("", String::as_str);
            write!(f, "\n  {title}: broken by {}", counted(row.broken_by.count, self.item))?;
            let mut examples = row.broken_by.first.iter().filter(|_| rank < ILLUSTRATED);
            examples.try_for_each(|example| write!(f, "\n{}", indented(example.brief(), "    ")))?;
        }
        let broken = hidden.iter().filter(|row| row.broken_by.count > 0).count();
        match hidden.len() {
            0 => Ok(()),
            more => write!(
                f,
                "\n  and {}, {} of them broken (--json lists all)",
                counted(more, "more constraint"),
                grouped(broken)
            ),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, if self.passed { "passed" } else { "FAILED" })?;
        write!(
            f,
            "\n  {}: {} accepted, {} rejected",
            counted(self.items, self.item),
            grouped(self.accepted),
            grouped(self.rejected)
        )?;
        if self.marked_ill_formed > 0 {
            write!(f, "; {} marked ill-formed", grouped(self.marked_ill_formed))?;
        }
        if self.rejected > 0 {
            self.write_constraints(f)?;
        }
        let mismatches = [
            ("rejected but not marked ill-formed", &self.wrongly_rejected),
            ("accepted but marked ill-formed", &self.wrongly_accepted),
        ];
        for (kind, sample) in mismatches.into_iter().filter(|(_, sample)| sample.count > 0) {
            let first = if sample.count > sample.first.len() {
                format!("; the first {}", sample.first.len())
            } else {
                String::new()
            };
            write!(f, "\n  {} {kind}{first}:", counted(sample.count, self.item))?;
            sample.first.iter().try_for_each(|example| write!(f, "\n{}", indented(example.explained(), "    ")))?;
        }
        Ok(())
    }
}
