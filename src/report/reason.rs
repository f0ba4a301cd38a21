//! Why a comparison came out as it did.

use super::marked::marked;
use crate::formula::sentence::Witness;
use crate::formula::{Fact, Judgement, Node, Subject};
use crate::phrase::{counted, grouped, indented, listed};
use crate::structure::Element;
use crate::value::source;
use serde::Serialize;
use std::fmt;

/// The text of a reason gives this many findings; its JSON gives all.
const SHOWN: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Reason {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub summary: String,
    /// A shortest word that tells two values apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

/// One literal, and whether and where it was found.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub name: Option<String>,
    pub literal: String,
    /// The formula wants it; otherwise it bans it.
    pub required: bool,
    pub present: bool,
    /// In a word, from 1; 0 is its start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<usize>,
    /// In a structure.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub elements: Vec<String>,
    /// For a sentence, the values that witness its `exists` or break its `forall`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Assignment>,
    #[serde(skip)]
    is_sentence: bool,
    #[serde(skip)]
    is_automaton: bool,
    #[serde(skip)]
    pub marked: Option<[String; 2]>,
}

/// A variable's value: a position of a word, from 1, or an element of a structure, or a set of either.
#[derive(Clone, Debug, Serialize)]
pub struct Assignment {
    pub variable: String,
    pub is_set: bool,
    pub elements: Vec<String>,
}

impl Assignment {
    fn new(Witness { variable, elements }: &Witness, subject: Subject<'_>) -> Self {
        let name = |&index: &usize| match subject {
            Subject::Word(..) => (index + 1).to_string(),
            Subject::Structure(whole) => whole.name(Element(index as u32)).into_owned(),
        };
        let elements = elements.iter().map(name).collect();
        Self { variable: variable.name().to_owned(), is_set: variable.is_set(), elements }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = (self.elements.len() > SHOWN).then_some("…");
        let elements: Vec<&str> = self.elements.iter().take(SHOWN).map(String::as_str).chain(more).collect();
        let (open, close) = if self.is_set { ("{", "}") } else { ("", "") };
        write!(f, "{} = {open}{}{close}", self.variable, elements.join(", "))
    }
}

/// The positions to mark under a word: those of the elements or, if there are none, the members of the first set.
fn positions_of(witnesses: &[Witness]) -> Vec<usize> {
    let has_element = witnesses.iter().any(|witness| !witness.variable.is_set());
    let marked =
        witnesses.iter().enumerate().filter(|(at, it)| if has_element { !it.variable.is_set() } else { *at == 0 });
    let mut positions: Vec<usize> = marked.flat_map(|(_, it)| it.elements.iter().map(|index| index + 1)).collect();
    positions.sort_unstable();
    positions.dedup();
    positions
}

impl Finding {
    pub fn new(fact: &Fact, subject: Subject<'_>) -> Self {
        let mut finding = Self {
            name: fact.atom.name.as_deref().map(str::to_owned),
            literal: source::citation(&fact.atom.unsigned()),
            required: fact.atom.positive,
            present: fact.found.is_some(),
            positions: Vec::new(),
            elements: Vec::new(),
            values: fact.witnesses.iter().map(|witness| Assignment::new(witness, subject)).collect(),
            is_sentence: fact.atom.core.as_atom().is_some_and(|atom| atom.as_sentence().is_some()),
            is_automaton: fact.atom.core.as_atom().is_some_and(|atom| !atom.has_notation()),
            marked: None,
        };
        let found = fact.found.clone().unwrap_or_default();
        match subject {
            Subject::Word(alphabet, word) => {
                let found = if finding.is_sentence { positions_of(&fact.witnesses) } else { found };
                finding.marked = (!found.is_empty()).then(|| marked(alphabet, word, &found));
                finding.positions = found;
            }
            Subject::Structure(whole) => {
                finding.elements = found.iter().map(|&index| whole.name(Element(index as u32)).into_owned()).collect();
            }
        }
        finding
    }

    /// What was found, on one line.
    pub fn sentence(&self) -> String {
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let verb = match (self.required, self.present) {
            (true, true) if self.is_sentence => "satisfies",
            (true, false) if self.is_sentence => "breaks",
            (false, true) if self.is_sentence => "satisfies the banned",
            (_, true) if self.is_automaton => "is accepted by",
            (_, false) if self.is_automaton => "is rejected by",
            (true, true) => "has",
            (true, false) => "lacks the required",
            (false, true) => "has the banned",
            (false, false) => "avoids",
        };
        if !self.values.is_empty() {
            let values: Vec<String> = self.values.iter().map(Assignment::to_string).collect();
            return format!("{name}{verb} {}, with {}", self.literal, values.join(", "));
        }
        let places = listed(self.positions.iter().map(usize::to_string).chain(self.elements.iter().cloned()), 12);
        let at = match (self.positions.len(), self.elements.len()) {
            (0, 0) => "",
            (_, 0) => " at ",
            (_, 1) => " at element ",
            _ => " at elements ",
        };
        format!("{name}{verb} {}{at}{places}", self.literal)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence())?;
        self.marked.iter().try_for_each(|lines| write!(f, "\n{}", indented(lines.join("\n"), "  ")))
    }
}

impl Reason {
    pub fn saying(summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..Self::default() }
    }

    /// The facts behind a verdict. Bans that an accepted subject avoids are only counted when they are many.
    pub fn of(judgement: &Judgement, subject: Subject<'_>) -> Self {
        let is_avoided = |fact: &&Fact| !fact.atom.positive && fact.found.is_none();
        let facts = || judgement.facts.iter().filter(|fact| !matches!(fact.atom.core.node(), Node::Constant(_)));
        let avoided = facts().filter(is_avoided).count();
        let only_counted = judgement.holds && avoided > 3;
        let findings =
            facts().filter(|fact| !(only_counted && is_avoided(fact))).map(|fact| Finding::new(fact, subject));
        let summary = if only_counted { format!("avoids {}", counted(avoided, "ban")) } else { String::new() };
        Self { summary, witness: None, findings: findings.collect() }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let summary = (!self.summary.is_empty()).then(|| self.summary.clone());
        let more = (self.findings.len() > SHOWN).then(|| format!("and {} more", grouped(self.findings.len() - SHOWN)));
        let findings = self.findings.iter().take(SHOWN).map(Finding::to_string);
        f.write_str(&summary.into_iter().chain(findings).chain(more).collect::<Vec<_>>().join("\n"))
    }
}
