//! The kinds of value that an expression can have. Collections and learners are defined here too, since each holds
//! or takes values in turn.

use super::context::Context;
use super::number::Number;
use super::report::Report;
use crate::Result;
use crate::alphabet::{Alphabet, Corpus, Count, Slot, Symbol};
use crate::formula::sentence::Predicate;
use crate::formula::{Formula, Node, RegularPattern};
use crate::function::Function;
use crate::structure::{OwnSignature, Signature, Structure};
use crate::weighted::{Ratings, WeightedGrammar};
use indexmap::IndexMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Word {
    pub alphabet: Arc<Alphabet>,
    pub symbols: Arc<[Symbol]>,
}

/// Any value. Cloning one shares it.
#[derive(Clone)]
pub enum Value {
    Number(Number),
    /// A string, until it is used as a word.
    Text(Arc<str>),
    Word(Word),
    Alphabet(Arc<Alphabet>),
    Class(Slot),
    Signature(Arc<Signature>),
    Structure(Arc<Structure>),
    /// Patterns, automata, `true` and `false` too.
    Formula(Formula),
    Predicate(Arc<Predicate>),
    Function(Function),
    Weights(Arc<WeightedGrammar>),
    Collection(Collection),
    Learner(Arc<dyn Learner>),
    /// A result that is only for reading.
    Report(Arc<dyn Report>),
    /// A value that prints with its reason below, and otherwise acts as the value.
    Explained(Arc<Value>, Arc<dyn Report>),
}

#[derive(Clone)]
pub enum Collection {
    /// Words or pairs.
    Corpus(Arc<Corpus>),
    /// Texts or pairs of them that have not yet been used as words; numbers; patterns and structures.
    Items(Arc<[Item]>),
}

#[derive(Clone)]
pub struct Item {
    pub value: Value,
    /// A pair's output.
    pub output: Option<Value>,
    pub count: Count,
    pub ill_formed: bool,
    /// What reports call a structure: its name, or its place in a file.
    pub title: Option<Arc<str>>,
}

/// Learners are values, so that `learn` and the built-ins run them alike.
pub trait Learner: Send + Sync {
    /// The call that makes this learner, as source.
    fn source(&self) -> String;

    /// Whether that source reads back in another script.
    fn stands_alone(&self) -> bool {
        true
    }

    /// The alphabet of its signature or skeleton, if it has one.
    fn alphabet(&self) -> Option<&Arc<Alphabet>>;

    /// `context` is where the learner and the data meet.
    fn learn(&self, data: &Value, context: &Context) -> Result<Learned>;
}

#[derive(Clone)]
pub struct Learned {
    /// A formula, a function or a weighted grammar.
    pub value: Value,
    /// What the learner has to say; `learn` prints it as comments below the result.
    pub report: Option<Arc<dyn Report>>,
}

/// The user's names, in the order in which they were first declared.
pub type Names = IndexMap<String, Value>;

impl Value {
    pub fn word(alphabet: &Arc<Alphabet>, symbols: impl Into<Arc<[Symbol]>>) -> Self {
        Self::Word(Word { alphabet: alphabet.clone(), symbols: symbols.into() })
    }

    /// A function's output for a word. With an optional rule it is the collection of them, even if there is just one.
    pub fn output_of(function: &Function, word: &[Symbol]) -> Result<Self> {
        if !function.is_optional() {
            return Ok(Self::word(function.alphabet(), function.output(word)?));
        }
        let outputs = function.outputs(word).map_err(|_| function.failure(word))?;
        Ok(Corpus::of_words(function.alphabet(), outputs).into())
    }

    pub fn report(report: impl Report) -> Self {
        Self::Report(Arc::new(report))
    }

    #[must_use]
    pub fn because(self, reason: impl Report) -> Self {
        Self::Explained(Arc::new(self.plain().clone()), Arc::new(reason))
    }

    /// The value without its reason.
    pub fn plain(&self) -> &Self {
        match self {
            Self::Explained(value, _) => value,
            _ => self,
        }
    }

    pub fn reason(&self) -> Option<&Arc<dyn Report>> {
        match self {
            Self::Explained(_, reason) => Some(reason),
            _ => None,
        }
    }

