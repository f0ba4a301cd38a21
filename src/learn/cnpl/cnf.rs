//! Valiant's learner: every clause of at most m literals that the data satisfy.

use super::space::{Items, Space};
use super::words::Words;
use crate::automaton::Automaton;
use crate::formula::{Formula, entailment_witness};
use crate::structure::{Structure, StructureSet};
use crate::{Limit, Result, Watch};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// The share of the limits for listing atoms: the pairs of a longer list would pass their own limit anyway.
const LISTING_SCALE: f64 = 0.1;
const ADVICE: &str = "use a smaller `m`, `k` or `bundle`";

/// The literals of equation 3, then the longer clauses that no other one implies, shortest first.
pub fn clauses(space: &Space<'_>, items: Items<'_>, m: usize, tolerance: usize, watch: &Watch) -> Result<Vec<Formula>> {
    if let Items::Words(Words::Language(automaton)) = items {
        return clauses_of_language(space, automaton, m, watch);
    }
    let mut conjuncts = space.grammar(items, tolerance, true, watch)?.into_literals();
    let atoms = Atoms::new(space, items, m, tolerance, watch)?;
    let search = Search { atoms: &atoms, tolerance, work: AtomicU64::new(0), watch };
    let literals: Vec<Formula> = atoms.formulas.iter().flat_map(|atom| [atom.clone(), atom.negated()]).collect();
    let from = |first: usize| {
        let mut found = Vec::new();
        search.extend(&mut vec![first], &atoms.falsifiers[first], m, &mut found).map(|()| found)
    };
    let mut found = (0..literals.len()).into_par_iter().map(from).collect::<Result<Vec<_>>>()?.concat();
    found.sort_by_key(Vec::len);
    conjuncts.extend(
        found.iter().map(|clause| Formula::any(clause.iter().map(|&literal| literals[literal].clone()).collect())),
    );
    Ok(conjuncts)
}

/// Learns from ever more words of the language, until the result rejects none of it.
fn clauses_of_language(space: &Space<'_>, automaton: &Automaton, m: usize, watch: &Watch) -> Result<Vec<Formula>> {
    let language = Formula::from(automaton.clone());
    let (mut words, mut conjuncts, mut work) = (Vec::new(), vec![Formula::any(Vec::new())], 0);
    loop {
        let known = words.len();
        let formula = space.formula(conjuncts.clone());
        words.extend(entailment_witness(&language, &formula, automaton.alphabet(), watch)?);
        if words.len() == known {
            return Ok(conjuncts);
        }
        let sample: Vec<_> = words.iter().map(Vec::as_slice).collect();
        conjuncts = clauses(space, Items::Words(Words::Listed(&sample)), m, 0, &watch.quiet())?;
        work += 1_000 * (conjuncts.len() + 10 * words.len()) as u64;
        watch.within(Limit::Steps, work, "learning from this language", ADVICE)?;
    }
}

/// The structures that are neither banned nor required. Atom `a` has the literals `2a` and, negated, `2a + 1`.
struct Atoms {
    formulas: Vec<Formula>,
    /// For each literal, the data of which it is false.
    falsifiers: Vec<FixedBitSet>,
    /// For each literal, the other literals that imply it.
    stronger: Vec<Vec<usize>>,
}

