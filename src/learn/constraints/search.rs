//! The greedy search: take the ban that gains most, refit, and drop the bans that no longer pay.

use super::ban::{Ban, Scope};
use super::chance::Knowledge;
use super::harmony::harmonies;
use super::model::Model;
use super::placement::Placement;
use super::requirements::{counted_classes, required_classes};
use super::sample::Sample;
use super::sources::Source;
use super::terms::{KIND_COST, Terms};
use crate::learn::inventory::{Choice, Inventory, Menu};
use crate::{Result, Watch};
use rayon::prelude::*;

/// A round ends when the best offer left is worth less than this share of the first: the tables are stale by then.
const STALE: f32 = 0.25;
/// How many offers are weighed exactly in a round.
const WEIGHED: usize = 400;
const MAX_ROUNDS: usize = 40;

pub struct Search<'a> {
    inventory: &'a Inventory,
    /// The classes of the whole word.
    menu: Menu,
    model: Model<'a>,
    bans: Vec<Ban>,
    watch: &'a Watch,
}

impl<'a> Search<'a> {
    pub fn new(inventory: &'a Inventory, sample: &'a Sample, watch: &'a Watch) -> Self {
        let menu = inventory.menu(inventory.all(), !inventory.alphabet().has_features());
        Self { inventory, menu, model: Model::new(sample), bans: Vec::new(), watch }
    }

    pub fn bans(&mut self) -> Result<Vec<Ban>> {
        self.watch.check()?;
        let requirements = required_classes(&self.model, &self.menu);
        self.watch.check()?;
        requirements.iter().for_each(|ban| self.model.impose(ban));
        self.bans = requirements;
        self.excuse_rare_syllables();
        let stages = Source::stages(self.inventory, self.model.sample);
        let passes = [false, true].into_iter().flat_map(|noisy| stages.iter().map(move |stage| (noisy, stage)));
        for (done, (noisy, (knowledge, sources))) in (0..).zip(passes) {
            self.watch.progress("learning constraints", done, 2 * stages.len() as u64);
            let terms = match (noisy, sources.iter().all(Source::is_distant)) {
                (false, false) => Terms::STRICT,
                (false, true) => Terms::DISTANT,
                (true, false) if self.model.exceptions(None) < Terms::NOISY.budget => Terms::NOISY,
                (true, _) => continue,
            };
            let mut sources = sources.clone();
            for _ in 0..MAX_ROUNDS {
                if !self.round(&mut sources, *knowledge, terms)? {
                    break;
                }
            }
        }
        self.widen_distant_bans()?;
        self.complete_harmony()?;
        let weighed = self.bans.len();
        for ban in counted_classes(&self.model, &self.menu, &self.bans) {
            self.model.impose(&ban);
            self.bans.push(ban);
        }
        self.prune(weighed)?;
        let placing = self.placing_bans()?;
        Ok([std::mem::take(&mut self.bans), placing].concat())
    }

    /// The bans on where the first required class that has any may stand.
    fn placing_bans(&self) -> Result<Vec<Ban>> {
        let Self { inventory, ref bans, watch, .. } = *self;
        let placement = Placement { inventory, sample: self.model.sample, bans, watch };
        let mut found = bans.iter().filter_map(Ban::required_class).map(|it| placement.bans_around(&it, &self.menu));
        found.find(|bans| !bans.as_ref().is_ok_and(Vec::is_empty)).unwrap_or(Ok(Vec::new()))
    }

    /// A plain class wins over a wider one that explains only a little more, and what it leaves is too little
    /// for a ban of its own. That remainder need only pay for the longer name.
    fn widen_distant_bans(&mut self) -> Result<()> {
        self.model.refit(Knowledge::Pairs);
        for index in 0..self.bans.len() {
            let wider = self.bans[index].widenings(self.inventory, &self.menu);
            let gains = wider.into_par_iter().map(|ban| {
                self.watch.check()?;
                // Exceptions must be as rare as those of a local ban, or every ban would creep outward.
                let cost = (ban.cost - self.bans[index].cost).max(0.0) + KIND_COST;
                Ok((self.model.gain(&Ban { cost, charge: Terms::STRICT.charge, ..ban.clone() }), ban))
            });
            let gains = gains.collect::<Result<Vec<_>>>()?.into_iter().filter(|(gain, _)| *gain > 0.0);
            if let Some((_, ban)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) {
                self.model.impose(&ban);
                self.bans[index] = ban;
            }
        }
        Ok(())
    }

    /// Comes after the ordinary bans, so that a harmony with lawful gaps, which they describe exactly, gains nothing.
    fn complete_harmony(&mut self) -> Result<()> {
        let offers = harmonies(self.inventory, self.model.sample, &self.menu);
        if !offers.is_empty() {
            self.model.refit(Knowledge::Pairs);
            let offers = offers.into_iter().map(|ban| (self.merit(&ban), ban)).map(|(merit, ban)| (ban, merit));
            self.take_best(offers.collect(), Terms::HARMONY)?;
        }
        Ok(())
    }

