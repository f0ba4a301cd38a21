//! Syntax errors: what was expected, and what the user probably meant.

use super::grammar::Rule;
use super::near_miss::{misplaced_part, misspelled_blank, rule_as_argument, rule_without_end};
use super::source::Source;
use super::tokens::STATEMENT_WORDS;
use crate::phrase::nearest;
use crate::watch::MAX_NESTING;
use crate::{Error, ErrorKind};
use pest::error::{ErrorVariant, InputLocation};

type Failure = pest::error::Error<Rule>;

/// An example of each statement.
const EXAMPLES: [&str; STATEMENT_WORDS.len()] = [
    "alphabet abc = {a b c}",
    "features f = { m: +nasal; p: -nasal }",
    "use stress",
    "class V = {a e i}",
    "signature s = { precedence, features }",
    "structure t = { a(x), b(y), successor(x, y) }",
    "formula f = <a> and not <a b>",
    "pattern Rhyme = <V C*>",
    "node place = {labial coronal}",
    "rule r = a -> b / c _ d",
    "weights g = { 2.5: not <a b>; -1: not <b #> }",
    "let x = words(\"words.txt\")",
    "learn g = cnpl(k = 2) from data",
    "check f against {\"ab\", *\"ba\"}",
    "assert \"ab\" |= f",
    "import \"file.cnpl\"",
];

/// What the parser may have wanted, the most telling first.
const WANTED: [(Rule, &str); 21] = [
    (Rule::equals, "`=`"),
    (Rule::such_that, "`,`, `:` or `(` after the variable"),
    (Rule::colon, "`:` after the symbol"),
    (Rule::weight_colon, "`:` after the weight"),
    (Rule::from, "`from` and the data"),
    (Rule::against, "`against` and the data"),
    (Rule::focus, "`_`, with spaces around it, for the place of the change"),
    (Rule::close_square, "a label or `]`"),
    (Rule::close_angle, "a slot or `>`"),
    (Rule::comma, "`,` or a closing bracket"),
    (Rule::close_round, "`)`"),
    (Rule::weight_row, "a weight, as in `2.5: not <a b>`, or `}`"),
    (Rule::close_curly, "`}`"),
    (Rule::statement_end, "an operator or the end of the statement"),
    (Rule::name, "a name"),
    (Rule::text, "a text in double quotes"),
    (Rule::side, "a symbol, a bundle or `∅`"),
    (Rule::result, "a symbol, a bundle or `∅`"),
    (Rule::slot, "a slot, such as `a`, `[+nasal]` or `{p t k}`"),
    (Rule::slot_sum, "a slot, such as `a`, `[+nasal]` or `{p t k}`"),
    (Rule::EOI, "a statement"),
];

const ENVIRONMENT: &str = "an environment has one `_`, with spaces around it: `/ V _ V`; \
    commas separate several, as in `/ _ i, i _`, and an exception follows `except`";

/// Slips that the offending text gives away, and what to type instead.
const SLIPS: [(&str, &str); 19] = [
    ("“", "use straight double quotes: \"…\""),
    ("”", "use straight double quotes: \"…\""),
    ("„", "use straight double quotes: \"…\""),
    ("‘", "use straight double quotes: \"…\""),
    ("'", "a text takes double quotes: \"…\""),
    ("◁", "variables need a quantifier around them: `exists x, y: x ◁ y`"),
    ("in ", "variables need a quantifier around them: `exists X, x: x in X`"),
    ("&", "write `and`"),
    ("||", "write `or`"),
    ("~", "write `not`"),
    ("->", "between formulas write `implies`; a rule starts `rule NAME =`; pairs stand in braces: `{\"a\" -> \"b\"}`"),
    ("...", "a gap is two dots between two slots: `<a .. b>`"),
    ("..", "a gap stands between two slots of a pattern: `<a .. b>`"),
    ("/*", "a comment starts with `//`"),
    ("#", "a comment starts with `//`; as a symbol, `#` needs backticks"),
    ("=", "`==` compares; `let NAME = …` names a value"),
    (":", "a symbol with a colon needs backticks: `a:`"),
    ("!", "write `not` before a formula; `!` stands before a slot"),
    ("*", "`*` repeats the slot that it touches, as in `<C* V>`, or marks an ill-formed item: `{*\"ba\"}`"),
];

pub(super) fn offset(failure: &Failure) -> usize {
    match failure.location {
        InputLocation::Pos(at) | InputLocation::Span((at, _)) => at,
    }
}

