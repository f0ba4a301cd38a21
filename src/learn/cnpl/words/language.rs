//! The whole language of an automaton as evidence.

use super::chain::{Chain, Probe};
use super::evidence::{Evidence, Sightings};
use super::grams::Rows;
use super::letters::{Letter, Letters};
use super::tally::too_many_grams;
use crate::alphabet::Partition;
use crate::automaton::{Automaton, State};
use crate::bits;
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

pub struct Language<'a> {
    letters: &'a Letters,
    automaton: &'a Automaton,
    live: Vec<bool>,
    /// Symbols that neither the automaton nor the signature tells apart.
    columns: Partition,
    /// The automaton's columns of each letter, and last those of the symbols off the tier.
    readings: Vec<Vec<usize>>,
}

/// Symbols that neither the automaton nor the letters tell apart.
pub fn joint_columns(letters: &Letters, automaton: &Automaton) -> Partition {
    Partition::by_key(automaton.alphabet(), |symbol| (automaton.columns().column(symbol), letters.of_symbol(symbol)))
}

/// The length of the longest word, unless there are ever longer ones.
pub fn longest_word(automaton: &Automaton) -> Option<usize> {
    let live = automaton.live_states();
    let mut states = vec![State::START];
    for length in 0..=super::chain::MAX_SLOTS {
        states =
            states.iter().flat_map(|&state| automaton.row(state)).copied().filter(|next| live[next.index()]).collect();
        states.sort_unstable();
        states.dedup();
        if states.is_empty() {
            return Some(length);
        }
    }
    None
}

impl<'a> Language<'a> {
    pub fn new(letters: &'a Letters, automaton: &'a Automaton) -> Self {
        let columns = joint_columns(letters, automaton);
        let mut readings = vec![Vec::new(); letters.len() + 1];
        for symbol in (0..columns.len()).map(|column| columns.first(column)) {
            let reading = letters.of_symbol(symbol).map_or(letters.len(), usize::from);
            readings[reading].push(automaton.columns().column(symbol));
        }
        Self { letters, automaton, live: automaton.live_states(), columns, readings }
    }

    /// The live ones of these states and all that follow: over any symbols at a gap, else over those off the tier.
    fn closed(&self, states: impl Iterator<Item = State>, gap: bool) -> Vec<State> {
        let mut found: IndexSet<State, FxBuildHasher> = states.filter(|state| self.live[state.index()]).collect();
        let every: Vec<usize> = if gap { (0..self.automaton.columns().len()).collect() } else { Vec::new() };
        let mut next = 0;
        while let Some(&state) = found.get_index(next) {
            let columns = if gap { &every } else { &self.readings[self.letters.len()] };
            let targets = columns.iter().map(|&column| self.automaton.target(state, column));
            found.extend(targets.filter(|target| self.live[target.index()]));
            next += 1;
        }
        let mut found: Vec<State> = found.into_iter().collect();
        found.sort_unstable();
        found
    }

    fn accepts_in(&self, states: &[State]) -> bool {
        states.iter().any(|&state| self.automaton.is_accepting(state))
    }
}

/// Each letter that leads on from a set of states, with the number of the set that it leads to.
type Moves = Rc<[(Letter, usize)]>;

/// A walk over the sets of states that the grams of a chain lead to.
struct Walk<'a> {
    language: &'a Language<'a>,
    chain: &'a Chain,
    sets: IndexSet<Vec<State>, FxBuildHasher>,
    /// By set, and by whether a gap follows the letter.
    moves: FxHashMap<(usize, bool), Moves>,
    rows: Rows,
    work: u64,
}

impl Walk<'_> {
    fn moves(&mut self, set: usize, gap: bool, watch: &Watch) -> Result<Moves> {
        if let Some(moves) = self.moves.get(&(set, gap)) {
            return Ok(moves.clone());
        }
        let (automaton, mut moves) = (self.language.automaton, Vec::new());
        for (letter, columns) in self.language.readings[..self.language.letters.len()].iter().enumerate() {
            let targets = |&state: &State| columns.iter().map(move |&column| automaton.target(state, column));
            let next = self.language.closed(self.sets[set].iter().flat_map(targets), gap);
            self.work += 10 * (self.sets[set].len() + next.len()) as u64;
            watch.within(Limit::Steps, self.work, "learning from this language", "use a smaller `k`")?;
            if !next.is_empty() {
                moves.push((letter as Letter, self.sets.insert_full(next).0));
            }
        }
        Ok(self.moves.entry((set, gap)).or_insert(moves.into()).clone())
    }

    fn extend(&mut self, prefix: &mut Vec<Letter>, set: usize, watch: &Watch) -> Result<()> {
        let is_last = prefix.len() + 1 == self.rows.slots;
        let moves = self.moves(set, !is_last && self.chain.gaps() >> (prefix.len() + 1) & 1 == 1, watch)?;
        if is_last {
            let mask = self.rows.push(prefix);
            let ends = moves.iter().filter(|(_, next)| !self.chain.end || self.language.accepts_in(&self.sets[*next]));
            ends.for_each(|&(letter, _)| bits::insert(mask, letter.into()));
            let has_room = self.rows.masks.len() as u64 <= watch.limit(Limit::Items);
            return if has_room { watch.check() } else { Err(too_many_grams(watch)) };
        }
        for &(letter, next) in moves.iter() {
            prefix.push(letter);
            self.extend(prefix, next, watch)?;
            prefix.pop();
        }
        Ok(())
    }
}

impl Evidence for Language<'_> {
    fn tolerance(&self) -> usize {
        0
    }

    fn longest(&self) -> usize {
        longest_word(self.automaton).unwrap_or(usize::MAX)
    }

    fn has_empty_word(&self) -> bool {
        self.accepts_in(&self.closed([State::START].into_iter(), false))
    }

    fn sightings(&self, chain: &Chain, watch: &Watch) -> Result<Sightings> {
        let sets = IndexSet::from_iter([self.closed([State::START].into_iter(), !chain.start)]);
        let rows = Rows::new(chain.slots(), self.letters.blocks());
        let mut walk = Walk { language: self, chain, sets, moves: FxHashMap::default(), rows, work: 0 };
        walk.extend(&mut Vec::new(), 0, watch)?;
        Ok(Sightings { frequent: walk.rows, rare: Vec::new() })
    }

    fn lacking(&self, probes: &[Probe], watch: &Watch) -> Result<Option<Vec<Vec<Letter>>>> {
        let start = (State::START, vec![Probe::START; probes.len()]);
        let alphabet = self.automaton.alphabet();
        let product = Automaton::explore(alphabet, self.columns.clone(), start, watch, |(state, progress), row| {
            for symbol in (0..self.columns.len()).map(|column| self.columns.first(column)) {
                let step = |(probe, &progress): (&Probe, &u64)| {
                    self.letters.of_symbol(symbol).map_or(progress, |letter| probe.pruned(probe.step(progress, letter)))
                };
                row.push((self.automaton.step(*state, symbol), probes.iter().zip(progress).map(step).collect()));
            }
            let has_matched = probes.iter().zip(progress).any(|(probe, &progress)| probe.has_matched(progress));
            Ok(self.automaton.is_accepting(*state) && !has_matched)
        })?;
        let spelled =
            |word: Vec<_>| vec![word.into_iter().filter_map(|symbol| self.letters.of_symbol(symbol)).collect()];
        Ok(product.shortest_word().map(spelled))
    }
}
