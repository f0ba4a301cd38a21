//! Checking one word or structure directly, by following a plan.
//!
//! Elements are tried in turn. Sets are found as the Davis–Putnam–Logemann–Loveland procedure finds truth values:
//! fill every cell that is *forced*, guess one that is not, and on a contradiction take the last guess back.

use super::normal::{Id, Legend};
use super::plan::{At, Choice, Plan, Step, with_stack};
use super::sets::{Cell, Cells, Trail, Truth};
use super::world::{Elements, Meaning, World};
use crate::formula::subject::Subject;
use crate::{Meter, Result, Watch};
use rustc_hash::FxHashMap;

/// What it costs to list a variable's candidates, and to test one, in the steps that the limit counts.
const STEPS_PER_CHOICE: usize = 20;
const STEPS_PER_TEST: usize = 4;

pub(super) struct Evaluation<'a> {
    steps: &'a [Step],
    world: World<'a>,
    /// The element of each variable.
    values: Vec<usize>,
    cells: Cells,
    /// Verdicts of choices, by their step and the element on which they depend.
    remembered: FxHashMap<(At, usize), Truth>,
    meter: Meter,
}

impl<'a> Evaluation<'a> {
    pub fn new(plan: &'a Plan, legend: &'a Legend, subject: Subject<'a>, watch: &Watch) -> Result<Self> {
        Ok(Self {
            steps: &plan.steps,
            world: World::new(legend, subject, watch)?,
            values: vec![0; legend.variables.len()],
            cells: Cells::new(legend.variables.len()),
            remembered: FxHashMap::default(),
            meter: watch.meter("checking this sentence", "use fewer variables, or tie each to another by a relation"),
        })
    }

    pub fn truth(&mut self, at: At) -> Result<Truth> {
        match &self.steps[at] {
            Step::Test(test, arguments) => {
                self.meter.spend(STEPS_PER_TEST)?;
                Ok(match self.world.meanings[*test] {
                    Meaning::Member => self.cells.truth(Cell { set: arguments[1], element: self.values[arguments[0]] }),
                    _ => Truth::Known(self.world.passes(*test, arguments, &self.values)),
                })
            }
            Step::Not(inner) => Ok(self.truth(*inner)?.negated()),
            Step::All(steps) => {
                let mut all = Truth::Known(true);
                for &step in steps {
                    match self.truth(step)? {
                        Truth::Known(false) => return Ok(Truth::Known(false)),
                        truth => all = all.or_open(truth),
                    }
                }
                Ok(all)
            }
            Step::Iff([left, right]) => Ok(match self.truth(*left)? {
                Truth::Known(true) => self.truth(*right)?,
                Truth::Known(false) => self.truth(*right)?.negated(),
                open => open,
            }),
            Step::SomeElement(choice) => {
                let key = choice.remembered_by.map(|given| (at, given.map_or(0, |variable| self.values[variable])));
                if let Some(&truth) = key.and_then(|key| self.remembered.get(&key)) {
                    return Ok(truth);
                }
                let truth = with_stack(|| self.find_element(choice))?;
                self.remembered.extend(key.map(|key| (key, truth)));
                Ok(truth)
            }
            Step::SomeSets(sets, then) => with_stack(|| self.find_sets(sets, *then)),
        }
    }

