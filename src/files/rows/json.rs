//! JSON lists as rows: an item is a row, and the keys of objects are the header.

use super::sheet::Sheet;
use crate::files::bytes::{Encoding, Source, read_text};
use crate::{Error, Place, Result, Watch};
use indexmap::IndexSet;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use std::borrow::Cow;

pub(crate) fn read_json(source: &Source) -> Result<Value> {
    let text = read_text(source.clone())?;
    serde_json::from_str(&text).map_err(|error| not_json(source, &text, &error))
}

/// The error at the place where a file stops being JSON.
fn not_json(source: &Source, text: &str, error: &serde_json::Error) -> Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let at = line.floor_char_boundary(error.column().saturating_sub(1));
    let bytes = at..line.ceil_char_boundary(at + 1);
    let message = error.to_string();
    Error::new(format!("this is not JSON: {}", message.split(" at line").next().unwrap_or_default())).at(Place {
        file: source.name(),
        line: error.line().max(1),
        text: line.to_owned(),
        bytes,
    })
}

/// Gives the rows, and whether the first is a header. Only a list of lists leaves that open.
pub(super) fn read_list(
    source: &Source,
    encoding: Option<Encoding>,
    empty_string: &str,
    watch: &Watch,
) -> Result<(Sheet, Option<bool>)> {
    let whole = source.open_text(encoding)?.whole(watch)?;
    let json = whole.text()?;
    if !json.trim_start().starts_with('[') {
        return Err(Error::new(format!("{} does not hold a list", source.name()))
            .with_help(r#"write a list such as ["na", "an"] or [{"word": "na", "count": 2}]"#));
    }
    let mut list = ListReader {
        empty_string,
        watch,
        keys: IndexSet::new(),
        rows: Sheet::default(),
        has_lists: false,
        status: Ok(()),
    };
    let mut parser = serde_json::Deserializer::from_str(json);
    let parsed = parser.deserialize_seq(&mut list).and_then(|()| parser.end());
    list.status.and(parsed.map_err(|error| not_json(source, json, &error)))?;
    if list.keys.is_empty() {
        return Ok((list.rows, (!list.has_lists).then_some(false)));
    }
    let mut sheet = Sheet::default();
    sheet.push_row(&list.keys, watch)?;
    sheet.append(list.rows);
    Ok((sheet, Some(true)))
}

/// Turns each item into a row as it is parsed, since a whole parsed list takes many times the memory.
struct ListReader<'a> {
    empty_string: &'a str,
    watch: &'a Watch,
    /// The keys met so far, which are the columns.
    keys: IndexSet<String>,
    rows: Sheet,
    has_lists: bool,
    status: Result<()>,
}

impl ListReader<'_> {
    fn add(&mut self, item: &Value) -> Result<()> {
        let cell = |value| cell_text(value, self.empty_string);
        match item {
            Value::Object(fields) => {
                for key in fields.keys() {
                    if !self.keys.contains(key) {
                        self.keys.insert(key.clone());
                    }
                }
                self.rows.push_row(self.keys.iter().map(|key| cell(&item[key])), self.watch)
            }
            Value::Array(values) => {
                self.has_lists = true;
                self.rows.push_row(values.iter().map(cell), self.watch)
            }
            single => self.rows.push_row([cell(single)], self.watch),
        }
    }
}

/// A list inside a row is a word's symbols.
fn cell_text<'a>(value: &'a Value, empty_string: &'a str) -> Cow<'a, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) if text.is_empty() => empty_string.into(),
        Value::String(text) => text.into(),
        Value::Array(symbols) if symbols.is_empty() => empty_string.into(),
        Value::Array(symbols) => {
            symbols.iter().map(|symbol| cell_text(symbol, "")).collect::<Vec<_>>().join(" ").into()
        }
        other => other.to_string().into(),
    }
}

impl<'de> Visitor<'de> for &mut ListReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while self.status.is_ok()
            && let Some(item) = items.next_element()?
        {
            self.status = self.add(&item);
        }
        Ok(())
    }
}
