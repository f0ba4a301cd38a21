//! The automaton of many forbidden subsequences, built in one go.
//!
//! After reading `a`, the ban `<a .. b .. c>` leaves the ban `<b .. c>`. A state is the set of such remainders, together
//! with every remainder that they imply. For bans on single symbols no two states are equivalent, so nothing larger
//! than the minimal automaton is ever made.

use super::chain::Chain;
use crate::alphabet::{Partition, Symbol, SymbolSet};
use crate::automaton::{Automaton, State};
use crate::{Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The most 64-bit cells in a set of remainders.
const MOST_CELLS: usize = 64;
/// The number of the empty remainder, which bans everything.
const EMPTY: usize = 0;

/// A first slot and the number of the remainder after it.
type Ban = (SymbolSet, usize);

#[derive(Default)]
pub(super) struct SubsequenceBans {
    whole: Vec<Ban>,
    /// Numbered from 1, each after its own remainder.
    remainders: IndexSet<Ban, FxBuildHasher>,
}

impl SubsequenceBans {
    /// Takes the ban if it has a gap between all its slots and no boundary, and there is room.
    pub fn add(&mut self, ban: &Chain) -> bool {
        let has_room = self.remainders.len() + ban.slots.len() <= bits::BLOCK * MOST_CELLS;
        if !ban.is_piecewise() || ban.slots.len() < 2 || !has_room {
            return false;
        }
        let slots: Option<Vec<SymbolSet>> = ban.slots.iter().map(|slot| slot.symbols().cloned()).collect();
        let Some(mut slots) = slots else { return false };
        let rest = slots.drain(1..).rev().fold(EMPTY, |rest, slot| self.remainders.insert_full((slot, rest)).0 + 1);
        self.whole.extend(slots.pop().map(|first| (first, rest)));
        true
    }

    /// The minimal automaton of the words that a minimal automaton accepts and that break no ban.
    pub fn restrict(&self, base: Automaton, watch: &Watch) -> Result<Automaton> {
        let automaton = match bits::blocks_for(self.remainders.len() + 1) {
            _ if self.whole.is_empty() => return Ok(base),
            1 => self.explore::<1>(&base, watch),
            2 => self.explore::<2>(&base, watch),
            3..=5 => self.explore::<5>(&base, watch),
            6..=16 => self.explore::<16>(&base, watch),
            _ => self.explore::<MOST_CELLS>(&base, watch),
        };
        automaton?.minimized(watch)
    }

    /// For each remainder, those that it bans too, because any word with them has it.
    fn implied<const CELLS: usize>(&self) -> Vec<Remainders<CELLS>> {
        let mut implied = vec![[u64::MAX; CELLS]];
        for (first, rest) in &self.remainders {
            let mut own = [0; CELLS];
            for (number, (other_first, other_rest)) in (1..).zip(&self.remainders) {
                let lies_in_its_rest = bits::contains(&own, *other_rest);
                if lies_in_its_rest || bits::contains(&implied[*rest], *other_rest) && other_first.is_subset(first) {
                    bits::insert(&mut own, number);
                }
            }
            implied.push(own);
        }
        implied
    }

    fn effect<const CELLS: usize>(&self, symbol: Symbol, implied: &[Remainders<CELLS>]) -> Effect<CELLS> {
        let mut effect = Effect { symbol, leaves: [0; CELLS], shortens: [0; CELLS] };
        for (_, rest) in self.whole.iter().filter(|(first, _)| first.contains(symbol)) {
            bits::union_with(&mut effect.leaves, &implied[*rest]);
        }
        for (number, _) in (1..).zip(&self.remainders).filter(|(_, (first, _))| first.contains(symbol)) {
            bits::insert(&mut effect.shortens, number);
        }
        effect
    }

    fn explore<const CELLS: usize>(&self, base: &Automaton, watch: &Watch) -> Result<Automaton> {
        let alphabet = base.alphabet();
        let first_slots = self.whole.iter().chain(&self.remainders).map(|(first, _)| first);
        let by_slots = Partition::separating(alphabet, first_slots);
        let columns = Partition::by_key(alphabet, |symbol| (by_slots.column(symbol), base.columns().column(symbol)));
        let implied = self.implied::<CELLS>();
        let rests = [EMPTY].into_iter().chain(self.remainders.iter().map(|&(_, rest)| rest));
        let after_shortening: Vec<_> = rests.map(|rest| implied[rest]).collect();
        let effects: Vec<_> = (0..columns.len()).map(|column| self.effect(columns.first(column), &implied)).collect();
        let dead = (State::START, implied[EMPTY]);
        let base_dead = base.dead_state();
        Automaton::explore(alphabet, columns, (State::START, [0; CELLS]), watch, |&(state, bans), row| {
            row.extend(effects.iter().map(|Effect { symbol, leaves, shortens }| {
                let target = base.step(state, *symbol);
                let mut next = bans;
                bits::union_with(&mut next, leaves);
                bits::each_shared(&bans, shortens, |ban| bits::union_with(&mut next, &after_shortening[ban]));
                if bits::contains(&next, EMPTY) || Some(target) == base_dead { dead } else { (target, next) }
            }));
            Ok(base.is_accepting(state) && !bits::contains(&bans, EMPTY))
        })
    }
}

/// A set of remainders. It has a fixed size so that making a state allocates nothing.
type Remainders<const CELLS: usize> = [u64; CELLS];

/// What reading a symbol does.
struct Effect<const CELLS: usize> {
    symbol: Symbol,
    /// What it leaves of the whole bans.
    leaves: Remainders<CELLS>,
    /// The remainders that start with it.
    shortens: Remainders<CELLS>,
}
