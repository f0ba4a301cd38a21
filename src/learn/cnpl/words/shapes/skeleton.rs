//! Listing the skeletons: the sub-structures of word models with their labels left off.
//!
//! Each is a row of slots and boundaries with a choice among the tuples that are optional in it. With both
//! successor and precedence, the row `[] []` gives `<[] .. []>` and, with its one optional tuple, `<[] []>`.

use crate::formula::ShortChain;
use crate::learn::cnpl::scope::{Purpose, Shapes};
use crate::structure::{Element, Kind, Labels, Link, Structure, StructureSet, Tuples, WordSignature};
use crate::{Error, ErrorKind, Limit, Result, Watch, bits};

/// What one skeleton costs to compare and relate to the others, in search steps.
const SKELETON_COST: u64 = 20_000;
pub const JOB: &str = "listing the shapes";
pub const ADVICE_FOR_ALL_SHAPES: &str = "use a smaller `k` or leave out `shapes = all`";

/// Which skeletons are wanted.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most elements, boundaries included.
    pub elements: usize,
    /// The most slots.
    pub slots: usize,
    pub purpose: Purpose,
}

/// Slots and boundaries in order, and the tuples that a skeleton on them may have or lack.
struct Row {
    kinds: Vec<Kind>,
    optional: Tuples,
}

/// The skeletons, each after all that it contains.
pub fn skeletons(signature: &WordSignature, shapes: Shapes, bounds: Bounds, watch: &Watch) -> Result<StructureSet> {
    if bounds.elements.min(bounds.slots) > ShortChain::MOST_SLOTS {
        let message = format!("a learner sees at most {} symbols of a word at once", ShortChain::MOST_SLOTS);
        return Err(Error::of_kind(ErrorKind::Limit, message).with_help("use a smaller `k`"));
    }
    let rows = rows(signature, shapes, bounds);
    let count = rows.iter().map(|row| 2_u64.saturating_pow(row.optional.len() as u32)).fold(0, u64::saturating_add);
    let advice = if shapes == Shapes::All { ADVICE_FOR_ALL_SHAPES } else { "use a smaller `k`" };
    watch.within(Limit::Steps, count.saturating_mul(SKELETON_COST), JOB, advice)?;

    // Of the skeletons that say the same of every word, a grammar needs one.
    let may_omit_order = shapes == Shapes::All && signature.has(Link::Precedence);
    let is_variant = |it: &Structure| has_idle_boundary(it) || may_omit_order && !states_its_order(it);
    let mut found = Vec::new();
    for row in &rows {
        for chosen in 0..1_u64 << row.optional.len() {
            let skeleton = row.skeleton(chosen, signature, shapes);
            if bounds.purpose == Purpose::Listing || !is_variant(&skeleton) {
                found.push((skeleton, chosen.count_ones()));
            }
        }
    }
    found.sort_by_key(|(skeleton, optional_tuples)| (skeleton.size(), *optional_tuples));
    let mut distinct = StructureSet::default();
    for (skeleton, _) in found {
        distinct.insert(skeleton, watch)?;
    }
    Ok(distinct)
}

/// The elements that stand for symbols.
pub fn slots_of(skeleton: &Structure) -> Vec<Element> {
    skeleton.elements().filter(|&element| is_slot(skeleton, element)).collect()
}

fn is_slot(skeleton: &Structure, element: Element) -> bool {
    skeleton.kinds()[element.index()].labels().is_some()
}

fn rows(signature: &WordSignature, shapes: Shapes, bounds: Bounds) -> Vec<Row> {
    let edges: &[(bool, bool)] = match signature.has_boundaries() {
        true => &[(true, true), (true, false), (false, true), (false, false)],
        false => &[(false, false)],
    };
    let mut rows = Vec::new();
    for size in 1..=bounds.elements.min(bounds.slots.saturating_add(2)) {
        for &(has_start, has_end) in edges {
            let boundaries = usize::from(has_start) + usize::from(has_end);
            let Some(slots) = size.checked_sub(boundaries).filter(|&slots| slots <= bounds.slots) else { continue };
            let mut kinds = Vec::from_iter(has_start.then_some(Kind::Start));
            kinds.extend(std::iter::repeat_n(Kind::from(Labels::default()), slots));
            kinds.extend(has_end.then_some(Kind::End));
            rows.push(Row { kinds, optional: optional_tuples(signature, shapes, size) });
        }
    }
    rows
}

