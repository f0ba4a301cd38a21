//! Functions from words to words: applying, composing and comparing them.
//!
//! A [`Function`] is a sequence of *steps*, each of which takes the output of the one before. A step is a rewrite
//! [`Rule`], a [`Transducer`] from a file, or something [`Learned`] by SOSFIA. A function may be *partial*: for some
//! words it gives a [`NoOutput`], which says why.
//!
//! Every kind of step can do two things. It applies directly to one word, which needs no machine. And it compiles to a
//! transducer, on which composition, exact comparison, minimization and the fast [`Applier`] are built.

mod applier;
mod bimachine;
pub mod classes;
mod direction;
mod equality;
mod image;
mod learned;
mod no_output;
mod pool;
mod prefix;
mod queries;
mod rule;
mod sequence;
mod transducer;

pub use applier::{Applier, Scratch};
pub use direction::Direction;
pub use image::Cascade;
pub use learned::{Alternation, Coverage, GivenSkeleton, Learned, LearnedMachine, Skeleton, Value, signs_of};
pub(crate) use learned::{OutputTable, value_of};
pub(crate) use no_output::quoted;
pub use no_output::{MAX_DRIFT, NoOutput};
pub(crate) use prefix::shared_length;
pub use rule::{Boundary, Change, Context, Rule, RuleParts, Setting, Term, Variable};
pub use sequence::{Action, Function, FunctionStep, MAX_STEPS};
pub use transducer::{Edge, Listing, MAX_DELAY, Relation, RelationBuilder, Transducer, Transition};
