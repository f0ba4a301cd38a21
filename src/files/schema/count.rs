//! Counts as spreadsheets and statistics programs write them.

use crate::alphabet::Count;
use crate::files::rows::{GROUPING, RowFormat, is_number, spoiled_cell};
use crate::{Error, Result};

/// Either may start the decimals or mark the thousands.
const MARKS: [char; 2] = ['.', ','];

/// What is known about the marks in a column of numbers.
#[derive(Clone, Copy)]
pub(super) struct NumberStyle {
    decimal_mark: Option<char>,
    /// A comma-separated file has no decimal commas.
    is_comma_separated: bool,
}

impl NumberStyle {
    /// JSON and workbooks have decimal points. In text, a cell such as `12.25` or `0,5` shows the mark.
    pub fn of<'a>(format: &RowFormat, cells: impl Iterator<Item = &'a str>) -> Self {
        let Some(dialect) = format.dialect() else {
            return Self { decimal_mark: Some('.'), is_comma_separated: false };
        };
        let mut telling = cells.filter(|cell| {
            is_number(cell) && cell.matches(MARKS).count() == 1 && !reads_two_ways(&cell.replace(GROUPING, ""))
        });
        let decimal_mark = telling.next().and_then(|cell| cell.chars().find(|letter| MARKS.contains(letter)));
        Self { decimal_mark, is_comma_separated: dialect.separator == b',' }
    }

    /// The same, with a decimal point unless the column has shown its mark.
    pub fn or_decimal_point(self) -> Self {
        Self { decimal_mark: self.decimal_mark.or(Some('.')), ..self }
    }
}

/// Reads `202`, `3.25`, `2,5`, `1 234`, `1,234,567`, `1.234,5` and `1e+05`. A lone mark before three digits reads two
/// ways, unless the style says which it is.
#[inline]
pub(super) fn read_count(text: &str, style: NumberStyle) -> Result<Count> {
    if let Ok(whole) = text.parse::<u64>() {
        return Ok(whole.into());
    }
    spoiled_cell(text, "a count")?;
    Count::parse(&plain_number(text, style, "count")?).ok_or_else(|| {
        let message =
            if text.is_empty() { "this row has no count".to_owned() } else { format!("`{text}` is not a count") };
        Error::new(message).with_help("a count is 0, or a number from 1e-18 to 1e20; correct it, or leave `counts` out")
    })
}

/// A number without marks for thousands, and with a point before its decimals. `noun` says what it is.
pub(super) fn plain_number(text: &str, style: NumberStyle, noun: &str) -> Result<String> {
    let digits = without_grouping(text);
    let is_known = style.decimal_mark.is_some() || style.is_comma_separated && digits.contains(',');
    if reads_two_ways(&digits) && !is_known {
        let thousands = digits.replace(MARKS, "");
        return Err(Error::new(format!(
            "the {noun} `{text}` reads two ways: its mark may start decimals or thousands"
        ))
        .with_help(format!("write {thousands} for thousands, or {digits}0 for decimals")));
    }
    let has_decimals = reads_two_ways(&digits) && style.decimal_mark.is_some_and(|mark| digits.contains(mark));
    Ok(without_thousands_marks(&digits).filter(|_| !has_decimals).unwrap_or_else(|| with_decimal_point(&digits)))
}

/// A count as a JSON number that [`read_count`] reads back: 1.125 is written `1.1250`.
pub(crate) fn count_cell(count: Count) -> serde_json::Value {
    let mut text = count.to_string();
    if reads_two_ways(&text) {
        text.push('0');
    }
    text.parse().unwrap_or_default()
}

/// A number without the spaces or apostrophes between its thousands. `1 2` keeps its space, and so is no number.
fn without_grouping(text: &str) -> String {
    let has_three_digits = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if text.split(GROUPING).skip(1).all(has_three_digits) { text.replace(GROUPING, "") } else { text.to_owned() }
}

fn reads_two_ways(digits: &str) -> bool {
    digits.matches(MARKS).count() == 1 && without_thousands_marks(digits).is_some()
}

/// The digits of a whole number whose thousands are marked by commas, or by points.
fn without_thousands_marks(text: &str) -> Option<String> {
    let mark = text.chars().find(|letter| MARKS.contains(letter))?;
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let is_regular = (1..=3).contains(&first.len()) && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    let digits = text.replace(mark, "");
    (is_regular && digits.bytes().all(|digit| digit.is_ascii_digit())).then_some(digits)
}

/// Takes the last mark to start the decimals. Only the other mark may stand between the thousands before it.
fn with_decimal_point(text: &str) -> String {
    let Some(at) = text.rfind(MARKS) else { return text.to_owned() };
    let (whole, mark, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
    let ungrouped = without_thousands_marks(whole).filter(|_| !whole.contains(mark));
    format!("{}.{fraction}", ungrouped.as_deref().unwrap_or(whole))
}
