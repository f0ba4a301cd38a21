//! Equality of structures, and sets of them.

use super::colours::refined_together;
use super::relational::Structure;
use super::search::EmbeddingSearch;
use crate::{Result, Watch};
use hashbrown::HashTable;

impl Structure {
    /// Whether each is a sub-structure of the other. Structures that cannot be compared are an error.
    pub fn equals(&self, other: &Self, watch: &Watch) -> Result<bool> {
        self.vocabulary().expect_same(other.vocabulary())?;
        if self.size() != other.size() || self.tuples().len() != other.tuples().len() {
            return Ok(false);
        }
        let (ours, theirs) = (self.label_colours(), other.label_colours());
        if ours == theirs && self.tuples() == other.tuples() && self.fits_in_place(other) && other.fits_in_place(self) {
            return Ok(true);
        }
        let Some((ours, theirs)) = refined_together((self, ours), (other, theirs), watch)? else { return Ok(false) };
        let embeds = |part, whole, ours, theirs| {
            EmbeddingSearch::new(part, whole).matching_colours(ours, theirs).run(watch).map(|map| map.is_some())
        };
        // With equally many tuples, only labels can fit one way and not the other.
        let has_labels = !self.kinds().is_empty();
        Ok(embeds(self, other, &ours, &theirs)? && (!has_labels || embeds(other, self, &theirs, &ours)?))
    }

    fn fits_in_place(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.alphabet(), other.alphabet()) else { return true };
        self.kinds().iter().zip(other.kinds()).all(|(kind, image)| kind.fits(ours, image, theirs))
    }
}

/// Distinct structures in first-seen order.
#[derive(Clone, Debug, Default)]
pub struct StructureSet {
    structures: Vec<Structure>,
    table: HashTable<(u64, usize)>,
}

impl StructureSet {
    /// The index of the structure that equals this one, and whether it is new.
    pub fn insert(&mut self, structure: Structure, watch: &Watch) -> Result<(usize, bool)> {
        let fingerprint = structure.fingerprint();
        if let Some(index) = self.find(&structure, fingerprint, watch)? {
            return Ok((index, false));
        }
        self.table.insert_unique(fingerprint, (fingerprint, self.structures.len()), |entry| entry.0);
        self.structures.push(structure);
        Ok((self.structures.len() - 1, true))
    }

    pub fn index_of(&self, structure: &Structure, watch: &Watch) -> Result<Option<usize>> {
        self.find(structure, structure.fingerprint(), watch)
    }

    fn find(&self, structure: &Structure, fingerprint: u64, watch: &Watch) -> Result<Option<usize>> {
        if let Some(first) = self.structures.first() {
            first.vocabulary().expect_same(structure.vocabulary())?;
        }
        for &(_, index) in self.table.iter_hash(fingerprint).filter(|entry| entry.0 == fingerprint) {
            if self.structures[index].equals(structure, watch)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn as_slice(&self) -> &[Structure] {
        &self.structures
    }

    pub fn into_vec(self) -> Vec<Structure> {
        self.structures
    }
}
