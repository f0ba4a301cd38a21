//! A built-in, and one call of it: matching arguments to parameters, and reading them.

use super::parameter::Parameter;
use crate::alphabet::Corpus;
use crate::phrase::{counted, listed, nearest};
use crate::syntax::tree::{self, Expression, Form};
use crate::syntax::{Source, Span};
use crate::value::{Context, FromValue, Value, source};
use crate::{Error, Result, Watch};
use indexmap::IndexMap;
use std::sync::Arc;

pub struct Builtin {
    pub name: &'static str,
    /// Arguments without a name fill these in order.
    pub parameters: &'static [Parameter],
    pub effect: Effect,
    /// One line.
    pub help: &'static str,
    /// A script that stands alone and runs in `examples/data/`; the tests run it.
    pub example: &'static str,
    pub run: fn(&Call<'_>) -> Result<Value>,
}

/// What a call does, which tells an editor whether it may make the call while the user types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Work that may be long.
    Computes,
    /// Only makes an alphabet, perhaps from a file.
    MakesAlphabet,
    /// Only makes a learner, which has yet to be run.
    MakesLearner,
    WritesFile,
}

pub struct Argument {
    pub value: Value,
    pub span: Span,
    /// The name, if the argument was written as one.
    pub name: Option<String>,
}

pub struct Call<'a> {
    builtin: &'static Builtin,
    /// One for each parameter, and then any more for one that repeats.
    arguments: Vec<Option<Argument>>,
    source: &'a Source,
    /// Where the arguments meet: its alphabet is theirs, or else the current one.
    pub context: Context,
}

impl Builtin {
    /// How it is called: `take(data, n)`.
    pub fn usage(&self) -> String {
        let parameters: Vec<String> = self.parameters.iter().map(Parameter::to_string).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }

    /// What its parameters take, in a sentence; none if it has no parameter.
    pub fn types(&self) -> Option<String> {
        let mut names_by_type: IndexMap<&str, Vec<String>> = IndexMap::new();
        for parameter in self.parameters {
            names_by_type.entry(parameter.takes.description()).or_default().push(format!("`{}`", parameter.name));
        }
        let parts: Vec<String> =
            names_by_type.iter().map(|(taken, names)| format!("{taken} ({})", names.join(", "))).collect();
        (!parts.is_empty()).then(|| format!("It takes {}.", parts.join("; ")))
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    fn lacks(&self, parameter: &str) -> Error {
        Error::new(format!("`{}` needs `{parameter}`", self.name)).with_help(self.usage())
    }

    /// The index of the parameter that an argument fills.
    fn parameter_for(&self, argument: &tree::Argument, filled: &[Option<Argument>], source: &Source) -> Result<usize> {
        let Some(option) = &argument.option else {
            let too_many = format!("`{}` takes at most {}", self.name, counted(self.parameters.len(), "argument"));
            return filled
                .iter()
                .position(Option::is_none)
                .ok_or_else(|| source.error(&argument.value.span, too_many, self.usage()));
        };
        match self.parameters.iter().position(|parameter| parameter.name == option.node) {
            Some(index) if filled[index].is_none() => Ok(index),
            Some(_) => Err(source.error(&option.span, format!("`{}` is given twice", option.node), self.usage())),
            None => {
                let meant = nearest(&option.node, self.parameters.iter().map(|parameter| parameter.name));
                let help = meant.map_or_else(|| self.usage(), |meant| format!("did you mean `{meant}`?"));
                Err(source.error(&option.span, format!("`{}` has no option `{}`", self.name, option.node), help))
            }
        }
    }
}

impl Parameter {
    fn chosen(&self, written: &Expression, source: &Source) -> Result<Value> {
        match &written.node {
            Form::Name(word) | Form::Text(word) if self.choices().contains(&word.as_str()) => Ok(word.as_str().into()),
            _ => {
                let choices =
                    listed(self.choices().iter().map(|choice| format!("`{} = {choice}`", self.name)), usize::MAX);
                Err(source.error(
                    &written.span,
                    format!("this is not a value of `{}`", self.name),
                    format!("the choices are {choices}"),
                ))
            }
        }
    }
}

impl<'a> Call<'a> {
    /// Checks the written arguments against the parameters, and evaluates them from left to right.
    pub fn new(
        builtin: &'static Builtin,
        written: &[tree::Argument],
        source: &'a Source,
        context: &Context,
        evaluate: impl Fn(&Expression) -> Result<Value>,
    ) -> Result<Self> {
        let mut arguments: Vec<Option<Argument>> = builtin.parameters.iter().map(|_| None).collect();
        for argument in written {
            let repeats = builtin.parameters.last().is_some_and(|last| last.repeats);
            if repeats && argument.option.is_none() && arguments.iter().all(Option::is_some) {
                arguments.push(None);
            }
            let index = builtin.parameter_for(argument, &arguments, source)?;
            let parameter = &builtin.parameters[index.min(builtin.parameters.len() - 1)];
            let expression = &argument.value;
            let value = if parameter.choices().is_empty() {
                evaluate(expression)
            } else {
                parameter.chosen(expression, source)
            }?;
            let name = if let Form::Name(name) = &expression.node { Some(name.clone()) } else { None };
            arguments[index] = Some(Argument { value, span: expression.span.clone(), name });
        }
        let mut given = builtin.parameters.iter().zip(&arguments);
        if let Some((missing, _)) = given.find(|(parameter, argument)| parameter.is_required() && argument.is_none()) {
            return Err(builtin.lacks(missing.name));
        }
        let context = context.meeting(arguments.iter().flatten().map(|argument| &argument.value))?;
        Ok(Self { builtin, arguments, source, context })
    }