impl Atoms {
    fn new(space: &Space<'_>, items: Items<'_>, m: usize, tolerance: usize, watch: &Watch) -> Result<Self> {
        let count = items.len().unwrap_or(0);
        // Bundles that pick out the same symbols are one atom, written as the first and shortest of them.
        let (mut meanings, mut written) = (StructureSet::default(), Vec::new());
        for structure in space.substructures(items, &watch.scaled(LISTING_SCALE))? {
            if meanings.insert(structure.by_classes(), watch)?.1 {
                written.push(structure);
                let literals = 2 * written.len() as u64;
                let clauses = (0..literals.min(m as u64))
                    .fold(1_u64, |clauses, taken| clauses.saturating_mul(literals - taken) / (taken + 1));
                watch.within(
                    Limit::Candidates,
                    clauses.saturating_mul(count.div_ceil(64) as u64),
                    "learning",
                    ADVICE,
                )?;
            }
        }
        let atoms_of = |datum: usize| -> Result<Vec<usize>> {
            let parts = space.substructures(items.part(datum..datum + 1), watch)?;
            parts.iter().filter_map(|part| meanings.index_of(&part.by_classes(), watch).transpose()).collect()
        };
        let mut having = vec![FixedBitSet::with_capacity(count); written.len()];
        for (datum, atoms) in
            (0..count).into_par_iter().map(atoms_of).collect::<Result<Vec<_>>>()?.into_iter().enumerate()
        {
            atoms.into_iter().for_each(|atom| having[atom].insert(datum));
        }
        let is_open = |&atom: &usize| (tolerance + 1..count - tolerance).contains(&having[atom].count_ones(..));
        let open: Vec<usize> = (0..written.len()).filter(is_open).collect();
        let parts_of = |&whole: &usize| -> Result<Vec<usize>> {
            let mut parts = Vec::new();
            for (number, &part) in open.iter().enumerate() {
                let [smaller, larger] = [part, whole].map(|atom| &meanings.as_slice()[atom]);
                if part != whole && having[whole].is_subset(&having[part]) && smaller.is_within(larger, watch)? {
                    parts.push(number);
                }
            }
            watch.check().map(|()| parts)
        };
        let mut stronger = vec![Vec::new(); 2 * open.len()];
        for (whole, parts) in open.par_iter().map(parts_of).collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
            for part in parts {
                stronger[2 * part].push(2 * whole);
                stronger[2 * whole + 1].push(2 * part + 1);
            }
        }
        let falsifiers =
            open.iter().flat_map(|&atom| [having[atom].zeroes().collect::<Vec<_>>(), having[atom].ones().collect()]);
        let falsifiers = falsifiers.map(|data| {
            let mut set = FixedBitSet::with_capacity(count);
            set.extend(data);
            set
        });
        let formula =
            |structure: &Structure| structure.as_pattern().map_or_else(|| structure.clone().into(), Formula::from);
        Ok(Self {
            formulas: open.iter().map(|&atom| formula(&written[atom])).collect(),
            falsifiers: falsifiers.collect(),
            stronger,
        })
    }
}

struct Search<'a> {
    atoms: &'a Atoms,
    tolerance: usize,
    /// The literals of the clauses found so far.
    work: AtomicU64,
    watch: &'a Watch,
}

impl Search<'_> {
    /// Lengthens a clause that is false of too many data, the `falsifiers`, by later literals.
    fn extend(
        &self,
        clause: &mut Vec<usize>,
        falsifiers: &FixedBitSet,
        m: usize,
        found: &mut Vec<Vec<usize>>,
    ) -> Result<()> {
        let (first, before) = (clause.last().map_or(0, |last| (last | 1) + 1), falsifiers.count_ones(..));
        for literal in first..self.atoms.falsifiers.len() {
            self.watch.check()?;
            let others = &self.atoms.falsifiers[literal];
            clause.push(literal);
            if self.are_few(falsifiers, others) {
                if self.is_needed(clause) {
                    let size = self.work.fetch_add(clause.len() as u64, Ordering::Relaxed);
                    self.watch.within(Limit::Items, size + clause.len() as u64, "this formula", ADVICE)?;
                    found.push(clause.clone());
                }
            } else if clause.len() < m && falsifiers.intersection_count(others) < before {
                self.extend(clause, &(falsifiers & others), m, found)?;
            }
            clause.pop();
        }
        Ok(())
    }

    fn are_few(&self, a: &FixedBitSet, b: &FixedBitSet) -> bool {
        if self.tolerance == 0 { a.is_disjoint(b) } else { a.intersection_count(b) <= self.tolerance }
    }

    /// Whether the clause can be false at all, and stops holding when a literal goes or gives way to a stronger one.
    fn is_needed(&self, clause: &[usize]) -> bool {
        let Atoms { falsifiers, stronger, .. } = self.atoms;
        let is_trivial =
            clause.iter().any(|&literal| stronger[literal].iter().any(|other| clause.contains(&(other ^ 1))));
        !is_trivial
            && clause.iter().all(|&literal| {
                let mut others = clause.iter().filter(|&&other| other != literal).map(|&other| &falsifiers[other]);
                let Some(rest) = others.next().map(|first| others.fold(first.clone(), |rest, other| &rest & other))
                else {
                    return true;
                };
                !self.are_few(&rest, &rest)
                    && !stronger[literal].iter().any(|&other| self.are_few(&rest, &falsifiers[other]))
            })
    }
}
