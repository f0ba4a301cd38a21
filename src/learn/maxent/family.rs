//! A family of candidates: all constraints with one scope and one span, and the counts by which they are scored.

use super::constraint::{Constraint, Scope};
use super::grid::{Grid, add, cells, stride};
use super::sample::Sample;
use super::score::{Role, as_exceptions};
use crate::learn::inventory::{Choice, EDGE, Menu};
use std::sync::Arc;

/// The most times that each slot is chosen afresh.
const MOST_SWEEPS: usize = 4;
/// A rough candidate is hoped to gain this many times more once its slots are refined.
const HOPE: f32 = 1.5;
/// How many rough candidates a family offers in a round.
const LOCAL_OFFERS: usize = 3_000;
const DISTANT_OFFERS: usize = 30;
/// A ban is as urgent as a weighted constraint that scores this many times more.
const BAN_PRECEDENCE: f32 = 3.0;
/// Rough candidates are made of at most this many classes.
const MOST_ROUGH_CLASSES: usize = 200;

/// A candidate, with its score or the score that it is hoped to reach.
pub struct Offer {
    pub constraint: Constraint,
    pub role: Role,
    pub score: f32,
}

pub struct Family {
    pub scope: Scope,
    pub span: usize,
    menu: Arc<Menu>,
    pub observed: Grid,
    pub expected: Grid,
    /// The observed counts as they weigh against a strict ban.
    exceptions: Grid,
    /// What a count is worth as evidence: less than 1 if words are repeated, or the expected counts are from a sample.
    pub trust: f32,
    /// The roles that its candidates may have, the preferred one first.
    pub roles: Vec<Role>,
    /// What naming the scope costs. A grammar names it once, so it is free after the first of the family.
    pub scope_cost: f32,
    /// Its only member, if it has no other.
    only: Option<Constraint>,
}

impl Family {
    pub fn new(scope: Scope, span: usize, menu: Arc<Menu>, sample: &Sample, width: usize) -> Self {
        let observed = Grid::count(sample, &scope, span, width);
        let scope_cost = scope.cost();
        Self {
            scope,
            scope_cost,
            span,
            menu,
            observed,
            expected: Grid::default(),
            exceptions: Grid::default(),
            trust: 1.0,
            roles: vec![Role::Weighted],
            only: None,
        }
    }

    pub fn of_one_ban(ban: Constraint, menu: Arc<Menu>, sample: &Sample, width: usize) -> Self {
        let family = Self::new(ban.scope.clone(), ban.span(), menu, sample, width);
        Self { roles: vec![Role::Ban], only: Some(ban), ..family }
    }

    fn observed_for(&self, role: Role) -> &Grid {
        if role == Role::Ban { &self.exceptions } else { &self.observed }
    }

    pub fn score(&self, constraint: &Constraint, role: Role) -> f32 {
        let [observed, expected] =
            [self.observed_for(role), &self.expected].map(|grid| self.trust * grid.total(constraint));
        let cost = constraint.slots.iter().fold(self.scope_cost, |cost, slot| cost + slot.cost);
        role.gain(observed, expected) - role.price(self.span) * cost
    }

    /// The preferred role in which a constraint pays for itself.
    pub fn role_for(&self, constraint: &Constraint) -> Option<Role> {
        let has_edge = constraint.slots.iter().any(Choice::is_edge);
        let mut roles = self.roles.iter().copied().filter(|&role| role != Role::LooseBan || !has_edge);
        roles.find(|&role| self.score(constraint, role) > 0.0)
    }

    /// Lets its candidates be bans too.
    pub fn seek_bans(&mut self) {
        if self.only.is_some() {
            return;
        }
        let is_loose = self.scope != Scope::Word && self.span <= 2;
        self.roles.splice(..0, [Role::Ban].into_iter().chain(is_loose.then_some(Role::LooseBan)));
    }

    /// Counts the expected violations in drawn words, if there are any. A grid of pairs is then made to expect each
    /// symbol as often as it occurs, as the next fitting will. Otherwise what a penalty has taken from a symbol
    /// would be given back by a pointless reward.
    pub fn update(&mut self, drawn: Option<&Sample>) {
        if let Some(drawn) = drawn {
            self.expected = Grid::count(drawn, &self.scope, self.span, self.observed.width);
        }
        if self.span == 2 && self.only.is_none() {
            let columns: Vec<usize> = self.menu.tier().with(EDGE).columns().collect();
            self.expected.balance(&self.observed, &columns);
        }
        if self.roles.contains(&Role::Ban) {
            let cells = self.observed.counts.iter().zip(&self.expected.counts);
            let counts = cells.map(|(&observed, &expected)| as_exceptions(observed, expected)).collect();
            self.exceptions = Grid { width: self.observed.width, counts };
        }
    }

