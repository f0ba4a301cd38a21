//! Building signatures and structures.
//!
//! An *entry* of a structure is a tuple, as `heavy(x)`, or an element alone. Since almost any word can name an element,
//! `not stress(x)` would pass for two entries and mean the opposite of what it says. So entries need a separator, and
//! the words and signs of logic need backticks.

use super::grammar::{Pair, Parts, Rule, is_keyword, name, span_of};
use super::slot::{position, tier, word, words};
use super::source::{Source, Span, Spanned};
use super::tree::{Expression, Form, Relation, Tuple};
use crate::{Error, Result};

const SEPARATORS: [char; 4] = [',', ';', '\n', '\r'];
const LOGICAL_SIGNS: [char; 10] = ['¬', '∧', '∨', '→', '↔', '∃', '∀', '~', '&', '|'];

/// Whether an element of this name would read as logic.
pub fn is_logical(word: &str) -> bool {
    is_keyword(word) || matches!(word, "exists" | "forall") || word.starts_with(LOGICAL_SIGNS)
}

/// The signature after `over`.
pub(super) fn over(pair: Pair<'_>) -> Result<Box<Expression>> {
    let given = Parts::of(pair).required()?;
    let span = span_of(&given);
    let node = if given.as_rule() == Rule::name { Form::Name(name(&given).node) } else { signature(given)? };
    Ok(Box::new(Spanned { node, span }))
}

pub(super) fn signature(pair: Pair<'_>) -> Result<Form> {
    let mut parts = Parts::of(pair);
    let mut relations = Vec::new();
    while let Some(relation) = parts.optional(Rule::relation) {
        let mut pieces = Parts::of(relation);
        relations.push(Relation { name: word(&pieces.required()?), arity: pieces.next().map(|arity| name(&arity)) });
    }
    Ok(Form::Signature { relations, tier: parts.next().map(tier).transpose()? })
}

impl Source {
    pub(super) fn tuples(&self, pair: Pair<'_>) -> Result<Vec<Tuple>> {
        let entries: Vec<Span> = Parts::of(pair.clone()).map(|entry| span_of(&entry)).collect();
        let tuples = Parts::of(pair).map(|entry| self.tuple(entry)).collect::<Result<_>>()?;
        if let Some([first, second]) = self.run_together(&entries) {
            let help = format!("write `{}, {}`", self.slice(first), self.slice(second));
            return Err(self.error(second, "entries need a comma, `;` or line break between them", help));
        }
        Ok(tuples)
    }

    fn tuple(&self, pair: Pair<'_>) -> Result<Tuple> {
        let mut parts = Parts::of(pair);
        let head = position(parts.required()?)?;
        let elements = parts.next().map(words);
        let spans: Vec<Span> = match &elements {
            Some(elements) => elements.iter().map(|element| element.span.clone()).collect(),
            None => vec![head.span.clone()],
        };
        // In `parent(and, x)` the commas leave no doubt, and a saved tree of English words has such tuples.
        let is_set_off = elements.is_some() && self.run_together(&spans).is_none();
        match spans.iter().find(|span| !is_set_off && is_logical(self.slice(span))) {
            Some(span) => Err(self.logic_in_structure(span)),
            None => Ok(Tuple { head, elements }),
        }
    }

    /// The first two neighbours that have no separator between them.
    fn run_together<'a>(&self, spans: &'a [Span]) -> Option<&'a [Span; 2]> {
        spans.array_windows().find(|[first, second]| !self.slice(&(first.end..second.start)).contains(SEPARATORS))
    }

    fn logic_in_structure(&self, span: &Span) -> Error {
        let message = format!("`{}` belongs in a formula: a structure only lists what holds", self.slice(span));
        let help = "put commas between entries, and logic between whole structures:\n\
            `structure { heavy(x) } and not structure { stress(x) }`\n\
            for one symbol that has a label and lacks another, declare `class C = [heavy] - [stress]` and write `<C>`\n\
            an element that really has this name needs backticks";
        self.error(span, message, help)
    }
}
