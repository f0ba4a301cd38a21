//! The symbols of each bundle in a learned grammar, so that a reader can check its classes.

use crate::alphabet::{Slot, SlotForm};
use crate::formula::{Formula, Node};
use crate::function::Action;
use crate::pattern::terms;
use crate::phrase::{grouped, listed};
use crate::value::{Value, source};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use std::fmt;

/// The text shows the classes that come first. The JSON has them all.
const CLASSES_SHOWN: usize = 30;
const MEMBERS_SHOWN: usize = 40;

/// The members of each bundle, in the order in which the grammar uses them.
#[derive(Default)]
pub struct Members(IndexMap<String, Vec<String>>);

impl Members {
    pub fn of(value: &Value) -> Self {
        let mut members = Self::default();
        match value.plain() {
            Value::Formula(formula) => members.add_formula(formula),
            Value::Weights(grammar) => grammar.rows().iter().for_each(|row| members.add_formula(&row.formula)),
            Value::Function(function) => {
                for step in function.steps() {
                    let Action::Rule(rule) = &step.action else { continue };
                    let slots = rule.parts().terms().map(|term| &term.slot);
                    slots.chain(&rule.parts().tier).for_each(|slot| members.add(slot));
                }
            }
            _ => {}
        }
        members
    }

    fn add_formula(&mut self, formula: &Formula) {
        if let Some(pattern) = formula.as_atom().and_then(|atom| atom.to_regular()) {
            terms(pattern.items()).into_iter().for_each(|term| self.add(&term.slot));
        }
        formula.node().operands().for_each(|operand| self.add_formula(operand));
        if let Node::On(_, tier) = formula.node() {
            self.add(tier);
        }
    }

    fn add(&mut self, slot: &Slot) {
        if !matches!(slot.form(), SlotForm::Bundle(labels) if !labels.is_empty()) {
            return;
        }
        let alphabet = slot.alphabet();
        let spellings =
            || alphabet.in_order(slot.symbols()).iter().map(|&each| alphabet.spelling(each).into()).collect();
        self.0.entry(source::slot(alphabet, slot)).or_insert_with(spellings);
    }
}

impl Serialize for Members {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(&self.0)
    }
}

/// Nothing, if there is no bundle.
impl fmt::Display for Members {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        f.write_str("classes:")?;
        for (class, members) in self.0.iter().take(CLASSES_SHOWN) {
            write!(f, "\n  {class} is {}", listed(members, MEMBERS_SHOWN))?;
        }
        match self.0.len().saturating_sub(CLASSES_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {} more", grouped(more)),
        }
    }
}
