//! One attempt to explain the sample: one skeleton, over one projection of the inputs and outputs.
//!
//! Inputs are projected to *columns*, the groups of symbols that agree in the features read. Outputs are projected to
//! *values* of the feature written. A machine that reads and writes `voice` sees `bad -> bat` as `+++ -> ++-`.

use super::sample::Sample;
use crate::alphabet::{Feature, Partition, Symbol};
use crate::function::{Skeleton, Value, value_of};
use crate::{Result, Watch};

pub(super) struct Trial<'a> {
    pub(super) sample: &'a Sample<'a>,
    pub(super) watch: &'a Watch,
    /// The feature written; None for whole symbols.
    pub(super) feature: Option<Feature>,
    pub(super) reads: Vec<Feature>,
    pub(super) columns: Partition,
    pub(super) skeleton: Skeleton,
    /// By symbol.
    values: Vec<Value>,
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

    /// A machine over whole symbols, on a skeleton that must read every input: see [`Self::first_unreadable`].
    pub(super) fn given(sample: &'a Sample<'a>, skeleton: Skeleton, watch: &'a Watch) -> Result<Self> {
        Ok(Self { skeleton, ..Self::local(sample, None, Vec::new(), 1, watch)? })
    }

    /// The first pair whose input does not lead to a final state.
    pub(super) fn first_unreadable(&self) -> Result<Option<usize>> {
        let is_final = |state| self.skeleton.way_out(state).is_empty();
        for pair in 0..self.sample.len() {
            self.watch.check()?;
            if !self.state_after(self.input(pair)).is_some_and(is_final) {
                return Ok(Some(pair));
            }
        }
        Ok(None)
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
}
