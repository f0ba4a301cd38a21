//! A rule whose parts have been checked to make sense.

use super::cases::cases;
use super::checks::check;
use super::compile::compile;
use super::fault::Fault;
use super::parts::RuleParts;
use super::plan::Plan;
use super::rewriter::Rewriter;
use crate::alphabet::{Alphabet, Miss, Slot, Symbol};
use crate::function::no_output::{NoOutput, only_output};
use crate::function::transducer::{Relation, Transducer};
use crate::{Error, Result, Watch};
use std::fmt;
use std::sync::{Arc, Mutex};

/// A rewriter whose tables have grown past this many entries is not kept for the next word.
const MAX_KEPT_SIZE: usize = 1 << 18;

/// A rule that rewrites a sequence wherever its context holds. Threads can share it.
#[derive(Clone)]
pub struct Rule {
    parts: RuleParts,
    plan: Arc<Plan>,
    /// The rewriters that no thread is using, with the tables that earlier words filled.
    idle: Arc<Mutex<Vec<Rewriter>>>,
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.fmt(f)
    }
}

impl Rule {
    /// Checks the parts. Features in variables and in the result are those of `alphabet`.
    pub fn new(alphabet: &Arc<Alphabet>, parts: RuleParts) -> Result<Self> {
        Ok(Self::checked(alphabet, parts, &Watch::default())?)
    }

    /// As [`Self::new`], but a failure says which part is at fault.
    pub fn checked(alphabet: &Arc<Alphabet>, parts: RuleParts, watch: &Watch) -> Result<Self, Fault> {
        for slot in parts.terms().map(|term| &term.slot).chain(&parts.tier) {
            alphabet.expect_same_symbols(slot.alphabet())?;
        }
        let cases = cases(&parts)?;
        check(alphabet, &parts, &cases)?;
        let plan = Arc::new(Plan::new(alphabet, &parts, &cases, watch)?);
        Ok(Self { parts, plan, idle: Arc::default() })
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.plan.alphabet
    }

    pub fn parts(&self) -> &RuleParts {
        &self.parts
    }

    /// The same rule on a tier. If it has one already, it reads the symbols that are on both.
    pub fn on(&self, tier: &Slot, watch: &Watch) -> Result<Self> {
        self.alphabet().expect_same_symbols(tier.alphabet())?;
        let tier = match &self.parts.tier {
            Some(own) if own.symbols().is_subset(tier.symbols()) => return Ok(self.clone()),
            Some(own) if !tier.symbols().is_subset(own.symbols()) => {
                Slot::class(self.alphabet(), own.symbols().intersection(tier.symbols()))
            }
            _ => tier.clone(),
        };
        Ok(Self::checked(self.alphabet(), RuleParts { tier: Some(tier), ..self.parts.clone() }, watch)?)
    }

    /// The rule's one output for a word. It is a failure if an optional rule has several.
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        if !self.plan.may_change(word) {
            return Ok(word.to_vec());
        }
        if self.parts.is_optional {
            return only_output(self.outputs(word)?);
        }
        self.with_rewriter(|rewriter| rewriter.output(word))
    }

    /// All distinct outputs for a word, in no set order.
    pub fn outputs(&self, word: &[Symbol]) -> Result<Vec<Vec<Symbol>>, NoOutput> {
        if self.parts.is_optional && self.plan.may_change(word) {
            return self.with_rewriter(|rewriter| rewriter.outputs(word));
        }
        Ok(vec![self.apply(word)?])
    }

    pub fn relation(&self, watch: &Watch) -> Result<Relation> {
        Ok(compile(&mut Rewriter::new(&self.plan), watch)?.relation)
    }

    /// The same function as a transducer. An optional rule has none.
    pub fn transducer(&self, watch: &Watch) -> Result<Transducer> {
        if self.parts.is_optional {
            return Err(Error::new("an optional rule gives a word several outputs, and this needs just one")
                .with_help(
                    "drop `optional` to ask about the obligatory rule; `r(words)`, `r |= f` and `preimage` take either",
                ));
        }
        self.relation(watch).map(Transducer::by_construction)
    }

    /// Each result that some word would need, and that has no symbol.
    pub(in crate::function) fn misses(&self, watch: &Watch) -> Result<Vec<Miss>> {
        let changes_labels = self.parts.result.iter().flat_map(|it| it.leaves()).any(|it| !it.settings().is_empty());
        if changes_labels { Ok(compile(&mut Rewriter::new(&self.plan), watch)?.misses) } else { Ok(Vec::new()) }
    }

    fn with_rewriter<T>(&self, job: impl FnOnce(&mut Rewriter) -> T) -> T {
        let idle = self.idle.lock().ok().and_then(|mut idle| idle.pop());
        let mut rewriter = idle.unwrap_or_else(|| Rewriter::new(&self.plan));
        let result = job(&mut rewriter);
        if rewriter.size() <= MAX_KEPT_SIZE
            && let Ok(mut idle) = self.idle.lock()
        {
            idle.push(rewriter);
        }
        result
    }
}
