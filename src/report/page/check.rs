//! The page of a check: counts for each constraint or rule, and every word with what is wrong marked.

use super::table::{Cell, Constraint, Marks, Row, Sources, Table, document};
use crate::Result;
use crate::alphabet::{Corpus, Symbol};
use crate::formula;
use crate::function::{Action, Function, shared_length};
use crate::phrase::{counted, grouped};
use crate::value::source;
use rayon::prelude::*;

/// The groups of rows, by their numbers in [`Table::groups`].
const MISMATCH: usize = 0;
const ACCEPTED: usize = 1;
const REJECTED: usize = 2;
const RIGHT: usize = 1;

/// What a formula says of one word.
pub struct WordVerdict {
    pub accepted: bool,
    pub breaches: Vec<Breach>,
}

/// A constraint that a word breaks, by its index, and where the word breaks it.
pub struct Breach {
    pub constraint: usize,
    pub positions: Vec<usize>,
}

/// What a function makes of one pair's input.
pub struct PairVerdict {
    pub is_right: bool,
    pub output: Option<Vec<Symbol>>,
    /// Each step that changes the word, with its output or the reason why there is none.
    pub changes: Vec<(usize, String)>,
}

/// The page of `check` on words, with a verdict for each; `title` says what was checked.
pub fn of_words(
    title: &str,
    constraints: &[formula::Constraint],
    words: &Corpus,
    verdicts: Vec<WordVerdict>,
) -> Result<String> {
    let sources = Sources::of(words)?;
    let has_marks = words.iter().any(|entry| entry.ill_formed);
    let accepted = verdicts.iter().filter(|verdict| verdict.accepted).count();
    let row = |(index, WordVerdict { accepted, breaches })| {
        let entry = words.get(index);
        let broken = breaches.iter().map(|breach| breach.constraint).collect();
        let marks = breaches.into_iter().map(|breach| (Some(breach.constraint), breach.positions)).collect();
        let (verdict, group) = if accepted { ("accepted", ACCEPTED) } else { ("rejected", REJECTED) };
        let mut cells = vec![Cell::word(words.alphabet(), entry.word, marks), Cell::Text(verdict.to_owned())];
        cells.extend(has_marks.then(|| Cell::mark(entry)));
        cells.push(Cell::Constraints);
        let groups = if accepted == entry.ill_formed { vec![MISMATCH, group] } else { vec![group] };
        Row(sources.cells(cells, entry), groups, broken)
    };
    let described = |constraint: &formula::Constraint| Constraint {
        name: constraint.name.as_deref().unwrap_or_default().to_owned(),
        source: source::citation(&constraint.formula),
    };
    let columns: &[&str] =
        if has_marks { &["Word", "Verdict", "Marked", "Breaks"] } else { &["Word", "Verdict", "Breaks"] };
    let table = Table {
        constraint_columns: Some(["Constraint", "Formula", "Broken by", "Not marked ill-formed"]),
        constraints: constraints.iter().map(described).collect(),
        groups: vec!["mismatches", "accepted", "rejected"],
        columns: sources.columns(columns),
        rows: verdicts.into_par_iter().enumerate().map(row).collect(),
    };
    let rejected = grouped(words.len() - accepted);
    let totals = format!("{}: {} accepted, {rejected} rejected", counted(words.len(), "word"), grouped(accepted));
    finished(title, &totals, "not as the data says", &table)
}

/// Where a word differs from another: symbol by symbol if they are equally long, and otherwise between
/// their shared start and end. What only the other has shows on the symbols around the gap.
fn differing(word: &[Symbol], other: &[Symbol]) -> Vec<Marks> {
    let start = shared_length(word, other);
    let end = word.len() - shared_length(word[start..].iter().rev(), other[start..].iter().rev());
    let positions: Vec<usize> = match (word.len() == other.len(), start == end) {
        (true, _) => (start..end).filter(|&at| word[at] != other[at]).map(|at| at + 1).collect(),
        (false, true) => vec![start, start + 1],
        (false, false) => (start + 1..=end).collect(),
    };
    if positions.is_empty() { Vec::new() } else { vec![(None, positions)] }
}

/// The page of `check` on pairs, with a verdict for each; `title` says what was checked.
pub fn of_pairs(title: &str, function: &Function, pairs: &Corpus, verdicts: Vec<PairVerdict>) -> Result<String> {
    let sources = Sources::of(pairs)?;
    let steps = function.steps();
    let name = |index: usize| steps[index].name.as_deref().map_or_else(|| format!("step {}", index + 1), str::to_owned);
    let against = |word: &[Symbol], other: Option<&[Symbol]>| {
        Cell::word(pairs.alphabet(), word, other.map(|other| differing(word, other)).unwrap_or_default())
    };
    let row = |(index, PairVerdict { is_right, output, changes })| {
        let entry = pairs.get(index);
        let output = output.as_deref();
        let (verdict, group) = if is_right { ("right", RIGHT) } else { ("wrong", MISMATCH) };
        let mark = if entry.ill_formed { " (ill-formed)" } else { "" };
        let derivation: Vec<String> = changes.iter().map(|(step, form)| format!("{}: {form}", name(*step))).collect();
        let cells = vec![
            against(entry.word, output),
            against(entry.output, output),
            output.map_or_else(|| Cell::Text("no output".to_owned()), |word| against(word, Some(entry.output))),
            Cell::Text(format!("{verdict}{mark}")),
            Cell::Text(derivation.join(" → ")),
        ];
        Row(sources.cells(cells, entry), vec![group], changes.iter().map(|&(step, _)| step).collect())
    };
    let described = |index: usize| Constraint {
        name: name(index),
        source: match &steps[index].action {
            Action::Rule(rule) => source::rule(rule),
            _ => "a machine".to_owned(),
        },
    };
    let table = Table {
        constraint_columns: Some(["Rule", "Definition", "Changes", "Of those wrong"]),
        constraints: (0..steps.len()).map(described).collect(),
        groups: vec!["wrong", "right"],
        columns: sources.columns(&["Input", "Expected", "Output", "Verdict", "Derivation"]),
        rows: verdicts.into_par_iter().enumerate().map(row).collect(),
    };
    finished(title, &counted(pairs.len(), "pair"), "wrong", &table)
}

fn finished(title: &str, totals: &str, fault: &str, table: &Table) -> Result<String> {
    let summary = match table.rows.iter().filter(|Row(_, groups, _)| groups.contains(&MISMATCH)).count() {
        0 => format!("<strong class=\"passed\">Passed.</strong> {totals}."),
        wrong => format!("<strong class=\"failed\">Failed.</strong> {totals}; {} {fault}.", grouped(wrong)),
    };
    Ok(document(title, &format!("<p id=\"summary\">{summary}</p>\n{}", table.html()?)))
}
