//! One round of the search: the best offers are taken one by one, without fitting the weights in between.

use super::family::{Family, Offer};
use super::fit::VARIANCE;
use super::model::{Chosen, Model};
use super::sample::Sample;
use super::score::{Role, ratio};
use crate::{Result, Watch};

/// A round ends when scores fall to this share of its best, since by then the weights need fitting again.
const DEPTH: f32 = 0.25;
/// A round whose best is below this score takes all that is left.
pub const LAST_ROUND: f32 = 16.0;
/// The model's size is limited, so an offer that would enlarge it by a factor of e must be this much better again.
const GROWTH_HANDICAP: f32 = 3.0;
/// The constraints of a round overlap, so each starts with this share of the weight that would suit it alone.
const FIRST_SHARE: f64 = 0.7;

struct Waiting {
    urgency: f32,
    family: usize,
    offer: Offer,
}

pub struct Round<'a> {
    pub model: &'a mut Model,
    pub unmodelled: &'a mut Vec<Chosen>,
    pub families: &'a mut [Family],
    /// The words in which the expected counts were counted, unless they are exact.
    pub drawn: Option<Sample>,
}

impl Round<'_> {
    /// Goes through each family's offers, and gives the best score if any was taken. An offer is scored again when
    /// its turn comes, since those taken before it may have explained what it would.
    pub fn run(mut self, offers: Vec<Vec<Offer>>, watch: &Watch) -> Result<Option<f32>> {
        let mut queue = Vec::new();
        for (family, offers) in offers.into_iter().enumerate() {
            let waiting = |offer| Waiting { urgency: self.families[family].urgency(&offer), family, offer };
            queue.extend(offers.into_iter().map(waiting));
        }
        queue.sort_by(|a, b| a.urgency.total_cmp(&b.urgency));
        let mut is_stale = vec![false; self.families.len()];
        let mut best: Option<f32> = None;
        let mut floor = 0.0;
        while let Some(Waiting { family: index, offer, .. }) = queue.pop_if(|next| next.urgency > floor) {
            watch.check()?;
            let family = &mut self.families[index];
            if !family.roles.contains(&offer.role) {
                continue;
            }
            if std::mem::take(&mut is_stale[index]) {
                family.update(self.drawn.as_ref());
            }
            let offer = family.refine(offer);
            let rival = queue.last().map_or(floor, |next| next.urgency.max(floor));
            let mut urgency = family.urgency(&offer);
            // Growth takes long to find, so it is found only for an offer that leads.
            let growth = if urgency >= rival { self.model.growth(&offer.constraint) } else { None };
            if let Some(growth) = growth.filter(|_| !offer.role.is_ban()) {
                urgency /= 1.0 + GROWTH_HANDICAP * growth.ln().max(0.0);
            }
            if urgency < rival || urgency <= floor {
                let place = queue.partition_point(|other| other.urgency <= urgency);
                queue.insert(place, Waiting { urgency, family: index, offer });
                continue;
            }
            let score = urgency.min(family.score(&offer.constraint, Role::Weighted));
            if self.take(index, offer, growth.is_some()) {
                is_stale.fill(true);
                let top = best.map_or(score, |best| best.max(score));
                floor = if top < LAST_ROUND { 0.0 } else { DEPTH * top };
                best = Some(top);
            }
        }
        Ok(best)
    }

    /// Takes an offer if it is a ban or the model has room for it, and changes the expected counts to match.
    fn take(&mut self, family: usize, Offer { constraint, role, .. }: Offer, has_room: bool) -> bool {
        let family = &mut self.families[family];
        let role = family.role_for(&constraint).unwrap_or(role);
        if !has_room {
            family.roles.retain(|role| role.is_ban());
            if !role.is_ban() {
                return false;
            }
        }
        family.scope_cost = 0.0;
        let (observed, expected) = (family.observed.total(&constraint), family.expected.total(&constraint));
        let factor = ratio(family.trust * observed, family.trust * expected);
        match &mut self.drawn {
            None => family.expected.scale(&constraint, factor),
            Some(drawn) => {
                let lengths = drawn.lengths();
                drawn.reweigh(&constraint, family.observed.width, factor);
                drawn.restore_lengths(&lengths);
            }
        }
        let chosen = Chosen { constraint, role, observed, expected };
        if has_room {
            self.model.add(chosen, -FIRST_SHARE * f64::from(factor.ln()), VARIANCE);
        } else {
            self.unmodelled.push(chosen);
        }
        true
    }
}
