//! The library behind the `cnpl` command: model-theoretic phonology and subregular languages.
//!
//! The API for other programs is the mathematics: [`alphabet`], [`structure`], [`automaton`], [`pattern`],
//! [`formula`], [`function`], [`weighted`] and [`learn`], with [`files`] to load data. Long jobs take a [`Watch`], which carries
//! limits and cancellation. The other modules make up the language, and may change with it.
//!
//! This learns a stress pattern from four words, and asks about the result:
//!
//! ```
//! use cnpl::Watch;
//! use cnpl::alphabet::{Alphabet, Corpus};
//! use cnpl::formula::{Matcher, generate};
//! use cnpl::learn::cnpl::{Data, Learner, Logic};
//! use cnpl::structure::{Signature, WordSignature};
//!
//! let watch = Watch::default();
//! let syllables = Alphabet::labelled([("L", "light"), ("H", "heavy"), ("Ĺ", "light stress"), ("H́", "heavy stress")])?;
//! let word = |text| syllables.word(text, &watch);
//! let sample = Corpus::of_words(&syllables, [word("LLĹ")?, word("H́HL")?, word("H́")?, word("LH́")?]);
//!
//! let signature = WordSignature::from_entries(&syllables, ["precedence", "features"])?;
//! let learner = Learner::new(Logic::Cnpl, Signature::Word(signature), 2);
//! let grammar = learner.learn(Data::Words(&sample), &watch)?.formula;
//!
//! let matcher = Matcher::new(&grammar, &syllables, &watch)?;
//! let mut scanner = matcher.scanner();
//! assert!(scanner.accepts(&word("LLH́H")?));
//! assert!(!scanner.accepts(&word("LHH́")?));
//! assert_eq!(generate(&grammar, &syllables, 4, &watch)?.len(), 30);
//! # Ok::<(), cnpl::Error>(())
//! ```

pub mod bits;
mod error;
pub mod host;
pub mod phrase;
pub mod watch;

// The mathematics.
pub mod alphabet;
pub mod automaton;
pub mod formula;
pub mod function;
pub mod learn;
pub mod pattern;
pub mod structure;
pub mod weighted;

// The language.
pub mod assist;
pub mod builtins;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod files;
pub mod interpreter;
pub mod report;
pub mod saving;
pub mod syntax;
pub mod value;

pub use error::{Error, ErrorKind, Place, Result};
pub use watch::{Limit, Meter, Watch};
