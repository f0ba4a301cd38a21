//! The log of each length's normalizer, worked out as far as words have asked.
//!
//! In most grammars the normalizer soon grows by the same factor with every symbol. Once that is proved, longer words
//! need no more layers, so a word of a million symbols costs no more than one of a few hundred.

use super::layers::{Layer, Pass};
use super::machine::{ByStep, Machine};
use crate::automaton::State;
use crate::{Limit, Result, Watch};

/// Steady growth is looked for at the multiples of this length, so no result depends on what was asked before.
const LENGTHS_PER_CHECK: usize = 64;
/// Logs of growth that are this close count as equal. It is a little more than rounding makes of them.
const TOLERANCE: f64 = 1e-11;
/// A layer costs at least this many steps, however small the machine.
const LEAST_STEPS: usize = 32;

#[derive(Debug)]
pub(super) struct Normalizers {
    /// By length, from 0.
    logs: Vec<f64>,
    /// The layer of the last length in `logs`.
    layer: Layer,
    /// What each further symbol adds to the log, once that is steady.
    growth: Option<f64>,
}

impl Normalizers {
    pub fn new(penalties: &ByStep) -> Self {
        let layer = Layer::of_ends(penalties);
        Self { logs: vec![log_normalizer(&layer, penalties)], layer, growth: None }
    }

    /// The log of the normalizer, if it needs no more layers.
    pub fn known(&self, length: usize) -> Option<f64> {
        let last = self.logs.len() - 1;
        self.logs.get(length).copied().or_else(|| Some(self.logs[last] + (length - last) as f64 * self.growth?))
    }

    pub fn work_out(&mut self, length: usize, machine: &Machine, penalties: &ByStep, watch: &Watch) -> Result<f64> {
        let mut pass = None;
        loop {
            if let Some(log) = self.known(length) {
                return Ok(log);
            }
            let steps = self.logs.len() as u64 * machine.arc_count().max(LEAST_STEPS) as u64;
            let advice = "score shorter words, or use `penalty`, which needs no normalizing";
            watch.within(Limit::Steps, steps, "normalizing this grammar for so long a word", advice)?;
            let pass = pass.get_or_insert_with(|| Pass::new(machine, penalties));
            if self.logs.len().is_multiple_of(LENGTHS_PER_CHECK) {
                self.growth = steady_growth(pass, &self.layer);
            }
            self.layer = pass.next(&self.layer);
            self.logs.push(log_normalizer(&self.layer, penalties));
        }
    }
}

fn log_normalizer(layer: &Layer, penalties: &ByStep) -> f64 {
    layer.scale + layer.logs[State::START.index()] - penalties.start
}

/// The log of the factor by which the start's mass grows in every later layer, if there is provably one.
///
/// No state will ever grow faster than the fastest does now. And if the fastest states keep that pace among
/// themselves, without the mass of the others, they will never grow slower. The start must be one of them.
fn steady_growth(pass: &mut Pass<'_>, layer: &Layer) -> Option<f64> {
    let mut growths = |logs: Vec<f64>| -> Vec<f64> {
        let next = pass.next(&Layer { scale: 0.0, logs });
        next.logs.iter().zip(&layer.logs).map(|(after, before)| next.scale + (after - before)).collect()
    };
    let of_all = growths(layer.logs.clone());
    let fastest = of_all.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let is_fast = |state: usize| of_all[state] >= fastest - TOLERANCE;
    if !is_fast(State::START.index()) {
        return None;
    }
    let if_fast = |(state, &log): (usize, &f64)| if is_fast(state) { log } else { f64::NEG_INFINITY };
    let of_fast = growths(layer.logs.iter().enumerate().map(if_fast).collect());
    let keeps_pace = |state: usize| of_fast[state] >= fastest - 2.0 * TOLERANCE;
    (0..of_all.len()).filter(|&state| is_fast(state)).all(keeps_pace).then_some(of_all[State::START.index()])
}
