//! Judging whole collections: each item's verdict, and who breaks which constraint.

use super::conjunct::Conjunct;
use super::constraint::Constraint;
use super::strategy::CompiledGrammar;
use super::subject::Subject;
use super::tree::Formula;
use crate::alphabet::Corpus;
use crate::structure::{Finder, Structure};
use crate::{Result, Watch};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// How many of the items that break a constraint are remembered.
const EXAMPLES: usize = 3;
/// Fewer words than this are not worth starting threads for.
const WORDS_PER_THREAD: usize = 20_000;
/// For fewer words than this, a sentence's automaton is worth only this share of the limits.
const FEW_WORDS: usize = 1000;
const SHARE_FOR_FEW_WORDS: f64 = 0.01;

/// The items that break one constraint.
#[derive(Clone, Debug, Default)]
pub struct Breaches {
    pub count: usize,
    /// The indices of the first few.
    pub first: Vec<usize>,
}

impl Breaches {
    fn add(&mut self, item: usize) {
        self.count += 1;
        if self.first.len() < EXAMPLES {
            self.first.push(item);
        }
    }
}

/// A conjunct, ready for many structures: the search for a literal is planned once.
enum PlannedConjunct<'a> {
    Literal { finder: Finder<'a>, positive: bool },
    Other(Formula),
}

impl<'a> PlannedConjunct<'a> {
    fn each(conjuncts: &'a [Conjunct]) -> Vec<Self> {
        conjuncts.iter().map(Self::new).collect()
    }

    fn new(conjunct: &'a Conjunct) -> Self {
        match conjunct.structure() {
            Some(part) if conjunct.tier.is_none() => {
                Self::Literal { finder: Finder::new(part), positive: conjunct.positive }
            }
            _ => Self::Other(conjunct.formula()),
        }
    }

    fn holds(&self, structure: &Structure, watch: &Watch) -> Result<bool> {
        match self {
            Self::Literal { finder, positive } => Ok(finder.is_within(structure, watch)? == *positive),
            Self::Other(formula) => Subject::Structure(structure).satisfies(formula, watch),
        }
    }
}

fn all_hold(conjuncts: &[PlannedConjunct<'_>], structure: &Structure, watch: &Watch) -> Result<bool> {
    for conjunct in conjuncts {
        if !conjunct.holds(structure, watch)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A grammar's verdict on each item, and the breaches of each constraint.
#[derive(Clone, Debug)]
pub struct Tally {
    pub accepted: Vec<bool>,
    pub breaches: Vec<Breaches>,
}

impl Tally {
    fn empty(constraints: &[Constraint]) -> Self {
        Self { accepted: Vec::new(), breaches: vec![Breaches::default(); constraints.len()] }
    }

    /// `constraints` are the formula's, or none if only the verdicts are wanted.
    pub fn of_words(formula: &Formula, constraints: &[Constraint], words: &Corpus, watch: &Watch) -> Result<Self> {
        Self::of_more_words(formula, constraints, &mut None, words, watch)
    }

    /// The same for one of several lists over an alphabet. The first that compiles the `grammar` leaves it to the rest.
    pub fn of_more_words(
        formula: &Formula,
        constraints: &[Constraint],
        grammar: &mut Option<CompiledGrammar>,
        words: &Corpus,
        watch: &Watch,
    ) -> Result<Self> {
        if grammar.is_none() {
            let compile = |watch: &Watch| CompiledGrammar::new(formula, constraints, words.alphabet(), watch);
            let share = if words.len() < FEW_WORDS { SHARE_FOR_FEW_WORDS } else { 1.0 };
            *grammar = if formula.has_sentence() { watch.attempt(share, compile)?.ok() } else { Some(compile(watch)?) };
        }
        let Some(grammar) = &*grammar else { return Self::word_by_word(formula, constraints, words, watch) };
        let tally_of = |indices: Range<usize>| {
            let mut judge = grammar.word_judge();
            let mut tally = Self::empty(constraints);
            for index in indices {
                let breaks = |constraint: usize| tally.breaches[constraint].add(index);
                let accepted = judge.accepts(words.get(index).word, breaks, watch)?;
                tally.accepted.push(accepted);
            }
            Ok(tally)
        };
        if words.len() < 2 * WORDS_PER_THREAD {
            return tally_of(0..words.len());
        }
        let share = words.len().div_ceil(rayon::current_num_threads()).max(WORDS_PER_THREAD);
        let starts = (0..words.len()).into_par_iter().step_by(share);
        let tallies: Vec<Self> =
            starts.map(|start| tally_of(start..words.len().min(start + share))).collect::<Result<_>>()?;
        Ok(tallies.into_iter().fold(Self::empty(constraints), Self::followed_by))
    }

    /// A sentence with too large an automaton can still judge each word directly.
    fn word_by_word(formula: &Formula, constraints: &[Constraint], words: &Corpus, watch: &Watch) -> Result<Self> {
        let mut tally = Self::empty(constraints);
        for index in 0..words.len() {
            let subject = Subject::Word(words.alphabet(), words.get(index).word);
            let accepted = subject.satisfies(formula, watch)?;
            for (constraint, breaches) in constraints.iter().zip(&mut tally.breaches).filter(|_| !accepted) {
                if !subject.satisfies(&constraint.formula, watch)? {
                    breaches.add(index);
                }
            }
            tally.accepted.push(accepted);
        }
        Ok(tally)
    }

    /// As [`Tally::of_words`], by sub-structure search.
    pub fn of_structures(
        formula: &Formula,
        constraints: &[Constraint],
        structures: &[Arc<Structure>],
        watch: &Watch,
    ) -> Result<Self> {
        let of_whole = formula.conjuncts();
        let of_each: Vec<Vec<Conjunct>> = constraints.iter().map(|each| each.formula.conjuncts()).collect();
        let whole = PlannedConjunct::each(&of_whole);
        let each: Vec<_> = of_each.iter().map(|conjuncts| PlannedConjunct::each(conjuncts)).collect();
        // The constraints that a structure breaks, or none if it is accepted.
        let judge = |structure: &Arc<Structure>| {
            if all_hold(&whole, structure, watch)? {
                return Ok(None);
            }
            let mut broken = Vec::new();
            for (constraint, conjuncts) in each.iter().enumerate() {
                if !all_hold(conjuncts, structure, watch)? {
                    broken.push(constraint);
                }
            }
            Ok(Some(broken))
        };
        let judged: Vec<Option<Vec<usize>>> = structures.par_iter().map(judge).collect::<Result<_>>()?;
        let mut tally = Self::empty(constraints);
        for (index, broken) in judged.into_iter().enumerate() {
            tally.accepted.push(broken.is_none());
            broken.into_iter().flatten().for_each(|constraint| tally.breaches[constraint].add(index));
        }
        Ok(tally)
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.accepted.extend(later.accepted);
        for (ours, theirs) in self.breaches.iter_mut().zip(later.breaches) {
            ours.count += theirs.count;
            ours.first.extend(theirs.first.into_iter().take(EXAMPLES - ours.first.len()));
        }
        self
    }
}
