//! Whether one structure lies in another: the quick answers, and else a search.

use super::colours::refined_together;
use super::plan::{Placement, plan};
use super::relational::Structure;
use super::search::EmbeddingSearch;
use super::tuples::Element;
use crate::{Result, Watch};
use rustc_hash::FxHashMap;

/// Structures larger than this are first tried on the elements of their own names.
const SMALL: usize = 16;

impl Structure {
    /// Where each element goes under some one-to-one map that carries every tuple to a tuple of `into`.
    /// Structures that cannot be compared are an error.
    pub fn embedding(&self, into: &Self, watch: &Watch) -> Result<Option<Vec<Element>>> {
        self.vocabulary().expect_same(into.vocabulary())?;
        if self.size() > into.size() || self.has_more_of_some_relation(into) {
            return Ok(None);
        }
        if let Some(images) = (self.size() > SMALL).then(|| self.by_names(into)).flatten() {
            return Ok(Some(images));
        }
        if self.size() < into.size() || self.tuples().len() < into.tuples().len() {
            return EmbeddingSearch::new(self, into).run(watch);
        }
        // With nothing to spare the map is an isomorphism of the tuples, and colours can guide it.
        let blank = vec![0; self.size()];
        match refined_together((self, blank.clone()), (into, blank), watch)? {
            Some((ours, theirs)) => EmbeddingSearch::new(self, into).matching_colours(&ours, &theirs).run(watch),
            None => Ok(None),
        }
    }

    fn has_more_of_some_relation(&self, other: &Self) -> bool {
        let mut next = 0;
        while next < self.tuples().len() {
            let relation = self.tuples().get(next).relation;
            let count = self.tuples().of(relation).len();
            if count > other.tuples().of(relation).len() {
                return true;
            }
            next += count;
        }
        false
    }

    /// The map that keeps names, if it is an embedding. A large structure is most often compared with an
    /// edited copy, where a search could lose itself among similar branches.
    fn by_names(&self, into: &Self) -> Option<Vec<Element>> {
        let named: FxHashMap<_, _> = into.elements().map(|image| (into.name(image), image)).collect();
        let images: Vec<Element> =
            self.elements().map(|element| named.get(&self.name(element)).copied()).collect::<Option<_>>()?;
        let search = EmbeddingSearch::new(self, into);
        let labels_fit = self.elements().zip(&images).all(|(element, &image)| search.labels_fit(element, image));
        let tuples_fit = || self.tuples().renamed(|element| images[element.index()]).iter().all(|it| into.has(it));
        (labels_fit && tuples_fit()).then_some(images)
    }

    /// Whether this is a sub-structure of `other`.
    pub fn is_within(&self, other: &Self, watch: &Watch) -> Result<bool> {
        Ok(self.embedding(other, watch)?.is_some())
    }
}

/// A search for one small structure in many others, planned once.
pub struct Finder<'a> {
    part: &'a Structure,
    steps: Vec<Placement>,
}

impl<'a> Finder<'a> {
    pub fn new(part: &'a Structure) -> Self {
        Self { part, steps: plan(part, |_| 0) }
    }

    /// Whether the structure is a sub-structure of `whole`.
    pub fn is_within(&self, whole: &Structure, watch: &Watch) -> Result<bool> {
        self.part.vocabulary().expect_same(whole.vocabulary())?;
        Ok(self.part.size() <= whole.size() && EmbeddingSearch::new(self.part, whole).follow(&self.steps, watch)?)
    }
}
