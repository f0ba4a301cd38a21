//! Projection: forgetting part of what a table reads.
//!
//! If a column is a symbol together with a mark for the variable x, then mapping it to the bare symbol gives the
//! words that are accepted for *some* choice of x. That is the existential quantifier.

use super::{Graph, LabelledArc, State, Table};
use crate::{Result, Watch};

impl Table {
    /// The table of the accepted sequences with each column c replaced by `images[c]`, or erased if that is `None`.
    /// It has `width` columns, and is not minimized.
    pub fn projected(&self, images: &[Option<usize>], width: usize, watch: &Watch) -> Result<Self> {
        let mut arcs = Vec::with_capacity(self.targets.len());
        for source in self.states() {
            watch.check()?;
            for (&target, image) in self.row(source).iter().zip(images) {
                arcs.push(LabelledArc { source, input: image.map(|column| column as u32), output: (), target });
            }
        }
        let accepting: Vec<State> = self.accepting_states().collect();
        // Dead states would only tell apart subsets that accept the same.
        Graph::new(arcs, &accepting).trimmed().determinized(width, |column| column as usize, watch)
    }
}
