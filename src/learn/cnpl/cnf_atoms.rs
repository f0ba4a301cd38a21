//! The literals from which Valiant's learner makes its clauses.
//!
//! An *atom* is a sub-structure that is neither banned nor required. Its two literals are numbered side by side:
//! atom 0 has the literal 0 and its negation 1, and atom 1 has 2 and 3.

use super::items::Items;
use super::space::Space;
use crate::formula::Formula;
use crate::structure::{Structure, StructureSet};
use crate::{Limit, Result, Watch};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

pub const ADVICE: &str = "use a smaller `m`, `k` or `bundle`";
/// The share of the limits for listing atoms: the pairs of a longer list would pass their own limit anyway.
const LISTING_SHARE: f64 = 0.1;

fn positive(atom: usize) -> usize {
    2 * atom
}

fn negative(atom: usize) -> usize {
    2 * atom + 1
}

pub fn negation(literal: usize) -> usize {
    literal ^ 1
}

/// The first literal of the next atom.
pub fn after_atom_of(literal: usize) -> usize {
    positive(literal / 2 + 1)
}

/// Each list is by literal.
pub struct AtomLiterals {
    pub formulas: Vec<Formula>,
    /// The data of which it is false.
    pub falsifiers: Vec<FixedBitSet>,
    /// The other literals that imply it.
    pub stronger: Vec<Vec<usize>>,
}

struct Candidate<'a> {
    /// With classes in place of bundles, so that bundles that pick out the same symbols are equal.
    meaning: &'a Structure,
    /// The first and shortest way to write it.
    written: Structure,
    /// The data that have it.
    holders: FixedBitSet,
}

impl AtomLiterals {
    pub fn new(space: &Space<'_>, items: Items<'_>, m: usize, tolerance: usize, watch: &Watch) -> Result<Self> {
        let count = items.len().unwrap_or(0);
        let mut meanings = StructureSet::default();
        let mut written = Vec::new();
        for structure in space.substructures(items, &watch.scaled(LISTING_SHARE))? {
            let (_, is_new) = meanings.insert(structure.by_classes(), watch)?;
            if is_new {
                written.push(structure);
                expect_few_clauses(written.len(), m, count, watch)?;
            }
        }
        let holders = holders_of(&meanings, space, items, watch)?;
        let candidates = meanings.as_slice().iter().zip(written).zip(holders);
        let candidates = candidates.map(|((meaning, written), holders)| Candidate { meaning, written, holders });
        let neither_banned_nor_required = tolerance + 1..count - tolerance;
        let atoms: Vec<_> =
            candidates.filter(|it| neither_banned_nor_required.contains(&it.holders.count_ones(..))).collect();

        let mut all = Self { formulas: Vec::new(), falsifiers: Vec::new(), stronger: implications(&atoms, watch)? };
        for Candidate { written, holders, .. } in atoms {
            let atom = written.as_pattern().map_or_else(|| written.clone().into(), Formula::from);
            let mut lackers = holders.clone();
            lackers.toggle_range(..);
            all.formulas.extend([atom.clone(), atom.negated()]);
            all.falsifiers.extend([lackers, holders]);
        }
        Ok(all)
    }
}

/// Every choice of `m` literals is tested on the data, 64 at a time.
fn expect_few_clauses(atoms: usize, m: usize, data: usize, watch: &Watch) -> Result<()> {
    let literals = 2 * atoms as u64;
    let mut clauses: u64 = 1;
    for taken in 0..literals.min(m as u64) {
        clauses = clauses.saturating_mul(literals - taken) / (taken + 1);
    }
    watch.within(Limit::Candidates, clauses.saturating_mul(data.div_ceil(64) as u64), "learning", ADVICE)
}

/// For each meaning, the data that have it.
fn holders_of(meanings: &StructureSet, space: &Space<'_>, items: Items<'_>, watch: &Watch) -> Result<Vec<FixedBitSet>> {
    let count = items.len().unwrap_or(0);
    let meanings_in = |datum: usize| -> Result<Vec<usize>> {
        let parts = space.substructures(items.part(datum..datum + 1), watch)?;
        parts.iter().filter_map(|part| meanings.index_of(&part.by_classes(), watch).transpose()).collect()
    };
    let by_datum: Vec<Vec<usize>> = (0..count).into_par_iter().map(meanings_in).collect::<Result<_>>()?;
    let mut holders = vec![FixedBitSet::with_capacity(count); meanings.as_slice().len()];
    for (datum, its_meanings) in by_datum.into_iter().enumerate() {
        its_meanings.into_iter().for_each(|meaning| holders[meaning].insert(datum));
    }
    Ok(holders)
}

/// For each literal, those that imply it: a whole implies its part, and the lack of a part the lack of the whole.
fn implications(atoms: &[Candidate<'_>], watch: &Watch) -> Result<Vec<Vec<usize>>> {
    let parts_of = |(whole_number, whole): (usize, &Candidate<'_>)| -> Result<Vec<usize>> {
        let mut parts = Vec::new();
        for (number, part) in atoms.iter().enumerate() {
            let may_be_part = number != whole_number && whole.holders.is_subset(&part.holders);
            if may_be_part && part.meaning.is_within(whole.meaning, watch)? {
                parts.push(number);
            }
        }
        watch.check().map(|()| parts)
    };
    let by_whole: Vec<Vec<usize>> = atoms.par_iter().enumerate().map(parts_of).collect::<Result<_>>()?;
    let mut stronger = vec![Vec::new(); 2 * atoms.len()];
    for (whole, parts) in by_whole.into_iter().enumerate() {
        for part in parts {
            stronger[positive(part)].push(positive(whole));
            stronger[negative(whole)].push(negative(part));
        }
    }
    Ok(stronger)
}
