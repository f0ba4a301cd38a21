//! From a listing to a transducer. What its empty arcs write moves onto the arcs that read, and the final outputs.

use super::builder::{RelationBuilder, expect_room};
use super::functional::{Transducer, not_a_function};
use super::listing::{Edge, Listing};
use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::kernel::{Graph, LabelledArc, Numbering, State};
use crate::{Error, Result, Watch};
use indexmap::IndexMap;
use std::sync::Arc;

/// This many symbols of output take about the room of one arc.
const SYMBOLS_PER_ARC: usize = 8;

/// The states that are reached from one without reading, each with what is written on the way.
type Closure = IndexMap<State, Vec<Symbol>>;

/// A listing without its dead ends, renumbered from the start.
struct ListedGraph {
    graph: Graph<Symbol, Option<Symbol>>,
    /// Each state's number in the listing.
    names: Numbering<u32>,
}

impl ListedGraph {
    fn new(listing: &Listing) -> Self {
        let mut names = Numbering::starting_with(listing.start);
        let mut state_of = |name| State(names.number(name));
        let arc_of = |&Edge { from, to, input, output }: &Edge| LabelledArc {
            source: state_of(from),
            input,
            output,
            target: state_of(to),
        };
        let arcs = listing.edges.iter().map(arc_of).collect();
        let finals: Vec<State> = listing.finals.iter().copied().map(state_of).collect();
        Self { graph: Graph::new(arcs, &finals).trimmed(), names }
    }

    /// Passes the states that only spell out a longer output. They form no cycle, as each leads to a final state.
    fn skip_forced(&self, mut state: State, written: &mut Vec<Symbol>) -> State {
        while let [LabelledArc { input: None, output, target, .. }] = *self.graph.leaving(state)
            && !self.graph.is_accepting(state)
        {
            written.extend(output);
            state = target;
        }
        state
    }

    /// It fails if two ways to one state write different things, as they do round a cycle that writes.
    fn closure(&self, state: State, watch: &Watch) -> Result<Closure> {
        let mut closure = IndexMap::from([(state, Vec::new())]);
        let mut next_turn = 0;
        let mut symbols_held = 0;
        while let Some((&source, written)) = closure.get_index(next_turn) {
            next_turn += 1;
            let written = written.clone();
            for arc in self.graph.empty_arcs(source) {
                let output = [&written, arc.output.as_slice()].concat();
                symbols_held += output.len();
                expect_room(symbols_held / SYMBOLS_PER_ARC, watch)?;
                let first_output = closure.entry(arc.target).or_insert_with(|| output.clone());
                if *first_output != output {
                    return Err(self.fork_at(state));
                }
            }
        }
        Ok(closure)
    }

    /// The final output of the state whose closure this is.
    fn ending<'a>(&self, state: State, closure: &'a Closure) -> Result<Option<&'a [Symbol]>> {
        let finals = closure.iter().filter(|(end, _)| self.graph.is_accepting(**end));
        let mut endings = finals.map(|(_, output)| output.as_slice());
        let first = endings.next();
        if endings.any(|other| Some(other) != first) { Err(self.fork_at(state)) } else { Ok(first) }
    }

    fn fork_at(&self, state: State) -> Error {
        let name = self.names.key(state.0);
        not_a_function(&format!("from state {name} its empty arcs write different outputs for one input"))
    }
}

impl Transducer {
    /// The transducer of a listing, which may be nondeterministic and have empty arcs, but must be a function.
    pub fn from_listing(alphabet: &Arc<Alphabet>, listing: &Listing, watch: &Watch) -> Result<Self> {
        let listed = ListedGraph::new(listing);
        let mut builder = RelationBuilder::new(alphabet);
        let mut output = Vec::new();
        let mut kept = Numbering::starting_with(listed.skip_forced(State::START, &mut output));
        builder.start(0, &output);
        while let Some((from, state)) = kept.visit() {
            let closure = listed.closure(state, watch)?;
            if let Some(ending) = listed.ending(state, &closure)? {
                builder.end(from, ending);
            }
            for (&source, written) in &closure {
                for arc in listed.graph.leaving(source) {
                    let Some(input) = arc.input else { continue };
                    output.clone_from(written);
                    output.extend(arc.output);
                    let to = kept.number(listed.skip_forced(arc.target, &mut output));
                    builder.arc(from, input, &output, to);
                    builder.check(watch)?;
                }
            }
        }
        Self::new(builder.build(), watch)
    }
}