    pub fn watch(&self) -> &Watch {
        &self.context.watch
    }

    pub fn argument(&self, name: &str) -> Option<&Argument> {
        let index = self.builtin.parameters.iter().position(|parameter| parameter.name == name);
        debug_assert!(index.is_some(), "`{}` has no parameter `{name}`", self.builtin.name);
        self.arguments[index?].as_ref()
    }

    /// Points an error at an argument.
    pub fn blame(&self, name: &str, error: Error) -> Error {
        match self.argument(name) {
            Some(argument) => self.source.blame(&argument.span, error),
            None => error,
        }
    }

    /// An argument that may be missing and has no default.
    pub fn option<T: FromValue>(&self, name: &str) -> Result<Option<T>> {
        let given = self.argument(name).map(|argument| argument.value.clone());
        let value = given.or_else(|| self.builtin.parameter(name)?.default());
        let read = |value| T::from_value(&value, &self.context).map_err(|error| self.blame(name, error));
        value.map(read).transpose()
    }

    /// An argument that is required or has a default.
    pub fn get<T: FromValue>(&self, name: &str) -> Result<T> {
        self.option(name)?.ok_or_else(|| self.builtin.lacks(name))
    }

    /// The call as source that reads back with no names, if it has any.
    pub fn as_source(&self) -> Option<Arc<str>> {
        let values = self.arguments.iter().flatten().map(|argument| &argument.value);
        source::call(self.builtin.name, values, self.context.alphabet().ok()?)
    }

    /// All arguments of the parameter that repeats.
    pub fn each<T: FromValue>(&self, name: &str) -> Result<Vec<T>> {
        let first = self.builtin.parameters.iter().take_while(|parameter| parameter.name != name).count();
        let read = |argument: &Argument| {
            T::from_value(&argument.value, &self.context).map_err(|error| self.source.blame(&argument.span, error))
        };
        self.arguments[first..].iter().flatten().map(read).collect()
    }

    pub fn words(&self, name: &str) -> Result<Arc<Corpus>> {
        self.get::<Value>(name)?.words(&self.context).map_err(|error| self.blame(name, error))
    }

    pub fn pairs(&self, name: &str) -> Result<Arc<Corpus>> {
        self.get::<Value>(name)?.pairs(&self.context).map_err(|error| self.blame(name, error))
    }
}
