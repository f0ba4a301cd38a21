//! A table of paradigms: a row for each stem, and a column for each inflection.

use super::{Alphabet, Symbol};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Paradigms {
    pub alphabet: Arc<Alphabet>,
    /// The headers of the columns.
    pub inflections: Vec<String>,
    pub rows: Vec<Paradigm>,
}

#[derive(Clone, Debug)]
pub struct Paradigm {
    pub gloss: Option<String>,
    /// One for each inflection. A missing form is `None`.
    pub forms: Vec<Option<Vec<Symbol>>>,
}

impl Paradigms {
    pub fn forms(&self) -> impl Iterator<Item = &[Symbol]> {
        self.rows.iter().flat_map(|row| row.forms.iter().flatten().map(Vec::as_slice))
    }
}
