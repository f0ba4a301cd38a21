//! Where data comes from, and its bytes as UTF-8.

use super::blocks::Blocks;
use crate::host::{Bytes, FileKind, Storage, cause, folder_of};
use crate::phrase::nearest;
use crate::{Error, Result, Watch};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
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

/// How a file's bytes stand for characters.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            Error::new(format!("there is no encoding \"{label:.40}\"")).with_help(
                "use a label of the Encoding Standard, such as \"windows-1252\", \"macintosh\" or \"shift_jis\"",
            )
        })
    }
}

/// A file's text, whatever its line endings, byte order mark or compression. Every line ends in `\n`.
pub fn read_text(source: impl Into<Source>) -> Result<String> {
    Ok(source.into().open_text(None)?.whole(&Watch::default())?.text()?.to_owned())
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

    /// All its bytes, as they are stored.
    pub(in crate::files) fn raw_bytes(&self) -> Result<Vec<u8>> {
        self.storage.remember_input(self.path());
        let mut bytes = Vec::new();
        self.open_raw().and_then(|mut file| file.read_to_end(&mut bytes)).map_err(|error| self.unreadable(&error))?;
        Ok(bytes)
    }

    fn open_raw(&self) -> io::Result<Bytes> {
        let host = self.storage.host();
        self.file.as_ref().map_or_else(|| Ok(host.standard_input()), |path| host.open(path))
    }

    /// Its lines. Without an `encoding` they are UTF-8, unless a byte order mark says otherwise.
    pub(in crate::files) fn open_text(&self, encoding: Option<Encoding>) -> Result<Blocks> {
        let kind = self.file.as_ref().map_or(Ok(FileKind::Pipe), |path| self.storage.host().kind(path));
        self.storage.remember_input(self.path());
        match kind.map_err(|error| self.unreadable(&error))? {
            FileKind::Folder => Err(Error::new(format!("{} is a folder", self.name())).with_help("name a file in it")),
            FileKind::Pipe => {
                let source = self.clone();
                Ok(Blocks::of_pipe(self.name(), self.storage.clone(), move || decoded(source.open_raw()?, encoding)))
            }
            FileKind::File => {
                let bytes = self
                    .open_raw()
                    .and_then(|bytes| decoded(bytes, encoding))
                    .map_err(|error| self.unreadable(&error))?;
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

/// Unpacks gzip and follows a byte order mark, or else the encoding. UTF-8 passes through untouched.
fn decoded(bytes: Bytes, encoding: Option<Encoding>) -> io::Result<Bytes> {
    let (start, bytes) = match peeked(bytes)? {
        ([0x1f, 0x8b], bytes) => peeked(Box::new(MultiGzDecoder::new(bytes)))?,
        plain => plain,
    };
    // Told to decode UTF-8, the decoder would replace a faulty byte, which must be an error.
    let encoding = encoding.map(|Encoding(encoding)| encoding).filter(|&encoding| encoding != encoding_rs::UTF_8);
    // The decoder waits for three bytes, which would hold back a first line of one letter on a pipe.
    if start.is_ascii() && encoding.is_none() {
        return Ok(bytes);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(Box::new(
        decoder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true).build(bytes),
    ))
}

fn peeked(mut bytes: Bytes) -> io::Result<([u8; 2], Bytes)> {
    let mut start = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut start)?;
    Ok((start.as_slice().try_into().unwrap_or_default(), Box::new(Cursor::new(start).chain(bytes))))
}
