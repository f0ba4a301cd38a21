//! Merged cells. A workbook stores their text once, in the top left one, but it is meant for all of them.

use crate::{Limit, Result, Watch};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use std::error::Error;
use std::io::{BufReader, Cursor};

/// A cell that is not empty: its row and column, counted from 0, and its text.
pub(super) type FilledCell = ((u32, u32), String);

/// Gives each merged cell its region's text, and puts the cells in order. A title or heading, which is merged across
/// a row that has nothing else, stays one cell.
pub(super) fn fill_merged(cells: &mut Vec<FilledCell>, regions: &[Dimensions], watch: &Watch) -> Result<()> {
    cells.sort_by_key(|&(position, _)| position);
    let last_row = cells.iter().map(|&((row, _), _)| row).max().unwrap_or(0);
    let last_column = cells.iter().map(|&((_, column), _)| column).max().unwrap_or(0);
    let cells_above = |row: u32| cells.partition_point(|&((other, _), _)| other < row);
    let (mut copies, mut copied_bytes) = (Vec::new(), 0);
    for region in regions {
        let Ok(first) = cells.binary_search_by_key(&region.start, |&(position, _)| position) else { continue };
        let ((top, left), text) = &cells[first];
        let (bottom, right) = (region.end.0.min(last_row), region.end.1.min(last_column));
        let is_heading = right > *left && cells_above(top + 1) - cells_above(*top) == 1;
        for row in (*top..=bottom).filter(|_| !is_heading) {
            copied_bytes += (*left..=right).count() * text.len();
            watch.within(Limit::Items, copied_bytes as u64, "filling in the merged cells", "merge fewer cells")?;
            copies.extend((*left..=right).map(|column| ((row, column), text.clone())));
        }
    }
    // A copy wins over any text that lies hidden under the merged cell.
    cells.splice(0..0, copies);
    cells.sort_by_key(|&(position, _)| position);
    cells.dedup_by_key(|&mut (position, _)| position);
    Ok(())
}

/// The merged regions of the sheet with this index in an `.ods` file, which calamine does not report.
pub(super) fn merged_in_ods(bytes: &[u8], sheet: usize) -> Result<Vec<Dimensions>, Box<dyn Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    xml.config_mut().expand_empty_elements = true;
    let (mut buffer, mut regions) = (Vec::new(), Vec::new());
    let mut sheets_started = 0;
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_u32);
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer)? {
            Event::Start(element) => element,
            Event::Eof => return Ok(regions),
            _ => continue,
        };
        match element.name().0 {
            "table:table" => sheets_started += 1,
            _ if sheets_started != sheet + 1 => {}
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(number(&element, "table:number-rows-repeated")?);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let rows = number(&element, "table:number-rows-spanned")?;
                let columns = number(&element, "table:number-columns-spanned")?;
                if rows > 1 || columns > 1 {
                    // A repeated row has the same region in each of its repeats.
                    let bottom = row.saturating_add(rows).max(next_row) - 1;
                    regions.push(Dimensions::new((row, column), (bottom, column.saturating_add(columns - 1))));
                }
                column = column.saturating_add(number(&element, "table:number-columns-repeated")?);
            }
            _ => {}
        }
    }
}

/// An attribute that counts rows or columns. It is 1 unless it says more.
fn number(element: &BytesStart, name: &str) -> Result<u32, Box<dyn Error>> {
    Ok(element.try_get_attribute(name)?.map_or(Ok(1), |attribute| attribute.value.parse())?.max(1))
}
