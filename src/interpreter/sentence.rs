//! Sentences and predicates: which variable each name means, and whether it is of the right sort.

use super::evaluate::Evaluator;
use crate::automaton::Connective;
use crate::formula::sentence::{Claim, Measure, Predicate, Quantifier, Relation, Sentence, Shape, Variable};
use crate::formula::{Atom, Domain, Formula};
use crate::phrase::counted;
use crate::structure::Link;
use crate::syntax::tree::{self, Argument, Expression, Form, Infix, Logic, Name};
use crate::syntax::{Spanned, too_deep};
use crate::value::Value;
use crate::watch::MAX_NESTING;
use crate::{Error, Limit, Result};
use std::sync::Arc;

/// The engines write a sentence's predicates out, so each atom or variable counts as this many items against the limit.
const ITEMS_PER_ATOM: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Element,
    Set,
}

impl Sort {
    fn of(variable: &Variable) -> Self {
        if variable.is_set() { Self::Set } else { Self::Element }
    }
}

impl Evaluator<'_> {
    /// A predicate, or a sentence as a formula.
    pub(super) fn logic(&self, logic: &Logic, written: &Expression) -> Result<Value> {
        if let Logic::Predicate { name, parameters, body } = logic {
            let parameters = self.binding(parameters)?;
            let body = self.claim(body, &parameters)?;
            return Ok(Value::Predicate(Arc::new(Predicate { name: name.node.as_str().into(), parameters, body })));
        }
        let sentence = Sentence::new(self.claim(written, &[])?, self.scope.context.alphabet.as_ref())?;
        Ok(Value::Formula(Atom::Sentence(Arc::new(sentence)).into()))
    }

    /// Outside a sentence, `a(x)` reads as a call. This is the error if it was meant as an atom.
    pub(super) fn expect_no_atom(&self, callee: &Expression, arguments: &[Argument]) -> Result<()> {
        let Some(Spanned { node: Form::Name(variable), span }) = arguments.first().map(|argument| &argument.value)
        else {
            return Ok(());
        };
        let is_relation = match &callee.node {
            Form::Name(name) => match self.scope.names.get(name) {
                Some(value) => matches!(value, Value::Predicate(_) | Value::Class(_)),
                // `f(data)` lacks a function, even where `f` is a symbol.
                None => !self.scope.names.contains_key(variable) && self.scope.is_relation(name, &callee.span),
            },
            form => matches!(form, Form::Class(_)),
        };
        if is_relation { Err(self.unbound(&Spanned { node: variable.clone(), span: span.clone() })) } else { Ok(()) }
    }

    /// `bound` holds the variables in reach.
    fn claim(&self, written: &Expression, bound: &[Variable]) -> Result<Claim> {
        let claim = self.shape(written, bound).and_then(Claim::new).and_then(|claim| self.small_enough(claim));
        self.scope.at(&written.span, claim)
    }

    fn small_enough(&self, claim: Claim) -> Result<Claim> {
        let Measure { literals, variables, depth, .. } = claim.measure();
        let items = literals.saturating_add(variables).saturating_mul(ITEMS_PER_ATOM);
        let advice = "use each predicate fewer times";
        self.scope.context.watch.within(Limit::Items, items, "writing out this sentence's atoms", advice)?;
        if depth > MAX_NESTING { Err(too_deep()) } else { Ok(claim) }
    }

    fn shape(&self, written: &Expression, bound: &[Variable]) -> Result<Shape> {
        match &written.node {
            Form::Not(inner) => Ok(Shape::Not(self.claim(inner, bound)?)),
            Form::Connect(connective, operands) if let Some(connective) = of_logic(*connective) => {
                self.joined(connective, operands, bound)
            }
            Form::Logic(logic) => match &**logic {
                Logic::Quantified { is_universal, variables, body } => {
                    let variables = self.binding(variables)?;
                    let body = self.claim(body, &[bound, &variables].concat())?;
                    let quantifier = if *is_universal { Quantifier::Forall } else { Quantifier::Exists };
                    Ok(Shape::Quantified(quantifier, variables, body))
                }
                Logic::Infix(sign, pair) => self.infix(*sign, pair, bound),
                Logic::Applied { head, arguments } => self.applied(head, arguments, written, bound),
                Logic::Predicate { .. } => self.closed(written),
            },
            Form::Name(name) if bound.contains(&Variable::new(name)) => {
                Err(Error::new(format!("`{name}` is a variable, which is not true or false by itself"))
                    .with_help("the atoms are `a(x)`, `x ◁ y`, `x < y`, `x = y`, `x != y` and `x in X`"))
            }
            Form::Call { callee, .. } if matches!(&callee.node, Form::Name(name) if !self.session.is_callable(name)) => {
                Err(Error::new("an atom needs one or more variables in its brackets, and nothing else")
                    .with_help("for example: a(x), or parent(x, y)"))
            }
            _ => self.closed(written),
        }
    }

    /// A formula inside a sentence. No variable reaches into it.
    fn closed(&self, written: &Expression) -> Result<Shape> {
        let formula: Formula = self.operand(&self.value(written)?, written)?;
        Ok(Shape::Closed(Arc::new(formula)))
    }

    fn joined(&self, connective: Connective, operands: &[Expression], bound: &[Variable]) -> Result<Shape> {
        let mut claims = Vec::new();
        let mut domain = Domain::Any;
        for operand in operands {
            let claim = self.claim(operand, bound)?;
            domain = self.scope.at(&operand.span, domain.join(claim.domain()))?;
            claims.push(claim);
        }
        Ok(Shape::Joined(connective, claims))
    }

    fn infix(&self, sign: Infix, [left, right]: &[Name; 2], bound: &[Variable]) -> Result<Shape> {
        let right_sort = if matches!(sign, Infix::In | Infix::NotIn) { Sort::Set } else { Sort::Element };
        let pair = [self.variable(left, Sort::Element, bound)?, self.variable(right, right_sort, bound)?];
        Ok(match sign {
            Infix::Successor => Shape::Related(Relation::Link(Link::Successor), pair.into()),
            Infix::Precedence => Shape::Related(Relation::Link(Link::Precedence), pair.into()),
            Infix::Equal => Shape::Equal(pair),
            Infix::NotEqual => Shape::Not(Claim::new(Shape::Equal(pair))?),
            Infix::In => Shape::Member(pair),
            Infix::NotIn => Shape::Not(Claim::new(Shape::Member(pair))?),
        })
    }

    fn applied(
        &self,
        head: &Spanned<tree::Slot>,
        arguments: &[Name],
        written: &Expression,
        bound: &[Variable],
    ) -> Result<Shape> {
        if let tree::Slot::Word(name) = &head.node {
            let value = self.scope.names.get(name);
            if let Some(Value::Predicate(predicate)) = value {
                return self.called(
                    predicate,
                    &Spanned { node: name.clone(), span: head.span.clone() },
                    arguments,
                    bound,
                );
            }
            let is_set = bound.iter().any(|variable| variable.is_set() && variable.name() == name);
            if is_set && !self.scope.is_relation(name, &head.span) {
                let message = format!("`{name}` is a set, which is not applied to a variable");
                return Err(self.scope.source.error(&head.span, message, format!("write `x in {name}`")));
            }
            // `reverse(f)` has the look of an atom.
            let is_value = |name: &Name| self.scope.names.contains_key(&name.node) && !is_bound(name, bound);
            if self.session.is_callable(name) && arguments.iter().all(is_value) {
                let named =
                    |name: &str, span: &_| Spanned { node: Form::Name(name.to_owned()), span: Clone::clone(span) };
                let arguments = arguments.iter().map(|it| Argument { option: None, value: named(&it.node, &it.span) });
                let call = Form::Call { callee: Box::new(named(name, &head.span)), arguments: arguments.collect() };
                return self.closed(&Spanned { node: call, span: written.span.clone() });
            }
        }
        let relation = self.scope.relation(head, arguments.len())?;
        let variables = arguments.iter().map(|argument| self.variable(argument, Sort::Element, bound));
        Ok(Shape::Related(relation, variables.collect::<Result<_>>()?))
    }

    fn called(&self, predicate: &Arc<Predicate>, name: &Name, arguments: &[Name], bound: &[Variable]) -> Result<Shape> {
        let parameters = &predicate.parameters;
        if arguments.len() != parameters.len() {
            let takes = counted(parameters.len(), "variable");
            let example = Variable::list(parameters);
            let message = format!("`{}` takes {takes}, not {}", name.node, arguments.len());
            return Err(self.scope.source.error(
                &name.span,
                message,
                format!("write it as `{}({example})`", name.node),
            ));
        }
        let variables =
            arguments.iter().zip(parameters).map(|(given, wanted)| self.variable(given, Sort::of(wanted), bound));
        Ok(Shape::Call(predicate.clone(), variables.collect::<Result<_>>()?))
    }

    /// The variables of a quantifier or predicate.
    fn binding(&self, names: &[Name]) -> Result<Vec<Variable>> {
        let mut seen = rustc_hash::FxHashSet::default();
        if let Some(twice) = names.iter().find(|name| !seen.insert(&name.node)) {
            let message = format!("the variable `{}` is listed twice", twice.node);
            return Err(self.scope.source.error(&twice.span, message, "give each variable its own name"));
        }
        Ok(names.iter().map(|name| Variable::new(&name.node)).collect())
    }

    fn variable(&self, name: &Name, wanted: Sort, bound: &[Variable]) -> Result<Variable> {
        if !is_bound(name, bound) {
            return Err(self.unbound(name));
        }
        let variable = Variable::new(&name.node);
        let (message, help) = match (Sort::of(&variable), wanted) {
            (Sort::Set, Sort::Element) => (
                "is a set, and this place needs an element",
                "`x in X` says what a set has, and `forall x: x in X iff x in Y` that two are equal",
            ),
            (Sort::Element, Sort::Set) => ("is an element, and this place needs a set", "`x = y` compares elements"),
            _ => return Ok(variable),
        };
        let help = format!("a variable is a set if it starts with a capital; {help}");
        Err(self.scope.source.error(&name.span, format!("`{}` {message}", name.node), help))
    }

    fn unbound(&self, Spanned { node: name, span }: &Name) -> Error {
        let help = match self.scope.names.get(name) {
            Some(Value::Formula(_)) => "to compare formulas, put the sentence in brackets".to_owned(),
            Some(Value::Class(_)) => format!("a class is applied to a variable: `{name}(x)`"),
            _ => format!(
                "bind it with `exists {name}: …` or `forall {name}: …`, or make it a predicate's: `formula p({name}) = …`\n\
                 a quantifier ends at a closing bracket, and does not reach under `on`: write `(forall {name}: …) on V`"
            ),
        };
        self.scope.source.error(span, format!("the variable `{name}` has no quantifier"), help)
    }
}

fn is_bound(name: &Name, bound: &[Variable]) -> bool {
    bound.iter().any(|variable| variable.name() == name.node)
}

fn of_logic(connective: tree::Connective) -> Option<Connective> {
    match connective {
        tree::Connective::And => Some(Connective::And),
        tree::Connective::Or => Some(Connective::Or),
        tree::Connective::Implies => Some(Connective::Implies),
        tree::Connective::Iff => Some(Connective::Iff),
        tree::Connective::Then => None,
    }
}
