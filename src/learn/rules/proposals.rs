//! New rules that look as if they would shorten the description, at one stage of the derivation.

use super::change::Change;
use super::changes::Changes;
use super::clues::Clues;
use super::context::{ContextSearch, Proposal};
use super::costs;
use super::effort::Effort;
use super::place::View;
use super::sites::Sites;
use crate::Result;
use rustc_hash::FxHashSet;

/// The best few proposals in any of these views, best first. None saves less than `least`.
pub fn propose(
    clues: &Clues<'_>,
    views: &[View],
    least: f32,
    changes: &Changes<'_>,
    effort: &Effort<'_>,
) -> Result<Vec<Proposal>> {
    let (sounds, price) = (clues.cascade.sounds, clues.cascade.price);
    let mut best: Vec<Proposal> = Vec::new();
    // A change that is perfect in one view needs no dearer view.
    let mut settled: FxHashSet<Change> = FxHashSet::default();
    for view in views {
        let mut promising = Vec::new();
        for (change, gains) in clues.suggestions(view, changes) {
            let fits_view = sounds.views.contains(view) || !(change.is_insertion() || change.takes_two());
            let at_most = clues.readings_after(&gains).0 - costs::RULE - view.cost;
            if fits_view && at_most > least {
                promising.push((at_most - change.cost(&sounds.alphabet), change, gains));
            }
        }
        promising.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));

        let mut tables: [Option<Sites>; 2] = [None, None];
        for (at_most, change, gains) in promising.into_iter().take(costs::CHANGES) {
            // A proposal far behind the best one seldom turns out better.
            let floor = best.first().map_or(least, |first| least.max(first.saving * costs::WORTH_TRYING));
            let floor = best.get(costs::TRIED - 1).map_or(floor, |last| floor.max(last.saving));
            if at_most <= floor || settled.contains(&change) {
                continue;
            }
            let sites = tables[usize::from(change.is_insertion())]
                .get_or_insert_with(|| Sites::new(clues.forms(), view, change.is_insertion(), sounds));
            let effect = &changes.effect(&change);
            let evidence = clues.evidence(effect, sites, &clues.shares(&gains));
            let (found, blocks_read) = ContextSearch { sites, sounds, effect, price, floor }.run(&evidence);
            effort.spend(2 * sites.indices.len() + blocks_read * sites.width() / 8)?;
            if found.first().is_some_and(|first| first.is_perfect) {
                settled.insert(change);
            }
            best.extend(found);
            best.sort_by(|a, b| b.saving.total_cmp(&a.saving));
            best.truncate(costs::TRIED);
        }
    }
    Ok(best)
}
