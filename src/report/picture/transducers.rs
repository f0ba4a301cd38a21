//! Functions as transducers: one for each step, and for SOSFIA's result one for each feature that changes.

use super::classes::bundle;
use super::graph::{Capacity, Figure};
use super::machines::{Input, Sketch};
use crate::alphabet::{Alphabet, Label, Symbol};
use crate::function::{Action, Direction, Function, Learned, Relation};
use crate::value::source;
use crate::{Result, Watch};
use rustc_hash::FxHashMap;

/// A machine with no more states than this is easy to read.
const FEW_STATES: usize = 3;

struct Panels<'a> {
    figure: Figure,
    capacity: Capacity,
    watch: &'a Watch,
}

pub fn of_function(function: &Function, capacity: Capacity, watch: &Watch) -> Result<Figure> {
    let mut panels = Panels { figure: Figure::default(), capacity, watch };
    let steps = function.steps();
    if steps.is_empty() {
        panels.add_function(function, None)?;
    }
    for (number, step) in (1..).zip(steps) {
        let caption = (steps.len() > 1).then(|| format!("{number}. {}", step.name.as_deref().unwrap_or("step")));
        match &step.action {
            Action::Learned(learned) if learned.machines().iter().all(|machine| machine.feature.is_some()) => {
                panels.add_features(learned, caption.as_ref())?;
            }
            Action::Learned(learned) => panels.add_function(&Learned::clone(learned).into(), caption)?,
            Action::Rule(rule) => panels.add_function(&rule.as_ref().clone().into(), caption)?,
            Action::Transducer(machine) => panels.add_transducer(machine, caption)?,
        }
    }
    Ok(panels.figure)
}

fn captioned(parts: impl IntoIterator<Item = Option<String>>, direction: Direction) -> Option<String> {
    let leftward = (direction == Direction::Leftward).then(|| "reading and writing from the right".to_owned());
    parts.into_iter().chain([leftward]).flatten().reduce(|all, part| format!("{all}, {part}"))
}

/// One symbol of an arc's output, told in a way that a whole class of inputs can share.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Written {
    Symbol(Symbol),
    /// The input, with these labels in place of its own; with none, the input itself.
    Input(Vec<Label>),
}

/// The labels that turn one symbol into another, if setting one or two features does.
fn change(alphabet: &Alphabet, input: Symbol, output: Symbol) -> Option<Vec<Label>> {
    let (before, after) = (alphabet.labels_of(input), alphabet.labels_of(output));
    let gained: Vec<Label> = after.iter().copied().filter(|label| !before.contains(label)).collect();
    let is_set = |feature| gained.iter().any(|label| label.feature == feature);
    let mut expected: Vec<Label> = before.iter().copied().filter(|label| !is_set(label.feature)).collect();
    expected.extend(&gained);
    expected.sort_unstable();
    (input == output || (1..=2).contains(&gained.len()) && expected == after).then_some(gained)
}

fn literally(output: &[Symbol]) -> Vec<Written> {
    output.iter().map(|&symbol| Written::Symbol(symbol)).collect()
}

/// The ways to tell an arc's output: as it is, or with its last symbol or its first as the input's.
fn tellings(alphabet: &Alphabet, input: Symbol, output: &[Symbol]) -> Vec<Vec<Written>> {
    let with_input_at = |place: usize| {
        let mut telling = literally(output);
        telling[place] = Written::Input(change(alphabet, input, *output.get(place)?)?);
        Some(telling)
    };
    let places = [output.len().saturating_sub(1)].into_iter().chain((output.len() > 1).then_some(0));
    [literally(output)].into_iter().chain(places.filter_map(with_input_at)).collect()
}

