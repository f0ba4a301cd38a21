//! What a host provides.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// An open file.
pub type Bytes = Box<dyn Read + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device. It can be read only once, and opening or reading it may wait for ever.
    Pipe,
}

/// Files and a clock. Errors carry only their cause; the caller says which file it was.
pub trait Host: Send + Sync {
    /// What a path leads to, following links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The one path of an existing file, however it was reached.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The names in a folder, in any order.
    fn names_in(&self, folder: &Path) -> Vec<String>;

    fn open(&self, path: &Path) -> io::Result<Bytes>;

    fn standard_input(&self) -> Bytes {
        Box::new(io::empty())
    }

    /// Creates or replaces a file, whole or not at all.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// When a file was last written, if the host keeps track.
    fn modified(&self, _path: &Path) -> Option<SystemTime> {
        None
    }

    /// The time since some fixed moment. It only limits waits on pipes, so no result depends on it.
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

/// What the system said, without its error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// The folder that holds a path; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
