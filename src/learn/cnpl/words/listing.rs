//! The sets G_per and G_req written out, label by label.

use super::evidence::{Attested, Evidence};
use super::grams::Grams;
use super::letters::Bundle;
use super::shape::Shape;
use super::{WordSpace, required};
use crate::bits;
use crate::structure::{Element, Kind, Structure, Tuple};
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::mem::discriminant;

/// The elements and tuples that take as much memory as a small structure does.
const PARTS_PER_ITEM: usize = 6;
const JOB: &str = "listing the sub-structures";
const ADVICE: &str = "use a smaller `k` or `bundle`";

/// The sub-structures of some word.
pub fn permitted(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Structure>> {
    let letters = &space.letters;
    // The grams of all shapes are counted while they are still compact.
    let (mut attested, mut count) = (Vec::new(), 0);
    for shape in &space.shapes {
        let grams = (!shape.slots.is_empty()).then(|| Attested::new(evidence, shape, letters, letters, watch));
        let grams = grams.transpose()?.map(|attested| attested.frequent);
        count += (grams.as_ref().map_or(0, Grams::len) / (shape.symmetries.len() + 1)) as u64 * weight(shape);
        watch.within(Limit::Items, count, JOB, ADVICE)?;
        attested.push(grams);
    }
    let fullest = |(shape, grams): (&Shape, Option<Grams>)| {
        let mut boxes = Vec::new();
        match grams {
            None => boxes.extend(evidence.permits_bare(shape).then(Vec::new)),
            Some(grams) => grams.rows().each_gram(|gram| {
                boxes.push(gram.iter().flat_map(|&letter| letters.intent(letter.into())).copied().collect())
            }),
        }
        watch.check().map(|()| boxes)
    };
    list(space, &space.shapes.iter().zip(attested).map(fullest).collect::<Result<Vec<_>>>()?, watch)
}

/// How many items a structure of this shape counts as.
fn weight(shape: &Shape) -> u64 {
    ((shape.skeleton.size() + shape.skeleton.tuples().len()) / PARTS_PER_ITEM).max(1) as u64
}

/// The sub-structures of every word.
pub fn required(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Structure>> {
    list(space, &required::tightest(space, evidence, watch)?, watch)
}

/// The sub-structures of some of these word structures, which need not be models.
pub fn within(space: &WordSpace, structures: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
    let (mut boxes, mut work) = (Vec::new(), 0);
    for shape in &space.shapes {
        let mut found = IndexSet::<Vec<u64>, FxBuildHasher>::default();
        for whole in structures {
            for images in placements(&shape.skeleton, whole, &mut work, watch)? {
                let labels = shape.slots.iter().filter_map(|slot| whole.kinds()[images[slot.index()].index()].labels());
                found.insert(
                    labels
                        .filter_map(|labels| Some(space.letters.visible(labels, whole.alphabet()?)))
                        .flatten()
                        .collect(),
                );
            }
        }
        boxes.push(found.into_iter().collect());
    }
    list(space, &boxes, watch)
}

/// Every one-to-one map that carries the skeleton into the structure.
fn placements(skeleton: &Structure, whole: &Structure, work: &mut u64, watch: &Watch) -> Result<Vec<Vec<Element>>> {
    let mut maps = vec![Vec::new()];
    for (element, kind) in skeleton.elements().zip(skeleton.kinds()) {
        *work += 20 * (maps.len() * whole.size()) as u64;
        watch.within(Limit::Steps, *work, JOB, "use a smaller `k`, or give words in place of their models")?;
        let fits = |map: &[Element], image: Element| {
            let at = |other: Element| if other == element { Some(image) } else { map.get(other.index()).copied() };
            let is_carried = |tuple: Tuple<'_>| match (at(tuple.elements[0]), at(tuple.elements[1])) {
                (Some(from), Some(to)) => whole.has(Tuple { relation: tuple.relation, elements: &[from, to] }),
                _ => true,
            };
            discriminant(kind) == discriminant(&whole.kinds()[image.index()])
                && !map.contains(&image)
                && skeleton.tuples_with(element).all(is_carried)
        };
        let mut longer = Vec::new();
        for map in &maps {
            longer
                .extend(whole.elements().filter(|&image| fits(map, image)).map(|image| [&map[..], &[image]].concat()));
            watch.within(Limit::Items, (longer.len() * (1 + map.len() / PARTS_PER_ITEM)) as u64, JOB, ADVICE)?;
        }
        maps = longer;
    }
    Ok(maps)
}

/// Each shape with every choice of labels from one of its boxes of labels.
fn list(space: &WordSpace, boxes: &[Vec<Vec<u64>>], watch: &Watch) -> Result<Vec<Structure>> {
    // Counting first refuses a list that is too long before it takes any memory.
    let mut count = 0;
    for (shape, boxes) in space.shapes.iter().zip(boxes) {
        each_choice(space, shape, boxes, &mut |bundles| {
            count += u64::from(shape.is_first_image(bundles)) * weight(shape);
            watch.within(Limit::Items, count, JOB, ADVICE)
        })?;
    }
    let (mut structures, mut kinds) = (Vec::new(), FxHashMap::<Bundle, Kind>::default());
    for (shape, boxes) in space.shapes.iter().zip(boxes) {
        let start = structures.len();
        each_choice(space, shape, boxes, &mut |bundles| {
            if shape.is_first_image(bundles) {
                structures.push(shape.filled(|slot| match kinds.get(&bundles[slot]) {
                    Some(kind) => kind.clone(),
                    None => kinds.entry(bundles[slot].clone()).or_insert(space.letters.kind(&bundles[slot])).clone(),
                }));
            }
            watch.check()
        })?;
        let labels = |kind: &Kind| kind.labels().map_or(0, |labels| labels.symbols().len() + labels.features().len());
        structures[start..].sort_by_cached_key(|structure| structure.kinds().iter().map(labels).sum::<usize>());
    }
    Ok(structures)
}

type Visit<'a> = &'a mut dyn FnMut(&[Bundle]) -> Result<()>;

fn each_choice(space: &WordSpace, shape: &Shape, boxes: &[Vec<u64>], visit: Visit<'_>) -> Result<()> {
    let blocks = bits::blocks_for(space.letters.label_count());
    let mut chooser = Chooser {
        blocks,
        most: space.bundle.unwrap_or(usize::MAX),
        bundles: vec![Bundle::new(); shape.slots.len()],
        visit,
    };
    if boxes.is_empty() { Ok(()) } else { chooser.extend(0, &boxes.iter().map(Vec::as_slice).collect::<Vec<_>>()) }
}

struct Chooser<'a> {
    blocks: usize,
    most: usize,
    bundles: Vec<Bundle>,
    visit: Visit<'a>,
}

impl Chooser<'_> {
    /// Visits the bundles so far with any more labels in this slot or later ones; `boxes` are those that have them.
    fn extend(&mut self, slot: usize, boxes: &[&[u64]]) -> Result<()> {
        if slot == self.bundles.len() {
            return (self.visit)(&self.bundles);
        }
        self.extend(slot + 1, boxes)?;
        if self.bundles[slot].len() == self.most {
            return Ok(());
        }
        let span = slot * self.blocks..(slot + 1) * self.blocks;
        let mut available = vec![0; self.blocks];
        boxes.iter().for_each(|region| bits::union_with(&mut available, &region[span.clone()]));
        let (first, mut having) = (self.bundles[slot].last().map_or(0, |last| last + 1), Vec::new());
        for label in bits::members(&available).filter(|&label| label >= first) {
            self.bundles[slot].push(label);
            // The very last label needs no boxes of its own.
            if slot + 1 < self.bundles.len() || self.bundles[slot].len() < self.most {
                having.clear();
                having.extend(boxes.iter().filter(|region| bits::contains(&region[span.clone()], label)));
            }
            self.extend(slot, &having)?;
            self.bundles[slot].pop();
        }
        Ok(())
    }
}
