//! The note that says what was decided without being asked for.

use super::first_rows::FirstRows;
use super::names::Heading;
use super::request::Request;
use super::roles::Roles;
use super::verdict::{ill_formed_answer, is_answer, is_verdict};
use crate::phrase::listed;

pub(super) fn note(first: &FirstRows, is_titled: bool, roles: &Roles, request: &Request) -> Option<String> {
    let counts = roles.counts.filter(|_| request.options.counts.is_none());
    let is_unsaid =
        |&column: &usize| request.options.rating.is_none() && first.heading(column) != Some(Heading::Rating);
    let rating = roles.rating.filter(is_unsaid).filter(|_| first.width > 2);
    let parts = [
        header(first, is_titled).filter(|_| request.options.header.is_none()),
        chosen_words(first, roles),
        counts.map(|column| format!("the counts are in column {}", first.describe(column))),
        rating.map(|column| format!("the ratings are in column {}", first.describe(column))),
        labels(first, roles, request),
        unused_verdicts(first, roles, request),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("{}: {}", first.block.file, parts.join("; ")))
}

fn header(first: &FirstRows, is_titled: bool) -> Option<String> {
    let header = first.header?;
    let line = first.block.place(header.bytes.clone()).line;
    let names = listed(header.entries().map(|(_, name)| format!("{name:.24}")), 6);
    Some(format!("line {line} is the header ({names}){}", if is_titled { ", under a title" } else { "" }))
}

/// Which columns were taken for words, if there was a choice.
pub(super) fn chosen_words(first: &FirstRows, roles: &Roles) -> Option<String> {
    let word = first.describe(roles.word);
    roles.was_choice.then(|| match roles.output {
        Some(output) => format!("the inputs are in column {word} and the outputs in {}", first.describe(output)),
        None => format!("the words are in column {word}"),
    })
}

fn labels(first: &FirstRows, roles: &Roles, request: &Request) -> Option<String> {
    let column = roles.label.filter(|_| request.makes_corpus())?;
    let heading = first.heading(column);
    let is_negative = heading == Some(Heading::NegativeLabel);
    let answer = first.cells(column).find_map(|label| ill_formed_answer(label, is_negative));
    let answer = answer.filter(|_| request.options.bad.is_empty());
    let meaning = answer.map(|answer| format!(", where `{answer}` means ill-formed")).unwrap_or_default();
    let is_plain = answer.is_none() || heading == Some(Heading::Label) || first.header.is_none();
    (request.options.label.is_none() || !is_plain)
        .then(|| format!("the labels are in column {}{meaning}", first.describe(column)))
}

fn unused_verdicts(first: &FirstRows, roles: &Roles, request: &Request) -> Option<String> {
    if roles.label.is_some() || request.options.unlabelled || !request.makes_corpus() {
        return None;
    }
    let has_verdicts = |column| {
        // A column of nothing but 1 is more likely to be counts.
        let is_telling = first.cells(column).any(|cell| cell != "1");
        is_telling && first.cells(column).all(is_answer) || first.mostly(column, is_verdict)
    };
    let is_unused = |column| ![Some(roles.word), roles.output, roles.counts].contains(&Some(column));
    let column = (0..first.width).find(|&column| is_unused(column) && has_verdicts(column))?;
    let option = if request.options.on_command_line { "--label=" } else { "label = " };
    Some(format!(
        "column {} is not read; if it says which words are well-formed, add `{option}{}`",
        first.describe(column),
        first.option_for(column)
    ))
}
