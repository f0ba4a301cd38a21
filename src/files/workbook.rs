//! Sheets of `.xlsx` and `.ods` workbooks, as comma-separated text with a line for each row.

use super::Column;
use super::cells::push_row;
use super::table::signs;
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use calamine::{Data, Dimensions, Reader, Sheets, open_workbook_auto_from_rs};
use rustc_hash::FxHashMap;
use std::fmt::Display;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

pub(super) const EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// How many times its stored cells a sheet may gain from merged ones.
const MOST_SPREAD: usize = 100;

/// A cell that is not empty: its row, column and text.
type Filled = (u32, u32, String);

/// The sheet that was asked for, or the only one that holds anything.
pub(super) fn read_sheet(path: &Path, bytes: &[u8], sheet: Option<&Column>, watch: &Watch) -> Result<String> {
    let damaged = |error: &dyn Display| {
        Error::new(format!("cannot read {} as a workbook: {error}", path.display()))
            .with_help("save it again from a spreadsheet program, or export the sheet as \"CSV UTF-8\"")
    };
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let names = workbook.sheet_names();
    let choice = |problem: String| {
        let quoted = names.iter().map(|name| format!("\"{name}\""));
        Error::new(format!("{} {problem}", path.display()))
            .with_help(format!("choose with `sheet`, by number or name: {}", listed(quoted, 20)))
    };
    let wanted = |&(index, name): &(usize, &String)| match sheet {
        Some(Column::Number(number)) => index + 1 == *number,
        Some(Column::Name(wanted)) => name.trim().to_lowercase() == wanted.trim().to_lowercase(),
        None => true,
    };
    if let Some(sheet) = sheet.filter(|_| !names.iter().enumerate().any(|named| wanted(&named))) {
        return Err(choice(format!("has no sheet {sheet}")));
    }
    let mut found = Vec::new();
    for (_, name) in names.iter().enumerate().filter(wanted) {
        let cells = filled_cells(&mut workbook, name, watch).map_err(|error| damaged(&error))?;
        watch.check()?;
        if found.is_empty() {
            found = cells;
        } else if !cells.is_empty() {
            return Err(choice("has several sheets".to_owned()));
        }
    }
    Ok(as_text(found))
}

fn filled_cells<R: Read + Seek>(
    workbook: &mut Sheets<R>,
    name: &str,
    watch: &Watch,
) -> Result<Vec<Filled>, Box<dyn std::error::Error>> {
    let mut cells = Vec::new();
    if let Sheets::Xlsx(workbook) = workbook {
        // Cell by cell, because a range would allocate the whole rectangle up to one far-off cell.
        let mut reader = workbook.worksheet_cells_reader(name)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata()?.filter(|_| watch.check().is_ok()) {
            let (row, column) = cell.pos;
            // A program that writes a formula without working it out leaves no value, not even an empty text.
            let value = Data::from(cell.value);
            if value == Data::Empty && cell.formula.is_some() {
                let [row, column] = [row, column].map(|index| u64::from(index) + 1);
                return Err(format!("the formula in row {row}, column {column} has no saved value").into());
            }
            cells.push((row, column, value.to_string()));
        }
        drop(reader);
        spread_signs(&mut cells, &workbook.merge_cells_by_sheet_name(name)?);
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        let used = range.used_cells();
        cells.extend(used.map(|(row, column, data)| (top + row as u32, left + column as u32, data.to_string())));
    }
    // A sheet has at most 2²⁰ rows and 2¹⁴ columns.
    if cells.iter().any(|&(row, column, _)| row >> 20 > 0 || column >> 14 > 0) {
        return Err("a cell lies outside the sheet".into());
    }
    cells.retain(|(_, _, text)| !text.is_empty());
    Ok(cells)
}

/// Gives a `+` or `-` that is merged over several cells to each of them. Merged titles and headers stay single.
fn spread_signs(cells: &mut Vec<Filled>, regions: &[Dimensions]) {
    let ends: FxHashMap<(u32, u32), (u32, u32)> = regions.iter().map(|region| (region.start, region.end)).collect();
    let mut copies = Vec::new();
    for (top, left, text) in cells.iter().filter(|(.., text)| signs(text.trim()).is_some_and(|it| !it.is_empty())) {
        let Some(&(bottom, right)) = ends.get(&(*top, *left)) else { continue };
        let region = (*top..=bottom).flat_map(|row| (*left..=right).map(move |column| (row, column, text.clone())));
        // No table is mostly merged cells, and a damaged region could be the whole sheet.
        copies.extend(region.skip(1).take((MOST_SPREAD * cells.len()).saturating_sub(copies.len())));
    }
    cells.append(&mut copies);
}

fn as_text(mut cells: Vec<Filled>) -> String {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let (mut text, mut lines) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        text.extend((lines..row[0].0).map(|_| '\n'));
        lines = row[0].0 + 1;
        let mut texts = Vec::new();
        for (_, column, cell) in row {
            texts.resize(*column as usize, "");
            texts.push(cell);
        }
        push_row(&mut text, texts);
    }
    text
}
