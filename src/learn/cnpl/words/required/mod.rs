//! The largest required structures.
//!
//! 1. `tightest` finds, for each shape, the boxes with the most labels that hold a gram of every word.
//! 2. `bundles` turns those into boxes of letters, within any limit on the length of bundles.
//! 3. A box that is part of a larger required one is dropped: `<[+C] [+V]>` makes `<[+V]>` needless.

mod antichain;
mod bundles;
mod tightest;

pub use tightest::tightest_boxes;

use super::boxes::projected;
use super::evidence::Evidence;
use super::shapes::Shape;
use super::space::WordSpace;
use super::spelling::{Speller, slotless_literal};
use crate::formula::Formula;
use crate::{Result, Watch};
use bundles::BundleChooser;
use rustc_hash::FxHashSet;

/// The required structures that no larger one contains, smallest first.
pub fn literals(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Formula>> {
    let blocks = space.letters.blocks();
    let mut chooser = BundleChooser::new(space, watch);
    let label_boxes = tightest_boxes(space, evidence, watch)?;
    let by_shape: Vec<_> = label_boxes.iter().map(|boxes| chooser.letter_boxes(boxes)).collect::<Result<_>>()?;

    // A part of a required box is required, so it can lie within one of the smallest only by being equal to it.
    let mut implied = vec![FxHashSet::default(); space.shapes.len()];
    for (shape, boxes) in space.shapes.iter().zip(&by_shape) {
        for part in &shape.parts {
            implied[part.shape].extend(boxes.iter().map(|region| projected(region, &part.slots, blocks)));
        }
    }

    let mut speller = Speller::new(&space.letters, Some(chooser.classes_met()));
    let mut literals = Vec::new();
    for ((shape, mut boxes), implied) in space.shapes.iter().zip(by_shape).zip(implied) {
        boxes.retain(|region| is_worth_stating(shape, region, &implied, blocks));
        if shape.is_slotless() {
            literals.extend(boxes.iter().map(|_| slotless_literal(shape)));
        } else {
            literals.extend(speller.literals(shape, &boxes.concat(), watch)?);
        }
    }
    Ok(literals)
}

/// Of the boxes that stand for one structure, the canonical one is stated, unless any of them is implied.
fn is_worth_stating(shape: &Shape, region: &[u64], implied: &FxHashSet<Vec<u64>>, blocks: usize) -> bool {
    let classes: Vec<&[u64]> = region.chunks_exact(blocks).collect();
    let mut images = shape.symmetries.iter().map(|symmetry| projected(region, symmetry, blocks));
    shape.is_canonical(&classes) && !implied.contains(region) && !images.any(|image| implied.contains(&image))
}
