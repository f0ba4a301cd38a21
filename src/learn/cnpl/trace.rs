//! How the grammar changes with each datum, as in the paper's Table 3.

use super::items::Items;
use super::literals::LiteralNumbers;
use super::scope::Purpose;
use super::space::Space;
use crate::formula::Formula;
use crate::{Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// G_per and G_req are counted while they stay below this share of the limits.
const COUNTING_SHARE: f64 = 0.002;

/// What comparing a literal with the last grammar and matching it costs, in search steps.
const LITERAL_COST: u64 = 600;

/// What one well-formed datum did.
#[derive(Clone, Debug)]
pub enum TraceRow {
    /// There are too few data so far for the tolerance.
    Waiting,
    /// The grammar accepted the datum already.
    Unchanged,
    Changed(Change),
}

#[derive(Clone, Debug)]
pub struct Change {
    /// The conjuncts that came and went, without the signature's tier.
    pub added: Vec<Formula>,
    pub removed: Vec<Formula>,
    /// The sizes of G_per and G_req, where they are few enough to count and there is no tolerance.
    pub sizes: Option<(usize, usize)>,
}

/// A grammar's conjuncts, each under the numbers of its literals.
type Conjuncts = IndexMap<Vec<usize>, Formula, FxBuildHasher>;

/// A datum that the grammar accepts changes nothing, so `learn` runs again only at the others.
pub fn rows(
    space: &Space<'_>,
    items: Items<'_>,
    tolerance: usize,
    learn: impl Fn(Items<'_>, &Watch) -> Result<Vec<Formula>>,
    watch: &Watch,
) -> Result<Vec<TraceRow>> {
    let watch = &watch.budgeted("tracing", "trace fewer data, as in `take(data, 100)`, or use a smaller `k`");
    let quiet = watch.quiet();
    let count = items.len().unwrap_or(0);
    let mut rows = vec![TraceRow::Waiting; 2 * tolerance];
    let mut literals = LiteralNumbers::default();
    let mut before = Conjuncts::default();
    let mut is_counting = tolerance == 0;
    while rows.len() < count {
        watch.progress("tracing", rows.len() as u64, count as u64);
        let seen = items.part(0..rows.len() + 1);
        let conjuncts = learn(seen, &quiet)?;
        let mut after = Conjuncts::default();
        for conjunct in &conjuncts {
            after.insert(literals.numbers_in(conjunct, watch)?, conjunct.clone());
        }
        watch.spend(LITERAL_COST * after.keys().map(Vec::len).sum::<usize>() as u64)?;
        let count_sets = |watch: &Watch| set_sizes(space, seen, watch);
        let sizes = if is_counting { quiet.attempt(COUNTING_SHARE, count_sets)?.ok() } else { None };
        is_counting = sizes.is_some();
        let change = Change { added: only_in(&after, &before), removed: only_in(&before, &after), sizes };
        rows.push(TraceRow::Changed(change));
        let next = space.first_rejected(&space.formula(conjuncts), items, rows.len(), watch)?;
        rows.resize(next.unwrap_or(count), TraceRow::Unchanged);
        before = after;
    }
    Ok(rows)
}

fn only_in(ours: &Conjuncts, theirs: &Conjuncts) -> Vec<Formula> {
    ours.iter().filter(|(numbers, _)| !theirs.contains_key(*numbers)).map(|(_, conjunct)| conjunct.clone()).collect()
}

/// The sizes of G_per and G_req.
fn set_sizes(space: &Space<'_>, items: Items<'_>, watch: &Watch) -> Result<(usize, usize)> {
    let space = Space::new(space.scope, items, Purpose::Listing, watch)?;
    Ok((space.substructures(items, watch)?.len(), space.common(items, watch)?.len()))
}
