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
/// The prior on a weight is as wide as this, and wider by half the square of the weight that was guessed, times the share
/// of the gain that is left after the price. So a constraint that barely pays stays weak.
const LEAST_VARIANCE: f32 = 0.3;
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
            let urgency = family.urgency(&offer);
            if urgency < rival || urgency <= floor {
                let place = queue.partition_point(|other| other.urgency <= urgency);
                queue.insert(place, Waiting { urgency, family: index, offer });
                continue;
            }
            let score = urgency.min(family.score(&offer.constraint, Role::Weighted));
            if self.take(index, offer) {
                is_stale.fill(true);
                let top = best.map_or(score, |best| best.max(score));
                floor = if top < LAST_ROUND { 0.0 } else { DEPTH * top };
                best = Some(top);
            }
        }
        Ok(best)
    }

    /// Takes an offer if it is a ban or the model has room for it, and changes the expected counts to match.
    fn take(&mut self, family: usize, Offer { constraint, role, .. }: Offer) -> bool {
        let has_room = self.model.has_room_for(&constraint);
        let family = &mut self.families[family];
        let role = family.role_for(&constraint).unwrap_or(role);
        if !has_room {
            family.roles.retain(|role| role.is_ban());
            if !role.is_ban() {
                return false;
            }
        }
        let (observed, expected) = (family.observed.total(&constraint), family.expected.total(&constraint));
        let factor = ratio(family.trust * observed, family.trust * expected);
        let gain = Role::Weighted.gain(family.trust * observed, family.trust * expected);
        let share = (family.score(&constraint, Role::Weighted) / gain).max(0.0);
        let variance = f64::from(LEAST_VARIANCE + share * factor.ln().powi(2) / 2.0).min(VARIANCE);
        family.scope_cost = 0.0;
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
            self.model.add(chosen, -FIRST_SHARE * f64::from(factor.ln()), variance);
        } else {
            self.unmodelled.push(chosen);
        }
        true
    }
}
