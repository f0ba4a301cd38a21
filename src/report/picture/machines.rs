//! Machines as graphs, with one arrow for all the arcs between two states.

use super::classes::{class, wrapped};
use super::graph::{Arrow, Capacity, Figure, Flow, Form, Graph, Node};
use super::levels::{self, Pair};
use crate::alphabet::{Alphabet, Symbol, SymbolSet};
use crate::automaton::{Automaton, State};
use crate::{Result, Watch};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// What an arc reads.
pub enum Input<'a> {
    Symbols(&'a [Symbol]),
    Described(&'a str),
}

/// The inputs of the arcs that have the same ends and output, and so share a line of a label.
#[derive(Default)]
struct Inputs {
    symbols: Vec<Symbol>,
    described: Vec<String>,
}

/// A machine being drawn. Its outputs are texts, which are empty where it writes nothing.
pub struct Sketch {
    pub nodes: Vec<Node>,
    starts: Vec<(usize, String)>,
    arcs: IndexMap<Pair, IndexMap<Option<String>, Inputs>>,
    capacity: Capacity,
}

/// The label for what is written at a boundary, if anything is.
fn at_boundary(boundary: char, written: &str) -> Vec<String> {
    if written.is_empty() { Vec::new() } else { wrapped(&format!("{boundary} : {written}")) }
}

/// `input : output`, with the output on a line of its own unless all of it fits beside the input.
fn arc_label(input: &str, output: Option<&str>) -> Vec<String> {
    let Some(output) = output.map(|text| if text.is_empty() { "∅" } else { text }) else { return wrapped(input) };
    let (apart, together) = (wrapped(input), wrapped(&format!("{input} : {output}")));
    if together.len() == apart.len() { together } else { [apart, wrapped(&format!(": {output}"))].concat() }
}

impl Sketch {
    pub fn new(states: usize, capacity: Capacity) -> Result<Self> {
        capacity.expect_room(states, 0)?;
        let nodes = (0..states).map(|state| Node::new(state, Form::Circle)).collect();
        Ok(Self { nodes, starts: Vec::new(), arcs: IndexMap::new(), capacity })
    }

    pub fn start(&mut self, state: usize, written: String) {
        self.starts.push((state, written));
    }

    /// An automaton's arc has no output at all.
    pub fn arc(&mut self, ends: Pair, input: Input<'_>, output: Option<String>) -> Result<()> {
        let inputs = self.arcs.entry(ends).or_default().entry(output).or_default();
        match input {
            Input::Symbols(symbols) => inputs.symbols.extend_from_slice(symbols),
            Input::Described(text) => inputs.described.push(text.to_owned()),
        }
        self.capacity.expect_room(0, self.arcs.len())
    }

    pub fn accept(&mut self, state: usize, written: &str) {
        self.nodes[state].form = Form::Double;
        self.nodes[state].labels.extend(at_boundary('⋉', written));
    }

    pub fn into_graph(mut self, alphabet: &Alphabet, caption: Option<String>, watch: &Watch) -> Result<Graph> {
        let mut arrows = Vec::new();
        let mut classes = FxHashMap::<SymbolSet, String>::default();
        for (start, written) in self.starts {
            arrows.push(Arrow { from: self.nodes.len(), to: start, label: at_boundary('⋊', &written) });
            self.nodes.push(Node::new("", Form::Unseen));
        }
        for ((from, to), lines) in self.arcs {
            let mut label = Vec::new();
            for (output, Inputs { symbols, mut described }) in lines {
                watch.check()?;
                if !symbols.is_empty() {
                    let text = classes.entry(alphabet.set_of(symbols)).or_insert_with_key(|set| class(alphabet, set));
                    described.push(text.clone());
                }
                label.extend(arc_label(&described.join(", "), output.as_deref()));
            }
            arrows.push(Arrow { from, to, label });
        }
        let pairs: Vec<Pair> = arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
        let levels = levels::apart(self.nodes.len(), &pairs);
        self.nodes.iter_mut().zip(levels).for_each(|(node, level)| node.level = level);
        Ok(Graph { flow: Flow::Right, caption, nodes: self.nodes, arrows })
    }
}

/// A minimal automaton without its dead state, unless that is all there is.
pub fn of_automaton(automaton: &Automaton, capacity: Capacity, watch: &Watch) -> Result<Figure> {
    let dead = automaton.dead_state();
    let number = |state: State| state.index() - usize::from(dead.is_some_and(|dead| dead < state));
    let mut sketch = Sketch::new(automaton.live_state_count().max(1), capacity)?;
    sketch.start(0, String::new());
    for state in automaton.states().filter(|&state| Some(state) != dead) {
        if automaton.is_accepting(state) {
            sketch.accept(number(state), "");
        }
        for (column, &to) in automaton.row(state).iter().enumerate().filter(|(_, to)| Some(**to) != dead) {
            sketch.arc((number(state), number(to)), Input::Symbols(automaton.columns().members(column)), None)?;
        }
    }
    let mut figure = Figure::default();
    figure.add(sketch.into_graph(automaton.alphabet(), None, watch)?, capacity)?;
    Ok(figure)
}
