//! What a characteristic sample holds.
//!
//! A probe is the shortest input that reaches a state, alone or followed by one more symbol, and then by the
//! shortest way to a final state. Comparing a state's probe with an arc's shows how that arc edits the output: it takes
//! some symbols off the end and adds others. So the probes' outputs fix the function. SOSFIA finds it if each probe's
//! common output is also right, which takes an input that goes on to undo all that can still be undone.

use super::conflict::Conflict;
use super::fill::Filled;
use super::trial::Trial;
use crate::Result;
use crate::automaton::kernel::Numbering;
use crate::function::{Value, shared_length};
use rustc_hash::FxHashMap;

/// Finds pairs by projected input, and reads only as far into the sample as the lengths asked for.
#[derive(Default)]
struct PairFinder {
    pairs: FxHashMap<Vec<u16>, usize>,
    read: usize,
}

impl PairFinder {
    fn find(&mut self, trial: &Trial<'_>, word: &[u16]) -> Option<usize> {
        while self.read < trial.sample.len() && trial.sample.input(self.read).len() <= word.len() {
            self.pairs.entry(trial.input(self.read).collect()).or_insert(self.read);
            self.read += 1;
        }
        self.pairs.get(word).copied()
    }
}

#[derive(Clone, Copy)]
struct Probe {
    /// The state and the column of the arc that it tests; None for the start.
    arc: Option<(u32, u16)>,
    to: u32,
    /// None if the sample lacks it.
    pair: Option<usize>,
}

/// How an arc changes the output. From `d -> t` to `da -> da`, it keeps nothing.
struct ArcEdit {
    /// The pairs of the state's probe and of the arc's.
    before: usize,
    after: usize,
    /// The length of the start that their outputs share.
    kept: usize,
}

struct ProbedState {
    /// The shortest input that reaches it.
    prefix: Vec<u16>,
    /// The pair of the probe that first reached it.
    pair: Option<usize>,
    /// How many symbols at the end of the output a longer input can still undo.
    undoable: usize,
    /// The way on that undoes them.
    undoing: Vec<u16>,
}

pub(super) struct Probes<'a> {
    trial: &'a Trial<'a>,
    finder: PairFinder,
    numbers: Numbering<u64>,
    states: Vec<ProbedState>,
    /// The start's, then the arcs' in order.
    probes: Vec<Probe>,
}

impl<'a> Probes<'a> {
    /// Walks the skeleton, shortest inputs first, until more than `most_missing` probes are not in the sample.
    pub(super) fn new(trial: &'a Trial<'a>, most_missing: usize) -> Result<Self> {
        let mut all = Self {
            trial,
            finder: PairFinder::default(),
            numbers: Numbering::default(),
            states: Vec::new(),
            probes: Vec::new(),
        };
        let mut missing = usize::from(!all.add(None, trial.skeleton.start()));
        while let Some((from, state)) = all.numbers.visit().filter(|_| missing <= most_missing) {
            trial.watch.check()?;
            for column in 0..trial.columns.len() as u16 {
                let Some(target) = trial.skeleton.next(state, column) else { continue };
                missing += usize::from(!all.add(Some((from, column)), target));
            }
        }
        Ok(all)
    }

    /// Adds a probe, and says whether the sample has it.
    fn add(&mut self, arc: Option<(u32, u16)>, target: u64) -> bool {
        let way_out = self.trial.skeleton.way_out(target);
        let pair = self.finder.find(self.trial, &self.word(arc, &way_out));
        let to = self.numbers.number(target);
        if to as usize == self.states.len() {
            self.states.push(ProbedState { prefix: self.word(arc, &[]), pair, undoable: 0, undoing: way_out });
        }
        self.probes.push(Probe { arc, to, pair });
        pair.is_some()
    }

    /// The shortest input that takes an arc, followed by `rest`.
    fn word(&self, arc: Option<(u32, u16)>, rest: &[u16]) -> Vec<u16> {
        match arc {
            Some((from, column)) => [&self.states[from as usize].prefix[..], &[column], rest].concat(),
            None => rest.to_vec(),
        }
    }

    /// None for the start, and where the sample lacks one of the two probes.
    fn edit(&self, probe: Probe) -> Option<ArcEdit> {
        let (from, _) = probe.arc?;
        let before = self.states[from as usize].pair?;
        let after = probe.pair?;
        let kept = shared_length(self.trial.output(before, 0), self.trial.output(after, 0));
        Some(ArcEdit { before, after, kept })
    }

