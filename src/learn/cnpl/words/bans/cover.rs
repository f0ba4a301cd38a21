//! Choosing few boxes of a pool that ban as much as all of them do.
//!
//! A target is *covered* when a chosen box holds it. The choice is greedy, so a shorter one may exist.

use super::border::Border;
use crate::learn::cnpl::words::boxes::projected;
use crate::learn::cnpl::words::grams::Grams;
use crate::learn::cnpl::words::shapes::Shape;
use crate::{Result, Watch, bits};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A pool of this many boxes is worth weighing on several threads.
const WORTH_THREADS: usize = 4_096;

pub struct Cover {
    /// Side by side. Each holds a target that no other does.
    pub boxes: Vec<u64>,
    /// The targets that they hold.
    pub covered: Grams,
}

/// A box of the pool. The greatest offer holds the most uncovered targets, and among equals comes earliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    gain: usize,
    index: Reverse<usize>,
}

pub fn choose(shape: &Shape, pool: &[u64], targets: &Grams, watch: &Watch) -> Result<Cover> {
    let boxes: Vec<&[u64]> = pool.chunks_exact(targets.rows().slots * targets.rows().blocks).collect();
    let mut uncovered = Uncovered::new(shape, targets);
    let weigh = |index: usize, uncovered: &Uncovered<'_>| -> Result<Offer> {
        watch.check()?;
        Ok(Offer { gain: uncovered.count_in(boxes[index]), index: Reverse(index) })
    };
    let mut offers: BinaryHeap<Offer> = if boxes.len() < WORTH_THREADS {
        (0..boxes.len()).map(|index| weigh(index, &uncovered)).collect::<Result<_>>()?
    } else {
        (0..boxes.len()).into_par_iter().map(|index| weigh(index, &uncovered)).collect::<Result<_>>()?
    };
    let mut chosen = Vec::new();
    while let Some(Offer { index: Reverse(index), .. }) = offers.pop() {
        let fresh = weigh(index, &uncovered)?;
        if fresh.gain == 0 {
            continue;
        }
        // Gains only fall, so a box whose fresh gain still leads is the best.
        if offers.peek().is_some_and(|rival| *rival > fresh) {
            offers.push(fresh);
        } else {
            uncovered.cover(boxes[index]);
            chosen.push(boxes[index]);
        }
    }
    Ok(Cover { boxes: without_spare(shape, &chosen, targets, watch)?, covered: uncovered.into_covered() })
}

/// Drops each box whose targets the others all hold, the last chosen first.
fn without_spare(shape: &Shape, chosen: &[&[u64]], targets: &Grams, watch: &Watch) -> Result<Vec<u64>> {
    if chosen.is_empty() {
        return Ok(Vec::new());
    }
    // Changes how many boxes hold each target of this one, and tells whether some target is then held by none.
    let recount = |region: &[u64], holders: &mut [u32], change: i32| {
        let mut some_is_unheld = false;
        each_image(shape, region, |image| {
            targets.each_gram(image, |target| {
                holders[target] = holders[target].wrapping_add_signed(change);
                some_is_unheld |= holders[target] == 0;
            });
        });
        watch.check().map(|()| some_is_unheld)
    };
    // For each target, how many boxes hold it.
    let mut holders = vec![0; targets.len()];
    for region in chosen {
        recount(region, &mut holders, 1)?;
    }
    let mut kept = Vec::new();
    for region in chosen.iter().rev() {
        let is_needed = recount(region, &mut holders, -1)?;
        if is_needed {
            recount(region, &mut holders, 1)?;
            kept.extend_from_slice(region);
        }
    }
    Ok(kept)
}

/// Visits a box and, in a symmetric shape, the others that stand for the same structure.
#[inline]
fn each_image(shape: &Shape, region: &[u64], mut visit: impl FnMut(&[u64])) {
    visit(region);
    for symmetry in &shape.symmetries {
        visit(&projected(region, symmetry, region.len() / shape.slots.len()));
    }
}

/// The targets that no chosen box holds yet.
pub struct Uncovered<'a> {
    shape: &'a Shape,
    targets: &'a Grams,
    /// For each row of the targets, its last letters that are still uncovered.
    lasts: Vec<u64>,
}

impl<'a> Uncovered<'a> {
    pub fn new(shape: &'a Shape, targets: &'a Grams) -> Self {
        Self { shape, targets, lasts: targets.rows().all_lasts.clone() }
    }

    #[inline]
    pub fn has(&self, row: usize, last: usize) -> bool {
        bits::contains(&self.lasts[self.targets.rows().span(row)], last)
    }

    fn count_in(&self, region: &[u64]) -> usize {
        let mut count = 0;
        self.targets.each_row(region, |row, last_class| {
            count += bits::count_shared(&self.lasts[self.targets.rows().span(row)], last_class);
        });
        count
    }

    /// See [`Border::count`].
    pub fn count_on_border(&self, region: &[u64], fringe: &[u64], counts: &mut [usize]) -> u64 {
        Border { grams: self.targets, lasts: &self.lasts, region, fringe }.count(counts)
    }

    pub fn cover(&mut self, region: &[u64]) {
        each_image(self.shape, region, |image| {
            self.targets.each_row(image, |row, last_class| {
                bits::difference_with(&mut self.lasts[self.targets.rows().span(row)], last_class);
            });
        });
    }

    fn into_covered(self) -> Grams {
        let mut rows = self.targets.rows().clone();
        bits::difference_with(&mut rows.all_lasts, &self.lasts);
        rows.into()
    }
}
