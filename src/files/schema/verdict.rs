//! Labels that say whether a word is well-formed.
//!
//! A *verdict*, such as `good` or `FALSE`, says so by itself. An *answer*, such as `yes` or `0`, could answer any
//! question, so it counts only in a column that is known to hold labels.

use crate::phrase::nearest;

/// Each has the well-formed one first.
const VERDICTS: [(&str, &str); 9] = [
    ("good", "bad"),
    ("legal", "illegal"),
    ("grammatical", "ungrammatical"),
    ("licit", "illicit"),
    ("well-formed", "ill-formed"),
    ("acceptable", "unacceptable"),
    ("valid", "invalid"),
    ("ok", "*"),
    ("✓", "✗"),
];

/// Each has the yes first. `TRUE` and `FALSE` are verdicts as well.
const ANSWERS: [(&str, &str); 5] = [("true", "false"), ("yes", "no"), ("1", "0"), ("y", "n"), ("1.0", "0.0")];

type Opposites = (&'static str, &'static str);

/// The pair that has a label, and whether the label is its second. `illegal` may go on, as in `illegal-ejective`.
#[inline]
fn find(pairs: &[Opposites], label: &str) -> Option<(Opposites, bool)> {
    let label = label.get(.."illegal".len()).filter(|start| start.eq_ignore_ascii_case("illegal")).unwrap_or(label);
    let is = |text: &str| text.eq_ignore_ascii_case(label);
    pairs.iter().find(|(first, second)| is(first) || is(second)).map(|&pair| (pair, is(pair.1)))
}

/// Whether a label means ill-formed; `None` if it does not say. Under a `negative` header, such as `illegal`, a yes
/// means ill-formed, and an empty cell leaves the word unmarked.
pub(in crate::files) fn means_ill_formed(label: &str, negative: bool) -> Option<bool> {
    match find(&ANSWERS, label) {
        Some((_, is_no)) => Some(is_no != negative),
        None if label.is_empty() && negative => Some(false),
        None => find(&VERDICTS, label).map(|(_, is_bad)| is_bad),
    }
}

/// The answer that means ill-formed in a column with this label, if the label is an answer.
pub(super) fn ill_formed_answer(label: &str, negative: bool) -> Option<&'static str> {
    find(&ANSWERS, label).map(|((yes, no), _)| if negative { yes } else { no })
}

/// The label that `save` writes. Spreadsheets would translate `TRUE` and `FALSE`.
pub(crate) fn verdict(ill_formed: bool) -> &'static str {
    if ill_formed { "bad" } else { "good" }
}

pub(super) fn is_verdict(label: &str) -> bool {
    find(&ANSWERS[..1], label).or_else(|| find(&VERDICTS, label)).is_some()
}

/// Whether a text is a slip for a label, or for its opposite.
pub(super) fn is_slip_for(text: &str, label: &str) -> bool {
    let pair = find(&ANSWERS, label).or_else(|| find(&VERDICTS, label));
    pair.is_some_and(|((first, second), _)| nearest(text, [first, second]).is_some())
}

/// Whether two labels are from one pair of verdicts.
pub(super) fn are_akin(a: &str, b: &str) -> bool {
    find(&VERDICTS, a).zip(find(&VERDICTS, b)).is_some_and(|((a, _), (b, _))| a == b)
}

pub(super) fn is_answer(label: &str) -> bool {
    find(&ANSWERS, label).is_some()
}

/// Whether a cell is a verdict, `yes` or `no`. The other answers are as likely to be numbers or symbols.
pub(super) fn is_judgement(label: &str) -> bool {
    is_verdict(label) || find(&ANSWERS[..2], label).is_some()
}
