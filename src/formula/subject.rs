//! What a formula is asked about.

use super::domain::Domain;
use crate::alphabet::{Alphabet, Symbol};
use crate::structure::Structure;
use std::sync::Arc;

/// One word or structure to judge.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A word has every word relation at once.
    Word(&'a Arc<Alphabet>, &'a [Symbol]),
    /// A structure has only its own tuples.
    Structure(&'a Structure),
}

impl Subject<'_> {
    pub(super) fn domain(self) -> Domain {
        match self {
            Self::Word(alphabet, _) => Domain::Words(alphabet.clone()),
            Self::Structure(structure) => Domain::of_structure(structure),
        }
    }
}
