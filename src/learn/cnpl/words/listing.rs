//! The sets G_per and G_req written out, label by label.
//!
//! Each set is first found as its *fullest* boxes, which have all the labels that they can. The set is then every
//! choice of labels from one of them: `<[+C +nasal]>` gives `<[]>`, `<[+C]>`, `<[+nasal]>` and itself.

use super::boxes::{LabelBox, slot_of};
use super::evidence::{Attested, Evidence};
use super::grams::Grams;
use super::letters::Letters;
use super::required::tightest_boxes;
use super::shapes::Shape;
use super::space::WordSpace;
use crate::alphabet::Bundle;
use crate::structure::{Element, Kind, Structure, Tuple};
use crate::watch::Meter;
use crate::{Limit, Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::mem::discriminant;

/// The elements and tuples that take as much memory as a small structure does.
const PARTS_PER_ITEM: usize = 6;
/// What trying one element as the image of another costs, in search steps.
const IMAGE_COST: usize = 20;
const JOB: &str = "listing the sub-structures";
const ADVICE: &str = "use a smaller `k` or `bundle`";

pub fn of_some_word(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Structure>> {
    let letters = &space.letters;
    // The grams of all shapes are counted while they are still compact.
    let mut grams_by_shape = Vec::new();
    let mut items = 0;
    for shape in &space.shapes {
        if shape.is_slotless() {
            grams_by_shape.push(None);
            continue;
        }
        let grams = Attested::new(evidence, shape, letters, letters, watch)?.frequent;
        let structures = grams.len() / (shape.symmetries.len() + 1);
        items += structures as u64 * items_per_structure(shape);
        watch.within(Limit::Items, items, JOB, ADVICE)?;
        grams_by_shape.push(Some(grams));
    }
    let mut fullest = Vec::new();
    for (shape, grams) in space.shapes.iter().zip(grams_by_shape) {
        watch.check()?;
        fullest.push(match grams {
            Some(grams) => labels_of_each(&grams, letters),
            None if evidence.has_slotless(shape) => vec![LabelBox::new()],
            None => Vec::new(),
        });
    }
    written_out(space, &fullest, watch)
}

pub fn of_every_word(space: &WordSpace, evidence: &dyn Evidence, watch: &Watch) -> Result<Vec<Structure>> {
    written_out(space, &tightest_boxes(space, evidence, watch)?, watch)
}

/// For word structures that need not be models, and so cannot be read as words.
pub fn of_some_structure(space: &WordSpace, structures: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
    let meter = watch.meter(JOB, "use a smaller `k`, or give words in place of their models");
    let mut fullest = Vec::new();
    for shape in &space.shapes {
        let mut boxes = IndexSet::<LabelBox, FxBuildHasher>::default();
        for whole in structures {
            for images in placements(&shape.skeleton, whole, &meter)? {
                let labels_in = |slot: &Element| {
                    let labels = whole.kinds()[images[slot.index()].index()].labels()?;
                    Some(space.letters.visible_labels(labels, whole.alphabet()?))
                };
                boxes.insert(shape.slots.iter().filter_map(labels_in).flatten().collect());
            }
        }
        fullest.push(boxes.into_iter().collect());
    }
    written_out(space, &fullest, watch)
}

fn items_per_structure(shape: &Shape) -> u64 {
    ((shape.skeleton.size() + shape.skeleton.tuples().len()) / PARTS_PER_ITEM).max(1) as u64
}

fn labels_of_each(grams: &Grams, letters: &Letters) -> Vec<LabelBox> {
    let mut boxes = Vec::new();
    grams.rows().each_gram(|gram| {
        boxes.push(gram.iter().flat_map(|&letter| letters.table.labels_of(letter.into())).copied().collect());
    });
    boxes
}

/// Every one-to-one map that carries the skeleton into the structure, as the images of its elements.
fn placements(skeleton: &Structure, whole: &Structure, meter: &Meter) -> Result<Vec<Vec<Element>>> {
    let mut maps = vec![Vec::new()];
    for (element, kind) in skeleton.elements().zip(skeleton.kinds()) {
        meter.spend(IMAGE_COST * maps.len() * whole.size())?;
        let fits = |map: &[Element], image: Element| {
            let image_of =
                |other: Element| if other == element { Some(image) } else { map.get(other.index()).copied() };
            let is_carried = |tuple: Tuple<'_>| match (image_of(tuple.elements[0]), image_of(tuple.elements[1])) {
                (Some(from), Some(to)) => whole.has(Tuple { relation: tuple.relation, elements: &[from, to] }),
                _ => true,
            };
            let is_same_kind = discriminant(kind) == discriminant(&whole.kinds()[image.index()]);
            is_same_kind && !map.contains(&image) && skeleton.tuples_with(element).all(is_carried)
        };
        let mut longer = Vec::new();
        for map in &maps {
            let images = whole.elements().filter(|&image| fits(map, image));
            longer.extend(images.map(|image| [&map[..], &[image]].concat()));
            let items = longer.len() * (1 + map.len() / PARTS_PER_ITEM);
            meter.watch().within(Limit::Items, items as u64, JOB, ADVICE)?;
        }
        maps = longer;
    }
    Ok(maps)
}

/// Each shape with every choice of labels from one of its fullest boxes, those with fewer labels first.
fn written_out(space: &WordSpace, fullest: &[Vec<LabelBox>], watch: &Watch) -> Result<Vec<Structure>> {
    // Counting first refuses a list that is too long before it takes any memory.
    let mut items = 0;
    for (shape, boxes) in space.shapes.iter().zip(fullest) {
        each_choice(space, shape, boxes, &mut |bundles| {
            items += u64::from(shape.is_canonical(bundles)) * items_per_structure(shape);
            watch.within(Limit::Items, items, JOB, ADVICE)
        })?;
    }
    // Elements with the same bundle share its labels.
    let mut kinds = FxHashMap::<Bundle, Kind>::default();
    let mut kind_of = |bundle: &Bundle| match kinds.get(bundle) {
        Some(kind) => kind.clone(),
        None => kinds.entry(bundle.clone()).or_insert(space.letters.kind(bundle)).clone(),
    };
    let mut structures = Vec::new();
    for (shape, boxes) in space.shapes.iter().zip(fullest) {
        let first_of_shape = structures.len();
        each_choice(space, shape, boxes, &mut |bundles| {
            if shape.is_canonical(bundles) {
                structures.push(shape.filled(|slot| kind_of(&bundles[slot])));
            }
            watch.check()
        })?;
        structures[first_of_shape..].sort_by_cached_key(label_count);
    }
    Ok(structures)
}

fn label_count(structure: &Structure) -> usize {
    structure.kinds().iter().filter_map(Kind::labels).map(|it| it.symbols().len() + it.features().len()).sum()
}

type Visit<'a> = &'a mut dyn FnMut(&[Bundle]) -> Result<()>;

/// Visits each choice of a bundle for every slot once, however many of the boxes have it.
fn each_choice(space: &WordSpace, shape: &Shape, boxes: &[LabelBox], visit: Visit<'_>) -> Result<()> {
    if boxes.is_empty() {
        return Ok(());
    }
    let mut chooser = LabelChooser {
        blocks: space.letters.label_blocks(),
        longest_bundle: space.longest_bundle.unwrap_or(usize::MAX),
        bundles: vec![Bundle::new(); shape.slots.len()],
        visit,
    };
    chooser.add_labels(0, &boxes.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

struct LabelChooser<'a> {
    blocks: usize,
    longest_bundle: usize,
    /// The labels chosen so far, by slot.
    bundles: Vec<Bundle>,
    visit: Visit<'a>,
}

impl LabelChooser<'_> {
    /// Visits the bundles so far with any more labels in this slot or later ones; `boxes` are those that have them.
    fn add_labels(&mut self, slot: usize, boxes: &[&[u64]]) -> Result<()> {
        if slot == self.bundles.len() {
            return (self.visit)(&self.bundles);
        }
        self.add_labels(slot + 1, boxes)?;
        if self.bundles[slot].len() == self.longest_bundle {
            return Ok(());
        }
        let blocks = self.blocks;
        let mut available = vec![0; blocks];
        boxes.iter().for_each(|region| bits::union_with(&mut available, slot_of(region, slot, blocks)));
        let least_label = self.bundles[slot].last().map_or(0, |last| last + 1);
        let mut having = Vec::new();
        for label in bits::members(&available).filter(|&label| label >= least_label) {
            self.bundles[slot].push(label);
            let more_may_follow = slot + 1 < self.bundles.len() || self.bundles[slot].len() < self.longest_bundle;
            if more_may_follow {
                having.clear();
                having.extend(boxes.iter().filter(|region| bits::contains(slot_of(region, slot, blocks), label)));
            }
            self.add_labels(slot, &having)?;
            self.bundles[slot].pop();
        }
        Ok(())
    }
}
