//! The learner that accepts exactly the sets of sub-structures that it saw: LT and PT.

use super::space::{Items, Space};
use super::words::Words;
use crate::formula::{Atom, Formula, Node};
use crate::structure::StructureSet;
use crate::{Limit, Result, Watch};
use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// How many data are described at once, between checks of the result's size.
const BATCH: usize = 256;
/// One datum in this many is described on trial; more of a short list.
const SAMPLE_STRIDE: usize = 64;
/// The descriptions may take this many times the limit of steps, since a job that is too long is foreseen.
const ALLOWANCE: f64 = 20.0;
const JOB: &str = "describing each datum";
const ADVICE: &str = "use a smaller `k`, fewer data, or `cnpl`";

/// Numbers literals, so that equal ones are one shared formula.
#[derive(Default)]
pub struct Literals {
    structures: StructureSet,
    numbered: IndexMap<(usize, bool), Formula, FxBuildHasher>,
}

impl Literals {
    /// The numbers of the literals in a formula, in written order.
    pub fn numbers(&mut self, formula: &Formula, watch: &Watch) -> Result<Vec<usize>> {
        let (core, positive) = if let Node::Not(inner) = formula.node() { (inner, false) } else { (formula, true) };
        let Some(structure) = core.as_atom().and_then(Atom::to_structure) else {
            let of_operands = core.node().operands().map(|part| self.numbers(part, watch));
            return Ok(of_operands.collect::<Result<Vec<_>>>()?.concat());
        };
        let structure = Arc::unwrap_or_clone(structure);
        let entry = self.numbered.entry((self.structures.insert(structure, watch)?.0, positive));
        let number = entry.index();
        entry.or_insert_with(|| formula.clone());
        Ok(vec![number])
    }
}

/// Equation 3 on one datum describes its set of sub-structures. The result is the disjunction of these
/// descriptions, with the literals that they all have in front.
pub fn conjuncts(space: &Space<'_>, items: Items<'_>, tolerance: usize, watch: &Watch) -> Result<Vec<Formula>> {
    if let (Items::Words(Words::Language(automaton)), Some(words)) = (items, space.words()) {
        let words = words.representatives(automaton, watch)?;
        let words: Vec<_> = words.iter().map(Vec::as_slice).collect();
        return conjuncts(space, Items::Words(Words::Listed(&words)), tolerance, watch);
    }
    let count = items.len().unwrap_or(0);
    let describe = |index: usize, watch: &Watch| {
        Ok(Formula::all(space.grammar(items.part(index..index + 1), 0, true, watch)?.into_literals()))
    };
    let generous = watch.quiet().scaled(ALLOWANCE);
    let budgeted = || generous.budgeted(JOB, ADVICE).scaled(ALLOWANCE.recip());
    let stride = SAMPLE_STRIDE.min(count / 4);
    if stride >= 4 {
        // Each datum is described alone, so an even sample tells what all of them will cost.
        let trial = budgeted();
        (0..count / stride).into_par_iter().try_for_each(|index| {
            describe(index * stride + stride / 2, &trial)?;
            generous.within(Limit::Steps, trial.spent().saturating_mul(stride as u64), JOB, ADVICE)
        })?;
    }
    let whole = budgeted();
    let (mut literals, mut descriptions) =
        (Literals::default(), IndexMap::<Vec<usize>, usize, FxBuildHasher>::default());
    let mut size = 0;
    for start in (0..count).step_by(BATCH) {
        watch.progress("describing the data", start as u64, count as u64);
        for description in (start..count.min(start + BATCH))
            .into_par_iter()
            .map(|index| describe(index, &whole))
            .collect::<Result<Vec<_>>>()?
        {
            let entry = descriptions.entry(literals.numbers(&description, watch)?);
            *entry.or_insert_with_key(|numbers| {
                size += numbers.len() as u64;
                0
            }) += 1;
            watch.within(Limit::Items, size, "this formula", ADVICE)?;
        }
    }
    let seen: Vec<&Vec<usize>> =
        descriptions.iter().filter(|(_, data)| **data > tolerance).map(|(numbers, _)| numbers).collect();
    let mut uses = vec![0; literals.numbered.len()];
    seen.iter().flat_map(|numbers| numbers.iter()).for_each(|&number| uses[number] += 1);
    let those = |numbers: &[usize], shared: bool| -> Vec<Formula> {
        let chosen = numbers.iter().filter(|&&number| (uses[number] == seen.len()) == shared);
        chosen.map(|&number| literals.numbered[number].clone()).collect()
    };
    let mut conjuncts = seen.first().map(|first| those(first, true)).unwrap_or_default();
    if seen.len() != 1 {
        conjuncts.push(Formula::any(seen.iter().map(|numbers| Formula::all(those(numbers, false))).collect()));
    }
    Ok(conjuncts)
}
