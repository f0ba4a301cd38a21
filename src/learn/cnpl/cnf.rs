//! Valiant's learner: every clause of at most m literals that the data satisfy.
//!
//! A *clause* is a disjunction, and its *falsifiers* are the data of which all its literals are false. It *holds* if
//! it has no more of them than the tolerance. From `a` and `b`, neither `<a>` nor `<b>` holds, but `<a> or <b>` does.

use super::cnf_atoms::{ADVICE, AtomLiterals, after_atom_of, negation};
use super::grammar::Sought;
use super::items::Items;
use super::space::Space;
use super::words::Words;
use crate::automaton::Automaton;
use crate::formula::{Formula, entailment_witness};
use crate::{Limit, Result, Watch};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// What a round of learning from a language costs in search steps, for each clause and for each word.
const CLAUSE_COST: usize = 1_000;
const WORD_COST: usize = 10_000;

/// The numbers of its literals, ascending.
type Clause = Vec<usize>;

/// The literals of equation 3, then the longer clauses that no other one implies, shortest first.
pub fn clauses(space: &Space<'_>, items: Items<'_>, m: usize, tolerance: usize, watch: &Watch) -> Result<Vec<Formula>> {
    if let Items::Words(Words::Language(automaton)) = items {
        return clauses_of_language(space, automaton, m, watch);
    }
    let mut conjuncts = space.grammar(items, tolerance, Sought::BansAndRequirements, watch)?.into_literals();
    let literals = &AtomLiterals::new(space, items, m, tolerance, watch)?;
    let lister = ClauseLister { literals, longest: m, tolerance, size_found: AtomicU64::new(0), watch };
    let starting_with = |first: usize| {
        let mut found = Vec::new();
        lister.lengthen(&mut vec![first], &literals.falsifiers[first], &mut found).map(|()| found)
    };
    let by_first: Vec<_> = (0..literals.formulas.len()).into_par_iter().map(starting_with).collect::<Result<_>>()?;
    let mut found: Vec<Clause> = by_first.concat();
    found.sort_by_key(Vec::len);
    for clause in found {
        conjuncts.push(Formula::any(clause.iter().map(|&literal| literals.formulas[literal].clone()).collect()));
    }
    Ok(conjuncts)
}

/// Learns from ever more words of the language, until the result rejects none of it.
fn clauses_of_language(space: &Space<'_>, automaton: &Automaton, m: usize, watch: &Watch) -> Result<Vec<Formula>> {
    let language = Formula::from(automaton.clone());
    let meter = watch.meter("learning from this language", ADVICE);
    let mut words = Vec::new();
    // The empty clause rejects every word.
    let mut conjuncts = vec![Formula::any(Vec::new())];
    loop {
        let so_far = space.formula(conjuncts.clone());
        let Some(rejected) = entailment_witness(&language, &so_far, automaton.alphabet(), watch)? else {
            return Ok(conjuncts);
        };
        words.push(rejected);
        let sample: Vec<_> = words.iter().map(Vec::as_slice).collect();
        conjuncts = clauses(space, Items::Words(Words::Listed(&sample)), m, 0, &watch.quiet())?;
        meter.spend(CLAUSE_COST * conjuncts.len() + WORD_COST * words.len())?;
    }
}

struct ClauseLister<'a> {
    literals: &'a AtomLiterals,
    longest: usize,
    tolerance: usize,
    /// The literals of the clauses found so far.
    size_found: AtomicU64,
    watch: &'a Watch,
}

impl ClauseLister<'_> {
    /// Lengthens a clause that has too many `falsifiers` by the literals of later atoms.
    fn lengthen(&self, clause: &mut Clause, falsifiers: &FixedBitSet, found: &mut Vec<Clause>) -> Result<()> {
        let first = clause.last().map_or(0, |&last| after_atom_of(last));
        let falsifier_count = falsifiers.count_ones(..);
        for (literal, its_falsifiers) in self.literals.falsifiers.iter().enumerate().skip(first) {
            self.watch.check()?;
            clause.push(literal);
            if self.share_few(falsifiers, its_falsifiers) {
                self.keep_if_needed(clause, found)?;
            } else if clause.len() < self.longest && falsifiers.intersection_count(its_falsifiers) < falsifier_count {
                self.lengthen(clause, &(falsifiers & its_falsifiers), found)?;
            }
            clause.pop();
        }
        Ok(())
    }

    /// Whether no more data than the tolerance are in both sets.
    fn share_few(&self, a: &FixedBitSet, b: &FixedBitSet) -> bool {
        if self.tolerance == 0 { a.is_disjoint(b) } else { a.intersection_count(b) <= self.tolerance }
    }

    fn keep_if_needed(&self, clause: &[usize], found: &mut Vec<Clause>) -> Result<()> {
        if self.is_always_true(clause) || clause.iter().any(|&literal| self.holds_with_less_than(literal, clause)) {
            return Ok(());
        }
        let size = clause.len() as u64;
        let in_all = size + self.size_found.fetch_add(size, Ordering::Relaxed);
        found.push(clause.to_vec());
        self.watch.within(Limit::Items, in_all, "this formula", ADVICE)
    }

    /// As `<a> or not <a b>` is.
    fn is_always_true(&self, clause: &[usize]) -> bool {
        let mut stronger = clause.iter().flat_map(|&literal| &self.literals.stronger[literal]);
        stronger.any(|&other| clause.contains(&negation(other)))
    }

    /// Whether the clause still holds when this literal goes, or gives way to a stronger one.
    fn holds_with_less_than(&self, literal: usize, clause: &[usize]) -> bool {
        let AtomLiterals { falsifiers, stronger, .. } = self.literals;
        let mut others = clause.iter().filter(|&&other| other != literal).map(|&other| &falsifiers[other]);
        let Some(mut falsify_rest) = others.next().cloned() else { return false };
        others.for_each(|more| falsify_rest.intersect_with(more));
        let holds_with = |other: &usize| self.share_few(&falsify_rest, &falsifiers[*other]);
        self.share_few(&falsify_rest, &falsify_rest) || stronger[literal].iter().any(holds_with)
    }
}
