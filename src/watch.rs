//! What every long loop consults: cancellation, limits, progress and notes.

use crate::phrase::grouped;
use crate::{Error, ErrorKind, Result};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// The deepest nesting of brackets, connectives and imports.
pub const MAX_NESTING: usize = 256;

/// Runs a job with enough stack for [`MAX_NESTING`] levels, however little the caller's thread has left.
pub fn with_room_to_nest<T>(job: impl FnOnce() -> T) -> T {
    const NEEDED_BYTES: usize = 4 << 20;
    stacker::maybe_grow(NEEDED_BYTES, 2 * NEEDED_BYTES, job)
}

/// A kind of work that is refused past a stated amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    States,
    Items,
    Candidates,
    Steps,
}

impl Limit {
    fn default_and_unit(self) -> (f64, &'static str) {
        match self {
            Self::States => (1e7, "states"),
            Self::Items => (1e7, "items"),
            Self::Candidates => (1e10, "candidate bans"),
            Self::Steps => (1e9, "search steps"),
        }
    }
}

/// Where progress and notes go. The mathematics prints nothing itself.
pub trait Listener: Send + Sync {
    /// `done` of `total` parts of `task` are finished; `total` is 0 when it is not known.
    fn progress(&self, _task: &str, _done: u64, _total: u64) {}
    /// Something the user should know that is neither a result nor an error.
    fn note(&self, _text: &str) {}
}

/// The steps that all parts of one job, on any thread, have taken between them.
struct Budget {
    spent: AtomicU64,
    job: &'static str,
    advice: &'static str,
    /// The watch from before the budget: its limit holds, and its own budget pays too.
    outer: Watch,
}

/// The default has the stated limits, is never cancelled and tells nobody.
#[derive(Clone)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    scale: f64,
    listener: Option<Arc<dyn Listener>>,
    budget: Option<Arc<Budget>>,
    /// What the user of this front end types to raise the limits.
    raised_by: Option<&'static str>,
}

impl Default for Watch {
    fn default() -> Self {
        Self { cancelled: Arc::default(), scale: 1.0, listener: None, budget: None, raised_by: None }
    }
}

impl Watch {
    /// The same watch with every [`Limit`] multiplied by `factor`.
    #[must_use]
    pub fn scaled(&self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self.clone() }
    }

    /// Gives a job that may be done without a `share` of every limit. The inner error is its refusal, which leaves
    /// the caller free to go another way; the outer one is any other failure.
    pub fn attempt<T>(&self, share: f64, job: impl FnOnce(&Self) -> Result<T>) -> Result<Result<T>> {
        match job(&self.scaled(share)) {
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            outcome => Ok(outcome),
        }
    }

    /// A count of the steps of one job on one thread, which is cheaper than a budget.
    pub fn meter(&self, job: &'static str, advice: &'static str) -> Meter {
        Meter { watch: self.clone(), job, advice, steps: Cell::new(0) }
    }

    /// The same watch, whose refusals say how to raise the limits.
    #[must_use]
    pub fn raised_by(&self, typed: &'static str) -> Self {
        Self { raised_by: Some(typed), ..self.clone() }
    }

    #[must_use]
    pub fn telling(&self, listener: Arc<dyn Listener>) -> Self {
        Self { listener: Some(listener), ..self.clone() }
    }

    /// The same watch without notes or progress, for work done many times over.
    #[must_use]
    pub fn quiet(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }

    /// The same watch for a job whose parts, which [`Watch::spend`], share one limit of steps.
    #[must_use]
    pub fn budgeted(&self, job: &'static str, advice: &'static str) -> Self {
        let budget = Budget { spent: AtomicU64::new(0), job, advice, outer: self.clone() };
        Self { budget: Some(Arc::new(budget)), ..self.clone() }
    }

    /// Charges steps to every budgeted job that this work is part of. Fails if cancelled or if one passes its limit.
    pub fn spend(&self, steps: u64) -> Result<()> {
        let Some(budget) = &self.budget else { return self.check() };
        let add = |spent: u64| spent.saturating_add(steps);
        let before = budget.spent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |spent| Some(add(spent)));
        budget.outer.spend(steps)?;
        budget.outer.within(Limit::Steps, before.map_or(u64::MAX, add), budget.job, budget.advice)
    }

    /// The steps charged to the innermost budget.
    pub fn spent(&self) -> u64 {
        self.budget.as_ref().map_or(0, |budget| budget.spent.load(Ordering::Relaxed))
    }

    /// Makes [`Watch::check`] fail, or pass again, in this watch and all made from it.
    pub fn set_cancelled(&self, cancelled: bool) {
        self.cancelled.store(cancelled, Ordering::Relaxed);
    }

    /// Fails once the user has cancelled. It costs one load, so loops call it freely.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::of_kind(ErrorKind::Cancelled, "interrupted"));
        }
        Ok(())
    }

    pub fn limit(&self, limit: Limit) -> u64 {
        (limit.default_and_unit().0 * self.scale) as u64
    }

    /// Fails if cancelled or if `job` needs more than the limit; `advice` is the way round.
    #[inline]
    pub fn within(&self, limit: Limit, needed: u64, job: &str, advice: &str) -> Result<()> {
        if needed > self.limit(limit) {
            return Err(self.refusal(limit, job, advice));
        }
        self.check()
    }

    /// The error for passing a limit.
    #[cold]
    pub fn refusal(&self, limit: Limit, job: &str, advice: &str) -> Error {
        let (most, unit) = (grouped(self.limit(limit)), limit.default_and_unit().1);
        let raising = self.raised_by.map(|typed| format!(", or raise the limits with {typed}")).unwrap_or_default();
        Error::of_kind(ErrorKind::Limit, format!("{job} needs more than the limit of {most} {unit}"))
            .with_help(format!("{advice}{raising}"))
    }

    pub fn progress(&self, task: &str, done: u64, total: u64) {
        if let Some(listener) = &self.listener {
            listener.progress(task, done, total);
        }
    }

    /// Whether a note would reach anybody.
    pub fn is_heard(&self) -> bool {
        self.listener.is_some()
    }

    pub fn note(&self, text: &str) {
        if let Some(listener) = &self.listener {
            listener.note(text);
        }
    }
}

/// The steps that one job has taken; see [`Watch::meter`].
pub struct Meter {
    watch: Watch,
    job: &'static str,
    advice: &'static str,
    steps: Cell<u64>,
}

impl Meter {
    /// Fails if cancelled, or once the job has passed the limit of steps.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        self.watch.within(Limit::Steps, self.steps.get(), self.job, self.advice)
    }

    pub fn spent(&self) -> u64 {
        self.steps.get()
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }
}
