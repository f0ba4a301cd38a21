//! What a built-in takes.

use crate::value::{Number, Value};
use std::fmt;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub takes: Takes,
    pub if_missing: IfMissing,
    /// It is the last one, and takes all further arguments too.
    pub repeats: bool,
}

/// The type of a parameter. Help, completion and the stubs for other languages read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Anything,
    Number,
    Truth,
    Text,
    /// One text, or a collection of them.
    Texts,
    /// One of these bare words, which arrives as a text.
    Choice(&'static [&'static str]),
    /// The path of a file.
    File,
    /// A column or a sheet, by number or name.
    Column,
    /// Texts with spaces between symbols, or anything that has symbols.
    Symbols,
    /// The name of a feature.
    Feature,
    Class,
    /// A class, or a symbol in quotes.
    Sound,
    Word,
    Words,
    Pairs,
    /// Words, pairs or structures.
    Data,
    Signature,
    Structure,
    Formula,
    Function,
    FormulaOrFunction,
    Weights,
    FormulaOrWeights,
    Ratings,
    Learner,
}

/// What happens when a call leaves an argument out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfMissing {
    Error,
    /// The built-in does without it, or works it out.
    Nothing,
    Number(usize),
    False,
}

impl Parameter {
    pub const fn required(name: &'static str, takes: Takes) -> Self {
        Self { name, takes, if_missing: IfMissing::Error, repeats: false }
    }

    pub const fn optional(name: &'static str, takes: Takes) -> Self {
        Self { name, takes, if_missing: IfMissing::Nothing, repeats: false }
    }

    pub const fn repeated(name: &'static str, takes: Takes) -> Self {
        Self { repeats: true, ..Self::required(name, takes) }
    }

    /// A number that is `default` unless it is given.
    pub const fn number(name: &'static str, default: usize) -> Self {
        Self { name, takes: Takes::Number, if_missing: IfMissing::Number(default), repeats: false }
    }

    /// A truth value that is false unless it is given.
    pub const fn switch(name: &'static str) -> Self {
        Self { name, takes: Takes::Truth, if_missing: IfMissing::False, repeats: false }
    }

    pub const fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self::optional(name, Takes::Choice(choices))
    }

    pub fn is_required(&self) -> bool {
        self.if_missing == IfMissing::Error
    }

    /// The bare words that it takes, if it takes only those.
    pub fn choices(&self) -> &'static [&'static str] {
        if let Takes::Choice(choices) = self.takes { choices } else { &[] }
    }

    /// The value that takes the place of a missing argument.
    pub fn default(&self) -> Option<Value> {
        match self.if_missing {
            IfMissing::Error | IfMissing::Nothing => None,
            IfMissing::Number(number) => Some(Value::Number(Number::whole(number))),
            IfMissing::False => Some(false.into()),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name;
        match (self.if_missing, self.choices()) {
            _ if self.repeats => write!(f, "{name}, …"),
            (IfMissing::Error, _) => f.write_str(name),
            (IfMissing::Nothing, []) => write!(f, "{name} = …"),
            (IfMissing::Nothing, choices) => write!(f, "{name} = {}", choices.join("|")),
            (IfMissing::Number(number), _) => write!(f, "{name} = {number}"),
            (IfMissing::False, _) => write!(f, "{name} = false"),
        }
    }
}

impl Takes {
    /// In words, for help.
    pub fn description(self) -> &'static str {
        match self {
            Self::Anything => "any value",
            Self::Number => "a number",
            Self::Truth => "true or false",
            Self::Text => "a text",
            Self::Texts => "a text or several",
            Self::Choice(_) => "a bare word",
            Self::File => "a path",
            Self::Column => "a number or a name",
            Self::Symbols => "symbols",
            Self::Feature => "a feature's name",
            Self::Class => "a class",
            Self::Sound => "a class, or a symbol in quotes",
            Self::Word => "a word",
            Self::Words => "words",
            Self::Pairs => "pairs",
            Self::Data => "words, pairs or structures",
            Self::Signature => "a signature",
            Self::Structure => "a structure",
            Self::Formula => "a formula",
            Self::Function => "a function",
            Self::FormulaOrFunction => "a formula or a function",
            Self::Weights => "a weighted grammar",
            Self::FormulaOrWeights => "a formula or a weighted grammar",
            Self::Ratings => "ratings",
            Self::Learner => "a learner",
        }
    }
}
