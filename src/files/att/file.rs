//! The text of an AT&T file or symbol table, and errors that point into it.

use crate::files::{Source, read_text};
use crate::{Error, Place, Result};
use std::sync::Arc;

/// A slice of a [`File`]'s text, whose address tells its place.
pub type Field<'a> = &'a str;

pub struct File {
    pub name: Arc<str>,
    pub text: String,
}

impl File {
    pub fn read(source: Source) -> Result<Self> {
        Ok(Self { name: source.name(), text: read_text(source)? })
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| !line.trim().is_empty())
    }

    pub fn error(&self, field: Field, message: impl Into<String>) -> Error {
        let offset = field.as_ptr().addr() - self.text.as_ptr().addr();
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.matches('\n').count() + 1;
        let text = self.text[line_start..].lines().next().unwrap_or_default().to_owned();
        let column = offset - line_start;
        Error::new(message).at(Place { file: self.name.clone(), line, text, bytes: column..column + field.len() })
    }
}
