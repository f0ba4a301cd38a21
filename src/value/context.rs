//! What surrounds an expression: the names in force, the current alphabet and the script's files.

use super::Value;
use crate::alphabet::Alphabet;
use crate::host::Storage;
use crate::{Error, Result, Watch};
use indexmap::IndexMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The user's names, in the order in which they were first declared.
pub type Names = IndexMap<String, Value>;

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

    /// The context where these values meet. They must go together, and texts take their alphabet.
    pub fn meeting<'a>(&self, values: impl IntoIterator<Item = &'a Value>) -> Result<Self> {
        let mut alphabets = values.into_iter().filter_map(Value::alphabet);
        let Some(first) = alphabets.next() else { return Ok(self.clone()) };
        alphabets.try_for_each(|other| first.expect_same_symbols(other))?;
        Ok(Self { alphabet: Some(first.clone()), ..self.clone() })
    }
}
