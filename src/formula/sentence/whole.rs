//! A whole sentence, and which engine answers for it.
//!
//! A structure is checked directly. So is a word, if that is quick; otherwise the automaton reads it, and only if
//! there is no automaton within the limit does the direct check get all its time.

use super::claim::{Claim, Variable};
use super::compile::Compiler;
use super::evaluate::Evaluation;
use super::normal::{Id, Normal};
use super::plan::Plan;
use super::sets::Truth;
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::Automaton;
use crate::formula::domain::Domain;
use crate::formula::subject::Subject;
use crate::watch::with_room_to_nest;
use crate::{Error, ErrorKind, Limit, Result, Watch};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The shares of the limits for a first direct check of a word, and for the automaton that finds its witnesses.
const SHARE_FOR_QUICK_CHECK: f64 = 0.005;
const SHARE_FOR_MARKING: f64 = 0.01;
const ADVICE: &str = "use a simpler sentence; `|=` and `check` can still judge words by this one";

/// A variable's value in a reason: one element, or the members of a set.
#[derive(Clone, Debug)]
pub struct Witness {
    pub variable: Variable,
    /// A word's positions or a structure's elements, from 0.
    pub elements: Vec<usize>,
}

/// The last automaton that was asked for, or its refusal.
#[derive(Debug)]
struct Compiled {
    alphabet: Arc<Alphabet>,
    most_states: u64,
    outcome: Result<Arc<Automaton>>,
}

/// A claim with no free variable.
#[derive(Debug)]
pub struct Sentence {
    claim: Claim,
    domain: Domain,
    normal: Normal,
    plan: OnceLock<Plan>,
    compiled: Mutex<Option<Compiled>>,
}

struct Verdict {
    holds: bool,
    values: Vec<(Id, Vec<usize>)>,
}

impl Sentence {
    /// A claim that names no symbol is taken to be about the words of `alphabet`, or about any own structure.
    pub fn new(claim: Claim, alphabet: Option<&Arc<Alphabet>>) -> Result<Self> {
        let domain = match (claim.domain(), alphabet) {
            (Domain::Any, Some(alphabet)) => Domain::Either(alphabet.clone()),
            (domain, _) => domain.clone(),
        };
        Ok(Self { normal: Normal::of(&claim)?, claim, domain, plan: OnceLock::new(), compiled: Mutex::default() })
    }

    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    pub fn domain(&self) -> &Domain {
        &self.domain
    }

    /// The automaton with the fewest states. It is built once, and so is refused once.
    pub fn automaton(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Arc<Automaton>> {
        let most_states = watch.limit(Limit::States);
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = compiled().as_ref().filter(|known| Arc::ptr_eq(&known.alphabet, alphabet))
            && (known.outcome.is_ok() || known.most_states == most_states)
        {
            return known.outcome.clone();
        }
        let compiler = Compiler { legend: &self.normal.legend, alphabet, watch };
        let built = watch.attempt(1.0, |_| with_room_to_nest(|| compiler.part(&self.normal.top)))?;
        let outcome = built.map(|marked| Arc::new(marked.into_automaton())).map_err(|error| refusal(&error, watch));
        *compiled() = Some(Compiled { alphabet: alphabet.clone(), most_states, outcome: outcome.clone() });
        outcome
    }

    pub fn holds(&self, subject: Subject<'_>, watch: &Watch) -> Result<bool> {
        Ok(self.verdict(subject, false, watch)?.holds)
    }

    /// The values that witness an `exists` or break a `forall`, in the order in which their variables are written.
    pub fn witnesses(&self, subject: Subject<'_>, watch: &Watch) -> Result<Vec<Witness>> {
        let legend = &self.normal.legend;
        let mut values = self.verdict(subject, true, watch)?.values;
        values.retain(|&(variable, _)| legend.is_shown[variable]);
        values.sort_unstable();
        let witness =
            |(variable, elements): (Id, _)| Witness { variable: legend.variables[variable].clone(), elements };
        Ok(values.into_iter().map(witness).collect())
    }

    fn verdict(&self, subject: Subject<'_>, wants_values: bool, watch: &Watch) -> Result<Verdict> {
        let directly = |watch: &Watch| self.checked_directly(subject, wants_values, watch);
        let Subject::Word(alphabet, word) = subject else { return directly(watch) };
        if let Ok(verdict) = watch.attempt(SHARE_FOR_QUICK_CHECK, directly)? {
            return Ok(verdict);
        }
        watch.attempt(1.0, |watch| self.by_automaton(alphabet, word, wants_values, watch))?.or_else(|_| directly(watch))
    }

    /// The verdict of the direct check alone, which tests hold equal to the automaton's.
    pub fn holds_directly(&self, subject: Subject<'_>, watch: &Watch) -> Result<bool> {
        Ok(self.checked_directly(subject, false, watch)?.holds)
    }

    fn checked_directly(&self, subject: Subject<'_>, wants_values: bool, watch: &Watch) -> Result<Verdict> {
        let plan = match self.plan.get() {
            Some(plan) => plan,
            None => {
                let plan = Plan::new(&self.normal, watch)?;
                self.plan.get_or_init(|| plan)
            }
        };
        let mut evaluation = Evaluation::new(plan, &self.normal.legend, subject, watch)?;
        let holds = evaluation.truth(plan.top)? == Truth::Known(true);
        let mut values = Vec::new();
        if wants_values {
            // A verdict that was reached within the limit stands, even if finding its values passes that.
            if watch.attempt(1.0, |_| evaluation.explain(plan.top, holds, &mut values))?.is_err() {
                values.clear();
            }
        }
        Ok(Verdict { holds, values })
    }

    fn by_automaton(
        &self,
        alphabet: &Arc<Alphabet>,
        word: &[Symbol],
        wants_values: bool,
        watch: &Watch,
    ) -> Result<Verdict> {
        let Normal { top, legend } = &self.normal;
        let holds = self.automaton(alphabet, watch)?.accepts(word);
        if !wants_values || holds != top.positive {
            return Ok(Verdict { holds, values: Vec::new() });
        }
        let values =
            watch.attempt(SHARE_FOR_MARKING, |watch| Compiler { legend, alphabet, watch }.marking(top, word))?;
        Ok(Verdict { holds, values: values.unwrap_or_default() })
    }
}

/// A refusal from the kernel, with the way round that fits a sentence.
fn refusal(error: &Error, watch: &Watch) -> Error {
    let advised = watch.refusal(Limit::States, "", ADVICE);
    Error::of_kind(ErrorKind::Limit, error.message()).with_help(advised.help().unwrap_or(ADVICE))
}
