//! The classes of a language or a function, and why it is not in the others.

mod classification;
mod functions;
mod membership;
mod summary;
mod witness;

pub use classification::{Classification, Statings};
pub use functions::{FunctionClassification, FunctionMembership};
pub use membership::Membership;