impl Panels<'_> {
    /// Read from the left, a rule with a right context needs a state for each symbol that it holds back.
    /// So unless that machine is small, the deterministic one that reads from the right is drawn if it is smaller.
    fn add_function(&mut self, function: &Function, caption: Option<String>) -> Result<()> {
        let machine = function.machine(self.watch)?;
        let is_plain = machine.state_count() <= FEW_STATES || function.learned().is_some();
        if function.is_optional() || machine.is_deterministic() && is_plain {
            return self.add_transducer(&machine, caption);
        }
        let leftward = self.watch.attempt(1.0, |watch| function.deterministic(Direction::Leftward, watch))?;
        let leftward = leftward.unwrap_or(None);
        match leftward.filter(|other| !machine.is_deterministic() || other.state_count() < machine.state_count()) {
            Some(leftward) => self.add_transducer(&leftward, captioned([caption], Direction::Leftward)),
            None => self.add_transducer(&machine, caption),
        }
    }

    fn add_transducer(&mut self, machine: &Relation, caption: Option<String>) -> Result<()> {
        let alphabet = machine.alphabet();
        let mut sketch = Sketch::new(machine.state_count(), self.capacity)?;
        for (state, output) in machine.starts() {
            sketch.start(state as usize, self.spelled(alphabet, &literally(output)));
        }
        for state in machine.states() {
            self.watch.check()?;
            let endings: Vec<_> =
                machine.final_outputs(state).map(|it| self.spelled(alphabet, &literally(it))).collect();
            match &endings[..] {
                [] => {}
                [only] => sketch.accept(state as usize, only),
                several => {
                    let shown = several.iter().map(|ending| if ending.is_empty() { "λ" } else { ending });
                    sketch.accept(state as usize, &shown.collect::<Vec<_>>().join(" or "));
                }
            }
            let mut arcs: Vec<_> =
                machine.arcs(state).map(|arc| (arc, tellings(alphabet, arc.input, arc.output))).collect();
            arcs.sort_by_key(|(arc, _)| alphabet.rank(arc.input));
            let mut sharing = FxHashMap::<_, usize>::default();
            for (arc, tellings) in &arcs {
                tellings.iter().for_each(|telling| *sharing.entry((arc.to, telling)).or_default() += 1);
            }
            for (arc, tellings) in &arcs {
                // Of equals the last wins, but an arc that shares with none is told as it is.
                let commonest = tellings.iter().max_by_key(|&telling| sharing[&(arc.to, telling)]);
                let commonest = commonest.filter(|&telling| sharing[&(arc.to, telling)] > 1).or(tellings.first());
                let output = commonest.map(|telling| self.spelled(alphabet, telling));
                sketch.arc((state as usize, arc.to as usize), Input::Symbols(&[arc.input]), output)?;
            }
        }
        self.figure.add(sketch.into_graph(alphabet, caption, self.watch)?, self.capacity)
    }

    /// An output, whose signs go into the key.
    fn spelled(&mut self, alphabet: &Alphabet, output: &[Written]) -> String {
        let piece = |written: &Written| match written {
            Written::Symbol(symbol) => alphabet.spelling(*symbol).to_owned(),
            Written::Input(labels) if labels.is_empty() => {
                self.figure.explain("• the symbol read");
                "•".to_owned()
            }
            Written::Input(labels) => {
                self.figure.explain("•[…] the symbol read, with these labels");
                format!("•{}", bundle(alphabet, labels))
            }
        };
        output.iter().map(piece).collect::<Vec<_>>().join(" ")
    }

    /// The states and arcs that the sample showed. What a state remembers stands below it.
    fn add_features(&mut self, learned: &Learned, caption: Option<&String>) -> Result<()> {
        let alphabet = learned.alphabet();
        let signed = |text: &str| text.replace("[-", "[−").replace(" -", " −");
        for (machine, summary) in learned.machines().iter().zip(source::machines(learned)) {
            if summary.changes.is_empty() {
                self.figure.explain("a feature without a machine is unchanged");
                continue;
            }
            let graph = source::machine_graph(alphabet, machine);
            let mut sketch = Sketch::new(graph.states.len(), self.capacity)?;
            sketch.start(0, signed(&graph.initial));
            for (state, (name, output)) in graph.states.iter().enumerate() {
                if summary.k.is_none() {
                    sketch.nodes[state].name.clone_from(name);
                } else if state > 0 {
                    sketch.nodes[state].labels.push(signed(name));
                }
                output.iter().for_each(|output| sketch.accept(state, &signed(output)));
            }
            for (from, to, input, output) in &graph.arcs {
                sketch.arc((*from, *to), Input::Described(&signed(input)), Some(signed(output)))?;
            }
            let caption = captioned([caption.cloned(), summary.feature], learned.direction());
            self.figure.add(sketch.into_graph(alphabet, caption, self.watch)?, self.capacity)?;
        }
        Ok(())
    }
}
