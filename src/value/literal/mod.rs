//! Values that are written out in full: slots, patterns, tables, signatures, structures and rules.

mod advice;
mod bundle;
mod pattern;
mod relation;
mod result;
mod rewrite;
mod rule;
mod slot;
mod structure;
mod suffix;
mod table;

use super::{Context, Names};
use crate::Result;
use crate::alphabet::Alphabet;
use crate::syntax::{Source, Span};
use std::sync::Arc;

/// What a literal is read in.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub source: &'a Source,
    pub names: &'a Names,
    pub context: &'a Context,
}

impl Scope<'_> {
    /// Points a failure at a span, unless it has a better place.
    pub fn at<T>(&self, span: &Span, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.source.blame(span, error))
    }

    fn alphabet(&self, span: &Span) -> Result<&Arc<Alphabet>> {
        self.at(span, self.context.alphabet())
    }
}
