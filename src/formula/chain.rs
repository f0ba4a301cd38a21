//! Chains: patterns reduced to what a word can see of them.
//!
//! A chain is a row of slots, each a boundary or a set of symbols, perhaps on a tier. Two neighbouring slots are
//! adjacent or have a *gap* between them, in which anything may stand. The slots between two gaps are a *block*:
//! `<# s .. [+high] t>` has the blocks `# s` and `[+high] t`.

use crate::alphabet::{Slot, SymbolSet};
use crate::structure::{Link, Pattern, Position};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What one place of a chain matches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ChainSlot {
    Start,
    Symbols(SymbolSet),
    End,
}

impl ChainSlot {
    /// Whether this slot matches all that the other does.
    pub fn covers(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Symbols(ours), Self::Symbols(theirs)) => theirs.is_subset(ours),
            _ => self == other,
        }
    }

    pub fn symbols(&self) -> Option<&SymbolSet> {
        match self {
            Self::Symbols(symbols) => Some(symbols),
            Self::Start | Self::End => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chain {
    pub slots: Vec<ChainSlot>,
    /// `links[i]` ties slot `i + 1` to slot `i`.
    links: Vec<Link>,
    /// None when every symbol is on it.
    pub tier: Option<SymbolSet>,
}

impl Chain {
    pub fn new(pattern: &Pattern, tier: Option<&Slot>) -> Self {
        let tier = tier.map(Slot::symbols).filter(|tier| !tier.is_full());
        let on_tier = |symbols: &SymbolSet| tier.map_or_else(|| symbols.clone(), |tier| tier.intersection(symbols));
        let slot = |position: &Position| match position {
            Position::Start => ChainSlot::Start,
            Position::Slot(slot) => ChainSlot::Symbols(on_tier(slot.symbols())),
            Position::End => ChainSlot::End,
        };
        let slots = pattern.positions().iter().map(slot).collect();
        Self { slots, links: pattern.links().to_vec(), tier: tier.cloned() }
    }

    /// Whether anything may follow this slot, as it may the last one.
    pub fn has_gap_after(&self, slot: usize) -> bool {
        self.links.get(slot) != Some(&Link::Successor)
    }

    /// Whether the chain is one block.
    pub fn is_local(&self) -> bool {
        !self.links.contains(&Link::Precedence)
    }

    /// Whether the chain has a gap between every two slots.
    pub fn is_piecewise(&self) -> bool {
        !self.links.contains(&Link::Successor)
    }

    /// Whether this chain lies inside the other, so that a word with the other has this one too.
    pub fn lies_in(&self, other: &Self) -> bool {
        // Slots that are adjacent on one tier need not be so on another.
        let their_gap = |slot| other.has_gap_after(slot) || self.tier != other.tier;
        blocks_lie_in(&self.slots, |slot| self.has_gap_after(slot), &other.slots, their_gap)
    }

    /// The same union with fewer chains: those that differ only in their last, or first, slot become one.
    pub fn merged(chains: Vec<Self>) -> Vec<Self> {
        if chains.len() < 2 {
            return chains;
        }
        let by_last_slot = Self::merged_at(chains, |chain| chain.slots.len() - 1);
        Self::merged_at(by_last_slot, |_| 0)
    }

    /// Groups the chains by all but their slot at `place`, and joins the symbols that a group has there.
    fn merged_at(chains: Vec<Self>, place: fn(&Self) -> usize) -> Vec<Self> {
        let mut groups: IndexMap<Self, Option<SymbolSet>, FxBuildHasher> = IndexMap::default();
        for mut chain in chains {
            let index = place(&chain);
            let taken_out = match &mut chain.slots[index] {
                ChainSlot::Symbols(symbols) => Some(std::mem::replace(symbols, SymbolSet::of(0, []))),
                ChainSlot::Start | ChainSlot::End => None,
            };
            let joined = groups.entry(chain).or_default();
            *joined = taken_out.map(|symbols| symbols.union(joined.as_ref().unwrap_or(&symbols)));
        }
        let put_back = |(mut chain, joined): (Self, Option<SymbolSet>)| {
            if let Some(symbols) = joined {
                let index = place(&chain);
                chain.slots[index] = ChainSlot::Symbols(symbols);
            }
            chain
        };
        groups.into_iter().map(put_back).collect()
    }
}

/// Whether the chain of `ours` lies inside that of `theirs`, where both have this link throughout.
pub fn slots_lie_in(ours: &[ChainSlot], theirs: &[ChainSlot], link: Link) -> bool {
    let has_gap = |_| link == Link::Precedence;
    blocks_lie_in(ours, has_gap, theirs, has_gap)
}

/// Puts each of our blocks on the first of their slots that it covers, since that leaves the most for later blocks.
fn blocks_lie_in(
    ours: &[ChainSlot],
    our_gap_after: impl Fn(usize) -> bool,
    theirs: &[ChainSlot],
    their_gap_after: impl Fn(usize) -> bool,
) -> bool {
    let mut block_start = 0;
    let mut first_free = 0;
    for block_end in (1..=ours.len()).filter(|&end| end == ours.len() || our_gap_after(end - 1)) {
        let block = &ours[block_start..block_end];
        let covers = |at: usize| block.iter().zip(&theirs[at..]).all(|(our, their)| our.covers(their));
        let is_unbroken = |at: usize| !(at..at + block.len() - 1).any(&their_gap_after);
        let mut places = first_free..(theirs.len() + 1).saturating_sub(block.len());
        let Some(place) = places.find(|&at| covers(at) && is_unbroken(at)) else { return false };
        first_free = place + block.len();
        block_start = block_end;
    }
    true
}
