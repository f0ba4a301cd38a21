//! Whether two functions are the same.

use super::sides::{Sides, Verdict, saying};
use crate::Result;
use crate::function::Function;
use crate::report::reason::Reason;
use crate::value::source;

pub(super) fn same(sides: &Sides<'_>, functions: [&Function; 2]) -> Result<Verdict> {
    let Some(word) = functions[0].first_difference(functions[1], &sides.context.watch)? else {
        return Ok(saying(true, "they agree on every word"));
    };
    let alphabet = functions[0].alphabet();
    let [left_output, right_output] = functions.map(|function| {
        function.apply(&word).map_or("no output".to_owned(), |output| source::text(&alphabet.spell(&output)))
    });
    let [left, right] = &sides.titles;
    let witness = alphabet.spell(&word);
    let summary = format!("on {}, {left} gives {left_output} and {right} gives {right_output}", source::text(&witness));
    Ok((false, Reason { summary, witness: Some(witness), findings: Vec::new() }))
}
