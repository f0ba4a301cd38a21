//! The binary relations of a small structure as one table of bits, for searches that run long.

use super::{Element, Structure};
use fixedbitset::FixedBitSet;

/// The largest table: 16 MB.
const MOST_BITS: usize = 1 << 27;

pub(super) struct Pairs {
    size: usize,
    bits: FixedBitSet,
}

impl Pairs {
    /// None if the table would be too large.
    pub fn of(structure: &Structure) -> Option<Self> {
        let size = structure.size();
        let pairs = structure.tuples().iter().filter(|tuple| tuple.elements.len() == 2);
        let relations = pairs.clone().map(|pair| pair.relation as usize + 1).max()?;
        let bits = size.checked_mul(size)?.checked_mul(relations).filter(|&bits| bits <= MOST_BITS)?;
        let mut table = Self { size, bits: FixedBitSet::with_capacity(bits) };
        pairs.for_each(|pair| table.bits.insert(table.place(pair.relation, pair.elements[0], pair.elements[1])));
        Some(table)
    }

    #[inline]
    pub fn has(&self, relation: u32, from: Element, to: Element) -> bool {
        self.bits.contains(self.place(relation, from, to))
    }

    #[inline]
    fn place(&self, relation: u32, from: Element, to: Element) -> usize {
        (relation as usize * self.size + from.index()) * self.size + to.index()
    }
}
