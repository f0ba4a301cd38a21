//! Other values as tables: derivations, feature charts and evidence.

use super::table::{Cell, Table};
use crate::alphabet::{Alphabet, Feature, Sign, Symbol};
use crate::report::analysis::ParadigmTable;
use crate::report::functions::Derivation;
use crate::report::natural::EvidenceReport;
use crate::value::Value;
use std::borrow::Cow;

/// The table that a value is, or that shows it on a handout.
pub fn table_of(value: &Value) -> Option<Cow<'_, Table>> {
    match value.plain() {
        Value::Alphabet(alphabet) if alphabet.has_features() => Some(Cow::Owned(feature_chart(alphabet))),
        Value::Report(report) => match report.as_kind::<Table>() {
            Some(table) => Some(Cow::Borrowed(table)),
            None if let Some(paradigms) = report.as_kind::<ParadigmTable>() => Some(Cow::Borrowed(&paradigms.table)),
            None => report.as_kind::<EvidenceReport>().map(|evidence| Cow::Owned(evidence.as_table())),
        },
        _ => None,
    }
}

/// A column for each word, from its underlying form at the top to its surface form at the bottom.
/// `titles` are those of the function's steps.
pub fn derivation_table(titles: &[String], derivations: &[Derivation]) -> Table {
    let mut rows = Vec::new();
    let mut idle = 0;
    for (step, title) in titles.iter().enumerate() {
        let cell = |derivation: &Derivation| match derivation.stages.get(step) {
            Some(stage) if stage.changed => Cell::text(stage.output.as_deref().unwrap_or("no output")),
            _ => Cell::Dash,
        };
        let cells: Vec<Cell> = derivations.iter().map(cell).collect();
        if Derivation::shows_idle_steps(titles.len()) || cells.iter().any(|cell| *cell != Cell::Dash) {
            rows.push([vec![Cell::Source(title.clone())], cells].concat());
        } else {
            idle += 1;
        }
    }
    let surface = |derivation: &Derivation| {
        let last = derivation.stages.last().map_or(Some(&derivation.input), |stage| stage.output.as_ref());
        last.map_or(Cell::Dash, |form| Cell::Text(format!("[{form}]")))
    };
    let ruled_rows = vec![rows.len()];
    rows.push([Cell::text("surface")].into_iter().chain(derivations.iter().map(surface)).collect());
    let inputs = derivations.iter().map(|derivation| format!("/{}/", derivation.input));
    let notes = (idle > 0).then(|| format!("rules left out since they change nothing here: {idle}"));
    let columns = ["underlying".to_owned()].into_iter().chain(inputs).collect();
    Table { columns, rows, ruled_rows, notes: notes.into_iter().collect() }
}

/// A symbol's value for a feature, as a chart shows it.
pub fn sign_of(alphabet: &Alphabet, symbol: Symbol, feature: Feature) -> &'static str {
    match Sign::BOTH.map(|sign| alphabet.having(feature.with(sign)).contains(symbol)) {
        [true, true] => "+−",
        [true, false] => "+",
        [false, true] => "−",
        [false, false] => "0",
    }
}

/// A column for each symbol, and a row for each feature that tells some of them apart.
fn feature_chart(alphabet: &Alphabet) -> Table {
    let mut rows = Vec::new();
    let mut shared = Vec::new();
    for feature in alphabet.features() {
        let name = alphabet.feature_name(feature);
        let signs: Vec<&str> = alphabet.symbols().iter().map(|&symbol| sign_of(alphabet, symbol, feature)).collect();
        match signs[..] {
            [first, _, ..] if signs.iter().all(|&sign| sign == first) => shared.push(format!("{first}{name}")),
            _ => rows.push([name].into_iter().chain(signs).map(Cell::text).collect()),
        }
    }
    let spellings = alphabet.symbols().iter().map(|&symbol| alphabet.spelling(symbol));
    let chart = Table::new(["feature"].into_iter().chain(spellings), rows);
    if shared.is_empty() { chart } else { chart.with_note(format!("all are [{}]", shared.join(" "))) }
}
