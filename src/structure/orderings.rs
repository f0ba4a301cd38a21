//! A word structure as the patterns that order its elements in every way that a word can.
//!
//! A *block* is a run of elements that successor joins. Blocks that match the same symbols are of one *sort*, and
//! to swap them gives no new pattern.

use super::{Element, Kind, Link, Pattern, Position, Structure};
use crate::alphabet::{Alphabet, SymbolSet};
use crate::{Error, Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeSet;

const JOB: &str = "ordering this structure's elements";
const ADVICE: &str = "relate more of them by `successor` or `precedence`";
/// What placing a block, or taking it back, counts against the limit.
const STEPS_PER_CHOICE: usize = 20;

/// What an element can take up in a word: symbols, the start, the end.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Claim {
    symbols: SymbolSet,
    start: bool,
    end: bool,
}

impl Claim {
    fn of(kind: &Kind, alphabet: &Alphabet) -> Self {
        let symbols = kind.labels().map_or_else(|| alphabet.set_of([]), |labels| labels.extension(alphabet));
        Self { symbols, start: *kind == Kind::Start, end: *kind == Kind::End }
    }

    fn is_empty(&self) -> bool {
        self.symbols.is_empty() && !self.start && !self.end
    }

    fn meets(&self, other: &Self) -> bool {
        !self.symbols.is_disjoint(&other.symbols) || self.start && other.start || self.end && other.end
    }

    fn join(self, other: &Self) -> Self {
        Self {
            symbols: self.symbols.union(&other.symbols),
            start: self.start || other.start,
            end: self.end || other.end,
        }
    }
}

impl Structure {
    /// Parts that never compete for a position: a word satisfies the structure exactly when it satisfies each.
    pub fn independent_parts(&self) -> Vec<Self> {
        let Some(alphabet) = self.alphabet().filter(|_| self.size() > 0) else { return vec![self.clone()] };
        let mut groups: Vec<(Claim, Vec<Element>)> = Vec::new();
        for mut elements in self.components() {
            let nothing = Claim { symbols: alphabet.set_of([]), start: false, end: false };
            let kinds = elements.iter().map(|element| &self.kinds()[element.index()]);
            let mut claim = kinds.fold(nothing, |claim, kind| claim.join(&Claim::of(kind, alphabet)));
            let rivals: Vec<_> = groups.extract_if(.., |(other, _)| other.meets(&claim)).collect();
            for (other, mut others) in rivals {
                claim = claim.join(&other);
                others.append(&mut elements);
                elements = others;
            }
            groups.push((claim, elements));
        }
        groups.iter_mut().for_each(|(_, elements)| elements.sort_unstable());
        groups.sort_by_key(|(_, elements)| elements[0]);
        groups.iter().map(|(_, elements)| self.restricted_to(elements)).collect()
    }

    /// Patterns such that a word satisfies the structure exactly when it matches one of them.
    pub fn orderings(&self, watch: &Watch) -> Result<Vec<Pattern>> {
        let Some(alphabet) = self.alphabet() else {
            return Err(Error::new("this structure is over a signature of your own, and says nothing of words")
                .with_help("check it against structures over that signature"));
        };
        // Every word has the empty structure, and a lone boundary.
        if self.kinds().iter().all(|kind| kind.labels().is_none()) && self.size() < 2 && self.tuples().is_empty() {
            return Ok(Pattern::chain(alphabet, Link::Precedence, [Position::Start, Position::End])
                .into_iter()
                .collect());
        }
        let claims: Vec<Claim> = self.kinds().iter().map(|kind| Claim::of(kind, alphabet)).collect();
        let blocks = self.blocks().filter(|_| !claims.iter().any(Claim::is_empty));
        let Some((later, blocks)) = blocks.and_then(|blocks| Some((self.order_of(&blocks)?, blocks))) else {
            return Ok(Vec::new());
        };
        // Blocks that match the same symbols go by the number of the first of them.
        let mut firsts = FxHashMap::default();
        let claim_of = |block: &[Element]| block.iter().map(|element| &claims[element.index()]).collect::<Vec<_>>();
        let sorts: Vec<usize> =
            blocks.iter().enumerate().map(|(index, block)| *firsts.entry(claim_of(block)).or_insert(index)).collect();
        let orders = linear_extensions(&with_twins_in_order(later, &sorts), &sorts, self.size(), watch)?;
        let positions: Vec<Position> = self.kinds().iter().map(|kind| kind.matching_position(alphabet)).collect();
        let pattern = |order: &Vec<usize>| {
            let mut elements = order.iter().flat_map(|&block| blocks[block].iter().enumerate());
            let mut pattern = Pattern::new(alphabet, positions[elements.next()?.1.index()].clone());
            for (at, element) in elements {
                pattern
                    .push(if at == 0 { Link::Precedence } else { Link::Successor }, positions[element.index()].clone());
            }
            Some(pattern)
        };
        orders.iter().filter_map(pattern).map(|pattern| watch.check().map(|()| pattern)).collect()
    }

