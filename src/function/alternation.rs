//! The arcs of a learned machine that change something, restated as a linguist would write them.
//!
//! An onward machine holds a symbol back until it knows what becomes of it, so an arc's output differs
//! from its input even where nothing changes. Knowing how many symbols each state holds back
//! tells a delay from a change, and turns the rest of the window into a context.

use super::machine::{Value, value_of};
use super::minimal::shared_length;
use super::{Direction, LearnedMachine};
use crate::alphabet::{Alphabet, Slot, SymbolSet};
use indexmap::IndexMap;
use std::sync::Arc;

/// `window[changed] -> output`, with the rest of the window as its context. All is in written order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Alternation {
    pub window: Vec<SymbolSet>,
    pub changed: std::ops::Range<usize>,
    pub output: Vec<Value>,
    /// Whether the window touches the start and the end of the word.
    pub edges: [bool; 2],
    /// The arc's state, in a skeleton that is not strictly local.
    pub state: Option<u64>,
}

/// A machine's rows, with what each remembers and how much of that it has yet to write.
struct Delays<'a> {
    machine: &'a LearnedMachine,
    /// The value that each column has in the input.
    faithful: Vec<Value>,
    memories: Vec<Vec<u16>>,
    held: Vec<usize>,
}

impl<'a> Delays<'a> {
    fn new(machine: &'a LearnedMachine, alphabet: &Alphabet) -> Self {
        let (table, columns) = (&machine.table, &machine.columns);
        let faithful =
            (0..columns.len()).map(|column| value_of(alphabet, machine.feature, columns.first(column))).collect();
        let memories: Vec<_> = table.states.iter().map(|&state| machine.skeleton.memory(state)).collect();
        let mut delays = Self { machine, faithful, held: vec![0; memories.len()], memories };
        // Any choice gives a true account; the one that leaves most arcs unchanged gives a short one.
        // The first round goes by arcs that write all that is held, as nothing is yet known of their targets.
        for round in 0..=machine.skeleton.k().unwrap_or(0) {
            for row in table.rows() {
                let options = (0..=delays.memories[row as usize].len()).rev();
                let best = options.max_by_key(|&held| delays.agreement(row, held, round > 0));
                delays.held[row as usize] = best.unwrap_or(0);
            }
        }
        // A state cannot hold back what the one before it has written.
        for _ in 0..machine.skeleton.k().unwrap_or(0) {
            for (row, to) in table.rows().flat_map(|row| table.arcs(row).map(move |arc| (row as usize, arc.2 as usize)))
            {
                delays.held[to] = delays.held[to].min(delays.held[row] + 1);
            }
        }
        delays
    }

    /// If a row held back this many symbols: how many of its outputs would be faithful, and how many as long as that.
    fn agreement(&self, row: u32, held: usize, targets_known: bool) -> (usize, usize) {
        let (table, memory) = (&self.machine.table, &self.memories[row as usize]);
        let held_by = |to: u32| if to == row { held } else { self.held[to as usize] };
        let arcs = table
            .arcs(row)
            .map(|(column, output, to)| (Some(column), output, if targets_known { held_by(to) } else { 0 }));
        let (mut faithful, mut fitting) = (0, 0);
        for (column, output, left) in arcs.chain(table.end(row).map(|output| (None, output, 0))) {
            if output.len() + left == held + usize::from(column.is_some()) {
                let input =
                    memory[memory.len() - held..].iter().chain(&column).map(|&one| self.faithful[usize::from(one)]);
                faithful +=
                    usize::from(!output.is_empty() && input.zip(output).all(|(read, &written)| read == written));
                fitting += 1;
            }
        }
        (faithful, fitting)
    }

    /// What an arc changes, or with no arc the end of the word, in reading order.
    fn alternation(
        &self,
        alphabet: &Alphabet,
        row: u32,
        arc: Option<(u16, u32)>,
        output: &[Value],
    ) -> Option<Alternation> {
        let (skeleton, memory) = (&self.machine.skeleton, &self.memories[row as usize]);
        let window: Vec<u16> = memory.iter().copied().chain(arc.map(|(column, _)| column)).collect();
        let released =
            memory.len() - self.held[row as usize]..window.len() - arc.map_or(0, |(_, to)| self.held[to as usize]);
        let input: Vec<Value> =
            window[released.clone()].iter().map(|&column| self.faithful[usize::from(column)]).collect();
        if input == output {
            return None;
        }
        let after = shared_length(input.iter().rev(), output.iter().rev());
        let (input, output) = (&input[..input.len() - after], &output[..output.len() - after]);
        let before = shared_length(input, output);
        let class = |&column: &u16| self.machine.class(alphabet, column);
        Some(Alternation {
            window: window.iter().map(class).collect(),
            changed: released.start + before..released.end - after,
            output: output[before..].to_vec(),
            edges: [skeleton.k().is_some_and(|k| memory.len() + 1 < k), arc.is_none()],
            state: skeleton.k().is_none().then_some(self.machine.table.states[row as usize]),
        })
    }
}

