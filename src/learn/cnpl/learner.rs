//! A learner's settings, and the choice of method for its logic.

use super::grammar::{Inseparable, Sought};
use super::items::{Data, Items, with_items};
use super::scope::{Purpose, Scope};
use super::space::Space;
use super::trace::{self, TraceRow};
use super::words::Words;
use super::{cnf, propositional};
use crate::formula::{Formula, entailment_witness};
use crate::phrase::counted;
use crate::structure::Signature;
use crate::{Error, Result, Watch};

/// The formulas among which a learner chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// Bans only.
    Cnl,
    /// Bans and requirements.
    Cnpl,
    /// Clauses of at most `m` literals: Valiant's learner.
    Cnf { m: usize },
    /// Exactly the sets of sub-structures that the data have.
    Propositional,
}

/// Finds the least language around its data that its logic and scope can state.
#[derive(Clone, Debug)]
pub struct Learner {
    pub logic: Logic,
    pub scope: Scope,
    /// How many distinct data may be exceptions to each conjunct.
    pub tolerance: usize,
    pub trace: bool,
}

#[derive(Clone, Debug)]
pub struct Learned {
    pub formula: Formula,
    /// A row for each datum, if the learner traces.
    pub trace: Vec<TraceRow>,
    pub inseparable: Vec<Inseparable>,
}

impl Learner {
    pub fn new(logic: Logic, signature: Signature, k: usize) -> Self {
        Self { logic, scope: Scope::new(signature, k), tolerance: 0, trace: false }
    }

    pub fn learn(&self, data: Data<'_>, watch: &Watch) -> Result<Learned> {
        with_items(&self.scope, data, watch, |items| {
            self.expect_fit(items)?;
            let space = Space::new(&self.scope, items, Purpose::Grammars, watch)?;
            let learn = |seen: Items<'_>, watch: &Watch| self.conjuncts(&space, seen, watch);
            let trace = if self.trace { trace::rows(&space, items, self.tolerance, learn, watch)? } else { Vec::new() };
            let formula = space.formula(self.conjuncts(&space, items, watch)?);
            Ok(Learned { formula, trace, inseparable: space.inseparable() })
        })
    }

    fn expect_fit(&self, items: Items<'_>) -> Result<()> {
        items.expect_some("learn from")?;
        if matches!((&self.scope.signature, items), (Signature::Word(_), Items::Structures(_))) {
            return Err(Error::new("not all of these structures are models of words under the signature")
                .with_help("give words, or declare structures `over` a signature of your own"));
        }
        if self.logic == (Logic::Cnf { m: 0 }) {
            return Err(Error::new("a clause has at least one literal").with_help("write `m = 1` or more"));
        }
        match items.len() {
            None if self.tolerance > 0 || self.trace => {
                let option = if self.trace { "trace" } else { "tolerance" };
                Err(Error::new(format!("`{option}` goes through the data one by one, and this is a whole language"))
                    .with_help("leave it out, or learn from `generate(f, upto = 6)`"))
            }
            Some(count) if count <= self.tolerance.saturating_mul(2) => Err(Error::new(format!(
                "`tolerance = {}` needs more than twice as many data, and there {} {}",
                self.tolerance,
                if count == 1 { "is only" } else { "are only" },
                counted(count, items.noun()),
            ))
            .with_help(format!("give more data, or a tolerance of at most {}", (count - 1) / 2))),
            _ => Ok(()),
        }
    }

    /// The parts of the result that must all hold, without the tier.
    fn conjuncts(&self, space: &Space<'_>, items: Items<'_>, watch: &Watch) -> Result<Vec<Formula>> {
        let equation_3 = |sought| Ok(space.grammar(items, self.tolerance, sought, watch)?.into_literals());
        // A language that equation 3 states exactly is also the least one in the richer logics, and far shorter so.
        let is_richer = matches!(self.logic, Logic::Cnf { .. } | Logic::Propositional);
        if is_richer && let Items::Words(Words::Language(automaton)) = items {
            let literals = equation_3(Sought::BansAndRequirements)?;
            let stated = space.formula(literals.clone());
            let language = Formula::from(automaton.clone());
            if entailment_witness(&stated, &language, automaton.alphabet(), watch)?.is_none() {
                return Ok(literals);
            }
        }
        match self.logic {
            Logic::Cnl => equation_3(Sought::Bans),
            Logic::Cnpl | Logic::Cnf { m: 1 } => equation_3(Sought::BansAndRequirements),
            Logic::Cnf { m } => cnf::clauses(space, items, m, self.tolerance, watch),
            Logic::Propositional => propositional::conjuncts(space, items, self.tolerance, watch),
        }
    }
}
