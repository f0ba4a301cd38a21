//! SOSFIA (Jardine, Chandlee, Eyraud and Heinz 2014), by symbols or with one machine for each
//! feature (Markowska and Heinz).
//!
//! A *skeleton* is a deterministic transducer whose outputs are blank. By default its states are the last k - 1
//! symbols read. A *trial* fills one skeleton from the sample and replays the sample through it. From `t -> t`,
//! `d -> t` and `da -> da`, with k = 2, the arc that reads `d` writes nothing, and the state after it writes `t` if the
//! word ends there and `da` if `a` follows.
//!
//! When a trial fails, either some pairs *conflict*, which proves that no outputs could work and calls for more
//! features or a wider window, or the trial is *starved*, which calls for more pairs.
//!
//! `trial` shows the `sample` as one machine sees it. `fill` fills the skeleton, `conflict` looks for proofs, `probes`
//! says which inputs are missing, and `verdict` runs those three. `features` chooses what each machine reads.

mod conflict;
mod failure;
mod features;
mod fill;
mod probes;
mod sample;
mod settings;
mod trial;
mod verdict;

pub use settings::{By, MAX_K, Sosfia};

use crate::alphabet::{Alphabet, Corpus, Feature, Symbol};
use crate::function::{
    Action, Coverage, Direction, Function, FunctionStep, Learned, LearnedMachine, MAX_DRIFT, Skeleton,
};
use crate::{Error, Result, Watch};
use rayon::prelude::*;
use sample::Sample;
use std::sync::atomic::{AtomicUsize, Ordering};
use trial::Trial;
use verdict::Verdict;

/// The most needed inputs that are listed.
pub const MAX_NEEDED: usize = 100_000;
/// How many sets of features may fail for lack of data before one feature's search gives up. Larger sets need more still.
const PATIENCE: usize = 16;
/// Below this many pairs, starting threads costs more than they save.
const PARALLEL_PAIRS: usize = 20_000;

/// A filled machine.
struct Finding {
    machine: LearnedMachine,
    /// The inputs that its sample lacks, in reading order.
    needed: Vec<Vec<Symbol>>,
    /// A pair that it cannot explain for lack of them.
    wrong: Option<usize>,
}

impl Sosfia {
    /// Learns a function that gets every pair right, or says which pairs conflict or which it still needs.
    pub fn learn(&self, pairs: &Corpus, watch: &Watch) -> Result<Function> {
        self.check()?;
        let sample = Sample::new(pairs, self.direction)?;
        self.learn_from(&sample, watch).map_err(|error| failure::root_cause(&sample, error))
    }

    fn learn_from(&self, sample: &Sample<'_>, watch: &Watch) -> Result<Function> {
        let findings = self.machines(sample, watch)?;
        let mut needed = sample.in_written_order(findings.iter().flat_map(|finding| &finding.needed));
        let cut_short = needed.len() > MAX_NEEDED;
        needed.truncate(MAX_NEEDED);
        let coverage = Coverage { pairs: sample.len(), needed, cut_short };
        if let Some((machine, wrong)) = findings.iter().find_map(|finding| Some((&finding.machine, finding.wrong?))) {
            return Err(failure::starved(sample, machine, wrong, &coverage));
        }
        let machines = findings.into_iter().map(|finding| finding.machine).collect();
        let same_lengths = (0..sample.len()).all(|pair| sample.input(pair).len() == sample.output(pair).len());
        let learned = Learned::new(sample.alphabet(), self.direction, machines, coverage, same_lengths);
        replay_zipped(&learned, sample, watch)?;
        Ok(learned.into())
    }

    fn machines(&self, sample: &Sample<'_>, watch: &Watch) -> Result<Vec<Finding>> {
        let alphabet = sample.alphabet();
        if let Some(function) = &self.skeleton {
            let trial = Trial::given(sample, self.skeleton_of(function, alphabet, watch)?, watch)?;
            if let Some(pair) = trial.first_unreadable()? {
                return Err(failure::outside_skeleton(sample, pair));
            }
            return Ok(vec![self.conclude(trial.run()?, sample, None)?]);
        }
        match self.by {
            Some(By::Features) if !alphabet.has_features() => {
                Err(Error::new("this alphabet has no features to learn by")
                    .with_help("declare it with `features`, or drop `by = features`"))
            }
            Some(By::Features) | None if alphabet.has_features() => self.each_feature(sample, watch),
            _ => Ok(vec![self.least_window(sample, None, PATIENCE, watch)?]),
        }
    }

