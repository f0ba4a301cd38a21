//! One step of a function.

use super::learned::Learned;
use super::no_output::NoOutput;
use super::rule::Rule;
use super::transducer::{Relation, Transducer};
use crate::alphabet::Symbol;
use crate::{Result, Watch};
use std::sync::Arc;

/// What a step does.
#[derive(Clone, Debug)]
pub enum Action {
    Rule(Arc<Rule>),
    Transducer(Arc<Transducer>),
    Learned(Arc<Learned>),
}

#[derive(Clone, Debug)]
pub struct FunctionStep {
    pub name: Option<Arc<str>>,
    pub action: Action,
}

impl FunctionStep {
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        match &self.action {
            Action::Rule(rule) => rule.apply(word),
            Action::Transducer(machine) => machine.apply(word),
            Action::Learned(learned) => learned.apply(word),
        }
    }

    pub fn is_optional(&self) -> bool {
        matches!(&self.action, Action::Rule(rule) if rule.parts().is_optional)
    }

    /// All distinct outputs, in no set order.
    pub fn outputs(&self, word: &[Symbol]) -> Result<Vec<Vec<Symbol>>, NoOutput> {
        match &self.action {
            Action::Rule(rule) => rule.outputs(word),
            Action::Transducer(_) | Action::Learned(_) => Ok(vec![self.apply(word)?]),
        }
    }

    pub fn relation(&self, watch: &Watch) -> Result<Relation> {
        match &self.action {
            Action::Rule(rule) => rule.relation(watch),
            Action::Transducer(_) | Action::Learned(_) => Ok(Relation::clone(&*self.transducer(watch)?)),
        }
    }

    pub fn transducer(&self, watch: &Watch) -> Result<Arc<Transducer>> {
        match &self.action {
            Action::Rule(rule) => rule.transducer(watch).map(Arc::new),
            Action::Transducer(machine) => Ok(machine.clone()),
            Action::Learned(learned) => learned.transducer(watch).map(Arc::new),
        }
    }
}
