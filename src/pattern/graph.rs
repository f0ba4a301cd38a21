//! A pattern as a graph of the kernel, by Glushkov's construction.
//!
//! A *position* is a term or a boundary of the pattern. The graph has a start and a state for each position, which
//! means that the position has just been matched. An arc leads to each position that can come next, so none is empty.

use super::item::{Edge, Item};
use super::term::Term;
use super::unknown::Unknown;
use crate::alphabet::{Alphabet, Slot};
use crate::automaton::kernel::{Graph, LabelledArc, Predecessors, State};
use crate::{Limit, Result, Watch};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What an arc reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Start,
    End,
    /// A symbol that matches the term of this number.
    Term(u32),
}

#[derive(Clone, Debug)]
pub struct PatternGraph {
    graph: Graph<Step>,
    terms: Vec<Term>,
    state_count: usize,
    /// For each state, the unknowns that are still worth knowing there. None keeps them all.
    pub(super) remembered: Option<Vec<BTreeSet<Unknown>>>,
}

impl PatternGraph {
    pub fn new(alphabet: &Arc<Alphabet>, items: &[Item], watch: &Watch) -> Result<Self> {
        let anything = Slot::bundle(alphabet, Vec::new()).into();
        let mut builder = Builder { watch, anything, steps: Vec::new(), terms: Vec::new(), arcs: Vec::new() };
        let whole = builder.sequence(items)?;
        builder.link(&[State::START], &whole.first)?;
        let accepting: Vec<State> = whole.last.into_iter().chain(whole.may_be_empty.then_some(State::START)).collect();
        let state_count = builder.steps.len() + 1;
        Ok(Self { graph: Graph::new(builder.arcs, &accepting), terms: builder.terms, state_count, remembered: None })
    }

    pub fn graph(&self) -> &Graph<Step> {
        &self.graph
    }

    /// Its terms, by their numbers. A gap is a term that matches every symbol.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub fn term(&self, number: u32) -> &Term {
        &self.terms[number as usize]
    }

    /// The same pattern, whose threads forget every unknown that is not `kept` once no later term can use it.
    /// Threads that differ only in what they have forgotten become one.
    #[must_use]
    pub fn forgetting(mut self, kept: &BTreeSet<Unknown>) -> Self {
        let arcs = self.graph.arcs();
        let predecessors = Predecessors::new(self.state_count, arcs.iter().map(|arc| (arc.source, arc.target)));
        let mut remembered = vec![kept.clone(); self.state_count];
        for unknown in self.terms.iter().flat_map(Term::unknowns).collect::<BTreeSet<_>>() {
            let uses_it = |arc: &&LabelledArc<Step>| match arc.input {
                Some(Step::Term(number)) => self.term(number).unknowns().any(|own| own == unknown),
                _ => false,
            };
            let distances = predecessors.distances(arcs.iter().filter(uses_it).map(|arc| arc.source));
            for (state, unknowns) in remembered.iter_mut().enumerate() {
                if distances.reaches_goal(State(state as u32)) {
                    unknowns.insert(unknown.clone());
                }
            }
        }
        self.remembered = Some(remembered);
        self
    }
}

/// A part of a pattern: the positions with which its matches can begin and end.
#[derive(Default)]
struct Part {
    first: Vec<State>,
    last: Vec<State>,
    may_be_empty: bool,
}

struct Builder<'a> {
    watch: &'a Watch,
    anything: Term,
    /// What leads to each state after the start.
    steps: Vec<Step>,
    terms: Vec<Term>,
    arcs: Vec<LabelledArc<Step>>,
}

impl Builder<'_> {
    fn sequence(&mut self, items: &[Item]) -> Result<Part> {
        let mut whole = Part { may_be_empty: true, ..Part::default() };
        for item in items {
            let next = self.item(item)?;
            self.link(&whole.last, &next.first)?;
            if whole.may_be_empty {
                whole.first.extend(next.first);
            }
            if !next.may_be_empty {
                whole.last.clear();
            }
            whole.last.extend(next.last);
            whole.may_be_empty &= next.may_be_empty;
        }
        Ok(whole)
    }

    fn item(&mut self, item: &Item) -> Result<Part> {
        Ok(match item {
            Item::Term(term) => self.term(term.clone()),
            Item::Boundary(Edge::Start) => self.one_of(&[Step::Start]),
            Item::Boundary(Edge::End) => self.one_of(&[Step::End]),
            Item::Boundary(Edge::Either) => self.one_of(&[Step::Start, Step::End]),
            Item::Gap => {
                let any_symbol = self.term(self.anything.clone());
                self.repeated(any_symbol)?
            }
            Item::Optional(inner) => Part { may_be_empty: true, ..self.sequence(inner)? },
            Item::Repeated(inner) => {
                let once = self.sequence(inner)?;
                self.repeated(once)?
            }
            Item::Choice(_) | Item::Named(_) => {
                let mut any = Part::default();
                for inner in item.sequences() {
                    let one = self.sequence(inner)?;
                    any.first.extend(one.first);
                    any.last.extend(one.last);
                    any.may_be_empty |= one.may_be_empty;
                }
                any
            }
        })
    }

    fn term(&mut self, term: Term) -> Part {
        self.terms.push(term);
        self.one_of(&[Step::Term(self.terms.len() as u32 - 1)])
    }

    /// New positions, of which a match takes one.
    fn one_of(&mut self, steps: &[Step]) -> Part {
        let states: Vec<State> = (1..=steps.len()).map(|offset| State((self.steps.len() + offset) as u32)).collect();
        self.steps.extend(steps);
        Part { first: states.clone(), last: states, may_be_empty: false }
    }

    fn repeated(&mut self, once: Part) -> Result<Part> {
        self.link(&once.last, &once.first)?;
        Ok(Part { may_be_empty: true, ..once })
    }

    fn link(&mut self, sources: &[State], targets: &[State]) -> Result<()> {
        let needed = self.arcs.len() as u64 + sources.len() as u64 * targets.len() as u64;
        self.watch.within(Limit::Items, needed, "this pattern's graph", "use fewer options and choices in a row")?;
        for &source in sources {
            let arc = |&target: &State| LabelledArc {
                source,
                input: Some(self.steps[target.index() - 1]),
                output: (),
                target,
            };
            self.arcs.extend(targets.iter().map(arc));
        }
        Ok(())
    }
}
