//! Formulas as parts of sentences.

use super::atom::Atom;
use super::domain::Domain;
use super::sentence::{Closed, Measure};
use super::subject::Subject;
use super::tree::Formula;
use crate::alphabet::Alphabet;
use crate::automaton::Automaton;
use crate::{Result, Watch};
use std::any::Any;
use std::sync::Arc;

impl Closed for Formula {
    fn about(&self) -> Domain {
        self.domain().clone()
    }

    fn measure(&self) -> Measure {
        Measure {
            depth: self.depth(),
            literals: self.literal_count().max(1),
            variables: 0,
            is_first_order: self.atoms().all(Atom::is_first_order),
            has_notation: self.atoms().all(Atom::has_notation),
            has_source: self.atoms().all(Atom::has_source),
        }
    }

    fn holds_of(&self, subject: Subject<'_>, watch: &Watch) -> Result<bool> {
        subject.satisfies(self, watch)
    }

    fn automaton(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        self.minimal_automaton(alphabet, watch)
    }
}

impl dyn Closed {
    /// The formula that this is. Nothing else in cnpl is [`Closed`].
    pub fn as_formula(&self) -> Option<&Formula> {
        (self as &dyn Any).downcast_ref()
    }
}
