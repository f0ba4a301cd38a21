//! Many words at once: their scores, and the tableau of their violations.

use super::penalty::exact_penalty;
use crate::alphabet::{Corpus, Entry};
use crate::phrase::counted;
use crate::report::table::{Cell, Table};
use crate::value::{Number, source};
use crate::weighted::{Row, WeightedGrammar};
use crate::{Limit, Result, Watch};
use std::collections::{BTreeMap, BTreeSet};

/// The decimals that a reader sees.
const PLACES: usize = 3;
/// The tableau of a grammar with more rows than this leaves out those that no word violates.
const MOST_IDLE_ROWS: usize = 12;

fn word_cell(words: &Corpus, entry: Entry<'_>) -> Cell {
    let star = if entry.ill_formed { "*" } else { "" };
    let word = if entry.word.is_empty() { "# #".to_owned() } else { words.alphabet().spell(entry.word) };
    Cell::text(format!("{star}{word}"))
}

pub fn score_table(grammar: &WeightedGrammar, words: &Corpus, watch: &Watch) -> Result<Table> {
    let scorer = grammar.scorer(watch)?;
    let mut stream = scorer.stream();
    let row = |entry: Entry<'_>| {
        watch.check()?;
        let [penalty, score] = [scorer.penalty(entry.word), stream.score(entry.word, watch)?].map(decimal);
        Ok(vec![word_cell(words, entry), penalty, score])
    };
    Ok(Table::new(["word", "penalty", "score"], words.iter().map(row).collect::<Result<_>>()?))
}

/// Without the noise in a float's last places, which would tell equal scores apart in a spreadsheet.
fn decimal(number: f64) -> Cell {
    Cell::Decimal((number * 1e10).round() / 1e10 + 0.0, PLACES)
}

/// A row for each word, and a column for each row of the grammar, headed by its weight and its name or formula.
pub fn tableau(grammar: &WeightedGrammar, words: &Corpus, watch: &Watch) -> Result<Table> {
    let counter = grammar.counter(watch)?;
    let row_count = grammar.rows().len();
    let mut shown: BTreeSet<usize> = (0..row_count).filter(|_| row_count <= MOST_IDLE_ROWS).collect();
    let mut violations = Vec::new();
    for entry in words.iter() {
        let mut counts: BTreeMap<usize, u64> = BTreeMap::new();
        counter.each(entry.word, |violation| *counts.entry(violation.row).or_default() += 1, watch)?;
        shown.extend(counts.keys());
        let cells = words.len().saturating_mul(shown.len());
        watch.within(Limit::Items, cells as u64, "this tableau", "`take` fewer words, or use `score`")?;
        violations.push(counts);
    }
    let weights: Vec<Number> = grammar.rows().iter().map(|row| Number::of_float(row.weight)).collect();
    let line = |(entry, counts): (Entry<'_>, &BTreeMap<usize, u64>)| {
        let penalty = exact_penalty(counts.iter().map(|(&row, &count)| (&weights[row], count)));
        let counts = shown.iter().map(|row| Cell::Whole(counts.get(row).copied().unwrap_or(0)));
        [word_cell(words, entry)].into_iter().chain(counts).chain([Cell::Decimal(penalty.to_float(), PLACES)]).collect()
    };
    let headings = shown.iter().map(|&row| heading(&grammar.rows()[row]));
    let columns = ["word".to_owned()].into_iter().chain(headings).chain(["penalty".to_owned()]);
    let table = Table::new(columns, words.iter().zip(&violations).map(line).collect());
    Ok(match row_count - shown.len() {
        0 => table,
        idle => table.with_note(format!("Left out: {} that none of these words violates.", counted(idle, "row"))),
    })
}

fn heading(row: &Row) -> String {
    let title = row.formula.name().map_or_else(|| source::citation(&row.formula), ToString::to_string);
    format!("{title} ({})", Number::of_float(row.weight))
}
