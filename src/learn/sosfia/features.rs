//! The search for the fewest input features from which one output feature follows.
//!
//! A conflict stands until the machine reads a feature that tells some of its symbols apart. Only sets
//! with such a feature for every conflict so far are tried, smallest first and then in table order.
//!
//! If `am -> ãm` and `ap -> ap` conflict because `m` and `p` are read alike, the *remedies* are the features that tell
//! those two apart, and every later set has one of them.

use super::conflict::Conflict;
use super::sample::Sample;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::alphabet::{Feature, Symbol};
use crate::function::value_of;
use crate::watch::Meter;
use crate::{Result, Watch};
use fixedbitset::FixedBitSet;
use indexmap::IndexSet;

/// After this many sets, or a conflict late in the sample, it pays to ask whether even all features leave one.
const TRIALS_BEFORE_ALL: usize = 16;
/// The search gives up once trials that rule out no other set have gone through this many pairs.
const MOST_WASTED: usize = 3_000_000;

struct FeatureChooser<'a> {
    sample: &'a Sample<'a>,
    watch: &'a Watch,
    /// The feature written, which is always read too.
    own: Feature,
    k: usize,
    /// The other features that tell any symbols apart.
    others: Vec<Feature>,
    /// For each conflict, the places in `others` of the features that would end it.
    remedies: IndexSet<FixedBitSet>,
    /// The trials so far that lacked data, and how many of them end the search.
    starved: Vec<Verdict<'a>>,
    patience: usize,
    /// The machine that reads all features, if it lacks data.
    last_resort: Option<Verdict<'a>>,
    /// The pairs gone through in trials that ruled out no other set.
    wasted: usize,
    /// The trials left before all features are tried; None once they have been.
    trials_before_all: Option<usize>,
    meter: Meter,
}

/// The machine for `own` with window `k` that reads the fewest features. It conflicts only if reading all does.
/// A set that fails for lack of data rules out no other, so the search gives up after `patience` of those.
pub(super) fn machine_reading_fewest<'a>(
    sample: &'a Sample<'a>,
    own: Feature,
    k: usize,
    patience: usize,
    watch: &'a Watch,
) -> Result<Verdict<'a>> {
    let alphabet = sample.alphabet();
    let varies = |feature: Feature| {
        let value = |symbol| value_of(alphabet, Some(feature), symbol);
        alphabet.symbols().windows(2).any(|pair| value(pair[0]) != value(pair[1]))
    };
    let others = alphabet.features().filter(|&feature| feature != own && varies(feature)).collect();
    let mut chooser = FeatureChooser {
        sample,
        watch,
        own,
        k,
        others,
        remedies: IndexSet::new(),
        starved: Vec::new(),
        patience,
        last_resort: None,
        wasted: 0,
        trials_before_all: Some(TRIALS_BEFORE_ALL),
        meter: watch.meter("the search for features", "use `by = symbols` or `rules()`"),
    };
    for size in 0..=chooser.others.len() {
        if let Some(verdict) = chooser.try_sets(&mut Vec::new(), size, Vec::new(), 0)? {
            return Ok(verdict);
        }
    }
    // The set of all features ends every conflict or the search, so it was tried and lacked data.
    Ok(chooser.starved.swap_remove(0))
}

