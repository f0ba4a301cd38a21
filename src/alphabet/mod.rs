//! Symbols, their labels, classes of symbols, and words.

mod builtin;
mod corpus;
mod corpus_builder;
mod count;
mod cutter;
mod ipa;
mod label;
mod lexer;
mod look_alike;
mod natural_class;
mod partition;
mod segments;
mod slot;
mod stray;
mod symbol_set;
mod table;
mod trie;

pub use builtin::{BUILTIN_ALPHABETS, builtin};
pub use corpus::{Corpus, Entry, Origin};
pub use corpus_builder::{CorpusBuilder, CorpusPart};
pub use count::Count;
pub use cutter::{Stray, is_spaced, range_in};
pub use ipa::{ipa, is_ipa};
pub use label::{Feature, Label, Sign};
pub use lexer::{Lexer, LexerState};
pub use look_alike::is_invisible;
pub use partition::Partition;
pub use segments::{composed, is_modifier, segments, typed_segments};
pub use slot::{Slot, SlotForm};
pub use stray::identified;
pub use symbol_set::{Symbol, SymbolSet};
pub use table::{Alphabet, AlphabetBuilder, MAX_SYMBOLS, canonical};
