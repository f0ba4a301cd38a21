//! A deterministic automaton over an alphabet: a table, and the symbols for which each of its columns stands.

use super::kernel::{Connective, State, Table};
use crate::alphabet::{Alphabet, Partition, Symbol, SymbolSet};
use crate::{Result, Watch};
use std::hash::Hash;
use std::sync::Arc;

/// A complete deterministic automaton whose columns are classes of symbols.
#[derive(Clone, Debug)]
pub struct Automaton {
    alphabet: Arc<Alphabet>,
    columns: Partition,
    table: Table,
}

impl Automaton {
    /// The table must have a column for each class of `columns`.
    pub fn new(alphabet: &Arc<Alphabet>, columns: Partition, table: Table) -> Self {
        debug_assert_eq!(table.width(), columns.len());
        Self { alphabet: alphabet.clone(), columns, table }
    }

    /// `targets` has a row for each state and in it a target for each column.
    pub fn from_table(alphabet: &Arc<Alphabet>, columns: Partition, targets: Vec<State>, accepting: Vec<bool>) -> Self {
        let table = Table::new(columns.len(), targets, accepting);
        Self::new(alphabet, columns, table)
    }

    /// The automaton of all words, or of none.
    pub fn constant(alphabet: &Arc<Alphabet>, accepts: bool) -> Self {
        let columns = Partition::by_key(alphabet, |_| ());
        let targets = vec![State::START; columns.len()];
        Self::from_table(alphabet, columns, targets, vec![accepts])
    }

    /// The automaton of the keys reachable from `start`: see [`Table::explore`].
    pub fn explore<K: Hash + Eq + Clone>(
        alphabet: &Arc<Alphabet>,
        columns: Partition,
        start: K,
        watch: &Watch,
        expand: impl FnMut(&K, &mut Vec<K>) -> Result<bool>,
    ) -> Result<Self> {
        let table = Table::explore(columns.len(), start, watch, expand)?;
        Ok(Self::new(alphabet, columns, table))
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn columns(&self) -> &Partition {
        &self.columns
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The number of states, a dead one included.
    pub fn state_count(&self) -> usize {
        self.table.state_count()
    }

    pub fn states(&self) -> impl DoubleEndedIterator<Item = State> + ExactSizeIterator + Clone + use<> {
        self.table.states()
    }

    #[inline]
    pub fn is_accepting(&self, state: State) -> bool {
        self.table.is_accepting(state)
    }

    #[inline]
    pub fn target(&self, state: State, column: usize) -> State {
        self.table.target(state, column)
    }

    /// A state's target for each column.
    #[inline]
    pub fn row(&self, state: State) -> &[State] {
        self.table.row(state)
    }

    /// Whether no symbol leaves the state.
    pub fn is_sink(&self, state: State) -> bool {
        self.table.is_sink(state)
    }

    #[inline]
    pub fn step(&self, state: State, symbol: Symbol) -> State {
        self.target(state, self.columns.column(symbol))
    }

    /// Where a word leads from a state.
    pub fn run(&self, state: State, word: &[Symbol]) -> State {
        word.iter().fold(state, |state, &symbol| self.step(state, symbol))
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        self.is_accepting(self.run(State::START, word))
    }

    /// A rejecting sink. In a minimal automaton it is the only state from which no word is accepted.
    pub fn dead_state(&self) -> Option<State> {
        self.table.sink_where(|accepts| !accepts)
    }

    /// For each state, whether it is *live*: whether some word is accepted from it.
    pub fn live_states(&self) -> Vec<bool> {
        let distances = self.table.distances_to_accept();
        self.states().map(|state| distances.reaches_goal(state)).collect()
    }

    /// The size of a minimal automaton as it is usually given, without its dead state.
    pub fn live_state_count(&self) -> usize {
        self.state_count() - usize::from(self.dead_state().is_some())
    }

    /// The automaton of all other words.
    #[must_use]
    pub fn complement(self) -> Self {
        Self { table: self.table.complement(), ..self }
    }

    /// The reachable product with an automaton over the same symbols. It is not minimized.
    pub fn product(&self, connective: Connective, other: &Self, watch: &Watch) -> Result<Self> {
        let column_pair = |symbol| (self.columns.column(symbol), other.columns.column(symbol));
        let columns = Partition::by_key(&self.alphabet, column_pair);
        let pairs: Vec<_> = (0..columns.len()).map(|column| column_pair(columns.first(column))).collect();
        let table = self.table.product(connective, &other.table, &pairs, watch)?;
        Ok(Self::new(&self.alphabet, columns, table))
    }

    /// The automaton of the same language with the fewest states and columns. Equal languages give equal tables.
    pub fn minimized(self, watch: &Watch) -> Result<Self> {
        let minimal = Self { table: self.table.minimized(watch)?, ..self };
        let firsts = minimal.table.first_equal_columns();
        if firsts.iter().copied().eq(0..firsts.len()) {
            return Ok(minimal);
        }
        Ok(minimal.with_columns(&minimal.alphabet, |symbol| Some(firsts[minimal.columns.column(symbol)])))
    }

    /// The same language under an alphabet with the same symbols, perhaps in another order.
    #[must_use]
    pub fn over(&self, alphabet: &Arc<Alphabet>) -> Self {
        self.with_columns(alphabet, |symbol| Some(self.columns.column(symbol)))
    }

    /// Accepts a word if this one accepts it with all symbols outside the tier removed.
    #[must_use]
    pub fn on_tier(&self, tier: &SymbolSet) -> Self {
        self.with_columns(&self.alphabet, |symbol| tier.contains(symbol).then(|| self.columns.column(symbol)))
    }

    /// Each symbol acts as the column that `source` names; one without a column changes no state.
    fn with_columns(&self, alphabet: &Arc<Alphabet>, source: impl Fn(Symbol) -> Option<usize>) -> Self {
        let columns = Partition::by_key(alphabet, &source);
        let sources: Vec<_> = (0..columns.len()).map(|column| source(columns.first(column))).collect();
        Self::new(alphabet, columns, self.table.with_columns(&sources))
    }
}
