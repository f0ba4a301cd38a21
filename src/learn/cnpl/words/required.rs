//! The largest required structures. Here a box is the set of labels in each slot, one after another.

use super::WordSpace;
use super::evidence::Evidence;
use super::frontier::Frontier;
use super::letters::{Classes, Letter, Letters};
use super::shape::{Part, Shape, projected};
use super::spelling::Speller;
use crate::bits;
use crate::formula::Formula;
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::ops::ControlFlow;

/// A smaller shape with more required boxes than this branches more widely than a word does.
const FEW_BOXES: usize = 32;
const JOB: &str = "finding what all the data share";
const ADVICE: &str = "use a smaller `k` or more data, or learn bans only with `cnl`";

/// For each shape, the boxes with the most labels that the data require.
pub fn tightest(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Vec<Vec<u64>>>> {
    let mut search = Search { letters: &space.letters, evidence, work: 0, watch };
    let mut found: Vec<Vec<Vec<u64>>> = Vec::new();
    for shape in &space.shapes {
        let is_possible = shape.parts.iter().all(|part| !found[part.shape].is_empty());
        found.push(if is_possible { search.boxes(shape, &found)? } else { Vec::new() });
    }
    watch.spend(search.work).map(|()| found)
}

/// The required structures that no larger one contains, smallest first.
pub fn literals(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Formula>> {
    let letters = &space.letters;
    let mut narrower = Narrower { space, options: FxHashMap::default(), classes: Classes::default() };
    let boxes = tightest(space, evidence, watch)?;
    let boxes: Vec<_> = boxes.iter().map(|boxes| narrower.letter_boxes(boxes, watch)).collect::<Result<_>>()?;
    // What a larger required structure contains is at best one of the smallest boxes, and so equal to one.
    let mut contained = FxHashSet::default();
    for (shape, boxes) in space.shapes.iter().zip(&boxes) {
        for (part, region) in shape.parts.iter().flat_map(|part| boxes.iter().map(move |region| (part, region))) {
            contained.insert((part.shape, projected(region, &part.slots, letters.blocks())));
        }
    }
    let (mut speller, mut literals) = (Speller::new(letters, Some(&narrower.classes)), Vec::new());
    for (index, (shape, mut boxes)) in space.shapes.iter().zip(boxes).enumerate() {
        let is_contained = |region: &[u64]| contained.contains(&(index, region.to_vec()));
        boxes.retain(|region| {
            shape.is_first_image(&region.chunks_exact(letters.blocks()).collect::<Vec<_>>())
                && !is_contained(region)
                && !shape.symmetries.iter().any(|symmetry| is_contained(&projected(region, symmetry, letters.blocks())))
        });
        if shape.slots.is_empty() {
            literals.extend(boxes.iter().map(|_| Speller::bare(shape)));
        } else {
            literals.extend(speller.literals(shape, &boxes.concat(), watch)?);
        }
    }
    Ok(literals)
}

struct Search<'a> {
    letters: &'a Letters,
    evidence: &'a dyn Evidence,
    work: u64,
    watch: &'a Watch,
}

impl Search<'_> {
    /// Every required box always contains one of the frontier, which starts as the box with all labels.
    /// A frontier box that is not required gives way to the smallest larger ones that may be.
    fn boxes(&mut self, shape: &Shape, smaller: &[Vec<Vec<u64>>]) -> Result<Vec<Vec<u64>>> {
        let labels = self.letters.all_labels();
        let (mut frontier, mut required) = (Frontier::new(shape.slots.len() * labels.len()), Vec::new());
        frontier.add(labels.repeat(shape.slots.len()));
        while let Some((index, region)) = frontier.next() {
            match self
                .widened_to_parts(shape, &region, smaller)
                .map_or_else(|| self.widened_to_data(shape, &region), |boxes| Ok(Some(boxes)))?
            {
                None => required.push(region),
                Some(mut boxes) => {
                    frontier.remove(index);
                    boxes.sort_by_cached_key(|labels| Reverse(bits::count(labels)));
                    boxes.into_iter().for_each(|larger| self.work += 50 + frontier.add(larger));
                }
            }
            self.watch.within(Limit::Steps, self.work, JOB, ADVICE)?;
        }
        Ok(required)
    }

    /// If a part of the box is not required, the boxes in which it holds one that is. This needs no data.
    fn widened_to_parts(&self, shape: &Shape, region: &[u64], smaller: &[Vec<Vec<u64>>]) -> Option<Vec<Vec<u64>>> {
        let blocks = bits::blocks_for(self.letters.label_count());
        let most = FEW_BOXES.saturating_mul(self.evidence.tolerance() + 1);
        let is_unmet = |part: &&Part| {
            let (ours, boxes) = (projected(region, &part.slots, blocks), &smaller[part.shape]);
            boxes.len() <= most && !boxes.iter().any(|theirs| bits::is_subset(&ours, theirs))
        };
        let part = shape.parts.iter().filter(is_unmet).min_by_key(|part| smaller[part.shape].len())?;
        let widened = |theirs: &Vec<u64>| {
            let mut wider = region.to_vec();
            let slots = part.slots.iter().zip(theirs.chunks_exact(blocks));
            slots.for_each(|(slot, labels)| bits::intersect_with(&mut wider[slot * blocks..][..blocks], labels));
            wider
        };
        Some(smaller[part.shape].iter().map(widened).collect())
    }

    /// If too many words lack the box, those that also hold a gram of one of these words.
    fn widened_to_data(&mut self, shape: &Shape, region: &[u64]) -> Result<Option<Vec<Vec<u64>>>> {
        let (letters, blocks) = (self.letters, bits::blocks_for(self.letters.label_count()));
        let fits = |slot: usize, letter| bits::is_subset(&region[slot * blocks..][..blocks], letters.intent(letter));
        self.work += (letters.len() * shape.slots.len() * shape.orderings.len()) as u64 + 500;
        let lacking = self.evidence.lacking(&shape.probes(letters.len(), fits), self.watch)?;
        lacking.map(|words| self.joined(shape, region, &words)).transpose()
    }

    fn joined(&mut self, shape: &Shape, region: &[u64], words: &[Vec<Letter>]) -> Result<Vec<Vec<u64>>> {
        let blocks = bits::blocks_for(self.letters.label_count());
        let mut joined = IndexSet::<Vec<u64>, FxBuildHasher>::default();
        let (mut prefix, mut labels) = (Vec::new(), vec![0; shape.slots.len() * blocks]);
        for ordering in shape.orderings.iter().filter(|_| !shape.slots.is_empty()) {
            let mut sink = |prefix: &[Letter], lasts: &[Letter]| {
                for last in lasts {
                    for (&slot, &letter) in ordering.slots.iter().zip(prefix.iter().chain([last])) {
                        labels[slot * blocks..][..blocks].copy_from_slice(self.letters.intent(letter.into()));
                    }
                    bits::intersect_with(&mut labels, region);
                    if !joined.contains(&labels) {
                        joined.insert(labels.clone());
                        self.work += 100;
                    }
                }
                self.work += 20 * lasts.len() as u64;
                self.watch
                    .within(Limit::Steps, self.work, JOB, ADVICE)
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            };
            let flow = words.iter().try_for_each(|word| ordering.chain.each_gram(word, &mut prefix, &mut sink));
            flow.break_value().map_or(Ok(()), Err)?;
        }
        Ok(joined.into_iter().collect())
    }
}

