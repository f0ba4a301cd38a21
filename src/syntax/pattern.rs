//! Building the pieces of patterns, and of the sides and contexts of rules.

use super::grammar::{Pair, Parts, Rule, span_of, spanned};
use super::slot::{boundary, groups, slot};
use super::source::Spanned;
use super::tree::{Piece, Pieces, Suffix};
use crate::Result;

pub(super) fn pieces(pair: Pair<'_>) -> Result<Pieces> {
    Parts::of(pair).map(piece).collect()
}

fn piece(pair: Pair<'_>) -> Result<Spanned<Piece>> {
    let span = span_of(&pair);
    let node = match pair.as_rule() {
        Rule::boundary => Piece::Boundary(boundary(&pair)),
        Rule::gap => Piece::Gap,
        Rule::nothing => Piece::Nothing,
        Rule::bracketed => Piece::Optional(pieces(pair)?),
        Rule::choice => Piece::Choice(groups(pair, piece)?),
        Rule::suffixed => return suffixed(pair),
        _ => Piece::Slot(slot(pair)?),
    };
    Ok(Spanned { node, span })
}

fn suffixed(pair: Pair<'_>) -> Result<Spanned<Piece>> {
    let mut parts = Parts::of(pair);
    let mut whole = piece(parts.required()?)?;
    let Some(written) = parts.next().map(|suffix| spanned(&suffix, suffix.as_str())) else { return Ok(whole) };
    for (offset, letter) in written.node.char_indices() {
        let start = written.span.start + offset;
        let suffix =
            Spanned { node: Suffix::of(letter).unwrap_or(Suffix::Star), span: start..start + letter.len_utf8() };
        whole = Spanned { span: whole.span.start..suffix.span.end, node: Piece::Suffixed(Box::new(whole), suffix) };
    }
    Ok(whole)
}
