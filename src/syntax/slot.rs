//! Building words, labels and slots, of which patterns, tables, structures and rules are made.

use super::grammar::{Pair, Parts, Rule, signed, span_of, spanned};
use super::source::Spanned;
use super::tree::{Label, Mark, Position, Slot, Word};
use crate::Result;
use crate::alphabet::Sign;

/// A symbol or feature name without its backticks, if it has them.
pub fn unquoted(written: &str) -> String {
    let quoted = written.strip_prefix('`').and_then(|rest| rest.strip_suffix('`'));
    quoted.map_or_else(|| written.to_owned(), |inside| inside.replace("``", "`"))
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

fn boundary(pair: &Pair<'_>) -> char {
    pair.as_str().chars().next().unwrap_or('#')
}

pub(super) fn slot(pair: Pair<'_>) -> Result<Spanned<Slot>> {
    let span = span_of(&pair);
    let node = match pair.as_rule() {
        Rule::word => Slot::Word(word(&pair).node),
        Rule::boundary => Slot::Boundary(boundary(&pair)),
        Rule::bundle => Slot::Bundle(Parts::of(pair).map(label).collect::<Result<_>>()?),
        Rule::any_of | Rule::slot_sum => Slot::Sum(signed(pair, slot)?),
        _ => {
            let mut parts = Parts::of(pair);
            let exclusions = std::iter::from_fn(|| parts.optional(Rule::excluded)).count();
            let inner = slot(parts.required()?)?;
            match exclusions {
                0 => inner.node,
                _ if exclusions % 2 == 1 => Slot::Not(Box::new(inner)),
                _ => Slot::Sum(vec![(Sign::Plus, inner)]),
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
