//! Every class of a language, and the signatures that can state it.

use super::Membership;
use super::witness::spaced;
use crate::alphabet::Alphabet;
use crate::automaton::Automaton;
use crate::automaton::classes::Standing;
use crate::formula::{Conjunct, Formula, Fragment};
use crate::learn::expressible::{Answer, Expressibility, Setting};
use crate::phrase::{aligned, counted, indented};
use crate::structure::Link;
use crate::value::{Value, source};
use serde::Serialize;
use std::fmt;

/// The text shows this many literals of a formula; the JSON has them all.
const MOST_LITERALS: usize = 24;

#[derive(Serialize)]
pub struct Classification {
    pub states: usize,
    pub classes: Vec<Membership>,
    pub signatures: Vec<Stating>,
}

/// Whether one logic states the language under one signature.
#[derive(Serialize)]
pub struct Stating {
    pub logic: String,
    pub signature: String,
    /// Missing if the search stopped first.
    pub expressible: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_up_to_k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip)]
    shown: String,
}

impl Classification {
    pub fn new(automaton: &Automaton, standings: &[Standing], survey: &[Expressibility]) -> Self {
        let statings = survey.iter().flat_map(|Expressibility { setting, cnl, cnpl }| {
            [(Fragment::Cnl, cnl), (Fragment::Cnpl, cnpl)]
                .map(|(logic, answer)| Stating::new(automaton.alphabet(), logic, *setting, answer))
        });
        Self {
            states: automaton.live_state_count(),
            classes: standings.iter().map(|standing| Membership::new(automaton, standing)).collect(),
            signatures: statings.collect(),
        }
    }
}

impl Stating {
    fn new(alphabet: &Alphabet, logic: Fragment, setting: Setting, answer: &Answer) -> Self {
        let relations = if setting.link == Link::Successor { "successor, boundaries" } else { "precedence" };
        let signature = format!("{{ {relations}, {} }}", if setting.features { "features" } else { "symbols" });
        let literal = if logic == Fragment::Cnl { "ban" } else { "ban or requirement" };
        let stuck = |word| format!("no {literal} shuts out \"{}\" and keeps the language", spaced(alphabet, word));
        let (expressible, reason) = match answer {
            Answer::Yes { .. } => (Some(true), None),
            Answer::Outside(class) => (Some(false), Some(format!("it is not {}", class.name()))),
            Answer::No(word) => (Some(false), Some(stuck(word))),
            Answer::NotUpTo { k, word } => (None, Some(format!("looked up to k = {k}: {}", stuck(word)))),
            Answer::Undecided(error) => (None, Some(error.message().to_owned())),
        };
        let (formula, k) =
            if let Answer::Yes { formula, k } = answer { (formula.as_ref(), Some(*k)) } else { (None, None) };
        let learner = |k| format!("{}(signature {signature}, k = {k})", logic.to_string().to_lowercase());
        Self {
            logic: logic.to_string(),
            expressible,
            k,
            not_up_to_k: if let Answer::NotUpTo { k, .. } = answer { Some(*k) } else { None },
            formula: formula.map(source::formula),
            reason,
            shown: k.map(|k| abridged(formula, &learner(k))).unwrap_or_default(),
            signature,
        }
    }
}

fn abridged(formula: Option<&Formula>, learner: &str) -> String {
    let advice = format!("`learn g = {learner} from …` gives a whole grammar");
    let Some(formula) = formula else { return advice };
    let literals = formula.conjuncts();
    let Some(more) = literals.len().checked_sub(MOST_LITERALS).filter(|&more| more > 0) else {
        return source::value(&Value::Formula(formula.clone()));
    };
    let first = Formula::all(literals[..MOST_LITERALS].iter().map(Conjunct::formula).collect());
    let more = counted(more, "more literal");
    format!("{}\n  … {more}; {advice}", source::value(&Value::Formula(first)))
}

fn verdict(answer: Option<bool>) -> String {
    answer.map_or("undecided", |holds| if holds { "yes" } else { "no" }).to_owned()
}

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |class: &Membership| vec![class.class.to_owned(), verdict(class.belongs), class.detail()];
        let classes: Vec<_> = self.classes.iter().map(row).collect();
        write!(f, "the minimal automaton has {}\n\n{}", counted(self.states, "state"), aligned(&classes, "  "))?;
        for pair in self.signatures.chunk_by(|a, b| a.signature == b.signature) {
            write!(f, "\n\nunder {}", pair[0].signature)?;
            for (index, stating) in pair.iter().enumerate() {
                let answer = verdict(stating.expressible.or(stating.not_up_to_k.map(|_| false)));
                let detail = match stating.k {
                    Some(_) if index > 0 && pair[0].expressible == Some(true) => "the same formula".to_owned(),
                    Some(k) if stating.shown.contains('\n') => {
                        format!("k = {k}:\n{}", indented(&stating.shown, "    "))
                    }
                    Some(k) => format!("k = {k}: {}", stating.shown),
                    None => stating.reason.clone().unwrap_or_default(),
                };
                write!(f, "\n  {:<4}  {answer:<3}  {detail}", stating.logic)?;
            }
        }
        Ok(())
    }
}
