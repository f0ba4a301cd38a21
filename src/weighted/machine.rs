//! The machine that counts the violations of all rows at once: the product of its factors.
//!
//! Bans on plain chains share a factor for each tier, and one for all bans at a distance. Any other row has its own.
//! Arcs are numbered row by row: arc `state × width + column`.

use super::factor::{Factor, expect_room_for, for_one_row};
use super::regular_ban::RegularBan;
use crate::alphabet::{Alphabet, Partition, Symbol, SymbolSet};
use crate::automaton::State;
use crate::automaton::kernel::{Numbering, Table};
use crate::formula::{BanEnds, ChainBan, Domain, Formula};
use crate::{Result, Watch};
use indexmap::IndexMap;
use std::sync::Arc;

/// A machine may have this share of the usual limit of states, since each of its arcs also holds a weight.
const SHARE_OF_STATES: f64 = 0.1;
/// With more columns than this, it may have fewer states in proportion.
const USUAL_WIDTH: usize = 20;

/// The bans that share a factor.
#[derive(PartialEq, Eq, Hash)]
enum Group {
    Local { tier: Option<SymbolSet> },
    Distant,
}

/// A factor, and for each state of the product the state that the factor is in.
#[derive(Debug)]
struct Part {
    factor: Factor,
    states: Vec<State>,
}

/// A deterministic machine whose arcs and ends say which rows they violate.
#[derive(Debug)]
pub struct Machine {
    alphabet: Arc<Alphabet>,
    columns: Partition,
    table: Table,
    parts: Vec<Part>,
    row_count: usize,
}

/// A number for the word's start, for each arc, and for ending in each state.
#[derive(Debug)]
pub(super) struct ByStep {
    pub start: f64,
    pub arcs: Vec<f64>,
    pub ends: Vec<f64>,
}

impl Machine {
    /// Row i is `formulas[i]`. A machine that would be too large is refused as passing a limit.
    pub fn new(formulas: &[Formula], alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let watch = watch.scaled(SHARE_OF_STATES);
        let mut groups: IndexMap<Group, Vec<(usize, ChainBan)>> = IndexMap::new();
        let mut regular_bans = Vec::new();
        let mut languages = Vec::new();
        for (row, formula) in formulas.iter().enumerate() {
            formula.domain().join(&Domain::Words(alphabet.clone()))?;
            if let Some(ban) = formula.as_chain_ban() {
                let group = if ban.is_local() { Group::Local { tier: ban.tier().cloned() } } else { Group::Distant };
                groups.entry(group).or_default().push((row, ban));
            } else if let Some(ban) = RegularBan::of(formula) {
                let ends = for_one_row(&watch, |watch| ban.pattern.match_ends(watch))?;
                regular_bans.push((row, ban, ends));
            } else {
                languages.push((row, for_one_row(&watch, |watch| formula.minimal_automaton(alphabet, watch))?));
            }
        }
        let by_bans = Partition::separating(alphabet, groups.values().flatten().flat_map(|(_, ban)| ban.classes()));
        let columns = Partition::by_key(alphabet, |symbol| {
            let by_languages = languages.iter().map(|(_, automaton)| automaton.columns().column(symbol));
            let by_ends =
                regular_bans.iter().map(|(_, ban, ends)| ban.sees(symbol).then(|| ends.columns.column(symbol)));
            (by_bans.column(symbol), by_ends.collect::<Vec<_>>(), by_languages.collect::<Vec<_>>())
        });
        let width = columns.len();
        let watch = watch.scaled(USUAL_WIDTH as f64 / width.max(USUAL_WIDTH) as f64);
        let table = Table::new(width, vec![State::START; width], vec![true]);
        let mut machine =
            Self { alphabet: alphabet.clone(), columns, table, parts: Vec::new(), row_count: formulas.len() };
        for bans in groups.values() {
            let bans = BanEnds::new(bans, &machine.columns, &watch)?;
            machine.multiply(Factor::of_bans(&bans, width, &watch)?, &watch)?;
        }
        for (row, ban, ends) in &regular_bans {
            expect_room_for(ends.table.state_count(), &watch)?;
            machine.multiply(Factor::of_regular_ban(*row, ban, ends, &machine.columns), &watch)?;
        }
        for (row, automaton) in &languages {
            expect_room_for(automaton.state_count(), &watch)?;
            machine.multiply(Factor::of_language(*row, automaton, &machine.columns), &watch)?;
        }
        Ok(machine)
    }

