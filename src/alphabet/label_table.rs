//! Which members have which labels, and the one search that lists the natural classes among them.
//!
//! *Members* and *labels* are numbers, and sets of them are [`bits`]. The caller says what they stand for: a member
//! is a symbol, or several that it does not tell apart. A *bundle* is some labels, and its *class* is the members
//! that have them all. If `m` is `[+nasal +labial]`, `n` is `[+nasal]` and `p` is `[+labial]`, the classes are
//! `{m n p}` for `[]`, `{m n}`, `{m p}`, and `{m}` for both labels.

use crate::{Limit, Result, Watch, bits};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What a listed class takes beyond its own blocks, in items.
const CLASS_OVERHEAD: usize = 16;

/// Labels by number, ascending.
pub type Bundle = Vec<usize>;

/// Classes, each with a shortest bundle that picks it out. Shorter bundles come first.
pub type NaturalClasses = IndexMap<Vec<u64>, Bundle, FxBuildHasher>;

#[derive(Clone)]
pub struct LabelTable {
    all_members: Vec<u64>,
    /// By member.
    labels_of: Vec<Vec<u64>>,
    /// By label.
    members_having: Vec<Vec<u64>>,
}

impl LabelTable {
    /// The table of these members, given for each label those of them that have it.
    pub fn new(all_members: Vec<u64>, members_having: Vec<Vec<u64>>) -> Self {
        let size = bits::members(&all_members).last().map_or(0, |last| last + 1);
        let mut labels_of = vec![bits::of(members_having.len(), []); size];
        for (label, members) in members_having.iter().enumerate() {
            bits::members(members).for_each(|member| bits::insert(&mut labels_of[member], label));
        }
        Self { all_members, labels_of, members_having }
    }

    pub fn all_members(&self) -> &[u64] {
        &self.all_members
    }

    pub fn label_count(&self) -> usize {
        self.members_having.len()
    }

    pub fn all_labels(&self) -> Vec<u64> {
        bits::of(self.label_count(), 0..self.label_count())
    }

    #[inline]
    pub fn labels_of(&self, member: usize) -> &[u64] {
        &self.labels_of[member]
    }

    /// The labels that all these members have.
    pub fn shared_labels(&self, members: &[u64]) -> Vec<u64> {
        let mut labels = self.all_labels();
        bits::members(members).for_each(|member| bits::intersect_with(&mut labels, &self.labels_of[member]));
        labels
    }

    /// The members that have all these labels.
    pub fn matching(&self, labels: &[u64]) -> Vec<u64> {
        let mut members = self.all_members.clone();
        bits::members(labels).for_each(|label| bits::intersect_with(&mut members, &self.members_having[label]));
        members
    }

    /// The class of `[]`, and every other non-empty one that at most `longest` of these labels pick out.
    pub fn classes(&self, labels: &[u64], longest: usize, watch: &Watch) -> Result<NaturalClasses> {
        let mut search = ClassSearch::new(self, labels, longest);
        while search.narrow_next() {
            let items = search.found.len() * (self.all_members.len() + CLASS_OVERHEAD);
            watch.within(
                Limit::Items,
                items as u64,
                "listing the natural classes",
                "use a smaller `bundle`, or none",
            )?;
        }
        Ok(search.found)
    }

    /// The first `count` of the [`classes`](Self::classes) of all labels, without a search for the rest.
    pub fn first_classes(&self, longest: usize, count: usize) -> NaturalClasses {
        let labels = self.all_labels();
        let mut search = ClassSearch::new(self, &labels, longest);
        while search.found.len() < count && search.narrow_next() {}
        search.found.truncate(count);
        search.found
    }
}

/// Goes breadth first from `[]`, so the first bundle to reach a class is a shortest one. Among equally short ones,
/// the labels with lower numbers win.
struct ClassSearch<'a> {
    table: &'a LabelTable,
    labels: &'a [u64],
    longest: usize,
    found: NaturalClasses,
    /// How many of the classes found have been narrowed.
    narrowed: usize,
}

impl<'a> ClassSearch<'a> {
    fn new(table: &'a LabelTable, labels: &'a [u64], longest: usize) -> Self {
        let found = NaturalClasses::from_iter([(table.all_members.clone(), Bundle::new())]);
        Self { table, labels, longest, found, narrowed: 0 }
    }

    /// Adds each label in turn to the next class's bundle. False if no class is left whose bundle may grow.
    fn narrow_next(&mut self) -> bool {
        let Some((class, bundle)) = self.found.get_index(self.narrowed) else { return false };
        if bundle.len() >= self.longest {
            return false;
        }
        let class = class.clone();
        let bundle = bundle.clone();
        for label in bits::members(self.labels) {
            let having = &self.table.members_having[label];
            if bits::meets(&class, having) {
                self.found.entry(bits::intersection(&class, having)).or_insert_with(|| with_label(&bundle, label));
            }
        }
        self.narrowed += 1;
        true
    }
}

fn with_label(bundle: &[usize], label: usize) -> Bundle {
    let mut longer = [bundle, &[label]].concat();
    longer.sort_unstable();
    longer
}
