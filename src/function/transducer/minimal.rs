//! The smallest deterministic transducer for a function: determinize, write as early as possible, merge.
//!
//! A deterministic machine cannot guess, so it writes only what all paths agree on. The rest a path still *owes*, and
//! the longest such debt is the *delay*. A machine that writes everything as early as it can is *onward*.

use super::builder::{RelationBuilder, expect_room};
use super::functional::Transducer;
use crate::alphabet::Symbol;
use crate::automaton::kernel::Numbering;
use crate::function::prefix::shared_length;
use crate::{Result, Watch};
use std::collections::BinaryHeap;

/// A function that holds back more output than this is taken to need the whole word.
pub const MAX_DELAY: usize = 64;

/// The states that a word may have led to, each with the output that it owes.
type Subset = Vec<(u32, Vec<Symbol>)>;

/// Sorts a subset and takes out the output that all its members owe.
fn take_common_output(subset: &mut Subset) -> Vec<Symbol> {
    subset.sort_unstable();
    subset.dedup_by_key(|(state, _)| *state);
    let mut common = subset.first().map(|(_, owed)| owed.clone()).unwrap_or_default();
    for (_, owed) in subset.iter() {
        common.truncate(shared_length(&common, owed));
    }
    for (_, owed) in subset {
        owed.drain(..common.len());
    }
    common
}

impl Transducer {
    /// The smallest deterministic transducer for this function, or None if reading from the left
    /// would have to hold back more than [`MAX_DELAY`] symbols of output.
    pub fn minimal(&self, watch: &Watch) -> Result<Option<Self>> {
        let Some(deterministic) = self.determinized(watch)? else { return Ok(None) };
        Ok(Some(Self::by_construction(deterministic.onward(watch)?.merged(watch)?)))
    }

    fn determinized(&self, watch: &Watch) -> Result<Option<Self>> {
        let mut builder = RelationBuilder::new(&self.alphabet);
        let mut start: Subset = self.starts().map(|(state, output)| (state, output.to_vec())).collect();
        builder.start(0, &take_common_output(&mut start));
        let mut subsets = Numbering::starting_with(start);
        // The longest delay goes first, so that one without a bound shows before the subsets multiply.
        let mut pending = BinaryHeap::from([(0, 0)]);
        let mut members_held = 0;
        while let Some((delay, state)) = pending.pop() {
            if delay > MAX_DELAY {
                return Ok(None);
            }
            builder.check(watch)?;
            expect_room(members_held, watch)?;
            let subset = subsets.key(state).clone();
            let ending = subset.iter().find_map(|(member, owed)| Some([owed, self.final_output(*member)?].concat()));
            if let Some(ending) = ending {
                builder.end(state, &ending);
            }
            for &symbol in self.alphabet.symbols() {
                let mut next = self.subset_after(&subset, symbol);
                let output = take_common_output(&mut next);
                let Some(delay) = next.iter().map(|(_, owed)| owed.len()).max() else { continue };
                let (to, is_new) = subsets.insert(next);
                if is_new {
                    members_held += subsets.key(to).len();
                    pending.push((delay, to));
                }
                builder.arc(state, symbol, &output, to);
            }
        }
        Ok(Some(self.rebuilt(builder)))
    }

    fn subset_after(&self, subset: &Subset, symbol: Symbol) -> Subset {
        let mut next = Vec::new();
        for (member, owed) in subset {
            next.extend(self.arcs_on(*member, symbol).map(|arc| (arc.to, [owed, arc.output].concat())));
        }
        next
    }

    /// For each state, what all paths from it write first. Each round can only shorten that, until nothing changes.
    fn certain_outputs(&self, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
        let mut certain: Vec<_> = self.states().map(|state| self.final_output(state).map(<[_]>::to_vec)).collect();
        let mut changed = true;
        while changed {
            changed = false;
            watch.check()?;
            for from in self.states().rev() {
                for arc in self.arcs(from) {
                    let Some(later) = &certain[arc.to as usize] else { continue };
                    let written = arc.output.iter().chain(later).copied();
                    let shortened = match &certain[from as usize] {
                        None => Some(written.collect()),
                        Some(known) => {
                            let shared = shared_length(known.iter().copied(), written);
                            (shared < known.len()).then(|| known[..shared].to_vec())
                        }
                    };
                    if shortened.is_some() {
                        certain[from as usize] = shortened;
                        changed = true;
                    }
                }
            }
        }
        Ok(certain.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// Moves what all paths from a state write first onto the arcs that enter it.
    fn onward(&self, watch: &Watch) -> Result<Self> {
        let certain = self.certain_outputs(watch)?;
        let entering = |state: u32, output: &[Symbol]| [output, &certain[state as usize]].concat();
        let mut builder = RelationBuilder::new(&self.alphabet);
        for (state, output) in self.starts() {
            builder.start(state, &entering(state, output));
        }
        for state in self.states() {
            let moved = certain[state as usize].len();
            for arc in self.arcs(state) {
                builder.arc(state, arc.input, &entering(arc.to, arc.output)[moved..], arc.to);
            }
            if let Some(output) = self.final_output(state) {
                builder.end(state, &output[moved..]);
            }
        }
        Ok(self.rebuilt(builder))
    }

    /// Finishes another machine for this same function.
    fn rebuilt(&self, builder: RelationBuilder) -> Self {
        Self::by_construction(builder.build().known_total(self.is_total))
    }
}
