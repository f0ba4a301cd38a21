//! A function from words to words, as a sequence of named steps.

use super::learned::Learned;
use super::rule::Rule;
use super::step::{Action, FunctionStep};
use super::transducer::Transducer;
use crate::alphabet::{Alphabet, Slot};
use crate::phrase::grouped;
use crate::{Error, ErrorKind, Result, Watch};
use std::sync::Arc;

pub const MAX_STEPS: usize = 10_000;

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

    /// Whether a word may have several outputs.
    pub fn is_optional(&self) -> bool {
        self.steps.iter().any(FunctionStep::is_optional)
    }

    /// This function, and `next` on its output.
    pub fn then(&self, next: &Self) -> Result<Self> {
        self.then_all(std::slice::from_ref(next))
    }

    /// This function, and then each of the others in turn. Each step is copied once.
    pub fn then_all(&self, others: &[Self]) -> Result<Self> {
        others.iter().try_for_each(|other| self.alphabet.expect_same_symbols(&other.alphabet))?;
        let all = || [self].into_iter().chain(others);
        if all().map(|function| function.steps.len()).sum::<usize>() > MAX_STEPS {
            let message = format!("a sequence has at most {} rules", grouped(MAX_STEPS));
            return Err(Error::of_kind(ErrorKind::Limit, message));
        }
        Ok(Self { alphabet: self.alphabet.clone(), steps: all().flat_map(Self::steps).cloned().collect() })
    }

    /// The function with each of its rules on a tier.
    pub fn on(&self, tier: &Slot, watch: &Watch) -> Result<Self> {
        let on_tier = |(index, step): (usize, &FunctionStep)| {
            let title = step.name.as_ref().map_or_else(|| format!("step {}", index + 1), |name| format!("`{name}`"));
            let Action::Rule(rule) = &step.action else {
                return Err(Error::new(format!("only rules go on a tier, and {title} is a machine"))
                    .with_help("leave it outside the brackets, as in `(f then g) on V then machine`"));
            };
            let rule = rule.on(tier, watch).map_err(|error| {
                let named = Error::of_kind(error.kind(), format!("in {title}, {}", error.message()));
                error.help().into_iter().fold(named, Error::with_help)
            })?;
            Ok(FunctionStep { name: step.name.clone(), action: Action::Rule(Arc::new(rule)) })
        };
        let steps = self.steps.iter().enumerate().map(on_tier).collect::<Result<_>>()?;
        Ok(Self { alphabet: self.alphabet.clone(), steps })
    }
}
