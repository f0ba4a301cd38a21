//! An open document, and places in it. The protocol counts lines from 0, and columns in units of UTF-16.

use super::address::address_of;
use crate::Place;
use crate::syntax::{Source, Span};
use gen_lsp_types::{Location, Position, Range, Uri};
use std::path::Path;

pub struct Document {
    pub address: Uri,
    /// Its name is the address.
    pub source: Source,
    pub version: i32,
}

impl Document {
    pub fn new(address: Uri, text: &str, version: i32) -> Self {
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        // A space in place of a byte order mark keeps the columns.
        if let Some(rest) = text.strip_prefix('\u{feff}') {
            text = format!(" {rest}");
        }
        Self { source: Source::new(address.as_str(), text), address, version }
    }

    /// The byte at a position. A position past the end of its line is the end of the line.
    pub fn offset(&self, position: Position) -> usize {
        let text = &self.source.text;
        let earlier_lines = text.split_inclusive('\n').take(position.line as usize);
        let line_start: usize = earlier_lines.map(str::len).sum();
        let mut units = 0;
        let column = text[line_start..].find(|letter: char| {
            units += letter.len_utf16();
            units > position.character as usize || letter == '\n'
        });
        column.map_or(text.len(), |column| line_start + column)
    }

    pub fn range(&self, span: &Span) -> Range {
        let position = |offset: usize| range_of(&self.source.place(&(offset..offset))).start;
        Range { start: position(span.start), end: position(span.end) }
    }

    /// Where a place is, in this document or in a file that it imports.
    pub fn location_of(&self, place: &Place) -> Option<Location> {
        let is_here = place.file == self.source.name;
        let uri = if is_here { self.address.clone() } else { address_of(Path::new(&*place.file))? };
        Some(Location { uri, range: range_of(place) })
    }
}

pub fn range_of(place: &Place) -> Range {
    let line = place.line.saturating_sub(1) as u32;
    let position = |byte: usize| {
        let before = place.text.get(..byte).unwrap_or(&place.text);
        Position { line, character: before.encode_utf16().count() as u32 }
    };
    Range { start: position(place.bytes.start), end: position(place.bytes.end) }
}
