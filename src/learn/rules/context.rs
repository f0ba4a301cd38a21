//! Finding the target and context in which an effect gains most, by changing one slot at a time.

use super::draft::{Slots, UNATTESTED_COST, place_cost};
use super::effect::Effect;
use super::sites::{Action, Row};
use super::window::{LEFT, REACH, RIGHT, SLOTS, TARGET};
use crate::bits;
use crate::learn::inventory::{Choice, EDGE, Menu};

/// How many sites that gain are taken as examples to generalize from.
const EXAMPLES: usize = 3;
/// What it costs to let the boundary stand in for a class, as in `{C #}`.
const ALTERNATIVE_COST: f32 = 2.0;

/// Slots, and what they gain less what they cost.
pub type Fit = (Slots, f32);

pub struct Fitter<'a> {
    pub action: &'a Action<'a>,
    pub rows: Vec<Row>,
    pub menu: &'a Menu,
    /// What removing one error is worth.
    pub value: f32,
}

impl Fitter<'_> {
    /// The best fit that is reached from the most general rule, or from a few single examples.
    pub fn best(&self) -> Fit {
        let total = |sign: f32| self.rows.iter().map(|row| (sign * row.gain).max(0.0)).sum::<f32>();
        // Where losses far outnumber gains no one slot pays alone, so they are let in by degrees.
        let balance = (total(1.0) / total(-1.0).max(1.0)).min(1.0);
        let general = [balance, balance.sqrt(), 1.0]
            .into_iter()
            .fold((Slots::default(), 0.0), |fit, severity| self.climb(fit.0, severity));
        let gaining: Vec<&Row> = self.rows.iter().filter(|row| row.gain > 0.0).collect();
        let examples = gaining.iter().step_by(gaining.len().div_ceil(EXAMPLES).max(1));
        let specific = examples.flat_map(|row| [1, 2].map(|reach| self.climb(self.exactly(row, reach), 1.0)));
        specific.fold(general, |best, fit| if fit.1 > best.1 { fit } else { best })
    }

    /// What the best single condition on these rows would gain.
    pub fn promise(&self) -> f32 {
        self.step(&Slots::default(), 1.0).1
    }

    fn is_free(&self, slot: usize) -> bool {
        slot != TARGET || !matches!(self.action.effect, Effect::Insert(_))
    }

    fn exactly(&self, row: &Row, reach: usize) -> Slots {
        let near = |slot: usize| slot == TARGET || (slot - 1) % REACH < reach;
        std::array::from_fn(|slot| match row.window[slot] {
            column if column == self.action.beyond() || !near(slot) || !self.is_free(slot) => None,
            column if usize::from(column) == EDGE => Some(self.menu.edge()),
            column => Some(self.menu.only(column.into())),
        })
    }

    /// Climbs while some slot can be bettered. Losses count `severity` times.
    fn climb(&self, slots: Slots, severity: f32) -> Fit {
        let mut here = (slots, f32::NEG_INFINITY);
        loop {
            let next = self.step(&here.0, severity);
            if next.1 <= here.1 + 1e-2 + 1e-5 * next.1.abs() {
                return here;
            }
            here = next;
        }
    }

    /// The best change of one slot, which may be no change.
    fn step(&self, slots: &Slots, severity: f32) -> Fit {
        let worth = self.worth(slots, severity);
        let target = slots[TARGET].as_ref().map_or(self.menu.tier(), |target| &target.mask);
        let unattested = bits::count_shared(&self.action.unattested, target);
        let reach = |slot: usize| if slot == TARGET { UNATTESTED_COST * unattested as f32 } else { 0.0 };
        let cost =
            |slot: usize| reach(slot) + slots[slot].as_ref().map_or(0.0, |choice| place_cost(slot) + choice.cost);
        let total: f32 = (0..SLOTS).map(cost).sum();
        let (mut change, mut best) = (None, f32::NEG_INFINITY);
        // A target that takes in symbols without a result must be narrowed before anything else.
        let misfit = bits::meets(target, &self.action.unfit);
        let nearest_first = (0..REACH).flat_map(|step| [LEFT + step, RIGHT + step]).filter(|_| !misfit);
        for slot in [TARGET].into_iter().chain(nearest_first).filter(|&slot| self.is_free(slot)) {
            let (choice, score) = self.fill(slot, &worth[slot]);
            if score - (total - cost(slot)) > best {
                (change, best) = (Some((slot, choice)), score - (total - cost(slot)));
            }
        }
        let mut slots = slots.clone();
        if let Some((slot, choice)) = change {
            slots[slot] = choice;
        }
        (slots, best)
    }

    /// For each slot and column, what the rows gain that fit all other slots and have that column there.
    fn worth(&self, slots: &Slots, severity: f32) -> [Vec<f32>; SLOTS] {
        let beyond = usize::from(self.action.beyond());
        let misses: [Vec<u8>; SLOTS] = std::array::from_fn(|slot| {
            let fits = |column: usize| slots[slot].as_ref().is_none_or(|it| column < beyond && it.mask.has(column));
            (0..=beyond).map(|column| u8::from(!fits(column)) << slot).collect()
        });
        let mut worth: [Vec<f32>; SLOTS] = std::array::from_fn(|_| vec![0.0; beyond + 1]);
        for Row { window, gain } in &self.rows {
            let missed = misses.iter().zip(window).fold(0, |missed, (misses, &it)| missed | misses[usize::from(it)]);
            let gain = self.value * if *gain < 0.0 { severity * gain } else { *gain };
            if missed == 0 {
                worth.iter_mut().zip(window).for_each(|(worth, &column)| worth[usize::from(column)] += gain);
            } else if missed.is_power_of_two() {
                let slot = missed.trailing_zeros() as usize;
                worth[slot][usize::from(window[slot])] += gain;
            }
        }
        self.action.unattested.columns().for_each(|column| worth[TARGET][column] -= UNATTESTED_COST);
        // A rule must have a result for every symbol of its target, seen in this context or not.
        self.action.unfit.columns().for_each(|column| worth[TARGET][column] = -1e12);
        worth
    }

    /// The best condition for a slot, if any is better than none.
    fn fill(&self, slot: usize, worth: &[f32]) -> (Option<Choice>, f32) {
        let plain = slot == TARGET || self.action.effect.trigger() == Some(slot);
        let width = usize::from(self.action.beyond());
        let (mut choice, mut score) = if self.action.effect.trigger() == Some(slot) {
            self.menu.best_bundle(&worth[..width])
        } else {
            self.menu.best(&worth[..width], !plain)
        };
        if !plain && !choice.is_edge() && worth[EDGE] > ALTERNATIVE_COST {
            (choice.mask, choice.cost) = (choice.mask.with(EDGE), choice.cost + ALTERNATIVE_COST);
            score += worth[EDGE] - ALTERNATIVE_COST;
        }
        let (conditional, unconditional) = (score - place_cost(slot), worth.iter().sum());
        if conditional > unconditional { (Some(choice), conditional) } else { (None, unconditional) }
    }
}
