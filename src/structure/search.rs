//! Sub-structure search: backtracking over one-to-one maps that carry tuples to tuples.
//!
//! The *source* is the structure looked for, in the *target*. Its elements are placed in the order of a plan, one in
//! each *step*. The place of an element is its *image*, and the *candidates* are the images that it could have.

use super::pairs::Pairs;
use super::plan::{Anchor, Placement, plan};
use super::relational::Structure;
use super::tuples::{Element, Tuple};
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::ops::Range;

/// After this many steps a table of the target's pairs pays for itself.
const LONG_SEARCH: u64 = 1_000_000;
/// What a step counts for by itself, before it has looked at any image.
const STEP_COST: u64 = 8;

/// The images that a step may take, ascending, as a stretch of the search's candidates.
struct Frame {
    untried: Range<usize>,
    /// The length of the candidates before this step.
    floor: usize,
}

pub(super) struct EmbeddingSearch<'a> {
    source: &'a Structure,
    target: &'a Structure,
    colours: Option<(&'a [u64], &'a [u64])>,
    images: Vec<Element>,
    /// For each element of the target, whether it is an image.
    used: Vec<bool>,
    /// The candidates of all open steps, end to end.
    candidates: Vec<Element>,
    pairs: OnceCell<Option<Pairs>>,
    /// The steps of a binary search among the tuples of an average element of the target.
    lookup_cost: u64,
    /// The steps so far. A learner runs millions of tiny searches, which cannot each afford to set up a meter.
    work: u64,
}

impl<'a> EmbeddingSearch<'a> {
    pub fn new(source: &'a Structure, target: &'a Structure) -> Self {
        let tuples_per_element = 2 * target.tuples().len() / target.size().max(1);
        Self {
            source,
            target,
            colours: None,
            images: vec![Element(0); source.size()],
            used: vec![false; target.size()],
            candidates: Vec::with_capacity(32),
            pairs: OnceCell::new(),
            lookup_cost: u64::from(tuples_per_element.max(2).ilog2()) + 1,
            work: 0,
        }
    }

    /// Maps elements only to elements of their own colour.
    pub fn matching_colours(self, ours: &'a [u64], theirs: &'a [u64]) -> Self {
        Self { colours: Some((ours, theirs)), ..self }
    }

    pub fn run(mut self, watch: &Watch) -> Result<Option<Vec<Element>>> {
        let Some(choices) = self.count_choices(watch)? else { return Ok(None) };
        let steps = plan(self.source, |element| choices[element.index()]);
        Ok(self.follow(&steps, watch)?.then_some(self.images))
    }

    /// Whether all steps can be taken.
    pub fn follow(&mut self, steps: &[Placement], watch: &Watch) -> Result<bool> {
        let mut frames = Vec::<Frame>::new();
        let mut scratch = Vec::new();
        while let Some(step) = steps.get(frames.len()) {
            let floor = self.candidates.len();
            let untried = step.twin.map_or_else(|| self.add_candidates(step), |twin| frames[twin].untried.clone());
            frames.push(Frame { untried, floor });
            loop {
                let advice = "use a smaller structure, or label its elements";
                watch.within(Limit::Steps, self.work, "this sub-structure search", advice)?;
                let Some(depth) = frames.len().checked_sub(1) else { return Ok(false) };
                if self.advance(&steps[depth], &mut frames[depth], &mut scratch) {
                    break;
                }
                self.candidates.truncate(frames[depth].floor);
                frames.pop();
                if let Some(previous) = depth.checked_sub(1) {
                    self.used[self.images[steps[previous].element.index()].index()] = false;
                }
            }
        }
        Ok(true)
    }

