//! Rows of cells as text: tab- or comma-separated, or a JSON list of objects.

use crate::{Error, Result};
use serde_json::Value as Json;
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Tabs,
    Commas,
    Json,
}

pub(super) struct Writer {
    format: Format,
    /// The header's names as JSON strings.
    keys: Vec<String>,
    text: String,
}

impl Writer {
    pub fn table(format: Format, header: &[impl AsRef<str>]) -> Result<Self> {
        let header: Vec<Json> = header.iter().map(|name| name.as_ref().into()).collect();
        let mut writer = Self { format, keys: header.iter().map(Json::to_string).collect(), text: String::new() };
        if format != Format::Json {
            writer.row(&header)?;
        }
        Ok(writer)
    }

    /// One column, without the header that would be taken for a word.
    pub fn list(format: Format, key: &str) -> Self {
        Self { format, keys: vec![Json::from(key).to_string()], text: String::new() }
    }

    pub fn row(&mut self, cells: &[Json]) -> Result<()> {
        let texts = cells.iter().map(|cell| match cell {
            Json::String(text) => Cow::from(text),
            Json::Null => "".into(),
            other => other.to_string().into(),
        });
        match self.format {
            Format::Commas => push_row(&mut self.text, texts),
            Format::Json => {
                let fields: Vec<String> =
                    self.keys.iter().zip(cells).map(|(key, cell)| format!("{key}: {cell}")).collect();
                push_item(&mut self.text, &format!("{{{}}}", fields.join(", ")));
            }
            Format::Text | Format::Tabs => {
                for (column, text) in texts.enumerate() {
                    if text.contains(['\t', '\n']) {
                        let message = format!("`{text:.40}` has a tab or line break, which would split its cell");
                        return Err(Error::new(message).with_help("save as .csv"));
                    }
                    self.text.extend([if column > 0 { "\t" } else { "" }, &text]);
                }
                self.text.push('\n');
            }
        }
        Ok(())
    }

    pub fn finish(self) -> String {
        match self.format {
            Format::Json => format!("[{}\n]\n", self.text),
            // Without a byte order mark, Excel reads a .csv file in the system's old code page.
            Format::Commas if !self.text.is_ascii() => format!("\u{feff}{}", self.text),
            _ => self.text,
        }
    }
}

/// Appends a line of comma-separated text. Line breaks in cells become spaces, so that rows and lines stay in step.
fn push_row(text: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (column, cell) in cells.into_iter().enumerate() {
        let cell = cell.as_ref().replace(['\n', '\r'], " ");
        text.push_str(if column > 0 { "," } else { "" });
        match cell.contains(['"', ',', ';']) {
            true => text.extend(["\"", &cell.replace('"', "\"\""), "\""]),
            false => text.push_str(&cell),
        }
    }
    text.push('\n');
}

/// Appends an item, on a line of its own, to the inside of a JSON list.
pub(super) fn push_item(items: &mut String, item: &str) {
    items.extend([if items.is_empty() { "\n  " } else { ",\n  " }, item]);
}
