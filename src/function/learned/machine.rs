//! One machine of a learned function: a skeleton with the outputs that the sample showed.

use super::skeleton::Skeleton;
use super::table::OutputTable;
use crate::alphabet::{Alphabet, Feature, Partition, Slot, SymbolSet};
use std::cmp::Reverse;
use std::sync::Arc;

/// The machine for one feature of the output, or for whole symbols.
#[derive(Clone, Debug)]
pub struct LearnedMachine {
    /// None writes whole symbols.
    pub feature: Option<Feature>,
    /// The input features that it reads: its own, then the others in table order.
    pub reads: Vec<Feature>,
    /// The symbols that it cannot tell apart.
    pub columns: Partition,
    pub skeleton: Skeleton,
    pub(crate) table: OutputTable,
}

impl LearnedMachine {
    /// The symbols of a column.
    pub(crate) fn class(&self, alphabet: &Alphabet, column: u16) -> SymbolSet {
        alphabet.set_of(self.columns.members(column.into()).iter().copied())
    }

    /// The number of the skeleton's arcs that the sample never shows.
    pub fn blank_arcs(&self) -> u64 {
        let filled: usize = self.table.rows().map(|row| self.table.arcs(row).count()).sum();
        self.skeleton.arc_count() - filled as u64
    }

    /// A class of input symbols, in the features that this machine reads if they can state it.
    pub fn describe(&self, alphabet: &Arc<Alphabet>, class: &SymbolSet) -> Slot {
        let mut labels = alphabet.shared_labels(class);
        labels.retain(|label| self.reads.contains(&label.feature));
        // A machine over whole symbols has no use for a bundle, except for the empty one.
        let suits_a_bundle = self.feature.is_some() || labels.is_empty() && class.len() > 1;
        if !suits_a_bundle || alphabet.matching(&labels) != *class {
            return Slot::describing(alphabet, class.clone());
        }
        let mut broadest_first = labels.clone();
        broadest_first.sort_by_key(|&label| Reverse(alphabet.having(label).len()));
        for dropped in broadest_first {
            let fewer: Vec<_> = labels.iter().copied().filter(|&label| label != dropped).collect();
            if alphabet.matching(&fewer) == *class {
                labels = fewer;
            }
        }
        Slot::bundle(alphabet, labels)
    }
}
