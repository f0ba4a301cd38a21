//! The data as a caller gives them, and as *items*: the well-formed ones, checked against the scope's signature.

use super::scope::Scope;
use super::words::Words;
use crate::alphabet::Corpus;
use crate::automaton::Automaton;
use crate::structure::{Signature, Structure, Vocabulary, word_of};
use crate::{Error, Result, Watch};
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Data<'a> {
    /// Words, of which those marked ill-formed are left out.
    Words(&'a Corpus),
    /// Distinct well-formed own structures, or word structures; learners need those to be models.
    Structures(&'a [&'a Structure]),
    Language(&'a Automaton),
}

/// Well-formed data that suit the scope's signature.
#[derive(Clone, Copy)]
pub enum Items<'a> {
    Words(Words<'a>),
    Structures(&'a [&'a Structure]),
}

/// Checks the scope and the data against each other, and calls `job` with the data that count.
pub fn with_items<T>(
    scope: &Scope,
    data: Data<'_>,
    watch: &Watch,
    job: impl FnOnce(Items<'_>) -> Result<T>,
) -> Result<T> {
    if scope.k == 0 {
        return Err(Error::new("a sub-structure has at least one element").with_help("write `k = 1` or more"));
    }
    match (&scope.signature, data) {
        (Signature::Word(signature), Data::Words(corpus)) => {
            signature.alphabet().expect_same_symbols(corpus.alphabet())?;
            if corpus.is_paired() {
                return Err(Error::new("these data are pairs, and formulas are learned from words").with_help(
                    "take `inputs(…)` or `outputs(…)` of them, or learn a function with `sosfia()` or `rules()`",
                ));
            }
            let mut words = Vec::with_capacity(corpus.len());
            words.extend(corpus.well_formed().map(|entry| entry.word));
            job(Items::Words(Words::Listed(&words)))
        }
        (Signature::Word(signature), Data::Language(automaton)) => {
            signature.alphabet().expect_same_symbols(automaton.alphabet())?;
            job(Items::Words(Words::Language(automaton)))
        }
        (Signature::Word(signature), Data::Structures(structures)) => {
            for structure in structures {
                signature.alphabet().expect_same_symbols(structure.alphabet().ok_or_else(own_structures_for_words)?)?;
            }
            let words =
                structures.iter().map(|model| word_of(model, signature, watch)).collect::<Result<Option<Vec<_>>>>()?;
            match words {
                Some(words) => job(Items::Words(Words::Listed(&words.iter().map(Vec::as_slice).collect::<Vec<_>>()))),
                None => job(Items::Structures(structures)),
            }
        }
        (Signature::Own(signature), Data::Structures(structures)) => {
            let vocabulary = Vocabulary::Own(signature.clone());
            structures.iter().try_for_each(|structure| vocabulary.expect_same(structure.vocabulary()))?;
            job(Items::Structures(structures))
        }
        (Signature::Own(_), Data::Words(corpus)) if corpus.is_empty() => job(Items::Structures(&[])),
        (Signature::Own(_), _) => {
            Err(Error::new("this signature describes structures of your own, and the data are words")
                .with_help("use a word signature such as `{ successor, boundaries, symbols }`"))
        }
    }
}

fn own_structures_for_words() -> Error {
    Error::new("these structures are over a signature of your own, and the one given describes words")
        .with_help("give their signature, as in `cnpl(tree, k = 2)`")
}

impl<'a> Items<'a> {
    /// How many there are, unless they are a language.
    pub fn len(self) -> Option<usize> {
        match self {
            Self::Words(Words::Listed(words)) => Some(words.len()),
            Self::Words(Words::Language(_)) => None,
            Self::Structures(structures) => Some(structures.len()),
        }
    }

    pub fn is_empty(self) -> bool {
        match self {
            Self::Words(Words::Language(automaton)) => automaton.shortest_word().is_none(),
            _ => self.len() == Some(0),
        }
    }

    pub fn noun(self) -> &'static str {
        if matches!(self, Self::Words(_)) { "word" } else { "structure" }
    }

    pub fn expect_some(self, verb: &str) -> Result<()> {
        let help = match self.len() {
            Some(_) => "give at least one that is not marked as ill-formed",
            None => "no word satisfies this formula",
        };
        if self.is_empty() { Err(Error::new(format!("no {}s to {verb}", self.noun())).with_help(help)) } else { Ok(()) }
    }

    /// Some of a list; all of a language.
    pub fn part(self, range: Range<usize>) -> Self {
        match self {
            Self::Words(Words::Listed(words)) => Self::Words(Words::Listed(&words[range])),
            Self::Words(Words::Language(_)) => self,
            Self::Structures(structures) => Self::Structures(&structures[range]),
        }
    }

    /// The items if they are words, and otherwise no words.
    pub fn words(self) -> Words<'a> {
        match self {
            Self::Words(words) => words,
            Self::Structures(_) => Words::Listed(&[]),
        }
    }

    /// The items if they are structures, and otherwise no structures.
    pub fn structures(self) -> &'a [&'a Structure] {
        match self {
            Self::Words(_) => &[],
            Self::Structures(structures) => structures,
        }
    }
}
