//! Judging whole collections: each item's verdict, and who breaks which constraint.

use super::{Conjunct, Formula, Matcher, Subject};
use crate::alphabet::Corpus;
use crate::structure::{Finder, Structure};
use crate::{Result, Watch};
use indexmap::IndexMap;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// How many of the items that break a constraint are remembered.
const EXAMPLES: usize = 3;
/// Fewer words than this are not worth starting threads for.
const WORDS_PER_THREAD: usize = 20_000;

/// A part of a grammar that reports count on its own.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub name: Option<Arc<str>>,
    pub formula: Formula,
}

impl Formula {
    /// One constraint for each name used inside the formula, and one for each other conjunct.
    pub fn constraints(&self) -> Vec<Constraint> {
        let conjuncts = self.conjuncts();
        let is_only = conjuncts.len() == 1;
        let mut groups: IndexMap<Result<Arc<str>, usize>, Vec<Formula>> = IndexMap::new();
        for (index, conjunct) in conjuncts.iter().enumerate() {
            let name = conjunct.name.clone().filter(|name| is_only || self.name() != Some(name));
            groups.entry(name.ok_or(index)).or_default().push(Conjunct::formula(conjunct));
        }
        groups.into_iter().map(|(name, parts)| Constraint { name: name.ok(), formula: Self::all(parts) }).collect()
    }
}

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
enum Test<'a> {
    Literal { finder: Finder<'a>, positive: bool },
    Other(Formula),
}

impl<'a> Test<'a> {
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
        let whole = Matcher::new(formula, words.alphabet(), watch)?;
        let parts: Vec<Formula> = constraints.iter().map(|constraint| constraint.formula.clone()).collect();
        let each = Matcher::of_each(&parts, words.alphabet(), watch)?;
        let tally_of = |indices: Range<usize>| {
            let (mut scanner, mut reporter, mut tally) = (whole.scanner(), each.reporter(), Self::empty(constraints));
            for index in indices {
                let word = words.get(index).word;
                let accepted = scanner.accepts_watching(word, watch)?;
                if !accepted && !parts.is_empty() {
                    reporter.failing(word, |constraint| tally.breaches[constraint].add(index), watch)?;
                }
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

    /// As [`Tally::of_words`], by sub-structure search.
    pub fn of_structures(
        formula: &Formula,
        constraints: &[Constraint],
        structures: &[Arc<Structure>],
        watch: &Watch,
    ) -> Result<Self> {
        let conjuncts: Vec<Vec<Conjunct>> = std::iter::once(formula)
            .chain(constraints.iter().map(|each| &each.formula))
            .map(Formula::conjuncts)
            .collect();
        let tests: Vec<Vec<Test<'_>>> = conjuncts.iter().map(|parts| parts.iter().map(Test::new).collect()).collect();
        let tally_of = |(index, structure): (usize, &Arc<Structure>)| {
            let holds = |tests: &[Test<'_>]| {
                let first_failure =
                    tests.iter().map(|test| test.holds(structure, watch)).find(|held| !matches!(held, Ok(true)));
                first_failure.unwrap_or(Ok(true))
            };
            let accepted = holds(&tests[0])?;
            let mut broken = Vec::new();
            for (number, tests) in tests[1..].iter().enumerate().filter(|_| !accepted) {
                broken.extend((!holds(tests)?).then_some(number));
            }
            Ok((index, accepted, broken))
        };
        let mut tally = Self::empty(constraints);
        for (index, accepted, broken) in structures.par_iter().enumerate().map(tally_of).collect::<Result<Vec<_>>>()? {
            tally.accepted.push(accepted);
            broken.into_iter().for_each(|constraint| tally.breaches[constraint].add(index));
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