    /// Gives each slot in turn the class that scores best, until none changes.
    pub fn refine(&self, Offer { mut constraint, role, .. }: Offer) -> Offer {
        let (width, slots) = (self.observed.width, constraint.slots.len());
        let mut unchanged = 0;
        let sweeps = if self.only.is_some() { 0 } else { MOST_SWEEPS };
        for slot in (0..slots).cycle().take(sweeps * slots) {
            let others = cells(&constraint, width, Some(slot));
            let stride = stride(&constraint, slot, width);
            let [observed, expected] =
                [self.observed_for(role), &self.expected].map(|grid| grid.by_column(&others, stride));
            let present = &constraint.slots[slot];
            let total = |counts: &[f32]| self.trust * present.mask.columns().map(|column| counts[column]).sum::<f32>();
            let rates = role.rates(total(&observed), total(&expected));
            let worth =
                observed.iter().zip(&expected).map(|(&o, &e)| rates.gain(o, e) * self.trust / role.price(self.span));
            let (best, _) = self.menu.best(&worth.collect::<Vec<_>>(), allows_edge(role, slot, slots));
            unchanged = if best.mask == present.mask { unchanged + 1 } else { 0 };
            constraint.slots[slot] = best;
            if unchanged == slots {
                break;
            }
        }
        Offer { score: self.score(&constraint, role), constraint, role }
    }

    /// For each role, the most hopeful of the *rough* candidates, whose slots are single symbols or labels.
    pub fn offers(&self) -> Vec<Offer> {
        let Some(ban) = &self.only else {
            return self.roles.iter().flat_map(|&role| self.rough_offers(role)).collect();
        };
        vec![Offer { constraint: ban.clone(), role: Role::Ban, score: self.score(ban, Role::Ban) }]
    }

    fn rough_offers(&self, role: Role) -> Vec<Offer> {
        let count = if self.scope == Scope::Word { LOCAL_OFFERS } else { DISTANT_OFFERS };
        let edge = self.menu.edge();
        let classes = self.menu.up_to(1).iter().take(MOST_ROUGH_CLASSES).chain([&edge]);
        let classes = classes.map(|class| (class, class.mask.columns().collect())).collect();
        let blank = Constraint { scope: self.scope.clone(), slots: Vec::new() };
        let mut walk = RoughWalk { family: self, role, classes, slots: Vec::new(), found: Vec::new() };
        walk.extend(&self.observed_for(role).counts, &self.expected.counts, self.scope_cost);
        walk.found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let offer = |(score, slots): (f32, Vec<&Choice>)| Offer {
            constraint: Constraint { slots: slots.into_iter().cloned().collect(), ..blank.clone() },
            role,
            score,
        };
        let mut offers: Vec<Offer> = walk.found.into_iter().take(count).map(offer).collect();
        if self.scope == Scope::Word && self.span == 2 {
            let doubled = |class: &Choice| Constraint { scope: Scope::Doubled, slots: vec![class.clone()] };
            let scored = |constraint| Offer { score: self.score(&constraint, role), constraint, role };
            offers.extend(self.menu.up_to(1).iter().map(doubled).map(scored).filter(|offer| offer.score > 0.0));
        }
        offers
    }

    /// How soon an offer should be taken. A ban that pays goes well before the weighted constraints that it
    /// resembles, or they would explain its gap first.
    pub fn urgency(&self, offer: &Offer) -> f32 {
        if offer.role.is_ban() && offer.score > 0.0 {
            BAN_PRECEDENCE * self.score(&offer.constraint, Role::Weighted)
        } else {
            offer.score
        }
    }
}

fn allows_edge(role: Role, slot: usize, slots: usize) -> bool {
    role != Role::LooseBan && slots > 1 && (slot == 0 || slot == slots - 1)
}

/// Goes through the rough candidates slot by slot, adding up the grid along one axis at a time.
struct RoughWalk<'a> {
    family: &'a Family,
    role: Role,
    /// Each with its columns.
    classes: Vec<(&'a Choice, Vec<usize>)>,
    slots: Vec<&'a Choice>,
    found: Vec<(f32, Vec<&'a Choice>)>,
}

impl RoughWalk<'_> {
    /// The counts are those of the cells that begin with the slots so far, which cost `cost`.
    fn extend(&mut self, observed: &[f32], expected: &[f32], cost: f32) {
        let allows_edge = allows_edge(self.role, self.slots.len(), self.family.span);
        let choices = self.classes.len() - usize::from(!allows_edge);
        if self.slots.len() + 1 == self.family.span {
            return self.finish(observed, expected, cost, choices);
        }
        let size = observed.len() / self.family.observed.width;
        for index in 0..choices {
            let (class, columns) = &self.classes[index];
            let [observed, expected] = [observed, expected].map(|counts| {
                let mut totals = vec![0.0; size];
                columns.iter().for_each(|column| add(&mut totals, &counts[column * size..]));
                totals
            });
            let cost = cost + class.cost;
            self.slots.push(class);
            self.extend(&observed, &expected, cost);
            self.slots.pop();
        }
    }

    /// Keeps the best last slot.
    fn finish(&mut self, observed: &[f32], expected: &[f32], cost: f32, choices: usize) {
        let (role, trust) = (self.role, self.family.trust);
        let mut best = (0.0, None);
        for (class, columns) in &self.classes[..choices] {
            let total = |counts: &[f32]| trust * columns.iter().map(|&column| counts[column]).sum::<f32>();
            let (observed, expected) = (total(observed), total(expected));
            let price = role.price(self.family.span) * (cost + class.cost);
            // No gain exceeds (O − E)² / E, which spares most logarithms.
            if HOPE * (observed - expected).powi(2) > (best.0 + price) * expected {
                let hope = HOPE * role.gain(observed, expected) - price;
                if hope > best.0 {
                    best = (hope, Some(*class));
                }
            }
        }
        if let (hope, Some(last)) = best {
            self.found.push((hope, self.slots.iter().copied().chain([last]).collect()));
        }
    }
}
