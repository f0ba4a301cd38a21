//! Building a rewrite rule.

use super::grammar::{Pair, Parser, Parts, Rule, span_of};
use super::pattern::pieces;
use super::slot::tier;
use super::source::{Source, Spanned};
use super::tree::{Direction, Environment, Piece, Pieces, Rewrite};
use crate::Result;
use pest::Parser as _;

/// The target or the result, without any `∅`.
fn side(pair: Pair<'_>) -> Result<Spanned<Pieces>> {
    let span = span_of(&pair);
    let mut node = pieces(pair)?;
    node.retain(|piece| !matches!(piece.node, Piece::Nothing));
    Ok(Spanned { node, span })
}

fn environment(pair: Pair<'_>) -> Result<Spanned<Environment>> {
    let span = span_of(&pair);
    let mut contexts = Parts::of(pair);
    let node = Environment { left: pieces(contexts.required()?)?, right: pieces(contexts.required()?)? };
    Ok(Spanned { node, span })
}

fn environments(pair: Pair<'_>) -> Result<Vec<Spanned<Environment>>> {
    Parts::of(pair).filter(|part| part.as_rule() == Rule::environment).map(environment).collect()
}

/// The environment that a whole text is, if it is one.
pub fn as_environment(text: &str) -> Option<Environment> {
    let pair = Parser::parse(Rule::environment, text).ok()?.next().filter(|pair| pair.as_str() == text)?;
    environment(pair).ok().map(|whole| whole.node)
}

impl Source {
    pub(super) fn rewrite(&self, pair: Pair<'_>) -> Result<Rewrite> {
        let mut parts = Parts::of(pair);
        let mut rewrite = Rewrite {
            target: side(parts.required()?)?,
            result: side(parts.required()?)?,
            environments: Vec::new(),
            exceptions: Vec::new(),
            tier: None,
            direction: None,
            optional: None,
        };
        for part in parts {
            let span = span_of(&part);
            let twice = |what: &str| Err(self.error(&span, format!("a rule has one {what}"), "remove one of the two"));
            match part.as_rule() {
                Rule::environments => rewrite.environments = environments(part)?,
                Rule::exceptions => rewrite.exceptions.extend(environments(part)?),
                Rule::tier if rewrite.tier.is_some() => return twice("tier"),
                Rule::tier => rewrite.tier = Some(tier(part)?),
                Rule::optional if rewrite.optional.is_some() => return twice("`optional`"),
                Rule::optional => rewrite.optional = Some(span),
                _ if rewrite.direction.is_some() => return twice("direction"),
                _ if part.as_str() == "leftward" => rewrite.direction = Some(Direction::Leftward),
                _ => rewrite.direction = Some(Direction::Rightward),
            }
        }
        Ok(rewrite)
    }
}
