//! Reading a word through a pattern's graph, binding unknowns on the way.
//!
//! A *thread* is one way in which what has been read can begin a match: a state of the graph, and a binding.

use super::binding::Binding;
use super::graph::{PatternGraph, Step};
use crate::alphabet::{Partition, Symbol};
use crate::automaton::kernel::State;

/// What a pattern reads: a boundary or a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Start,
    Symbol(Symbol),
    End,
}

impl Token {
    /// A symbol of each column.
    pub fn of_columns(columns: &Partition) -> impl Iterator<Item = Self> {
        (0..columns.len()).map(|column| Self::Symbol(columns.first(column)))
    }
}

/// Sorted, and without repeats.
pub type Threads = Vec<(State, Binding)>;

impl PatternGraph {
    /// The threads before anything is read.
    pub fn start(&self, binding: &Binding) -> Threads {
        vec![(State::START, binding.clone())]
    }

    /// The threads after one more token.
    pub fn advance(&self, threads: &[(State, Binding)], token: Token) -> Threads {
        let mut next: Threads =
            threads.iter().flat_map(|(state, binding)| self.successors(*state, binding, token)).collect();
        next.sort_unstable();
        next.dedup();
        next
    }

    /// What one thread becomes with one more token.
    pub fn successors(&self, state: State, binding: &Binding, token: Token) -> impl Iterator<Item = (State, Binding)> {
        self.graph().leaving(state).iter().filter_map(move |arc| {
            let after = match (arc.input?, token) {
                (Step::Term(number), Token::Symbol(symbol)) => self.term(number).bind(symbol, binding)?,
                (Step::Start, Token::Start) | (Step::End, Token::End) => binding.clone(),
                _ => return None,
            };
            Some(match &self.remembered {
                Some(remembered) => {
                    (arc.target, after.only(|unknown| remembered[arc.target.index()].contains(unknown)))
                }
                None => (arc.target, after),
            })
        })
    }

    /// The bindings of the threads that are whole matches.
    pub fn matches<'a>(&self, threads: &'a [(State, Binding)]) -> impl Iterator<Item = &'a Binding> {
        threads.iter().filter(|(state, _)| self.graph().is_accepting(*state)).map(|(_, binding)| binding)
    }
}
