//! The one way out to the system: files and the clock.
//!
//! A *host* is whatever runs the language. The command and Python use the [`Disk`]; a browser has only [`Memory`].
//! The language never holds a host itself, but a [`Storage`], which adds the rule that an input is never overwritten.

mod disk;
mod draft;
mod memory;
mod storage;
mod system;

pub use disk::Disk;
pub use memory::Memory;
pub use storage::Storage;
pub use system::{Bytes, FileKind, Host, cause, folder_of};
