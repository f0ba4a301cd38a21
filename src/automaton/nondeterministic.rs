//! Automata over an alphabet that have choices and empty arcs.

use super::Automaton;
use super::kernel::{Graph, LabelledArc, State};
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::{Result, Watch};
use std::sync::Arc;

/// An automaton under construction. It starts at [`State::START`] and grows to hold any state that is named.
#[derive(Clone, Debug, Default)]
pub struct Nondeterministic {
    arcs: Vec<LabelledArc<Symbol>>,
    accepting: Vec<State>,
}

impl Nondeterministic {
    /// Adds an arc; one without a symbol is empty.
    pub fn add_arc(&mut self, source: State, symbol: Option<Symbol>, target: State) {
        self.arcs.push(LabelledArc { source, input: symbol, output: (), target });
    }

    pub fn accept(&mut self, state: State) {
        self.accepting.push(state);
    }

    /// The deterministic automaton of the same language. It is not minimized.
    pub fn determinized(mut self, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Automaton> {
        self.arcs.sort_unstable();
        self.arcs.dedup();
        let columns = self.columns(alphabet);
        // The arcs of a column's first symbol speak for the rest.
        let is_first = |symbol| columns.first(columns.column(symbol)) == symbol;
        self.arcs.retain(|arc| arc.input.is_none_or(is_first));
        let graph = Graph::new(self.arcs, &self.accepting).trimmed();
        let table = graph.determinized(columns.len(), |symbol| columns.column(symbol), watch)?;
        Ok(Automaton::new(alphabet, columns, table))
    }

    /// Symbols that label the same arcs share a column. The arcs must be sorted.
    fn columns(&self, alphabet: &Alphabet) -> Partition {
        let mut arcs_by_symbol = vec![Vec::new(); alphabet.len()];
        for arc in &self.arcs {
            if let Some(symbol) = arc.input {
                arcs_by_symbol[symbol.index()].push((arc.source, arc.target));
            }
        }
        Partition::by_key(alphabet, |symbol| &arcs_by_symbol[symbol.index()])
    }
}
