//! One sheet of an `.xlsx`, `.xls` or `.ods` workbook. Its row numbers are the line numbers of messages.

use super::merged::{FilledCell, fill_merged, merged_in_ods};
use super::sheet::Sheet;
use super::values::same_name;
use crate::files::bytes::Source;
use crate::files::options::Column;
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx, open_workbook_auto_from_rs};
use std::fmt::Display;
use std::io::Cursor;

/// The most that any spreadsheet has.
const MOST_ROWS: u32 = 1 << 20;
const MOST_COLUMNS: u32 = 1 << 14;

type Damage = Box<dyn std::error::Error>;

/// The sheet that was asked for, or else the only visible one that has any cells.
pub(super) fn read_sheet(source: &Source, asked: Option<&Column>, watch: &Watch) -> Result<Sheet> {
    let damaged = |error: &dyn Display| {
        Error::new(format!("cannot read {} as a workbook: {error}", source.name()))
            .with_help("save it again from a spreadsheet program, or export the sheet as \"CSV UTF-8\"")
    };
    let bytes = source.raw_bytes()?;
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(|error| damaged(&error))?;
    let sheets = workbook.sheets_metadata().to_vec();
    let worksheets = || sheets.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
    let choose = |problem: &str| {
        let names = listed(worksheets().map(|(_, sheet)| format!("\"{}\"", sheet.name)), 20);
        Error::new(format!("{} {problem}", source.name()))
            .with_help(format!("choose with `sheet`, by number or name: {names}"))
    };
    let candidates = worksheets().filter(|&(index, sheet)| match asked {
        Some(Column::Number(number)) => index + 1 == *number,
        Some(Column::Last) => index + 1 == sheets.len(),
        Some(Column::Name(name)) => same_name(sheet.name.trim(), name.trim()),
        None => sheet.visible == SheetVisible::Visible,
    });
    if let Some(asked) = asked.filter(|_| candidates.clone().next().is_none()) {
        return Err(choose(&format!("has no sheet {asked} with cells")));
    }
    let mut found = None;
    for (index, sheet) in candidates {
        let cells = filled_cells(&mut workbook, &sheet.name, watch).map_err(|error| damaged(&error))?;
        watch.check()?;
        if !cells.is_empty() && found.replace((index, cells)).is_some() {
            return Err(choose("has several sheets"));
        }
    }
    let Some((index, mut cells)) = found else { return Ok(Sheet::default()) };
    let regions = merged_regions(&mut workbook, &bytes, index, &sheets[index].name).map_err(|error| damaged(&error))?;
    fill_merged(&mut cells, &regions, watch)?;
    in_rows(&cells, watch)
}

fn filled_cells(workbook: &mut Sheets<Cursor<&[u8]>>, name: &str, watch: &Watch) -> Result<Vec<FilledCell>, Damage> {
    let mut cells = match workbook {
        Sheets::Xlsx(workbook) => cells_of_xlsx(workbook, name, watch)?,
        _ => {
            let range = workbook.worksheet_range(name)?;
            let (top, left) = range.start().unwrap_or_default();
            let placed = |(row, column, data)| ((top + row as u32, left + column as u32), text_of(data));
            range.used_cells().map(placed).collect()
        }
    };
    if cells.iter().any(|&((row, column), _)| row >= MOST_ROWS || column >= MOST_COLUMNS) {
        return Err("a cell lies outside the sheet".into());
    }
    cells.retain(|(_, text)| !text.is_empty());
    Ok(cells)
}

/// Reads cell by cell, because a range would allocate the whole rectangle up to one far-off cell.
fn cells_of_xlsx(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, watch: &Watch) -> Result<Vec<FilledCell>, Damage> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata()?.filter(|_| watch.check().is_ok()) {
        // A program that writes a formula without working it out leaves no value, not even an empty text.
        let value = Data::from(cell.value);
        if value == Data::Empty && cell.formula.is_some() {
            let [row, column] = [cell.pos.0, cell.pos.1].map(|index| u64::from(index) + 1);
            return Err(format!("the formula in row {row}, column {column} has no saved value").into());
        }
        cells.push((cell.pos, text_of(&value)));
    }
    Ok(cells)
}

/// A date is stored as a number of days, which must not pass for a count.
fn text_of(data: &Data) -> String {
    match data {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

fn merged_regions(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    bytes: &[u8],
    index: usize,
    name: &str,
) -> Result<Vec<Dimensions>, Damage> {
    Ok(match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(name)?,
        Sheets::Ods(_) => merged_in_ods(bytes, index)?,
        Sheets::Xlsb(_) => return Err("it is in the binary format .xlsb".into()),
    })
}

/// `cells` are in order.
fn in_rows(cells: &[FilledCell], watch: &Watch) -> Result<Sheet> {
    let mut sheet = Sheet::default();
    for row in cells.chunk_by(|((a, _), _), ((b, _), _)| a == b) {
        let ((row_index, _), _) = row[0];
        while sheet.row_count() < row_index as usize {
            sheet.push_row([""; 0], watch)?;
        }
        let mut texts = Vec::new();
        for ((_, column), text) in row {
            texts.resize(*column as usize, "");
            texts.push(text);
        }
        sheet.push_row(texts, watch)?;
    }
    Ok(sheet)
}
