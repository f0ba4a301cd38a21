//! JSON lists as comma-separated text: an item is a row, and an object's keys are the header.

use super::blocks::Blocks;
use super::cells::push_row;
use super::verdict::verdict;
use super::{Source, read_text};
use crate::{Error, Limit, Place, Result, Watch};
use indexmap::IndexSet;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::Value;
use std::io::{Cursor, Read};

/// The key under which `save` and `--json` mark an item. As a verdict, its `true` would mean the opposite.
pub(crate) const ILL_FORMED: &str = "ill_formed";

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

/// An empty string becomes `empty`, since an empty cell would be no word.
pub(super) fn read_rows(source: &Source, empty: &str, watch: &Watch) -> Result<Blocks> {
    let json = read_text(source.clone())?;
    if !json.trim_start().starts_with('[') {
        return Err(Error::new(format!("{} does not hold a list", source.name()))
            .with_help(r#"write a list such as ["na", "an"] or [{"word": "na", "count": 2}]"#));
    }
    let mut rows = Rows { empty, watch, keys: IndexSet::new(), text: String::new(), spare_cells: 0, outcome: Ok(()) };
    let mut parser = serde_json::Deserializer::from_str(&json);
    let parsed = parser.deserialize_seq(&mut rows).and_then(|()| parser.end());
    rows.outcome.and(parsed.map_err(|error| not_json(source, &json, &error)))?;
    let (headed, mut header) = (!rows.keys.is_empty(), String::new());
    if headed {
        push_row(&mut header, rows.keys.iter().map(|key| if key == ILL_FORMED { "label" } else { key }));
    }
    let mut blocks = Blocks::of_file(source.name(), Cursor::new(header).chain(Cursor::new(rows.text)));
    blocks.headed = headed.then_some(true);
    Ok(blocks)
}

/// Turns each item into a row as it is parsed, since a whole parsed list takes many times the memory.
struct Rows<'a> {
    empty: &'a str,
    watch: &'a Watch,
    keys: IndexSet<String>,
    text: String,
    /// The cells for keys that their objects lack. Objects with keys of their own would fill memory with them.
    spare_cells: u64,
    outcome: Result<()>,
}

impl Rows<'_> {
    fn add(&mut self, item: &Value) -> Result<()> {
        let cell = |key: &str, value: &Value| match value {
            Value::Null => String::new(),
            Value::Bool(marked) if key == ILL_FORMED => verdict(*marked).to_owned(),
            Value::String(text) if text.is_empty() => self.empty.to_owned(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        match item {
            Value::Object(fields) => {
                let new: Vec<&String> = fields.keys().filter(|&key| !self.keys.contains(key)).collect();
                self.keys.extend(new.into_iter().cloned());
                self.spare_cells += (self.keys.len() - fields.len()) as u64;
                push_row(&mut self.text, self.keys.iter().map(|key| cell(key, &item[key])));
            }
            Value::Array(cells) => push_row(&mut self.text, cells.iter().map(|value| cell("", value))),
            single => push_row(&mut self.text, [cell("", single)]),
        }
        self.watch.within(
            Limit::Items,
            self.spare_cells,
            "filling in this list's missing keys",
            "give its objects the same keys",
        )
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while self.outcome.is_ok()
            && let Some(item) = items.next_element()?
        {
            self.outcome = self.add(&item);
        }
        Ok(())
    }
}