impl Alternation {
    fn mirrored(mut self) -> Self {
        self.window.reverse();
        self.output.reverse();
        self.edges.reverse();
        self.changed = self.window.len() - self.changed.end..self.window.len() - self.changed.start;
        self
    }
}

/// Joins the alternations that differ only in the class at one position.
fn joined_at(alternations: Vec<Alternation>, position: usize, alphabet: &Alphabet) -> Vec<Alternation> {
    let mut joined: IndexMap<Alternation, SymbolSet> = IndexMap::new();
    for mut alternation in alternations {
        let none = alphabet.set_of([]);
        let class = alternation.window.get_mut(position).map_or(none.clone(), |class| std::mem::replace(class, none));
        joined.entry(alternation).and_modify(|union| *union = union.union(&class)).or_insert(class);
    }
    let restored = joined.into_iter().map(|(mut alternation, class)| {
        alternation.window.get_mut(position).into_iter().for_each(|place| place.clone_from(&class));
        alternation
    });
    restored.collect()
}

/// Drops an oldest position that can be any symbol or the edge of the word.
fn without_idle_context(alternations: Vec<Alternation>) -> Vec<Alternation> {
    let mut all: IndexMap<Alternation, Option<Alternation>> =
        alternations.into_iter().map(|one| (one.clone(), Some(one))).collect();
    for index in 0..all.len() {
        let idle = |one: &Alternation| !one.edges[0] && one.changed.start > 0 && one.window[0].is_full();
        let Some(mut shorter) = all[index].clone().filter(idle) else { continue };
        shorter.window.remove(0);
        shorter.changed = shorter.changed.start - 1..shorter.changed.end - 1;
        if let Some(at_edge) = all.get_mut(&Alternation { edges: [true, shorter.edges[1]], ..shorter.clone() }) {
            *at_edge = None;
            all[index] = Some(shorter);
        }
    }
    all.into_values().flatten().collect()
}

impl LearnedMachine {
    /// What the machine changes. Arcs that differ in one position only are given together.
    pub fn alternations(&self, alphabet: &Alphabet, direction: Direction) -> Vec<Alternation> {
        let delays = Delays::new(self, alphabet);
        let mut found = Vec::new();
        if !self.table.initial.is_empty() {
            let output = self.table.initial.clone();
            found.push(Alternation { window: Vec::new(), changed: 0..0, output, edges: [true, false], state: None });
        }
        for row in self.table.rows() {
            let arcs = self.table.arcs(row).map(|(column, output, to)| (Some((column, to)), output));
            let all = arcs.chain(self.table.end(row).map(|output| (None, output)));
            found.extend(all.filter_map(|(arc, output)| delays.alternation(alphabet, row, arc, output)));
        }
        for position in (0..self.skeleton.k().unwrap_or(1)).rev() {
            found = joined_at(found, position, alphabet);
        }
        for _ in 1..self.skeleton.k().unwrap_or(1) {
            found = without_idle_context(found);
        }
        found.into_iter().map(|one| if direction == Direction::Leftward { one.mirrored() } else { one }).collect()
    }

    /// A class of input symbols, in the features that this machine reads if they can state it.
    pub fn describe(&self, alphabet: &Arc<Alphabet>, class: &SymbolSet) -> Slot {
        let mut labels = alphabet.shared_labels(class);
        labels.retain(|label| self.reads.contains(&label.feature));
        if alphabet.matching(&labels) == *class && (self.feature.is_some() || labels.is_empty() && class.len() > 1) {
            let mut broadest_first = labels.clone();
            broadest_first.sort_by_key(|&label| std::cmp::Reverse(alphabet.having(label).len()));
            for idle in broadest_first {
                let fewer: Vec<_> = labels.iter().copied().filter(|&label| label != idle).collect();
                labels = if alphabet.matching(&fewer) == *class { fewer } else { labels };
            }
            return Slot::bundle(alphabet, labels);
        }
        Slot::describing(alphabet, class.clone())
    }
}
