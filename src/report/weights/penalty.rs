//! The rows that make up a word's penalty.

use crate::alphabet::Symbol;
use crate::phrase::{aligned, counted, grouped, listed};
use crate::value::{Number, source};
use crate::weighted::{Row, Violation, WeightedGrammar};
use crate::{Result, Watch};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// The text gives this many rows; the JSON gives all.
const ROWS_SHOWN: usize = 20;
/// Of a row's violations, this many are placed.
const ENDS_KEPT: usize = 6;

#[derive(Clone, Debug, Serialize)]
pub struct Penalty {
    /// It is exact, as it adds up the weights' decimals.
    pub penalty: Number,
    /// Those that the word violates, the weightiest first.
    rows: Vec<ViolatedRow>,
}

#[derive(Clone, Debug, Serialize)]
struct ViolatedRow {
    name: Option<String>,
    formula: String,
    weight: Number,
    violations: u64,
    penalty: Number,
    /// Where the first matches of a ban end, from 1; one more than the word's length is its end.
    ends: Vec<usize>,
}

/// The sum of each weight times its violations.
pub(super) fn exact_penalty<'a>(rows: impl Iterator<Item = (&'a Number, u64)>) -> Number {
    rows.fold(Number::whole(0), |sum, (weight, violations)| sum.plus(&weight.times(violations)))
}

fn penalty_of(rows: &[ViolatedRow]) -> Number {
    exact_penalty(rows.iter().map(|row| (&row.weight, row.violations)))
}

impl Penalty {
    pub fn new(grammar: &WeightedGrammar, word: &[Symbol], watch: &Watch) -> Result<Self> {
        let mut by_row: BTreeMap<usize, (u64, Vec<usize>)> = BTreeMap::new();
        let note = |violation: Violation| {
            let (count, ends) = by_row.entry(violation.row).or_default();
            *count += 1;
            ends.extend(violation.end.filter(|_| ends.len() < ENDS_KEPT));
        };
        grammar.counter(watch)?.each(word, note, watch)?;
        let violated = |(index, (violations, ends)): (usize, (u64, Vec<usize>))| {
            let Row { weight, formula } = &grammar.rows()[index];
            let weight = Number::of_float(*weight);
            let name = formula.name().map(ToString::to_string);
            let penalty = weight.times(violations);
            ViolatedRow { name, formula: source::citation(formula), weight, violations, penalty, ends }
        };
        let mut rows: Vec<ViolatedRow> = by_row.into_iter().map(violated).collect();
        rows.sort_by(|one, other| other.penalty.to_float().abs().total_cmp(&one.penalty.to_float().abs()));
        Ok(Self { penalty: penalty_of(&rows), rows })
    }
}

impl ViolatedRow {
    fn cells(&self) -> Vec<String> {
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let more = if self.violations > self.ends.len() as u64 { ", …" } else { "" };
        let places = match &self.ends[..] {
            [] => String::new(),
            ends => format!(", ending at {}{more}", listed(ends, ENDS_KEPT)),
        };
        vec![
            self.penalty.to_string(),
            format!("= {} × {}", self.weight, grouped(self.violations)),
            format!("{name}{}{places}", self.formula),
        ]
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return f.write_str("the word violates no row");
        }
        let (shown, rest) = self.rows.split_at(self.rows.len().min(ROWS_SHOWN));
        let mut lines: Vec<Vec<String>> = shown.iter().map(ViolatedRow::cells).collect();
        if !rest.is_empty() {
            let sum = penalty_of(rest);
            lines.push(vec![sum.to_string(), String::new(), format!("from {}", counted(rest.len(), "more row"))]);
        }
        f.write_str(&aligned(&lines, "  "))
    }
}
