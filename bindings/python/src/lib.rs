//! The native part of the Python package. It carries values to and from the interpreter, and holds no logic of the
//! language. The classes that users see are in `cnpl/`.

mod job;
mod session;
mod value;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the `cnpl` command, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = cnpl::cli::main(words);
        // Python's exit does not flush Rust's buffer. If nobody reads any more, there is nothing to lose.
        let _ = std::io::Write::flush(&mut std::io::stdout());
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command,
        job::Error,
        session::{Outcome, Session},
        value::{Value, collection},
    };
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
