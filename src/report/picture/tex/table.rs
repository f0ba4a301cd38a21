//! A table in LaTeX. One that is too wide is cut into blocks of columns, and a long one runs over pages.

use super::text::{WITHIN_LINE, escaped};
use crate::report::table::{Cell, Table};
use std::ops::Range;

/// About how many letters fit on a line once it is shrunk a little, and how many the gap between columns takes.
const LINE: usize = 90;
const GAP: usize = 2;
/// More rows than this do not fit on a page.
const PAGE: usize = 40;

/// The package that [`blocks`] needs for this table.
pub fn package(table: &Table) -> &'static str {
    if table.rows.len() > PAGE { "longtable" } else { "graphicx" }
}

pub fn blocks(table: &Table) -> String {
    let is_numeric = table.numeric_columns();
    let blocks = column_ranges(&table.widths(usize::MAX)).into_iter().map(|range| block(table, &is_numeric, range));
    let notes = table.notes.iter().map(|note| format!("\n\\noindent {}\\par\n", escaped(note)));
    blocks.chain(notes).collect()
}

/// The columns of each block, without the first, which every block repeats.
fn column_ranges(widths: &[usize]) -> Vec<Range<usize>> {
    let room = LINE.saturating_sub(widths.first().copied().unwrap_or(0)).max(LINE / 2);
    let mut ranges = Vec::new();
    let mut start = 1;
    let mut used = 0;
    for (column, width) in widths.iter().enumerate().skip(1) {
        if used + width > room && column > start {
            ranges.push(start..column);
            (start, used) = (column, 0);
        }
        used += width + GAP;
    }
    ranges.push(start..widths.len());
    ranges
}

fn block(table: &Table, is_numeric: &[bool], range: Range<usize>) -> String {
    let columns = || (0..is_numeric.len().min(1)).chain(range.clone());
    let alignments: String = columns().map(|column| if is_numeric[column] { 'r' } else { 'l' }).collect();
    let headings: Vec<String> = columns().map(|column| source(&table.columns[column])).collect();
    let head = format!("  {} \\\\ \\hline\n", headings.join(" & "));
    let row = |(index, cells): (usize, &Vec<Cell>)| {
        let line = if index > 0 && table.ruled_rows.contains(&index) { "\\hline " } else { "" };
        let cells: Vec<String> = columns().map(|column| cells.get(column).map(cell).unwrap_or_default()).collect();
        format!("  {line}{} \\\\\n", cells.join(" & "))
    };
    let rows: String = table.rows.iter().enumerate().map(row).collect();
    if table.rows.len() > PAGE {
        return format!("\\begin{{longtable}}{{{alignments}}}\n{head}  \\endhead\n{rows}\\end{{longtable}}\n");
    }
    let tabular = format!("\\begin{{tabular}}{{{alignments}}}\n{head}{rows}\\end{{tabular}}");
    format!("\\begin{{center}}\n{WITHIN_LINE}{{%\n{tabular}}}\n\\end{{center}}\n")
}

fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Dash => "---".to_owned(),
        Cell::Source(text) => source(text),
        Cell::Decimal(..) => escaped(&cell.to_string().replace('-', "−")),
        _ => escaped(&cell.to_string()),
    }
}

fn source(text: &str) -> String {
    text.split(" -> ").map(escaped).collect::<Vec<_>>().join(" $\\rightarrow$ ")
}