    /// For each block those that must come later; none if no word can hold them.
    fn order_of(&self, blocks: &[Vec<Element>]) -> Option<Vec<Vec<usize>>> {
        let mut places = vec![(0, 0); self.size()];
        let mut later = vec![Vec::new(); blocks.len()];
        let (mut has_start, mut has_end) = (false, false);
        for (block, elements) in blocks.iter().enumerate() {
            for (at, element) in elements.iter().enumerate() {
                places[element.index()] = (block, at);
                let others = (0..blocks.len()).filter(|&other| other != block);
                match self.kinds()[element.index()] {
                    Kind::Start if at > 0 || std::mem::replace(&mut has_start, true) => return None,
                    Kind::End if at + 1 < elements.len() || std::mem::replace(&mut has_end, true) => return None,
                    Kind::Start => later[block].extend(others),
                    Kind::End => others.for_each(|other| later[other].push(block)),
                    Kind::Symbol(_) => {}
                }
            }
        }
        for tuple in self.tuples().of(Link::Precedence as u32) {
            let (from_block, from) = places[tuple.elements[0].index()];
            let (to_block, to) = places[tuple.elements[1].index()];
            if from_block != to_block {
                later[from_block].push(to_block);
            } else if from >= to {
                return None;
            }
        }
        for blocks in &mut later {
            blocks.sort_unstable();
            blocks.dedup();
        }
        Some(later)
    }
}

/// Fixes one order for blocks of one sort that have the same blocks before and after them.
fn with_twins_in_order(mut later: Vec<Vec<usize>>, sorts: &[usize]) -> Vec<Vec<usize>> {
    let mut earlier = vec![Vec::new(); later.len()];
    later.iter().enumerate().for_each(|(block, others)| others.iter().for_each(|&other| earlier[other].push(block)));
    let mut latest = FxHashMap::default();
    let twins: Vec<Option<usize>> =
        (0..later.len()).map(|block| latest.insert((sorts[block], &earlier[block], &later[block]), block)).collect();
    for (block, twin) in twins.into_iter().enumerate() {
        twin.into_iter().for_each(|twin| later[twin].push(block));
    }
    later
}

/// The distinct sequences of sorts in which the blocks can stand. `size` is the cost of each as a pattern.
fn linear_extensions(
    later: &[Vec<usize>],
    sorts: &[usize],
    size: usize,
    watch: &Watch,
) -> Result<IndexSet<Vec<usize>, FxBuildHasher>> {
    let mut waiting = vec![0_usize; later.len()];
    later.iter().flatten().for_each(|&block| waiting[block] += 1);
    let mut ready: BTreeSet<usize> = (0..later.len()).filter(|&block| waiting[block] == 0).collect();
    let mut orders = IndexSet::default();
    let mut order = Vec::new();
    // The least block that has not been tried at this place in the order.
    let mut from = 0;
    let meter = watch.meter(JOB, ADVICE);
    loop {
        meter.spend(STEPS_PER_CHOICE)?;
        if let Some(&block) = ready.range(from..).next() {
            ready.remove(&block);
            order.push(block);
            for &other in &later[block] {
                waiting[other] -= 1;
                ready.extend((waiting[other] == 0).then_some(other));
            }
            from = 0;
            continue;
        }
        if order.len() == later.len() {
            orders.insert(order.iter().map(|&block| sorts[block]).collect());
            watch.within(Limit::Items, (orders.len() * size) as u64, JOB, ADVICE)?;
        } else if ready.is_empty() {
            // Precedence has a cycle.
            return Ok(orders);
        }
        let Some(block) = order.pop() else { return Ok(orders) };
        for &other in &later[block] {
            waiting[other] += 1;
            ready.remove(&other);
        }
        ready.insert(block);
        from = block + 1;
    }
}
