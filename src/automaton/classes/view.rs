//! A minimal automaton as one class sees it, and the words that witnesses are made of.
//!
//! A class of complements sees the verdicts reversed. A *letter* is one symbol that stands for its whole column, and a
//! tier class has no letter for a column that never changes a state.

use super::class::Class;
use super::witness::Insertion;
use crate::alphabet::{Symbol, SymbolSet};
use crate::automaton::kernel::BreadthFirst;
use crate::automaton::{Automaton, State};
use crate::watch::Meter;
use crate::{Error, Limit, Result, Watch};
use std::hash::Hash;

const JOB: &str = "deciding this class";
const ADVICE: &str = "ask about the formula's constraints one at a time";

/// The steps charged for looking a key up in a table.
pub const LOOKUP: usize = 16;

pub struct ClassView<'a> {
    pub automaton: &'a Automaton,
    pub letters: Vec<Symbol>,
    class: Class,
    meter: Meter,
}

/// A word that leads from one key of a search to another.
pub struct Route<K> {
    pub start: K,
    pub word: Vec<Symbol>,
    pub end: K,
}

impl<'a> ClassView<'a> {
    pub fn new(automaton: &'a Automaton, class: Class, watch: &Watch) -> Self {
        let is_neutral = |symbol| automaton.states().all(|state| automaton.step(state, symbol) == state);
        let firsts = (0..automaton.columns().len()).map(|column| automaton.columns().first(column));
        let letters = firsts.filter(|&symbol| !(class.has_tier() && is_neutral(symbol))).collect();
        Self { automaton, letters, class, meter: watch.meter(JOB, ADVICE) }
    }

    /// Charges work against the limit.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.meter.spend(steps)
    }

    /// Fails if a search has grown past the limit.
    pub fn expect_few_nodes(&self, nodes: usize) -> Result<()> {
        self.meter.watch().within(Limit::States, nodes as u64, JOB, ADVICE)
    }

    pub fn refusal(&self) -> Error {
        self.meter.watch().refusal(Limit::Steps, JOB, ADVICE)
    }

    /// Gives a job this many steps of its own. `None` if they are not enough.
    pub fn attempt<T>(&self, steps: usize, job: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        let watch = self.meter.watch();
        let share = (steps as f64 / watch.limit(Limit::Steps) as f64).min(1.0);
        let with_meter =
            |watch: &Watch| Self { letters: self.letters.clone(), meter: watch.meter(JOB, ADVICE), ..*self };
        Ok(watch.attempt(share, |watch| job(&with_meter(watch)))?.ok())
    }

    pub fn state_count(&self) -> usize {
        self.automaton.state_count()
    }

    pub fn states(&self) -> impl Iterator<Item = State> + Clone + use<> {
        self.automaton.states()
    }

    pub fn accepts(&self, state: State) -> bool {
        self.automaton.is_accepting(state) != self.class.is_complement()
    }

    #[inline]
    pub fn step(&self, state: State, letter: Symbol) -> State {
        self.automaton.step(state, letter)
    }

    pub fn step_all(&self, states: &[State], letter: Symbol) -> Box<[State]> {
        states.iter().map(|&state| self.step(state, letter)).collect()
    }

    pub fn dead(&self) -> Option<State> {
        self.states().find(|&state| !self.accepts(state) && self.automaton.is_sink(state))
    }

    /// The symbols for which the letters stand, if the class has a tier.
    pub fn tier(&self) -> Option<SymbolSet> {
        let columns = self.automaton.columns();
        let symbols = self.letters.iter().flat_map(|&letter| columns.members(columns.column(letter)));
        self.class.has_tier().then(|| self.automaton.alphabet().set_of(symbols.copied()))
    }

    /// A shortest word from any start to a goal.
    pub fn find<K: Hash + Eq + Copy>(
        &self,
        starts: impl IntoIterator<Item = K>,
        step: impl Fn(K, Symbol) -> Option<K>,
        is_goal: impl Fn(K) -> bool,
    ) -> Result<Option<Route<K>>> {
        let mut search = BreadthFirst::new(starts);
        while let Some(current) = search.pop() {
            let key = search.keys()[current];
            if is_goal(key) {
                return Ok(Some(Route { start: *search.origin(current), word: search.trail(current), end: key }));
            }
            for &letter in &self.letters {
                if let Some(next) = step(key, letter) {
                    search.reach(current, letter, next);
                }
            }
            self.spend(LOOKUP * self.letters.len())?;
            self.expect_few_nodes(search.keys().len())?;
        }
        Ok(None)
    }

    /// A shortest word between two states, the first of which reaches the second.
    pub fn path(&self, from: State, to: State) -> Vec<Symbol> {
        self.automaton.path(from, |state| state == to).unwrap_or_default()
    }

    /// A shortest word from the start to a state.
    pub fn word_to(&self, state: State) -> Vec<Symbol> {
        self.path(State::START, state)
    }

    /// A shortest word accepted from a live state.
    pub fn completion(&self, from: State) -> Vec<Symbol> {
        self.automaton.path(from, |state| self.accepts(state)).unwrap_or_default()
    }

    pub fn step_both(&self, (p, q): (State, State), letter: Symbol) -> (State, State) {
        (self.step(p, letter), self.step(q, letter))
    }

    /// A shortest word accepted from just one of two distinct states, and whether that is the first.
    pub fn separator(&self, p: State, q: State) -> Result<(Vec<Symbol>, bool)> {
        let step = |pair, letter| Some(self.step_both(pair, letter)).filter(|(p, q)| p != q);
        let found = self.find([(p, q)], step, |(p, q)| self.accepts(p) != self.accepts(q))?;
        Ok(found.map(|route| (route.word, self.accepts(route.end.0))).unwrap_or_default())
    }

    /// A shortest non-empty word that loops on both states, which must have one.
    pub fn common_loop(&self, p: State, q: State) -> Result<Vec<Symbol>> {
        // A key also says whether anything has been read, so that the empty word does not count.
        let step = |(pair, _), letter| Some((self.step_both(pair, letter), true));
        let found = self.find([((p, q), false)], step, |key| key == ((p, q), true))?;
        Ok(found.map(|route| route.word).unwrap_or_default())
    }

    /// A word in which this symbol matters, unless it never does.
    pub fn insertion(&self, symbol: Symbol) -> Result<Option<Insertion>> {
        let Some(state) = self.states().find(|&state| self.step(state, symbol) != state) else { return Ok(None) };
        let prefix = self.word_to(state);
        let (suffix, _) = self.separator(state, self.step(state, symbol))?;
        Ok(Some(Insertion { position: prefix.len(), word: [prefix, vec![symbol], suffix].concat() }))
    }
}
