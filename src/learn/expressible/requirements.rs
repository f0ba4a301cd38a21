//! Chains that every word of a language has.
//!
//! Any such chain covers a part of the shortest word, so those parts are the first *candidates*. A *refuter* is a
//! word of the language that lacks a candidate, which is then widened just enough to cover a part of the refuter too.
//! With features, the candidate `<m>` and the refuter `an` give `<[+nasal]>` and `<[+sonorant]>`.

use super::chains::{Chain, Chains, Literal};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::Connective;
use crate::formula::ChainSlot;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

/// The steps charged for making one slot of a chain.
const SLOT_COST: usize = 64;

pub struct RequirementFinder<'a> {
    chains: &'a Chains<'a>,
    /// A shortest word of the language, and then the refuters so far.
    models: Vec<Chain>,
}

impl<'a> RequirementFinder<'a> {
    pub fn new(chains: &'a Chains<'a>, shortest_word: &[Symbol]) -> Self {
        Self { chains, models: vec![chains.model(shortest_word)] }
    }

    /// No requirement is longer than a shortest word.
    pub fn length_bound(&self) -> usize {
        self.models[0].len()
    }

    /// A shortest requirement of at most `most` slots that this model lacks.
    pub fn shortest_missing_from(&mut self, model: &[ChainSlot], most: usize) -> Result<Option<Chain>> {
        (1..=most.min(self.length_bound())).find_map(|length| self.of_length(model, length).transpose()).transpose()
    }

    /// A candidate that the model has is dropped, since the model has all wider ones too.
    fn of_length(&mut self, model: &[ChainSlot], length: usize) -> Result<Option<Chain>> {
        let mut seen = FxHashSet::default();
        let mut candidates = self.parts(&self.models[0], length)?;
        candidates.reverse();
        while let Some(candidate) = candidates.pop() {
            if self.chains.occurs(&candidate, model) || !seen.insert(candidate.clone()) {
                continue;
            }
            let Some(refuter) = self.refuter(&candidate)? else { return Ok(Some(candidate)) };
            let parts = self.parts(&self.models[refuter], length)?;
            candidates.extend(parts.iter().rev().filter_map(|part| self.chains.covering(&candidate, part)));
        }
        Ok(None)
    }

    /// The number of a word of the language that lacks the chain.
    fn refuter(&mut self, chain: &[ChainSlot]) -> Result<Option<usize>> {
        let chains = self.chains;
        chains.meter.spend(self.models.len() * chain.len() * self.length_bound())?;
        if let Some(known) = self.models.iter().position(|model| !chains.occurs(chain, model)) {
            return Ok(Some(known));
        }
        let ban = chains.formula(&Literal { is_required: false, chain: chain.to_vec() });
        let lacking = ban.minimal_automaton(chains.alphabet(), chains.meter.watch())?;
        let Some(word) = chains.product(chains.language, Connective::And, &lacking)?.shortest_word() else {
            return Ok(None);
        };
        self.models.push(chains.model(&word));
        Ok(Some(self.models.len() - 1))
    }

    /// A model's factors or distinct subsequences of one length.
    fn parts(&self, model: &[ChainSlot], length: usize) -> Result<Vec<Chain>> {
        if self.chains.setting.is_local() {
            self.chains.meter.spend(SLOT_COST * length * model.len())?;
            return Ok(model.windows(length).map(<[ChainSlot]>::to_vec).collect());
        }
        // Each subsequence with the end of its earliest occurrence.
        let mut parts = IndexMap::from([(Chain::new(), 0)]);
        for still_to_add in (0..length).rev() {
            for (part, end) in std::mem::take(&mut parts) {
                self.chains.meter.spend(SLOT_COST * length * (model.len() - end))?;
                for place in end..model.len().saturating_sub(still_to_add) {
                    parts.entry([&part[..], &model[place..=place]].concat()).or_insert(place + 1);
                }
            }
        }
        Ok(parts.into_keys().collect())
    }
}
