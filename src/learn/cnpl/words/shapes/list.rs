//! Making a [`Shape`] of each skeleton.

use super::layout::Layout;
use super::parts::{Remnant, loosened, remnant_on};
use super::shape::{Ordering, Part, Shape};
use super::skeleton::{ADVICE_FOR_ALL_SHAPES, Bounds, JOB, skeletons, slots_of};
use crate::learn::cnpl::scope::Shapes;
use crate::structure::{Element, Kind, Link, Structure, StructureSet, Tuple, WordSignature};
use crate::watch::Meter;
use crate::{Result, Watch};

/// What one order of some of a shape's slots costs, in search steps.
const ORDER_COST: usize = 5_000;

/// The shapes, each after all that it contains.
pub fn list(signature: &WordSignature, shapes: Shapes, bounds: Bounds, watch: &Watch) -> Result<Vec<Shape>> {
    let all = skeletons(signature, shapes, bounds, watch)?;
    let meter = watch.meter(JOB, ADVICE_FOR_ALL_SHAPES);
    all.as_slice().iter().map(|skeleton| shape_of(skeleton, &all, shapes, &meter)).collect()
}

fn shape_of(skeleton: &Structure, all: &StructureSet, shapes: Shapes, meter: &Meter) -> Result<Shape> {
    let watch = meter.watch();
    let slots = slots_of(skeleton);
    let mut parts = Vec::new();
    for remnant in loosened(skeleton, shapes) {
        parts.extend(as_part(&remnant, &slots, all, watch)?);
    }
    let all_but_last = &slots[..slots.len().saturating_sub(1)];
    let stem = as_part(&remnant_on(skeleton, all_but_last, shapes), &slots, all, watch)?;

    let orders = if shapes == Shapes::All { orders(skeleton, meter)? } else { vec![slots.clone()] };
    let ordering = |order: &Vec<Element>| Ordering { layout: layout(skeleton, order), slots: numbered(order, &slots) };
    let orderings = orders.iter().map(ordering).collect();
    let permutations = symmetries(skeleton, &orders).into_iter().map(|images| numbered(&images, &slots));
    let symmetries = permutations.filter(|permutation| !permutation.is_sorted()).collect();
    Ok(Shape { skeleton: skeleton.clone(), slots, orderings, symmetries, parts, stem })
}

/// The slot numbers of these elements.
fn numbered(elements: &[Element], slots: &[Element]) -> Vec<usize> {
    elements.iter().filter_map(|element| slots.binary_search(element).ok()).collect()
}

/// Finds a remnant of a shape with these slots among the listed skeletons, which may number its elements otherwise.
fn as_part(remnant: &Remnant, slots: &[Element], all: &StructureSet, watch: &Watch) -> Result<Option<Part>> {
    let Some(shape) = all.index_of(&remnant.skeleton, watch)? else { return Ok(None) };
    let listed = &all.as_slice()[shape];
    let is_numbered_alike = listed.kinds() == remnant.skeleton.kinds() && listed.tuples() == remnant.skeleton.tuples();
    let images: Option<Vec<Element>> = if is_numbered_alike {
        Some(listed.elements().collect())
    } else {
        listed.embedding(&remnant.skeleton, watch)?
    };
    let Some(images) = images else { return Ok(None) };
    let in_whole = |slot: Element| remnant.elements[images[slot.index()].index()];
    let elements: Vec<Element> = slots_of(listed).into_iter().map(in_whole).collect();
    Ok(Some(Part { shape, slots: numbered(&elements, slots) }))
}

/// Every order of the slots in which a word can have them.
fn orders(skeleton: &Structure, meter: &Meter) -> Result<Vec<Vec<Element>>> {
    let slots = slots_of(skeleton);
    let mut orders = vec![Vec::new()];
    for _ in &slots {
        let mut longer = Vec::new();
        for order in &orders {
            let next = slots.iter().filter(|&&slot| can_come_next(skeleton, order, slot));
            longer.extend(next.map(|&slot| [&order[..], &[slot]].concat()));
        }
        meter.spend(ORDER_COST * longer.len())?;
        orders = longer;
    }
    Ok(orders)
}

/// A slot can come next when all that precedes it has come, and what it must adjoin came last.
fn can_come_next(skeleton: &Structure, order: &[Element], slot: Element) -> bool {
    let start = skeleton.elements().find(|element| skeleton.kinds()[element.index()] == Kind::Start);
    let latest = order.last().copied().or(start);
    let allows = |tuple: Tuple<'_>| {
        let (from, to) = (tuple.elements[0], tuple.elements[1]);
        if tuple.relation == Link::Successor as u32 {
            let is_due = Some(from) == latest;
            is_due == (to == slot)
        } else {
            let has_come = order.contains(&from) || Some(from) == start;
            to != slot || has_come
        }
    };
    !order.contains(&slot) && skeleton.tuples().iter().all(allows)
}

/// The images of the slots under each map of the skeleton onto itself. Each takes the first order to another.
fn symmetries(skeleton: &Structure, orders: &[Vec<Element>]) -> Vec<Vec<Element>> {
    let [first, others @ ..] = orders else { return Vec::new() };
    let symmetry = |order: &Vec<Element>| {
        let image = |element| first.iter().position(|&slot| slot == element).map_or(element, |place| order[place]);
        let keeps_tuples = skeleton.tuples().renamed(image) == *skeleton.tuples();
        keeps_tuples.then(|| slots_of(skeleton).into_iter().map(image).collect())
    };
    others.iter().filter_map(symmetry).collect()
}

fn layout(skeleton: &Structure, order: &[Element]) -> Layout {
    let is_adjoined = |boundary: Kind| {
        let mut adjoined = skeleton.tuples().of(Link::Successor as u32).flat_map(|tuple| tuple.elements);
        adjoined.any(|element| skeleton.kinds()[element.index()] == boundary)
    };
    let runs = order.chunk_by(|&from, &to| skeleton.has_link(Link::Successor, from, to));
    Layout {
        begins_word: is_adjoined(Kind::Start),
        runs: runs.map(<[_]>::len).collect(),
        ends_word: is_adjoined(Kind::End),
    }
}
