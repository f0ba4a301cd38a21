//! The machines that SOSFIA learned, described for a linguist. They do not read back.

use super::pattern::{Writer, spaced};
use super::rule::{bracketed, direction, rewrite, setting};
use super::slot::symbol;
use super::vocabulary::Vocabulary;
use crate::alphabet::{Alphabet, Slot, Symbol, SymbolSet};
use crate::function::{Alternation, Direction, Learned, LearnedMachine, Setting, Value, signs_of};
use crate::phrase::counted;
use serde::Serialize;
use std::sync::Arc;

#[derive(Serialize)]
pub struct Machine {
    /// None for the machine over whole symbols.
    pub feature: Option<String>,
    pub reads: Vec<String>,
    /// None on a given skeleton.
    pub k: Option<usize>,
    pub states: u64,
    pub blank_arcs: u64,
    /// The arcs that change something, as rules that all apply at once.
    pub changes: Vec<String>,
}

pub fn machines(learned: &Learned) -> Vec<Machine> {
    let alphabet = learned.alphabet();
    let summary = |machine: &LearnedMachine| Machine {
        feature: machine.feature.map(|feature| alphabet.feature_name(feature).to_owned()),
        reads: machine.reads.iter().map(|&feature| alphabet.feature_name(feature).to_owned()).collect(),
        k: machine.skeleton.k(),
        states: machine.skeleton.state_count(),
        blank_arcs: machine.blank_arcs(),
        changes: machine
            .alternations(alphabet, learned.direction())
            .iter()
            .map(|one| change(alphabet, machine, one))
            .collect(),
    };
    learned.machines().iter().map(summary).collect()
}

fn value(alphabet: &Alphabet, machine: &LearnedMachine, value: Value) -> String {
    let Some(feature) = machine.feature else { return symbol(alphabet, Symbol(value)) };
    let signs = signs_of(value).map(Some).chain((value == 0).then_some(None));
    bracketed(signs.map(|sign| setting(alphabet, &Setting::Value(feature, sign))))
}

fn class_or_slot(alphabet: &Alphabet, slot: &Slot) -> String {
    Writer { alphabet, vocabulary: &Vocabulary::default() }.set(slot)
}

fn change(alphabet: &Arc<Alphabet>, machine: &LearnedMachine, alternation: &Alternation) -> String {
    let Alternation { window, changed, output, edges, state } = alternation;
    let slots = |classes: &[SymbolSet]| {
        classes.iter().map(|class| class_or_slot(alphabet, &machine.describe(alphabet, class))).collect::<Vec<_>>()
    };
    let [start, end] = edges.map(|edge| Vec::from_iter(edge.then(|| "#".to_owned())));
    let arc = rewrite(
        &spaced(&slots(&window[changed.clone()])),
        &spaced(&output.iter().map(|&one| value(alphabet, machine, one)).collect::<Vec<_>>()),
        &[start, slots(&window[..changed.start])].concat(),
        &[slots(&window[changed.end..]), end].concat(),
    );
    state.map_or_else(|| arc.clone(), |state| format!("in state {state}: {arc}"))
}

impl Machine {
    fn size(&self) -> String {
        let window = self.k.map(|k| format!("k = {k}"));
        let blanks = (self.blank_arcs > 0).then(|| counted(self.blank_arcs, "blank arc"));
        window.into_iter().chain([counted(self.states, "state")]).chain(blanks).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn learned(learned: &Learned) -> String {
    let way = learned.direction();
    let reading = if way == Direction::Leftward { format!(", reading {}", direction(way)) } else { String::new() };
    let machines = machines(learned);
    let mut lines = Vec::new();
    if let [whole @ Machine { feature: None, .. }] = &machines[..] {
        lines.push(format!("a machine over symbols{reading}: {}", whole.size()));
        lines.extend(whole.changes.iter().map(|change| format!("  {change}")));
        lines.extend(whole.changes.is_empty().then(|| "  changes nothing".to_owned()));
        return lines.join("\n");
    }
    lines.push(format!("a machine for each feature{reading}"));
    let (steady, changing): (Vec<_>, Vec<_>) = machines.iter().partition(|machine| machine.changes.is_empty());
    let steady: Vec<&str> = steady.iter().filter_map(|machine| machine.feature.as_deref()).collect();
    lines.extend((!steady.is_empty()).then(|| format!("  unchanged: {}", steady.join(", "))));
    for machine in changing {
        let name = machine.feature.as_deref().unwrap_or_default();
        lines.push(format!("  {name}: reads {}; {}", machine.reads.join(", "), machine.size()));
        lines.extend(machine.changes.iter().map(|change| format!("    {change}")));
    }
    lines.join("\n")
}

/// A learned machine with its labels as text, for drawing. State 0 is the start.
pub struct MachineGraph {
    /// What is written before the first symbol.
    pub initial: String,
    /// Each state's name, and its final output unless that is blank.
    pub states: Vec<(String, Option<String>)>,
    /// Source, target, input and output. An empty output is an empty text.
    pub arcs: Vec<(usize, usize, String, String)>,
}

pub fn machine_graph(alphabet: &Arc<Alphabet>, machine: &LearnedMachine) -> MachineGraph {
    let table = &machine.table;
    let input = |column: u16| class_or_slot(alphabet, &machine.describe(alphabet, &machine.class(alphabet, column)));
    let output =
        |values: &[Value]| values.iter().map(|&one| value(alphabet, machine, one)).collect::<Vec<_>>().join(" ");
    let name = |state: u64| match machine.skeleton.memory(state) {
        _ if machine.skeleton.k().is_none() => state.to_string(),
        memory if memory.is_empty() => "λ".to_owned(),
        memory => memory.into_iter().map(input).collect::<Vec<_>>().join(" "),
    };
    let arcs = table.rows().flat_map(|row| table.arcs(row).map(move |arc| (row as usize, arc)));
    MachineGraph {
        initial: output(&table.initial),
        states: table.rows().map(|row| (name(table.states[row as usize]), table.end(row).map(output))).collect(),
        arcs: arcs.map(|(from, (column, written, to))| (from, to as usize, input(column), output(written))).collect(),
    }
}
