//! Logic as it is written.

use crate::alphabet::{Alphabet, Slot};
use crate::automaton::{Automaton, Connective};
use crate::formula::domain::Domain;
use crate::formula::subject::Subject;
use crate::structure::{Link, OwnSignature};
use crate::{Result, Watch};
use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable(Arc<str>);

impl Variable {
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    /// As they are typed: `x, y`.
    pub fn list(variables: &[Self]) -> String {
        variables.iter().map(Self::name).collect::<Vec<_>>().join(", ")
    }

    pub fn is_set(&self) -> bool {
        self.0.starts_with(char::is_uppercase)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Exists,
    Forall,
}

#[derive(Clone, Debug)]
pub enum Relation {
    Slot(Slot),
    /// In an own structure it is the relation of the link's name.
    Link(Link),
    /// It is found by name and arity, so it serves every signature that has it.
    Own {
        name: Arc<str>,
        /// The signature from which the name was known.
        signature: Arc<OwnSignature>,
        /// What the same name means in a word, if it is a symbol, class or label too.
        in_words: Option<Slot>,
    },
}

impl Relation {
    /// The symbols of which it holds in a word, if it is unary there.
    pub fn slot(&self) -> Option<&Slot> {
        match self {
            Self::Slot(slot) => Some(slot),
            Self::Link(_) => None,
            Self::Own { in_words, .. } => in_words.as_ref(),
        }
    }

    fn domain(&self) -> Domain {
        match self {
            Self::Slot(slot) => Domain::Words(slot.alphabet().clone()),
            Self::Link(_) => Domain::Any,
            Self::Own { in_words: Some(slot), .. } => Domain::Either(slot.alphabet().clone()),
            Self::Own { in_words: None, .. } => Domain::Own,
        }
    }
}

/// A formula inside a sentence, such as a pattern. It has no variables.
/// This is a trait because formulas hold sentences in turn.
pub trait Closed: Any + Debug + Send + Sync {
    fn about(&self) -> Domain;
    fn measure(&self) -> Measure;
    fn holds_of(&self, subject: Subject<'_>, watch: &Watch) -> Result<bool>;
    fn automaton(&self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton>;
}

/// What a claim amounts to with its predicates and formulas written out.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub depth: usize,
    pub literals: u64,
    /// Those of a formula inside it are that formula's own, and do not count.
    pub variables: u64,
    /// Whether its form alone shows that its language is star-free.
    pub is_first_order: bool,
    pub has_notation: bool,
    pub has_source: bool,
}

impl Measure {
    const ATOM: Self =
        Self { depth: 0, literals: 1, variables: 0, is_first_order: true, has_notation: true, has_source: true };

    fn beside(self, other: Self) -> Self {
        Self {
            depth: self.depth.max(other.depth),
            literals: self.literals.saturating_add(other.literals),
            variables: self.variables.saturating_add(other.variables),
            is_first_order: self.is_first_order && other.is_first_order,
            has_notation: self.has_notation && other.has_notation,
            has_source: self.has_source && other.has_source,
        }
    }
}

#[derive(Debug)]
pub struct Predicate {
    pub name: Arc<str>,
    pub parameters: Vec<Variable>,
    pub body: Claim,
}

/// The top of a claim.
#[derive(Clone, Debug)]
pub enum Shape {
    Related(Relation, Vec<Variable>),
    Equal([Variable; 2]),
    /// An element, and the set that has it.
    Member([Variable; 2]),
    Closed(Arc<dyn Closed>),
    Call(Arc<Predicate>, Vec<Variable>),
    Not(Claim),
    /// `implies` groups to the right. With no operands `and` is true and `or` is false.
    Joined(Connective, Vec<Claim>),
    Quantified(Quantifier, Vec<Variable>, Claim),
}

impl Shape {
    /// The claims directly below this one; for a call, the predicate's body.
    pub fn operands(&self) -> &[Claim] {
        match self {
            Self::Related(..) | Self::Equal(_) | Self::Member(_) | Self::Closed(_) => &[],
            Self::Call(predicate, _) => std::slice::from_ref(&predicate.body),
            Self::Not(inner) | Self::Quantified(_, _, inner) => std::slice::from_ref(inner),
            Self::Joined(_, operands) => operands,
        }
    }

    fn domain(&self) -> Result<Domain> {
        match self {
            Self::Related(relation, _) => Ok(relation.domain()),
            Self::Closed(formula) => Ok(formula.about()),
            _ => self.operands().iter().try_fold(Domain::Any, |domain, operand| domain.join(operand.domain())),
        }
    }

    fn measure(&self) -> Measure {
        let Some(mut measure) = self.operands().iter().map(Claim::measure).reduce(Measure::beside) else {
            return if let Self::Closed(formula) = self { formula.measure() } else { Measure::ATOM };
        };
        measure.depth += if let Self::Joined(Connective::Iff, operands) = self { operands.len() - 1 } else { 1 };
        if let Self::Quantified(_, variables, _) = self {
            measure.variables = measure.variables.saturating_add(variables.len() as u64);
            measure.is_first_order &= !variables.iter().any(Variable::is_set);
        }
        measure
    }
}

/// A piece of logic, perhaps with free variables. Cloning it shares it.
#[derive(Clone, Debug)]
pub struct Claim(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    shape: Shape,
    domain: Domain,
    measure: Measure,
}

impl Claim {
    /// Fails if the operands are about different things.
    pub fn new(shape: Shape) -> Result<Self> {
        Ok(Self(Arc::new(Shared { domain: shape.domain()?, measure: shape.measure(), shape })))
    }

    /// A claim that means what this one does in other words, and so is about the same things.
    pub(super) fn reworded(&self, shape: Shape) -> Self {
        Self(Arc::new(Shared { domain: self.domain().clone(), measure: self.measure(), shape }))
    }

    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub fn domain(&self) -> &Domain {
        &self.0.domain
    }

    pub fn measure(&self) -> Measure {
        self.0.measure
    }

    /// The top of this claim and of all those inside it and its predicates. A shared one comes once.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        let mut pending = vec![self];
        let mut seen = rustc_hash::FxHashSet::default();
        std::iter::from_fn(move || {
            let shape = pending.pop()?.shape();
            pending.extend(shape.operands().iter().rev().filter(|operand| seen.insert(Arc::as_ptr(&operand.0))));
            Some(shape)
        })
    }
}