    fn skeleton_of(&self, function: &Function, alphabet: &Alphabet, watch: &Watch) -> Result<Skeleton> {
        alphabet.expect_same_symbols(function.alphabet())?;
        // A transducer that is deterministic as written is the skeleton whichever way words are read.
        let as_written =
            matches!(function.steps(), [FunctionStep { action: Action::Transducer(it), .. }] if it.is_deterministic());
        let direction = if as_written { Direction::Rightward } else { self.direction };
        let Some(machine) = function.deterministic(direction, watch)? else {
            return Err(failure::no_skeleton(&*function.transducer(watch)?, direction, watch)?);
        };
        if machine.state_count() == 0 {
            return Err(Error::new("the skeleton reads no word").with_help("mark its final states"));
        }
        Ok(Skeleton::given(machine, alphabet))
    }

    fn each_feature(&self, sample: &Sample<'_>, watch: &Watch) -> Result<Vec<Finding>> {
        let features: Vec<Feature> = sample.alphabet().features().collect();
        let is_failure = |outcome: &Result<Finding>| !outcome.as_ref().is_ok_and(|finding| finding.wrong.is_none());
        let search = |patience| move |feature| self.least_window(sample, Some(feature), patience, watch);
        let mut findings = in_turn(&features, sample, watch, search(PATIENCE), is_failure)?;
        // Once one feature lacks data, the others are asked only what they lack, or whether they conflict.
        findings.extend(in_turn(&features[findings.len()..], sample, watch, search(1), Result::is_err)?);
        Ok(findings)
    }

    fn least_window(
        &self,
        sample: &Sample<'_>,
        feature: Option<Feature>,
        patience: usize,
        watch: &Watch,
    ) -> Result<Finding> {
        let mut k = self.k.unwrap_or(1);
        let widest = self.k.unwrap_or(MAX_K);
        loop {
            let verdict = match feature {
                Some(feature) => features::machine_reading_fewest(sample, feature, k, patience, watch)?,
                None => Trial::local(sample, None, Vec::new(), k, watch)?.run()?,
            };
            if k == widest || !matches!(verdict, Verdict::Conflicts(_)) {
                return self.conclude(verdict, sample, feature);
            }
            k += 1;
        }
    }

    fn conclude(&self, verdict: Verdict<'_>, sample: &Sample<'_>, feature: Option<Feature>) -> Result<Finding> {
        let (trial, filled, wrong) = match verdict {
            Verdict::Explains(trial, filled) => (trial, filled, None),
            Verdict::Starved(trial, filled, wrong) => (trial, filled, Some(wrong)),
            Verdict::Conflicts(conflicts) => return Err(failure::conflict(self, sample, feature, &conflicts)),
        };
        Ok(Finding { needed: trial.needed(&filled, MAX_NEEDED)?, machine: trial.into_machine(filled), wrong })
    }
}

/// The findings for the features in table order, up to the first that `stops`, whatever the number of threads.
fn in_turn(
    features: &[Feature],
    sample: &Sample<'_>,
    watch: &Watch,
    search: impl Fn(Feature) -> Result<Finding> + Sync,
    stops: impl Fn(&Result<Finding>) -> bool + Sync,
) -> Result<Vec<Finding>> {
    let first_to_stop = AtomicUsize::new(usize::MAX);
    let done = AtomicUsize::new(0);
    let attempt = |(index, &feature): (usize, &Feature)| {
        let outcome = (index <= first_to_stop.load(Ordering::Relaxed)).then(|| search(feature))?;
        if stops(&outcome) {
            first_to_stop.fetch_min(index, Ordering::Relaxed);
        }
        watch.progress("learning features", done.fetch_add(1, Ordering::Relaxed) as u64 + 1, features.len() as u64);
        Some(outcome)
    };
    let outcomes: Vec<_> = if sample.len() < PARALLEL_PAIRS {
        features.iter().enumerate().filter_map(attempt).collect()
    } else {
        features.par_iter().enumerate().with_max_len(1).filter_map(attempt).collect()
    };
    outcomes.into_iter().take(first_to_stop.into_inner().saturating_add(1)).collect()
}

/// Each machine gets each pair right, so only zipping can still fail: by drift, or on symbols with the same labels.
fn replay_zipped(learned: &Learned, sample: &Sample<'_>, watch: &Watch) -> Result<()> {
    let at_risk = |pair: &usize| {
        !learned.separates_symbols() || learned.machines().len() > 1 && sample.output(*pair).len() > MAX_DRIFT
    };
    for pair in (0..sample.len()).filter(at_risk) {
        watch.check()?;
        let entry = sample.entry(pair);
        let outcome = learned.apply(entry.word);
        if outcome.as_deref().ok() != Some(entry.output) {
            return Err(failure::unzippable(sample, pair, &outcome));
        }
    }
    Ok(())
}
