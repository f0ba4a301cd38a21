//! Finding a tier on which a function is strictly local.
//!
//! A clash on one tier stays a clash on any smaller tier that keeps one of its repeated symbols. So, starting from all
//! symbols, those must go. That ends in the greatest tier that works, or in a clash that repeats nothing, which no
//! smaller tier can mend. A smaller tier may still need a smaller k.

use super::class::Memory;
use super::sequential::{Clash, Sequential};
use super::track::{Shared, Sharing, label, sharing};
use crate::Result;
use crate::alphabet::{Symbol, SymbolSet};
use crate::watch::Meter;
use rustc_hash::FxHashSet;

pub(super) struct TierSearch<'a> {
    pub sequential: &'a Sequential,
    pub memory: Memory,
    pub meter: Meter,
}

pub(super) enum Greatest {
    /// The tier, and its least k.
    Tier(SymbolSet, usize),
    /// A clash that repeats nothing, after the clashes that keep its other symbols off every tier.
    None(Clash, Vec<Clash>),
}

/// The window holds one symbol more than two states can share, and the symbol being read.
pub(super) fn least_k(longest_shared: Option<&Shared>) -> usize {
    longest_shared.map_or(1, |shared| shared.suffix.len() + 2)
}

impl TierSearch<'_> {
    fn set_of(&self, symbols: impl IntoIterator<Item = Symbol>) -> SymbolSet {
        self.sequential.machine.alphabet().set_of(symbols)
    }

    /// The symbols that some arc adds to the track. A machine of one state needs none.
    fn first_tier(&self) -> SymbolSet {
        let machine = &self.sequential.machine;
        let mut tier = self.set_of([]);
        for arc in machine.states().filter(|_| machine.state_count() > 1).flat_map(|state| machine.arcs(state)) {
            label(self.memory, &[arc.input], arc.output).iter().for_each(|&symbol| tier.insert(symbol));
        }
        // What is written at the start can mark the start, even if nothing else writes it.
        for (_, output) in machine.starts().filter(|_| machine.state_count() > 1) {
            label(self.memory, &[], output).iter().for_each(|&symbol| tier.insert(symbol));
        }
        tier
    }

    pub fn greatest(&self) -> Result<Greatest> {
        let mut tier = self.first_tier();
        let mut exclusions = Vec::new();
        loop {
            let clashes = match sharing(self.sequential, self.memory, &tier, &self.meter)? {
                Sharing::AtMost(shared) => return Ok(Greatest::Tier(tier, least_k(shared.as_ref()))),
                Sharing::Unbounded(clashes) => clashes,
            };
            for clash in clashes {
                if clash.repeated.is_empty() {
                    let needed = self.exclusions_behind(&clash, exclusions);
                    return Ok(Greatest::None(clash, needed));
                }
                let repeated = self.set_of(clash.repeated.iter().copied());
                if !repeated.is_disjoint(&tier) {
                    tier = tier.difference(&repeated);
                    exclusions.push(clash);
                }
            }
        }
    }

    /// The symbols on the tracks of a clash, from where they start to be alike.
    fn symbols_of(&self, clash: &Clash) -> SymbolSet {
        self.set_of(clash.approaches.iter().flat_map(|approach| {
            let input = [&approach.cycle[..], &approach.tail].concat();
            label(self.memory, &input, &self.sequential.run(approach.state, &input).1).to_vec()
        }))
    }

    /// Of the exclusions before a clash, those that it rests on.
    fn exclusions_behind(&self, clash: &Clash, exclusions: Vec<Clash>) -> Vec<Clash> {
        let mut met = self.symbols_of(clash);
        let mut needed = Vec::new();
        for earlier in exclusions.into_iter().rev() {
            if earlier.repeated.iter().any(|&symbol| met.contains(symbol)) {
                met = met.union(&self.symbols_of(&earlier));
                needed.push(earlier);
            }
        }
        needed.reverse();
        needed
    }

    /// A part of the greatest tier for which this k, of 2 or more, is enough.
    /// If two states share k − 1 symbols, such a part must lack one of them.
    pub fn part_with(&self, greatest: &SymbolSet, k: usize) -> Result<Option<SymbolSet>> {
        let mut seen = FxHashSet::default();
        let mut pending = vec![greatest.clone()];
        while let Some(tier) = pending.pop() {
            let without = |symbols: &[Symbol]| tier.difference(&self.set_of(symbols.iter().copied()));
            let smaller: Vec<SymbolSet> = match sharing(self.sequential, self.memory, &tier, &self.meter)? {
                Sharing::AtMost(Some(Shared { suffix, .. })) if suffix.len() >= k - 1 => {
                    suffix[suffix.len() - (k - 1)..].chunks(1).map(without).collect()
                }
                Sharing::AtMost(_) => return Ok(Some(tier)),
                Sharing::Unbounded(clashes) => clashes
                    .first()
                    .filter(|clash| !clash.repeated.is_empty())
                    .map(|clash| without(&clash.repeated))
                    .into_iter()
                    .collect(),
            };
            pending.extend(smaller.into_iter().filter(|tier| seen.insert(tier.clone())));
        }
        Ok(None)
    }
}
