//! Results for a notebook or the playground: as parts of a web page, and as rows.

use super::handout::table_of;
use super::marked::is_marks;
use super::markup::escaped;
use super::{outcome, page, picture};
use crate::value::{Context, Outcome, Value, source};
use crate::{ErrorKind, Place, Result};
use serde_json::Value as Json;
use unicode_width::UnicodeWidthStr;

/// Nobody asked for the picture, so it gets only this share of the limits.
const PICTURE_SHARE: f64 = 0.02;

/// The outcome's text, with the picture of its value if there is one. A table takes the place of its text.
pub fn of_outcome(result: &Outcome, place: &Place, context: &Context) -> Result<String> {
    let text = outcome::text(result, Some(place));
    match result.value() {
        Some(value) => illustrated(&text, &value, context),
        None => Ok(preformatted(&text)),
    }
}

pub fn of_value(value: &Value, context: &Context) -> Result<String> {
    illustrated(&source::value(value), value, context)
}

fn illustrated(text: &str, value: &Value, context: &Context) -> Result<String> {
    if let Some(table) = table_of(value).and_then(|table| page::inline_table(&table)) {
        return Ok(table);
    }
    let figure = picture_of(value, context)?.map(|svg| format!("<figure>{svg}</figure>"));
    Ok(preformatted(text) + &figure.unwrap_or_default())
}

fn picture_of(value: &Value, context: &Context) -> Result<Option<String>> {
    // A word or a truth value says all in its text.
    if matches!(value.plain(), Value::Word(_)) || value.as_truth().is_some() {
        return Ok(None);
    }
    let briefly = Context { watch: context.watch.quiet().scaled(PICTURE_SHARE), ..context.clone() };
    match picture::illustration(value, value.noun(), &briefly) {
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(None),
        drawn => drawn,
    }
}

/// Marks become highlights, since a browser's fonts need not keep them under their symbols.
fn preformatted(text: &str) -> String {
    let mut lines = text.lines().peekable();
    let mut shown = Vec::new();
    while let Some(line) = lines.next() {
        let marks = lines.next_if(|next| is_marks(next));
        shown.push(marks.map_or_else(|| escaped(line), |marks| highlighted(line, marks)));
    }
    format!("<pre>{}</pre>", shown.join("\n"))
}

fn highlighted(line: &str, marks: &str) -> String {
    let mut column = 0;
    let mut pieces = Vec::new();
    for piece in line.split(' ') {
        let is_marked = marks.as_bytes().get(column) == Some(&b'^');
        pieces.push(if is_marked { format!("<mark>{}</mark>", escaped(piece)) } else { escaped(piece) });
        column += piece.width() + 1;
    }
    pieces.join(" ")
}

/// A value's rows: a table with its `columns` and `rows`, or else a list of objects.
pub fn rows(value: &Value) -> Option<Json> {
    if let Some(table) = table_of(value) {
        return serde_json::to_value(table).ok();
    }
    let data = outcome::data(value);
    match value.plain() {
        Value::Collection(_) => Some(data),
        _ => outcome::longest_rows(&data).map(Json::from),
    }
}
