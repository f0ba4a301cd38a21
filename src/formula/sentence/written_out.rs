//! A claim with each predicate replaced by its body.

use super::claim::{Claim, Predicate, Shape, Variable};
use std::sync::Arc;

/// Each variable that is in reach, with what it is now called. Later ones hide earlier ones.
type Renaming = Vec<(Variable, Variable)>;

type IsKept<'a> = dyn Fn(&Arc<Predicate>) -> bool + 'a;

impl Claim {
    /// The same claim without calls, but for those of predicates that are `kept`.
    /// A variable that would hide another gets a number: `y` becomes `y2`.
    #[must_use]
    pub fn written_out(&self, free: &[Variable], is_kept: &IsKept<'_>) -> Self {
        self.renamed(&mut free.iter().map(|variable| (variable.clone(), variable.clone())).collect(), is_kept)
    }

    fn renamed(&self, renaming: &mut Renaming, is_kept: &IsKept<'_>) -> Self {
        let outer = renaming.len();
        let now_called = |variable: &Variable| {
            let entry = renaming.iter().rfind(|(written, _)| written == variable);
            entry.map_or(variable, |(_, called)| called).clone()
        };
        let claim = match self.shape() {
            Shape::Closed(_) => self.clone(),
            Shape::Related(relation, variables) => {
                self.reworded(Shape::Related(relation.clone(), variables.iter().map(now_called).collect()))
            }
            Shape::Equal(pair) => self.reworded(Shape::Equal(pair.each_ref().map(now_called))),
            Shape::Member(pair) => self.reworded(Shape::Member(pair.each_ref().map(now_called))),
            Shape::Not(inner) => self.reworded(Shape::Not(inner.renamed(renaming, is_kept))),
            Shape::Joined(connective, operands) => {
                let operands = operands.iter().map(|operand| operand.renamed(renaming, is_kept)).collect();
                self.reworded(Shape::Joined(*connective, operands))
            }
            Shape::Call(predicate, arguments) if is_kept(predicate) => {
                self.reworded(Shape::Call(predicate.clone(), arguments.iter().map(now_called).collect()))
            }
            Shape::Call(predicate, arguments) => {
                let arguments: Vec<Variable> = arguments.iter().map(now_called).collect();
                renaming.extend(predicate.parameters.iter().cloned().zip(arguments));
                predicate.body.renamed(renaming, is_kept)
            }
            Shape::Quantified(quantifier, variables, body) => {
                let variables = variables.iter().map(|variable| bind(variable, renaming)).collect();
                self.reworded(Shape::Quantified(*quantifier, variables, body.renamed(renaming, is_kept)))
            }
        };
        renaming.truncate(outer);
        claim
    }
}

/// Gives a variable a name that no other in reach has.
fn bind(variable: &Variable, renaming: &mut Renaming) -> Variable {
    let mut called = variable.clone();
    let mut number = 1;
    while renaming.iter().any(|(_, taken)| *taken == called) {
        number += 1;
        called = Variable::new(&format!("{}{number}", variable.name()));
    }
    renaming.push((variable.clone(), called.clone()));
    called
}