    fn multiply(&mut self, factor: Factor, watch: &Watch) -> Result<()> {
        let mut pairs = Numbering::starting_with((State::START, State::START));
        let mut targets = Vec::new();
        // Each state remembers that of every factor, so among very many factors it counts as several.
        let room_per_state = (self.parts.len() + 1).div_ceil(2 * USUAL_WIDTH);
        while let Some((_, (ours, theirs))) = pairs.visit() {
            let row = self.table.row(ours).iter().zip(factor.table.row(theirs));
            targets.extend(row.map(|(&ours, &theirs)| State(pairs.number((ours, theirs)))));
            expect_room_for(pairs.len() * room_per_state, watch)?;
        }
        for part in &mut self.parts {
            part.states = pairs.keys().iter().map(|&(ours, _)| part.states[ours.index()]).collect();
        }
        self.parts.push(Part { factor, states: pairs.keys().iter().map(|&(_, theirs)| theirs).collect() });
        self.table = Table::new(self.columns.len(), targets, vec![true; pairs.len()]);
        Ok(())
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    pub fn columns(&self) -> &Partition {
        &self.columns
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn state_count(&self) -> usize {
        self.table.state_count()
    }

    pub fn arc_count(&self) -> usize {
        self.state_count() * self.columns.len()
    }

    /// Calls `visit` with each arc that the word takes, and gives the state in which it ends.
    #[inline]
    pub fn follow(&self, word: &[Symbol], mut visit: impl FnMut(usize)) -> State {
        word.iter().fold(State::START, |state, &symbol| {
            let column = self.columns.column(symbol);
            visit(state.index() * self.columns.len() + column);
            self.table.target(state, column)
        })
    }

    /// Every arc with its weight, as the kernel's sums over paths take them.
    #[inline]
    pub(super) fn arcs<'a, W>(&'a self, weights: &'a [W]) -> impl Iterator<Item = (State, &'a W, State)> {
        let rows = self.table.states().zip(weights.chunks(self.columns.len().max(1)));
        rows.flat_map(|(source, weights)| {
            weights.iter().zip(self.table.row(source)).map(move |(weight, &target)| (source, weight, target))
        })
    }

    /// For each arc, the log of the total mass of the symbols that take it, given each arc's penalty.
    pub(super) fn log_masses(&self, penalties: &[f64]) -> impl Iterator<Item = f64> {
        let log_size = |column| (self.columns.members(column).len() as f64).ln();
        let log_sizes: Vec<f64> = (0..self.columns.len()).map(log_size).collect();
        log_sizes.into_iter().cycle().zip(penalties).map(|(log_size, penalty)| log_size - penalty)
    }

    /// The penalty of each step, given the weight of each row.
    pub(super) fn penalties(&self, weights: &[f64]) -> ByStep {
        let mut penalties = self.zeros();
        for Part { factor, states } in &self.parts {
            let sum = |rows: &Vec<usize>| rows.iter().map(|&row| weights[row]).sum();
            let by_output: Vec<f64> = factor.outputs.iter().map(sum).collect();
            penalties.start += by_output[factor.start_output as usize];
            let rows = penalties.arcs.chunks_mut(self.columns.len().max(1));
            for (arcs, &state) in rows.zip(states) {
                for (arc, &output) in arcs.iter_mut().zip(factor.arc_outputs(state)) {
                    *arc += by_output[output as usize];
                }
            }
            for (end, state) in penalties.ends.iter_mut().zip(states) {
                *end += by_output[factor.end_outputs[state.index()] as usize];
            }
        }
        penalties
    }

    /// The violations of each row, given how often each step is taken.
    pub(super) fn violations(&self, uses: &ByStep) -> Vec<f64> {
        let mut violations = vec![0.0; self.row_count];
        for Part { factor, states } in &self.parts {
            let mut by_output = vec![0.0; factor.outputs.len()];
            by_output[factor.start_output as usize] += uses.start;
            for (arcs, &state) in uses.arcs.chunks(self.columns.len().max(1)).zip(states) {
                for (arc, &output) in arcs.iter().zip(factor.arc_outputs(state)) {
                    by_output[output as usize] += arc;
                }
            }
            for (end, state) in uses.ends.iter().zip(states) {
                by_output[factor.end_outputs[state.index()] as usize] += end;
            }
            for (rows, uses) in factor.outputs.iter().zip(by_output) {
                rows.iter().for_each(|&row| violations[row] += uses);
            }
        }
        violations
    }

    /// The violations of each row in these words, each of which counts as often as its number says.
    pub fn observed<'w>(&self, words: impl IntoIterator<Item = (&'w [Symbol], f64)>) -> Vec<f64> {
        let mut uses = self.zeros();
        for (word, count) in words {
            uses.start += count;
            let last = self.follow(word, |arc| uses.arcs[arc] += count);
            uses.ends[last.index()] += count;
        }
        self.violations(&uses)
    }

    pub(super) fn zeros(&self) -> ByStep {
        ByStep { start: 0.0, arcs: vec![0.0; self.arc_count()], ends: vec![0.0; self.state_count()] }
    }
}
