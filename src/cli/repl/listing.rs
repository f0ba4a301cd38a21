//! What `:list` prints.

use crate::assist::summary;
use crate::cli::console::terminal_width;
use crate::interpreter::Session;
use crate::phrase::aligned;
use crate::value::Value;
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// A line for each name, with its kind and its value in brief.
pub fn names(session: &Session) -> String {
    if session.names().is_empty() {
        return "no names yet".to_owned();
    }
    let is_current_alphabet = |value: &Value| match (value, &session.context().alphabet) {
        (Value::Alphabet(alphabet), Some(current)) => Arc::ptr_eq(alphabet, current),
        _ => false,
    };
    let row = |(name, value): (&String, &Value)| {
        let mark = if is_current_alphabet(value) { " (current)" } else { "" };
        vec![name.clone(), value.noun().to_owned(), summary(value) + mark]
    };
    let rows: Vec<Vec<String>> = session.names().iter().map(row).collect();
    let width = terminal_width();
    let lines: Vec<String> = aligned(&rows, "  ").lines().map(|line| clipped(line, width)).collect();
    lines.join("\n")
}

fn clipped(line: &str, width: usize) -> String {
    if line.width() <= width {
        return line.to_owned();
    }
    let ends = line.char_indices().map(|(end, _)| end);
    let longest_fit = ends.take_while(|&end| line[..end].width() < width).last().unwrap_or(0);
    format!("{}…", &line[..longest_fit])
}
