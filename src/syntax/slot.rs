//! Building words, labels and slots, of which patterns, tables, structures and rules are made.

use super::grammar::{Pair, Parts, Rule, signed, span_of, spanned};
use super::source::Spanned;
use super::tree::{Label, Mark, Position, Slot, Suffix, Word};
use crate::Result;
use crate::alphabet::Sign;

/// A symbol or feature name without its backticks, if it has them.
pub fn unquoted(written: &str) -> String {
    let quoted = written.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    quoted.map_or_else(|| written.to_owned(), |inside| inside.replace("``", "`"))
}

/// A word of a pattern less what may be its star or index.
pub fn without_suffixes(word: &str) -> &str {
    word.trim_end_matches(|letter| Suffix::of(letter).is_some())
}

pub(super) fn word(pair: &Pair<'_>) -> Word {
    spanned(pair, unquoted(pair.as_str()))
}

pub(super) fn words(pair: Pair<'_>) -> Vec<Word> {
    Parts::of(pair).map(|part| word(&part)).collect()
}

pub(super) fn label(pair: Pair<'_>) -> Result<Spanned<Label>> {
    let span = span_of(&pair);
    let mut parts = Parts::of(pair);
    let mark = parts.optional(Rule::sign).map_or(Mark::Bare, |sign| match sign.as_str() {
        "+" => Mark::Signed(Sign::Plus),
        "0" => Mark::Zero,
        _ => Mark::Signed(Sign::Minus),
    });
    let variable = parts.optional(Rule::variable).and_then(|letter| letter.as_str().chars().next());
    Ok(Spanned { node: Label { mark, variable, feature: word(&parts.required()?).node }, span })
}

/// What stands between braces, in the groups that commas make. Without any comma, each stands alone.
pub(super) fn groups<'a, T>(pair: Pair<'a>, build: impl Fn(Pair<'a>) -> Result<T>) -> Result<Vec<Vec<T>>> {
    let mut groups = vec![Vec::new()];
    for part in pair.into_inner().filter(|part| part.as_rule() != Rule::close_curly) {
        match groups.last_mut() {
            Some(group) if part.as_rule() != Rule::comma => group.push(build(part)?),
            _ => groups.push(Vec::new()),
        }
    }
    if groups.len() == 1 {
        return Ok(groups.into_iter().flatten().map(|alone| vec![alone]).collect());
    }
    groups.retain(|group| !group.is_empty());
    Ok(groups)
}

pub(super) fn boundary(pair: &Pair<'_>) -> char {
    pair.as_str().chars().next().unwrap_or('#')
}

fn bundle(pair: Pair<'_>) -> Result<Slot> {
    let (labels, lists): (Vec<_>, Vec<_>) = Parts::of(pair).partition(|part| part.as_rule() == Rule::label);
    let labels = labels.into_iter().map(label).collect::<Result<_>>()?;
    if lists.is_empty() {
        return Ok(Slot::Bundle(labels));
    }
    Ok(Slot::Narrowed(lists.into_iter().map(slot).collect::<Result<_>>()?, labels))
}

pub(super) fn slot(pair: Pair<'_>) -> Result<Spanned<Slot>> {
    let span = span_of(&pair);
    let node = match pair.as_rule() {
        Rule::word => Slot::Word(word(&pair).node),
        Rule::boundary => Slot::Boundary(boundary(&pair)),
        Rule::bundle => bundle(pair)?,
        Rule::any_of => match groups(pair, slot)? {
            groups if groups.iter().any(|group| group.len() > 1) => Slot::Groups(groups),
            singles => Slot::List(singles.into_iter().flatten().collect()),
        },
        Rule::slot_sum => Slot::Sum(signed(pair, slot)?),
        _ => {
            let mut parts = Parts::of(pair);
            let exclusions = std::iter::from_fn(|| parts.optional(Rule::excluded)).count();
            let inner = slot(parts.required()?)?;
            match exclusions {
                0 => inner.node,
                _ if exclusions % 2 == 1 => Slot::Not(Box::new(inner)),
                _ => Slot::List(vec![inner]),
            }
        }
    };
    Ok(Spanned { node, span })
}

pub(super) fn tier(pair: Pair<'_>) -> Result<Spanned<Slot>> {
    slot(Parts::of(pair).required()?)
}

pub(super) fn position(pair: Pair<'_>) -> Result<Spanned<Position>> {
    let span = span_of(&pair);
    let node = match pair.as_rule() {
        Rule::boundary => Position::Boundary(boundary(&pair)),
        Rule::label => {
            let label = label(pair)?;
            Position::Slot(Spanned { span: span.clone(), node: Slot::Bundle(vec![label]) })
        }
        _ => Position::Slot(slot(pair)?),
    };
    Ok(Spanned { node, span })
}
