//! What a model remembers of a word beyond its last few symbols.

use super::constraint::Counter;
use crate::automaton::kernel::Numbering;
use crate::learn::inventory::EDGE;

/// A deterministic machine over columns, whose states are numbered as a search from state 0 finds them.
/// An *arc* is numbered `state * width + column`, and that of the boundary ends the word.
#[derive(Clone)]
pub struct Memory {
    pub width: usize,
    pub targets: Vec<u32>,
}

impl Memory {
    /// The memory of nothing.
    pub fn blank(width: usize) -> Self {
        Self { width, targets: vec![0; width] }
    }

    pub fn state_count(&self) -> usize {
        self.targets.len() / self.width
    }

    /// The memory that also knows a counter's state.
    pub fn with(&self, counter: &Counter) -> Self {
        let mut pairs = Numbering::starting_with((0, counter.start));
        let mut targets = Vec::new();
        while let Some((_, (own, counted))) = pairs.visit() {
            targets.extend((0..self.width).map(|column| match column {
                EDGE => 0,
                _ => pairs.number((self.targets[own as usize * self.width + column], counter.step(counted, column).0)),
            }));
        }
        Self { width: self.width, targets }
    }

    /// The arcs that are violations, for a counter whose state this memory knows.
    pub fn violations(&self, counter: &Counter) -> Vec<u32> {
        let mut counter_states = vec![counter.start; self.state_count()];
        let mut arcs = Vec::new();
        for (arc, &target) in self.targets.iter().enumerate() {
            let column = arc % self.width;
            let (next, is_violation) = counter.step(counter_states[arc / self.width], column);
            if column != EDGE {
                counter_states[target as usize] = next;
            }
            if is_violation {
                arcs.push(arc as u32);
            }
        }
        arcs
    }
}
