//! What the REPL, the language server and any other editor offer someone who is typing.

mod analysis;
mod completion;
pub mod escapes;
mod highlights;
mod paths;
mod recovery;
mod subject;
mod summary;
pub mod topics;

pub use analysis::{Analysis, fault_message};
pub use completion::{Completions, Sort, complete};
pub use highlights::{Role, highlights};
pub use paths::complete_path;
pub use subject::{Passage, Subject};
pub use summary::summary;
