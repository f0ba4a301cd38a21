//! Natural classes ordered by inclusion, for searches that widen a class by the least that they can.
//!
//! The *parents* of a class are the smallest classes that are larger than it. Among `{m}`, `{m n}`, `{m p}` and
//! `{m n p}`, the parents of `{m}` are `{m n}` and `{m p}`. Classes have numbers, and parents are worked out
//! when they are first asked for.

use super::label_table::{LabelTable, NaturalClasses};
use crate::bits;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;
use std::sync::OnceLock;

/// The classes of a list, numbered as they are there. Threads can share it.
pub struct ListedLattice {
    /// The classes side by side.
    classes: Vec<u64>,
    blocks: usize,
    parents: Vec<OnceLock<Vec<usize>>>,
}

/// A class with its number.
struct Numbered<'a>(usize, &'a [u64]);

impl AsRef<[u64]> for Numbered<'_> {
    fn as_ref(&self) -> &[u64] {
        self.1
    }
}

impl ListedLattice {
    pub fn new(classes: &NaturalClasses) -> Self {
        Self {
            classes: classes.keys().flatten().copied().collect(),
            blocks: classes.keys().next().map_or(1, Vec::len),
            parents: classes.keys().map(|_| OnceLock::new()).collect(),
        }
    }

    pub fn class_count(&self) -> usize {
        self.parents.len()
    }

    #[inline]
    pub fn class(&self, number: usize) -> &[u64] {
        &self.classes[bits::span(number, self.blocks)]
    }

    #[inline]
    pub fn parents(&self, number: usize) -> &[usize] {
        self.parents[number].get_or_init(|| {
            let others = (0..self.class_count()).filter(|&other| other != number);
            let larger = others.filter(|&other| bits::is_subset(self.class(number), self.class(other)));
            let larger = larger.map(|other| Numbered(other, self.class(other))).collect();
            bits::smallest(larger).into_iter().map(|Numbered(parent, _)| parent).collect()
        })
    }
}

/// All the classes of a table. There are too many to list, so each gets its number when it is first met.
pub struct LazyLattice<'a> {
    table: &'a LabelTable,
    classes: IndexSet<Vec<u64>, FxBuildHasher>,
    parents: Vec<Option<Rc<[usize]>>>,
    steps: u64,
}

impl<'a> LazyLattice<'a> {
    pub fn new(table: &'a LabelTable) -> Self {
        Self { table, classes: IndexSet::default(), parents: Vec::new(), steps: 0 }
    }

    /// The search steps that finding parents has taken since this was last asked.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    #[inline]
    pub fn class(&self, number: usize) -> &[u64] {
        &self.classes[number]
    }

    /// The number of the class that these labels pick out.
    pub fn number_of(&mut self, labels: &[u64]) -> usize {
        let (number, _) = self.classes.insert_full(self.table.matching(labels));
        self.parents.resize(self.classes.len(), None);
        number
    }

    /// A larger class takes in some outsider, and keeps only the labels that the outsider has too.
    /// The parents are those that keep the most.
    pub fn parents(&mut self, number: usize) -> Rc<[usize]> {
        if let Some(parents) = &self.parents[number] {
            return parents.clone();
        }
        let table = self.table;
        let labels = table.shared_labels(self.class(number));
        let outsiders = bits::difference(table.all_members(), self.class(number));
        // A single label can only be dropped, whichever outsider joins.
        let worth_trying = if bits::count(&labels) == 1 { 1 } else { usize::MAX };
        let (mut kept, mut shared) = (Vec::<Vec<u64>>::new(), labels.clone());
        for outsider in bits::members(&outsiders).take(worth_trying) {
            shared.copy_from_slice(&labels);
            bits::intersect_with(&mut shared, table.labels_of(outsider));
            self.steps += kept.len() as u64;
            // In a table of thousands, nearly every outsider keeps less than an earlier one.
            if !kept.iter().any(|earlier| bits::is_subset(&shared, earlier)) {
                kept.retain(|earlier| !bits::is_subset(earlier, &shared));
                kept.push(shared.clone());
            }
        }
        let parents: Rc<[usize]> = bits::largest(kept).iter().map(|labels| self.number_of(labels)).collect();
        self.parents[number] = Some(parents.clone());
        parents
    }
}
