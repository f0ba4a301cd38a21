//! The violations of given words. No automaton is built, so no grammar is too large for this.

use super::regular_ban::RegularBan;
use crate::alphabet::{Alphabet, Partition, Symbol};
use crate::formula::{BanEnds, Formula, Matcher};
use crate::{Result, Watch};
use std::sync::Arc;

/// One violation of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub row: usize,
    /// For a ban, where the match ends: 0 is the word's start, its symbols count from 1, and its end comes last.
    pub end: Option<usize>,
}

/// A grammar's formulas, compiled for finding violations.
#[derive(Debug)]
pub struct Counter {
    columns: Partition,
    bans: BanEnds,
    regular_bans: Vec<(usize, RegularBan)>,
    /// The formulas that are no bans, and the row of each.
    others: Matcher,
    other_rows: Vec<usize>,
    row_count: usize,
}

impl Counter {
    pub fn new(formulas: &[Formula], alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let mut bans = Vec::new();
        let mut regular_bans = Vec::new();
        let mut others = Vec::new();
        let mut other_rows = Vec::new();
        for (row, formula) in formulas.iter().enumerate() {
            if let Some(ban) = formula.as_chain_ban() {
                bans.push((row, ban));
            } else if let Some(ban) = RegularBan::of(formula) {
                regular_bans.push((row, ban));
            } else {
                others.push(formula.clone());
                other_rows.push(row);
            }
        }
        let columns = Partition::separating(alphabet, bans.iter().flat_map(|(_, ban)| ban.classes()));
        let bans = BanEnds::new(&bans, &columns, watch)?;
        let others = Matcher::of_each(&others, alphabet, watch)?;
        Ok(Self { columns, bans, regular_bans, others, other_rows, row_count: formulas.len() })
    }

    /// Calls `visit` with each violation of the word. Those of one row come from left to right.
    pub fn each(&self, word: &[Symbol], mut visit: impl FnMut(Violation), watch: &Watch) -> Result<()> {
        let inner = word.iter().map(|&symbol| self.columns.column(symbol));
        let columns = [self.bans.start_column()].into_iter().chain(inner).chain([self.bans.end_column()]);
        let mut before = self.bans.no_progress();
        let mut now = self.bans.no_progress();
        for (position, column) in columns.enumerate() {
            watch.check()?;
            self.bans.advance(&before, column, &mut now, |row| visit(Violation { row, end: Some(position) }));
            std::mem::swap(&mut before, &mut now);
        }
        for &(row, ref ban) in &self.regular_bans {
            ban.each_end(word, |position| visit(Violation { row, end: Some(position) }), watch)?;
        }
        if self.other_rows.is_empty() {
            return Ok(());
        }
        self.others.reporter().failing(word, |other| visit(Violation { row: self.other_rows[other], end: None }), watch)
    }

    /// How often the word violates each row.
    pub fn counts(&self, word: &[Symbol], watch: &Watch) -> Result<Vec<u64>> {
        let mut counts = vec![0; self.row_count];
        self.each(word, |violation| counts[violation.row] += 1, watch)?;
        Ok(counts)
    }
}