    fn output_length(&self, pair: usize) -> usize {
        self.trial.sample.output(pair).len()
    }

    /// Works out what is undoable in each state, as far as the probes in the sample show it.
    fn find_undoable(&mut self) -> Result<()> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            self.trial.watch.check()?;
            for &probe in self.probes.iter().rev() {
                let Some((from, column)) = probe.arc else { continue };
                let Some(ArcEdit { before, after, kept }) = self.edit(probe) else { continue };
                let to = &self.states[probe.to as usize];
                let lasting = self.output_length(after).saturating_sub(to.undoable);
                let undoable = self.output_length(before) - kept.min(lasting);
                if undoable > self.states[from as usize].undoable {
                    let way_on = if lasting < kept { to.undoing.clone() } else { self.way_out(probe) };
                    let state = &mut self.states[from as usize];
                    state.undoable = undoable;
                    state.undoing = [&[column], &way_on[..]].concat();
                    changed = true;
                }
            }
        }
        Ok(())
    }

    fn way_out(&self, probe: Probe) -> Vec<u16> {
        self.trial.skeleton.way_out(*self.numbers.key(probe.to))
    }

    /// The projected inputs that the sample lacks. The outputs of missing probes may show that it lacks more.
    pub(super) fn needed(&mut self, filled: &Filled) -> Result<Vec<Vec<u16>>> {
        self.find_undoable()?;
        let mut needed = Vec::new();
        for &probe in &self.probes {
            let state = &self.states[probe.to as usize];
            let common = probe.arc.map_or(Some(filled.table.initial.len()), |(from, column)| {
                filled.common.get(&(*self.numbers.key(from), column)).copied()
            });
            if probe.pair.is_none() {
                needed.push(self.word(probe.arc, &self.way_out(probe)));
            }
            let common_is_right = probe
                .pair
                .zip(common)
                .is_some_and(|(pair, common)| common + state.undoable <= self.output_length(pair));
            if !common_is_right && state.undoable > 0 {
                let word = self.word(probe.arc, &state.undoing);
                needed.extend(self.finder.find(self.trial, &word).is_none().then_some(word));
            }
        }
        Ok(needed)
    }

    /// The probes of the arcs that a pair's input takes, as far as there are any.
    fn path(&self, pair: usize) -> impl Iterator<Item = Probe> {
        self.trial.input(pair).scan(0, |state, column| {
            let index = self.probes.binary_search_by_key(&Some((*state, column)), |probe| probe.arc).ok()?;
            *state = self.probes[index].to;
            Some(self.probes[index])
        })
    }

    /// A pair whose output is not the one that the probes fix.
    pub(super) fn contradiction(&self, pairs: std::ops::Range<usize>) -> Result<Option<Conflict>> {
        let Some(start) = self.states[0].pair else { return Ok(None) };
        let mut output: Vec<Value> = Vec::new();
        for pair in pairs {
            self.trial.watch.check()?;
            output.clear();
            output.extend(self.trial.output(start, 0));
            let mut unread = self.trial.sample.input(pair).len();
            let mut edits_fit = true;
            for ArcEdit { before, after, kept } in self.path(pair).map_while(|probe| self.edit(probe)) {
                let stays = output.len().saturating_sub(self.output_length(before) - kept);
                edits_fit &= output.drain(stays..).eq(self.trial.output(before, kept));
                output.extend(self.trial.output(after, kept));
                unread -= 1;
            }
            let is_as_fixed = edits_fit && self.trial.output(pair, 0).eq(output.iter().copied());
            if unread == 0 && !is_as_fixed {
                return Ok(Some(self.conflict_with(pair)));
            }
        }
        Ok(None)
    }

    /// A pair, after the probes along its path.
    pub(super) fn conflict_with(&self, pair: usize) -> Conflict {
        let edits = self.path(pair).filter_map(|probe| self.edit(probe));
        let mut pairs: Vec<usize> =
            edits.flat_map(|edit| [edit.before, edit.after]).filter(|&one| one != pair).collect();
        pairs.sort_unstable();
        pairs.dedup();
        pairs.push(pair);
        Conflict { pairs, alike: None }
    }
}
