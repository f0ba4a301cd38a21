//! Conjuncts that the order of a word makes needless.
//!
//! The sentence of a word under precedence says `x < y` of every pair, which would put all its variables in one
//! automaton. A chain of links already implies both `x < y` and `x != y` of its ends.

use super::claim::Relation;
use super::normal::{Core, Id, Legend, Part, Test};
use crate::structure::Link;
use crate::{Meter, Result};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each variable, those that a conjunct puts after it, each with that conjunct's index.
type Later = FxHashMap<Id, Vec<(Id, usize)>>;

/// The conjuncts without each `<` and `!=` that the others imply in every word.
pub(super) fn without_implied<'a>(conjuncts: &'a [Part], legend: &Legend, meter: &Meter) -> Result<Vec<&'a Part>> {
    let binary = |conjunct: &Part| match &*conjunct.core {
        Core::Test(test, arguments) => Some((&legend.tests[*test], conjunct.positive, *arguments.as_array()?)),
        Core::Iff(_) | Core::Block(..) => None,
    };
    let mut later = Later::default();
    for (index, conjunct) in conjuncts.iter().enumerate() {
        if let Some((Test::Related(Relation::Link(_)), true, [from, to])) = binary(conjunct) {
            later.entry(from).or_default().push((to, index));
        }
    }
    // A conjunct that is dropped, or is in question, is no link of a chain.
    let mut is_kept = vec![true; conjuncts.len()];
    for (index, conjunct) in conjuncts.iter().enumerate() {
        is_kept[index] = false;
        let is_chain = |from, to| has_chain(&later, &is_kept, from, to, meter);
        is_kept[index] = !match binary(conjunct) {
            Some((Test::Related(Relation::Link(Link::Precedence)), true, [from, to])) => is_chain(from, to)?,
            Some((Test::Equal, false, [one, other])) => is_chain(one, other)? || is_chain(other, one)?,
            _ => false,
        };
    }
    Ok(conjuncts.iter().zip(is_kept).filter_map(|(conjunct, is_kept)| is_kept.then_some(conjunct)).collect())
}

fn has_chain(later: &Later, is_kept: &[bool], from: Id, to: Id, meter: &Meter) -> Result<bool> {
    let mut reached = FxHashSet::default();
    let mut pending = vec![from];
    while let Some(variable) = pending.pop().filter(|_| !reached.contains(&to)) {
        let links = later.get(&variable).map_or(&[][..], Vec::as_slice);
        meter.spend(links.len())?;
        let kept = links.iter().filter(|&&(_, index)| is_kept[index]);
        pending.extend(kept.map(|&(next, _)| next).filter(|&next| reached.insert(next)));
    }
    Ok(reached.contains(&to))
}
