//! Sets of small numbers as slices of 64-bit blocks: `{0, 2, 64}` is `[0b101, 0b1]`.
//!
//! A set that stands alone is a `FixedBitSet`. These functions are for sets that lie side by side in one buffer,
//! as the rows of a table do, and for the sets that are compared with those. Two sets that meet in one call
//! have the same number of blocks.

use std::cmp::Reverse;
use std::ops::Range;

/// The members that one block can hold.
pub const BLOCK: usize = 64;

/// The blocks that a set of numbers below `size` needs; never none.
pub fn blocks_for(size: usize) -> usize {
    size.div_ceil(BLOCK).max(1)
}

/// Where set number `index` lies in a buffer whose sets have `blocks` blocks each.
#[inline]
pub fn span(index: usize, blocks: usize) -> Range<usize> {
    index * blocks..(index + 1) * blocks
}

/// The set of these members, which are below `size`.
pub fn of(size: usize, members: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut set = vec![0; blocks_for(size)];
    members.into_iter().for_each(|member| insert(&mut set, member));
    set
}

#[inline]
pub fn insert(set: &mut [u64], member: usize) {
    set[member / BLOCK] |= 1 << (member % BLOCK);
}

#[inline]
pub fn remove(set: &mut [u64], member: usize) {
    set[member / BLOCK] &= !(1 << (member % BLOCK));
}

#[inline]
pub fn contains(set: &[u64], member: usize) -> bool {
    set[member / BLOCK] >> (member % BLOCK) & 1 == 1
}

#[inline]
pub fn is_empty(set: &[u64]) -> bool {
    set.iter().all(|&block| block == 0)
}

#[inline]
pub fn count(set: &[u64]) -> usize {
    set.iter().map(|block| block.count_ones() as usize).sum()
}

#[inline]
pub fn count_shared(a: &[u64], b: &[u64]) -> usize {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones() as usize).sum()
}

/// Whether the sets have a member in common.
#[inline]
pub fn meets(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).any(|(a, b)| a & b != 0)
}

#[inline]
pub fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

#[inline]
pub fn union_with(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a |= b);
}

#[inline]
pub fn intersect_with(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a &= b);
}

#[inline]
pub fn difference_with(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(a, b)| *a &= !b);
}

pub fn intersection(a: &[u64], b: &[u64]) -> Vec<u64> {
    a.iter().zip(b).map(|(a, b)| a & b).collect()
}

pub fn difference(a: &[u64], b: &[u64]) -> Vec<u64> {
    a.iter().zip(b).map(|(a, b)| a & !b).collect()
}

/// The members in ascending order.
#[inline]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone + '_ {
    let mut index = 0;
    let mut rest = set.first().copied().unwrap_or(0);
    std::iter::from_fn(move || {
        while rest == 0 {
            index += 1;
            rest = *set.get(index)?;
        }
        let member = index * BLOCK + rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(member)
    })
}

/// How many members are below `member`: in `{2, 5, 9}`, the rank of 9 is 2.
#[inline]
pub fn rank(set: &[u64], member: usize) -> usize {
    let index = member / BLOCK;
    let lower_bits = (1 << (member % BLOCK)) - 1;
    count(&set[..index]) + (set[index] & lower_bits).count_ones() as usize
}

/// Calls `visit` with the [`rank`] in `set` of each member that `other` has too, for as long as it returns true.
#[inline]
pub fn all_ranks(set: &[u64], other: &[u64], mut visit: impl FnMut(usize) -> bool) -> bool {
    let mut in_earlier_blocks = 0;
    for (index, (&block, &wanted)) in set.iter().zip(other).enumerate() {
        let mut rest = block & wanted;
        while rest != 0 {
            let below_next = !rest & (rest - 1);
            if !visit(in_earlier_blocks + (block & below_next).count_ones() as usize) {
                return false;
            }
            rest &= rest - 1;
        }
        if index + 1 < set.len() {
            in_earlier_blocks += block.count_ones() as usize;
        }
    }
    true
}

/// Calls `visit` with each member that both sets have.
#[inline]
pub fn each_shared(a: &[u64], b: &[u64], mut visit: impl FnMut(usize)) {
    for (index, (a, b)) in a.iter().zip(b).enumerate() {
        for bit in members(&[a & b]) {
            visit(index * BLOCK + bit);
        }
    }
}

/// The sets that no other one strictly contains, each once, the larger first.
pub fn largest<Set: AsRef<[u64]>>(mut sets: Vec<Set>) -> Vec<Set> {
    sets.sort_by_cached_key(|set| Reverse(count(set.as_ref())));
    without_outdone(sets, is_subset)
}

/// The sets that strictly contain no other one, each once, the smaller first.
pub fn smallest<Set: AsRef<[u64]>>(mut sets: Vec<Set>) -> Vec<Set> {
    sets.sort_by_cached_key(|set| count(set.as_ref()));
    without_outdone(sets, |set, earlier| is_subset(earlier, set))
}

fn without_outdone<Set: AsRef<[u64]>>(sets: Vec<Set>, is_outdone_by: impl Fn(&[u64], &[u64]) -> bool) -> Vec<Set> {
    let mut kept: Vec<Set> = Vec::new();
    for set in sets {
        if !kept.iter().any(|earlier| is_outdone_by(set.as_ref(), earlier.as_ref())) {
            kept.push(set);
        }
    }
    kept
}
