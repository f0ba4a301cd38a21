//! What rules are learned from.

use crate::alphabet::Symbol;
use std::ops::Range;

/// Words in one block of memory.
#[derive(Default)]
pub struct Forms {
    symbols: Vec<Symbol>,
    ends: Vec<usize>,
}

impl Forms {
    pub fn push(&mut self, form: &[Symbol]) {
        self.symbols.extend_from_slice(form);
        self.ends.push(self.symbols.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Symbol] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.symbols[start..self.ends[index]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// How many symbols and edges a rule reads in one pass.
    pub fn size(&self) -> usize {
        self.symbols.len() + self.ends.len()
    }
}

/// One way to account for an item: for a pair, the pair; for a stem, one underlying form with all its inflections.
pub struct Reading {
    /// Its pairs of an input and a goal.
    pub pairs: Range<usize>,
    /// What it adds to the lexicon.
    pub cost: f32,
}

/// What rules are learned from. Each item is described by whichever of its readings the rules make cheapest.
#[derive(Default)]
pub struct Data {
    pub inputs: Forms,
    pub goals: Forms,
    pub readings: Vec<Reading>,
    /// The readings of each item.
    pub items: Vec<Range<usize>>,
}

impl Data {
    /// Adds a pair to the reading that is being built.
    pub fn push(&mut self, input: &[Symbol], goal: &[Symbol]) {
        self.inputs.push(input);
        self.goals.push(goal);
    }

    pub fn end_reading(&mut self, cost: f32) {
        let start = self.readings.last().map_or(0, |last| last.pairs.end);
        self.readings.push(Reading { pairs: start..self.inputs.len(), cost });
    }

    pub fn end_item(&mut self) {
        let start = self.items.last().map_or(0, |last| last.end);
        self.items.push(start..self.readings.len());
    }
}
