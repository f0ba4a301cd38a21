//! Chains that no word of a language has.
//!
//! A state of the language's automaton is *live* if an accepting one can be reached from it. The *frontier* of a
//! chain is the live states that some word can be in once it has shown the chain. No word has the chain exactly when
//! that is empty. In the words without `bb`, the frontier of `<b>` is one state, and that of `<b b>` is empty.

use super::chains::{Chain, Chains};
use crate::Result;
use crate::alphabet::SymbolSet;
use crate::automaton::State;
use crate::formula::ChainSlot;
use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;

/// What a remembered frontier takes beyond its states, in bytes.
const ENTRY_BYTES: usize = 128;

/// None before the chain's first slot, where it stands for every state.
type Frontier = Option<FixedBitSet>;

pub struct BanFinder<'a> {
    chains: &'a Chains<'a>,
    dead: Option<State>,
    /// For each column, where it leads from anywhere. That is the costliest step of every chain.
    from_anywhere: Vec<OnceCell<FixedBitSet>>,
    /// The frontier after a frontier and a slot. Widening tries many chains that differ in one slot.
    known: RefCell<FxHashMap<(Frontier, ChainSlot), FixedBitSet>>,
}

impl<'a> BanFinder<'a> {
    pub fn new(chains: &'a Chains<'a>) -> Self {
        let from_anywhere = vec![OnceCell::new(); chains.language.columns().len()];
        Self { chains, dead: chains.language.dead_state(), from_anywhere, known: RefCell::default() }
    }

    /// The live ones among some states and, under precedence, all that they reach.
    fn frontier_of(&self, states: impl IntoIterator<Item = State>) -> FixedBitSet {
        let language = self.chains.language;
        let mut reached = FixedBitSet::with_capacity(language.state_count());
        let mut insert_if_live = |state: &State| Some(*state) != self.dead && !reached.put(state.index());
        let mut unexplored: Vec<State> = states.into_iter().filter(&mut insert_if_live).collect();
        if !self.chains.setting.is_local() {
            while let Some(state) = unexplored.pop() {
                unexplored.extend(language.row(state).iter().copied().filter(&mut insert_if_live));
            }
        }
        reached
    }

    /// Steps are charged by the memory touched, and more for what is kept.
    fn after(&self, frontier: &Frontier, slot: &ChainSlot) -> Result<FixedBitSet> {
        let bytes = ENTRY_BYTES + self.chains.language.state_count() / 4;
        self.chains.meter.spend(bytes / 2)?;
        let key = (frontier.clone(), slot.clone());
        if let Some(known) = self.known.borrow().get(&key) {
            return Ok(known.clone());
        }
        self.chains.meter.spend(4 * bytes)?;
        let language = self.chains.language;
        let reached = match slot {
            ChainSlot::Start => self.frontier_of([State::START]),
            ChainSlot::End if frontier.is_none() => self.frontier_of(language.states()),
            ChainSlot::End => self.frontier_of(states_in(frontier).filter(|&state| language.is_accepting(state))),
            ChainSlot::Symbols(symbols) => self.after_symbols(frontier, symbols)?,
        };
        self.known.borrow_mut().insert(key, reached.clone());
        Ok(reached)
    }

    fn after_symbols(&self, frontier: &Frontier, symbols: &SymbolSet) -> Result<FixedBitSet> {
        let language = self.chains.language;
        let mut columns: Vec<usize> = symbols.iter().map(|symbol| language.columns().column(symbol)).collect();
        columns.sort_unstable();
        columns.dedup();
        let targets = |state| columns.iter().map(move |&column| language.target(state, column));
        let mut reached = self.frontier_of(states_in(frontier).flat_map(targets));
        if frontier.is_none() {
            for &column in &columns {
                let work_out = || self.frontier_of(language.states().map(|state| language.target(state, column)));
                reached.union_with(self.from_anywhere[column].get_or_init(work_out));
            }
        }
        let per_column = frontier.as_ref().map_or(language.state_count() / 64, |states| states.count_ones(..));
        let across_gap =
            if self.chains.setting.is_local() { 0 } else { reached.count_ones(..) * language.columns().len() };
        self.chains.meter.spend(4 * symbols.len() + 2 * (per_column * columns.len() + across_gap))?;
        Ok(reached)
    }

    fn is_absent(&self, chain: &[ChainSlot]) -> Result<bool> {
        let end = chain.iter().try_fold(None, |frontier, slot| self.after(&frontier, slot).map(Some))?;
        Ok(end.is_some_and(|states| states.is_clear()))
    }

    /// A shortest part of a word's model that the language never has.
    pub fn shortest_in(&self, model: &[ChainSlot]) -> Result<Option<Chain>> {
        // Each part so far, as its places in the model, with its frontier; shorter ones first.
        let mut parts = VecDeque::from([(Vec::<usize>::new(), None)]);
        let mut seen = FxHashSet::default();
        while let Some((places, frontier)) = parts.pop_front() {
            let later_places = places.last().map_or(0, |last| last + 1)..model.len();
            let must_adjoin = self.chains.setting.is_local() && !places.is_empty();
            for place in later_places.take(if must_adjoin { 1 } else { model.len() }) {
                let next = self.after(&frontier, &model[place])?;
                let longer = [&places[..], &[place]].concat();
                if next.is_clear() {
                    return Ok(Some(longer.into_iter().map(|place| model[place].clone()).collect()));
                }
                if seen.insert((place, next.clone())) {
                    parts.push_back((longer, Some(next)));
                }
            }
        }
        Ok(None)
    }

    /// The ban with each class as wide as it can be made in turn, so that few bans are needed.
    pub fn widened(&self, mut ban: Chain) -> Result<Chain> {
        for place in 0..ban.len() {
            let ChainSlot::Symbols(class) = ban[place].clone() else { continue };
            let is_absent_with = |class: SymbolSet| {
                ban[place] = ChainSlot::Symbols(class);
                self.is_absent(&ban)
            };
            let wider = if self.chains.setting.features {
                self.drop_labels(class, is_absent_with)
            } else {
                self.add_columns(class, is_absent_with)
            };
            ban[place] = ChainSlot::Symbols(wider?);
        }
        Ok(ban)
    }

    /// Drops each label without which the ban still holds, the last first.
    fn drop_labels(
        &self,
        mut class: SymbolSet,
        mut is_absent_with: impl FnMut(SymbolSet) -> Result<bool>,
    ) -> Result<SymbolSet> {
        let alphabet = self.chains.alphabet();
        let mut labels = alphabet.shared_labels(&class);
        for index in (0..labels.len()).rev() {
            let label = labels.remove(index);
            let wider = alphabet.matching(&labels);
            if wider == class || is_absent_with(wider.difference(&class))? {
                class = wider;
            } else {
                labels.insert(index, label);
            }
        }
        Ok(class)
    }

    /// Under `not`, a set of symbols is one ban for each, so any set will do.
    fn add_columns(
        &self,
        mut class: SymbolSet,
        mut is_absent_with: impl FnMut(SymbolSet) -> Result<bool>,
    ) -> Result<SymbolSet> {
        let alphabet = self.chains.alphabet();
        let columns = self.chains.language.columns();
        for column in 0..columns.len() {
            if is_absent_with(alphabet.set_of([columns.first(column)]))? {
                columns.members(column).iter().for_each(|&symbol| class.insert(symbol));
            }
        }
        Ok(class)
    }
}

fn states_in(frontier: &Frontier) -> impl Iterator<Item = State> {
    frontier.iter().flat_map(FixedBitSet::ones).map(|state| State(state as u32))
}
