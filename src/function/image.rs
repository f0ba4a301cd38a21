//! What a function or relation does to a language.
//!
//! The *image* of a language is all outputs of its words, and its *preimage* is all inputs with an output in it. Both
//! run the language's automaton beside the transducer, on the inputs or on the outputs. A sequence is taken one step
//! at a time, since the minimal automata between the steps are far smaller than the composed transducer.

use super::sequence::Function;
use super::transducer::Relation;
use crate::alphabet::Symbol;
use crate::automaton::kernel::Numbering;
use crate::automaton::{Automaton, Nondeterministic, State};
use crate::{Limit, Result, Watch};
use std::sync::Arc;

/// A state of the automaton for an image or a preimage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Start,
    /// A state of the relation, and one of the language's automaton.
    Pair(u32, State),
    /// Part of an output has been spelled: the state before, and the symbol since.
    Spelling(State, Symbol),
    End,
}

struct Product<'a> {
    language: &'a Automaton,
    dead: Option<State>,
    places: Numbering<Place>,
    result: Nondeterministic,
    arc_count: u64,
    watch: &'a Watch,
}

impl<'a> Product<'a> {
    fn new(language: &'a Automaton, watch: &'a Watch) -> Self {
        let places = Numbering::starting_with(Place::Start);
        Self { language, dead: language.dead_state(), places, result: Nondeterministic::default(), arc_count: 0, watch }
    }

    /// Adds a path that spells the word, unless the language's automaton has no way on from its target.
    fn connect(&mut self, mut source: State, word: &[Symbol], target: Place) -> Result<()> {
        if matches!(target, Place::Pair(_, state) if Some(state) == self.dead) {
            return Ok(());
        }
        for &symbol in &word[..word.len().saturating_sub(1)] {
            let next = State(self.places.number(Place::Spelling(source, symbol)));
            self.result.add_arc(source, Some(symbol), next);
            source = next;
        }
        self.result.add_arc(source, word.last().copied(), State(self.places.number(target)));
        self.arc_count += word.len().max(1) as u64;
        let advice = "use a formula with fewer literals, or fewer symbols with `only`";
        self.watch.within(Limit::Items, self.arc_count, "running this function on a language", advice)
    }

    /// `sides` takes what an arc reads and writes, and gives the one that the language tests and then the one to keep.
    fn automaton(
        mut self,
        relation: &Relation,
        sides: impl for<'w> Fn(&'w [Symbol], &'w [Symbol]) -> [&'w [Symbol]; 2],
    ) -> Result<Automaton> {
        let language = self.language;
        relation.alphabet().expect_same_symbols(language.alphabet())?;
        for (start, output) in relation.starts() {
            let [tested, kept] = sides(&[], output);
            self.connect(State::START, kept, Place::Pair(start, language.run(State::START, tested)))?;
        }
        while let Some((source, place)) = self.places.visit() {
            let Place::Pair(from, state) = place else { continue };
            for arc in relation.arcs(from) {
                let [tested, kept] = sides(std::slice::from_ref(&arc.input), arc.output);
                self.connect(State(source), kept, Place::Pair(arc.to, language.run(state, tested)))?;
            }
            for output in relation.final_outputs(from) {
                let [tested, kept] = sides(&[], output);
                if language.is_accepting(language.run(state, tested)) {
                    self.connect(State(source), kept, Place::End)?;
                }
            }
        }
        self.result.accept(State(self.places.number(Place::End)));
        self.result.determinized(language.alphabet(), self.watch)?.minimized(self.watch)
    }
}

impl Relation {
    /// The minimal automaton of all outputs of the language's words.
    pub fn image(&self, inputs: &Automaton, watch: &Watch) -> Result<Automaton> {
        Product::new(inputs, watch).automaton(self, |input, output| [input, output])
    }

    /// The minimal automaton of the inputs that have an output in the language.
    pub fn preimage(&self, outputs: &Automaton, watch: &Watch) -> Result<Automaton> {
        Product::new(outputs, watch).automaton(self, |input, output| [output, input])
    }
}

/// The compiled steps of a function, through which languages pass either way.
pub struct Cascade(Vec<Arc<Relation>>);

impl Cascade {
    pub fn new(function: &Function, watch: &Watch) -> Result<Self> {
        function.expect_every_output(watch)?;
        let steps = function.steps().iter().map(|step| step.relation(watch).map(Arc::new));
        steps.collect::<Result<_>>().map(Self)
    }

    pub fn image(&self, inputs: Automaton, watch: &Watch) -> Result<Automaton> {
        self.0.iter().try_fold(inputs, |language, step| step.image(&language, watch))
    }

    pub fn preimage(&self, outputs: Automaton, watch: &Watch) -> Result<Automaton> {
        self.0.iter().rev().try_fold(outputs, |language, step| step.preimage(&language, watch))
    }
}
