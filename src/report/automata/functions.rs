//! The classes of a function, and why it is not in the others.

use super::summary::{Row, least_k, summary, tier_text, with_tier};
use super::witness::spaced;
use crate::Result;
use crate::alphabet::Alphabet;
use crate::automaton::classes::{LeastK, Pumped};
use crate::function::Direction;
use crate::function::classes::{Confusion, Drift, FunctionClass, FunctionVerdict, Memory};
use serde::Serialize;
use std::fmt;

/// Words are spaced, and `xⁿ` is x written n times.
#[derive(Serialize)]
pub struct FunctionEvidence {
    pub inputs: [String; 2],
    /// The outputs of whole words, or what is certain of them after a part.
    pub outputs: [String; 2],
    /// The rest of the word, if the inputs are only a part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<String>,
    /// What the rest adds to each output, or null if there is then none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added: Option<[Option<String>; 2]>,
    /// What the function does, as words that follow "it".
    pub statement: String,
    /// Why that rules the class out.
    pub argument: String,
}

fn spelled(alphabet: &Alphabet, words: &[Pumped; 2]) -> [String; 2] {
    words.each_ref().map(|word| word.spell(alphabet))
}

impl FunctionEvidence {
    fn of_drift(alphabet: &Alphabet, class: FunctionClass, drift: &Drift) -> Self {
        let (side, edge) = if class.direction == Direction::Leftward { ("right", "start") } else { ("left", "end") };
        Self {
            inputs: spelled(alphabet, &drift.inputs),
            outputs: spelled(alphabet, &drift.outputs),
            rest: None,
            added: None,
            statement: drift.describe(alphabet),
            argument: format!(
                "the inputs differ only at the {edge}, so a machine that reads from the {side} would have to hold back ever more output"
            ),
        }
    }

    fn of_confusion(alphabet: &Alphabet, class: FunctionClass, confusion: &Confusion, argument: String) -> Self {
        let inputs = spelled(alphabet, &confusion.inputs);
        let outputs = spelled(alphabet, &confusion.outputs);
        let rest = spaced(alphabet, &confusion.rest);
        let added = confusion.added.each_ref().map(|added| added.as_ref().map(|word| spaced(alphabet, word)));
        // A bar marks how far the word has been read, and how much of its output is certain by then.
        let cut = |read: &str, rest: &str| {
            let [left, right] = if class.direction == Direction::Leftward { [rest, read] } else { [read, rest] };
            format!("\"{}\"", format!("{left} | {right}").trim())
        };
        let [one, other] = [0, 1].map(|side| {
            let output = added[side].as_ref().map_or("no output".to_owned(), |added| cut(&outputs[side], added));
            format!("{} to {output}", cut(&inputs[side], &rest))
        });
        let when = if confusion.repeated.is_empty() { "" } else { ", for every n" };
        let statement = format!("maps {one} but {other}{when}");
        Self { inputs, outputs, rest: Some(rest), added: Some(added), statement, argument }
    }
}

fn argument(class: FunctionClass, confusion: &Confusion) -> String {
    let (near, far) = if class.direction == Direction::Leftward { ("after", "before") } else { ("before", "after") };
    let tracks = if class.memory == Memory::Input { "inputs" } else { "outputs" };
    let likeness = match (confusion.repeated.is_empty(), class.has_tier) {
        (false, _) => format!("have the same n symbols just {near} the bar"),
        (true, false) => format!("are the same {near} the bar"),
        (true, true) => format!("are the same {near} the bar on any tier"),
    };
    format!("the {tracks} {likeness}, yet the same input {far} it is treated differently")
}

#[derive(Serialize)]
pub struct FunctionMembership {
    pub class: &'static str,
    #[serde(skip)]
    long_name: String,
    /// Missing if a limit was reached.
    pub belongs: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<usize>,
    /// In place of `k`, if the search for it reached a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k_at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tier: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<FunctionEvidence>,
    /// Why no smaller k will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub too_narrow: Option<FunctionEvidence>,
    /// Why no tier can have the symbols by which the witness's words differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub off_every_tier: Vec<FunctionEvidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
}

