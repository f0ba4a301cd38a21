//! Factors: small machines that each count the violations of some of a grammar's rows.
//!
//! An *output* is a list of rows that are violated together. Each arc has one, as have the word's start and each
//! state at which a word ends. Many arcs share theirs, so outputs are numbered.

use super::regular_ban::RegularBan;
use crate::alphabet::Partition;
use crate::automaton::kernel::{Numbering, Table};
use crate::automaton::{Automaton, State};
use crate::formula::BanEnds;
use crate::pattern::MatchEnds;
use crate::{Error, ErrorKind, Limit, Result, Watch};

#[derive(Debug)]
pub(super) struct Factor {
    /// Which of its states accept plays no part.
    pub table: Table,
    pub outputs: Vec<Vec<usize>>,
    pub start_output: u32,
    /// In the order of the table's arcs.
    arc_outputs: Vec<u32>,
    pub end_outputs: Vec<u32>,
}

const ADVICE: &str = "`penalty` and `violations` need no normalizing; \
    use fewer tiers, bans at a distance and formulas that are no bans";

/// The machine that a job builds for one row. If that is too large, so is the whole.
pub(super) fn for_one_row<T>(watch: &Watch, job: impl FnOnce(&Watch) -> Result<T>) -> Result<T> {
    watch.attempt(1.0, job)?.map_err(|refusal| {
        Error::of_kind(ErrorKind::Limit, format!("this grammar cannot be normalized: {}", refusal.message()))
            .with_help(ADVICE)
    })
}

/// Refuses a machine with more states than the limit.
pub(super) fn expect_room_for(states: usize, watch: &Watch) -> Result<()> {
    watch.within(Limit::States, states as u64, "normalizing this grammar", ADVICE)
}

impl Factor {
    /// A state is the progress of all the bans.
    pub fn of_bans(bans: &BanEnds, width: usize, watch: &Watch) -> Result<Self> {
        let mut outputs = Numbering::default();
        let mut ended = Vec::new();
        let mut advance = |before: &[u64], column: usize, now: &mut [u64]| {
            ended.clear();
            bans.advance(before, column, now, |row| ended.push(row));
            outputs.number_of(&ended)
        };
        let mut now = bans.no_progress();
        let start_output = advance(&bans.no_progress(), bans.start_column(), &mut now);
        let mut states = Numbering::starting_with(now.clone());
        let mut targets = Vec::new();
        let mut arc_outputs = Vec::new();
        let mut end_outputs = Vec::new();
        while let Some((_, progress)) = states.visit() {
            for column in 0..width {
                arc_outputs.push(advance(&progress, column, &mut now));
                bans.forget_repeats(&mut now);
                targets.push(State(states.number_of(&now)));
            }
            end_outputs.push(advance(&progress, bans.end_column(), &mut now));
            // The progress of very many bans takes more room than its arcs, and then counts as several states.
            expect_room_for(states.len() * now.len().div_ceil(width.max(16)), watch)?;
        }
        let table = Table::new(width, targets, vec![true; states.len()]);
        Ok(Self { table, outputs: outputs.keys().to_vec(), start_output, arc_outputs, end_outputs })
    }

    /// The row is violated on each arc to a state in which a match ends. `ends` is the machine of the ban's pattern.
    pub fn of_regular_ban(row: usize, ban: &RegularBan, ends: &MatchEnds, columns: &Partition) -> Self {
        let own_column = |symbol| ban.sees(symbol).then(|| ends.columns.column(symbol));
        let sources: Vec<_> = (0..columns.len()).map(|column| own_column(columns.first(column))).collect();
        let output = |state| u32::from(ends.table.is_accepting(state));
        let after = |state, column| output(ends.table.target(state, column));
        let row_outputs = |state| sources.iter().map(move |source| source.map_or(0, |column| after(state, column)));
        Self {
            table: ends.table.with_columns(&sources),
            outputs: vec![Vec::new(), vec![row]],
            start_output: output(State::START),
            arc_outputs: ends.table.states().flat_map(row_outputs).collect(),
            end_outputs: ends.table.states().map(|state| after(state, ends.end_column())).collect(),
        }
    }

    /// The row is violated once, at the end of a word that the automaton rejects.
    pub fn of_language(row: usize, automaton: &Automaton, columns: &Partition) -> Self {
        let own_column = |column| Some(automaton.columns().column(columns.first(column)));
        let sources: Vec<_> = (0..columns.len()).map(own_column).collect();
        Self {
            table: automaton.table().with_columns(&sources),
            outputs: vec![Vec::new(), vec![row]],
            start_output: 0,
            arc_outputs: vec![0; automaton.state_count() * columns.len()],
            end_outputs: automaton.states().map(|state| u32::from(!automaton.is_accepting(state))).collect(),
        }
    }

    /// The output of a state's arc in each column.
    #[inline]
    pub fn arc_outputs(&self, state: State) -> &[u32] {
        &self.arc_outputs[state.index() * self.table.width()..][..self.table.width()]
    }
}
