//! Names, statements and imports: running a script.

mod cells;
mod compare;
mod evaluate;
mod operators;
mod preview;
mod revise;
mod sentence;
mod session;
mod statement;
mod tables;
mod weights;

pub use preview::Preview;
pub use session::{Session, Sink};
pub use statement::check;
