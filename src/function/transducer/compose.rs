//! Relations made from others: the identity, the reversal, and one after another.

use super::builder::{RelationBuilder, expect_room};
use super::relation::Relation;
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::Numbering;
use crate::{Result, Watch};
use std::sync::Arc;

/// A state that a path has reached, and what it wrote on the way.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    state: u32,
    written: Vec<Symbol>,
}

impl Relation {
    /// The relation that copies every word.
    pub(in crate::function) fn identity(alphabet: &Arc<Alphabet>) -> Self {
        let mut builder = RelationBuilder::new(alphabet);
        builder.start(0, &[]);
        builder.end(0, &[]);
        for &symbol in alphabet.symbols() {
            builder.arc(0, symbol, &[symbol], 0);
        }
        builder.build().known_total(true)
    }

    /// The relation that maps each reversed input to its reversed outputs.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let backwards = |output: &[Symbol]| output.iter().rev().copied().collect::<Vec<_>>();
        let mut builder = RelationBuilder::new(&self.alphabet);
        for (state, output) in self.starts() {
            builder.end(state, &backwards(output));
        }
        for state in self.states() {
            for arc in self.arcs(state) {
                builder.arc(arc.to, arc.input, &backwards(arc.output), state);
            }
            for output in self.final_outputs(state) {
                builder.start(state, &backwards(output));
            }
        }
        builder.build().known_total(self.is_total)
    }

    /// The relation that feeds each of this one's outputs to `second`, and keeps all that come out.
    /// Its states are pairs: one of this relation, and one of the second after reading what this one has written.
    pub fn then(&self, second: &Self, watch: &Watch) -> Result<Self> {
        self.alphabet.expect_same_symbols(&second.alphabet)?;
        let mut builder = RelationBuilder::new(&self.alphabet);
        let mut pairs = Numbering::default();
        for (ours, passed) in self.starts() {
            let starts = second.starts().map(|(state, output)| Run { state, written: output.to_vec() });
            for run in second.extended(starts.collect(), passed, watch)? {
                builder.start(pairs.number((ours, run.state)), &run.written);
            }
            expect_room(pairs.len(), watch)?;
        }
        while let Some((pair, (ours, theirs))) = pairs.visit() {
            for arc in self.arcs(ours) {
                builder.check(watch)?;
                // Most arcs write one symbol, and those need no runs.
                if let [passed] = arc.output {
                    for next in second.arcs_on(theirs, *passed) {
                        builder.arc(pair, arc.input, next.output, pairs.number((arc.to, next.to)));
                    }
                    continue;
                }
                for run in second.runs_from(theirs, arc.output, watch)? {
                    builder.arc(pair, arc.input, &run.written, pairs.number((arc.to, run.state)));
                }
            }
            for ending in second.endings_from(theirs, self.final_outputs(ours), watch)? {
                builder.end(pair, &ending);
            }
        }
        Ok(builder.build().known_total(self.is_total && second.is_total))
    }

    /// The distinct outputs of reading any of these words from a state and then ending.
    fn endings_from<'a>(
        &self,
        state: u32,
        words: impl Iterator<Item = &'a [Symbol]>,
        watch: &Watch,
    ) -> Result<Vec<Vec<Symbol>>> {
        let mut endings = Vec::new();
        for word in words {
            for run in self.runs_from(state, word, watch)? {
                endings.extend(self.final_outputs(run.state).map(|last| [&run.written, last].concat()));
                expect_room(endings.len(), watch)?;
            }
        }
        endings.sort_unstable();
        endings.dedup();
        Ok(endings)
    }

    fn runs_from(&self, state: u32, word: &[Symbol], watch: &Watch) -> Result<Vec<Run>> {
        self.extended(vec![Run { state, written: Vec::new() }], word, watch)
    }

    /// The distinct runs that continue these by a word. In a function that leaves one for each state.
    fn extended(&self, mut runs: Vec<Run>, word: &[Symbol], watch: &Watch) -> Result<Vec<Run>> {
        for &symbol in word {
            let mut next = Vec::new();
            let mut symbols_held = 0;
            for mut run in runs {
                let mut arcs = self.arcs_on(run.state, symbol).peekable();
                while let Some(arc) = arcs.next() {
                    // The last arc takes the output over, so that a long one is not copied for each symbol.
                    let is_last = arcs.peek().is_none();
                    let mut written = if is_last { std::mem::take(&mut run.written) } else { run.written.clone() };
                    written.extend_from_slice(arc.output);
                    symbols_held += written.len();
                    next.push(Run { state: arc.to, written });
                }
                expect_room(symbols_held, watch)?;
            }
            next.sort_unstable();
            next.dedup();
            runs = next;
        }
        Ok(runs)
    }
}
