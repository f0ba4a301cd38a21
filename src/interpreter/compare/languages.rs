//! Satisfaction of a formula, and entailment and equivalence of two.

use super::sides::{Sides, Verdict, Ways, saying};
use crate::Result;
use crate::alphabet::Alphabet;
use crate::formula::{Domain, Formula, Subject, difference_witness, entailment_witness};
use crate::report::reason::Reason;
use crate::structure::Structure;
use crate::value::{FromValue, Word, source};

pub(super) fn word_satisfies(sides: &Sides<'_>) -> Result<Verdict> {
    let word = Word::from_value(sides.values[0], &sides.context)?;
    satisfies(sides, Subject::Word(&word.alphabet, &word.symbols))
}

pub(super) fn structure_satisfies(sides: &Sides<'_>, structure: &Structure) -> Result<Verdict> {
    satisfies(sides, Subject::Structure(structure))
}

fn satisfies(sides: &Sides<'_>, subject: Subject<'_>) -> Result<Verdict> {
    let formula = Formula::from_value(sides.values[1], &sides.context)?;
    let judgement = subject.judge(&formula, &sides.context.watch)?;
    Ok((judgement.holds, Reason::of(&judgement, subject)))
}

pub(super) fn compare(sides: &Sides<'_>, ways: Ways) -> Result<Verdict> {
    let formulas = sides.both::<Formula>()?;
    let [f, g] = &formulas;
    let watch = &sides.context.watch;
    let alphabet = &match f.domain().join(g.domain())? {
        Domain::Words(alphabet) | Domain::Either(alphabet) => alphabet,
        // Such formulas see only a word's length.
        Domain::Any | Domain::Own => sides.context.alphabet.clone().map_or_else(|| Alphabet::plain(["a"]), Ok)?,
    };
    let search = if ways == Ways::Both { difference_witness } else { entailment_witness };
    let Some(word) = search(f, g, alphabet, watch)? else {
        let [left, right] = &sides.titles;
        return Ok(match ways {
            Ways::Both => saying(true, "they have the same words"),
            Ways::LeftInRight => saying(true, format!("every word of {left} satisfies {right}")),
        });
    };
    let subject = Subject::Word(alphabet, &word);
    let (accepting, rejecting) = if subject.satisfies(f, watch)? { (0, 1) } else { (1, 0) };
    let witness = alphabet.spell(&word);
    let quoted = source::text(&witness);
    let summary = format!("{quoted} satisfies {} but not {}", sides.titles[accepting], sides.titles[rejecting]);
    let rejection = Reason::of(&subject.judge(&formulas[rejecting], watch)?, subject);
    Ok((false, Reason { summary, witness: Some(witness), ..rejection }))
}
