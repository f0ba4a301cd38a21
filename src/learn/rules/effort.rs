//! The work that a search has done. It is counted, not timed, so that every run stops alike.

use super::costs;
use crate::alphabet::Symbol;
use crate::{Limit, Result, Watch};
use std::cell::Cell;

pub struct Effort<'a> {
    pub watch: &'a Watch,
    /// A step is about the work of trying one rule at one symbol.
    pub steps: Cell<u64>,
}

impl<'a> Effort<'a> {
    pub fn new(watch: &'a Watch) -> Self {
        Self { watch, steps: Cell::new(0) }
    }

    /// Fails only if the user has cancelled: a search that runs out of steps gives the best that it has.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        self.watch.check()
    }

    /// Spends the steps of aligning two words.
    pub fn align(&self, form: &[Symbol], goal: &[Symbol]) -> Result<()> {
        self.spend(form.len() * goal.len() / costs::CELLS_PER_STEP)
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps.get() >= self.watch.limit(Limit::Steps)
    }

    pub fn may_restart(&self) -> bool {
        (self.steps.get() as f64) < self.watch.limit(Limit::Steps) as f64 * costs::RESTART_SHARE
    }

    pub fn may_polish(&self) -> bool {
        (self.steps.get() as f64) < self.watch.limit(Limit::Steps) as f64 * costs::POLISHING_SHARE
    }
}
