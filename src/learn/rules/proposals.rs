//! The most promising new rules at one stage of the derivations.

use super::cascade::Step;
use super::context::Fitter;
use super::draft::Draft;
use super::effect::Effect;
use super::sites::{Action, Sites};
use super::window::{RIGHT, TARGET};
use crate::function::Direction;
use crate::learn::inventory::{Choice, Inventory, Mask, Menu};
use crate::{Result, Watch};
use rayon::prelude::*;

const DIRECTIONS: [Option<Direction>; 2] = [Some(Direction::Rightward), Some(Direction::Leftward)];
/// How many tiers are screened for an effect, and how many of them are then searched.
const SCREENED_TIERS: usize = 150;
const SEARCHED_TIERS: usize = 3;
/// No rule costs less, so an effect that cannot gain this much is not tried.
const LEAST_COST: f32 = 5.0;

pub struct Proposer<'a> {
    pub inventory: &'a Inventory,
    pub menu: &'a Menu,
    /// What removing one error is worth.
    pub value: f32,
    /// How many errors a rule must be able to remove.
    pub least: f32,
    /// Whether effects may set or copy features.
    pub on_features: bool,
    pub watch: &'a Watch,
}

impl Proposer<'_> {
    /// Drafts with an estimate of what each saves, best first. Harmony may need a second round,
    /// so what the `known` rules copy is tried again.
    pub fn propose(&self, sites: &Sites, known: &[Step]) -> Result<Vec<(Draft, f32)>> {
        let mut effects = Effect::suggested(&sites.demand, self.inventory.alphabet());
        for Step { draft, .. } in known.iter().filter(|step| step.draft.effect.trigger().is_some()) {
            if effects.iter().all(|(effect, _)| *effect != draft.effect) {
                effects.push((draft.effect.clone(), sites.action(&draft.effect, self.inventory).most));
            }
        }
        effects.retain(|(_, gain)| *gain >= self.least && gain * self.value > LEAST_COST);
        effects.retain(|(effect, _)| self.on_features || !effect.is_on_features());
        let local = effects.par_iter().map(|(effect, _)| {
            self.watch.check()?;
            let action = sites.action(effect, self.inventory);
            Ok((self.fit(&action, None, None), action))
        });
        let (mut drafts, actions): (Vec<_>, Vec<_>) = local.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        drafts.extend(actions.iter().filter(|it| *it.effect == Effect::Delete).filter_map(|it| self.degemination(it)));
        // A direction or a tier is tried only where it could beat every plain rule.
        let best = drafts.iter().map(|draft| draft.1).fold(0.0, f32::max);
        let hopeful = actions.par_iter().zip(&effects).filter(|(_, (effect, gain))| {
            !matches!(effect, Effect::Insert(_)) && gain * self.value - effect.cost(self.inventory) - LEAST_COST > best
        });
        let distant = hopeful.map(|(action, _)| self.at_a_distance(action)).collect::<Result<Vec<_>>>()?;
        drafts.extend(distant.into_iter().flatten());
        drafts.retain(|draft| draft.1 > 0.0);
        drafts.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(drafts)
    }

    fn fitter<'b>(&'b self, action: &'b Action<'b>, tier: &Mask, targets: &Mask, way: Option<Direction>) -> Fitter<'b> {
        Fitter { action, rows: action.rows(tier, targets, way), menu: self.menu, value: self.value }
    }

    fn fit(&self, action: &Action<'_>, tier: Option<Choice>, direction: Option<Direction>) -> (Draft, f32) {
        let visible = tier.as_ref().map_or(self.inventory.all(), |tier| &tier.mask);
        self.filled(
            Draft { tier: tier.clone(), direction, ..Draft::bare(action.effect, self.inventory) },
            &self.fitter(action, visible, visible, direction),
        )
    }

    fn filled(&self, bare: Draft, fitter: &Fitter<'_>) -> (Draft, f32) {
        let (slots, score) = fitter.best();
        let saving = score - bare.cost(self.inventory);
        (Draft { slots, unattested: fitter.action.unattested.clone(), ..bare }, saving)
    }

    /// The best deletion of one of two identical neighbours, if more than one symbol shows it.
    fn degemination(&self, action: &Action<'_>) -> Option<(Draft, f32)> {
        let mut fitter = self.fitter(action, self.inventory.all(), self.inventory.all(), None);
        fitter.rows.retain(|row| row.window[TARGET] == row.window[RIGHT]);
        let mut shown = fitter.rows.iter().filter(|row| row.gain > 0.0).map(|row| row.window[TARGET]);
        let first = shown.next()?;
        shown
            .any(|other| other != first)
            .then(|| self.filled(Draft { twins: true, ..Draft::bare(action.effect, self.inventory) }, &fitter))
    }

    /// The best rules that feed themselves or read a tier.
    fn at_a_distance(&self, action: &Action<'_>) -> Result<Vec<(Draft, f32)>> {
        let (main, targets) = (action.main_target, &action.targets);
        let natural = self.menu.parts(3).iter().filter(|it| it.mask.has(main));
        let mut drafts = Vec::new();
        for direction in DIRECTIONS {
            if action.effect.direction().is_some_and(|only| Some(only) != direction) {
                continue;
            }
            let screen = |tier: Choice| {
                self.watch.check()?;
                let score = self.fitter(action, &tier.mask, targets, direction).promise() - tier.cost;
                Ok((tier, score))
            };
            let mut tiers =
                natural.clone().take(SCREENED_TIERS).map(|tier| screen(tier.clone())).collect::<Result<Vec<_>>>()?;
            if !self.inventory.alphabet().has_features() {
                tiers.push(self.grown(main, screen)?);
            }
            tiers.sort_by(|a, b| b.1.total_cmp(&a.1));
            let tiers = tiers.into_iter().take(SEARCHED_TIERS).map(|(tier, _)| Some(tier));
            drafts.extend([None].into_iter().chain(tiers).map(|tier| self.fit(action, tier, direction)));
        }
        Ok(drafts)
    }

    /// Without features, a tier is built up from the target, one symbol at a time.
    fn grown(&self, target: usize, screen: impl Fn(Choice) -> Result<(Choice, f32)>) -> Result<(Choice, f32)> {
        let mut best = screen(self.menu.only(target))?;
        loop {
            let others = self.menu.tier().difference(&best.0.mask);
            let wider = others.columns().map(|it| screen(self.menu.naming(&best.0.mask.with(it))));
            match wider.collect::<Result<Vec<_>>>()?.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some(wider) if wider.1 > best.1 => best = wider,
                _ => return Ok(best),
            }
        }
    }
}
