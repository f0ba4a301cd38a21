//! The order in which a direct check chooses values for variables.
//!
//! A conjunct is tested as soon as its variables have values. Conjuncts that share no open variable are solved apart.
//! A *guard* of a variable is a relation or equation that must hold of it, and so offers its only possible values. A
//! guard is *anchored* if another of its variables already has a value: `parent(x, y)` then offers just the children
//! of `x`. Variables with anchored guards go first.

use super::claim::Relation;
use super::normal::{Core, Id, Legend, Normal, Part, Test, merged};
use crate::structure::Link;
use crate::{Meter, Result, Watch};
use rustc_hash::FxHashMap;

/// Taking an `or` apart copies the conjuncts beside it. No conjunct is copied more often than this.
const MOST_COPIES: usize = 256;
/// What planning a conjunct costs, in steps of a search.
const STEPS_PER_CONJUNCT: usize = 50;

/// The index of a step.
pub(super) type At = usize;

#[derive(Debug)]
pub(super) enum Step {
    Test(usize, Vec<Id>),
    Not(At),
    All(Vec<At>),
    Iff([At; 2]),
    SomeElement(Choice),
    SomeSets(Vec<Id>, At),
}

/// Some element makes `then` true.
#[derive(Debug)]
pub(super) struct Choice {
    pub variable: Id,
    pub guards: Vec<Guard>,
    pub then: At,
    /// The variables on which the verdict depends, if they are at most one element. It is then worth remembering.
    pub remembered_by: Option<Option<Id>>,
}

#[derive(Debug)]
pub(super) struct Guard {
    pub test: usize,
    /// The variable's place among the arguments.
    pub place: usize,
    /// The arguments that already have values, each with its place.
    pub anchors: Vec<(usize, Id)>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub top: At,
}

impl Plan {
    pub fn new(normal: &Normal, watch: &Watch) -> Result<Self> {
        let meter = watch.meter("planning this sentence's check", "use fewer variables");
        let mut planner = Planner { legend: &normal.legend, steps: Vec::new(), meter };
        Ok(Self { top: planner.part(&normal.top, 1)?, steps: planner.steps })
    }
}

/// Runs a job that recurses once for each variable, which the limit on nesting does not bound.
pub(super) fn with_stack<T>(job: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(512 << 10, 4 << 20, job)
}

/// Sorted variables without values, and the conjuncts that tie them together.
#[derive(Default)]
struct Problem {
    open: Vec<Id>,
    conjuncts: Vec<Part>,
}

impl Problem {
    fn is_open(&self, variable: Id) -> bool {
        self.open.binary_search(&variable).is_ok()
    }

    /// The conjuncts with no open variable, and the problems that the others make.
    fn split(self) -> (Vec<Part>, Vec<Self>) {
        let indices = |part: &Part| part.free.iter().filter_map(|id| self.open.binary_search(id).ok()).collect();
        let tied: Vec<Vec<usize>> = self.conjuncts.iter().map(indices).collect();
        let mut leaders: Vec<usize> = (0..self.open.len()).collect();
        for &[one, other] in tied.iter().flat_map(|indices| indices.array_windows()) {
            let [one, other] = [one, other].map(|index| leader(&mut leaders, index));
            leaders[one.max(other)] = one.min(other);
        }
        let mut ready = Vec::new();
        let mut problems: Vec<Self> = self.open.iter().map(|_| Self::default()).collect();
        for (index, &variable) in self.open.iter().enumerate() {
            problems[leader(&mut leaders, index)].open.push(variable);
        }
        for (conjunct, indices) in self.conjuncts.into_iter().zip(tied) {
            match indices.first() {
                Some(&index) => problems[leader(&mut leaders, index)].conjuncts.push(conjunct),
                None => ready.push(conjunct),
            }
        }
        problems.retain(|problem| !problem.open.is_empty());
        (ready, problems)
    }
}

/// The first member of a group, in a forest in which each member points to an earlier one.
fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

/// How many values a guard offers, the fewest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Offer {
    Neighbours,
    OneSide,
    WholeRelation,
    Everything,
}

struct Planner<'a> {
    legend: &'a Legend,
    steps: Vec<Step>,
    meter: Meter,
}

