//! The one table of built-ins, a file for each topic. It drives argument checks, help,
//! completion, editor hovers and the reference page.

mod automata;
mod call;
mod classes;
mod collections;
mod files;
mod formulas;
mod functions;
mod learners;
mod lexicon;
mod maxent;
mod minimal_sample;
mod natural;
mod paradigms;
mod parameter;
mod regular;
mod structures;
mod syllables;
mod table;
mod weights;

pub use call::{Argument, Builtin, Call, Effect};
pub use parameter::{IfMissing, Parameter, Takes};
pub use regular::image;
pub use table::{TOPICS, all, find};
