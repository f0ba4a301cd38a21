//! Connectives, tiers, sums and `then`.

use super::evaluate::Evaluator;
use crate::alphabet::{Sign, Slot};
use crate::formula::{Domain, Formula, Node};
use crate::function::Function;
use crate::structure::Signature;
use crate::syntax::tree::{Connective, Expression, Form};
use crate::syntax::{Span, too_deep};
use crate::value::{Context, Value};
use crate::watch::MAX_NESTING;
use crate::{Error, Limit, Result};
use std::sync::Arc;

/// A term of a sum, and where it is written.
struct Term {
    sign: Sign,
    value: Value,
    span: Span,
}

/// A truth value with the reason of the operand that decided it.
fn verdict(truth: bool, deciding: &Value) -> Value {
    deciding.reason().map_or_else(|| truth.into(), |reason| Value::Explained(Arc::new(truth.into()), reason.clone()))
}

/// The truth of a connective over truth values, and the index of the operand that decided it.
fn truth_of(connective: Connective, truths: &[bool]) -> (bool, usize) {
    let last = truths.len() - 1;
    let first_that_is = |wanted: bool, among: usize| truths[..among].iter().position(|&truth| truth == wanted);
    match connective {
        Connective::Or => first_that_is(true, last).map_or((truths[last], last), |index| (true, index)),
        Connective::Implies => first_that_is(false, last).map_or((truths[last], last), |index| (true, index)),
        Connective::Iff => (truths.iter().fold(true, |so_far, &truth| so_far == truth), last),
        _ => first_that_is(false, last).map_or((truths[last], last), |index| (false, index)),
    }
}

