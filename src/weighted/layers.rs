//! The backward pass, for weights and lengths of any size.
//!
//! Layer n holds, for each state, the log of the total mass of all ways to end a word in n more symbols. While its
//! numbers and the arcs' are close enough together, they are added as plain floats. Otherwise they are added as logs,
//! which is slower, but loses no state that is unlikely now and matters later.

use super::machine::{ByStep, Machine};
use crate::automaton::kernel::{Semiring, backward};

/// The product of two floats that are within e to this power of 1 cannot underflow or overflow.
const PLAIN_RANGE: f64 = 300.0;

/// A number that is not negative, as its natural log.
#[derive(Clone, Copy, Debug)]
struct Log(f64);

impl Semiring for Log {
    fn zero() -> Self {
        Self(f64::NEG_INFINITY)
    }

    fn one() -> Self {
        Self(0.0)
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        let product = left.0 + right.0;
        let (larger, smaller) = (self.0.max(product), self.0.min(product));
        self.0 = if smaller == f64::NEG_INFINITY { larger } else { larger + (smaller - larger).exp().ln_1p() };
    }
}

/// The log for a state is `scale` plus its entry in `logs`, the largest of which is 0.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub scale: f64,
    pub logs: Vec<f64>,
}

impl Layer {
    fn new(scale: f64, mut logs: Vec<f64>) -> Self {
        let largest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        logs.iter_mut().for_each(|log| *log -= largest);
        Self { scale: scale + largest, logs }
    }

    /// Layer 0.
    pub fn of_ends(penalties: &ByStep) -> Self {
        Self::new(0.0, penalties.ends.iter().map(|penalty| -penalty).collect())
    }
}

/// The arcs' masses, which lead from each layer to the next.
#[derive(Debug)]
pub(super) struct Pass<'a> {
    machine: &'a Machine,
    penalties: &'a ByStep,
    /// None if some are out of range.
    plain: Option<Vec<f64>>,
    /// Empty until they are needed.
    logs: Vec<Log>,
}

impl<'a> Pass<'a> {
    pub fn new(machine: &'a Machine, penalties: &'a ByStep) -> Self {
        let plain = machine.log_masses(&penalties.arcs).map(|log| (log.abs() < PLAIN_RANGE).then(|| log.exp()));
        Self { machine, penalties, plain: plain.collect(), logs: Vec::new() }
    }

    /// The layer for one more symbol.
    pub fn next(&mut self, layer: &Layer) -> Layer {
        let is_in_range = |&log: &f64| log > -PLAIN_RANGE || log == f64::NEG_INFINITY;
        if let Some(masses) = self.plain.as_ref().filter(|_| layer.logs.iter().all(is_in_range)) {
            let plain: Vec<f64> = layer.logs.iter().map(|log| log.exp()).collect();
            let sums = backward(self.machine.arcs(masses), &plain);
            return Layer::new(layer.scale, sums.into_iter().map(f64::ln).collect());
        }
        if self.logs.is_empty() {
            self.logs = self.machine.log_masses(&self.penalties.arcs).map(Log).collect();
        }
        let logs: Vec<Log> = layer.logs.iter().copied().map(Log).collect();
        let sums = backward(self.machine.arcs(&self.logs), &logs);
        Layer::new(layer.scale, sums.into_iter().map(|sum| sum.0).collect())
    }
}
