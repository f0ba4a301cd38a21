//! Building a rewrite rule.

use super::grammar::{Pair, Parts, Rule, span_of};
use super::slot::{position, slot, tier};
use super::source::{Source, Spanned};
use super::tree::{Direction, Position, Rewrite, Slot};
use crate::Result;

fn context(pair: Pair<'_>) -> Result<Vec<Spanned<Position>>> {
    Parts::of(pair).map(position).collect()
}

impl Source {
    pub(super) fn rewrite(&self, pair: Pair<'_>) -> Result<Rewrite> {
        let mut parts = Parts::of(pair);
        let target = self.side(parts.required()?)?;
        let result = self.side(parts.required()?)?;
        let mut rewrite = Rewrite { target, result, left: Vec::new(), right: Vec::new(), tier: None, direction: None };
        for part in parts {
            match part.as_rule() {
                Rule::environment => {
                    let mut contexts = Parts::of(part);
                    rewrite.left = context(contexts.required()?)?;
                    rewrite.right = context(contexts.required()?)?;
                }
                Rule::tier => rewrite.tier = Some(tier(part)?),
                _ if rewrite.direction.is_some() => {
                    return Err(self.error(&span_of(&part), "a rule has one direction", "remove one of the two"));
                }
                _ if part.as_str() == "leftward" => rewrite.direction = Some(Direction::Leftward),
                _ => rewrite.direction = Some(Direction::Rightward),
            }
        }
        Ok(rewrite)
    }

    /// The target or the result; none for `∅`.
    fn side(&self, pair: Pair<'_>) -> Result<Option<Spanned<Slot>>> {
        let mut parts = Parts::of(pair);
        let first = parts.required()?;
        if let Some(extra) = parts.next() {
            let help =
                "put the context after `/`, with spaces around `_`: `a -> b / c _ d`; join several changes with `then`";
            return Err(self.error(&span_of(&extra), "a rule rewrites one symbol as one symbol", help));
        }
        (first.as_rule() != Rule::nothing).then(|| slot(first)).transpose()
    }
}
