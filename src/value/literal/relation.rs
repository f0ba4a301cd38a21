//! What stands before the variables in an atom of a sentence: a slot, a label, a link or a relation of one's own.

use super::Scope;
use crate::alphabet::Slot;
use crate::formula::sentence::Relation;
use crate::phrase::{counted, nearest};
use crate::structure::{Link, OwnSignature, label_named};
use crate::syntax::{Span, Spanned, tree};
use crate::value::Value;
use crate::{Error, Result};
use std::sync::Arc;

impl Scope<'_> {
    /// The relation that is applied to this many variables.
    pub fn relation(&self, head: &Spanned<tree::Slot>, arity: usize) -> Result<Relation> {
        let written = self.source.slice(&head.span);
        let mut readings = match &head.node {
            tree::Slot::Word(name) => self.readings(name, &head.span)?,
            _ => vec![(1, Relation::Slot(self.slot(head)?))],
        };
        match (readings.iter().position(|&(takes, _)| takes == arity), readings.first()) {
            (Some(fitting), _) => Ok(readings.swap_remove(fitting).1),
            (None, Some(&(takes, _))) => {
                let example = ["x", "y", "z", "…"][..takes.min(4)].join(", ");
                let message = format!("`{written}` takes {}, not {arity}", counted(takes, "variable"));
                Err(self.source.error(&head.span, message, format!("write it as `{written}({example})`")))
            }
            (None, None) => Err(self.source.blame(&head.span, self.unknown_relation(written, arity))),
        }
    }

    /// Whether a name could be applied to variables.
    pub fn is_relation(&self, name: &str, span: &Span) -> bool {
        self.readings(name, span).is_ok_and(|readings| !readings.is_empty())
    }

    /// The relations of this name, each with its arity. The first of an arity is the one that is meant.
    fn readings(&self, name: &str, span: &Span) -> Result<Vec<(usize, Relation)>> {
        let link = Link::BOTH.into_iter().find(|link| link.name() == name).map(|link| (2, Relation::Link(link)));
        let in_words = self.in_words(name, span);
        let own = self.own_signatures().filter_map(|signature| {
            let arity = signature.arity(signature.number(name)?);
            let in_words = in_words.as_ref().ok().filter(|_| arity == 1).cloned().flatten();
            Some((arity, Relation::Own { name: name.into(), signature: signature.clone(), in_words }))
        });
        let mut readings: Vec<_> = link.into_iter().chain(own).collect();
        let slot = if readings.is_empty() { in_words? } else { in_words.ok().flatten() };
        readings.extend(slot.map(|slot| (1, Relation::Slot(slot))));
        Ok(readings)
    }

    /// The symbol, class or label of this name.
    fn in_words(&self, name: &str, span: &Span) -> Result<Option<Slot>> {
        let Some(alphabet) = &self.context.alphabet else { return Ok(None) };
        if alphabet.symbol(name).is_some() || matches!(self.names.get(name), Some(Value::Class(_))) {
            return self.slot(&Spanned { node: tree::Slot::Word(name.to_owned()), span: span.clone() }).map(Some);
        }
        label_named(alphabet, name).map(|label| self.bundle(vec![label], span)).transpose()
    }

    /// Those that are declared, alone or with a structure, the latest first.
    fn own_signatures(&self) -> impl Iterator<Item = &Arc<OwnSignature>> {
        self.names.values().rev().filter_map(Value::own_signature)
    }

    fn unknown_relation(&self, name: &str, arity: usize) -> Error {
        let declared = self.names.iter().filter(|(_, value)| matches!(value, Value::Class(_) | Value::Predicate(_)));
        let own = self.own_signatures().flat_map(|signature| signature.relations().map(|(name, _)| name));
        let alphabet = self.context.alphabet.iter();
        let features = alphabet.flat_map(|alphabet| alphabet.features().map(|feature| alphabet.feature_name(feature)));
        let known =
            declared.map(|(name, _)| name.as_str()).chain(own).chain(features).chain(Link::BOTH.map(Link::name));
        let help = match (self.names.get(name), nearest(name.trim_start_matches(['+', '-']), known)) {
            (Some(value), _) => format!("it is {}; a predicate is declared as `formula {name}(x) = …`", value.kind()),
            (_, Some(meant)) => format!("did you mean `{meant}`?"),
            _ => format!("declare it first: `formula {name}(…) = …`, or `signature s = {{ {name}/{arity} }}`"),
        };
        Error::new(format!("`{name}` is no symbol, label, class, relation or predicate")).with_help(help)
    }
}
