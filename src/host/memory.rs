//! The host whose files are held in memory.

use super::system::{Bytes, FileKind, Host};
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Files = BTreeMap<PathBuf, Arc<[u8]>>;

/// Files under one root. A folder exists as long as a file is in it, so writing a file makes its folder.
#[derive(Default)]
pub struct Memory(Mutex<Files>);

impl Memory {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds or replaces a file.
    pub fn insert(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        self.files().insert(from_root(path.as_ref()), contents.as_ref().into());
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<Arc<[u8]>> {
        self.files().get(&from_root(path.as_ref())).cloned()
    }
}

/// A path without `.` and `..`. There are no links, so its text alone decides.
fn from_root(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
        }
    }
    plain
}

impl Host for Memory {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let path = from_root(path);
        let files = self.files();
        if files.contains_key(&path) {
            return Ok(FileKind::File);
        }
        let is_root = path.as_os_str().is_empty();
        if is_root || files.keys().any(|file| file.starts_with(&path)) {
            return Ok(FileKind::Folder);
        }
        Err(io::ErrorKind::NotFound.into())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| Path::new("/").join(from_root(path)))
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = from_root(folder);
        let name_in_folder = |file: &PathBuf| {
            let name = file.strip_prefix(&folder).ok()?.iter().next()?;
            Some(name.to_string_lossy().into_owned())
        };
        let mut names: Vec<String> = self.files().keys().filter_map(name_in_folder).collect();
        names.dedup();
        names
    }

    fn open(&self, path: &Path) -> io::Result<Bytes> {
        let contents = self.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(contents)))
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.insert(path, contents);
        Ok(())
    }
}
