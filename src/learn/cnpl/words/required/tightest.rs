//! For each shape, the boxes with the most labels that hold a gram of every word.
//!
//! The search keeps *candidates*, such that every required box has only labels that some one candidate has. The
//! first candidate has all labels. One that some word lacks is *loosened*: for each gram of that word, it gives way
//! to a candidate that keeps only the labels of that gram. If `<[+C +nasal]>` meets the word `ta`, the letter `t`
//! leaves `<[+C]>`, and `a` leaves `<[]>`, which says less and is dropped.

use super::antichain::Antichain;
use crate::learn::cnpl::words::boxes::{LabelBox, projected, slot_of};
use crate::learn::cnpl::words::evidence::Evidence;
use crate::learn::cnpl::words::grams::each_row;
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::{Part, Shape};
use crate::learn::cnpl::words::space::WordSpace;
use crate::watch::Meter;
use crate::{Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::ops::ControlFlow;

pub const JOB: &str = "finding what all the data share";
const ADVICE: &str = "use a smaller `k` or more data, or learn bans only with `cnl`";

/// A part with more required boxes than this loosens a candidate in more ways than a word does.
const FEW_BOXES: usize = 32;

/// Search steps: for asking the data, for a gram of a word, for a box that is new, and for offering a candidate.
const QUESTION_COST: usize = 500;
const GRAM_COST: usize = 20;
const NEW_BOX_COST: usize = 100;
const CANDIDATE_COST: usize = 50;

/// The boxes by shape.
pub fn tightest_boxes(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Vec<LabelBox>>> {
    let meter = watch.meter(JOB, ADVICE);
    let mut finder = RequirementFinder { letters: &space.letters, evidence, by_shape: Vec::new(), meter };
    for shape in &space.shapes {
        let are_parts_required = shape.parts.iter().all(|part| !finder.by_shape[part.shape].is_empty());
        let boxes = if are_parts_required { finder.boxes_of(shape)? } else { Vec::new() };
        finder.by_shape.push(boxes);
    }
    watch.spend(finder.meter.spent())?;
    Ok(finder.by_shape)
}

struct RequirementFinder<'a> {
    letters: &'a Letters,
    evidence: &'a dyn Evidence,
    /// The required boxes of the shapes so far.
    by_shape: Vec<Vec<LabelBox>>,
    meter: Meter,
}

impl RequirementFinder<'_> {
    fn boxes_of(&self, shape: &Shape) -> Result<Vec<LabelBox>> {
        let all_labels = self.letters.table.all_labels().repeat(shape.slots.len());
        let mut candidates = Antichain::new(all_labels.len());
        candidates.add(all_labels);
        let mut required = Vec::new();
        while let Some((number, candidate)) = candidates.next_unvisited() {
            let loosened = match self.loosened_by_part(shape, &candidate) {
                Some(boxes) => Some(boxes),
                None => self.loosened_by_data(shape, &candidate)?,
            };
            let Some(mut loosened) = loosened else {
                required.push(candidate);
                continue;
            };
            candidates.remove(number);
            loosened.sort_by_cached_key(|labels| Reverse(bits::count(labels)));
            for looser in loosened {
                self.meter.spend(CANDIDATE_COST + candidates.add(looser))?;
            }
        }
        Ok(required)
    }

    /// If a part of the candidate is not required, loosens it to each required box of that part. This needs no data.
    fn loosened_by_part(&self, shape: &Shape, candidate: &[u64]) -> Option<Vec<LabelBox>> {
        let blocks = self.letters.label_blocks();
        let required_in = |part: &Part| &self.by_shape[part.shape];
        let is_not_required = |part: &&Part| {
            let ours = projected(candidate, &part.slots, blocks);
            !required_in(part).iter().any(|theirs| bits::is_subset(&ours, theirs))
        };
        let few = FEW_BOXES.saturating_mul(self.evidence.tolerance() + 1);
        let usable = shape.parts.iter().filter(|part| required_in(part).len() <= few);
        let part = usable.filter(is_not_required).min_by_key(|part| required_in(part).len())?;
        let loosened_to = |theirs: &LabelBox| {
            let mut looser = candidate.to_vec();
            for (&slot, labels) in part.slots.iter().zip(theirs.chunks_exact(blocks)) {
                bits::intersect_with(&mut looser[bits::span(slot, blocks)], labels);
            }
            looser
        };
        Some(required_in(part).iter().map(loosened_to).collect())
    }

    /// If too many words lack the candidate, loosens it to each gram of those words.
    fn loosened_by_data(&self, shape: &Shape, candidate: &[u64]) -> Result<Option<Vec<LabelBox>>> {
        let letters = self.letters;
        let blocks = letters.label_blocks();
        let fits = |slot, letter| bits::is_subset(slot_of(candidate, slot, blocks), letters.table.labels_of(letter));
        self.meter.spend(QUESTION_COST + letters.len() * shape.slots.len() * shape.orderings.len())?;
        let lacking = self.evidence.words_lacking(&shape.chains(letters.len(), fits), self.meter.watch())?;
        lacking.map(|words| self.loosened_to_grams(shape, candidate, &words)).transpose()
    }

    fn loosened_to_grams(&self, shape: &Shape, candidate: &[u64], words: &[Vec<Letter>]) -> Result<Vec<LabelBox>> {
        if shape.is_slotless() {
            return Ok(Vec::new());
        }
        let blocks = self.letters.label_blocks();
        let mut found = IndexSet::<LabelBox, FxBuildHasher>::default();
        let mut looser = vec![0; candidate.len()];
        let mut scratch = Vec::new();
        for ordering in &shape.orderings {
            let mut loosen = |prefix: &[Letter], lasts: &[Letter]| {
                let known = found.len();
                for last in lasts {
                    for (&slot, &letter) in ordering.slots.iter().zip(prefix.iter().chain([last])) {
                        looser[bits::span(slot, blocks)].copy_from_slice(self.letters.table.labels_of(letter.into()));
                    }
                    bits::intersect_with(&mut looser, candidate);
                    if !found.contains(&looser) {
                        found.insert(looser.clone());
                    }
                }
                let steps = GRAM_COST * lasts.len() + NEW_BOX_COST * (found.len() - known);
                self.meter.spend(steps).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            };
            for word in words {
                if let ControlFlow::Break(error) = each_row(&ordering.layout, word, &mut scratch, &mut loosen) {
                    return Err(error);
                }
            }
        }
        Ok(found.into_iter().collect())
    }
}
