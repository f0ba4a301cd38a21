//! Dropping the literals that a formula does not need.

use super::compare::{difference_witness, entailment_witness};
use super::conjunct::Conjunct;
use super::matcher::Matcher;
use super::tree::{Formula, Node};
use crate::alphabet::Alphabet;
use crate::{Limit, Result, Watch};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The share of the limits spent on seeing whether the whole formula is just `true` or `false`, or which
/// literals it plainly needs.
const SHARE_FOR_SHORTCUTS: f64 = 0.01;

impl Formula {
    /// An equivalent formula from which no literal can go. Order, names and brackets stay as they were,
    /// and of two literals that say the same the earlier one stays.
    pub fn simplify(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let pairs = self.literal_count().saturating_pow(2);
        watch.within(Limit::Steps, pairs, "simplifying this formula", "simplify its named parts one at a time")?;
        for value in [false, true].map(constant) {
            let witness =
                watch.attempt(SHARE_FOR_SHORTCUTS, |watch| difference_witness(self, &value, alphabet, watch))?;
            if matches!(witness, Ok(None)) {
                return Ok(value);
            }
        }
        let mut formula = self.clone();
        loop {
            // Most literals are needed, and finding that out for each is independent work.
            let try_each = |index| Ok(formula.without(index, alphabet, watch)?.map(|_| index));
            let needed = watch.attempt(SHARE_FOR_SHORTCUTS, |watch| formula.plainly_needed(alphabet, watch))?;
            let needed = needed.unwrap_or_default();
            let doubtful = (0..formula.literal_count()).into_par_iter().filter(|index| !needed.contains(index));
            let each = doubtful.map(try_each);
            let spare: Vec<u64> = each.filter_map(Result::transpose).collect::<Result<_>>()?;
            if spare.is_empty() {
                return Ok(formula);
            }
            for &index in spare.iter().rev() {
                formula = formula.without(index, alphabet, watch)?.unwrap_or(formula);
            }
        }
    }

    /// The numbers of the literals that are conjuncts, and whose first counterexample satisfies every other conjunct.
    /// One word shows that such a literal is needed, where a search would go through the whole formula's states.
    fn plainly_needed(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<FxHashSet<u64>> {
        let parts: Vec<Self> = self.conjuncts().iter().map(Conjunct::formula).collect();
        let mut needed = FxHashSet::default();
        // A part that is written twice is listed once, and then the numbers would be out of step.
        if parts.iter().map(Self::literal_count).sum::<u64>() != self.literal_count() {
            return Ok(needed);
        }
        let matcher = Matcher::of_each(&parts, alphabet, watch)?;
        let mut reporter = matcher.reporter();
        let mut number = 0;
        for part in &parts {
            if part.literal_count() == 1
                && let Some(word) = entailment_witness(&constant(true), part, alphabet, watch)?
            {
                let mut broken = 0;
                reporter.failing(&word, |_| broken += 1, watch)?;
                needed.extend((broken == 1).then_some(number));
            }
            number += part.literal_count();
        }
        Ok(needed)
    }

    /// The formula with this literal replaced by a constant, if one leaves the same words.
    fn without(&self, index: u64, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Option<Self>> {
        watch.check()?;
        let entails = |f: &Self, g: &Self| entailment_witness(f, g, alphabet, watch).map(|witness| witness.is_none());
        for value in [false, true] {
            let shorter = self.replacing(index, value);
            let is_candidate = index < self.literal_count() && value_of(&shorter).is_none();
            if is_candidate && entails(&shorter, self)? && entails(self, &shorter)? {
                return Ok(Some(shorter));
            }
        }
        Ok(None)
    }

    /// Puts a constant in place of the literal with this number, in written order, and folds it away.
    fn replacing(&self, index: u64, value: bool) -> Self {
        let mut before = 0;
        let edit = |operand: &Self| {
            let inner = index.checked_sub(before).filter(|&inner| inner < operand.literal_count());
            before += operand.literal_count();
            inner.map_or_else(|| operand.clone(), |inner| operand.replacing(inner, value))
        };
        let operands: Vec<Self> = self.node().operands().map(edit).collect();
        match self.node() {
            Node::Constant(_) | Node::Atom(_) => constant(value),
            Node::And(_) => folded(operands, true, Self::all),
            Node::Or(_) => folded(operands, false, Self::any),
            Node::Not(_) => negation(&operands[0]),
            Node::On(..) | Node::Named(..) if value_of(&operands[0]).is_some() => operands[0].clone(),
            Node::On(_, tier) => operands[0].on(tier.clone()),
            Node::Named(name, _) => operands[0].named(name),
            Node::Implies(..) => implication(&operands[0], &operands[1]),
            Node::Iff(..) => equivalence(&operands[0], &operands[1]),
        }
    }
}

fn constant(value: bool) -> Formula {
    Node::Constant(value).into()
}

fn value_of(formula: &Formula) -> Option<bool> {
    if let Node::Constant(value) = formula.unnamed().node() { Some(*value) } else { None }
}

fn negation(formula: &Formula) -> Formula {
    if let Node::Not(inner) = formula.node() {
        return inner.clone();
    }
    value_of(formula).map_or_else(|| formula.negated(), |value| constant(!value))
}

fn implication(premise: &Formula, conclusion: &Formula) -> Formula {
    if value_of(premise).is_none() && value_of(conclusion).is_none() {
        return Node::Implies(premise.clone(), conclusion.clone()).into();
    }
    folded(vec![negation(premise), conclusion.clone()], false, Formula::any)
}

fn equivalence(left: &Formula, right: &Formula) -> Formula {
    match (value_of(left), value_of(right)) {
        (None, None) => Node::Iff(left.clone(), right.clone()).into(),
        (Some(true), _) => right.clone(),
        (Some(false), _) => negation(right),
        (None, Some(true)) => left.clone(),
        (None, Some(false)) => negation(left),
    }
}

/// The operands joined without those that are `neutral`; the other constant decides the whole.
fn folded(mut operands: Vec<Formula>, neutral: bool, join: fn(Vec<Formula>) -> Formula) -> Formula {
    operands.retain(|operand| value_of(operand) != Some(neutral));
    if operands.iter().any(|operand| value_of(operand).is_some()) { constant(!neutral) } else { join(operands) }
}
