//! Terms: slots with their indices and variables.

use super::binding::{Binding, Value};
use super::unknown::{NodeVariable, Unknown, Variable};
use crate::alphabet::{Alphabet, Partition, Sign, Slot, Symbol, SymbolSet};

/// What matches one symbol. `[V₁ +long αback]` is the slot `[V +long]`, one variable and the index 1.
/// The features of its variables are those of its slot's alphabet.
#[derive(Clone, Debug)]
pub struct Term {
    pub slot: Slot,
    pub variables: Vec<Variable>,
    pub nodes: Vec<NodeVariable>,
    pub index: Option<u8>,
}

impl From<Slot> for Term {
    fn from(slot: Slot) -> Self {
        Self { slot, variables: Vec::new(), nodes: Vec::new(), index: None }
    }
}

impl Term {
    /// Its index and variables. A letter that it uses twice comes twice.
    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> + '_ {
        let signs = self.variables.iter().map(|variable| Unknown::Sign(variable.letter));
        let nodes = self.nodes.iter().map(NodeVariable::unknown);
        self.index.map(Unknown::Index).into_iter().chain(signs).chain(nodes)
    }

    pub fn is_ground(&self) -> bool {
        self.unknowns().next().is_none()
    }

    /// The symbols that it matches under some binding.
    pub fn symbols(&self) -> SymbolSet {
        self.symbols_under(&Binding::default())
    }

    /// The symbols that it matches under a binding, with any values for what that leaves free.
    pub fn symbols_under(&self, binding: &Binding) -> SymbolSet {
        if self.is_ground() {
            return self.slot.symbols().clone();
        }
        let alphabet = self.slot.alphabet();
        let matches = |symbol: &Symbol| self.bind(*symbol, binding).is_some();
        match self.index.and_then(|index| binding.symbol(index)) {
            Some(only) => alphabet.set_of(Some(only).filter(matches)),
            None => alphabet.set_of(self.slot.symbols().iter().filter(matches)),
        }
    }

    /// The binding after matching a symbol, if the term can match it under `before`.
    pub fn bind(&self, symbol: Symbol, before: &Binding) -> Option<Binding> {
        let indexed = self.index.and_then(|index| before.symbol(index));
        if !self.slot.matches(symbol) || indexed.is_some_and(|bound| bound != symbol) {
            return None;
        }
        let alphabet = self.slot.alphabet();
        let mut binding = before.clone();
        if let Some(index) = self.index {
            binding = binding.with(Unknown::Index(index), Value::Symbol(symbol))?;
        }
        for variable in &self.variables {
            let sign = match Sign::BOTH.map(|sign| alphabet.having(variable.feature.with(sign)).contains(symbol)) {
                [true, true] => continue,
                [true, false] => Sign::Plus,
                [false, true] => Sign::Minus,
                [false, false] => return None,
            };
            let value = if variable.opposite { sign.opposite() } else { sign };
            binding = binding.with(Unknown::Sign(variable.letter), Value::Sign(value))?;
        }
        for node in &self.nodes {
            match binding.model(node) {
                Some(model) if node.labels_of(model, alphabet).eq(node.labels_of(symbol, alphabet)) => {}
                Some(_) => return None,
                None => binding = binding.with(node.unknown(), Value::Symbol(node.model_of(symbol, alphabet)))?,
            }
        }
        Some(binding)
    }
}

/// The fewest columns whose symbols match each of these terms alike, with the same binding.
pub fn columns<'a>(alphabet: &Alphabet, terms: impl IntoIterator<Item = &'a Term>) -> Partition {
    let (ground, open): (Vec<&Term>, Vec<&Term>) = terms.into_iter().partition(|term| term.is_ground());
    let by_slots = Partition::separating(alphabet, ground.iter().map(|term| term.slot.symbols()));
    let free = Binding::default();
    let bindings_of = |symbol| open.iter().map(|term| term.bind(symbol, &free)).collect::<Vec<_>>();
    Partition::by_key(alphabet, |symbol| (by_slots.column(symbol), bindings_of(symbol)))
}
