//! Ratings: numbers as counts are written, with a sign.

use super::count::{NumberStyle, plain_number};
use crate::files::rows::{is_missing, spoiled_cell};
use crate::{Error, Result};

/// Sums of ratings below this cannot overflow.
const LARGEST: f64 = 1e100;

/// A mean such as `3.575` is common and a rating in the thousands is not, so a lone point starts the decimals
/// unless the column has decimal commas.
pub(super) fn read_rating(text: &str, style: NumberStyle) -> Result<f64> {
    spoiled_cell(text, "a rating")?;
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(unsigned) => (-1.0, unsigned),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let unsigned = unsigned.strip_suffix('%').unwrap_or(unsigned);
    let style = if unsigned.contains('.') { style.or_decimal_point() } else { style };
    let number = plain_number(unsigned, style, "rating")?.parse::<f64>().ok();
    number.filter(|number| (0.0..LARGEST).contains(number)).map(|number| sign * number).ok_or_else(|| {
        if text.is_empty() || is_missing(text) {
            return Error::new("this row has no rating").with_help("fill it in, or delete the row");
        }
        Error::new(format!("the rating `{text:.40}` is not a number"))
            .with_help("correct it, or name the column of ratings with `rating`")
    })
}
