//! A weighted grammar in LaTeX: a line for each row, with the weights in a column.

use super::logic::{inline, lines};
use super::text::escaped;
use crate::Result;
use crate::value::Number;
use crate::weighted::{Row, WeightedGrammar};

pub fn rows(grammar: &WeightedGrammar) -> Result<String> {
    let line = |row: &Row| {
        let weight = format!("\\makebox[2.5em][r]{{${}$}}", Number::of_float(row.weight));
        let name = row.formula.name().map(|name| format!(" \\quad\\allowbreak (\\textit{{{}}})", escaped(name)));
        Ok(format!("{weight}\\quad {}{}", inline(&row.formula)?, name.unwrap_or_default()))
    };
    match grammar.rows() {
        [] => Ok(lines(["\\varnothing".to_owned()])),
        rows => Ok(lines(rows.iter().map(line).collect::<Result<Vec<_>>>()?)),
    }
}
