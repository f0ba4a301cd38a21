//! Signatures, relational structures, patterns, word models and sub-structure search.
//!
//! A [`Structure`] has *elements*, and *tuples* of them in the relations of its [`Signature`]. In a *word structure*
//! the elements stand for symbols or boundaries, and the relations are successor and precedence. An *own structure*
//! has relations that the user declared. The *model* of a word is its structure under a signature. One structure is a
//! *sub-structure* of another if an *embedding*, a one-to-one map, carries all its labels and tuples there.

mod as_pattern;
mod builder;
mod colours;
mod embedding;
mod equality;
mod kind;
mod model;
mod orderings;
mod pairs;
mod pattern;
mod plan;
mod relational;
mod search;
mod signature;
mod tuples;

pub use builder::StructureBuilder;
pub use embedding::Finder;
pub use equality::StructureSet;
pub use kind::{Kind, Labels};
pub use model::{is_word, model, word_of};
pub use pattern::{Link, Pattern, Position};
pub use relational::{Relation, Structure, Vocabulary};
pub use signature::{OwnSignature, Signature, WordSignature, label_named};
pub use tuples::{Element, Tuple, Tuples};
