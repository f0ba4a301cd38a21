//! The cells of a feature table.
//!
//! A value is `+`, `-`, `0` or a contour. A slip, such as `++`, resembles one. Any other cell is odd.

use crate::alphabet::Sign;
use crate::files::rows::{is_missing, is_number, is_spreadsheet_error, mostly, same_name, share};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// The header over the symbols of a saved table.
pub(crate) const CORNER: &str = "symbol";

const MINUSES: [char; 3] = ['-', '−', '–'];

/// How the names of common features start.
const FEATURE_STEMS: &str = "syl son cons cont del approx nas voi spread lab round cor ant dist strid lat dors high low \
    front back tense long stress tone atr rtr voc asp glot heavy light sg cg";

pub(super) fn resembles_feature(name: &str) -> bool {
    name.len() > 1
        && FEATURE_STEMS
            .split(' ')
            .any(|stem| name.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
}

/// The signs that a cell gives, or `None` if it is no value.
pub(super) fn signs(cell: &str) -> Option<&'static [Sign]> {
    let (mut plus, mut minus) = (false, false);
    match cell {
        "+" => plus = true,
        "-" => minus = true,
        "" | "0" | "0.0" => {}
        _ => {
            for part in cell.split(',').map(str::trim) {
                match part {
                    "+" => plus = true,
                    "0" | "?" => {}
                    _ if part.strip_prefix(MINUSES) == Some("") => minus = true,
                    _ => return None,
                }
            }
        }
    }
    Some(match (plus, minus) {
        (true, true) => &Sign::BOTH,
        (true, false) => &[Sign::Plus],
        (false, true) => &[Sign::Minus],
        (false, false) => &[],
    })
}

/// Whether a cell is a value or a slip for one, such as `++` or `+/-`. A slip must be reported, not taken for a remark.
pub(super) fn resembles_value(cell: &str) -> bool {
    signs(cell).is_some() || cell.chars().all(|letter| "+±—‐‑/, ".contains(letter) || MINUSES.contains(&letter))
}

/// Whether filled cells are mainly values, and so are no names. Ones and zeros count, so that they are reported.
pub(super) fn are_mostly_values<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    cells.clone().all(is_binary) || share(cells, resembles_value) >= 0.5
}

fn is_binary(cell: &str) -> bool {
    matches!(cell, "0" | "1" | "-1")
}

/// Whether a cell stands where a value would, in another notation or as what a spreadsheet made of `+` or `-`.
fn stands_for_value(cell: &str) -> bool {
    ["yes", "no", "true", "false", "x", "✓", "✔", "✗"].iter().any(|mark| same_name(mark, cell))
        || is_spreadsheet_error(cell)
}

/// Whether a field with this name and these filled cells is meant as a feature, however many of them are odd.
pub(super) fn is_feature(name: &str, cells: &[&str]) -> bool {
    let (values, odd): (Vec<&str>, Vec<&str>) = cells.iter().partition(|cell| resembles_value(cell));
    let has_plus = values.iter().any(|value| value.contains('+'));
    let has_minus = values.iter().any(|value| value.contains(MINUSES));
    // Among examples or comments, which all differ, a dash only says that there is none.
    let is_prose = odd.iter().collect::<FxHashSet<_>>().len() == odd.len() && !resembles_feature(name);
    let numbers = || cells.iter().copied().filter(|cell| is_number(cell));
    let has_ones_and_zeros = cells.contains(&"0") && cells.contains(&"1") && numbers().all(is_binary);
    let is_in_other_notation = mostly(odd.iter().copied().filter(|cell| !is_missing(cell)), stands_for_value);
    has_plus
        || has_minus && !is_prose
        || is_in_other_notation
        || has_ones_and_zeros
        || are_mostly_values(cells.iter().copied())
}

/// A symbol or feature name without the backticks that [`wrapped`] adds.
pub(in crate::files) fn unwrapped(cell: &str) -> &str {
    cell.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|inner| !inner.is_empty()).unwrap_or(cell)
}

/// A name in backticks, as in a script, if bare it would be a spreadsheet's formula or be read as something else.
pub(crate) fn wrapped(name: &str, is_symbol: bool) -> Cow<'_, str> {
    let misread = name.starts_with(['=', '+', '-', '@', '"', '#']) || resembles_value(name) || unwrapped(name) != name;
    if misread || is_symbol && resembles_feature(name) || crate::files::rows::trimmed(name) != name {
        format!("`{name}`").into()
    } else {
        name.into()
    }
}