impl Evaluator<'_> {
    /// Names let a formula double with each line, so its size is limited as well as its depth.
    fn within_limits(&self, formula: Formula) -> Result<Formula> {
        let watch = &self.scope.context.watch;
        let advice = "use each named part fewer times";
        watch.within(Limit::Items, formula.literal_count(), "writing out this formula's literals", advice)?;
        if formula.depth() > MAX_NESTING { Err(too_deep()) } else { Ok(formula) }
    }

    /// An operand as a formula. A structure given by name keeps it, for reports to cite.
    pub(super) fn operand(&self, value: &Value, written: &Expression) -> Result<Formula> {
        let formula: Formula = self.read(value, written, self.scope.context)?;
        Ok(match &written.node {
            Form::Name(name) if formula.name().is_none() => formula.named(name),
            _ => formula,
        })
    }

    pub(super) fn negation(&self, inner: &Expression) -> Result<Value> {
        let value = self.value(inner)?;
        match value.as_truth() {
            Some(truth) => Ok(verdict(!truth, &value)),
            None => self.within_limits(self.operand(&value, inner)?.negated()).map(Value::Formula),
        }
    }

    pub(super) fn on_tier(&self, inner: &Expression, tier: Slot) -> Result<Value> {
        let value = self.value(inner)?;
        let of_tier = Domain::Words(tier.alphabet().clone());
        if let Value::Signature(signature) = &value
            && let Signature::Word(signature) = &**signature
        {
            signature.alphabet().expect_same_symbols(tier.alphabet())?;
            return Ok(Value::Signature(Arc::new(Signature::Word(signature.clone().on(tier)))));
        }
        if let Value::Function(function) = value.plain() {
            return function.on(&tier, &self.scope.context.watch).map(Value::Function);
        }
        let formula = self.operand(&value, inner)?;
        formula.domain().join(&of_tier)?;
        self.within_limits(formula.on(tier)).map(Value::Formula)
    }

    pub(super) fn connection(&self, connective: Connective, operands: &[Expression]) -> Result<Value> {
        let context = self.scope.context;
        let values = operands.iter().map(|operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        let written = || values.iter().zip(operands);
        if connective == Connective::Then {
            let steps = written().map(|(value, operand)| self.read::<Function>(value, operand, context));
            let steps = steps.collect::<Result<Vec<_>>>()?;
            let (first, rest) = steps.split_first().ok_or_else(|| Error::new("`then` joins functions"))?;
            return first.then_all(rest).map(Value::Function);
        }
        if let Some(truths) = values.iter().map(Value::as_truth).collect::<Option<Vec<bool>>>() {
            let (truth, deciding) = truth_of(connective, &truths);
            return Ok(verdict(truth, &values[deciding]));
        }
        let mut parts = Vec::new();
        let mut domain = Domain::Any;
        for (value, operand) in written() {
            let part = self.operand(value, operand)?;
            domain = self.scope.at(&operand.span, domain.join(part.domain()))?;
            parts.push(part);
        }
        let nest = |parts: Vec<Formula>, node: fn(Formula, Formula) -> Node| {
            let mut parts = parts.into_iter();
            let first = parts.next().unwrap_or_else(|| Formula::all(Vec::new()));
            parts.try_fold(first, |so_far, part| self.within_limits(node(so_far, part).into()))
        };
        let formula = match connective {
            Connective::Or => Formula::any(parts),
            Connective::Implies => {
                nest(parts.into_iter().rev().collect(), |conclusion, premise| Node::Implies(premise, conclusion))?
            }
            Connective::Iff => nest(parts, Node::Iff)?,
            _ => Formula::all(parts),
        };
        self.within_limits(formula).map(Value::Formula)
    }

    pub(super) fn sum(&self, terms: &[(Sign, Expression)]) -> Result<Value> {
        let term = |(sign, written): &(Sign, Expression)| {
            Ok(Term { sign: *sign, value: self.value(written)?, span: written.span.clone() })
        };
        let first = terms.first().map(term).transpose()?;
        if let Some(Term { value: Value::Alphabet(table), .. }) = &first {
            return self.table_sum(table, &terms[1..]);
        }
        let terms = first.map(Ok).into_iter().chain(terms.iter().skip(1).map(term)).collect::<Result<Vec<_>>>()?;
        let adds_items = |term: &Term| term.sign == Sign::Plus && matches!(term.value.plain(), Value::Collection(_));
        let mut runs = terms.chunk_by(|left, right| adds_items(left) && adds_items(right));
        let first = self.union(runs.next().ok_or_else(|| Error::new("a sum needs terms"))?)?;
        runs.try_fold(first, |total, run| self.continued(&total, run))
    }

    /// Joins halves, since adding one term at a time would copy the total for each. The run is not empty.
    fn union(&self, run: &[Term]) -> Result<Value> {
        match run.split_at(run.len().div_ceil(2)) {
            ([only], []) => Ok(only.value.clone()),
            (left, right) => self.continued(&self.union(left)?, right),
        }
    }

    /// The total after one more term, or after a run of collections that are all added.
    fn continued(&self, total: &Value, run: &[Term]) -> Result<Value> {
        self.scope.context.watch.check()?;
        self.scope.at(&run[0].span, add(total, run[0].sign, &self.union(run)?, self.scope.context))
    }
}

fn add(left: &Value, sign: Sign, right: &Value, context: &Context) -> Result<Value> {
    let context = context.meeting([left, right])?;
    Ok(match (left.plain(), sign, right.plain()) {
        (Value::Number(left), Sign::Plus, Value::Number(right)) => Value::Number(left.plus(right)),
        (Value::Number(left), Sign::Minus, Value::Number(right)) => Value::Number(left.minus(right)),
        (Value::Class(left), Sign::Plus, Value::Class(right)) => {
            Value::Class(Slot::class(left.alphabet(), left.symbols().union(right.symbols())))
        }
        (Value::Class(left), Sign::Minus, Value::Class(right)) => {
            Value::Class(Slot::class(left.alphabet(), left.symbols().difference(right.symbols())))
        }
        (Value::Collection(left), Sign::Plus, Value::Collection(right)) => {
            Value::Collection(left.union(right, &context)?)
        }
        (Value::Collection(left), Sign::Minus, Value::Collection(right)) => {
            Value::Collection(left.difference(right, &context)?)
        }
        _ => {
            return Err(Error::new(format!("`{}` cannot combine {} and {}", sign.as_char(), left.kind(), right.kind()))
                .with_help("it takes two numbers, two collections or two classes, such as `class {a b}`; formulas take `and` and `or`"));
        }
    })
}
