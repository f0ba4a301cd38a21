//! Rewrite rules.

use super::Scope;
use super::pattern::Place;
use crate::Result;
use crate::function::{Direction, Environment, Fault, Part, Rule, RuleParts};
use crate::syntax::tree::{self, Piece, Rewrite};
use crate::syntax::{Span, Spanned};

impl Scope<'_> {
    pub fn rule(&self, rewrite: &Rewrite, span: &Span) -> Result<Rule> {
        let alphabet = self.alphabet(span)?;
        let written_result: Vec<_> =
            rewrite.result.node.iter().filter(|it| !matches!(it.node, Piece::Nothing)).collect();
        let parts = RuleParts {
            target: self.items(&rewrite.target.node, Place::Target)?,
            result: written_result.iter().map(|piece| self.result_piece(piece)).collect::<Result<_>>()?,
            environments: self.environments(&rewrite.environments)?,
            exceptions: self.environments(&rewrite.exceptions)?,
            tier: rewrite.tier.as_ref().map(|tier| self.slot(tier)).transpose()?,
            direction: rewrite.direction.map(|direction| match direction {
                tree::Direction::Rightward => Direction::Rightward,
                tree::Direction::Leftward => Direction::Leftward,
            }),
            is_optional: rewrite.optional.is_some(),
        };
        Rule::checked(alphabet, parts, &self.context.watch).map_err(|Fault { part, error }| {
            let place = match part {
                Part::Whole => span,
                Part::Target => &rewrite.target.span,
                Part::Result => &rewrite.result.span,
                Part::Piece(number) => &written_result[number].span,
                Part::Environment(number) => &rewrite.environments[number].span,
                Part::Exception(number) => &rewrite.exceptions[number].span,
            };
            self.source.blame(place, error)
        })
    }

    fn environments(&self, written: &[Spanned<tree::Environment>]) -> Result<Vec<Environment>> {
        let environment = |Spanned { node, .. }: &Spanned<tree::Environment>| {
            Ok(Environment {
                left: self.items(&node.left, Place::Left)?,
                right: self.items(&node.right, Place::Right)?,
            })
        };
        written.iter().map(environment).collect()
    }
}
