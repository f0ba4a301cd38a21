//! What a formula is about, and which formulas go together.

use crate::alphabet::Alphabet;
use crate::structure::Structure;
use crate::{Error, Result};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Domain {
    /// `true`, `false` and their combinations fit anything.
    Any,
    Words(Arc<Alphabet>),
    /// The user's own structures.
    Own,
    /// These words or own structures, as a sentence is whose every relation has a meaning in both.
    Either(Arc<Alphabet>),
}

impl Domain {
    pub fn of_structure(structure: &Structure) -> Self {
        structure.alphabet().map_or(Self::Own, |alphabet| Self::Words(alphabet.clone()))
    }

    pub fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        match self {
            Self::Words(alphabet) | Self::Either(alphabet) => Some(alphabet),
            Self::Any | Self::Own => None,
        }
    }

    /// The domain of two values used together, or why they cannot be.
    pub fn join(&self, other: &Self) -> Result<Self> {
        match (self, other) {
            (Self::Any, either) | (either, Self::Any) => Ok(either.clone()),
            (Self::Own, Self::Own | Self::Either(_)) | (Self::Either(_), Self::Own) => Ok(Self::Own),
            (Self::Either(ours), Self::Words(theirs)) => ours.expect_same_symbols(theirs).map(|()| other.clone()),
            (Self::Words(ours), Self::Words(theirs))
            | (Self::Words(ours) | Self::Either(ours), Self::Either(theirs)) => {
                ours.expect_same_symbols(theirs).map(|()| self.clone())
            }
            _ => Err(Error::new("one of these is about words and the other about your own structures")
                .with_help("a structure declared `over` a signature goes only with others over that signature")),
        }
    }
}
