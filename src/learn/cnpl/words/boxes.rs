//! A box is a set for each slot, stored one after another with the same number of blocks each.
//!
//! The sets are classes of letters, except in a [`LabelBox`].

use crate::bits;

/// The box that has a bundle in each slot, held as the bundles' labels. More labels make a smaller box.
pub type LabelBox = Vec<u64>;

/// The set in one slot.
#[inline]
pub fn slot_of(region: &[u64], slot: usize, blocks: usize) -> &[u64] {
    &region[bits::span(slot, blocks)]
}

/// The box whose slot `i` is slot `slots[i]` of this one: `A × B × C` on `[2, 0]` is `C × A`.
pub fn projected(region: &[u64], slots: &[usize], blocks: usize) -> Vec<u64> {
    slots.iter().flat_map(|&slot| slot_of(region, slot, blocks)).copied().collect()
}

/// For each slot, the letters that the box lacks there.
pub fn outside<'a>(region: &'a [u64], all_letters: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    all_letters.iter().cycle().zip(region).map(|(all, inside)| all & !inside)
}
