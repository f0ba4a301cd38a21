//! From the normal form to an automaton, by Büchi's construction: `and` is a product, `not` a complement, and
//! `exists` a projection. Every result is minimized.
//!
//! A block's variables are projected away one at a time, each from the product of only the conjuncts that name it.
//! So a chain of 18 variables never has more than two of them in one automaton.

use super::claim::Relation;
use super::marked::Marked;
use super::normal::{Core, Id, Legend, Part, Test};
use super::order::without_implied;
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::automaton::{Automaton, Connective};
use crate::structure::Link;
use crate::{Error, Result, Watch};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How far a test has got. It heeds only the first mark of a variable for an element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    Waiting,
    PastFirst,
    True,
    False,
}

impl From<bool> for Progress {
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

fn step(test: &Test, progress: Progress, symbol: Symbol, marks: usize) -> Progress {
    let at_first = marks & 1 != 0;
    let at_second = marks & 2 != 0;
    match (progress, test) {
        (Progress::True | Progress::False, _) => progress,
        (Progress::PastFirst, Test::Related(Relation::Link(Link::Precedence))) if !at_second => progress,
        (Progress::PastFirst, _) => at_second.into(),
        (Progress::Waiting, Test::Equal | Test::Related(_)) if at_second => {
            (at_first && matches!(test, Test::Equal)).into()
        }
        (Progress::Waiting, _) if !at_first => progress,
        (Progress::Waiting, Test::Related(relation)) => {
            relation.slot().map_or(Progress::PastFirst, |slot| slot.matches(symbol).into())
        }
        (Progress::Waiting, _) => at_second.into(),
    }
}

pub(super) struct Compiler<'a> {
    pub legend: &'a Legend,
    pub alphabet: &'a Arc<Alphabet>,
    pub watch: &'a Watch,
}

impl Compiler<'_> {
    pub fn part(&self, part: &Part) -> Result<Marked> {
        let automaton = match &*part.core {
            Core::Test(test, arguments) => self.test(&self.legend.tests[*test], arguments)?,
            Core::Iff([left, right]) => self.part(left)?.joined(Connective::Iff, self.part(right)?, self.watch)?,
            Core::Block(variables, conjuncts) => self.block(variables, conjuncts)?,
        };
        Ok(if part.positive { automaton } else { automaton.complement() })
    }

    fn test(&self, test: &Test, arguments: &[Id]) -> Result<Marked> {
        let slot = match test {
            Test::Closed(formula) => return Ok(Marked::of_automaton(&formula.automaton(self.alphabet, self.watch)?)),
            Test::Related(Relation::Own { name, in_words: None, .. }) => {
                return Err(Error::new(format!("words have no relation `{name}`")));
            }
            Test::Related(relation) => relation.slot(),
            Test::Equal | Test::Member => None,
        };
        let classes = Partition::separating(self.alphabet, slot.map(|slot| slot.symbols()));
        let step = |progress, symbol, marks| step(test, progress, symbol, marks);
        Marked::of_machine(self.alphabet, classes, arguments, [Progress::Waiting, Progress::True], step, self.watch)
    }

    fn block(&self, variables: &[Id], conjuncts: &[Part]) -> Result<Marked> {
        // `exists` goes inside `or`, since each disjunct may name fewer variables and classes than all do.
        if let [only] = conjuncts
            && let Some(disjuncts) = only.disjuncts()
        {
            let denials = disjuncts.into_iter().map(|disjunct| Part::block(variables.to_vec(), [disjunct]).negated());
            let denials = denials.map(|denial| self.part(&denial)).collect::<Result<_>>()?;
            return Ok(self.all(denials)?.complement());
        }
        let choosing = self.watch.meter("ordering the variables", "use fewer");
        let needed = without_implied(conjuncts, self.legend, &choosing)?;
        let mut factors = needed.into_iter().map(|conjunct| self.part(conjunct)).collect::<Result<Vec<Marked>>>()?;
        let mut remaining = variables.to_vec();
        while let Some(index) = cheapest(&remaining, &factors) {
            choosing.spend(STEPS_PER_FACTOR * factors.len())?;
            let variable = remaining.remove(index);
            let mut naming: Vec<_> =
                factors.extract_if(.., |factor| factor.letters.variables.contains(&variable)).collect();
            naming.extend(self.well_marked(variable)?);
            factors.push(self.all(naming)?.without(variable, self.watch)?);
        }
        self.all(factors)
    }

    /// For an element's variable, the automaton of the words that have its mark once.
    pub fn well_marked(&self, variable: Id) -> Result<Option<Marked>> {
        if self.legend.is_set(variable) {
            return Ok(None);
        }
        let count = |seen: usize, _, marks: usize| (seen + marks).min(2);
        let classes = Partition::by_key(self.alphabet, |_| ());
        Marked::of_machine(self.alphabet, classes, &[variable], [0, 1], count, self.watch).map(Some)
    }

    /// The product, the smallest factors first.
    pub fn all(&self, mut factors: Vec<Marked>) -> Result<Marked> {
        factors.sort_by_key(|factor| factor.table.state_count());
        let mut factors = factors.into_iter();
        let first = factors.next().unwrap_or_else(|| Marked::of_automaton(&Automaton::constant(self.alphabet, true)));
        factors.try_fold(first, |product, factor| product.joined(Connective::And, factor, self.watch))
    }
}

/// What it costs [`cheapest`] to look at one factor.
const STEPS_PER_FACTOR: usize = 20;

/// The index of the variable whose factors name the fewest variables between them, and then have the least product.
fn cheapest(variables: &[Id], factors: &[Marked]) -> Option<usize> {
    let mut naming: FxHashMap<Id, Vec<&Marked>> = FxHashMap::default();
    for factor in factors {
        factor.letters.variables.iter().for_each(|&variable| naming.entry(variable).or_default().push(factor));
    }
    let cost = |&index: &usize| {
        let factors = naming.get(&variables[index]).map_or(&[][..], Vec::as_slice);
        let mut named: Vec<Id> = factors.iter().flat_map(|factor| factor.letters.variables.iter().copied()).collect();
        named.sort_unstable();
        named.dedup();
        let states = factors.iter().map(|factor| factor.table.state_count()).fold(1, usize::saturating_mul);
        (named.len(), states)
    };
    // On a tie the inner variable goes first, as it is written.
    (0..variables.len()).rev().min_by_key(cost)
}