impl<'a> FeatureChooser<'a> {
    /// Tries the sets that add `room` later features to `chosen`. Of the first `known` conflicts, `open` still stand.
    fn try_sets(
        &mut self,
        chosen: &mut Vec<usize>,
        room: usize,
        mut open: Vec<usize>,
        mut known: usize,
    ) -> Result<Option<Verdict<'a>>> {
        let first = chosen.last().map_or(0, |last| last + 1);
        for next in first..=self.others.len() - room {
            let stands = |&index: &usize| !chosen.iter().any(|&feature| self.remedies[index].contains(feature));
            open.extend((known..self.remedies.len()).filter(stands));
            known = self.remedies.len();
            self.meter.spend(1 + open.len())?;
            if room == 0 {
                return if open.is_empty() { self.try_set(chosen) } else { Ok(None) };
            }
            let is_past_all_remedies = |&index: &usize| self.remedies[index].maximum() < Some(next);
            if open.iter().any(is_past_all_remedies) {
                break;
            }
            let left = open.iter().copied().filter(|&index| !self.remedies[index].contains(next)).collect();
            chosen.push(next);
            let verdict = self.try_sets(chosen, room - 1, left, known)?;
            chosen.pop();
            if verdict.is_some() {
                return Ok(verdict);
            }
        }
        Ok(None)
    }

    fn run_trial(&self, others: impl Iterator<Item = Feature>) -> Result<Verdict<'a>> {
        Trial::local(self.sample, Some(self.own), [self.own].into_iter().chain(others).collect(), self.k, self.watch)?
            .run()
    }

    /// Gives the verdict that ends the search, if there is one now.
    fn try_set(&mut self, chosen: &[usize]) -> Result<Option<Verdict<'a>>> {
        match self.run_trial(chosen.iter().map(|&index| self.others[index]))? {
            verdict @ Verdict::Explains(..) => return Ok(Some(verdict)),
            verdict @ Verdict::Starved(..) => {
                self.starved.push(verdict);
                self.wasted += self.sample.len();
            }
            Verdict::Conflicts(conflicts) => {
                let lasting = self.note_remedies(conflicts, chosen);
                if !lasting.is_empty() {
                    return Ok(Some(Verdict::Conflicts(lasting)));
                }
            }
        }
        let gives_up = self.wasted > MOST_WASTED || self.starved.len() == self.patience;
        self.trials_before_all = self.trials_before_all.map(|left| if gives_up { 0 } else { left.saturating_sub(1) });
        if self.trials_before_all.take_if(|left| *left == 0).is_some() {
            let all = self.sample.alphabet().features().filter(|&other| other != self.own);
            // A machine too large to try does not stand in the way of smaller ones.
            match self.watch.attempt(1.0, |_| self.run_trial(all))?.ok() {
                Some(verdict @ Verdict::Conflicts(_)) => return Ok(Some(verdict)),
                verdict => self.last_resort = verdict.filter(|verdict| matches!(verdict, Verdict::Starved(..))),
            }
        }
        Ok(if gives_up { self.starved.drain(..).next().or_else(|| self.last_resort.take()) } else { None })
    }

    /// Notes what would end these conflicts, and gives those that nothing would.
    fn note_remedies(&mut self, mut conflicts: Vec<Conflict>, chosen: &[usize]) -> Vec<Conflict> {
        let comes_late = |conflict: &Conflict| conflict.pairs.iter().any(|&pair| pair > self.sample.len() / 2);
        if conflicts.iter().all(comes_late) {
            self.trials_before_all = self.trials_before_all.map(|_| 0);
        }
        if conflicts.iter().all(|conflict| conflict.alike.is_none()) {
            self.wasted += self.sample.len();
        }
        conflicts.retain(|conflict| {
            let remedy = self.remedies_for(conflict, chosen);
            let lasts = remedy.is_clear();
            self.remedies.insert(remedy);
            lasts
        });
        conflicts
    }

    fn remedies_for(&self, conflict: &Conflict, chosen: &[usize]) -> FixedBitSet {
        let mut remedy = FixedBitSet::with_capacity(self.others.len());
        for (index, &feature) in self.others.iter().enumerate().filter(|(index, _)| !chosen.contains(index)) {
            let value = |symbol| value_of(self.sample.alphabet(), Some(feature), symbol);
            let tells_apart = |alike: &Vec<[Symbol; 2]>| alike.iter().any(|&[a, b]| value(a) != value(b));
            remedy.set(index, conflict.alike.as_ref().is_none_or(tells_apart));
        }
        remedy
    }
}
