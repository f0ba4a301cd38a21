//! Sums over paths, one arc at a time.
//!
//! The weight of a path is the product of its arcs' weights. A *layer* holds, for each state, the sum over all paths
//! of one length that end there (going forward) or start there (going backward). An arc is a source, a weight and a
//! target, and they come as an iterator, so that any machine can supply them without a copy.

use super::{Semiring, State};
use std::borrow::Borrow;

/// From the sums over the paths that end in each state, those over the paths one arc longer.
/// Begin with 1 for the start and 0 for the rest.
#[inline]
pub fn forward<W: Semiring>(arcs: impl Iterator<Item = (State, impl Borrow<W>, State)>, layer: &[W]) -> Vec<W> {
    let mut next = vec![W::zero(); layer.len()];
    arcs.for_each(|(source, weight, target)| next[target.index()].add_product(&layer[source.index()], weight.borrow()));
    next
}

/// From the sums over the paths that start in each state, those over the paths one arc longer.
/// Begin with 1 for the accepting states and 0 for the rest.
#[inline]
pub fn backward<W: Semiring>(arcs: impl Iterator<Item = (State, impl Borrow<W>, State)>, layer: &[W]) -> Vec<W> {
    let mut next = vec![W::zero(); layer.len()];
    arcs.for_each(|(source, weight, target)| next[source.index()].add_product(weight.borrow(), &layer[target.index()]));
    next
}
