//! Which orders of the rules are crucial, and why.

use super::solution::Solution;
use crate::alphabet::Symbol;
use crate::{Result, Watch};

/// How an earlier rule stands to a later one, in the usual terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interaction {
    /// It makes the later rule apply.
    Feeds,
    /// It keeps the later rule from applying.
    Bleeds,
    /// The later rule would make it apply, but comes too late.
    Counterfeeding,
    /// The later rule would keep it from applying, but comes too late.
    Counterbleeding,
    /// Both apply in either order, to different effect.
    Other,
}

/// Rules count from 0.
pub struct Order {
    pub earlier: usize,
    pub later: usize,
    pub interaction: Interaction,
    /// The row and column of a form that shows it.
    pub cell: (usize, usize),
    /// What that form would be with the later rule moved before the earlier one, if anything.
    pub otherwise: Option<Vec<Symbol>>,
}

/// What the rules make of a form in some order.
pub struct Run {
    pub result: Option<Vec<Symbol>>,
    /// By the rules' own numbers.
    pub applies: Vec<bool>,
}

impl Solution {
    pub fn run(&self, underlying: &[Symbol], order: impl IntoIterator<Item = usize>) -> Run {
        let mut applies = vec![false; self.rules.len()];
        let mut result = order.into_iter().try_fold(underlying.to_vec(), |form, rule| {
            let next = self.rules[rule].apply(&form).ok();
            applies[rule] = next.as_ref() != Some(&form);
            next
        });
        result.iter_mut().for_each(|form| form.retain(|&symbol| Some(symbol) != self.boundary));
        Run { result, applies }
    }

    /// An order is crucial if one of these cells goes wrong whichever of the two rules is moved past the other.
    /// Otherwise the fault may lie with a rule between them.
    pub(super) fn crucial_orders(&self, cells: &[(usize, usize)], watch: &Watch) -> Result<Vec<Order>> {
        let count = self.rules.len();
        let moved = |rule: usize, to: usize| {
            let mut order: Vec<usize> = (0..count).filter(|&other| other != rule).collect();
            order.insert(to, rule);
            order
        };
        let mut orders: Vec<Order> = Vec::new();
        for &cell in cells {
            let Some(underlying) = self.underlying(cell.0, cell.1) else { continue };
            let actual = self.run(&underlying, 0..count);
            for (earlier, later) in (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later))) {
                let is_known = orders.iter().any(|order| (order.earlier, order.later) == (earlier, later));
                if is_known || !(actual.applies[earlier] || actual.applies[later]) {
                    continue;
                }
                watch.check()?;
                let swapped = self.run(&underlying, moved(later, earlier));
                let takes_part = |rule: usize| actual.applies[rule] || swapped.applies[rule];
                if swapped.result != actual.result
                    && takes_part(earlier)
                    && takes_part(later)
                    && self.run(&underlying, moved(earlier, later)).result != actual.result
                {
                    let change = |rule: usize| (actual.applies[rule], swapped.applies[rule]);
                    let interaction = match (change(earlier), change(later)) {
                        (_, (true, false)) => Interaction::Feeds,
                        (_, (false, true)) => Interaction::Bleeds,
                        ((false, true), _) => Interaction::Counterfeeding,
                        ((true, false), _) => Interaction::Counterbleeding,
                        _ => Interaction::Other,
                    };
                    orders.push(Order { earlier, later, interaction, cell, otherwise: swapped.result });
                }
            }
        }
        orders.sort_by_key(|order| (order.earlier, order.later));
        Ok(orders)
    }
}