    /// Where hiatus, clusters or final consonants are rare but follow a pattern, keeps them from being
    /// banned a few at a time, each part with too few exceptions to show the pattern.
    fn excuse_rare_syllables(&mut self) {
        self.model.refit(Knowledge::Symbols);
        let (word, vowels) = (Choice::listed(self.menu.tier().clone(), 0.0), &self.model.sample.vowels);
        let kinds =
            [vowels.clone(), self.inventory.consonants(), self.menu.edge().mask].map(|mask| Choice::listed(mask, 0.0));
        for pair in kinds.iter().flat_map(|first| kinds.clone().map(|second| vec![first.clone(), second])) {
            let ban =
                Ban { scope: Scope::Tier(word.clone()), chains: vec![pair], cost: 0.0, charge: Terms::STRICT.charge };
            if self.model.gain(&ban) > 0.0 {
                self.model.excuse_pattern(&ban, &self.menu);
            }
        }
    }

    /// After the bans, the strongest pairs of vowels or of consonants that are avoided, but too often met to ban.
    pub fn tendencies(mut self) -> Result<Vec<Ban>> {
        let vowels = self.model.sample.vowels.clone();
        let tiers = [vowels, self.inventory.consonants()].into_iter().filter(|tier| tier.count() > 1);
        let mut sources = tiers.map(|tier| Source::Tier { tier: self.menu.naming(&tier), window: 2 }).collect();
        self.round(&mut sources, Knowledge::Pairs, Terms::TENDENCY)?;
        Ok(self.bans)
    }

    /// Takes the best offers of the sources and forgets the sources that have none. Says whether anything changed.
    fn round(&mut self, sources: &mut Vec<Source>, knowledge: Knowledge, terms: Terms) -> Result<bool> {
        self.model.refit(knowledge);
        let offers = sources.par_iter().map(|source| {
            self.watch.check()?;
            Ok(source.offers(self.inventory, &self.model, terms))
        });
        let offers: Vec<Vec<(Ban, f32)>> = offers.collect::<Result<_>>()?;
        let mut fruitful = offers.iter().map(|offers| !offers.is_empty());
        sources.retain(|_| fruitful.next().unwrap_or(false));
        let mut offers: Vec<(Ban, f32)> = offers.into_iter().flatten().collect();
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        offers.truncate(WEIGHED);
        offers.par_iter_mut().try_for_each(|(ban, merit)| self.watch.check().map(|()| *merit = self.merit(ban)))?;
        self.take_best(offers, terms)
    }

    fn merit(&self, ban: &Ban) -> f32 {
        self.model.gain(ban) * ban.plainness(self.model.sample)
    }

    /// Gains only fall as bans are added, so an offer is weighed again only when it comes to the top.
    fn take_best(&mut self, mut offers: Vec<(Ban, f32)>, terms: Terms) -> Result<bool> {
        offers.reverse();
        offers.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut floor = None;
        while let Some((ban, _)) = offers.pop().filter(|offer| offer.1 > floor.unwrap_or(0.0)) {
            self.watch.check()?;
            let merit = self.merit(&ban);
            let place = offers.partition_point(|offer| offer.1 <= merit);
            if place < offers.len() {
                offers.insert(place, (ban, merit));
            } else if merit > floor.unwrap_or(0.0) && self.model.exceptions(Some(&ban)) <= terms.budget {
                if self.model.excuse_short_words(&ban)
                    || self.model.chance.knowledge < Knowledge::Pairs && self.model.excuse_pattern(&ban, &self.menu)
                {
                    return Ok(true);
                }
                floor.get_or_insert(merit * STALE);
                self.model.impose(&ban);
                self.bans.push(ban);
            }
        }
        Ok(floor.is_some())
    }

    /// Drops, weakest first, the bans whose work later ones have taken over.
    /// Those after the first `weighed` were judged on whole words, and stay.
    fn prune(&mut self, weighed: usize) -> Result<()> {
        let mut gains: Vec<(usize, f32)> =
            self.bans[..weighed].iter().map(|ban| self.model.own_gain(ban)).enumerate().collect();
        gains.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut kept = vec![true; self.bans.len()];
        for (index, _) in gains.into_iter().take_while(|(_, gain)| *gain <= 0.0) {
            self.watch.check()?;
            let ban = &self.bans[index];
            // A required class is worth stating even where the bans imply it, but not beside a required pair of it.
            let is_spare = if ban.is_requirement() {
                self.bans.iter().any(|other| other.requires_as_much_as(ban))
            } else {
                self.model.own_gain(ban) <= 0.0
            };
            if is_spare {
                kept[index] = false;
                self.model.impose_only(self.bans.iter().zip(&kept).filter(|(_, kept)| **kept).map(|(ban, _)| ban));
            }
        }
        let mut kept = kept.into_iter();
        self.bans.retain(|_| kept.next().unwrap_or(true));
        Ok(())
    }
}
