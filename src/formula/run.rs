//! Running the matcher over a word, one column at a time, with nothing remembered.

use super::circuit::{TierAutomaton, Truths};
use super::matcher::Matcher;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::bits;

/// A matcher partway through a word.
pub(super) struct Run<'a> {
    matcher: &'a Matcher,
    /// The configuration.
    pub(super) now: Vec<u64>,
    /// The configuration one column ago.
    before: Vec<u64>,
    /// Unions that have matched, each once.
    pub(super) matched: Vec<usize>,
    /// Between words, every union in it is false.
    truths: Truths,
}

/// Each automaton with its state in a configuration.
fn automata<'a>(matcher: &'a Matcher, configuration: &'a [u64]) -> impl Iterator<Item = (&'a TierAutomaton, State)> {
    let states = configuration[matcher.table.cells..].iter().map(|&cell| State(cell as u32));
    matcher.circuit.automata.iter().zip(states)
}

impl<'a> Run<'a> {
    pub(super) fn new(matcher: &'a Matcher) -> Self {
        Self {
            matcher,
            now: vec![0; matcher.width()],
            before: vec![0; matcher.width()],
            matched: Vec::new(),
            truths: matcher.circuit.truths(Some(false)),
        }
    }

    pub(super) fn start(&mut self) {
        self.now.fill(0);
        self.advance(self.matcher.table.start_column());
    }

    pub(super) fn advance(&mut self, column: usize) {
        let Matcher { table, columns, .. } = self.matcher;
        std::mem::swap(&mut self.now, &mut self.before);
        table.advance(&self.before, column, &mut self.now);
        for ((automaton, state), cell) in automata(self.matcher, &self.before).zip(&mut self.now[table.cells..]) {
            let is_boundary = column >= columns.len();
            let target = if is_boundary { state } else { automaton.step(state, columns.first(column)) };
            *cell = target.0.into();
        }
    }

    pub(super) fn read<E>(&mut self, symbols: &[Symbol], stop: impl Fn() -> Result<(), E>) -> Result<(), E> {
        for &symbol in symbols {
            stop()?;
            self.advance(self.matcher.columns.column(symbol));
        }
        Ok(())
    }

    /// Whether the last column can have decided the verdict. Only a new match or an automaton's move can.
    pub(super) fn has_news(&self) -> bool {
        let newly_reached = self.now.iter().zip(&self.before).map(|(now, before)| now & !before);
        let has_new_match = newly_reached.zip(&self.matcher.table.last_slots).any(|(new, last)| new & last != 0);
        has_new_match || !self.matcher.circuit.automata.is_empty()
    }

    /// The first formula's truth, if no more symbols can change it. It sets `matched`.
    pub(super) fn final_truth(&mut self) -> Option<bool> {
        let Matcher { circuit, roots, .. } = self.matcher;
        self.collect_matches();
        let mut truths = circuit.truths(None);
        self.matched.iter().for_each(|&union| truths.unions[union] = Some(true));
        for (truth, (automaton, state)) in truths.automata.iter_mut().zip(automata(self.matcher, &self.now)) {
            *truth = automaton.final_truth(state);
        }
        circuit.propagate(&mut truths);
        roots.first().map_or(Some(true), |&root| truths.of(root))
    }

    /// Once one chain of a `matched` union has matched the others are moot, so they all count as matched.
    /// Configurations that differed only in them then become equal.
    pub(super) fn complete_matched_unions(&mut self) {
        let Matcher { table, slots_of_union, .. } = self.matcher;
        let slots = self.matched.iter().flat_map(|&union| slots_of_union[union].clone());
        for slot in slots.filter(|&slot| bits::contains(&table.before_gaps, slot)) {
            bits::insert(&mut self.now, slot);
        }
    }

    /// Sets `matched` to the unions with a chain that has reached its last slot.
    pub(super) fn collect_matches(&mut self) {
        let Matcher { table, union_of_slot, .. } = self.matcher;
        self.matched.clear();
        bits::each_shared(&self.now[..table.cells], &table.last_slots, |slot| self.matched.push(union_of_slot[slot]));
        self.matched.dedup();
    }

    /// Calls `fails` with the index of each formula that is false when just the `matched` unions match.
    pub(super) fn conclude(&mut self, mut fails: impl FnMut(usize)) {
        let Matcher { circuit, roots, banning_roots, compound_roots, .. } = self.matcher;
        let Self { matcher, matched, truths, now, .. } = self;
        matched.iter().flat_map(|&union| &banning_roots[union]).for_each(|&root| fails(root));
        if compound_roots.is_empty() {
            return;
        }
        matched.iter().for_each(|&union| truths.unions[union] = Some(true));
        for (truth, (each, state)) in truths.automata.iter_mut().zip(automata(matcher, now)) {
            *truth = Some(each.automaton.is_accepting(state));
        }
        circuit.propagate(truths);
        compound_roots.iter().filter(|&&root| truths.of(roots[root]) == Some(false)).for_each(|&root| fails(root));
        matched.iter().for_each(|&union| truths.unions[union] = Some(false));
    }

    /// Ends the word and calls `fails` with the index of each formula that is false of it.
    pub(super) fn finish(&mut self, fails: impl FnMut(usize)) {
        self.advance(self.matcher.table.end_column());
        self.collect_matches();
        self.conclude(fails);
    }

    /// Ends the word and tells whether every formula holds.
    pub(super) fn accepts(&mut self) -> bool {
        let mut accepted = true;
        self.finish(|_| accepted = false);
        accepted
    }
}
