//! The normal form: tests, `iff` and blocks, each perhaps negated.
//!
//! A *block* says that its variables have values for which all its conjuncts hold. So `and` is a block without
//! variables, and `or`, `implies` and `forall` are negated blocks. A block inside another is merged into it, and
//! predicates are written out, which leaves each engine free to take the variables in the order that suits it.

use super::claim::{Claim, Closed, Quantifier, Relation, Shape, Variable};
use crate::automaton::Connective;
use crate::{Error, Result};
use std::sync::Arc;

/// A variable's number. Each quantifier has its own, and an outer one has the lower.
pub(super) type Id = usize;

#[derive(Debug)]
pub(super) enum Test {
    Related(Relation),
    Equal,
    Member,
    Closed(Arc<dyn Closed>),
}

#[derive(Debug)]
pub(super) enum Core {
    /// The index of a test, and its arguments.
    Test(usize, Vec<Id>),
    Iff([Part; 2]),
    Block(Vec<Id>, Vec<Part>),
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub positive: bool,
    pub core: Arc<Core>,
    /// Sorted.
    pub free: Arc<[Id]>,
}

impl Part {
    fn new(core: Core) -> Self {
        let free_in = |parts: &[Self]| parts.iter().flat_map(|part| part.free.iter().copied()).collect();
        let (mut free, bound): (Vec<Id>, &[Id]) = match &core {
            Core::Test(_, arguments) => (arguments.clone(), &[]),
            Core::Iff(sides) => (free_in(sides), &[]),
            Core::Block(variables, conjuncts) => (free_in(conjuncts), variables),
        };
        free.sort_unstable();
        free.dedup();
        free.retain(|variable| bound.binary_search(variable).is_err());
        Self { positive: true, free: free.into(), core: Arc::new(core) }
    }

    pub fn block(variables: Vec<Id>, conjuncts: impl IntoIterator<Item = Self>) -> Self {
        let (variables, mut conjuncts) = merged(variables, conjuncts);
        if variables.is_empty() && conjuncts.len() == 1 {
            return conjuncts.remove(0);
        }
        Self::new(Core::Block(variables, conjuncts))
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        Self { positive: !self.positive, ..self.clone() }
    }

    /// The parts of which one must hold, if this is an `or`.
    pub fn disjuncts(&self) -> Option<Vec<Self>> {
        let Core::Block(variables, conjuncts) = &*self.core else { return None };
        (!self.positive && variables.is_empty()).then(|| conjuncts.iter().map(Self::negated).collect())
    }
}

/// The sorted variables and the conjuncts of a block, with those of the blocks among its conjuncts.
pub(super) fn merged(mut variables: Vec<Id>, parts: impl IntoIterator<Item = Part>) -> (Vec<Id>, Vec<Part>) {
    let mut conjuncts = Vec::new();
    for part in parts {
        match &*part.core {
            Core::Block(inner_variables, inner_conjuncts) if part.positive => {
                variables.extend(inner_variables);
                conjuncts.extend_from_slice(inner_conjuncts);
            }
            _ => conjuncts.push(part),
        }
    }
    variables.sort_unstable();
    (variables, conjuncts)
}

/// What the numbers in a normal form stand for.
#[derive(Debug, Default)]
pub(super) struct Legend {
    pub tests: Vec<Test>,
    pub variables: Vec<Variable>,
    /// For each variable, whether the sentence itself binds it, and not one of its predicates. Reasons name only those.
    pub is_shown: Vec<bool>,
}

#[derive(Debug)]
pub(super) struct Normal {
    pub top: Part,
    pub legend: Legend,
}

/// The variables in reach. Later ones hide earlier ones.
#[derive(Default)]
struct Reach<'a> {
    bound: Vec<(&'a Variable, Id)>,
    is_in_predicate: bool,
}

impl Reach<'_> {
    fn numbers(&self, variables: &[Variable]) -> Result<Vec<Id>> {
        let number = |variable: &Variable| match self.bound.iter().rfind(|(bound, _)| *bound == variable) {
            Some(&(_, number)) => Ok(number),
            None => Err(Error::new(format!("the variable `{}` has no quantifier", variable.name()))),
        };
        variables.iter().map(number).collect()
    }
}

impl Normal {
    pub fn of(claim: &Claim) -> Result<Self> {
        let mut legend = Legend::default();
        Ok(Self { top: legend.part(claim, &mut Reach::default())?, legend })
    }
}

impl Legend {
    pub fn is_set(&self, variable: Id) -> bool {
        self.variables[variable].is_set()
    }

    fn part<'a>(&mut self, claim: &'a Claim, reach: &mut Reach<'a>) -> Result<Part> {
        Ok(match claim.shape() {
            Shape::Related(relation, arguments) => {
                self.test(Test::Related(relation.clone()), reach.numbers(arguments)?)
            }
            Shape::Equal(pair) => self.test(Test::Equal, reach.numbers(pair)?),
            Shape::Member(pair) => self.test(Test::Member, reach.numbers(pair)?),
            Shape::Closed(formula) => self.test(Test::Closed(formula.clone()), Vec::new()),
            Shape::Call(predicate, arguments) => {
                let bound = predicate.parameters.iter().zip(reach.numbers(arguments)?).collect();
                self.part(&predicate.body, &mut Reach { bound, is_in_predicate: true })?
            }
            Shape::Not(inner) => self.part(inner, reach)?.negated(),
            Shape::Joined(connective, operands) => {
                joined(*connective, operands.iter().map(|operand| self.part(operand, reach)).collect::<Result<_>>()?)
            }
            Shape::Quantified(quantifier, variables, body) => {
                let outer = reach.bound.len();
                let numbers: Vec<Id> = (self.variables.len()..).take(variables.len()).collect();
                self.variables.extend_from_slice(variables);
                self.is_shown.resize(self.variables.len(), !reach.is_in_predicate);
                reach.bound.extend(variables.iter().zip(numbers.iter().copied()));
                let body = self.part(body, reach)?;
                reach.bound.truncate(outer);
                match quantifier {
                    Quantifier::Exists => Part::block(numbers, [body]),
                    Quantifier::Forall => Part::block(numbers, [body.negated()]).negated(),
                }
            }
        })
    }

    fn test(&mut self, test: Test, arguments: Vec<Id>) -> Part {
        self.tests.push(test);
        Part::new(Core::Test(self.tests.len() - 1, arguments))
    }
}

fn joined(connective: Connective, mut operands: Vec<Part>) -> Part {
    match connective {
        Connective::And => Part::block(Vec::new(), operands),
        Connective::Or => Part::block(Vec::new(), operands.iter().map(Part::negated)).negated(),
        Connective::Implies => {
            let denial = operands.pop().map(|conclusion| conclusion.negated());
            Part::block(Vec::new(), operands.into_iter().chain(denial)).negated()
        }
        Connective::Iff => {
            let chain = operands.into_iter().reduce(|left, right| Part::new(Core::Iff([left, right])));
            chain.unwrap_or_else(|| Part::block(Vec::new(), []))
        }
    }
}
