//! The smallest deterministic machine of a function, and the words that tell its states apart.

use super::witness::Confusion;
use crate::alphabet::Symbol;
use crate::automaton::classes::Pumped;
use crate::automaton::kernel::BreadthFirst;
use crate::function::transducer::{RelationBuilder, Transducer};
use crate::{Result, Watch};

/// It writes as early as it can, so two inputs lead to the same state exactly when they have the same tail.
pub(super) struct Sequential {
    pub machine: Transducer,
    /// For each state, a shortest input that leads to it.
    inputs: Vec<Vec<Symbol>>,
}

/// An input for every n: any that leads to `state`, then `cycleⁿ`, then `tail`.
#[derive(Clone)]
pub(super) struct Approach {
    pub state: u32,
    pub cycle: Vec<Symbol>,
    pub tail: Vec<Symbol>,
}

/// Two approaches to different states whose tracks end alike: see [`Confusion`].
#[derive(Clone)]
pub(super) struct Clash {
    pub approaches: [Approach; 2],
    pub repeated: Vec<Symbol>,
}

impl Sequential {
    pub fn new(machine: Transducer) -> Self {
        let mut inputs = vec![Vec::new(); machine.state_count()];
        let mut search = BreadthFirst::new(machine.starts().map(|(state, _)| state));
        while let Some(current) = search.pop() {
            let state = search.keys()[current];
            inputs[state as usize] = search.trail(current);
            for arc in machine.arcs(state) {
                search.reach(current, arc.input, arc.to);
            }
        }
        Self { machine, inputs }
    }

    /// The state to which a word leads, and what is written on the way. The word must have a path.
    pub fn run(&self, mut state: u32, word: &[Symbol]) -> (u32, Vec<Symbol>) {
        let mut written = Vec::new();
        for &symbol in word {
            if let Some(arc) = self.machine.arcs_on(state, symbol).next() {
                written.extend(arc.output);
                state = arc.to;
            }
        }
        (state, written)
    }

    /// The function that is left once this state is reached.
    fn tail_from(&self, start: u32) -> Transducer {
        let mut builder = RelationBuilder::new(self.machine.alphabet());
        builder.start(start, &[]);
        for state in self.machine.states() {
            self.machine.arcs(state).for_each(|arc| builder.arc(state, arc.input, arc.output, arc.to));
            self.machine.final_outputs(state).for_each(|output| builder.end(state, output));
        }
        Transducer::by_construction(builder.build())
    }

    /// The input and the output of an approach, and the state in which it ends.
    fn follow(&self, Approach { state, cycle, tail }: &Approach) -> (Pumped, Pumped, u32) {
        let prefix = &self.inputs[*state as usize];
        let (start, initial) = self.machine.starts().next().unwrap_or_default();
        let first = [initial, &self.run(start, prefix).1].concat();
        let (end, last) = self.run(*state, tail);
        (Pumped::around(prefix, cycle, tail), Pumped::around(&first, &self.run(*state, cycle).1, &last), end)
    }

    pub fn confusion(&self, clash: &Clash, watch: &Watch) -> Result<Confusion> {
        let [ours, theirs] = clash.approaches.each_ref().map(|approach| self.follow(approach));
        let tails = [ours.2, theirs.2].map(|state| self.tail_from(state));
        let rest = tails[0].first_difference(&tails[1], watch)?.unwrap_or_default();
        Ok(Confusion {
            inputs: [ours.0, theirs.0],
            outputs: [ours.1, theirs.1],
            repeated: clash.repeated.clone(),
            added: tails.map(|tail| tail.apply(&rest).ok()),
            rest,
        })
    }
}
