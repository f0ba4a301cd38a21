//! The host that is this machine.

use super::system::{Bytes, FileKind, Host, folder_of};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

pub struct Disk;

impl Host for Disk {
    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let metadata = fs::metadata(path)?;
        Ok(if metadata.is_file() {
            FileKind::File
        } else if metadata.is_dir() {
            FileKind::Folder
        } else {
            FileKind::Pipe
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Bytes> {
        Ok(Box::new(File::open(path)?))
    }

    fn standard_input(&self) -> Bytes {
        Box::new(io::stdin())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // Creating it here gives it the permissions of any new file; tempfile's own are private.
        let mut draft =
            tempfile::Builder::new().prefix(".cnpl").make_in(folder_of(path), |draft| File::create_new(draft))?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        fs::metadata(path).ok()?.modified().ok()
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}
