//! A host's files, with the rule that an input is never overwritten.

use super::disk::Disk;
use super::system::{FileKind, Host, cause, folder_of};
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// Clones share one record of inputs. The default is the disk, with an empty record.
#[derive(Clone)]
pub struct Storage {
    host: Arc<dyn Host>,
    inputs: Arc<Mutex<Inputs>>,
    /// Why nothing at all may be written, if that is so.
    ban: Option<&'static str>,
}

/// Real paths of the files that must not be written.
#[derive(Default)]
struct Inputs {
    read: BTreeSet<PathBuf>,
    /// What a command has yet to read.
    reserved: BTreeSet<PathBuf>,
    /// What was written through this storage, and when.
    saved: BTreeMap<PathBuf, Option<SystemTime>>,
}

impl Default for Storage {
    fn default() -> Self {
        Self::new(Arc::new(Disk))
    }
}

impl Storage {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, inputs: Arc::default(), ban: None }
    }

    /// The same files with a record of their own, where every write is refused for this reason.
    #[must_use]
    pub fn read_only(&self, reason: &'static str) -> Self {
        Self { ban: Some(reason), ..Self::new(self.host.clone()) }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a path leads to an ordinary file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.host.kind(path).is_ok_and(|kind| kind == FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.host.kind(path).is_ok_and(|kind| kind == FileKind::Folder)
    }

    /// One path for a file, however it was reached. A pipe or a missing file keeps the one given.
    pub fn identity(&self, path: &Path) -> PathBuf {
        self.host.real_path(path).unwrap_or_else(|_| path.to_owned())
    }

    /// Keeps a file that is being read from being written.
    pub fn remember_input(&self, path: &Path) {
        self.inputs().read.extend(self.host.real_path(path));
    }

    /// Keeps a file that is yet to be read from being written, for good.
    pub fn reserve_input(&self, path: &Path) {
        self.inputs().reserved.extend(self.host.real_path(path));
    }

    /// Lets files be written that were read so far, as when an unrelated script starts.
    pub fn forget_inputs(&self) {
        self.inputs().read.clear();
    }

    /// Lets files be written again that were saved and then read, unless they have changed since.
    pub fn forget_saved_inputs(&self) {
        let Inputs { read, saved, .. } = &mut *self.inputs();
        read.retain(|path| saved.get(path) != Some(&self.host.modified(path)));
    }

    /// The real paths of the files that were written through this storage.
    pub fn saved_files(&self) -> Vec<PathBuf> {
        self.inputs().saved.keys().cloned().collect()
    }

    /// Replaces or creates a file in one step, unless it is an input.
    pub fn write(&self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        // Following a link keeps the link, and finds an input under any of its names.
        let real = self.identity(path);
        let refusal = |cause: &str| Error::new(format!("cannot write {}: {cause}", path.display()));
        if let Some(reason) = self.ban {
            return Err(refusal(reason).with_help("remove the `save`"));
        }
        if let Some(obstacle) = self.obstacle_at(&real) {
            return Err(refusal(obstacle).with_help("choose another name"));
        }
        self.host.write(&real, contents.as_ref()).map_err(|error| match self.is_folder(folder_of(&real)) {
            true => refusal(&cause(&error)),
            false => refusal("its folder does not exist").with_help("make the folder first"),
        })?;
        let written = self.identity(&real);
        let time = self.host.modified(&written);
        self.inputs().saved.insert(written, time);
        Ok(())
    }

    /// Why what is at this real path must not be replaced.
    fn obstacle_at(&self, real: &Path) -> Option<&'static str> {
        let inputs = self.inputs();
        if inputs.reserved.contains(real) {
            Some("it is an input of this command, and an input is never overwritten")
        } else if inputs.read.contains(real) {
            Some("it was loaded as input, and an input is never overwritten")
        } else if self.host.kind(real).is_ok_and(|kind| kind != FileKind::File) {
            Some("it is not an ordinary file")
        } else {
            None
        }
    }
}
