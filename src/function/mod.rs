//! Transducers and rewrite rules: applying, composing and comparing functions from words to words.
//!
//! A [`Function`] is a sequence of steps, each applied directly to one word. To compare functions, every
//! step compiles to a [`Transducer`], which may guess what lies ahead and so serves either direction.

mod alternation;
mod applier;
mod builder;
mod compare;
mod compose;
mod edges;
mod learned;
mod machine;
mod minimal;
mod no_output;
mod queries;
mod rewrite;
mod rule;
mod rule_machine;
mod sequence;
mod skeleton;
mod transducer;

pub use alternation::Alternation;
pub use applier::{Applier, Scratch};
pub use edges::{Edge, Listing};
pub use learned::{Coverage, Learned, MAX_DRIFT};
pub use machine::{LearnedMachine, Value, signs_of};
pub(crate) use machine::{OutputTable, value_of};
pub use minimal::MAX_DELAY;
pub(crate) use minimal::shared_length;
pub use no_output::NoOutput;
pub(crate) use no_output::quoted;
pub use rule::{Boundary, Change, Context, Direction, Rule, RuleParts, Setting, Term, Variable};
pub use sequence::{Action, Function, FunctionStep, MAX_STEPS};
pub use skeleton::{GivenSkeleton, Skeleton};
pub use transducer::{Transducer, Transition};