impl Planner<'_> {
    fn add(&mut self, step: Step) -> At {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// `copies` is how often the part is planned.
    fn part(&mut self, part: &Part, copies: usize) -> Result<At> {
        let step = match &*part.core {
            Core::Test(test, arguments) => self.add(Step::Test(*test, arguments.clone())),
            Core::Iff([left, right]) => {
                let sides = [self.part(left, copies)?, self.part(right, copies)?];
                self.add(Step::Iff(sides))
            }
            Core::Block(open, conjuncts) => {
                self.block(Problem { open: open.clone(), conjuncts: conjuncts.clone() }, copies)?
            }
        };
        Ok(if part.positive { step } else { self.add(Step::Not(step)) })
    }

    fn block(&mut self, block: Problem, copies: usize) -> Result<At> {
        self.meter.spend(STEPS_PER_CONJUNCT * block.conjuncts.len())?;
        let (mut ready, problems) = block.split();
        ready.sort_by_key(|part| !matches!(*part.core, Core::Test(..)));
        let mut steps = ready.iter().map(|part| self.part(part, copies)).collect::<Result<Vec<_>>>()?;
        for problem in problems {
            steps.push(with_stack(|| self.problem(problem, copies))?);
        }
        Ok(if let [only] = steps[..] { only } else { self.add(Step::All(steps)) })
    }

    fn problem(&mut self, mut problem: Problem, copies: usize) -> Result<At> {
        // Sets and elements keep their written order, since nothing says which is the better guess.
        let is_set = self.legend.is_set(problem.open[0]);
        let alike = problem.open.iter().take_while(|&&variable| self.legend.is_set(variable) == is_set).count();
        if is_set {
            let sets = problem.open.drain(..alike).collect();
            let then = self.block(problem, copies)?;
            return Ok(self.add(Step::SomeSets(sets, then)));
        }
        let mut guards = self.guards(&problem);
        let offer_to = |variable| guards.get(variable).into_iter().flatten().map(|guard| self.offer(guard)).min();
        let offers = problem.open[..alike].iter().map(|variable| offer_to(variable).unwrap_or(Offer::Everything));
        let (offer, index) = offers.zip(0..).min().unwrap_or((Offer::Everything, 0));
        if offer != Offer::Neighbours
            && let Some(step) = self.by_cases(&problem, copies)?
        {
            return Ok(step);
        }
        let remembered_by = self.remembered_by(&problem);
        let variable = problem.open.remove(index);
        let guards = guards.remove(&variable).unwrap_or_default();
        let then = self.block(problem, copies)?;
        Ok(self.add(Step::SomeElement(Choice { variable, guards, then, remembered_by })))
    }

    fn guards(&self, problem: &Problem) -> FxHashMap<Id, Vec<Guard>> {
        let mut guards: FxHashMap<Id, Vec<Guard>> = FxHashMap::default();
        for conjunct in problem.conjuncts.iter().filter(|conjunct| conjunct.positive) {
            let Core::Test(test, arguments) = &*conjunct.core else { continue };
            let (open, anchors): (Vec<_>, Vec<_>) =
                arguments.iter().copied().enumerate().partition(|&(_, variable)| problem.is_open(variable));
            let is_guard = match self.legend.tests[*test] {
                Test::Related(_) => true,
                Test::Equal => !anchors.is_empty(),
                Test::Member | Test::Closed(_) => false,
            };
            for (place, variable) in open.into_iter().filter(|_| is_guard) {
                guards.entry(variable).or_default().push(Guard { test: *test, place, anchors: anchors.clone() });
            }
        }
        guards
    }

    fn offer(&self, guard: &Guard) -> Offer {
        match self.legend.tests[guard.test] {
            _ if guard.anchors.is_empty() => Offer::WholeRelation,
            Test::Related(Relation::Link(Link::Precedence)) => Offer::OneSide,
            _ => Offer::Neighbours,
        }
    }

    fn remembered_by(&self, problem: &Problem) -> Option<Option<Id>> {
        let named = problem.conjuncts.iter().flat_map(|conjunct| conjunct.free.iter().copied());
        let mut given = named.filter(|&variable| !problem.is_open(variable));
        let Some(first) = given.next() else { return Some(None) };
        (!self.legend.is_set(first) && given.all(|other| other == first)).then_some(Some(first))
    }

    /// Solves the problem once for each case of an `or` or `iff` that names a chosen element, since a case may have
    /// the anchored guard that the whole lacks: `parent(x, y) or parent(y, x)`.
    fn by_cases(&mut self, problem: &Problem, copies: usize) -> Result<Option<At>> {
        let is_chosen = |&variable: &Id| !problem.is_open(variable) && !self.legend.is_set(variable);
        let affordable = |(index, conjunct): (usize, &Part)| {
            let cases = conjunct.free.iter().any(is_chosen).then(|| cases_of(conjunct))??;
            let copies_nothing = problem.conjuncts.len() == 1 && !matches!(*conjunct.core, Core::Iff(_));
            let copies = if copies_nothing { copies } else { copies * cases.len() };
            (copies <= MOST_COPIES).then_some((index, cases, copies))
        };
        let Some((index, cases, copies)) = problem.conjuncts.iter().enumerate().find_map(affordable) else {
            return Ok(None);
        };
        let mut denials = Vec::new();
        for case in cases {
            let mut conjuncts = problem.conjuncts.clone();
            conjuncts[index] = case;
            let (open, conjuncts) = merged(problem.open.clone(), conjuncts);
            let step = self.block(Problem { open, conjuncts }, copies)?;
            denials.push(self.add(Step::Not(step)));
        }
        let none_holds = self.add(Step::All(denials));
        Ok(Some(self.add(Step::Not(none_holds))))
    }
}

/// The parts of which one must hold, if this is an `or` or an `iff`.
fn cases_of(part: &Part) -> Option<Vec<Part>> {
    let Core::Iff([left, right]) = &*part.core else { return part.disjuncts() };
    let right = if part.positive { right.clone() } else { right.negated() };
    let neither = Part::block(Vec::new(), [left.negated(), right.negated()]);
    Some(vec![Part::block(Vec::new(), [left.clone(), right]), neither])
}
