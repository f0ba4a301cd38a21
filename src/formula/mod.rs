//! Formulas, satisfaction with its reasons, and exact comparison.
//!
//! [`Subject::judge`] is the definition of satisfaction and gives reasons. [`Matcher`] compiles a
//! formula for many words. Property tests hold the two equal.

mod atom;
mod automaton;
mod chain;
mod circuit;
mod compare;
mod domain;
mod first_matches;
mod generate;
mod literal;
mod locate;
mod matcher;
mod reporter;
mod run;
mod satisfy;
mod scanner;
mod simplify;
mod subject;
mod subsequences;
mod tally;
mod tree;
mod written_class;

pub use atom::Atom;
pub use compare::{difference_witness, entailment_witness};
pub use domain::Domain;
pub use generate::generate;
pub use literal::{Conjunct, Fragment, Literal};
pub use locate::Locator;
pub use matcher::Matcher;
pub use reporter::Reporter;
pub use satisfy::{Fact, Judge, Judgement};
pub use scanner::Scanner;
pub use subject::Subject;
pub use tally::{Breaches, Constraint, Tally};
pub use tree::{Formula, Node};
