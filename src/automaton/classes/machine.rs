//! A minimal automaton as one class sees it, and the words that witnesses are made of.

use super::graph::Components;
use super::{Class, Insertion, Piece, Pumped, Verdict, Witness};
use crate::alphabet::{Symbol, SymbolSet};
use crate::automaton::kernel::BreadthFirst;
use crate::automaton::{Automaton, State};
use crate::{Error, Limit, Result, Watch};
use std::cell::Cell;
use std::hash::Hash;

const JOB: &str = "deciding this class";
const ADVICE: &str = "ask about the formula's constraints one at a time";

/// The steps charged for looking a key up in a table.
pub const LOOKUP: usize = 16;

pub struct Machine<'a> {
    pub automaton: &'a Automaton,
    /// One symbol of each column that the class can see.
    pub letters: Vec<Symbol>,
    complemented: bool,
    watch: Watch,
    steps: Cell<u64>,
}

impl<'a> Machine<'a> {
    pub fn new(automaton: &'a Automaton, class: Class, watch: Watch) -> Self {
        let neutral = |&symbol: &Symbol| automaton.states().all(|state| automaton.step(state, symbol) == state);
        let firsts = (0..automaton.columns().len()).map(|column| automaton.columns().first(column));
        let letters = firsts.filter(|symbol| !(class.has_tier() && neutral(symbol))).collect();
        Self { automaton, letters, complemented: class.is_complement(), watch, steps: Cell::new(0) }
    }

    /// Charges work against the limit.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps as u64));
        self.watch.within(Limit::Steps, self.steps.get(), JOB, ADVICE)
    }

    /// Fails if a search has grown past the limit.
    pub fn hold(&self, nodes: usize) -> Result<()> {
        self.watch.within(Limit::States, nodes as u64, JOB, ADVICE)
    }

    pub fn refusal(&self) -> Error {
        self.watch.refusal(Limit::Steps, JOB, ADVICE)
    }

    /// A machine whose own limit is `steps`, for a first attempt that may fail.
    pub fn allowing(&self, steps: usize) -> Self {
        let share = (steps as f64 / self.watch.limit(Limit::Steps) as f64).min(1.0);
        let (watch, letters) = (self.watch.scaled(share), self.letters.clone());
        Self { automaton: self.automaton, letters, complemented: self.complemented, watch, steps: Cell::new(0) }
    }

    pub fn len(&self) -> usize {
        self.automaton.state_count()
    }

    pub fn states(&self) -> impl Iterator<Item = State> + Clone + use<> {
        self.automaton.states()
    }

    pub fn accepts(&self, state: State) -> bool {
        self.automaton.is_accepting(state) != self.complemented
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

    pub fn tier(&self) -> SymbolSet {
        let columns = self.automaton.columns();
        let symbols = self.letters.iter().flat_map(|&letter| columns.members(columns.column(letter)));
        self.automaton.alphabet().set_of(symbols.copied())
    }

    pub fn yes(&self, class: Class) -> Verdict {
        Verdict::Yes { tier: class.has_tier().then(|| self.tier()) }
    }

    pub fn components(&self) -> Result<Components> {
        let target = |state: usize, letter: usize| Some(self.step(State(state as u32), self.letters[letter]).index());
        Components::new(self, self.len(), self.letters.len(), target)
    }

    /// A shortest word from any start to a goal, with that start and that goal.
    pub fn find<K: Hash + Eq + Copy>(
        &self,
        starts: impl IntoIterator<Item = K>,
        step: impl Fn(K, Symbol) -> Option<K>,
        is_goal: impl Fn(K) -> bool,
    ) -> Result<Option<(K, Vec<Symbol>, K)>> {
        let mut search = BreadthFirst::new(starts);
        while let Some(current) = search.pop() {
            let key = search.keys()[current];
            if is_goal(key) {
                return Ok(Some((*search.origin(current), search.trail(current), key)));
            }
            for &letter in &self.letters {
                step(key, letter).map(|next| search.reach(current, letter, next));
            }
            self.spend(LOOKUP * self.letters.len())?;
            self.hold(search.keys().len())?;
        }
        Ok(None)
    }

    /// A shortest word between two states, the first of which reaches the second.
    pub fn path(&self, from: State, to: State) -> Vec<Symbol> {
        self.automaton.path(from, |state| state == to).unwrap_or_default()
    }

    pub fn access(&self, state: State) -> Vec<Symbol> {
        self.path(State::START, state)
    }

    /// A shortest word accepted from a live state.
    pub fn completion(&self, from: State) -> Vec<Symbol> {
        self.automaton.path(from, |state| self.accepts(state)).unwrap_or_default()
    }

    fn step_both(&self, (p, q): (State, State), letter: Symbol) -> (State, State) {
        (self.step(p, letter), self.step(q, letter))
    }

    /// A shortest word accepted from just one of two distinct states, and whether that is the first.
    pub fn separator(&self, p: State, q: State) -> Result<(Vec<Symbol>, bool)> {
        let step = |pair, letter| Some(self.step_both(pair, letter)).filter(|(p, q)| p != q);
        let found = self.find([(p, q)], step, |(p, q)| self.accepts(p) != self.accepts(q))?;
        Ok(found.map(|(_, word, (end, _))| (word, self.accepts(end))).unwrap_or_default())
    }

    /// A shortest non-empty word that loops on both states, which must have one.
    pub fn common_loop(&self, p: State, q: State) -> Result<Vec<Symbol>> {
        let step = |(pair, _), letter| Some((self.step_both(pair, letter), true));
        let found = self.find([((p, q), false)], step, |key| key == ((p, q), true))?;
        Ok(found.map(|(_, word, _)| word).unwrap_or_default())
    }

    /// A word in which this symbol matters, unless it never does.
    pub fn insertion(&self, symbol: Symbol) -> Result<Option<Insertion>> {
        let Some(state) = self.states().find(|&state| self.step(state, symbol) != state) else { return Ok(None) };
        let (prefix, (suffix, _)) = (self.access(state), self.separator(state, self.step(state, symbol))?);
        Ok(Some(Insertion { position: prefix.len(), word: [prefix, vec![symbol], suffix].concat() }))
    }

    /// The witness from two words that, for all large n, lead from `state` to two distinct states.
    pub fn lookalikes(&self, state: State, words: [Pumped; 2]) -> Result<Option<Witness>> {
        let mut from = 1;
        let [p, q] = words.each_ref().map(|word| self.settle(state, word, &mut from));
        let (prefix, (suffix, first_inside)) = (self.access(state), self.separator(p, q)?);
        let [first, second] = words.map(|word| Pumped::default().then(&prefix).joined(&word).then(&suffix));
        let (inside, outside) = if first_inside { (first, second) } else { (second, first) };
        Ok(Some(Witness::Lookalikes { inside, outside, from }))
    }

    /// Where the word leads for all large n; `from` is raised to the least such n.
    fn settle(&self, state: State, word: &Pumped, from: &mut usize) -> State {
        word.0.iter().fold(state, |mut state, piece| match piece {
            Piece::Once(word) => self.automaton.run(state, word),
            Piece::Repeated(body) => {
                for times in 1..=self.len() {
                    let next = self.settle(state, body, from);
                    if std::mem::replace(&mut state, next) == next {
                        break;
                    }
                    *from = times.max(*from);
                }
                state
            }
        })
    }
}
