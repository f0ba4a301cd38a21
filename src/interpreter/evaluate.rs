//! The value of an expression.

use super::Session;
use crate::alphabet::Count;
use crate::builtins::{self, Call};
use crate::function::Function;
use crate::syntax::Source;
use crate::syntax::tree::{self, Argument, Expression, Form};
use crate::value::literal::Scope;
use crate::value::{Collection, Context, FromValue, Item, Number, Value, Word};
use crate::{Error, Result};
use std::sync::Arc;

pub(super) struct Evaluator<'a> {
    pub session: &'a Session,
    pub scope: Scope<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(session: &'a Session, source: &'a Source) -> Self {
        Self { session, scope: Scope { source, names: &session.names, context: &session.context } }
    }

    pub fn value(&self, expression: &Expression) -> Result<Value> {
        self.scope.at(&expression.span, self.unplaced(expression))
    }

    /// The value of `written` as the kind that is needed.
    pub fn read<T: FromValue>(&self, value: &Value, written: &Expression, context: &Context) -> Result<T> {
        self.scope.at(&written.span, T::from_value(value, context))
    }

    fn unplaced(&self, expression: &Expression) -> Result<Value> {
        let (scope, span) = (&self.scope, &expression.span);
        Ok(match &expression.node {
            Form::Name(name) => self.session.lookup(name)?,
            Form::Number(digits) => {
                Value::Number(Number::parse(digits).ok_or_else(|| Error::new("this is not a number"))?)
            }
            Form::Text(text) => text.as_str().into(),
            Form::Constant(truth) => (*truth).into(),
            Form::Symbols(symbols) => Value::Alphabet(scope.symbols(symbols, span)?),
            Form::Rows(rows) => Value::Alphabet(scope.rows(rows, span)?),
            Form::Class(slot) => Value::Class(scope.slot(slot)?),
            Form::Signature { relations, tier } => {
                Value::Signature(Arc::new(scope.signature(relations, tier.as_ref(), span)?))
            }
            Form::Structure { over, tuples } => {
                let signature =
                    over.as_ref().map(|over| self.read(&self.value(over)?, over, scope.context)).transpose()?;
                scope.structure(signature.as_ref(), tuples, span)?.into()
            }
            Form::Pattern(pieces) => Value::Formula(scope.pattern(pieces, span)?.into()),
            Form::Rewrite(rewrite) => Value::Function(scope.rule(&scope.as_meant(rewrite, span)?, span)?.into()),
            Form::Collection(items) => Value::Collection(Collection::new(
                items.iter().map(|item| self.item(item)).collect::<Result<_>>()?,
                scope.context,
            )?),
            Form::Call { callee, arguments } => self.call(callee, arguments)?,
            Form::Weights(rows) => self.weights(rows)?,
            Form::On(inner, tier) => self.on_tier(inner, scope.slot(tier)?)?,
            Form::Sum(terms) => self.sum(terms)?,
            Form::Not(inner) => self.negation(inner)?,
            Form::Connect(connective, operands) => self.connection(*connective, operands)?,
            Form::Logic(logic) => self.logic(logic, expression)?,
            Form::Compare(comparator, sides) => self.comparison(*comparator, sides)?,
        })
    }

    fn item(&self, item: &tree::Item) -> Result<Item> {
        let plain = |expression| Ok::<_, Error>(self.value(expression)?.plain().clone());
        let title = if let Form::Name(name) = &item.value.node { Some(name.as_str().into()) } else { None };
        let value = plain(&item.value)?;
        Ok(Item {
            value,
            output: item.output.as_ref().map(plain).transpose()?,
            count: Count::ONE,
            ill_formed: item.ill_formed,
            title,
        })
    }

    fn call(&self, callee: &Expression, arguments: &[Argument]) -> Result<Value> {
        let Scope { source, context, names } = self.scope;
        let builtin = if let Form::Name(name) = &callee.node { builtins::find(name) } else { None };
        if let Some(builtin) = builtin.filter(|builtin| !names.contains_key(builtin.name)) {
            return (builtin.run)(&Call::new(builtin, arguments, source, context, |argument| self.value(argument))?);
        }
        self.expect_no_atom(callee, arguments)?;
        let value = self.value(callee)?;
        match (value.plain(), arguments) {
            (Value::Function(function), [Argument { option: None, value: written }]) => {
                let input = self.value(written)?;
                apply(function, &input, &context.meeting([&value, &input])?)
            }
            (Value::Function(_), _) => Err(Error::new("a function takes one word, or one collection of words")
                .with_help("for example: f(\"man\")")),
            _ => {
                let help = match builtin {
                    Some(builtin) => format!("your own `{}` hides the built-in; give it another name", builtin.name),
                    None => "only built-ins and rules are called; to test a word, write `\"ab\" |= f`".to_owned(),
                };
                Err(source.error(&callee.span, format!("this is {}, which cannot be called", value.kind()), help))
            }
        }
    }
}

/// The output for a word, or the pairs for a collection of words.
fn apply(function: &Function, input: &Value, context: &Context) -> Result<Value> {
    if matches!(input.plain(), Value::Formula(_) | Value::Structure(_)) {
        return builtins::image(function, input, context);
    }
    if !matches!(input.plain(), Value::Collection(_)) {
        return Value::output_of(function, &Word::from_value(input, context)?.symbols);
    }
    Ok(function.pairs_for(&*input.words(context)?, &context.watch)?.into())
}
