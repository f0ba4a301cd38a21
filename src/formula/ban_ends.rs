//! Where the matches of bans end, which is what a weighted grammar counts.

use super::chain::Chain;
use super::conjunct::Conjunct;
use super::shift_and::ChainTable;
use super::tree::{Formula, Node};
use crate::alphabet::{Partition, SymbolSet};
use crate::{Result, Watch, bits};

/// A ban on a plain pattern, perhaps on a tier.
#[derive(Clone, Debug)]
pub struct ChainBan(Chain);

impl Formula {
    /// The one part that the formula denies, if it is no more than `not` and that part, under names and tiers.
    pub fn as_denial(&self) -> Option<Conjunct> {
        let mut part = Conjunct::whole(self);
        while let Node::Named(_, inner) | Node::Not(inner) | Node::On(inner, _) = part.core.node() {
            part = part.below(inner);
        }
        (!part.positive).then_some(part)
    }

    /// The formula as a ban, if it denies one plain pattern. A structure that is a chain prints as one, so it counts.
    pub fn as_chain_ban(&self) -> Option<ChainBan> {
        let denied = self.as_denial()?;
        let pattern = denied.pattern().cloned().or_else(|| denied.structure()?.as_pattern())?;
        Some(ChainBan(Chain::new(&pattern, denied.tier.as_ref())))
    }
}

impl ChainBan {
    /// None when every symbol is on it.
    pub fn tier(&self) -> Option<&SymbolSet> {
        self.0.tier.as_ref()
    }

    /// Whether the pattern has no `..`.
    pub fn is_local(&self) -> bool {
        self.0.is_local()
    }

    /// The classes that columns must respect.
    pub fn classes(&self) -> impl Iterator<Item = &SymbolSet> {
        self.0.slots.iter().filter_map(|slot| slot.symbols()).chain(self.tier())
    }
}

/// Follows many bans through a word at once. Its *progress* has a bit for each slot that a match has reached.
#[derive(Debug)]
pub struct BanEnds {
    table: ChainTable,
    ban_of_slot: Vec<usize>,
}

impl BanEnds {
    /// Each ban comes with the number by which it is reported. Its classes must be unions of columns.
    pub fn new(bans: &[(usize, ChainBan)], columns: &Partition, watch: &Watch) -> Result<Self> {
        let table = ChainTable::new(bans.iter().map(|(_, ban)| &ban.0), columns, watch)?;
        let ban_of_slot = bans.iter().flat_map(|(number, ban)| vec![*number; ban.0.slots.len()]).collect();
        Ok(Self { table, ban_of_slot })
    }

    /// The progress before the word's start.
    pub fn no_progress(&self) -> Vec<u64> {
        vec![0; self.table.cells]
    }

    /// The column that stands for the word's start.
    pub fn start_column(&self) -> usize {
        self.table.start_column()
    }

    /// The column that stands for the word's end.
    pub fn end_column(&self) -> usize {
        self.table.end_column()
    }

    /// Writes to `now` the progress after one more column, and calls `ends` with each ban that has a match end there.
    #[inline]
    pub fn advance(&self, before: &[u64], column: usize, now: &mut [u64], mut ends: impl FnMut(usize)) {
        self.table.advance(before, column, now);
        bits::each_shared(now, &self.table.last_slots, |slot| ends(self.ban_of_slot[slot]));
        bits::difference_with(now, &self.table.last_slots);
    }

    /// Drops the progress that can lead to no new match, so that more words share a state.
    pub fn forget_repeats(&self, progress: &mut [u64]) {
        self.table.forget_repeats(progress);
    }
}
