//! Which of several formulas a word fails. Like the scanner this remembers moves, but a match is
//! the output of a move and not part of a state, so there are no more states than the bans need.

use super::matcher::Matcher;
use super::run::Run;
use super::scanner::CACHE_BYTES;
use crate::alphabet::Symbol;
use crate::{Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy)]
struct Move {
    target: u32,
    /// Where in [`Reporter::outputs`] its matches are listed; 0 if it has none.
    output: u32,
}

const UNKNOWN: Move = Move { target: u32::MAX, output: 0 };
/// How many symbols are read before their matches are gathered.
const STRIDE: usize = 64;

/// One thread's cache over a [`Matcher`] of several formulas.
pub struct Reporter<'a> {
    matcher: &'a Matcher,
    run: Run<'a>,
    /// State 0 is before the word's start.
    configurations: IndexSet<Box<[u64]>, FxBuildHasher>,
    /// Each state's row of moves: one for each column, the word's start and end among them.
    moves: Vec<Move>,
    /// Lists of unions, each after its length.
    outputs: Vec<usize>,
    /// Once the cache is full, words are left to the matcher itself.
    is_full: bool,
    /// For each union, whether it is among `found`.
    is_found: Vec<bool>,
    found: Vec<usize>,
}

impl Matcher {
    pub fn reporter(&self) -> Reporter<'_> {
        Reporter {
            matcher: self,
            run: Run::new(self),
            configurations: IndexSet::from_iter([vec![0; self.width()].into()]),
            moves: vec![UNKNOWN; self.columns.len() + 2],
            outputs: vec![0],
            is_full: false,
            is_found: vec![false; self.circuit.unions.len()],
            found: Vec::new(),
        }
    }
}

impl Reporter<'_> {
    /// Calls `fails` with the index of each formula that the word does not satisfy.
    pub fn failing(&mut self, word: &[Symbol], fails: impl FnMut(usize), watch: &Watch) -> Result<()> {
        let last = if self.is_full { None } else { self.follow(word) };
        self.found.iter().for_each(|&union| self.is_found[union] = false);
        match last {
            Some(state) => {
                let automaton_states = self.matcher.table.cells..;
                self.run.now[automaton_states.clone()].copy_from_slice(&self.configurations[state][automaton_states]);
                std::mem::swap(&mut self.run.matched, &mut self.found);
                self.run.conclude(fails);
            }
            None => {
                self.run.start();
                self.run.read(word, || watch.check())?;
                self.run.finish(fails);
            }
        }
        self.found.clear();
        Ok(())
    }

    /// Gathers the word's matches in `found` and gives its last state, unless the cache fills up.
    fn follow(&mut self, word: &[Symbol]) -> Option<usize> {
        let Matcher { columns, table, .. } = self.matcher;
        let mut state = self.cross(0, table.start_column())?;
        for symbols in word.chunks(STRIDE) {
            // Noting outputs without a branch keeps this loop free of mispredictions.
            let mut outputs = [0; STRIDE];
            let mut count = 0;
            for &symbol in symbols {
                let step = self.step(state, columns.column(symbol))?;
                state = step.target as usize;
                outputs[count] = step.output;
                count += usize::from(step.output != 0);
            }
            outputs[..count].iter().for_each(|&output| self.gather(output));
        }
        self.cross(state, table.end_column())
    }

    /// Reads a boundary.
    #[inline]
    fn cross(&mut self, state: usize, column: usize) -> Option<usize> {
        let step = self.step(state, column)?;
        self.gather(step.output);
        Some(step.target as usize)
    }

    #[inline]
    fn gather(&mut self, output: u32) {
        let length = self.outputs[output as usize];
        for &union in &self.outputs[output as usize + 1..][..length] {
            if !std::mem::replace(&mut self.is_found[union], true) {
                self.found.push(union);
            }
        }
    }

    #[inline]
    fn step(&mut self, state: usize, column: usize) -> Option<Move> {
        let known = self.moves[state * (self.matcher.columns.len() + 2) + column];
        if known.target == UNKNOWN.target { self.fill(state, column) } else { Some(known) }
    }

    #[inline(never)]
    fn fill(&mut self, state: usize, column: usize) -> Option<Move> {
        let row = self.matcher.columns.len() + 2;
        let cells = self.configurations.len() * self.matcher.width() + self.outputs.len();
        self.is_full = size_of::<u64>() * cells + size_of_val(&self.moves[..]) > CACHE_BYTES;
        if self.is_full {
            return None;
        }
        self.run.now.copy_from_slice(&self.configurations[state]);
        self.run.advance(column);
        self.run.collect_matches();
        let table = &self.matcher.table;
        bits::difference_with(&mut self.run.now[..table.cells], &table.last_slots);
        let known = self.configurations.get_index_of(&self.run.now[..]);
        let target = known.unwrap_or_else(|| self.configurations.insert_full(self.run.now[..].into()).0);
        let output = if self.run.matched.is_empty() { 0 } else { self.outputs.len() };
        if output != 0 {
            self.outputs.push(self.run.matched.len());
            self.outputs.extend(&self.run.matched);
        }
        self.moves.resize(self.configurations.len() * row, UNKNOWN);
        self.moves[state * row + column] = Move { target: target as u32, output: output as u32 };
        Some(self.moves[state * row + column])
    }
}
