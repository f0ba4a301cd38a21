//! Merging the states of a relation that behave alike.

use super::builder::RelationBuilder;
use super::relation::Relation;
use crate::automaton::kernel::{Numbering, first_equivalent_states};
use crate::{Result, Watch};

impl Relation {
    /// One state for each class of those with the same arcs to equivalent states, numbered by the first word that
    /// reaches it. For a deterministic machine that writes as early as it can, no fewer states would do.
    pub(in crate::function) fn merged(&self, watch: &Watch) -> Result<Self> {
        let outputs = |state| {
            let on_arcs: Vec<_> = self.arcs(state).map(|arc| (arc.input, arc.output)).collect();
            (self.final_outputs(state).collect::<Vec<_>>(), on_arcs)
        };
        let targets = |state| self.arcs(state).map(|arc| arc.to);
        let firsts = first_equivalent_states(self.states(), outputs, targets, watch)?;
        let mut builder = RelationBuilder::new(&self.alphabet);
        let mut kept = Numbering::default();
        for (old, output) in self.starts() {
            builder.start(kept.number(firsts[old as usize]), output);
        }
        while let Some((state, old)) = kept.visit() {
            for arc in self.alphabet.symbols().iter().flat_map(|&symbol| self.arcs_on(old, symbol)) {
                builder.arc(state, arc.input, arc.output, kept.number(firsts[arc.to as usize]));
            }
            self.final_outputs(old).for_each(|output| builder.end(state, output));
        }
        Ok(builder.build().known_total(self.is_total))
    }
}
