//! Formulas compiled for many words: a circuit, and one table that matches all its chains at once.
//!
//! A *configuration* is all that the matcher knows partway through a word: the table's cells, which hold a bit for
//! each slot, and then one cell with the state of each automaton. A *root* is the wire of one of the formulas.

use super::chain::ChainSlot;
use super::circuit::{Circuit, Source, Wire};
use super::domain::Domain;
use super::shift_and::ChainTable;
use super::tree::Formula;
use crate::alphabet::{Alphabet, Partition};
use crate::{Result, Watch, bits};
use std::ops::Range;
use std::sync::Arc;

/// Formulas compiled for judging many words. Threads share it and each takes a [`super::Scanner`] or [`super::Reporter`].
#[derive(Debug)]
pub struct Matcher {
    pub(super) alphabet: Arc<Alphabet>,
    /// The groups of symbols that no slot, tier or automaton tells apart.
    pub(super) columns: Partition,
    pub(super) circuit: Circuit,
    pub(super) roots: Vec<Wire>,
    pub(super) table: ChainTable,
    /// For each union, its slots in the table.
    pub(super) slots_of_union: Vec<Range<usize>>,
    pub(super) union_of_slot: Vec<usize>,
    /// The slots before the gaps of the first formula's bans, as a configuration.
    /// A word that has reached fewer of them is never worse off.
    pub(super) ban_gaps: Vec<u64>,
    /// For each union, the roots that only ban it; the other roots are in `compound_roots`.
    pub(super) banning_roots: Vec<Vec<usize>>,
    pub(super) compound_roots: Vec<usize>,
}

impl Matcher {
    pub fn new(formula: &Formula, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        Self::of_each(std::slice::from_ref(formula), alphabet, watch)
    }

    /// One matcher for several formulas, which [`super::Reporter::failing`] tells apart.
    pub fn of_each(formulas: &[Formula], alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let mut circuit = Circuit::new(alphabet);
        let mut roots = Vec::new();
        for formula in formulas {
            formula.domain().join(&Domain::Words(alphabet.clone()))?;
            roots.push(circuit.add(formula, watch)?);
        }
        let columns = columns_of(&circuit, alphabet);
        let table = ChainTable::new(circuit.unions.iter().flatten(), &columns, watch)?;
        let mut matcher = Self {
            alphabet: alphabet.clone(),
            columns,
            slots_of_union: Vec::new(),
            union_of_slot: Vec::new(),
            ban_gaps: vec![0; table.cells + circuit.automata.len()],
            banning_roots: vec![Vec::new(); circuit.unions.len()],
            compound_roots: Vec::new(),
            circuit,
            roots,
            table,
        };
        matcher.index_slots();
        matcher.mark_ban_gaps();
        matcher.sort_roots();
        Ok(matcher)
    }

    fn index_slots(&mut self) {
        for (union, chains) in self.circuit.unions.iter().enumerate() {
            let start = self.union_of_slot.len();
            let end = start + chains.iter().map(|chain| chain.slots.len()).sum::<usize>();
            self.union_of_slot.resize(end, union);
            self.slots_of_union.push(start..end);
        }
    }

    fn mark_ban_gaps(&mut self) {
        let Some(&root) = self.roots.first() else { return };
        let is_ban = self.circuit.bans(root);
        for slot in bits::members(&self.table.before_gaps).filter(|&slot| is_ban[self.union_of_slot[slot]]) {
            bits::insert(&mut self.ban_gaps, slot);
        }
    }

    fn sort_roots(&mut self) {
        for (index, root) in self.roots.iter().enumerate() {
            match *root {
                Wire { source: Source::Union(union), positive: false } => self.banning_roots[union].push(index),
                _ => self.compound_roots.push(index),
            }
        }
    }

    /// The groups of symbols that the formulas do not tell apart.
    pub fn columns(&self) -> &Partition {
        &self.columns
    }

    /// The number of cells in a configuration.
    pub(super) fn width(&self) -> usize {
        self.table.cells + self.circuit.automata.len()
    }
}

fn columns_of(circuit: &Circuit, alphabet: &Alphabet) -> Partition {
    let chains = circuit.unions.iter().flatten();
    let slots = chains.clone().flat_map(|chain| &chain.slots).filter_map(ChainSlot::symbols);
    let chain_tiers = chains.filter_map(|chain| chain.tier.as_ref());
    let automaton_tiers = circuit.automata.iter().filter_map(|each| each.tier.as_ref());
    let by_classes = Partition::separating(alphabet, slots.chain(chain_tiers).chain(automaton_tiers));
    if circuit.automata.is_empty() {
        return by_classes;
    }
    let by_automata =
        |symbol| circuit.automata.iter().map(|each| each.automaton.columns().column(symbol)).collect::<Vec<_>>();
    Partition::by_key(alphabet, |symbol| (by_classes.column(symbol), by_automata(symbol)))
}
