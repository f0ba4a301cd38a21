//! Reading a value as data: a collection, words or pairs.

use super::context::Context;
use super::convert::FromValue;
use super::kinds::{Collection, Value};
use crate::alphabet::{Corpus, CorpusBuilder};
use crate::{Error, Result};
use std::sync::Arc;

/// One word or structure serves as a collection of one.
impl FromValue for Collection {
    fn from_value(value: &Value, _: &Context) -> Result<Self> {
        match value.plain() {
            Value::Collection(collection) => Ok(collection.clone()),
            Value::Word(word) => Ok(Self::Corpus(Arc::new(Corpus::of_words(&word.alphabet, [&word.symbols])))),
            one @ (Value::Text(_) | Value::Structure(_)) => Ok(Self::of_distinct([one.clone()])),
            rated if let Some(ratings) = rated.as_ratings() => Ok(Self::Corpus(ratings.words().clone())),
            other => Err(other.is_not("data", "{\"ab\", *\"ba\"}, or words(\"words.txt\")")),
        }
    }
}

/// Words or pairs; [`Value::words`] and [`Value::pairs`] insist on one of the two.
impl FromValue for Arc<Corpus> {
    fn from_value(value: &Value, context: &Context) -> Result<Self> {
        Collection::from_value(value, context)?.corpus(context).map_err(|error| match value.plain() {
            Value::Text(text) if context.has_file(text) => {
                error.with_help(format!("to read the file, write `words(\"{text}\")` or `pairs(\"{text}\")`"))
            }
            _ => error,
        })
    }
}

impl Value {
    pub fn words(&self, context: &Context) -> Result<Arc<Corpus>> {
        let corpus = Arc::<Corpus>::from_value(self, context)?;
        if corpus.is_paired() {
            return Err(Error::new("expected words, but these are pairs")
                .with_help("take one side with `inputs(…)` or `outputs(…)`"));
        }
        Ok(corpus)
    }

    pub fn pairs(&self, context: &Context) -> Result<Arc<Corpus>> {
        let corpus = Arc::<Corpus>::from_value(self, context)?;
        if corpus.is_empty() {
            return Ok(Arc::new(CorpusBuilder::pairs(corpus.alphabet()).build()));
        }
        if !corpus.is_paired() {
            return Err(Error::new("expected pairs, but these are words")
                .with_help("for example: {\"man\" -> \"mãn\"}, or pairs(\"pairs.tsv\")"));
        }
        Ok(corpus)
    }
}
