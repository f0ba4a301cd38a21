//! First-order and monadic second-order sentences.
//!
//! A *variable* stands for an element or, if it starts with a capital, for a set of them. A [`Claim`] is a piece of
//! logic as the user wrote it, and its *free* variables are those that it does not quantify. A [`Predicate`] names a
//! claim about its parameters, and a [`Sentence`] is a claim with no free variable.
//!
//! Both engines start from the *normal form*, in which all logic is *blocks*: "there are values for which all of these
//! hold". One engine compiles it to a minimal automaton. The other checks one word or structure directly.

// What a sentence is.
mod claim;
mod normal;
mod of_structure;
mod whole;
mod written_out;

// All words.
mod compile;
mod marked;
mod marking;
mod order;

// One word or structure.
mod evaluate;
mod plan;
mod sets;
mod world;

pub use claim::{Claim, Closed, Measure, Predicate, Quantifier, Relation, Shape, Variable};
pub use whole::{Sentence, Witness};
