//! Values for a block's variables in a long word, found in two passes of an automaton.

use super::compile::Compiler;
use super::marked::Marked;
use super::normal::{Core, Id, Part};
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;
use crate::{Result, Watch};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

impl Compiler<'_> {
    /// For each shown variable of a block, its positions from 0 in one way to satisfy the block, if there is one.
    pub fn marking(&self, block: &Part, word: &[Symbol]) -> Result<Vec<(Id, Vec<usize>)>> {
        let Core::Block(variables, conjuncts) = &*block.core else { return Ok(Vec::new()) };
        let (shown, hidden): (Vec<Id>, _) = variables.iter().partition(|&&variable| self.legend.is_shown[variable]);
        let mut factors = vec![self.part(&Part::block(hidden, conjuncts.iter().cloned()))?];
        for &variable in &shown {
            factors.extend(self.well_marked(variable)?);
        }
        accepted_marks(&self.all(factors)?, word, self.watch)
    }
}

/// Reading backwards finds the states from which each suffix can be accepted. Reading forwards then keeps to those.
fn accepted_marks(automaton: &Marked, word: &[Symbol], watch: &Watch) -> Result<Vec<(Id, Vec<usize>)>> {
    let Marked { letters, table, .. } = automaton;
    let meter = watch.meter("finding the elements", "use a shorter word");
    let targets =
        |state, symbol| letters.columns_of(symbol).iter().map(move |&column| table.target(state, column as usize));
    let mut hopeful: Numbering<Vec<bool>> =
        Numbering::starting_with(table.states().map(|state| table.is_accepting(state)).collect());
    let mut known = FxHashMap::default();
    let mut hopeful_at = vec![0; word.len() + 1];
    for (position, &symbol) in word.iter().enumerate().rev() {
        let later = hopeful_at[position + 1];
        hopeful_at[position] = match known.entry((later, letters.classes.column(symbol))) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                meter.spend(table.state_count() << letters.variables.len())?;
                let leads_on = |state| targets(state, symbol).any(|target| hopeful.key(later)[target.index()]);
                let states = table.states().map(leads_on).collect();
                *entry.insert(hopeful.number(states))
            }
        };
    }
    let mut values: Vec<_> = letters.variables.iter().map(|&variable| (variable, Vec::new())).collect();
    let mut state = State::START;
    for (position, &symbol) in word.iter().enumerate() {
        watch.check()?;
        let is_hopeful = |(_, target): &(usize, State)| hopeful.key(hopeful_at[position + 1])[target.index()];
        // The most marks come first, so that each element is as early as it can be.
        let Some((marks, target)) = targets(state, symbol).enumerate().rfind(is_hopeful) else { return Ok(Vec::new()) };
        let marked = values.iter_mut().enumerate().filter(|(bit, _)| marks >> bit & 1 == 1);
        marked.for_each(|(_, (_, positions))| positions.push(position));
        state = target;
    }
    Ok(values)
}
