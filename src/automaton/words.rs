//! Short words that an automaton accepts.

use super::Automaton;
use super::kernel::{BreadthFirst, Distances, State};
use crate::alphabet::{Alphabet, Symbol};

/// The shortest of some words, and of those the first in alphabet order.
pub fn first_in_order(alphabet: &Alphabet, words: impl IntoIterator<Item = Vec<Symbol>>) -> Option<Vec<Symbol>> {
    let ranks = |word: &[Symbol]| word.iter().map(|&symbol| alphabet.rank(symbol)).collect::<Vec<_>>();
    words.into_iter().min_by_key(|word| (word.len(), ranks(word)))
}

impl Automaton {
    /// A shortest accepted word, the first in alphabet order; `None` if the language is empty.
    pub fn shortest_word(&self) -> Option<Vec<Symbol>> {
        self.path(State::START, |state| self.is_accepting(state))
    }

    /// The first of the shortest words that lead from a state to a goal.
    pub fn path(&self, from: State, is_goal: impl Fn(State) -> bool) -> Option<Vec<Symbol>> {
        let mut search = BreadthFirst::new([from]);
        loop {
            let current = search.pop()?;
            let state = search.keys()[current];
            if is_goal(state) {
                return Some(search.trail(current));
            }
            for (column, &target) in self.row(state).iter().enumerate() {
                search.reach(current, self.columns().first(column), target);
            }
        }
    }

    /// Short accepted words that differ widely: a shortest one, and one through each of the first `most` arcs.
    pub fn assorted_words(&self, most: usize) -> Vec<Vec<Symbol>> {
        let distances = self.table().distances_to_accept();
        if !distances.reaches_goal(State::START) {
            return Vec::new();
        }
        let mut words = vec![self.completed(Vec::new(), State::START, &distances)];
        let mut search = BreadthFirst::new([State::START]);
        while let Some(current) = search.pop() {
            for (column, &target) in self.row(search.keys()[current]).iter().enumerate() {
                if words.len() > most || !distances.reaches_goal(target) {
                    continue;
                }
                let symbol = self.columns().first(column);
                let mut prefix = search.trail(current);
                prefix.push(symbol);
                words.push(self.completed(prefix, target, &distances));
                search.reach(current, symbol, target);
            }
        }
        words.sort_by_key(Vec::len);
        words
    }

    /// A word that has led to a live state, with the shortest ending that makes it accepted.
    fn completed(&self, mut word: Vec<Symbol>, mut state: State, distances: &Distances) -> Vec<Symbol> {
        while let Some(column) = self.row(state).iter().position(|&target| distances.is_nearer(target, state)) {
            word.push(self.columns().first(column));
            state = self.target(state, column);
        }
        word
    }
}
