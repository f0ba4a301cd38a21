//! The first word that two formulas share, by a search of the product of their scanners.
//!
//! A *pair* is a state of each scanner. Two pairs are *rivals* if they differ only in how far they have advanced
//! bans. Under `not <a .. b>`, a word without `a` can go on in every way that one with `a` can. So a pair is dropped
//! when an earlier rival has advanced no ban that it has not.

use super::scanner::{REJECTED, Scanner};
use crate::alphabet::{Partition, Symbol};
use crate::automaton::State;
use crate::automaton::kernel::{WordGraph, first_word};
use crate::{Limit, Result, Watch};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use std::hash::Hasher;

/// How many earlier rivals a new pair is compared with. The earliest make most others needless.
const MOST_RIVALS: usize = 64;

type Pair = [State; 2];

/// The shortest word of at most `longest` symbols that both scanners accept, the first in alphabet order.
pub(super) fn first_common_word(
    left: &mut Scanner<'_>,
    right: &mut Scanner<'_>,
    longest: usize,
    watch: &Watch,
) -> Result<Option<Vec<Symbol>>> {
    let both_columns = |symbol| (left.matcher.columns.column(symbol), right.matcher.columns.column(symbol));
    let columns = Partition::by_key(&left.matcher.alphabet, both_columns);
    let symbols: Vec<Symbol> = (0..columns.len()).map(|column| columns.first(column)).collect();
    let start = [left.start(), right.start()];
    let mut product = Product { left, right, seen: FxHashSet::default(), rivals: FxHashMap::default(), watch };
    first_word(&mut product, start, &symbols, longest)
}

struct Product<'a, 'left, 'right> {
    left: &'a mut Scanner<'left>,
    right: &'a mut Scanner<'right>,
    seen: FxHashSet<Pair>,
    /// Pairs by the hashes of their configurations without the bans.
    rivals: FxHashMap<[u64; 2], Vec<Pair>>,
    watch: &'a Watch,
}

impl Product<'_, '_, '_> {
    /// Whether no earlier rival makes a new pair needless. If so, later pairs are compared with it.
    fn survives_rivals(&mut self, pair: Pair) -> bool {
        let hashes = [hash_without_bans(self.left, pair[0]), hash_without_bans(self.right, pair[1])];
        let rivals = self.rivals.entry(hashes).or_default();
        let beats =
            |rival: &Pair| is_no_worse(self.left, rival[0], pair[0]) && is_no_worse(self.right, rival[1], pair[1]);
        if rivals.iter().any(beats) {
            return false;
        }
        if rivals.len() < MOST_RIVALS {
            rivals.push(pair);
        }
        true
    }

    fn expect_room(&self) -> Result<()> {
        let held = self.seen.len() + self.rivals.len() + self.left.weight() + self.right.weight();
        self.watch.within(Limit::States, held as u64, "this comparison", "compare smaller parts of the formulas")
    }
}

impl WordGraph for Product<'_, '_, '_> {
    type Node = Pair;

    #[inline]
    fn follow(&mut self, &[left, right]: &Pair, symbol: Symbol) -> Result<Option<Pair>> {
        let left = self.left.explore(left, self.left.matcher.columns.column(symbol), self.watch)?;
        let right = self.right.explore(right, self.right.matcher.columns.column(symbol), self.watch)?;
        let pair = [left, right];
        if pair.contains(&REJECTED) || !self.seen.insert(pair) {
            return Ok(None);
        }
        self.expect_room()?;
        Ok(self.survives_rivals(pair).then_some(pair))
    }

    fn is_goal(&self, &[left, right]: &Pair) -> bool {
        self.left.is_accepting(left) && self.right.is_accepting(right)
    }
}

fn hash_without_bans(side: &Scanner<'_>, state: State) -> u64 {
    let mut hasher = FxHasher::default();
    for (cell, bans) in side.configuration(state).iter().zip(&side.matcher.ban_gaps) {
        hasher.write_u64(cell & !bans);
    }
    hasher.finish()
}

/// Whether every way on that is accepted from `theirs` is accepted from `ours` too, as far as their bits show.
fn is_no_worse(side: &Scanner<'_>, ours: State, theirs: State) -> bool {
    if side.is_decided(ours) || side.is_decided(theirs) {
        return ours == theirs;
    }
    let cells = side.configuration(ours).iter().zip(side.configuration(theirs));
    cells.zip(&side.matcher.ban_gaps).all(|((ours, theirs), bans)| {
        let differences = ours ^ theirs;
        let bans_only_they_advanced = theirs & !ours & bans;
        differences == bans_only_they_advanced
    })
}