    pub fn as_truth(&self) -> Option<bool> {
        let Self::Formula(formula) = self.plain() else { return None };
        let Node::Constant(truth) = formula.unnamed().node() else { return None };
        Some(*truth)
    }

    /// The structure that this is, or that this bare pattern stands for.
    pub fn as_structure(&self) -> Option<Arc<Structure>> {
        match self.plain() {
            Self::Structure(structure) => Some(structure.clone()),
            Self::Formula(formula) => formula.unnamed().as_atom()?.to_structure(),
            _ => None,
        }
    }

    /// The pattern that this is, a plain chain or any other.
    pub fn as_regular(&self) -> Option<Arc<RegularPattern>> {
        let Self::Formula(formula) = self.plain() else { return None };
        formula.unnamed().as_atom()?.to_regular()
    }

    /// The signature of one's own that this is, or that this structure or collection of them has.
    pub fn own_signature(&self) -> Option<&Arc<OwnSignature>> {
        match self.plain() {
            Self::Signature(signature) if let Signature::Own(own) = &**signature => Some(own),
            Self::Structure(structure) => structure.own_signature(),
            Self::Collection(Collection::Items(items)) => items.first()?.value.own_signature(),
            _ => None,
        }
    }

    pub fn as_ratings(&self) -> Option<&Ratings> {
        let Self::Report(report) = self.plain() else { return None };
        report.as_kind()
    }

    /// The alphabet to which the value belongs, if any.
    pub fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        match self {
            Self::Word(Word { alphabet, .. }) | Self::Alphabet(alphabet) => Some(alphabet),
            Self::Class(slot) => Some(slot.alphabet()),
            Self::Signature(signature) => match &**signature {
                Signature::Word(signature) => Some(signature.alphabet()),
                Signature::Own(_) => None,
            },
            Self::Structure(structure) => structure.alphabet(),
            Self::Formula(formula) => formula.domain().alphabet(),
            Self::Predicate(predicate) => predicate.body.domain().alphabet(),
            Self::Function(function) => Some(function.alphabet()),
            Self::Weights(grammar) => Some(grammar.alphabet()),
            Self::Collection(collection) => collection.alphabet(),
            Self::Learner(learner) => learner.alphabet(),
            Self::Explained(value, _) => value.alphabet(),
            Self::Report(_) => self.as_ratings().map(|ratings| ratings.words().alphabet()),
            Self::Number(_) | Self::Text(_) => None,
        }
    }

    /// The kind of value, for messages: `a formula`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Text(_) => "a text",
            Self::Word(_) => "a word",
            Self::Alphabet(_) => "an alphabet",
            Self::Class(_) => "a class",
            Self::Signature(_) => "a signature",
            Self::Structure(_) => "a structure",
            Self::Formula(formula) => match formula.node() {
                Node::Atom(atom) if atom.as_pattern().is_some() || atom.as_regular().is_some() => "a pattern",
                Node::Constant(_) => "a truth value",
                _ => "a formula",
            },
            Self::Predicate(_) => "a predicate",
            Self::Function(_) => "a function",
            Self::Weights(_) => "a weighted grammar",
            Self::Collection(_) => "a collection",
            Self::Learner(_) => "a learner",
            Self::Report(_) if self.as_ratings().is_some() => "a list of ratings",
            Self::Report(_) => "a report",
            Self::Explained(value, _) => value.kind(),
        }
    }

    /// The kind without its article: `formula`.
    pub fn noun(&self) -> &'static str {
        self.kind().split_once(' ').map_or("", |(_, noun)| noun)
    }

    /// The value as `let` keeps it. A pattern stays bare, so that it still serves as a structure with a size.
    #[must_use]
    pub fn named_by_let(self, name: &str) -> Self {
        if self.as_structure().is_some() { self } else { self.named(name) }
    }

    /// The value as a declaration keeps it: reports cite formulas and rules by name.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        match self {
            Self::Formula(formula) => Self::Formula(formula.named(name)),
            Self::Function(function) => Self::Function(function.named(name)),
            other => other,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Formula(Node::Constant(truth).into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(Number::whole(count))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Corpus> for Value {
    fn from(corpus: Corpus) -> Self {
        Self::Collection(Collection::Corpus(Arc::new(corpus)))
    }
}

impl From<Structure> for Value {
    fn from(structure: Structure) -> Self {
        Self::Structure(Arc::new(structure))
    }
}
