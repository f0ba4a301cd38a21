//! Sequences of rules and machines. Rules read back; machines are only described.

use super::guests::Guests;
use super::machine::learned;
use super::rule::{depends_on_table, rule, rule_under};
use crate::function::{Action, Function};
use crate::phrase::counted;

const IDENTITY: &str = "[] -> []";

/// A function's steps, joined by `then`, each as its own table reads it.
pub fn function(function: &Function) -> String {
    joined(function.steps().iter().map(|step| action(&step.action)).collect())
}

/// A function's steps as its first table reads them.
pub(super) fn function_with(function: &Function, guests: &Guests) -> String {
    let mut steps = Vec::new();
    for step in function.steps() {
        let source = match &step.action {
            Action::Rule(one) if !depends_on_table(one) => rule_under(function.alphabet(), one),
            Action::Rule(one) => {
                // Only a rule with an arrow can start a sequence that has no keyword.
                if steps.is_empty() && one.alphabet() != function.alphabet() {
                    steps.push(IDENTITY.to_owned());
                }
                guests.source_or_name(Some(one.alphabet()), rule(one))
            }
            machine => action(machine),
        };
        steps.push(source);
    }
    joined(steps)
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
