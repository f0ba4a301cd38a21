//! Building the atoms and binders of sentences. Their connectives are built as those of any expression.

use super::grammar::{Pair, Parts, Rule, name, spanned};
use super::slot::{label, slot};
use super::tree::{Expression, Form, Infix, Logic, Name, Slot};
use crate::Result;

fn variables(pair: Pair<'_>) -> Vec<Name> {
    Parts::of(pair).map(|variable| name(&variable)).collect()
}

/// A quantifier, a predicate's declaration or an atom. `body` builds the expression inside the first two.
pub(super) fn logic<'a>(pair: Pair<'a>, body: impl Fn(Pair<'a>) -> Result<Expression>) -> Result<Form> {
    let rule = pair.as_rule();
    let mut parts = Parts::of(pair);
    let first = parts.required()?;
    let logic = match rule {
        Rule::quantified => {
            let variables = std::iter::from_fn(|| parts.optional(Rule::name)).map(|each| name(&each)).collect();
            parts.optional(Rule::such_that);
            let is_universal = matches!(first.as_str(), "forall" | "∀");
            Logic::Quantified { is_universal, variables, body: body(parts.required()?)? }
        }
        Rule::predicate => {
            let parameters = variables(parts.required()?);
            Logic::Predicate { name: name(&first), parameters, body: body(parts.required()?)? }
        }
        Rule::infix => {
            let sign = infix(parts.required()?.as_str());
            Logic::Infix(sign, [name(&first), name(&parts.required()?)])
        }
        _ => {
            let head = match first.as_rule() {
                Rule::name => spanned(&first, Slot::Word(name(&first).node)),
                Rule::label => spanned(&first, Slot::Bundle(vec![label(first.clone())?])),
                _ => slot(first)?,
            };
            Logic::Applied { head, arguments: variables(parts.required()?) }
        }
    };
    Ok(Form::Logic(Box::new(logic)))
}

fn infix(sign: &str) -> Infix {
    match sign {
        "◁" | "⊲" => Infix::Successor,
        "<" => Infix::Precedence,
        "=" => Infix::Equal,
        "in" | "∈" => Infix::In,
        "∉" | "∈\u{338}" => Infix::NotIn,
        _ => Infix::NotEqual,
    }
}
