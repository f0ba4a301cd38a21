//! Choosing few boxes that ban as much as all of them do.

use super::beside::Beside;
use super::grams::Grams;
use super::shape::{Shape, projected};
use crate::bits;
use crate::{Result, Watch};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The wanted grams that no chosen box holds yet.
pub struct Uncovered<'a> {
    shape: &'a Shape,
    wanted: &'a Grams,
    masks: Vec<u64>,
}

/// Visits a box and, in a symmetric shape, the others that stand for the same structure.
#[inline]
fn each_image(shape: &Shape, region: &[u64], mut visit: impl FnMut(&[u64])) {
    visit(region);
    for symmetry in &shape.symmetries {
        visit(&projected(region, symmetry, region.len() / symmetry.len()));
    }
}

impl<'a> Uncovered<'a> {
    pub fn new(shape: &'a Shape, wanted: &'a Grams) -> Self {
        Self { shape, wanted, masks: wanted.rows().masks.clone() }
    }

    #[inline]
    pub fn has(&self, row: usize, last: usize) -> bool {
        bits::contains(&self.masks[self.wanted.rows().span(row)], last)
    }

    /// How many of them the box holds.
    fn gain(&self, region: &[u64]) -> usize {
        let mut gain = 0;
        self.wanted.all_rows(region, |row, last| {
            gain += bits::count_shared(&self.masks[self.wanted.rows().span(row)], last);
            true
        });
        gain
    }

    /// Counts those that lie just beside the box, and gives the work done.
    pub fn count_beside(&self, region: &[u64], fringe: &[u64], counts: &mut [usize]) -> u64 {
        Beside::<false> { grams: self.wanted, masks: &self.masks, region, fringe, counts }.count()
    }

    pub fn cover(&mut self, region: &[u64]) {
        each_image(self.shape, region, |image| {
            self.wanted.all_rows(image, |row, last| {
                bits::difference_with(&mut self.masks[self.wanted.rows().span(row)], last);
                true
            });
        });
    }

    fn covered(self) -> Grams {
        let mut rows = self.wanted.rows().clone();
        bits::difference_with(&mut rows.masks, &self.masks);
        rows.into()
    }
}

/// Boxes of the pool that hold every wanted gram that the pool holds, none of which can go; and those grams.
/// Greedily the box with the most uncovered grams is taken, and among equals the earlier.
pub fn cover(shape: &Shape, pool: &[u64], wanted: &Grams, watch: &Watch) -> Result<(Vec<u64>, Grams)> {
    let boxes: Vec<&[u64]> = pool.chunks_exact(wanted.rows().slots * wanted.rows().blocks).collect();
    let mut uncovered = Uncovered::new(shape, wanted);
    let entry = |index: usize| watch.check().map(|()| (uncovered.gain(boxes[index]), Reverse(index)));
    let mut queue: BinaryHeap<_> = match boxes.len() {
        ..4_096 => (0..boxes.len()).map(entry).collect::<Result<_>>()?,
        _ => (0..boxes.len()).into_par_iter().map(entry).collect::<Result<_>>()?,
    };
    let mut chosen = Vec::new();
    // Gains only fall, so a box whose fresh gain still leads is the best.
    while let Some((_, Reverse(index))) = queue.pop() {
        watch.check()?;
        let fresh = (uncovered.gain(boxes[index]), Reverse(index));
        if fresh.0 > 0 && queue.peek().is_some_and(|next| *next > fresh) {
            queue.push(fresh);
        } else if fresh.0 > 0 {
            uncovered.cover(boxes[index]);
            chosen.push(boxes[index]);
        }
    }
    Ok((without_covered(shape, chosen, wanted, watch)?, uncovered.covered()))
}

/// Drops each box whose grams the others all hold, the last chosen first.
fn without_covered(shape: &Shape, chosen: Vec<&[u64]>, wanted: &Grams, watch: &Watch) -> Result<Vec<u64>> {
    let mut holders = vec![0_u32; if chosen.is_empty() { 0 } else { wanted.len() }];
    // Changes the count of each gram of a box, and tells whether one is then held by none.
    let mut recount = |region: &[u64], change: i32| {
        let mut is_exposed = false;
        each_image(shape, region, |image| {
            wanted.all_grams(image, |gram| {
                holders[gram] = holders[gram].wrapping_add_signed(change);
                is_exposed |= holders[gram] == 0;
                true
            });
        });
        watch.check().map(|()| is_exposed)
    };
    chosen.iter().try_for_each(|region| recount(region, 1).map(drop))?;
    let mut kept = Vec::new();
    for region in chosen.into_iter().rev() {
        if recount(region, -1)? {
            recount(region, 1)?;
            kept.extend_from_slice(region);
        }
    }
    Ok(kept)
}
