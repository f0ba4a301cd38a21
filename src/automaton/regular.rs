//! The regular operations. Each makes a machine with choices, and gives its minimal automaton.

use super::kernel::{Graph, LabelledArc, Numbering, State};
use super::{Automaton, Nondeterministic};
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::{Limit, Result, Watch};
use std::sync::Arc;

/// Copies of some automata side by side, on columns that serve them all. State 0 is in no copy, and is the start.
struct Copies {
    alphabet: Arc<Alphabet>,
    columns: Partition,
    arcs: Vec<LabelledArc<u32>>,
    /// For each copy, its start and its accepting states.
    edges: Vec<(State, Vec<State>)>,
}

impl Copies {
    fn of(alphabet: &Arc<Alphabet>, parts: &[&Automaton], watch: &Watch) -> Result<Self> {
        let own_columns = |symbol| parts.iter().map(|part| part.columns().column(symbol)).collect::<Vec<_>>();
        let columns = Partition::by_key(alphabet, own_columns);
        let cells = parts.iter().map(|part| part.state_count() * columns.len()).sum::<usize>();
        let bytes = cells as u64 * size_of::<LabelledArc<u32>>() as u64;
        watch.within(Limit::Steps, bytes, "this operation on automata", "use formulas with fewer literals")?;
        let mut arcs = Vec::new();
        let mut edges = Vec::new();
        let mut first = 1;
        for part in parts {
            let copy = |state: State| State(first + state.0);
            let dead = part.dead_state();
            for source in part.states() {
                watch.check()?;
                for column in 0..columns.len() {
                    let target = part.step(source, columns.first(column));
                    if Some(target) != dead {
                        let input = Some(column as u32);
                        arcs.push(LabelledArc { source: copy(source), input, output: (), target: copy(target) });
                    }
                }
            }
            edges.push((copy(State::START), part.table().accepting_states().map(copy).collect()));
            first += part.state_count() as u32;
        }
        Ok(Self { alphabet: alphabet.clone(), columns, arcs, edges })
    }

    /// Adds an empty arc from each source to each target.
    fn link(&mut self, sources: &[State], targets: &[State]) {
        for &source in sources {
            self.arcs.extend(targets.iter().map(|&target| LabelledArc { source, input: None, output: (), target }));
        }
    }

    fn minimal(self, accepting: &[State], watch: &Watch) -> Result<Automaton> {
        let graph = Graph::new(self.arcs, accepting);
        let table = graph.determinized(self.columns.len(), |column| column as usize, watch)?;
        Automaton::new(&self.alphabet, self.columns, table).minimized(watch)
    }
}

impl Automaton {
    /// The words of this automaton, each followed by a word of another over the same symbols.
    pub fn followed_by(&self, next: &Self, watch: &Watch) -> Result<Self> {
        let mut copies = Copies::of(self.alphabet(), &[self, next], watch)?;
        let mut ends = vec![State::START];
        for (start, accepting) in std::mem::take(&mut copies.edges) {
            copies.link(&ends, &[start]);
            ends = accepting;
        }
        copies.minimal(&ends, watch)
    }

    /// Any number of its words in a row, none too.
    pub fn repeated(&self, watch: &Watch) -> Result<Self> {
        let mut copies = Copies::of(self.alphabet(), &[self], watch)?;
        let (start, accepting) = copies.edges.remove(0);
        copies.link(&[State::START], &[start]);
        copies.link(&accepting, &[State::START]);
        copies.minimal(&[State::START], watch)
    }

    /// Its words written backwards.
    pub fn reversed(&self, watch: &Watch) -> Result<Self> {
        let mut copies = Copies::of(self.alphabet(), &[self], watch)?;
        let (start, accepting) = copies.edges.remove(0);
        for arc in &mut copies.arcs {
            std::mem::swap(&mut arc.source, &mut arc.target);
        }
        copies.link(&[State::START], &accepting);
        copies.minimal(&[start], watch)
    }

    /// The minimal automaton of just these words.
    pub fn of_words<'a>(
        alphabet: &Arc<Alphabet>,
        words: impl IntoIterator<Item = &'a [Symbol]>,
        watch: &Watch,
    ) -> Result<Self> {
        let mut tree = Nondeterministic::default();
        // A state is a prefix, known by the state before it and its last symbol.
        let mut prefixes = Numbering::starting_with(None);
        for word in words {
            watch.within(Limit::States, prefixes.len() as u64, "the automaton of these words", "take fewer words")?;
            let mut state = State::START;
            for &symbol in word {
                let (next, is_new) = prefixes.insert(Some((state, symbol)));
                if is_new {
                    tree.add_arc(state, Some(symbol), State(next));
                }
                state = State(next);
            }
            tree.accept(state);
        }
        tree.determinized(alphabet, watch)?.minimized(watch)
    }
}
