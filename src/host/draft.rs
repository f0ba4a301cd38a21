//! Writing a file on disk whole or not at all.
//!
//! The contents go into a *draft* in the same folder, which takes the old file's owner and permissions, and then its
//! place, in one step. On Linux a draft has no name until it is whole, so a process that is killed leaves none behind.

use super::system::folder_of;
use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use tempfile::{Builder, TempPath};

const PREFIX: &str = ".cnpl";

pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = Draft::new(folder_of(path))?;
    if let Some(old) = &old {
        if copy_owner(old, &draft.file).is_err() {
            return overwrite(path, contents);
        }
        draft.file.set_permissions(old.permissions())?;
    }
    draft.file.write_all(contents)?;
    draft.file.sync_all()?;
    draft.put_at(path)
}

struct Draft {
    file: File,
    /// Dropping the name removes the file.
    name: Option<TempPath>,
}

impl Draft {
    fn new(folder: &Path) -> io::Result<Self> {
        if let Some(file) = nameless::create(folder) {
            return Ok(Self { file, name: None });
        }
        // Creating it here gives it the permissions of any new file; tempfile's own are private.
        let (file, name) = Builder::new().prefix(PREFIX).make_in(folder, |name| File::create_new(name))?.into_parts();
        Ok(Self { file, name: Some(name) })
    }

    fn put_at(self, path: &Path) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            // A link cannot replace a file, so the draft has a name of its own between two system calls.
            None => {
                let link = |name: &Path| nameless::link(&self.file, name);
                Builder::new().prefix(PREFIX).make_in(folder_of(path), link)?.into_temp_path()
            }
        };
        Ok(name.persist(path)?)
    }
}

/// Only root can give a file away, so someone else's file keeps its owner by being written in place.
/// It grows first, so that a full disk leaves it as it was.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, growth) = contents.split_at(contents.len().min(old_length as usize));
    if let Err(error) = file.write_all(growth) {
        file.set_len(old_length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
fn copy_owner(old: &Metadata, draft: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let new = draft.metadata()?;
    // Some file systems have one owner for all files, and refuse even a change that changes nothing.
    let is_same = new.uid() == old.uid() && new.gid() == old.gid();
    if is_same { Ok(()) } else { fchown(draft, Some(old.uid()), Some(old.gid())) }
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

/// Files without a name, as open(2) describes them under `O_TMPFILE`.
#[cfg(target_os = "linux")]
mod nameless {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use std::fs::File;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    /// None where the file system has no such files, or `/proc` is missing.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from(0o666)).ok()?);
        entry_in_proc(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> std::io::Result<()> {
        Ok(rustix::fs::linkat(CWD, entry_in_proc(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn entry_in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::File;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}
