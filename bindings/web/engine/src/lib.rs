//! The interpreter as WebAssembly. It holds no logic of the language: it gives the page's worker a host in memory, and
//! answers in JSON, whose types are in `../src/messages.ts`.

mod editing;
mod running;

use cnpl::host::{Memory, Storage};
use std::path::PathBuf;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// The files that a script sees, and its own path among them.
#[wasm_bindgen]
pub struct Project {
    files: Arc<Memory>,
    script: PathBuf,
}

#[wasm_bindgen]
impl Project {
    #[wasm_bindgen(constructor)]
    pub fn new(script: &str) -> Self {
        Self { files: Arc::default(), script: script.into() }
    }

    pub fn add(&self, path: &str, contents: &[u8]) {
        self.files.insert(path, contents);
    }

    pub fn contents(&self, path: &str) -> Option<Vec<u8>> {
        self.files.get(path).map(|contents| contents.to_vec())
    }
}

impl Project {
    fn storage(&self) -> Storage {
        Storage::new(self.files.clone())
    }
}
