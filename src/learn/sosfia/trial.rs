//! One attempt to explain the sample: one skeleton, over one projection of the inputs and outputs.

use super::conflict::Conflict;
use super::fill::Filled;
use super::probes::Probes;
use super::sample::Sample;
use crate::alphabet::{Feature, Partition, Symbol};
use crate::function::{LearnedMachine, Skeleton, Value, value_of};
use crate::{Result, Watch};

/// How many missing inputs are enough to stop looking at a skeleton's shortest inputs for a conflict.
const ENOUGH_MISSING: usize = 1_000;
/// A sample of up to this many pairs is sorted in a blink.
const SORTED_AT_ONCE: usize = 50_000;

pub(super) struct Trial<'a> {
    pub(super) sample: &'a Sample<'a>,
    pub(super) watch: &'a Watch,
    pub(super) feature: Option<Feature>,
    pub(super) reads: Vec<Feature>,
    pub(super) columns: Partition,
    pub(super) skeleton: Skeleton,
    values: Vec<Value>,
}

pub(super) enum Verdict<'a> {
    /// The filled machine gets every pair right.
    Explains(Trial<'a>, Filled),
    /// No outputs on this skeleton could.
    Conflicts(Vec<Conflict>),
    /// It gets this pair wrong or only guesses it, but might not with more data.
    Starved(Trial<'a>, Filled, usize),
}

impl<'a> Trial<'a> {
    /// A strictly local machine that writes `feature` from the features `reads`, or else whole symbols.
    pub(super) fn local(
        sample: &'a Sample<'a>,
        feature: Option<Feature>,
        reads: Vec<Feature>,
        k: usize,
        watch: &'a Watch,
    ) -> Result<Self> {
        let alphabet = sample.alphabet();
        let projected = |symbol| reads.iter().map(|&read| value_of(alphabet, Some(read), symbol)).collect::<Vec<_>>();
        let columns = Partition::by_key(alphabet, |symbol| (feature.is_none().then_some(symbol), projected(symbol)));
        let values = alphabet.all().iter().map(|symbol| value_of(alphabet, feature, symbol)).collect();
        Ok(Self { sample, watch, feature, reads, skeleton: Skeleton::local(k, columns.len())?, columns, values })
    }

    /// A machine over whole symbols, on a skeleton that must read every input.
    pub(super) fn given(sample: &'a Sample<'a>, skeleton: Skeleton, watch: &'a Watch) -> Result<Self> {
        let trial = Self { skeleton, ..Self::local(sample, None, Vec::new(), 1, watch)? };
        for pair in 0..sample.len() {
            watch.check()?;
            if trial.state_after(trial.input(pair)).is_none_or(|state| !trial.skeleton.way_out(state).is_empty()) {
                return Err(super::failure::outside_skeleton(sample, pair));
            }
        }
        Ok(trial)
    }

    #[inline]
    pub(super) fn column(&self, symbol: Symbol) -> u16 {
        self.columns.column(symbol) as u16
    }

    /// A pair's input, projected.
    #[inline]
    pub(super) fn input(&self, pair: usize) -> impl Iterator<Item = u16> {
        self.sample.input(pair).iter().map(|&symbol| self.column(symbol))
    }

    /// A pair's output from a position on, projected.
    #[inline]
    pub(super) fn output(&self, pair: usize, from: usize) -> impl ExactSizeIterator<Item = Value> {
        self.sample.output(pair)[from..].iter().map(|symbol| self.values[symbol.index()])
    }

    pub(super) fn state_after(&self, mut columns: impl Iterator<Item = u16>) -> Option<u64> {
        columns.try_fold(self.skeleton.start(), |state, column| self.skeleton.next(state, column))
    }

    pub(super) fn run(self) -> Result<Verdict<'a>> {
        // Conflicts mostly show among the shortest pairs, where they cost next to nothing to find.
        let size = self.sample.len();
        let parts = std::iter::successors(Some(256), |part| Some(part * 8)).take_while(|&part| part < size);
        let (early, late): (Vec<usize>, Vec<usize>) = parts.partition(|part| part * 32 <= size);
        if let Some(conflicts) = self.first_conflicts(early)? {
            return Ok(Verdict::Conflicts(conflicts));
        }
        let mut filled = self.fill()?;
        let Some(wrong) = self.replay(&mut filled.table)?.or(filled.unfounded) else {
            return Ok(Verdict::Explains(self, filled));
        };
        let mut probes = Probes::new(&self, ENOUGH_MISSING)?;
        // The probes' proof is quick but long, and does not say which feature would help. It may spare a large sort.
        let needs_no_feature = self.feature.is_none() || self.reads.len() == self.sample.alphabet().features().len();
        if needs_no_feature
            && size > SORTED_AT_ONCE
            && let Some(conflict) = probes.contradiction(wrong..wrong + 1)?
        {
            return Ok(Verdict::Conflicts(vec![conflict]));
        }
        if let Some(conflicts) = self.first_conflicts(late.into_iter().chain([size]))? {
            return Ok(Verdict::Conflicts(conflicts));
        }
        if let Some(conflict) = probes.contradiction(0..size)? {
            return Ok(Verdict::Conflicts(vec![conflict]));
        }
        // From a characteristic sample SOSFIA finds the function, if this skeleton has one.
        if probes.needed(&filled)?.is_empty() {
            return Ok(Verdict::Conflicts(vec![probes.conflict_with(wrong)]));
        }
        drop(probes);
        Ok(Verdict::Starved(self, filled, wrong))
    }

    fn first_conflicts(&self, parts: impl IntoIterator<Item = usize>) -> Result<Option<Vec<Conflict>>> {
        let mut found = parts.into_iter().map(|part| self.conflicts(part));
        found.find(|conflicts| !conflicts.as_ref().is_ok_and(Vec::is_empty)).transpose()
    }

    /// The inputs that the sample lacks to be characteristic, in reading order; it stops once past `most`.
    pub(super) fn needed(&self, filled: &Filled, most: usize) -> Result<Vec<Vec<Symbol>>> {
        let spelled = |word: Vec<u16>| word.into_iter().map(|column| self.columns.first(column.into())).collect();
        Ok(Probes::new(self, most)?.needed(filled)?.into_iter().map(spelled).collect())
    }

    pub(super) fn into_machine(self, filled: Filled) -> LearnedMachine {
        let Self { feature, reads, columns, skeleton, .. } = self;
        LearnedMachine { feature, reads, columns, skeleton, table: filled.table }
    }
}
