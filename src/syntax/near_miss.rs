//! Rules that are almost right, and the line to type instead.

use super::grammar::{Parser, Rule};
use pest::Parser as _;

/// Only so much of a line before the fault is searched, since each start in it is tried.
const LONGEST_RULE: usize = 300;

/// For a rule that is a call's argument: `derive(a -> b, "a")`. The line is given before and after the fault.
pub(super) fn rule_as_argument(before: &str, rest: &str) -> Option<String> {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_RULE))..];
    let call = open_call(before)?;
    let line = format!("{before}{rest}");
    let starts = before.match_indices(['(', ',', '=']).map(|(at, _)| at + 1).filter(|&at| at > call);
    let rule_from = |start: usize| {
        let rule = Parser::parse(Rule::rewrites, line[start..].trim_start()).ok()?.as_str().trim_end();
        (!line[start..before.len()].contains("->")).then(|| rule.to_owned())
    };
    let rule = starts.rev().find_map(rule_from)?;
    Some(format!("a rule needs brackets of its own there: `({rule})`; or name it first, with `rule NAME = …`"))
}

/// The words that follow a whole function. After a rule they would be read as more of its symbols.
pub const AFTER_A_FUNCTION: [&str; 8] = ["against", "==", "!=", "|=", "|/=", "≠", "⊨", "⊭"];

/// For a rule that runs on into the rest of its statement: `check f then a -> b against data`.
pub(super) fn rule_without_end(before: &str, rest: &str) -> Option<String> {
    let line = format!("{}{rest}", before.rsplit(';').next().filter(|before| before.len() < LONGEST_RULE)?);
    let words: Vec<&str> = line.split_whitespace().collect();
    let start = usize::from(matches!(words.first(), Some(&("check" | "assert"))));
    let end = words.iter().position(|word| AFTER_A_FUNCTION.contains(word))?;
    let function = Some(words.get(start..end)?.join(" ")).filter(|function| function.len() < LONGEST_RULE)?;
    let steps = Parser::parse(Rule::steps, &function).ok()?.next()?;
    let ends_in_rule = steps.as_str() == function && steps.into_inner().next_back()?.as_rule() == Rule::rewrite;
    ends_in_rule.then(|| format!("a rule needs brackets before `{0}`: `({function}) {0} …`", words[end]))
}

/// For a part of a rule that is out of order, or that no rule has.
pub(super) fn misplaced_part(before: &str, rest: &str) -> Option<&'static str> {
    let (_, after_arrow) = before.rsplit_once("->").or(before.rsplit_once('→'))?;
    let is_setting = |word| ["on", "rightward", "leftward", "optional"].contains(&word);
    if rest.starts_with('/') && after_arrow.split_whitespace().any(is_setting) {
        return Some("the environment comes before the tier and the direction: `a -> e / _ i on V leftward`");
    }
    (rest.starts_with('#') && before.ends_with('!'))
        .then_some("`!` takes a symbol or class; for \"not at the end\" write `_ []`, or `except _ #`")
}

/// Where the innermost open round bracket is, if it follows a name.
fn open_call(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => open.push(at),
            ')' => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().filter(|&at| text[..at].ends_with(pest::unicode::XID_CONTINUE))
}

/// For an environment whose blank is too long, as in `C __ C`, or touches its neighbours, as in `V_V`.
pub(super) fn misspelled_blank(before: &str) -> Option<String> {
    let (_, written) = before.split_once("->").or(before.split_once('→'))?.1.split_once('/')?;
    let mend = |environment: &str| {
        // A symbol may hold a `_` too, so one that stands alone wins.
        let words = || environment.split_whitespace();
        let blank = words().find(|word| word.chars().all(|letter| letter == '_'));
        let blank = blank.or_else(|| words().find(|word| word.contains('_')));
        let spaced = |word: &str| match word.split_once('_').filter(|_| Some(word) == blank) {
            Some((left, right)) => format!("{left} _ {}", right.trim_start_matches('_')).trim().to_owned(),
            None => word.to_owned(),
        };
        words().map(spaced).collect::<Vec<_>>().join(" ")
    };
    let mended = written.split(',').map(mend).collect::<Vec<_>>().join(", ");
    let is_changed = !mended.split_whitespace().eq(written.split_whitespace());
    is_changed.then(|| format!("the place of the change is one `_`, with spaces around it: `/ {mended}`"))
}
