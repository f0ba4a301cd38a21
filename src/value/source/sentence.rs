//! The logic inside sentences and predicates, with only the brackets that it needs.

use super::slot::{class, quoted, word};
use super::structure::signature;
use super::vocabulary::Vocabulary;
use crate::alphabet::Slot;
use crate::automaton::Connective;
use crate::formula::sentence::{Claim, Predicate, Quantifier, Relation, Shape, Variable};
use crate::formula::{Atom, Formula};
use crate::structure::{Link, Signature, label_named};
use crate::syntax::{is_bare_word, is_logical, is_name};
use crate::value::Value;
use std::sync::Arc;

/// How tightly a claim binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Iff,
    Implies,
    Or,
    And,
    Not,
}

/// How the parts that a sentence shares with other formulas are written.
pub(super) struct ClaimPrinter<'a> {
    pub vocabulary: &'a Vocabulary,
    pub slot: &'a dyn Fn(&Slot) -> String,
    /// It has brackets if it needs them as an operand.
    pub operand: &'a dyn Fn(&Formula) -> String,
    /// A relation of one's own that is a slot too is then written as that slot.
    pub is_only_about_words: bool,
}

impl ClaimPrinter<'_> {
    /// The claim with those predicates written out that the vocabulary lacks.
    pub fn source(&self, claim: &Claim, free: &[Variable]) -> String {
        let is_kept = |predicate: &Arc<Predicate>| {
            let is_same = |value: &Value| matches!(value, Value::Predicate(named) if Arc::ptr_eq(named, predicate));
            self.vocabulary.keeps(&predicate.name, is_same)
        };
        self.line(&claim.written_out(free, &is_kept))
    }

    fn line(&self, claim: &Claim) -> String {
        self.claim(claim, Binding::Iff, true)
    }

    /// A quantifier reaches as far as it can, so it needs brackets unless it `is_last` before a bracket or the end.
    fn claim(&self, claim: &Claim, least: Binding, is_last: bool) -> String {
        let infix = |[left, right]: &[Variable; 2], sign| format!("{} {sign} {}", left.name(), right.name());
        match claim.shape() {
            Shape::Related(Relation::Link(link), pair) if let Some(pair) = pair.as_array() => {
                infix(pair, if *link == Link::Successor { "◁" } else { "<" })
            }
            Shape::Related(relation, variables) => {
                format!("{}({})", self.relation(relation), Variable::list(variables))
            }
            Shape::Call(predicate, variables) => format!("{}({})", predicate.name, Variable::list(variables)),
            Shape::Equal(pair) => infix(pair, "="),
            Shape::Member(pair) => infix(pair, "in"),
            Shape::Closed(closed) => closed.as_formula().map(self.operand).unwrap_or_default(),
            Shape::Not(inner) if let Shape::Equal(pair) = inner.shape() => infix(pair, "!="),
            Shape::Not(inner) => format!("not {}", self.claim(inner, Binding::Not, is_last)),
            Shape::Joined(connective, operands) => self.joined(*connective, operands, least, is_last),
            Shape::Quantified(quantifier, variables, body) => {
                let keyword = if *quantifier == Quantifier::Exists { "exists" } else { "forall" };
                let text = format!("{keyword} {}: {}", Variable::list(variables), self.line(body));
                if is_last { text } else { format!("({text})") }
            }
        }
    }

    fn joined(&self, connective: Connective, operands: &[Claim], least: Binding, is_last: bool) -> String {
        let (keyword, binding, of_operands) = match connective {
            Connective::And => (" and ", Binding::And, Binding::And),
            Connective::Or => (" or ", Binding::Or, Binding::Or),
            Connective::Implies => (" implies ", Binding::Implies, Binding::Or),
            Connective::Iff => (" iff ", Binding::Iff, Binding::Implies),
        };
        let Some(last) = operands.len().checked_sub(1) else { return (connective != Connective::Or).to_string() };
        let has_brackets = binding < least;
        let operand = |(index, each)| self.claim(each, of_operands, index == last && (is_last || has_brackets));
        let text = operands.iter().enumerate().map(operand).collect::<Vec<_>>().join(keyword);
        if has_brackets { format!("({text})") } else { text }
    }

    fn relation(&self, relation: &Relation) -> String {
        let text = match relation {
            Relation::Own { in_words: Some(slot), .. } if self.is_only_about_words => self.slot(slot),
            Relation::Own { name, .. } => word(name),
            Relation::Slot(slot) => self.slot(slot),
            Relation::Link(link) => link.name().to_owned(),
        };
        if is_logical(&text) { quoted(&text) } else { text }
    }

    /// One label needs no square brackets, and a symbol no braces, unless another name could hide it.
    fn slot(&self, slot: &Slot) -> String {
        let text = (self.slot)(slot);
        let could_be_hidden = |name: &str| match self.vocabulary {
            Vocabulary::NoNames => is_name(name),
            Vocabulary::AllNames => false,
            Vocabulary::Among(names) => names.contains_key(name),
        };
        let stands_alone = |label: &&str| {
            let is_one_label = label_named(slot.alphabet(), label).is_some() && is_bare_word(label);
            is_one_label && slot.alphabet().symbol(label).is_none() && !could_be_hidden(label)
        };
        match (text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(stands_alone), self.vocabulary) {
            (Some(label), _) => label.to_owned(),
            (None, Vocabulary::Among(names)) if matches!(names.get(&text), Some(Value::Predicate(_))) => {
                format!("{{{text}}}")
            }
            (None, _) => text,
        }
    }
}

/// The claims of a formula's sentences.
pub(super) fn claims_in(formula: &Formula) -> Vec<&Claim> {
    formula.atoms().filter_map(Atom::as_sentence).map(|sentence| sentence.claim()).collect()
}

/// The lines that must come first for these claims to name their own relations. New names start with `stem`.
pub(super) fn relations_needed(stem: &str, mut claims: Vec<&Claim>) -> String {
    let mut signatures = Vec::new();
    let mut classes = indexmap::IndexSet::new();
    while let Some(claim) = claims.pop() {
        for shape in claim.shapes() {
            if let Shape::Closed(closed) = shape {
                claims.extend(closed.as_formula().into_iter().flat_map(claims_in));
            }
            let Shape::Related(Relation::Own { signature, in_words, .. }, _) = shape else { continue };
            if !signatures.contains(signature) {
                signatures.push(signature.clone());
            }
            let named = in_words.as_ref().and_then(|slot| Some((slot.name()?, class(slot.alphabet(), slot.symbols()))));
            classes.extend(named.map(|(name, symbols)| format!("class {name} = {symbols}\n")));
        }
    }
    let declaration = |(index, own)| {
        let number = if index == 0 { String::new() } else { format!("_{}", index + 1) };
        format!("signature {stem}_relations{number} = {}\n", signature(&Signature::Own(own)))
    };
    signatures.into_iter().enumerate().map(declaration).chain(classes).collect()
}
