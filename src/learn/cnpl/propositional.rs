//! The learner that accepts exactly the sets of sub-structures that it saw: LT and PT.
//!
//! A datum's *description* is what equation 3 learns from it alone: from `a`, that `<a>` is there and `<b>` is not.
//! The result is the disjunction of the descriptions, with the literals that they all have in front.

use super::grammar::Sought;
use super::items::Items;
use super::literals::LiteralNumbers;
use super::space::Space;
use super::words::Words;
use crate::formula::Formula;
use crate::{Limit, Result, Watch};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

/// How many data are described at once, between checks of the result's size.
const BATCH: usize = 256;
/// One datum in this many is described on trial. In a short list it is more, but never more than one in four.
const TRIAL_STRIDE: usize = 64;
const LEAST_STRIDE: usize = 4;
/// The descriptions may take this many times the limit of steps, since a job that is too long is foreseen.
const ALLOWANCE: f64 = 20.0;
const JOB: &str = "describing each datum";
const ADVICE: &str = "use a smaller `k`, fewer data, or `cnpl`";

pub fn conjuncts(space: &Space<'_>, items: Items<'_>, tolerance: usize, watch: &Watch) -> Result<Vec<Formula>> {
    if let (Items::Words(Words::Language(automaton)), Some(word_space)) = (items, space.words()) {
        let words = word_space.representatives(automaton, watch)?;
        let words: Vec<_> = words.iter().map(Vec::as_slice).collect();
        return conjuncts(space, Items::Words(Words::Listed(&words)), tolerance, watch);
    }
    let count = items.len().unwrap_or(0);
    expect_affordable(space, items, count, watch)?;

    let budget = budget_for_all(watch);
    let mut literals = LiteralNumbers::default();
    // Each description as the numbers of its literals, with how many data have it.
    let mut descriptions = IndexMap::<Vec<usize>, usize, FxBuildHasher>::default();
    let mut size = 0;
    for start in (0..count).step_by(BATCH) {
        watch.progress("describing the data", start as u64, count as u64);
        let batch = (start..count.min(start + BATCH)).into_par_iter();
        for description in batch.map(|datum| describe(space, items, datum, &budget)).collect::<Result<Vec<_>>>()? {
            let numbers = literals.numbers_in(&description, watch)?;
            let length = numbers.len() as u64;
            let data = descriptions.entry(numbers).or_default();
            *data += 1;
            if *data == 1 {
                size += length;
            }
            watch.within(Limit::Items, size, "this formula", ADVICE)?;
        }
    }
    descriptions.retain(|_, data| *data > tolerance);
    Ok(factored(&Vec::from_iter(descriptions.into_keys()), &literals))
}

fn describe(space: &Space<'_>, items: Items<'_>, datum: usize, watch: &Watch) -> Result<Formula> {
    let grammar = space.grammar(items.part(datum..datum + 1), 0, Sought::BansAndRequirements, watch)?;
    Ok(Formula::all(grammar.into_literals()))
}

/// A watch under which each description has the usual limits, and all together have the allowance.
fn budget_for_all(watch: &Watch) -> Watch {
    watch.quiet().scaled(ALLOWANCE).budgeted(JOB, ADVICE).scaled(ALLOWANCE.recip())
}

/// Each datum is described alone, so an even sample tells what all of them will cost.
fn expect_affordable(space: &Space<'_>, items: Items<'_>, count: usize, watch: &Watch) -> Result<()> {
    let stride = TRIAL_STRIDE.min(count / 4);
    if stride < LEAST_STRIDE {
        return Ok(());
    }
    let allowed = watch.scaled(ALLOWANCE);
    let trial = budget_for_all(watch);
    (0..count / stride).into_par_iter().try_for_each(|index| {
        describe(space, items, index * stride + stride / 2, &trial)?;
        allowed.within(Limit::Steps, trial.spent().saturating_mul(stride as u64), JOB, ADVICE)
    })
}

/// `(a and b) or (a and c)` as the conjuncts `a` and `b or c`.
fn factored(descriptions: &[Vec<usize>], literals: &LiteralNumbers) -> Vec<Formula> {
    let mut uses = vec![0; literals.count()];
    descriptions.iter().flatten().for_each(|&number| uses[number] += 1);
    let is_shared = |number: &&usize| uses[**number] == descriptions.len();
    let literal = |&number: &usize| literals.literal(number).clone();
    let first = descriptions.first().into_iter().flatten();
    let mut conjuncts: Vec<Formula> = first.filter(is_shared).map(literal).collect();
    if descriptions.len() != 1 {
        let own_part = |numbers: &Vec<usize>| numbers.iter().filter(|it| !is_shared(it)).map(literal).collect();
        conjuncts.push(Formula::any(descriptions.iter().map(own_part).map(Formula::all).collect()));
    }
    conjuncts
}