/// The error for passing the limit on nesting.
pub fn too_deep() -> Error {
    Error::of_kind(ErrorKind::Limit, format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
        .with_help("long runs of `and` or `or` need no brackets")
}

/// Source on one line, short enough to quote in a message.
pub fn abridged(text: &str) -> String {
    let letters: Vec<char> = text.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect();
    match letters.len() {
        0..=60 => String::from_iter(letters),
        length => format!("{}…{}", String::from_iter(&letters[..25]), String::from_iter(&letters[length - 25..])),
    }
}

pub(super) fn explain(source: &Source, failure: &Failure) -> Error {
    let (before, rest) = source.text.split_at(offset(failure));
    let (wanted, unwanted) = match &failure.variant {
        ErrorVariant::ParsingError { positives, negatives } => (&positives[..], &negatives[..]),
        ErrorVariant::CustomError { .. } => (&[][..], &[][..]),
    };
    let line = rest.lines().next().unwrap_or_default();
    let token = match line.find(|letter: char| !letter.is_alphanumeric()) {
        Some(0) => &line[..line.ceil_char_boundary(1)],
        end => &line[..end.unwrap_or(line.len())],
    };
    let start = if rest.is_empty() { before.trim_end().len() } else { before.len() };
    let place = source.place(&(start..start + token.len()));
    if unwanted.contains(&Rule::too_deep) || wanted.contains(&Rule::too_deep) {
        return too_deep().at(place);
    }
    let found = match token {
        _ if rest.is_empty() => "the end of the script".to_owned(),
        "" => "the end of the line".to_owned(),
        _ if token.trim().is_empty() => "a space".to_owned(),
        _ => format!("`{}`", abridged(token)),
    };
    let help = advice(place.text.get(..place.bytes.start).unwrap_or_default(), line, wanted);
    Error::new(format!("expected {}, found {found}", expectation(wanted))).with_help(help).at(place)
}

/// The most telling of the rules that could have matched, in words.
fn expectation(wanted: &[Rule]) -> &'static str {
    let values = [Rule::expression, Rule::not, Rule::term, Rule::item, Rule::argument, Rule::group, Rule::claim];
    let wants_value = wanted.iter().any(|rule| values.contains(rule));
    let may_close = wanted.contains(&Rule::close_round) || wanted.contains(&Rule::close_curly);
    let wanted: Vec<Rule> = wanted.iter().map(|&rule| if rule == Rule::suffixed { Rule::slot } else { rule }).collect();
    match WANTED.iter().find(|(rule, _)| wanted.contains(rule)) {
        Some((_, text)) if may_close || !wants_value => text,
        _ => "a value",
    }
}

/// What to type instead, given the line before the fault and the rest of it.
fn advice(before: &str, rest: &str, wanted: &[Rule]) -> String {
    let opener =
        before.rsplit(';').next().and_then(|statement| statement.split_whitespace().next()).unwrap_or_default();
    let example = |keyword: &str| EXAMPLES.into_iter().find(|example| example.split(' ').next() == Some(keyword));
    if rest.starts_with("->") && wanted.contains(&Rule::close_angle) {
        "put a space between a symbol's last `-` and the `>`".to_owned()
    } else if let Some(help) = rule_as_argument(before, rest).or_else(|| rule_without_end(before, rest)) {
        help
    } else if let Some(help) = misplaced_part(before, rest) {
        help.to_owned()
    } else if wanted.contains(&Rule::focus) {
        misspelled_blank(before).unwrap_or_else(|| ENVIRONMENT.to_owned())
    } else if before.contains("->") && rest.starts_with(['_', '/', '|']) {
        ENVIRONMENT.to_owned()
    } else if let Some((_, help)) = SLIPS.iter().find(|(slip, _)| rest.starts_with(slip)) {
        (*help).to_owned()
    } else if rest.starts_with(['"', '`']) && !rest[1..].contains(&rest[..1]) {
        format!("close it with {} on the same line", &rest[..1])
    } else if rest.starts_with(['<', '>']) && wanted.contains(&Rule::comparator) {
        "formulas are joined with `and` or `or`; numbers are compared with `<=` and `>=`\n\
         variables are ordered with `<` alone, two at a time, as in `x < y and y < z`, \
         and need a quantifier: `exists x, y: x < y`"
            .to_owned()
    } else if wanted.contains(&Rule::such_that) {
        "for example: exists x, y: a(x) and x < y".to_owned()
    } else if wanted.contains(&Rule::comma) {
        "separate items with commas, and close each bracket; a set of symbols is `class {a b}`".to_owned()
    } else if wanted.contains(&Rule::close_angle) {
        "a pattern is slots between angle brackets, as `<a .. [+nasal] #>`; a symbol with punctuation needs backticks"
            .to_owned()
    } else if let Some(example) = example(opener) {
        format!("for example: {example}")
    } else if let Some(meant) = nearest(opener, STATEMENT_WORDS) {
        format!("did you mean `{meant}`? For example: {}", example(meant).unwrap_or_default())
    } else {
        "every bracket must be closed, and a statement ends at `;` or the end of the line".to_owned()
    }
}
