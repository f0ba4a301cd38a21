//! The learners of Strother-Garcia, Heinz and Hwangbo's model theory paper, and its sets of sub-structures.
//!
//! Their equation 3 keeps the sub-structures of some datum (G_per) and those of every datum (G_req).
//! A word is in the result when it has all of the second and none outside the first.

mod cnf;
mod own;
mod propositional;
mod space;
mod trace;
mod words;

pub use trace::{Change, TraceRow};

use crate::alphabet::{Corpus, Symbol, SymbolSet};
use crate::automaton::Automaton;
use crate::formula::{Formula, entailment_witness};
use crate::phrase::counted;
use crate::structure::{Signature, Structure};
use crate::{Error, Result, Watch};
use space::{Items, Space};
use words::{Purpose, Words};

/// Which sub-structures count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shapes {
    /// Chains of words, and connected parts of own structures.
    #[default]
    Connected,
    All,
}

/// The sub-structures that a learner can see.
#[derive(Clone, Debug)]
pub struct Scope {
    pub signature: Signature,
    /// The most elements, boundaries included.
    pub k: usize,
    /// The most labels on one element.
    pub bundle: Option<usize>,
    pub shapes: Shapes,
}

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

#[derive(Clone, Copy)]
pub enum Data<'a> {
    /// Words, of which those marked ill-formed are left out.
    Words(&'a Corpus),
    /// Distinct well-formed own structures, or word structures; learners need those to be models.
    Structures(&'a [&'a Structure]),
    Language(&'a Automaton),
}

/// Symbols with the same labels that no ban can exclude without excluding others.
#[derive(Clone, Debug)]
pub struct Inseparable {
    pub symbols: Vec<Symbol>,
    /// These symbols and all others that have their labels.
    pub class: SymbolSet,
}

#[derive(Clone, Debug)]
pub struct Learned {
    pub formula: Formula,
    /// A row for each datum, if the learner traces.
    pub trace: Vec<TraceRow>,
    pub inseparable: Vec<Inseparable>,
}

/// The largest required structures and a cover by the most general banned ones, each list smallest first.
struct Grammar {
    required: Vec<Formula>,
    banned: Vec<Formula>,
}

impl Grammar {
    fn into_literals(self) -> Vec<Formula> {
        self.required.into_iter().chain(self.banned.iter().map(Formula::negated)).collect()
    }
}

impl Scope {
    /// Connected sub-structures with any number of labels.
    pub fn new(signature: Signature, k: usize) -> Self {
        Self { signature, k, bundle: None, shapes: Shapes::Connected }
    }

    /// The non-empty sub-structures of some datum, smallest first: G_per.
    pub fn substructures(&self, data: Data<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        space::with_items(self, data, watch, |items| {
            if items.is_empty() {
                return Ok(Vec::new());
            }
            Space::new(self, items, Purpose::Listing, watch)?.substructures(items, watch)
        })
    }

    /// The non-empty sub-structures of every datum, smallest first: G_req.
    pub fn common(&self, data: Data<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        space::with_items(self, data, watch, |items| {
            items.expect_some("compare")?;
            Space::new(self, items, Purpose::Listing, watch)?.common(items, watch)
        })
    }
}

impl Learner {
    pub fn new(logic: Logic, signature: Signature, k: usize) -> Self {
        Self { logic, scope: Scope::new(signature, k), tolerance: 0, trace: false }
    }

    pub fn learn(&self, data: Data<'_>, watch: &Watch) -> Result<Learned> {
        space::with_items(&self.scope, data, watch, |items| {
            self.expect_fit(items)?;
            let space = Space::new(&self.scope, items, Purpose::Grammars, watch)?;
            let trace = if self.trace { trace::rows(self, &space, items, watch)? } else { Vec::new() };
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
        // A language that equation 3 states exactly is also the least one in the richer logics, and far shorter so.
        if let (Logic::Cnf { .. } | Logic::Propositional, Items::Words(Words::Language(automaton))) =
            (self.logic, items)
        {
            let literals = space.grammar(items, 0, true, watch)?.into_literals();
            let language = Formula::from(automaton.clone());
            if entailment_witness(&space.formula(literals.clone()), &language, automaton.alphabet(), watch)?.is_none() {
                return Ok(literals);
            }
        }
        match self.logic {
            Logic::Cnl => Ok(space.grammar(items, self.tolerance, false, watch)?.into_literals()),
            Logic::Cnpl | Logic::Cnf { m: 1 } => Ok(space.grammar(items, self.tolerance, true, watch)?.into_literals()),
            Logic::Cnf { m } => cnf::clauses(space, items, m, self.tolerance, watch),
            Logic::Propositional => propositional::conjuncts(space, items, self.tolerance, watch),
        }
    }
}
