//! Transducers as files list them: one start, and edges that read and write at most one symbol.

use super::relation::Relation;
use crate::alphabet::Symbol;
use std::ops::RangeFrom;

/// An arc on which None is the empty string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub input: Option<Symbol>,
    pub output: Option<Symbol>,
}

/// A transducer spelled out. State numbers need not be consecutive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub start: u32,
    pub edges: Vec<Edge>,
    pub finals: Vec<u32>,
}

impl Relation {
    /// The relation spelled out with start 0, whose edges come first. Longer outputs take extra states.
    pub fn listing(&self) -> Listing {
        let needs_new_start = !self.starts().eq([(0, &[][..])]);
        let listed = |state: u32| state + u32::from(needs_new_start);
        let mut writer = ListingWriter { listing: Listing::default(), unused: listed(self.state_count() as u32).. };
        if needs_new_start {
            for (state, output) in self.starts() {
                writer.add_chain(0, None, output, listed(state));
            }
        }
        for state in self.states() {
            let mut arcs: Vec<_> = self.arcs(state).collect();
            arcs.sort_by_key(|arc| self.alphabet.rank(arc.input));
            for arc in arcs {
                writer.add_chain(listed(state), Some(arc.input), arc.output, listed(arc.to));
            }
            for output in self.final_outputs(state) {
                writer.add_ending(listed(state), output);
            }
        }
        writer.listing
    }
}

struct ListingWriter {
    listing: Listing,
    unused: RangeFrom<u32>,
}

impl ListingWriter {
    fn fresh_state(&mut self) -> u32 {
        self.unused.next().unwrap_or_default()
    }

    /// Edges that write `output` one symbol at a time. The first of them reads `input`.
    fn add_chain(&mut self, mut from: u32, mut input: Option<Symbol>, output: &[Symbol], to: u32) {
        let all_but_last = &output[..output.len().saturating_sub(1)];
        for &symbol in all_but_last {
            let next = self.fresh_state();
            self.listing.edges.push(Edge { from, to: next, input: input.take(), output: Some(symbol) });
            from = next;
        }
        self.listing.edges.push(Edge { from, to, input, output: output.last().copied() });
    }

    fn add_ending(&mut self, state: u32, output: &[Symbol]) {
        if output.is_empty() {
            return self.listing.finals.push(state);
        }
        let end = self.fresh_state();
        self.add_chain(state, None, output, end);
        self.listing.finals.push(end);
    }
}
