//! From boxes of labels to the smallest boxes of letters around them that the limit on bundles allows.
//!
//! If every word has `<[+nasal +labial]>` and a bundle may have one label, both `<[+nasal]>` and `<[+labial]>`
//! are required.

use super::antichain::Antichain;
use super::tightest::JOB;
use crate::alphabet::NaturalClasses;
use crate::learn::cnpl::words::boxes::{LabelBox, outside};
use crate::learn::cnpl::words::space::WordSpace;
use crate::{Limit, Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Reverse;

const ADVICE: &str = "use a smaller `k`, more data or no `bundle`";
const ITEMS_PER_BOX: usize = 10;

pub struct BundleChooser<'a> {
    space: &'a WordSpace,
    watch: &'a Watch,
    /// For each set of labels so far, the smallest classes that an allowed bundle of them picks out.
    smallest_classes: FxHashMap<Vec<u64>, Vec<Vec<u64>>>,
    classes_met: NaturalClasses,
}

impl<'a> BundleChooser<'a> {
    pub fn new(space: &'a WordSpace, watch: &'a Watch) -> Self {
        Self { space, watch, smallest_classes: FxHashMap::default(), classes_met: NaturalClasses::default() }
    }

    /// Under a limit on bundles, every class of the boxes given so far, with a bundle that keeps to the limit.
    pub fn classes_met(&self) -> &NaturalClasses {
        &self.classes_met
    }

    /// The boxes of letters for the boxes of labels of one shape.
    pub fn letter_boxes(&mut self, label_boxes: &[LabelBox]) -> Result<Vec<Vec<u64>>> {
        let watch = self.watch;
        let mut found = IndexSet::<Vec<u64>, FxBuildHasher>::default();
        for label_box in label_boxes {
            let mut beginnings = vec![Vec::new()];
            for labels in label_box.chunks_exact(self.space.letters.label_blocks()) {
                let classes = self.smallest_classes(labels)?;
                let count = found.len() + beginnings.len() * classes.len();
                watch.within(Limit::Items, (ITEMS_PER_BOX * count) as u64, JOB, ADVICE)?;
                let mut longer = Vec::new();
                for beginning in &beginnings {
                    longer.extend(classes.iter().map(|class| [beginning, &class[..]].concat()));
                }
                beginnings = longer;
            }
            found.extend(beginnings);
        }
        // Only boxes that lost labels, and came from different boxes, can lie within each other.
        let may_nest = self.space.longest_bundle.is_some() && label_boxes.len() > 1;
        let found = Vec::from_iter(found);
        if may_nest { self.smallest_boxes(&found) } else { Ok(found) }
    }

    /// There may be too many boxes to compare in pairs. The smallest are those with the largest outsides.
    fn smallest_boxes(&self, boxes: &[Vec<u64>]) -> Result<Vec<Vec<u64>>> {
        let flipped = |region: &Vec<u64>| outside(region, self.space.letters.all()).collect::<Vec<u64>>();
        let mut outsides: Vec<Vec<u64>> = boxes.iter().map(flipped).collect();
        outsides.sort_by_cached_key(|outside| Reverse(bits::count(outside)));
        let mut largest = Antichain::new(outsides.first().map_or(0, Vec::len));
        let meter = self.watch.meter(JOB, ADVICE);
        for outside in outsides {
            meter.spend(largest.add(outside))?;
        }
        Ok(std::iter::from_fn(|| largest.next_unvisited()).map(|(_, outside)| flipped(&outside)).collect())
    }

    fn smallest_classes(&mut self, labels: &[u64]) -> Result<&[Vec<u64>]> {
        if !self.smallest_classes.contains_key(labels) {
            let table = &self.space.letters.table;
            let smallest = match self.space.longest_bundle {
                None => vec![table.matching(labels)],
                Some(longest) => {
                    let classes = table.classes(labels, longest, self.watch)?;
                    let smallest = bits::smallest(classes.keys().cloned().collect());
                    self.classes_met.extend(classes);
                    smallest
                }
            };
            self.smallest_classes.insert(labels.to_vec(), smallest);
        }
        Ok(&self.smallest_classes[labels])
    }
}
