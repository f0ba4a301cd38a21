//! Values as source that reads back, under the value's own alphabet, to an equal value.
//!
//! There is a file for each kind of value, and `whole` chooses among them. A value that needs several feature tables
//! brings their declarations with it; see `guests`.

mod formula;
mod function;
mod guests;
mod machine;
mod operation;
mod pattern;
mod rule;
mod sentence;
mod slot;
mod structure;
mod table;
mod vocabulary;
mod weights;
mod whole;

pub use formula::{citation, formula};
pub use function::function;
pub use machine::{Machine, MachineGraph, machine_graph, machines};
pub use operation::{call, operand};
pub use pattern::{Writer, pattern, variable};
pub use rule::{direction, rule};
pub use slot::{class, label, slot, symbol, text, tier, word};
pub use structure::{signature, structure};
pub use vocabulary::Vocabulary;
pub use whole::{declaration, has_source, item, script, value, value_in};
