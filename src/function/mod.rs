//! Functions from words to words: applying, composing and comparing them.
//!
//! A [`Function`] is a sequence of *steps*, each of which takes the output of the one before. A step is a rewrite
//! [`Rule`], a [`Transducer`] from a file, or something [`Learned`] by SOSFIA. A function may be *partial*: for some
//! words it gives a [`NoOutput`], which says why. With an *optional* rule it may give a word several [`Outputs`].
//!
//! Every kind of step can do two things. It applies directly to one word, which needs no machine. And it compiles to a
//! transducer, or to a [`Relation`] if it is optional, on which composition, exact comparison, minimization and the fast [`Applier`] are built.

mod applier;
mod bimachine;
pub mod classes;
mod direction;
mod equality;
mod image;
mod learned;
mod machines;
mod no_output;
mod outputs;
mod passes;
mod pool;
mod prefix;
mod queries;
mod rule;
mod sequence;
mod step;
mod transducer;

pub use applier::{Applier, Scratch};
pub use direction::Direction;
pub use image::Cascade;
pub use learned::{Alternation, Coverage, GivenSkeleton, Learned, LearnedMachine, Skeleton, Value, signs_of};
pub(crate) use learned::{OutputTable, value_of};
pub(crate) use no_output::quoted;
pub use no_output::{MAX_DRIFT, MAX_OUTPUTS, NoOutput};
pub use outputs::Outputs;
pub(crate) use prefix::shared_length;
pub use rule::{Environment, Fault, Part, Piece, Rule, RuleParts, Setting, first_clusters, syllabifier};
pub use sequence::{Function, MAX_STEPS};
pub use step::{Action, FunctionStep};
pub use transducer::{Edge, Listing, MAX_DELAY, Relation, RelationBuilder, Transducer, Transition};
