//! Colour refinement, which tells most unequal structures apart in linear time.
//!
//! A *colour* is a hash of what can be seen from an element. At first that is its labels, and each round adds the
//! colours of its tuples. An isomorphism keeps colours, so it can only map an element to one of the same colour.

use super::kind::Kind;
use super::relational::Structure;
use crate::alphabet::{Alphabet, canonical};
use crate::{Result, Watch};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// Rounds of refinement in a fingerprint: enough to tell most data apart, and few enough to be linear.
const FINGERPRINT_ROUNDS: usize = 3;
/// The tuple visits that refinement may spend to guide one search.
const REFINEMENT_BUDGET: usize = 30_000_000;

/// The finalizer of SplitMix64; sums of its values stand for multisets.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

fn sum(values: impl Iterator<Item = u64>) -> u64 {
    values.map(mix).fold(0, u64::wrapping_add)
}

/// The same for kinds that fit each other both ways, under any feature table.
fn colour(kind: &Kind, alphabet: &Alphabet) -> u64 {
    let Some(labels) = kind.labels() else { return FxBuildHasher.hash_one(kind) };
    let names = labels.features().iter().map(|label| (canonical(alphabet.feature_name(label.feature)), label.sign));
    let features = sum(names.map(|name| FxBuildHasher.hash_one(name)));
    FxBuildHasher.hash_one((features, labels.symbols(), labels.class().filter(|class| !class.is_full())))
}

impl Structure {
    /// A hash that equal structures share.
    pub fn fingerprint(&self) -> u64 {
        let colours = (0..FINGERPRINT_ROUNDS).fold(self.label_colours(), |colours, _| self.refined(&colours));
        sum(colours.into_iter())
    }

    pub(super) fn label_colours(&self) -> Vec<u64> {
        match self.alphabet() {
            Some(alphabet) => self.kinds().iter().map(|kind| colour(kind, alphabet)).collect(),
            None => vec![0; self.size()],
        }
    }

    /// One round of colour refinement: each element takes in the colours of its tuples.
    fn refined(&self, colours: &[u64]) -> Vec<u64> {
        let mut next: Vec<u64> = colours.iter().map(|&colour| mix(colour)).collect();
        for tuple in self.tuples().iter() {
            let seed = u64::from(tuple.relation);
            let whole = tuple.elements.iter().fold(seed, |hash, element| mix(mix(hash) ^ colours[element.index()]));
            for (position, element) in tuple.elements.iter().enumerate() {
                next[element.index()] = next[element.index()].wrapping_add(mix(whole ^ position as u64));
            }
        }
        next
    }
}

/// Colours that every isomorphism keeps, refined until they are stable; none if there can be no isomorphism.
pub(super) fn refined_together(
    (first, mut ours): (&Structure, Vec<u64>),
    (second, mut theirs): (&Structure, Vec<u64>),
    watch: &Watch,
) -> Result<Option<(Vec<u64>, Vec<u64>)>> {
    let mut classes = 0;
    let visits_per_round = first.size() * 4 + first.tuples().len() + 1;
    for _ in 0..=REFINEMENT_BUDGET / visits_per_round {
        watch.check()?;
        (ours, theirs) = (first.refined(&ours), second.refined(&theirs));
        if sum(ours.iter().copied()) != sum(theirs.iter().copied()) {
            return Ok(None);
        }
        let count = ours.iter().collect::<FxHashSet<_>>().len();
        if count == classes {
            break;
        }
        classes = count;
    }
    Ok(Some((ours, theirs)))
}
