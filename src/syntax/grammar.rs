//! The parser that pest makes of `grammar/cnpl.pest`, and ways to take its matches apart.
//!
//! A *pair* is pest's word for a rule together with the text that it matched. Its *parts* are the pairs inside it.

use super::source::{Span, Spanned};
use super::tree::{Name, Suffix};
use crate::alphabet::Sign;
use crate::{Error, Result};
use pest::Parser as _;
use unicode_normalization::UnicodeNormalization;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/cnpl.pest"]
#[grammar = "../grammar/sentences.pest"]
pub struct Parser;

pub(super) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

fn is_whole(rule: Rule, text: &str) -> bool {
    Parser::parse(rule, text).is_ok_and(|pairs| pairs.as_str().len() == text.len())
}

/// Whether a symbol or feature name can be written without backticks.
pub fn is_bare_word(text: &str) -> bool {
    // Most words are plain letters, which spares running the parser.
    let is_plain = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    is_plain || !text.starts_with('`') && is_whole(Rule::word, text)
}

/// Whether a text could be the star or index after a bracket.
pub(super) fn is_suffix(text: &str) -> bool {
    text.starts_with(|first| Suffix::of(first).is_some()) && is_whole(Rule::suffix, text)
}

pub fn is_name(text: &str) -> bool {
    is_whole(Rule::name, text)
}

/// Whether a word joins expressions or is a truth value, and so can be no name.
pub(super) fn is_keyword(text: &str) -> bool {
    let looks_like_name = text.len() > 1 && text.bytes().all(|letter| letter.is_ascii_lowercase());
    looks_like_name && !is_name(text)
}

/// Whether a text starts with a rule's target and arrow. Only its start is read, as the lexer asks at every bracket.
pub(super) fn starts_rewrite(text: &str) -> bool {
    const LONGEST_TARGET: usize = 500;
    let start = &text[..text.floor_char_boundary(LONGEST_TARGET)];
    start.contains("->") && Parser::parse(Rule::rewrite_ahead, start).is_ok()
}

pub(super) fn span_of(pair: &Pair<'_>) -> Span {
    let start = pair.as_span().start();
    start..start + pair.as_str().trim_end().len()
}

pub(super) fn spanned<T>(pair: &Pair<'_>, node: T) -> Spanned<T> {
    Spanned { node, span: span_of(pair) }
}

pub(super) fn name(pair: &Pair<'_>) -> Name {
    spanned(pair, pair.as_str().nfc().collect())
}

/// The parts of a pair that carry meaning: all but its punctuation.
pub(super) struct Parts<'a>(std::iter::Peekable<std::vec::IntoIter<Pair<'a>>>);

impl<'a> Parts<'a> {
    pub fn of(pair: Pair<'a>) -> Self {
        use Rule::{
            against, arrow, close_angle, close_curly, close_round, close_square, colon, comma, equals, focus, from,
        };
        let punctuation =
            [close_round, close_curly, close_square, close_angle, comma, colon, equals, from, against, arrow, focus];
        let parts: Vec<_> = pair.into_inner().filter(|part| !punctuation.contains(&part.as_rule())).collect();
        Self(parts.into_iter().peekable())
    }

    /// The next part, which the grammar guarantees.
    pub fn required(&mut self) -> Result<Pair<'a>> {
        self.next().ok_or_else(|| Error::new("this statement is incomplete"))
    }

    pub fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() == rule)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}

/// The terms of a pair with the `+` or `-` before each; plus where there is none.
pub(super) fn signed<'a, T>(pair: Pair<'a>, build: impl Fn(Pair<'a>) -> Result<T>) -> Result<Vec<(Sign, T)>> {
    let mut terms = Vec::new();
    let mut sign = Sign::Plus;
    for part in Parts::of(pair) {
        match part.as_rule() {
            Rule::plus_or_minus => sign = if part.as_str() == "+" { Sign::Plus } else { Sign::Minus },
            _ => terms.push((sign, build(part)?)),
        }
    }
    Ok(terms)
}