    /// For each element, how many images its own labels and roles allow; none if some have too few to go round.
    fn count_choices(&mut self, watch: &Watch) -> Result<Option<Vec<usize>>> {
        if let Some((ours, theirs)) = self.colours {
            let mut sizes = FxHashMap::default();
            theirs.iter().for_each(|colour| *sizes.entry(colour).or_insert(0) += 1);
            return Ok(ours.iter().map(|colour| sizes.get(colour).copied()).collect());
        }
        let mut known = FxHashMap::default();
        let mut choices = Vec::new();
        for element in self.source.elements() {
            watch.check()?;
            let mut roles: Vec<_> = self.source.incidence().of(element).iter().map(|entry| entry.role).collect();
            roles.dedup();
            let key = (self.source.kinds().get(element.index()), roles);
            let (available, wanted) = known.entry(key).or_insert_with_key(|(_, roles)| {
                let has_roles =
                    |image| roles.iter().all(|&role| !self.target.incidence().in_role(image, role).is_empty());
                let images =
                    self.target.elements().filter(|&image| has_roles(image) && self.labels_fit(element, image));
                (images.count(), 0)
            });
            *wanted += 1;
            if wanted > available {
                return Ok(None);
            }
            choices.push(*available);
        }
        Ok(Some(choices))
    }

    pub fn labels_fit(&self, element: Element, image: Element) -> bool {
        let (Some(ours), Some(theirs)) = (self.source.alphabet(), self.target.alphabet()) else { return true };
        self.source.kinds()[element.index()].fits(ours, &self.target.kinds()[image.index()], theirs)
    }

    /// Appends the images that suit a step by themselves, and tells where they are.
    fn add_candidates(&mut self, step: &Placement) -> Range<usize> {
        let incidence = self.target.incidence();
        let tuples = self.target.tuples();
        let roles = self.source.incidence().roles[step.element.index()];
        let floor = self.candidates.len();
        let mut candidates = std::mem::take(&mut self.candidates);
        let has_roles = |image: Element| roles & !incidence.roles[image.index()] == 0;
        let has_colour = |image: Element| {
            self.colours.is_none_or(|(ours, theirs)| ours[step.element.index()] == theirs[image.index()])
        };
        let has_degrees =
            |image| step.degrees.iter().all(|&(role, degree)| incidence.in_role(image, role).len() >= degree);
        // The cheapest tests come first.
        let suits = |&image: &Element| {
            has_roles(image)
                && !self.used[image.index()]
                && has_colour(image)
                && has_degrees(image)
                && self.labels_fit(step.element, image)
        };
        let examined = match step.anchor {
            Some(Anchor { element, role, position }) => {
                let entries = incidence.in_role(self.images[element.index()], role);
                candidates.extend(
                    entries.iter().map(|entry| tuples.get(entry.tuple as usize).elements[position]).filter(suits),
                );
                entries.len()
            }
            None => {
                candidates.extend(self.target.elements().filter(suits));
                self.target.size()
            }
        };
        let lookups = (candidates.len() - floor) * step.degrees.len();
        self.work += STEP_COST + examined as u64 + lookups as u64 * self.lookup_cost;
        if !candidates[floor..].is_sorted_by(|a, b| a < b) {
            let mut added = candidates.split_off(floor);
            added.sort_unstable();
            added.dedup();
            candidates.append(&mut added);
        }
        self.candidates = candidates;
        floor..self.candidates.len()
    }

    /// Moves a step on to its next image, if it has one.
    fn advance(&mut self, step: &Placement, frame: &mut Frame, scratch: &mut Vec<Element>) -> bool {
        let is_long = self.work > LONG_SEARCH;
        let pairs = is_long.then(|| self.pairs.get_or_init(|| Pairs::of(self.target))).and_then(Option::as_ref);
        while frame.untried.len() > step.twins_to_come {
            let image = self.candidates[frame.untried.start];
            frame.untried.start += 1;
            self.work += 1;
            self.images[step.element.index()] = image;
            let carries = |&index: &u32| {
                let Tuple { relation, elements } = self.source.tuples().get(index as usize);
                if let (Some(pairs), [from, to]) = (pairs, elements) {
                    self.work += 1;
                    return pairs.has(relation, self.images[from.index()], self.images[to.index()]);
                }
                scratch.clear();
                scratch.extend(elements.iter().map(|element| self.images[element.index()]));
                self.work += 2 * self.lookup_cost;
                self.target.has(Tuple { relation, elements: scratch })
            };
            if !self.used[image.index()] && step.completed.iter().all(carries) {
                self.used[image.index()] = true;
                return true;
            }
        }
        false
    }
}