/// Turns boxes of labels into the smallest boxes of letters that the limit on bundles allows around them.
struct Narrower<'a> {
    space: &'a WordSpace,
    options: FxHashMap<Vec<u64>, Vec<Vec<u64>>>,
    classes: Classes,
}

impl Narrower<'_> {
    fn letter_boxes(&mut self, boxes: &[Vec<u64>], watch: &Watch) -> Result<Vec<Vec<u64>>> {
        let letters = &self.space.letters;
        let mut found = IndexSet::<Vec<u64>, FxBuildHasher>::default();
        for region in boxes {
            let mut products = vec![Vec::new()];
            for labels in region.chunks_exact(bits::blocks_for(letters.label_count())) {
                let options = self.options(labels, watch)?;
                let size = (found.len() + products.len() * options.len()) as u64;
                watch.within(Limit::Items, 10 * size, JOB, "use a smaller `k`, more data or no `bundle`")?;
                products = products
                    .iter()
                    .flat_map(|start| options.iter().map(move |class| [start, &class[..]].concat()))
                    .collect();
            }
            found.extend(products);
        }
        if self.space.bundle.is_none() || boxes.len() < 2 {
            return Ok(found.into_iter().collect());
        }
        // A smaller box has a larger complement.
        let mut outsides: Vec<Vec<u64>> = found.iter().map(|region| self.complement(region)).collect();
        outsides.sort_by_cached_key(|outside| Reverse(bits::count(outside)));
        let (mut frontier, mut work) = (Frontier::new(outsides.first().map_or(0, Vec::len)), 0);
        for outside in outsides {
            work += frontier.add(outside);
            watch.within(Limit::Steps, work, JOB, "use a smaller `k`, more data or no `bundle`")?;
        }
        Ok(std::iter::from_fn(|| frontier.next()).map(|(_, outside)| self.complement(&outside)).collect())
    }

    fn complement(&self, region: &[u64]) -> Vec<u64> {
        self.space.letters.all().iter().cycle().zip(region).map(|(all, block)| all & !block).collect()
    }

    /// The smallest classes that an allowed bundle of these labels picks out.
    fn options(&mut self, labels: &[u64], watch: &Watch) -> Result<&[Vec<u64>]> {
        if !self.options.contains_key(labels) {
            let options = match self.space.bundle {
                None => vec![self.space.letters.extent(labels)],
                Some(most) => {
                    let classes = self.space.letters.classes(labels, most, watch)?;
                    let outsides = bits::largest(classes.keys().map(|class| self.complement(class)).collect());
                    self.classes.extend(classes);
                    outsides.iter().map(|outside| self.complement(outside)).collect()
                }
            };
            self.options.insert(labels.to_vec(), options);
        }
        Ok(&self.options[labels])
    }
}
