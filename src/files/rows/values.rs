//! What the text of a cell looks like, whatever its column is for.

use crate::alphabet::canonical;
use crate::{Error, Result};

/// What may stand between the thousands of a number, besides a point or comma.
pub(in crate::files) const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Whether a cell is some number, whole or not.
pub(in crate::files) fn is_number(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−', '+']);
    let plain =
        digits.chars().all(|letter| matches!(letter, '0'..='9' | '.' | ',' | '%') || GROUPING.contains(&letter));
    digits.contains(|letter: char| letter.is_ascii_digit()) && (plain || digits.parse::<f64>().is_ok())
}

/// Whether a cell is a date as spreadsheets write one: `2024-03-01`, `1/3/24`, `01.03.2024 0:00`, `1-Mar` or `Mar-24`.
pub(in crate::files) fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let is_numeral = |part: &str| matches!(part.len(), 1 | 2 | 4) && part.bytes().all(|byte| byte.is_ascii_digit());
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    ['-', '/', '.'].into_iter().any(|mark| {
        let parts = day.split(mark).count();
        let numerals = day.split(mark).filter(|part| is_numeral(part)).count();
        let months = day.split(mark).filter(|part| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part))).count();
        matches!((parts, numerals, months), (3, 3, 0) | (3, 2, 1) | (2, 1, 1))
    })
}

/// Whether a cell is what a failed formula leaves, in any language: `#NAME?`, `#WERT!`, `#N/A` or `Err:502`.
#[inline]
pub(in crate::files) fn is_spreadsheet_error(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some("N/A" | "NV" | "N/D" | "N/B") => true,
        Some(name) => {
            let is_in_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
            name.ends_with(['?', '!']) && is_in_capitals && !name.contains(' ')
        }
        None => text.strip_prefix("Err:").is_some_and(is_number),
    }
}

/// Whether a cell is what programs write for a missing value.
pub(in crate::files) fn is_missing(text: &str) -> bool {
    matches!(text, "NA" | "N/A" | "n/a" | "<NA>" | "NaN" | "NULL")
}

/// Refuses a cell that a spreadsheet has turned into a date or an error. `wanted` is what it should be, as "a word".
pub(in crate::files) fn spoiled_cell(text: &str, wanted: &str) -> Result<()> {
    let (found, help) = match text {
        _ if is_spreadsheet_error(text) => ("a spreadsheet's error", "type `'` before a cell that starts with - or ="),
        _ if is_date(text) => ("a date", "a spreadsheet may have made it of what was typed; change the cell's format"),
        _ => return Ok(()),
    };
    Err(Error::new(format!("`{text:.40}` is {found}, not {wanted}")).with_help(help))
}

/// Whether two headers or labels are the same, in any letter case and Unicode form.
pub(in crate::files) fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let folded = |name: &str| canonical(name).to_lowercase().replace(char::is_whitespace, " ");
    folded(a) == folded(b)
}

/// The part of these texts that pass a test; 0 if there are none.
pub(in crate::files) fn share<'a>(texts: impl Iterator<Item = &'a str>, test: impl Fn(&str) -> bool) -> f64 {
    let (passed, all) = texts.fold((0, 0), |(passed, all), text| (passed + u32::from(test(text)), all + 1));
    f64::from(passed) / f64::from(all.max(1))
}

/// Whether more than half of these texts pass a test.
pub(in crate::files) fn mostly<'a>(texts: impl Iterator<Item = &'a str>, test: impl Fn(&str) -> bool) -> bool {
    share(texts, test) > 0.5
}