fn optional_tuples(signature: &WordSignature, shapes: Shapes, size: usize) -> Tuples {
    let links = match (shapes, signature.links()) {
        (Shapes::All, links) => links,
        // A chain links all neighbours, so it has a choice only where there are two ways to do that.
        (Shapes::Connected, [_]) => &[],
        (Shapes::Connected, _) => &[Link::Successor],
    };
    let mut tuples = Tuples::default();
    for &link in links {
        for from in 0..size as u32 {
            for to in (from + 1..size as u32).filter(|&to| link == Link::Precedence || to == from + 1) {
                tuples.push(link as u32, [Element(from), Element(to)]);
            }
        }
    }
    tuples
}

impl Row {
    /// The skeleton with those optional tuples whose bits are in `chosen`.
    fn skeleton(&self, chosen: u64, signature: &WordSignature, shapes: Shapes) -> Structure {
        let is_chosen = |index: usize| index < self.optional.len() && bits::contains(&[chosen], index);
        if shapes == Shapes::All {
            let mut tuples = Tuples::default();
            for (_, tuple) in self.optional.iter().enumerate().filter(|&(index, _)| is_chosen(index)) {
                tuples.push(tuple.relation, tuple.elements.iter().copied());
            }
            return Structure::over_words(signature.alphabet(), self.kinds.clone(), tuples);
        }
        let loosest = if signature.has(Link::Precedence) { Link::Precedence } else { Link::Successor };
        let link_after = |place: usize| if is_chosen(place) { Link::Successor } else { loosest };
        let links: Vec<Link> = (0..self.kinds.len() - 1).map(link_after).collect();
        Structure::chain(signature.alphabet(), self.kinds.clone(), &links)
    }
}

/// Whether a boundary has no successor tuple, and so says nothing of a word.
fn has_idle_boundary(skeleton: &Structure) -> bool {
    let is_adjoined = |element| skeleton.tuples_with(element).any(|tuple| tuple.relation == Link::Successor as u32);
    skeleton.elements().any(|element| !is_slot(skeleton, element) && !is_adjoined(element))
}

/// Whether precedence holds between two slots whenever the other tuples imply it, and never with a boundary.
fn states_its_order(skeleton: &Structure) -> bool {
    let mut ordered = skeleton.tuples().of(Link::Precedence as u32).flat_map(|tuple| tuple.elements);
    if !ordered.all(|&element| is_slot(skeleton, element)) {
        return false;
    }
    let is_unstated =
        |from, to| from != to && !skeleton.has_link(Link::Precedence, from, to) && must_precede(skeleton, from, to);
    let slots = slots_of(skeleton);
    !slots.iter().any(|&from| slots.iter().any(|&to| is_unstated(from, to)))
}

/// Whether the tuples on these two slots and at most one other element put the first before the second.
fn must_precede(skeleton: &Structure, first: Element, second: Element) -> bool {
    let precedes = |from, to| skeleton.has_link(Link::Precedence, from, to);
    let adjoins = |from, to| skeleton.has_link(Link::Successor, from, to);
    let follows_from = |other: Element| {
        if !is_slot(skeleton, other) {
            // The first slot begins the word, or the second ends it.
            return adjoins(other, first) || adjoins(second, other);
        }
        let lies_between = precedes(first, other) && precedes(other, second);
        let is_next_after_second = precedes(first, other) && adjoins(second, other);
        let is_last_before_first = adjoins(other, first) && precedes(other, second);
        lies_between || is_next_after_second || is_last_before_first
    };
    adjoins(first, second) || skeleton.elements().any(follows_from)
}
