//! The whole language of an automaton as evidence.
//!
//! A state is *live* if an accepting one can be reached from it. Some word has a gram exactly when reading the
//! gram's letters, with anything in the layout's gaps, can lead to a live state.

use super::questions::{Evidence, FoundGrams, too_many_grams};
use crate::alphabet::{Partition, Symbol};
use crate::automaton::{Automaton, State};
use crate::formula::ShortChain;
use crate::learn::cnpl::words::grams::Rows;
use crate::learn::cnpl::words::letters::{Letter, Letters};
use crate::learn::cnpl::words::shapes::Layout;
use crate::watch::Meter;
use crate::{Limit, Result, Watch, bits};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// What one state of a set costs to follow, in search steps.
const STATE_COST: usize = 10;

pub struct Language<'a> {
    letters: &'a Letters,
    automaton: &'a Automaton,
    is_live: Vec<bool>,
    /// The automaton's columns: those of each letter, those of the symbols off the tier, and all.
    columns_of_letter: Vec<Vec<usize>>,
    columns_off_tier: Vec<usize>,
    all_columns: Vec<usize>,
    joint_columns: Partition,
}

/// The groups of symbols that neither the automaton nor the letters tell apart.
fn joint_columns(letters: &Letters, automaton: &Automaton) -> Partition {
    Partition::by_key(automaton.alphabet(), |symbol| (automaton.columns().column(symbol), letters.of_symbol(symbol)))
}

/// A symbol from each group that the automaton or the letters tell from the others.
pub fn telling_symbols(letters: &Letters, automaton: &Automaton) -> Vec<Symbol> {
    first_symbols(&joint_columns(letters, automaton)).collect()
}

fn first_symbols(columns: &Partition) -> impl Iterator<Item = Symbol> {
    (0..columns.len()).map(|column| columns.first(column))
}

/// The length of the longest word, or `usize::MAX` if some word is longer than any shape.
pub fn length_bound(automaton: &Automaton) -> usize {
    let is_live = automaton.live_states();
    let mut states = vec![State::START];
    for length in 0..=ShortChain::MOST_SLOTS {
        let next = states.iter().flat_map(|&state| automaton.row(state)).copied();
        states = next.filter(|state| is_live[state.index()]).collect();
        states.sort_unstable();
        states.dedup();
        if states.is_empty() {
            return length;
        }
    }
    usize::MAX
}

impl<'a> Language<'a> {
    pub fn new(letters: &'a Letters, automaton: &'a Automaton) -> Self {
        let joint_columns = joint_columns(letters, automaton);
        let mut columns_of_letter = vec![Vec::new(); letters.len()];
        let mut columns_off_tier = Vec::new();
        for symbol in first_symbols(&joint_columns) {
            let column = automaton.columns().column(symbol);
            match letters.of_symbol(symbol) {
                Some(letter) => columns_of_letter[usize::from(letter)].push(column),
                None => columns_off_tier.push(column),
            }
        }
        let all_columns = (0..automaton.columns().len()).collect();
        let is_live = automaton.live_states();
        Self { letters, automaton, is_live, columns_of_letter, columns_off_tier, all_columns, joint_columns }
    }

    /// The live states, sorted, in which the next slot may be read after these. Symbols off the tier may always
    /// come first, and in a gap any may.
    fn before_next_slot(&self, states: impl IntoIterator<Item = State>, is_gap: bool) -> Vec<State> {
        let skipped = if is_gap { &self.all_columns } else { &self.columns_off_tier };
        let is_live = |state: &State| self.is_live[state.index()];
        let mut reached: IndexSet<State, FxBuildHasher> = states.into_iter().filter(is_live).collect();
        let mut next = 0;
        while let Some(&state) = reached.get_index(next) {
            reached.extend(skipped.iter().map(|&column| self.automaton.target(state, column)).filter(is_live));
            next += 1;
        }
        let mut sorted = Vec::from_iter(reached);
        sorted.sort_unstable();
        sorted
    }

    fn can_end_in(&self, states: &[State]) -> bool {
        states.iter().any(|&state| self.automaton.is_accepting(state))
    }
}

