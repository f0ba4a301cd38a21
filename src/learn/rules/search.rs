//! The search for the shortest description: add the best rule at its best place, tidy, and learn each rule again.

use super::cascade::{Cascade, Rules};
use super::change::Change;
use super::changes::Changes;
use super::clues::Clues;
use super::costs;
use super::draft::Draft;
use super::effort::Effort;
use super::objective::is_shorter;
use super::place::View;
use super::proposals::propose;
use super::sounds::Sounds;
use super::tiers::promising_tiers;
use crate::{Result, Watch};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Search<'s> {
    pub effort: Effort<'s>,
    changes: Changes<'s>,
    /// The tiers that looked promising when they were last sought.
    tiers: RefCell<Vec<View>>,
}

/// Rules with a new one among them, and the length of their description.
struct Extension {
    rules: Rules,
    change: Change,
    length: f32,
}

impl<'s> Search<'s> {
    pub fn new(sounds: &'s Sounds, watch: &'s Watch) -> Self {
        Self { effort: Effort::new(watch), changes: Changes::new(sounds), tiers: RefCell::default() }
    }

    /// Adds rules while they pay, and then tries to do better without each of them.
    pub fn improved<'a>(&self, start: Cascade<'a>) -> Result<Cascade<'a>> {
        self.seek_tiers(&start)?;
        let mut best = self.grown(self.tidied(start)?, f32::INFINITY)?;
        if self.seek_tiers(&best)? {
            best = self.grown(best, f32::INFINITY)?;
        }
        // A rule that was learned before the others has been shaped by errors that are theirs.
        let (mut index, mut unchanged) = (0, 0);
        while unchanged < best.rules.len() && self.effort.may_polish() {
            index %= best.rules.len();
            match self.relearned(&best, index)? {
                Some(better) => (best, unchanged) = (better, 0),
                None => unchanged += 1,
            }
            index += 1;
        }
        Ok(best)
    }

    /// Starts afresh a few times, each time with another choice among the best first rules, and keeps what is best.
    pub fn restarted<'a>(&self, mut best: Cascade<'a>) -> Result<Cascade<'a>> {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..costs::RESTARTS {
            if best.rules.len() < 2 || !self.effort.may_restart() {
                break;
            }
            let mut rival = best.with(Rules::new())?;
            loop {
                let mut extensions = self.extensions(&rival, None)?;
                let mut changes = FxHashSet::default();
                extensions.retain(|extension| changes.insert(extension.change.clone()));
                extensions.truncate(costs::RESTART_CHOICES);
                let Some(chosen) = extensions.choose(&mut random) else { break };
                rival = self.tidied(rival.with(chosen.rules.clone())?)?;
            }
            rival = self.improved(rival)?;
            if is_shorter(rival.total(), best.total()) {
                best = rival;
            }
        }
        Ok(best)
    }

    /// Searches on as if the data were free of errors, with each form standing for `weight`. The objective then says
    /// whether that was so.
    pub fn cleaned<'a>(&self, cascade: Cascade<'a>, weight: f32) -> Result<Cascade<'a>> {
        if costs::EDIT * weight <= cascade.price {
            return Ok(cascade);
        }
        let mut strict = cascade.at_price(costs::EDIT * weight)?;
        if strict.length.edits > 0.0 {
            strict = self.improved(strict)?;
        }
        strict = self.restarted(strict)?;
        Ok(if is_shorter(strict.length.in_all(weight), cascade.length.in_all(weight)) { strict } else { cascade })
    }

    /// Adds rules while they pay, and while a description shorter than `to_beat` could still come of it.
    pub fn grown<'a>(&self, mut cascade: Cascade<'a>, to_beat: f32) -> Result<Cascade<'a>> {
        while cascade.length.grammar + costs::RULE < to_beat {
            let Some(best) = self.extensions(&cascade, None)?.into_iter().next() else { break };
            cascade = self.tidied(cascade.with(best.rules)?)?;
        }
        Ok(cascade)
    }

    /// Whether there are new ones.
    fn seek_tiers(&self, cascade: &Cascade<'_>) -> Result<bool> {
        let mut found = promising_tiers(&Clues::new(cascade, cascade.rules.len(), &self.effort)?);
        let mut tiers = self.tiers.borrow_mut();
        found.retain(|tier| !tiers.contains(tier));
        let has_new = !found.is_empty();
        tiers.splice(..0, found);
        tiers.truncate(costs::TIER_TARGETS);
        Ok(has_new)
    }

    /// A shorter description without one rule, or without it and another that does something like it.
    fn relearned<'a>(&self, best: &Cascade<'a>, index: usize) -> Result<Option<Cascade<'a>>> {
        let old = &best.rules[index];
        let is_related = |other: &usize| *other != index && self.are_related(best, index, *other);
        let related: Vec<usize> = (0..best.rules.len()).filter(is_related).collect();
        let mut removals = vec![vec![index]];
        removals.extend(related.iter().filter(|&&other| other > index).map(|&other| vec![index, other]));
        if related.len() > 1 {
            removals.push([&[index], &related[..]].concat());
        }
        for removed in removals {
            let kept = (0..best.rules.len()).filter(|it| !removed.contains(it)).map(|it| best.rules[it].clone());
            let without = best.with(kept.collect())?;
            let stage = index - removed.iter().filter(|&&other| other < index).count();
            let extensions = self.extensions(&without, Some(stage))?;
            let is_new = |it: &&Extension| !it.rules.iter().all(|rule| best.rules.contains(rule));
            let first = extensions.first().filter(is_new);
            let is_other =
                |it: &&Extension| it.change != old.effect.change && first.is_none_or(|first| first.change != it.change);
            for extension in first.into_iter().chain(extensions.iter().filter(is_new).find(is_other)) {
                let rival = self.grown(self.tidied(best.with(extension.rules.clone())?)?, best.total())?;
                if is_shorter(rival.total(), best.total()) {
                    return Ok(Some(rival));
                }
            }
        }
        Ok(None)
    }

    /// Whether two rules make the same change, or one mostly changes forms that the other does.
    fn are_related(&self, cascade: &Cascade<'_>, first: usize, second: usize) -> bool {
        let changes = |rule: usize, pair| cascade.forms(rule).get(pair) != cascade.forms(rule + 1).get(pair);
        let count = |holds: &dyn Fn(usize) -> bool| (0..cascade.misses.len()).filter(|&pair| holds(pair)).count();
        let both = count(&|pair| changes(first, pair) && changes(second, pair));
        let fewest = count(&|pair| changes(first, pair)).min(count(&|pair| changes(second, pair)));
        cascade.rules[first].effect.change == cascade.rules[second].effect.change || 2 * both > fewest
    }

    /// The ways to add a rule that shorten the description, best first. Rules are sought in the final forms and in
    /// the inputs, where contexts that later rules destroy can still be seen; failing those, at every stage between.
    fn extensions(&self, cascade: &Cascade<'_>, likely_stage: Option<usize>) -> Result<Vec<Extension>> {
        let last = cascade.rules.len();
        let mut first_stages: Vec<usize> = [0, last].into_iter().chain(likely_stage).collect();
        first_stages.sort_unstable();
        first_stages.dedup();
        let other_stages = (1..last).filter(|_| likely_stage.is_none()).collect();
        let least = costs::LEAST_SHARE * cascade.length.edits * cascade.price;
        let mut found = Vec::new();
        for stages in [first_stages, other_stages] {
            for stage in stages.into_iter().rev() {
                if cascade.length.edits > 0.0 && !self.effort.is_exhausted() {
                    found.extend(self.extensions_at(cascade, stage, least)?);
                }
            }
            found.retain(|it: &Extension| is_shorter(it.length, cascade.total() - least));
            if !found.is_empty() {
                break;
            }
        }
        found.sort_by(|a, b| a.length.total_cmp(&b.length));
        Ok(found)
    }

    fn extensions_at(&self, cascade: &Cascade<'_>, stage: usize, least: f32) -> Result<Vec<Extension>> {
        let clues = Clues::new(cascade, stage, &self.effort)?;
        self.effort.spend(costs::STEPS_PER_SITE * cascade.data.inputs.size())?;
        let views = [&cascade.sounds.views[..], &self.tiers.borrow()].concat();
        let proposals = propose(&clues, &views, least, &self.changes, &self.effort)?;
        let mut drafts: Vec<Draft> = Vec::new();
        for proposal in proposals {
            // Sites are weighed one by one, so a rule that feeds itself looks worse than it is, or seems to need more.
            drafts.extend(proposal.draft.redirected());
            drafts.push(proposal.draft);
        }
        let extension = |draft: Draft| {
            let change = draft.effect.change.clone();
            let mut rules = cascade.rules.clone();
            rules.insert(stage, Rc::new(draft));
            Ok(Extension { length: cascade.weigh(&rules)?, rules, change })
        };
        drafts.into_iter().map(extension).collect()
    }

    /// Drops, simplifies and moves rules while that shortens the description.
    pub fn tidied<'a>(&self, mut cascade: Cascade<'a>) -> Result<Cascade<'a>> {
        let (mut index, mut unchanged) = (0, 0);
        while unchanged < cascade.rules.len() && !self.effort.is_exhausted() {
            index %= cascade.rules.len();
            match self.shortest(&cascade, rewordings(&cascade, index))? {
                Some(rules) => (cascade, unchanged) = (cascade.with(rules)?, 0),
                None => (index, unchanged) = (index + 1, unchanged + 1),
            }
        }
        Ok(cascade)
    }

    /// Drops the rules that do not pay for themselves, and broadens those that are needlessly narrow.
    pub fn pruned<'a>(&self, mut cascade: Cascade<'a>) -> Result<Cascade<'a>> {
        for index in (0..cascade.rules.len()).rev() {
            let mut others = cascade.rules.clone();
            others.remove(index);
            let broadened = cascade.rules[index].broadened(cascade.sounds).into_iter();
            let in_place = |draft| [&others[..index], &[Rc::new(draft)], &others[index..]].concat();
            let rivals = [others.clone()].into_iter().chain(broadened.map(in_place)).collect();
            if let Some(rules) = self.shortest(&cascade, rivals)? {
                cascade = cascade.with(rules)?;
            }
        }
        Ok(cascade)
    }

    /// The first of the shortest rivals, if it beats the cascade.
    fn shortest(&self, cascade: &Cascade<'_>, rivals: Vec<Rules>) -> Result<Option<Rules>> {
        let (mut best, mut to_beat) = (None, cascade.total());
        for rules in rivals {
            let length = cascade.weigh(&rules)?;
            if is_shorter(length, to_beat) {
                (best, to_beat) = (Some(rules), length);
            }
        }
        Ok(best)
    }
}

/// The rules with one of them dropped, simplified, turned or moved.
fn rewordings(cascade: &Cascade<'_>, index: usize) -> Vec<Rules> {
    let mut others = cascade.rules.clone();
    let rule = others.remove(index);
    let placed = |rule: Rc<Draft>, at: usize| [&others[..at], &[rule], &others[at..]].concat();
    let mut variants = rule.simplified(cascade.sounds);
    let has_misses = cascade.length.edits > 0.0;
    if has_misses || rule.direction.is_some() {
        variants.extend(rule.redirected());
    }
    let mut rivals = vec![others.clone()];
    rivals.extend(variants.into_iter().map(|variant| placed(Rc::new(variant), index)));
    if has_misses {
        rivals.extend((0..=others.len()).filter(|&at| at != index).map(|at| placed(rule.clone(), at)));
    }
    rivals
}
