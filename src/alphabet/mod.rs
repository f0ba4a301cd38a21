//! Symbols, their labels, classes of symbols, and words.
//!
//! An [`Alphabet`] is a list of [`Symbol`]s, each with [`Label`]s such as `+voice`. A bundle is a list of labels, and a
//! class is a set of symbols. A word is a slice of symbols; text is cut into one, and one is spelled as text.
//! A [`Corpus`] holds many words, or pairs of them.

mod builtin;
mod corpus;
mod corpus_builder;
mod count;
mod cutter;
mod cutting;
mod dependents;
mod ipa;
mod label;
mod label_table;
mod landing;
mod lattice;
mod lexer;
mod look_alike;
mod misses;
mod natural_class;
mod node;
mod other_cut;
mod paradigms;
mod partition;
mod relabelling;
mod segments;
mod slot;
mod spelling;
mod stray;
mod sum;
mod symbol_set;
mod table;
mod table_builder;
mod text;
mod trie;

pub use builtin::{BUILTIN_ALPHABETS, builtin};
pub use corpus::{Corpus, Entry, Origin};
pub use corpus_builder::{CorpusBuilder, CorpusPart};
pub use count::Count;
pub use cutting::Stray;
pub use ipa::{ipa, ipa_fault, is_ipa};
pub use label::{Feature, FeatureNode, Label, Sign};
pub use label_table::{Bundle, LabelTable, NaturalClasses};
pub use landing::Miss;
pub use lattice::{LazyLattice, ListedLattice};
pub use lexer::{Lexer, LexerState};
pub use look_alike::is_invisible;
pub use misses::Misses;
pub use paradigms::{Paradigm, Paradigms};
pub use partition::Partition;
pub use relabelling::Relabelling;
pub use segments::{is_modifier, segments, taken_as, typed_segments};
pub use slot::{Slot, SlotForm, Written};
pub use stray::identified;
pub use symbol_set::{Symbol, SymbolSet};
pub use table::{Alphabet, MAX_SYMBOLS};
pub use table_builder::AlphabetBuilder;
pub use text::{canonical, composed, is_spaced, range_in};
