//! What surrounds an expression: the current alphabet and the script's files.

use crate::alphabet::Alphabet;
use crate::host::Storage;
use crate::{Error, Result, Watch};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Context {
    /// The alphabet in which texts are read as words.
    pub alphabet: Option<Arc<Alphabet>>,
    /// Paths are relative to this folder.
    pub folder: PathBuf,
    pub storage: Storage,
    pub watch: Watch,
}

impl Context {
    /// Whether a path, as a script would write it, leads to a file.
    pub fn has_file(&self, path: &str) -> bool {
        self.storage.is_file(&self.folder.join(path))
    }

    pub fn alphabet(&self) -> Result<&Arc<Alphabet>> {
        self.alphabet.as_ref().ok_or_else(|| {
            Error::new("there is no alphabet yet").with_help(
                "declare one first: `alphabet abc = {a b c}`, `features f = table(\"features.tsv\")` or `use letters`",
            )
        })
    }
}
