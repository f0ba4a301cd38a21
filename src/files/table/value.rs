//! The cells of a feature table.

use crate::alphabet::Sign;
use std::borrow::Cow;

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
pub(in crate::files) fn signs(cell: &str) -> Option<&'static [Sign]> {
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

/// A symbol or feature name without the backticks that [`wrapped`] adds.
pub(in crate::files) fn unwrapped(cell: &str) -> &str {
    cell.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).filter(|inner| !inner.is_empty()).unwrap_or(cell)
}

/// A name in backticks, as in a script, if bare it would be a spreadsheet's formula or be read as something else.
pub(crate) fn wrapped(name: &str, is_symbol: bool) -> Cow<'_, str> {
    let misread = name.starts_with(['=', '+', '-', '@', '"', '#']) || resembles_value(name) || unwrapped(name) != name;
    if misread || is_symbol && resembles_feature(name) || crate::files::cells::trimmed(name) != name {
        format!("`{name}`").into()
    } else {
        name.into()
    }
}