impl Evidence for Language<'_> {
    fn tolerance(&self) -> usize {
        0
    }

    fn longest_word(&self) -> usize {
        length_bound(self.automaton)
    }

    fn has_empty_word(&self) -> bool {
        self.can_end_in(&self.before_next_slot([State::START], false))
    }

    fn grams_in(&self, layout: &Layout, watch: &Watch) -> Result<FoundGrams> {
        let first_states = self.before_next_slot([State::START], !layout.begins_word);
        let mut lister = GramLister {
            language: self,
            layout,
            state_sets: IndexSet::from_iter([first_states]),
            moves: FxHashMap::default(),
            rows: Rows::new(layout.slots(), self.letters.blocks()),
            meter: watch.meter("learning from this language", "use a smaller `k`"),
        };
        lister.list_after(&mut Vec::new(), 0)?;
        Ok(FoundGrams { frequent: lister.rows, rare: Vec::new() })
    }

    /// Runs the automaton and the chains side by side, and takes a shortest word that only the automaton accepts.
    fn words_lacking(&self, chains: &[ShortChain], watch: &Watch) -> Result<Option<Vec<Vec<Letter>>>> {
        let after = |progress: &[u64], symbol: Symbol| -> Vec<u64> {
            let Some(letter) = self.letters.of_symbol(symbol) else { return progress.to_vec() };
            chains.iter().zip(progress).map(|(chain, &its)| chain.pruned(chain.step(its, letter.into()))).collect()
        };
        let start = (State::START, vec![ShortChain::START; chains.len()]);
        let columns = self.joint_columns.clone();
        let lacking =
            Automaton::explore(self.automaton.alphabet(), columns, start, watch, |(state, progress), row| {
                for symbol in first_symbols(&self.joint_columns) {
                    row.push((self.automaton.step(*state, symbol), after(progress, symbol)));
                }
                let has_matched = chains.iter().zip(progress).any(|(chain, &its)| chain.has_matched(its));
                Ok(self.automaton.is_accepting(*state) && !has_matched)
            })?;
        Ok(lacking.shortest_word().map(|word| vec![self.letters.of_word(&word).collect()]))
    }
}

/// A letter that leads on from a set of states, and the number of the set that it leads to.
#[derive(Clone, Copy)]
struct Move {
    letter: Letter,
    to: usize,
}

/// Lists the grams of a layout depth first, keeping the set of states that each prefix leads to.
struct GramLister<'a> {
    language: &'a Language<'a>,
    layout: &'a Layout,
    state_sets: IndexSet<Vec<State>, FxBuildHasher>,
    /// By set, and by whether a gap follows the letter. Many prefixes lead to one set.
    moves: FxHashMap<(usize, bool), Rc<[Move]>>,
    rows: Rows,
    meter: Meter,
}

impl GramLister<'_> {
    /// Adds the rows that begin with this prefix, which leads to this set of states.
    fn list_after(&mut self, prefix: &mut Vec<Letter>, set: usize) -> Result<()> {
        let slots_filled = prefix.len() + 1;
        if slots_filled == self.rows.slots {
            return self.add_row(prefix, set);
        }
        for &Move { letter, to } in self.moves_from(set, self.layout.has_gap_after(slots_filled))?.iter() {
            prefix.push(letter);
            self.list_after(prefix, to)?;
            prefix.pop();
        }
        Ok(())
    }

    fn add_row(&mut self, prefix: &[Letter], set: usize) -> Result<()> {
        let moves = self.moves_from(set, false)?;
        let lasts = self.rows.push(prefix);
        for &Move { letter, to } in moves.iter() {
            if !self.layout.ends_word || self.language.can_end_in(&self.state_sets[to]) {
                bits::insert(lasts, letter.into());
            }
        }
        let watch = self.meter.watch();
        if self.rows.all_lasts.len() as u64 > watch.limit(Limit::Items) {
            return Err(too_many_grams(watch));
        }
        watch.check()
    }

    fn moves_from(&mut self, set: usize, gap_follows: bool) -> Result<Rc<[Move]>> {
        if let Some(moves) = self.moves.get(&(set, gap_follows)) {
            return Ok(moves.clone());
        }
        let automaton = self.language.automaton;
        let mut moves = Vec::new();
        for (letter, columns) in self.language.columns_of_letter.iter().enumerate() {
            let states = &self.state_sets[set];
            let targets = |&state: &State| columns.iter().map(move |&column| automaton.target(state, column));
            let next = self.language.before_next_slot(states.iter().flat_map(targets), gap_follows);
            self.meter.spend(STATE_COST * (states.len() + next.len()))?;
            if !next.is_empty() {
                let (to, _) = self.state_sets.insert_full(next);
                moves.push(Move { letter: letter as Letter, to });
            }
        }
        let moves: Rc<[Move]> = moves.into();
        self.moves.insert((set, gap_follows), moves.clone());
        Ok(moves)
    }
}
