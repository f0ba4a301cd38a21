//! Whether one structure is a sub-structure of another, or the same as it.

use super::sides::{Sides, Verdict, saying};
use crate::Result;
use crate::phrase::{counted, listed};
use crate::structure::Structure;

/// `side` is the side that `part` came from: 0 for the left.
pub(super) fn embeds(sides: &Sides<'_>, part: &Structure, whole: &Structure, side: usize) -> Result<Verdict> {
    let inner = &sides.titles[side];
    let outer = &sides.titles[1 - side];
    Ok(match part.embedding(whole, &sides.context.watch)? {
        Some(images) => {
            let mapping = part.elements().zip(images);
            let named = mapping.map(|(element, image)| format!("{} to {}", part.name(element), whole.name(image)));
            saying(true, format!("map {}", listed(named, 20)))
        }
        None if part.size() > whole.size() => {
            let elements = counted(part.size(), "element");
            saying(false, format!("{inner} has {elements} and {outer} only {}", whole.size()))
        }
        None => saying(false, format!("no one-to-one map carries every tuple of {inner} to a tuple of {outer}")),
    })
}

pub(super) fn same(sides: &Sides<'_>, left: &Structure, right: &Structure) -> Result<Verdict> {
    if left.equals(right, &sides.context.watch)? {
        return Ok(saying(true, "each is a sub-structure of the other"));
    }
    // The larger one's failing to fit is the plainer reason.
    let left_is_larger = left.facts().len() > right.facts().len() || left.size() > right.size();
    let (fits, reason) = if left_is_larger { embeds(sides, left, right, 0)? } else { embeds(sides, right, left, 1)? };
    if fits {
        return Ok(saying(false, "one is a sub-structure of the other, but not the other way round"));
    }
    Ok((false, reason))
}