impl FunctionMembership {
    pub fn new(alphabet: &Alphabet, class: FunctionClass, verdict: &Result<FunctionVerdict>) -> Self {
        let mut membership = Self {
            class: class.name,
            long_name: class.long_name(),
            belongs: verdict.as_ref().ok().map(FunctionVerdict::holds),
            k: None,
            k_at_least: None,
            tier: None,
            witness: None,
            too_narrow: None,
            off_every_tier: Vec::new(),
            limit: None,
        };
        match verdict {
            Ok(FunctionVerdict::Yes { k, tier, too_narrow }) => {
                let narrower = k.map_or(0, |k| k.lower_bound() - 1);
                let argument = format!("k = {narrower} is too small");
                membership.too_narrow =
                    too_narrow.as_ref().map(|it| FunctionEvidence::of_confusion(alphabet, class, it, argument));
                membership.k = if let Some(LeastK::Exactly(k)) = k { Some(*k) } else { None };
                membership.k_at_least = if let Some(LeastK::AtLeast(k)) = k { Some(*k) } else { None };
                membership.tier = tier.as_ref().map(|tier| tier_text(alphabet, tier));
            }
            Ok(FunctionVerdict::Drifts(drift)) => {
                membership.witness = Some(FunctionEvidence::of_drift(alphabet, class, drift));
            }
            Ok(FunctionVerdict::Confuses { witness, off_every_tier }) => {
                let exclusion = |confusion: &Confusion| {
                    let symbols = alphabet.in_order(&alphabet.set_of(confusion.repeated.iter().copied()));
                    let argument = format!("no tier can have {}", alphabet.spell_with(&symbols, " or "));
                    FunctionEvidence::of_confusion(alphabet, class, confusion, argument)
                };
                let argument = argument(class, witness);
                membership.witness = Some(FunctionEvidence::of_confusion(alphabet, class, witness, argument));
                membership.off_every_tier = off_every_tier.iter().map(exclusion).collect();
            }
            Err(error) => membership.limit = Some(error.message().to_owned()),
        }
        membership
    }

    /// The k and tier, the witness or the limit, on one line.
    fn detail(&self) -> String {
        let parts = [
            least_k(self.k, self.k_at_least),
            self.tier.as_deref().map(with_tier),
            self.witness.as_ref().map(|witness| witness.statement.clone()),
            self.limit.clone(),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for FunctionMembership {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(witness) = &self.witness else {
            let with = if self.k.or(self.k_at_least).is_some() { " with least" } else { "" };
            f.write_str(format!("the function is {}{with} {}", self.long_name, self.detail()).trim_end())?;
            return self.too_narrow.iter().try_for_each(|it| write!(f, "\n{}: it {}", it.argument, it.statement));
        };
        write!(f, "the function is not {}: it {}\n{}", self.long_name, witness.statement, witness.argument)?;
        self.off_every_tier.iter().try_for_each(|reason| write!(f, "\n{}: it {}", reason.argument, reason.statement))
    }
}

#[derive(Serialize)]
pub struct FunctionClassification {
    pub classes: Vec<FunctionMembership>,
    #[serde(skip)]
    summary: String,
}

impl FunctionClassification {
    pub fn new(alphabet: &Alphabet, verdicts: &[(FunctionClass, Result<FunctionVerdict>)]) -> Self {
        let classes: Vec<_> =
            verdicts.iter().map(|(class, verdict)| FunctionMembership::new(alphabet, *class, verdict)).collect();
        let row = |it: &FunctionMembership| Row { class: it.class, belongs: it.belongs, k: it.k, detail: it.detail() };
        let rows: Vec<_> = classes.iter().map(row).collect();
        Self { summary: summary(&rows, |inner, outer| verdicts[inner].0.is_within(verdicts[outer].0)), classes }
    }
}

impl fmt::Display for FunctionClassification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
