//! Where data comes from, and its bytes as UTF-8.

use super::blocks::Blocks;
use super::{Column, json, workbook};
use crate::host::{Bytes, FileKind, Storage, cause, folder_of};
use crate::phrase::nearest;
use crate::{Error, Result, Watch};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file of some host, or its standard input.
#[derive(Clone)]
pub struct Source {
    storage: Storage,
    /// None for standard input.
    file: Option<PathBuf>,
}

/// A bare path is a file on the disk.
impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self::file(&Storage::default(), path)
    }
}

/// A file's text, whatever its line endings, byte order mark or compression. Every line ends in `\n`.
pub fn read_text(source: impl Into<Source>) -> Result<String> {
    Ok(source.into().open_text()?.whole(&Watch::default())?.text()?.to_owned())
}

impl Source {
    pub fn file(storage: &Storage, path: impl AsRef<Path>) -> Self {
        Self { storage: storage.clone(), file: Some(path.as_ref().to_owned()) }
    }

    pub fn standard_input(storage: &Storage) -> Self {
        Self { storage: storage.clone(), file: None }
    }

    /// What messages call it.
    pub fn name(&self) -> Arc<str> {
        self.file.as_ref().map_or("standard input".into(), |path| path.to_string_lossy().into())
    }

    /// Standard input may be a redirected file, to which its path then leads.
    pub fn path(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("/dev/stdin"))
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// Whether it is an ordinary file, which can be read twice.
    pub fn is_file(&self) -> bool {
        self.file.as_ref().is_some_and(|path| self.storage.is_file(path))
    }

    /// The extension in lower case, apart from `.gz`.
    pub fn extension(&self) -> String {
        let name = self.name().to_lowercase();
        let path = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
        path.extension().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether [`Source::open`] turns it into comma-separated text.
    pub(super) fn is_converted(&self) -> bool {
        let extension = self.extension();
        extension == "json" || workbook::EXTENSIONS.contains(&extension.as_str())
    }

    /// Its rows as lines of text, also for a workbook or JSON, whose empty strings become `empty`.
    pub(super) fn open(&self, sheet: Option<&Column>, empty: &str, watch: &Watch) -> Result<Blocks> {
        let text = match self.extension().as_str() {
            extension if workbook::EXTENSIONS.contains(&extension) => {
                workbook::read_sheet(self.path(), &self.raw_bytes()?, sheet, watch)?
            }
            _ if sheet.is_some() => {
                let message = format!("{} has no sheets", self.name());
                return Err(Error::new(message).with_help("`sheet` is for .xlsx and .ods files; leave it out"));
            }
            "json" => return json::read_rows(self, empty, watch),
            _ => return self.open_text(),
        };
        Ok(Blocks::of_file(self.name(), Cursor::new(text)))
    }

    /// All its bytes, as they are stored.
    fn raw_bytes(&self) -> Result<Vec<u8>> {
        self.storage.remember_input(self.path());
        let mut bytes = Vec::new();
        self.open_raw().and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|error| self.unreadable(&error))?;
        Ok(bytes)
    }

    fn open_raw(&self) -> io::Result<Bytes> {
        let host = self.storage.host();
        self.file.as_ref().map_or_else(|| Ok(host.standard_input()), |path| host.open(path))
    }

    fn open_text(&self) -> Result<Blocks> {
        let kind = self.file.as_ref().map_or(Ok(FileKind::Pipe), |path| self.storage.host().kind(path));
        self.storage.remember_input(self.path());
        match kind.map_err(|error| self.unreadable(&error))? {
            FileKind::Folder => Err(Error::new(format!("{} is a folder", self.name())).with_help("name a file in it")),
            FileKind::Pipe => {
                let source = self.clone();
                Ok(Blocks::of_pipe(self.name(), self.storage.clone(), move || decoded(source.open_raw()?)))
            }
            FileKind::File => {
                let bytes = self.open_raw().and_then(decoded).map_err(|error| self.unreadable(&error))?;
                Ok(Blocks::of_file(self.name(), bytes))
            }
        }
    }

    fn unreadable(&self, error: &io::Error) -> Error {
        let path = self.path();
        if error.kind() != io::ErrorKind::NotFound {
            return Error::new(format!("cannot read {}: {}", path.display(), cause(error)));
        }
        let neighbours = self.storage.host().names_in(folder_of(path));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let help = match nearest(&name, neighbours.iter().map(String::as_str)) {
            Some(neighbour) => format!("did you mean {neighbour}?"),
            None => format!("it was looked for in {}", self.storage.identity(folder_of(path)).display()),
        };
        Error::new(format!("there is no file {}", path.display())).with_help(help)
    }
}

/// Unpacks gzip and follows a byte order mark. Plain text passes through untouched.
fn decoded(bytes: Bytes) -> io::Result<Bytes> {
    let (start, bytes) = match peeked(bytes)? {
        ([0x1f, 0x8b], bytes) => peeked(Box::new(MultiGzDecoder::new(bytes)))?,
        plain => plain,
    };
    // The decoder waits for three bytes, which would hold back a first line of one letter on a pipe.
    if start.is_ascii() {
        return Ok(bytes);
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}

fn peeked(mut bytes: Bytes) -> io::Result<([u8; 2], Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut start)?;
    Ok((start.as_slice().try_into().unwrap_or_default(), Box::new(Cursor::new(start).chain(bytes))))
}
