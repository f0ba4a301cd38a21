//! Reading a value as the kind that an operator or built-in needs.

use super::context::Context;
use super::kinds::{Learner, Value, Word};
use crate::alphabet::{Alphabet, Slot};
use crate::formula::sentence::Variable;
use crate::formula::{Atom, Formula};
use crate::function::Function;
use crate::structure::{Signature, Structure, WordSignature};
use crate::weighted::WeightedGrammar;
use crate::{Error, Result};
use std::path::PathBuf;
use std::sync::Arc;

pub trait FromValue: Sized {
    fn from_value(value: &Value, context: &Context) -> Result<Self>;
}

impl Context {
    /// The context where these values meet. They must go together, and texts take their alphabet.
    pub fn meeting<'a>(&self, values: impl IntoIterator<Item = &'a Value>) -> Result<Self> {
        let mut alphabets = values.into_iter().filter_map(Value::alphabet);
        let Some(first) = alphabets.next() else { return Ok(self.clone()) };
        alphabets.try_for_each(|other| first.expect_same_symbols(other))?;
        Ok(Self { alphabet: Some(first.clone()), ..self.clone() })
    }
}

impl Value {
    /// The error for this value where `wanted` is needed; `example` is source for one that would do.
    pub fn is_not(&self, wanted: &str, example: &str) -> Error {
        Error::new(format!("expected {wanted}, but this is {}", self.kind()))
            .with_help(format!("for example: {example}"))
    }
}

/// Implements [`FromValue`] for a kind that one pattern of [`Value`] gives.
macro_rules! from_variant {
    ($kind:ty, $pattern:pat => $result:expr, $wanted:literal, $example:literal) => {
        impl FromValue for $kind {
            fn from_value(value: &Value, _: &Context) -> Result<Self> {
                match value.plain() {
                    $pattern => Ok($result),
                    other => Err(other.is_not($wanted, $example)),
                }
            }
        }
    };
}

from_variant!(String, Value::Text(text) => text.to_string(), "a text", "\"nasal\"");
from_variant!(Arc<Alphabet>, Value::Alphabet(alphabet) => alphabet.clone(), "an alphabet", "table(\"features.tsv\")");
from_variant!(Slot, Value::Class(slot) => slot.clone(), "a class", "[+nasal], or class {m n}");
from_variant!(Signature, Value::Signature(signature) => (**signature).clone(), "a signature", "signature { precedence, features }");
from_variant!(Function, Value::Function(function) => function.clone(), "a function", "rule r = a -> b / _ #");
from_variant!(Arc<WeightedGrammar>, Value::Weights(grammar) => grammar.clone(), "a weighted grammar", "weights g = { 2: not <a a> }");
from_variant!(Arc<dyn Learner>, Value::Learner(learner) => learner.clone(), "a learner", "cnpl(k = 2)");

impl FromValue for Value {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        Ok(value.plain().clone())
    }
}

impl FromValue for bool {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        value.as_truth().ok_or_else(|| value.is_not("`true` or `false`", "\"ab\" |= f, or f == g"))
    }
}

impl FromValue for u64 {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        let Value::Number(number) = value.plain() else { return Err(value.is_not("a number", "2")) };
        number
            .as_count()
            .ok_or_else(|| Error::new(format!("expected a whole number of 0 or more, but this is {number}")))
    }
}

impl FromValue for usize {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        Ok(u64::from_value(value, context)?.try_into().unwrap_or(Self::MAX))
    }
}

impl FromValue for PathBuf {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        let Value::Text(path) = value.plain() else { return Err(value.is_not("a file's path", "\"words.txt\"")) };
        Ok(context.folder.join(&**path))
    }
}

impl FromValue for Word {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        match value.plain() {
            Value::Word(word) => Ok(word.clone()),
            Value::Text(text) => {
                let alphabet = context.alphabet()?;
                Ok(Self { alphabet: alphabet.clone(), symbols: alphabet.word(text, &context.watch)?.into() })
            }
            other => Err(other.is_not("a word", "\"ab\"")),
        }
    }
}

impl FromValue for Formula {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        match value.plain() {
            Value::Formula(formula) => Ok(formula.clone()),
            Value::Structure(structure) => Ok(Atom::Structure(structure.clone()).into()),
            class @ Value::Class(_) => {
                Err(class.is_not("a formula", "<[+nasal]>, with the class between angle brackets"))
            }
            Value::Weights(_) => Err(Error::new("expected a formula, but this is a weighted grammar")
                .with_help("it says how good a word is, not yes or no: use `score`, `penalty` or `separation`")),
            value @ Value::Predicate(predicate) => {
                let (name, variables) = (&predicate.name, Variable::list(&predicate.parameters));
                Err(value.is_not("a formula", &format!("exists {variables}: {name}({variables})")))
            }
            other => Err(other.is_not("a formula", "<a> and not <a .. b>")),
        }
    }
}

impl FromValue for Arc<Structure> {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        value.as_structure().ok_or_else(|| match value.as_regular() {
            Some(_) => Error::new("only a plain chain of slots serves as a structure")
                .with_help("write the pattern without options, repetition, choices of sequences, indices or variables"),
            None => value.is_not("a structure", "<a b>, or model(\"ab\")"),
        })
    }
}

impl FromValue for WordSignature {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        match Signature::from_value(value, context)? {
            Signature::Word(signature) => Ok(signature),
            Signature::Own(_) => Err(Error::new("expected a signature for words, but this one is for own structures")
                .with_help("for example: signature { successor, boundaries, symbols }")),
        }
    }
}
