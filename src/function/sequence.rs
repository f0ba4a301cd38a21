//! A function from words to words, as a sequence of named steps.

use super::direction::Direction;
use super::learned::Learned;
use super::no_output::{NoOutput, expect_modest_growth, quoted};
use super::rule::Rule;
use super::transducer::Transducer;
use crate::alphabet::{Alphabet, Symbol};
use crate::phrase::grouped;
use crate::{Error, ErrorKind, Result, Watch};
use std::borrow::Cow;
use std::sync::Arc;

pub const MAX_STEPS: usize = 10_000;
/// The share of the limits that looking for a deterministic machine to show may use, in each direction.
const SHARE_FOR_SHOWING: f64 = 0.1;

/// What a step does.
#[derive(Clone, Debug)]
pub enum Action {
    Rule(Arc<Rule>),
    Transducer(Arc<Transducer>),
    Learned(Arc<Learned>),
}

#[derive(Clone, Debug)]
pub struct FunctionStep {
    pub name: Option<Arc<str>>,
    pub action: Action,
}

impl FunctionStep {
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        match &self.action {
            Action::Rule(rule) => rule.apply(word),
            Action::Transducer(machine) => machine.apply(word),
            Action::Learned(learned) => learned.apply(word),
        }
    }

    pub fn transducer(&self, watch: &Watch) -> Result<Arc<Transducer>> {
        match &self.action {
            Action::Rule(rule) => rule.transducer(watch).map(Arc::new),
            Action::Transducer(machine) => Ok(machine.clone()),
            Action::Learned(learned) => learned.transducer(watch).map(Arc::new),
        }
    }
}

/// Steps, each of which takes the output of the one before. It is cheap to clone, and may be partial.
#[derive(Clone, Debug)]
pub struct Function {
    alphabet: Arc<Alphabet>,
    steps: Arc<[FunctionStep]>,
}

impl From<Rule> for Function {
    fn from(rule: Rule) -> Self {
        Self::of(rule.alphabet().clone(), Action::Rule(Arc::new(rule)))
    }
}

impl From<Transducer> for Function {
    fn from(machine: Transducer) -> Self {
        Self::of(machine.alphabet().clone(), Action::Transducer(Arc::new(machine)))
    }
}

impl From<Learned> for Function {
    fn from(learned: Learned) -> Self {
        Self::of(learned.alphabet().clone(), Action::Learned(Arc::new(learned)))
    }
}

impl Function {
    fn of(alphabet: Arc<Alphabet>, action: Action) -> Self {
        Self { alphabet, steps: Arc::new([FunctionStep { name: None, action }]) }
    }

    /// The function of no steps, which changes nothing.
    pub fn identity(alphabet: &Arc<Alphabet>) -> Self {
        Self { alphabet: alphabet.clone(), steps: Arc::new([]) }
    }

    /// Gives a function of one step the name that derivations show. In a longer one the steps keep theirs.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        match &self.steps[..] {
            [only] => {
                Self { steps: Arc::new([FunctionStep { name: Some(name.into()), ..only.clone() }]), ..self.clone() }
            }
            _ => self.clone(),
        }
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn steps(&self) -> &[FunctionStep] {
        &self.steps
    }

    /// The machines, if this is just what SOSFIA returned.
    pub fn learned(&self) -> Option<&Learned> {
        match &self.steps[..] {
            [FunctionStep { action: Action::Learned(learned), .. }] => Some(learned),
            _ => None,
        }
    }

    /// This function, and `next` on its output.
    pub fn then(&self, next: &Self) -> Result<Self> {
        self.alphabet.expect_same_symbols(&next.alphabet)?;
        if self.steps.len() + next.steps.len() > MAX_STEPS {
            let message = format!("a sequence has at most {} rules", grouped(MAX_STEPS));
            return Err(Error::of_kind(ErrorKind::Limit, message));
        }
        Ok(Self { alphabet: self.alphabet.clone(), steps: self.steps.iter().chain(&*next.steps).cloned().collect() })
    }

    /// The output for a word, or why there is none.
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        let mut form = Cow::Borrowed(word);
        for step in self.steps() {
            form = Cow::Owned(step.apply(&form)?);
            expect_modest_growth(word, &form)?;
        }
        Ok(form.into_owned())
    }

    /// The word after each step, up to the first step that has no output.
    pub fn derivation(&self, word: &[Symbol]) -> Vec<Result<Vec<Symbol>, NoOutput>> {
        let mut forms: Vec<Result<Vec<Symbol>, NoOutput>> = Vec::new();
        for step in self.steps() {
            let Ok(form) = forms.last().map_or(Ok(word), |form| form.as_deref()) else { break };
            forms.push(step.apply(form).and_then(|output| expect_modest_growth(word, &output).map(|()| output)));
        }
        forms
    }

    /// The output for a word, or an error that names the word, the step and the cause.
    pub fn output(&self, word: &[Symbol]) -> Result<Vec<Symbol>> {
        self.apply(word).map_err(|_| self.failure(word))
    }

    /// The error for a word that has no output.
    pub fn failure(&self, word: &[Symbol]) -> Error {
        let forms = self.derivation(word);
        let word = quoted(&self.alphabet, word);
        let Some((Err(cause), step)) = forms.iter().zip(self.steps()).next_back() else {
            return Error::new(format!("there is no output for {word}"));
        };
        let subject = step.name.as_ref().map_or_else(|| "there is".to_owned(), |name| format!("`{name}` has"));
        Error::new(format!("{subject} no output for {word}: {cause}")).with_help(cause.help())
    }

    /// All steps as one transducer.
    pub fn transducer(&self, watch: &Watch) -> Result<Arc<Transducer>> {
        let Some((first, rest)) = self.steps.split_first() else {
            return Ok(Arc::new(Transducer::identity(&self.alphabet)));
        };
        let mut so_far = first.transducer(watch)?;
        for step in rest {
            let next = step.transducer(watch)?;
            so_far = Arc::new(so_far.then(&next, watch)?);
        }
        Ok(so_far)
    }

    /// A deterministic machine for words read in this direction, if there is one. A function that is
    /// such a machine keeps its states; any other gets the fewest.
    pub fn deterministic(&self, direction: Direction, watch: &Watch) -> Result<Option<Arc<Transducer>>> {
        let machine = self.transducer(watch)?;
        let machine = if direction == Direction::Leftward { Arc::new(machine.reversed()) } else { machine };
        let is_machine = match &self.steps[..] {
            [FunctionStep { action: Action::Transducer(_), .. }] => true,
            _ => {
                self.learned().is_some_and(|learned| learned.machines().iter().all(|machine| machine.feature.is_none()))
            }
        };
        if is_machine && machine.is_deterministic() {
            return Ok(Some(machine));
        }
        Ok(machine.minimal(watch)?.map(Arc::new))
    }

    /// The transducer to show or save. It is deterministic from the left if it can be, else from the right if it can be.
    pub fn machine(&self, watch: &Watch) -> Result<Arc<Transducer>> {
        let attempt = |direction| watch.attempt(SHARE_FOR_SHOWING, |watch| self.deterministic(direction, watch));
        if let Ok(Some(machine)) = attempt(Direction::Rightward)? {
            return Ok(machine);
        }
        if let Ok(Some(machine)) = attempt(Direction::Leftward)? {
            return Ok(Arc::new(machine.reversed()));
        }
        self.transducer(watch)
    }
}
