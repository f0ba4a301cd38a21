//! Opening a file by its extension.

use super::format::RowFormat;
use super::{json, workbook};
use crate::files::bytes::{Blocks, Encoding, Source};
use crate::files::options::Column;
use crate::{Error, Result, Watch};

const WORKBOOK_EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

/// A file at its first line.
pub(in crate::files) struct OpenedFile {
    pub blocks: Blocks,
    /// The format of JSON or a workbook. That of text has yet to be found from its lines.
    pub sheet_format: Option<RowFormat>,
    /// Whether the first row is a header, if the kind of file says.
    pub has_header: Option<bool>,
}

/// Whether a source is neither JSON nor a workbook.
pub(in crate::files) fn is_text(source: &Source) -> bool {
    let extension = source.extension();
    extension != "json" && !WORKBOOK_EXTENSIONS.contains(&extension.as_str())
}

/// An empty string in JSON becomes the cell `empty_string`, since an empty cell is a missing value.
pub(in crate::files) fn open(
    source: &Source,
    sheet: Option<&Column>,
    encoding: Option<Encoding>,
    empty_string: &str,
    watch: &Watch,
) -> Result<OpenedFile> {
    let (sheet, has_header) = match source.extension().as_str() {
        extension if WORKBOOK_EXTENSIONS.contains(&extension) => (workbook::read_sheet(source, sheet, watch)?, None),
        _ if sheet.is_some() => {
            let message = format!("{} has no sheets", source.name());
            return Err(Error::new(message).with_help("`sheet` is for .xlsx, .xls and .ods files; leave it out"));
        }
        "json" => json::read_list(source, encoding, empty_string, watch)?,
        _ => return Ok(OpenedFile { blocks: source.open_text(encoding)?, sheet_format: None, has_header: None }),
    };
    let (blocks, cells) = sheet.into_blocks(source.name());
    Ok(OpenedFile { blocks, sheet_format: Some(RowFormat::Sheet(cells)), has_header })
}
