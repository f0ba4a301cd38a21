//! A script's text, and places in it.

use crate::{Error, Place};
use std::sync::Arc;

/// Bytes of a script.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Debug)]
pub struct Spanned<T> {
    pub node: T,
    pub span: Span,
}

/// A script, with the name that errors give it. Its lines end in `\n`.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: String,
    /// Where each line starts, so that a place is found without counting the lines before it.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        let text = text.into();
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|newline| newline + 1);
        Self { name: name.into(), line_starts: std::iter::once(0).chain(later).collect(), text }
    }

    pub fn slice(&self, span: &Span) -> &str {
        self.text.get(span.clone()).unwrap_or_default()
    }

    /// The part of a span that lies on its first line.
    pub fn place(&self, span: &Span) -> Place {
        let at = span.start.min(self.text.len());
        let line = self.line_starts.partition_point(|&start| start <= at);
        let start = self.line_starts[line - 1];
        let end = self.line_starts.get(line).map_or(self.text.len(), |next| next - 1);
        Place {
            file: self.name.clone(),
            line,
            text: self.slice(&(start..end)).to_owned(),
            bytes: at - start..span.end.clamp(at, end) - start,
        }
    }

    /// Points an error at a span, unless it already points into this script.
    pub fn blame(&self, span: &Span, error: Error) -> Error {
        let is_placed = error.places().last().is_some_and(|place| Arc::ptr_eq(&place.file, &self.name));
        if is_placed { error } else { error.at(self.place(span)) }
    }

    /// An error at a span, with what to type instead.
    pub fn error(&self, span: &Span, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::new(message).with_help(help).at(self.place(span))
    }
}
