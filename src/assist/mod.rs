//! What the REPL, the language server and any other editor offer someone who is typing.

mod completion;
pub mod escapes;
mod paths;
mod summary;
pub mod topics;

pub use completion::{Completions, Sort, complete};
pub use paths::complete_path;
pub use summary::summary;
