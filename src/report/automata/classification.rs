//! Every class of a language, and the signatures that can state it.

use super::Membership;
use super::summary::{summary, verdict};
use super::witness::spaced;
use crate::alphabet::Alphabet;
use crate::automaton::Automaton;
use crate::automaton::classes::Standing;
use crate::formula::{Conjunct, Formula, Fragment};
use crate::learn::expressible::{Answer, Expressibility, Setting};
use crate::phrase::{counted, indented};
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
    #[serde(skip)]
    summary: String,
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
        let classes: Vec<_> = standings.iter().map(|standing| Membership::new(automaton, standing)).collect();
        let rows: Vec<_> = classes.iter().map(Membership::row).collect();
        Self {
            states: automaton.live_state_count(),
            summary: summary(&rows, |inner, outer| standings[inner].class.is_within(standings[outer].class)),
            classes,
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
            Answer::Never(word) => {
                let reason =
                    format!("no {literal} shuts out \"{}\" for every n and keeps the language", word.spell(alphabet));
                (Some(false), Some(reason))
            }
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

    fn verdict(&self) -> &'static str {
        verdict(self.expressible.or(self.not_up_to_k.map(|_| false)))
    }

    fn detail(&self) -> String {
        match self.k {
            Some(k) if self.shown.contains('\n') => format!("k = {k}:\n{}", indented(&self.shown, "    ")),
            Some(k) => format!("k = {k}: {}", self.shown),
            None => self.reason.clone().unwrap_or_default(),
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

impl fmt::Display for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the minimal automaton has {}\n\n{}", counted(self.states, "state"), self.summary)?;
        for pair in self.signatures.chunk_by(|a, b| a.signature == b.signature) {
            write!(f, "\n\nunder {}", pair[0].signature)?;
            for (index, stating) in pair.iter().enumerate() {
                let is_repeated = index > 0 && pair[0].expressible == Some(true);
                let detail = if is_repeated { "the same formula".to_owned() } else { stating.detail() };
                write!(f, "\n  {:<4}  {:<3}  {detail}", stating.logic, stating.verdict())?;
            }
        }
        Ok(())
    }
}

/// Whether one logic states the language, under each signature that was tried.
#[derive(Serialize)]
pub struct Statings {
    pub signatures: Vec<Stating>,
}

impl Statings {
    pub fn new(alphabet: &Alphabet, logic: Fragment, answers: &[(Setting, Answer)]) -> Self {
        let stating = |(setting, answer): &(Setting, Answer)| Stating::new(alphabet, logic, *setting, answer);
        Self { signatures: answers.iter().map(stating).collect() }
    }
}

impl fmt::Display for Statings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |stating: &Stating| {
            let not = if stating.expressible == Some(true) { "" } else { "not " };
            format!("{not}{} under {}, {}", stating.logic, stating.signature, stating.detail())
        };
        f.write_str(&self.signatures.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
