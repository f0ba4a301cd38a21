//! Sequences of rules and machines. Rules read back; machines are only described.

use super::guests::Guests;
use super::machine::learned;
use super::pattern::Writer;
use super::rule::{depends_on_table, rule};
use super::vocabulary::Vocabulary;
use crate::Watch;
use crate::function::{Action, Function, FunctionStep, Rule};
use crate::phrase::counted;
use crate::value::Value;
use std::sync::Arc;

const IDENTITY: &str = "[] -> []";

/// A function's steps, joined by `then`, each as its own table reads it.
pub fn function(function: &Function) -> String {
    joined(function.steps().iter().map(|step| action(&step.action)).collect())
}

/// A function's steps as its first table reads them. In a sequence, a rule goes by its name where it can.
pub(super) fn function_with(function: &Function, guests: &Guests) -> String {
    let writer = Writer { alphabet: function.alphabet(), vocabulary: guests.vocabulary() };
    let mut steps = Vec::new();
    let mut starts_with_name = false;
    for step in function.steps() {
        let Action::Rule(one) = &step.action else {
            steps.push(action(&step.action));
            continue;
        };
        if let Some(name) = by_name(&writer, step, one).filter(|_| function.steps().len() > 1) {
            starts_with_name |= steps.is_empty();
            steps.push(name);
        } else if depends_on_table(one) && one.alphabet() != function.alphabet() {
            starts_with_name |= steps.is_empty();
            steps.push(guests.source_or_name(Some(one.alphabet()), written_out(one)));
        } else {
            let table = if depends_on_table(one) { one.alphabet() } else { function.alphabet() };
            let source = Writer { alphabet: table, ..writer }.rule(one);
            // A sequence that starts with a name is an expression, in which a rule needs brackets.
            steps.push(if starts_with_name { format!("({source})") } else { source });
        }
    }
    joined(steps)
}

fn written_out(rule: &Rule) -> String {
    Writer { alphabet: rule.alphabet(), vocabulary: &Vocabulary::default() }.rule(rule)
}

/// The step's name, if that still stands for its rule, or for its rule before it was put on a tier.
fn by_name(writer: &Writer<'_>, step: &FunctionStep, rule: &Arc<Rule>) -> Option<String> {
    let name = step.name.as_deref()?;
    let stands_for = |is_meant: &dyn Fn(&Arc<Rule>) -> bool| {
        writer.vocabulary.keeps(name, |value| match value.plain() {
            Value::Function(now) => {
                matches!(now.steps(), [FunctionStep { action: Action::Rule(it), .. }] if is_meant(it))
            }
            _ => false,
        })
    };
    if stands_for(&|named| Arc::ptr_eq(named, rule)) {
        return Some(name.to_owned());
    }
    let tier = rule.parts().tier.as_ref()?;
    let is_same = |moved: Rule| moved.alphabet() == rule.alphabet() && written_out(&moved) == written_out(rule);
    let is_on_tier = |named: &Arc<Rule>| named.on(tier, &Watch::default()).is_ok_and(is_same);
    stands_for(&is_on_tier).then(|| format!("{name} on {}", writer.set(tier)))
}

fn joined(steps: Vec<String>) -> String {
    if steps.is_empty() { IDENTITY.to_owned() } else { steps.join("\n  then ") }
}

fn action(action: &Action) -> String {
    match action {
        Action::Rule(one) => rule(one),
        Action::Learned(machines) => learned(machines),
        Action::Transducer(machine) => {
            let states = counted(machine.state_count(), "state");
            let arcs = counted(machine.arc_count(), "arc");
            format!("a transducer with {states} and {arcs}")
        }
    }
}
