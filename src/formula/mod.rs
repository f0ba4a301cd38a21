//! Formulas, satisfaction with its reasons, and exact comparison.
//!
//! A [`Formula`] joins [`Atom`]s with connectives, tiers and names. Its [`Conjunct`]s are the parts that must all
//! hold. A conjunct that is a negated pattern is a *ban*.
//!
//! [`Subject::judge`] is the definition of satisfaction and gives reasons. A [`Matcher`] compiles a formula for many
//! words, and `strategy.rs` says which engine runs it when. Property tests hold them all equal.

// What a formula is.
mod atom;
mod conjunct;
mod constraint;
mod domain;
mod embedded;
mod fragment;
mod regular;
pub mod sentence;
mod subject;
mod tree;
mod written_class;

// One word or structure, by the definition.
mod finder;
mod first_matches;
mod locate;
mod satisfy;

// Many words.
mod ban_ends;
mod chain;
mod circuit;
mod expansion;
mod matcher;
mod reporter;
mod run;
mod scanner;
mod shift_and;
mod strategy;
mod tally;

// All words.
mod automaton;
mod common_word;
mod compare;
mod generate;
mod simplify;
mod subsequences;

pub use atom::Atom;
pub use ban_ends::{BanEnds, ChainBan};
pub use chain::{ChainSlot, slots_lie_in};
pub use compare::{difference_witness, entailment_witness};
pub use conjunct::{Conjunct, Literal};
pub use constraint::Constraint;
pub use domain::Domain;
pub use finder::Finder;
pub use fragment::Fragment;
pub use generate::generate;
pub use locate::Locator;
pub use matcher::Matcher;
pub use regular::RegularPattern;
pub use reporter::Reporter;
pub use satisfy::{Fact, Judge, Judgement};
pub use scanner::Scanner;
pub use shift_and::ShortChain;
pub use strategy::{BlockCost, CompiledGrammar, LineEngine, LineStrategy, WordJudge};
pub use subject::Subject;
pub use tally::{Breaches, Tally};
pub use tree::{Formula, Node};