    fn candidates(&self, choice: &Choice) -> Result<Elements<'a>> {
        self.meter.spend(STEPS_PER_CHOICE)?;
        Ok(self.world.candidates(&choice.guards, &self.values))
    }

    /// If it is true, the variable is left with the element that made it so.
    fn find_element(&mut self, choice: &Choice) -> Result<Truth> {
        let mut some = Truth::Known(false);
        for element in self.candidates(choice)? {
            self.values[choice.variable] = element;
            match self.truth(choice.then)? {
                Truth::Known(true) => return Ok(Truth::Known(true)),
                truth => some = some.or_open(truth),
            }
        }
        Ok(some)
    }

    /// If it is true, the sets are left with the members that made it so.
    fn find_sets(&mut self, sets: &[Id], then: At) -> Result<Truth> {
        self.meter.spend(STEPS_PER_CHOICE + sets.len() * self.world.size())?;
        let trail = &mut self.cells.open(sets, self.world.size());
        // Each guess left an element out. It comes with the length of the trail before it.
        let mut guesses = Vec::new();
        loop {
            match self.truth_once_forced(then, trail)? {
                Truth::Open(cell) if sets.contains(&cell.set) => {
                    if guesses.is_empty() && self.holds_of_least_sets(then, trail)? {
                        return Ok(Truth::Known(true));
                    }
                    guesses.push((trail.filled.len(), cell));
                    self.cells.fill(cell, false, trail);
                }
                Truth::Known(false) if let Some((kept, cell)) = guesses.pop() => {
                    self.cells.undo(kept, trail);
                    self.cells.fill(cell, true, trail);
                }
                truth => return Ok(truth),
            }
        }
    }

    /// Tries the sets with no more members than are forced, which settles closures such as dominance without guessing.
    fn holds_of_least_sets(&mut self, then: At, trail: &mut Trail<'_>) -> Result<bool> {
        let kept = trail.filled.len();
        self.meter.spend(trail.sets.len() * self.world.size())?;
        self.cells.exclude_the_rest(trail);
        let holds = self.truth(then)? == Truth::Known(true);
        if !holds {
            self.cells.undo(kept, trail);
        }
        Ok(holds)
    }

    fn truth_once_forced(&mut self, at: At, trail: &mut Trail<'_>) -> Result<Truth> {
        loop {
            let filled = trail.filled.len();
            if !self.force(at, true, trail)? {
                return Ok(Truth::Known(false));
            }
            if trail.filled.len() == filled {
                return self.truth(at);
            }
        }
    }

    /// Fills cells that a step needs in order to have the wanted truth. False if it cannot have it.
    fn force(&mut self, at: At, wanted: bool, trail: &mut Trail<'_>) -> Result<bool> {
        match &self.steps[at] {
            Step::Not(inner) => self.force(*inner, !wanted, trail),
            Step::All(steps) => self.force_cases(steps.iter().map(|&step| (step, None)), wanted, wanted, trail),
            Step::SomeElement(choice) if choice.remembered_by.is_none() => {
                let cases = self.candidates(choice)?.map(|element| (choice.then, Some((choice.variable, element))));
                with_stack(|| self.force_cases(cases, !wanted, wanted, trail))
            }
            Step::Iff([left, right]) => match (self.truth(*left)?, self.truth(*right)?) {
                (Truth::Known(known), _) => self.force(*right, known == wanted, trail),
                (_, Truth::Known(known)) => self.force(*left, known == wanted, trail),
                _ => Ok(true),
            },
            step => {
                let truth = self.truth(at)?;
                if let (Step::Test(..), Truth::Open(cell)) = (step, truth)
                    && trail.sets.contains(&cell.set)
                {
                    self.cells.fill(cell, wanted, trail);
                }
                Ok(truth != Truth::Known(!wanted))
            }
        }
    }

    /// Forces `every` case to the wanted truth, or else some case, which is possible once only one is left.
    fn force_cases(
        &mut self,
        cases: impl Iterator<Item = Case>,
        every: bool,
        wanted: bool,
        trail: &mut Trail<'_>,
    ) -> Result<bool> {
        let mut open = None;
        for case in cases {
            let step = self.enter(case);
            if every {
                if !self.force(step, wanted, trail)? {
                    return Ok(false);
                }
                continue;
            }
            match self.truth(step)? {
                Truth::Known(truth) if truth != wanted => {}
                Truth::Open(_) if open.is_none() => open = Some(case),
                _ => return Ok(true),
            }
        }
        let Some(only) = open else { return Ok(every) };
        let step = self.enter(only);
        self.force(step, wanted, trail)
    }

    fn enter(&mut self, (step, value): Case) -> At {
        if let Some((variable, element)) = value {
            self.values[variable] = element;
        }
        step
    }

    /// Adds the values that give a step the truth that it has, as far as single values can show that.
    pub fn explain(&mut self, at: At, truth: bool, values: &mut Vec<(Id, Vec<usize>)>) -> Result<()> {
        match &self.steps[at] {
            Step::Not(inner) => self.explain(*inner, !truth, values)?,
            Step::All(steps) => {
                for &step in steps {
                    if truth {
                        self.explain(step, true, values)?;
                    } else if self.truth(step)? == Truth::Known(false) {
                        return self.explain(step, false, values);
                    }
                }
            }
            Step::SomeElement(choice) if truth => {
                self.find_element(choice)?;
                values.push((choice.variable, vec![self.values[choice.variable]]));
                with_stack(|| self.explain(choice.then, true, values))?;
            }
            Step::SomeSets(sets, then) if truth => {
                self.find_sets(sets, *then)?;
                values.extend(sets.iter().map(|&set| (set, self.cells.members(set))));
                with_stack(|| self.explain(*then, true, values))?;
            }
            Step::Test(..) | Step::Iff(_) | Step::SomeElement(_) | Step::SomeSets(..) => {}
        }
        Ok(())
    }
}

/// A step, perhaps with the element that a variable has in it.
type Case = (At, Option<(Id, usize)>);
