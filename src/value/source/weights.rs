//! Weighted grammars: a line for each row, and one for the lengths.

use super::formula::formula_lines;
use super::guests::Guests;
use super::structure::Over;
use crate::value::Number;
use crate::weighted::{Lengths, Row, WeightedGrammar};

/// So many lengths stand on one line.
const LENGTHS_PER_LINE: usize = 8;

pub(super) fn weights(grammar: &WeightedGrammar, guests: &Guests) -> String {
    let rows = grammar.rows().iter().map(|each| row(each, guests));
    let lines: Vec<String> = rows.chain(grammar.lengths().map(lengths)).collect();
    if lines.is_empty() {
        return "weights {}".to_owned();
    }
    format!("weights {{\n  {}\n}}", lines.join("\n").replace('\n', "\n  "))
}

/// The formula is written out, so that it reads back anywhere. Its name becomes a comment.
fn row(row: &Row, guests: &Guests) -> String {
    let name = row.formula.name().map(|name| format!("// {name}\n")).unwrap_or_default();
    format!("{name}{}: {}", Number::of_float(row.weight), formula_lines(&row.formula, Over::Relations, guests))
}

fn lengths(lengths: &Lengths) -> String {
    let pair = |(length, &count)| format!("{length} -> {}", Number::of_float(count));
    let pairs: Vec<String> = lengths.counts().iter().map(pair).collect();
    let lines: Vec<String> = pairs.chunks(LENGTHS_PER_LINE).map(|line| line.join(", ")).collect();
    match &lines[..] {
        [] | [_] => format!("lengths: {{{}}}", lines.concat()),
        _ => format!("lengths: {{\n  {}\n}}", lines.join(",\n  ")),
    }
}
