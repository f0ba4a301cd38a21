//! Rewrite rules.

use super::slot::{label, slot, symbol, tier};
use crate::alphabet::{Alphabet, Feature, Sign, Slot, SlotForm};
use crate::function::{Boundary, Change, Context, Direction, Rule, Setting, Term, Variable};

pub fn rule(rule: &Rule) -> String {
    rule_under(rule.alphabet(), rule)
}

/// Whether another table of the same symbols could give the rule another effect. Its slots are only sets of symbols,
/// but a variable and a change of labels look features up.
pub(super) fn depends_on_table(rule: &Rule) -> bool {
    let parts = rule.parts();
    let mut terms = parts.target.iter().chain(&parts.left.terms).chain(&parts.right.terms);
    matches!(parts.result, Change::Labels(_)) || terms.any(|term| !term.variables.is_empty())
}

/// `alphabet` must be the rule's own if it [depends on its table](depends_on_table).
pub(super) fn rule_under(alphabet: &Alphabet, rule: &Rule) -> String {
    let parts = rule.parts();
    let target = parts.target.as_ref().map_or("∅".to_owned(), |target| term(alphabet, target));
    let result = match &parts.result {
        Change::Delete => "∅".to_owned(),
        Change::Symbol(result) => symbol(alphabet, *result),
        Change::Labels(settings) => bracketed(settings.iter().map(|&one| setting(alphabet, one))),
    };
    let left = context(alphabet, &parts.left, true);
    let right = context(alphabet, &parts.right, false);
    let mut text = rewrite(&target, &result, &left, &right);
    text.extend(parts.tier.as_ref().map(|on| format!(" on {}", class_or_slot(alphabet, on))));
    text.extend(parts.direction.map(|one| format!(" {}", direction(one))));
    text
}

pub fn direction(direction: Direction) -> &'static str {
    match direction {
        Direction::Rightward => "rightward",
        Direction::Leftward => "leftward",
    }
}

/// `target -> result / left _ right`, with no slash if there is no context.
pub(super) fn rewrite(target: &str, result: &str, left: &[String], right: &[String]) -> String {
    if left.is_empty() && right.is_empty() {
        return format!("{target} -> {result}");
    }
    format!("{target} -> {result} / {}", [left, &["_".to_owned()], right].concat().join(" "))
}

pub(super) fn bracketed(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(" "))
}

/// A feature's name as it stands after a sign.
fn feature_name(alphabet: &Alphabet, feature: Feature) -> String {
    label(alphabet, feature.with(Sign::Minus)).split_off(1)
}

pub(super) fn setting(alphabet: &Alphabet, setting: Setting) -> String {
    match setting {
        Setting::Value(feature, Some(sign)) => label(alphabet, feature.with(sign)),
        Setting::Value(feature, None) => format!("0{}", feature_name(alphabet, feature)),
        Setting::Variable(Variable { letter, feature, opposite }) => {
            format!("{}{letter}{}", if opposite { "-" } else { "" }, feature_name(alphabet, feature))
        }
    }
}

/// In a rule only a slot's symbols matter, so a class may be given as a bare bundle.
pub(super) fn class_or_slot(alphabet: &Alphabet, written: &Slot) -> String {
    match written.form() {
        SlotForm::Class => tier(alphabet, written.symbols()),
        _ => slot(alphabet, written),
    }
}

fn term(alphabet: &Alphabet, term: &Term) -> String {
    if term.variables.is_empty() {
        return class_or_slot(alphabet, &term.slot);
    }
    let labels = match term.slot.form() {
        SlotForm::Bundle(labels) => labels.clone(),
        _ => alphabet.shortest_bundle(term.slot.symbols()).unwrap_or_default(),
    };
    let variables = term.variables.iter().map(|&variable| setting(alphabet, Setting::Variable(variable)));
    bracketed(labels.into_iter().map(|one| label(alphabet, one)).chain(variables))
}

fn context(alphabet: &Alphabet, context: &Context, is_left: bool) -> Vec<String> {
    let mut items: Vec<String> = context.terms.iter().map(|one| term(alphabet, one)).collect();
    let outermost = if is_left { items.first_mut() } else { items.last_mut() };
    match (context.boundary, outermost) {
        (Boundary::Required, _) => items.insert(if is_left { 0 } else { items.len() }, "#".to_owned()),
        (Boundary::Alternative, Some(item)) => {
            let choices = item.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(item);
            *item = format!("{{{choices} #}}");
        }
        _ => {}
    }
    items
}
