//! The grams of one shape that the data have, and the boxes that they ban.

use super::questions::{Evidence, FoundGrams, RareGram};
use crate::learn::cnpl::words::grams::{Grams, Rows};
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::{Layout, Ordering, Shape};
use crate::{Result, Watch};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

pub struct Attested {
    pub frequent: Grams,
    pub rare: Grams,
    /// For each rare gram, the words that have it.
    witnesses: Vec<Vec<usize>>,
    tolerance: usize,
}

impl Attested {
    /// Asks `evidence`, whose letters are `whole`, and answers in `letters`, which hold all that occur in it.
    pub fn new(
        evidence: &dyn Evidence,
        shape: &Shape,
        whole: &Letters,
        letters: &Letters,
        watch: &Watch,
    ) -> Result<Self> {
        let new_numbers = letters.renumbering_of(whole);
        let mut frequent = Rows::new(shape.slots.len(), letters.blocks());
        // Sorted, as the grams of a trie are, so that the witnesses get the numbers of their grams.
        let mut words_having = BTreeMap::<Vec<Letter>, Vec<usize>>::new();
        let mut by_layout = FxHashMap::<&Layout, FoundGrams>::default();
        for ordering in &shape.orderings {
            let found = match by_layout.entry(&ordering.layout) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(evidence.grams_in(&ordering.layout, watch)?),
            };
            if ordering.slots.is_sorted() {
                frequent.append(found.frequent.renumbered(&new_numbers, letters.blocks()));
            } else {
                found.frequent.each_gram(|gram| frequent.push_gram(&in_slot_order(gram, ordering, &new_numbers)));
            }
            for RareGram { gram, words } in &found.rare {
                words_having.entry(in_slot_order(gram, ordering, &new_numbers)).or_default().extend(words);
            }
        }
        let tolerance = evidence.tolerance();
        let mut rare = Rows::new(shape.slots.len(), letters.blocks());
        let mut witnesses = Vec::new();
        for (gram, mut words) in words_having {
            words.sort_unstable();
            words.dedup();
            if words.len() > tolerance {
                frequent.push_gram(&gram);
            } else {
                rare.push_gram(&gram);
                witnesses.push(words);
            }
        }
        Ok(Self { frequent: frequent.into(), rare: rare.into(), witnesses, tolerance })
    }

    /// Whether so few words have a gram in the box that it is banned.
    #[inline]
    pub fn bans(&self, region: &[u64]) -> bool {
        self.frequent.has_none_in(region) && self.tolerates(region)
    }

    /// Whether the rare grams in the box come from no more words than the tolerance.
    #[inline]
    pub fn tolerates(&self, region: &[u64]) -> bool {
        let mut exceptions: Vec<usize> = Vec::new();
        self.rare.all_grams(region, |gram| {
            for word in &self.witnesses[gram] {
                if let Err(place) = exceptions.binary_search(word) {
                    exceptions.insert(place, *word);
                }
            }
            exceptions.len() <= self.tolerance
        })
    }
}

/// A gram that was read from left to right, with each letter renumbered and put in its slot of the shape.
fn in_slot_order(gram: &[Letter], ordering: &Ordering, new_numbers: &[Letter]) -> Vec<Letter> {
    let mut placed = vec![0; gram.len()];
    for (&slot, &letter) in ordering.slots.iter().zip(gram) {
        placed[slot] = new_numbers[usize::from(letter)];
    }
    placed
}
