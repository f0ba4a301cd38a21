//! The shapes that a scope allows, the ways in which each lies in a word, and the smaller shapes that it contains.
//!
//! A *skeleton* is the bare structure of a shape. A [`Shape`] is a skeleton with what the learner needs to know of it.
//! By default a shape is a chain, whose slots have one order. With `shapes = all` it may leave their order open:
//! two slots with no relation between them lie in a word either way round, and can change places.

mod layout;
mod list;
mod parts;
mod shape;
mod skeleton;

pub use layout::Layout;
pub use list::list;
pub use shape::{Ordering, Part, Shape};
pub use skeleton::Bounds;
