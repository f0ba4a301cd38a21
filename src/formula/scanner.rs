//! A lazy automaton: the matcher's configurations and moves, remembered as they are met.
//!
//! Its states are configurations, but for two that stand for all those in which the verdict is already known.

use super::matcher::Matcher;
use super::run::Run;
use crate::alphabet::Symbol;
use crate::automaton::{Automaton, State};
use crate::{Limit, Result, Watch};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Past this many bytes, scanning stops remembering and runs the matcher itself.
pub(super) const CACHE_BYTES: usize = 8 << 20;
/// When this many more words have left the full cache than stayed in it, it costs more than it saves.
const WASTED_WORDS: u32 = 1000;
/// A state larger than this counts as several against the limit, which so bounds memory too.
const USUAL_STATE_BYTES: usize = 256;
const UNKNOWN: State = State(u32::MAX);
/// The two states in which the verdict is already known.
pub(super) const REJECTED: State = State(0);
const ACCEPTED: State = State(1);

/// One thread's cache over a [`Matcher`] of one formula.
pub struct Scanner<'a> {
    pub(super) matcher: &'a Matcher,
    run: Run<'a>,
    start: State,
    /// Each state's configuration, end to end.
    configurations: Vec<u64>,
    /// Each state's row of moves, one for each column.
    targets: Vec<State>,
    accepting: Vec<bool>,
    /// The states by their configurations.
    known: HashTable<State>,
    wasted_words: u32,
}

impl Matcher {
    pub fn scanner(&self) -> Scanner<'_> {
        let mut scanner = Scanner {
            matcher: self,
            run: Run::new(self),
            start: REJECTED,
            configurations: vec![0; 2 * self.width()],
            targets: [REJECTED, ACCEPTED].iter().flat_map(|&sink| vec![sink; self.columns.len()]).collect(),
            accepting: vec![false, true],
            known: HashTable::new(),
            wasted_words: 0,
        };
        scanner.run.start();
        scanner.start = scanner.state_of_run(true);
        scanner
    }

    /// Every reachable state, not minimized.
    pub fn automaton(&self, watch: &Watch) -> Result<Automaton> {
        let mut scanner = self.scanner();
        Automaton::explore(&self.alphabet, self.columns.clone(), scanner.start(), watch, |&state, row| {
            for column in 0..self.columns.len() {
                row.push(scanner.explore(state, column, watch)?);
            }
            Ok(scanner.is_accepting(state))
        })
    }
}

impl Scanner<'_> {
    pub fn start(&self) -> State {
        self.start
    }

    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.accepting[state.index()]
    }

    /// The next state, or `None` if it is new and the cache is full. States stay valid.
    #[inline]
    pub fn step(&mut self, state: State, symbol: Symbol) -> Option<State> {
        let column = self.matcher.columns.column(symbol);
        match self.targets[state.index() * self.matcher.columns.len() + column] {
            UNKNOWN => (self.accepting.len() * self.state_bytes() < CACHE_BYTES).then(|| self.fill(state, column)),
            target => Some(target),
        }
    }

    pub fn accepts(&mut self, word: &[Symbol]) -> bool {
        let Ok(accepted) = self.accepts_unless(word, || Ok::<(), std::convert::Infallible>(()));
        accepted
    }

    /// As [`Scanner::accepts`], but a long word can be interrupted.
    pub fn accepts_watching(&mut self, word: &[Symbol], watch: &Watch) -> Result<bool> {
        watch.check()?;
        self.accepts_unless(word, || watch.check())
    }

    fn accepts_unless<E>(&mut self, word: &[Symbol], stop: impl Fn() -> Result<(), E>) -> Result<bool, E> {
        if self.wasted_words > WASTED_WORDS {
            self.run.start();
            self.run.read(word, stop)?;
            return Ok(self.run.accepts());
        }
        let mut state = self.start;
        for (index, &symbol) in word.iter().enumerate() {
            let Some(target) = self.step(state, symbol) else {
                self.wasted_words += 1;
                self.load(state);
                self.run.read(&word[index..], stop)?;
                return Ok(self.run.accepts());
            };
            state = target;
        }
        self.wasted_words = self.wasted_words.saturating_sub(1);
        Ok(self.is_accepting(state))
    }

    /// The next state, for searches, which may pass the cache's size but not the limit.
    pub(super) fn explore(&mut self, state: State, column: usize, watch: &Watch) -> Result<State> {
        let target = self.targets[state.index() * self.matcher.columns.len() + column];
        if target != UNKNOWN {
            return Ok(target);
        }
        let advice = "use fewer or shorter patterns";
        watch.within(Limit::States, self.weight() as u64, "this formula's automaton", advice)?;
        Ok(self.fill(state, column))
    }

    /// The states so far, as they count against the limit.
    pub(super) fn weight(&self) -> usize {
        self.accepting.len() * self.state_bytes().max(USUAL_STATE_BYTES) / USUAL_STATE_BYTES
    }

    pub(super) fn configuration(&self, state: State) -> &[u64] {
        let width = self.matcher.width();
        &self.configurations[state.index() * width..][..width]
    }

    /// Whether every word that starts this way gets the same verdict.
    pub(super) fn is_decided(&self, state: State) -> bool {
        state == REJECTED || state == ACCEPTED
    }

    fn state_bytes(&self) -> usize {
        size_of::<u64>() * self.matcher.width() + size_of::<State>() * self.matcher.columns.len()
    }

    fn load(&mut self, state: State) {
        let width = self.matcher.width();
        self.run.now.copy_from_slice(&self.configurations[state.index() * width..][..width]);
    }

    #[inline(never)]
    fn fill(&mut self, state: State, column: usize) -> State {
        self.load(state);
        self.run.advance(column);
        let target = self.state_of_run(self.run.has_news());
        self.targets[state.index() * self.matcher.columns.len() + column] = target;
        target
    }

    /// The state for the run's configuration, less the progress that can no longer matter.
    fn state_of_run(&mut self, may_be_decided: bool) -> State {
        if may_be_decided {
            if let Some(truth) = self.run.final_truth() {
                return if truth { ACCEPTED } else { REJECTED };
            }
            self.run.complete_matched_unions();
        }
        self.matcher.table.forget_repeats(&mut self.run.now);
        let hash = FxBuildHasher.hash_one(&self.run.now[..]);
        if let Some(&state) = self.known.find(hash, |&state| self.configuration(state) == self.run.now) {
            return state;
        }
        let state = State(self.accepting.len() as u32);
        let width = self.matcher.width();
        self.configurations.extend_from_slice(&self.run.now);
        self.targets.resize(self.targets.len() + self.matcher.columns.len(), UNKNOWN);
        self.accepting.push(self.run.accepts());
        let configurations = &self.configurations;
        self.known.insert_unique(hash, state, |state| {
            FxBuildHasher.hash_one(&configurations[state.index() * width..][..width])
        });
        state
    }
}
