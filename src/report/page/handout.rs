//! A table as a page. A short one is plain HTML, which can be copied into a word processor.

use super::table::{self as sortable, Row};
use crate::Result;
use crate::report::markup::escaped;
use crate::report::table::{Cell, Table};

/// A longer table is shown a few rows at a time, and can be sorted and searched.
const MOST_PLAIN_ROWS: usize = 1_000;

pub fn html(table: &Table) -> Result<String> {
    let grid = if table.rows.len() > MOST_PLAIN_ROWS { paged(table)? } else { plain(table) };
    Ok(grid + &notes(table))
}

/// A table that needs no script, for a page of someone else's. There is none if it is long.
pub fn inline_table(table: &Table) -> Option<String> {
    (table.rows.len() <= MOST_PLAIN_ROWS).then(|| plain(table) + &notes(table))
}

fn notes(table: &Table) -> String {
    table.notes.iter().map(|note| format!("<p>{}</p>\n", escaped(note))).collect()
}

fn plain(table: &Table) -> String {
    let is_numeric = table.numeric_columns();
    let element = |tag: &str, text: &str, is_numeric: bool| {
        let class = if is_numeric { " class=\"number\"" } else { "" };
        format!("<{tag}{class}>{}</{tag}>", escaped(text))
    };
    let head: String = table.columns.iter().zip(&is_numeric).map(|(text, &right)| element("th", text, right)).collect();
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        let class = if table.ruled_rows.contains(&index) { " class=\"ruled\"" } else { "" };
        let cells = cells.iter().zip(&is_numeric).map(|(cell, &right)| element("td", &cell.to_string(), right));
        format!("<tr{class}>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String = table.rows.iter().enumerate().map(row).collect();
    format!(
        "<div class=\"scrolls\"><table class=\"handout\">\n<thead><tr>{head}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}

fn paged(table: &Table) -> Result<String> {
    sortable::expect_room_for(table.rows.len())?;
    let cell = |cell: &Cell| match *cell {
        Cell::Whole(number) => sortable::Cell::Number(number.into()),
        Cell::Decimal(number, _) if number.is_finite() => sortable::Cell::Decimal(number),
        _ => sortable::Cell::Text(cell.to_string()),
    };
    let rows = table.rows.iter().map(|cells| Row(cells.iter().map(cell).collect(), Vec::new(), Vec::new()));
    sortable::Table { columns: table.columns.clone(), rows: rows.collect(), ..<_>::default() }.html()
}
