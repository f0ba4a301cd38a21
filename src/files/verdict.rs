//! Labels that say by themselves whether a word is well-formed, and the headers over them.

/// The first [`ANSWERS`] only answer the question that their header asks.
const VERDICTS: [(&str, &str); 5] =
    [("true", "false"), ("yes", "no"), ("good", "bad"), ("legal", "illegal"), ("grammatical", "ungrammatical")];
const ANSWERS: usize = 2;

/// Labels that show a column to hold judgements, though the user must say which are ill-formed.
const JUDGEMENTS: &str = "ok okay * ** *? ?* ?? ✓ ✔ ✗ ✘ valid invalid licit illicit acceptable unacceptable \
    well-formed ill-formed wellformed illformed accept reject accepted rejected";

/// Parts of headers that ask whether a word is ill-formed.
const NEGATIVE_STEMS: &str = "* bad illegal illicit illform ungram unaccept unattest invalid incorrect impossible \
    starred violat error wrong banned forbid reject prohibit disallow exclud ruledout";
/// Parts of other headers over judgements.
const JUDGING_STEMS: &str = "judg verdict grammatical accept legal licit wellform illform";

/// Which pair of verdicts a label is from, and whether it is the second. `illegal` may go on, as in `illegal-ejective`.
fn parsed(label: &str) -> Option<(usize, bool)> {
    let label = label.get(.."illegal".len()).filter(|start| start.eq_ignore_ascii_case("illegal")).unwrap_or(label);
    let is = |verdict: &str| verdict.eq_ignore_ascii_case(label);
    VERDICTS.iter().position(|(good, bad)| is(good) || is(bad)).map(|pair| (pair, is(VERDICTS[pair].1)))
}

/// Whether a verdict means ill-formed; `None` for any other label. Under a `negative` header, `yes` does.
pub(super) fn means_ill_formed(label: &str, negative: bool) -> Option<bool> {
    parsed(label).map(|(pair, second)| second != (negative && pair < ANSWERS))
}

/// The answer that means ill-formed in a column with this label, if the label is an answer.
pub(super) fn ill_formed_answer(label: &str, negative: bool) -> Option<&'static str> {
    let (yes, no) = VERDICTS[..ANSWERS].get(parsed(label)?.0)?;
    Some(if negative { yes } else { no })
}

/// The label that `save` writes. Spreadsheets would translate `TRUE` and `FALSE`.
pub(crate) fn verdict(ill_formed: bool) -> &'static str {
    if ill_formed { "bad" } else { "good" }
}

pub(super) fn is_verdict(label: &str) -> bool {
    parsed(label).is_some()
}

/// Whether two labels are from one pair of verdicts.
pub(super) fn are_akin(a: &str, b: &str) -> bool {
    parsed(a).zip(parsed(b)).is_some_and(|(a, b)| a.0 == b.0)
}

pub(super) fn is_judgement(label: &str) -> bool {
    is_verdict(label) || JUDGEMENTS.split(' ').any(|judgement| judgement.eq_ignore_ascii_case(label))
}

fn has_stem(header: &str, stems: &str) -> bool {
    let joined = header.to_lowercase().replace([' ', '-', '_', '.'], "");
    stems.split(' ').any(|stem| joined.contains(stem))
}

/// Whether `yes` under this header means ill-formed, as under `illegal`, `is_bad` or `not attested`.
pub(super) fn is_negative(header: &str) -> bool {
    let header = header.to_lowercase();
    let mut leading = header.trim_end_matches('.').split([' ', '-', '_', '.']).rev().skip(1);
    let negated = leading.any(|part| matches!(part, "no" | "not" | "non")) || header.starts_with("nonword");
    has_stem(&header, NEGATIVE_STEMS) != negated
}

/// Whether a header says that its column holds judgements.
pub(super) fn names_judgements(header: &str) -> bool {
    is_judgement(header) || same_name(header, "label") || has_stem(header, JUDGING_STEMS)
}

/// Whether two headers or labels are the same, in any letter case and Unicode form.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    let folded = |name: &str| crate::alphabet::canonical(name).to_lowercase().replace(char::is_whitespace, " ");
    folded(a) == folded(b)
}
