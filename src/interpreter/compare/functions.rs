//! Whether two functions are the same, and whether the outputs of one satisfy a formula.

use super::sides::{Sides, Verdict, saying};
use crate::automaton::{Automaton, Connective, first_in_order};
use crate::formula::{Formula, Subject};
use crate::function::{Cascade, Function};
use crate::report::reason::Reason;
use crate::value::{FromValue, source};
use crate::{Result, Watch};

/// The share of the limits within which one automaton for a whole formula is quicker than one for each conjunct.
const SHARE_FOR_WHOLE_FORMULA: f64 = 0.001;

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

/// The inputs with a bad output are the preimage of the words that break the formula.
pub(super) fn outputs_satisfy(sides: &Sides<'_>, function: &Function) -> Result<Verdict> {
    let formula = Formula::from_value(sides.values[1], &sides.context)?;
    let alphabet = function.alphabet();
    let watch = &sides.context.watch;
    let cascade = Cascade::new(function, watch)?;
    let whole = watch.attempt(SHARE_FOR_WHOLE_FORMULA, |watch| formula.minimal_automaton(alphabet, watch))?;
    let parts: Vec<Automaton> = match whole {
        Ok(automaton) => vec![automaton],
        Err(_) => {
            let conjuncts = formula.conjuncts();
            conjuncts.iter().map(|part| part.formula().minimal_automaton(alphabet, watch)).collect::<Result<_>>()?
        }
    };
    let breaking: Vec<Automaton> = parts.into_iter().map(Automaton::complement).collect();
    let mut inputs = Vec::new();
    for bad in &breaking {
        inputs.extend(cascade.preimage(bad.clone(), watch)?.shortest_word());
    }
    let [left, right] = &sides.titles;
    let Some(input) = first_in_order(alphabet, inputs) else {
        let mut summary = format!("every output of {left} satisfies {right}");
        // A rule that lacks a sound obeys any ban, so the verdict alone would mislead.
        let domain = |watch: &Watch| cascade.preimage(Automaton::constant(alphabet, true), watch);
        if let Some(word) = watch.attempt(1.0, domain)?.ok().and_then(|domain| domain.complement().shortest_word()) {
            summary += &format!(", but {} has no output", source::text(&alphabet.spell(&word)));
        }
        return Ok(saying(true, summary));
    };
    let all_outputs = cascade.image(Automaton::of_words(alphabet, [&input[..]], watch)?, watch)?;
    let mut bad_outputs = Vec::new();
    for bad in &breaking {
        bad_outputs.extend(all_outputs.product(Connective::And, bad, watch)?.shortest_word());
    }
    let output = first_in_order(alphabet, bad_outputs).unwrap_or_default();
    let subject = Subject::Word(alphabet, &output);
    let rejection = Reason::of(&subject.judge(&formula, watch)?, subject);
    let witness = alphabet.spell(&input);
    let [input, output] = [&witness, &alphabet.spell(&output)].map(|word| source::text(word));
    let summary = format!("on {input}, {left} gives {output}, which does not satisfy {right}");
    Ok((false, Reason { summary, witness: Some(witness), ..rejection }))
}
