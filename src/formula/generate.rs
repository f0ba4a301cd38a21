//! Listing a formula's words, shortest first.

use super::matcher::Matcher;
use super::scanner::REJECTED;
use super::tree::Formula;
use crate::alphabet::{Alphabet, Corpus, CorpusBuilder, Entry, Symbol};
use crate::automaton::State;
use crate::automaton::kernel::{Distances, Numbering, Predecessors, forward};
use crate::{Limit, Result, Watch};
use std::num::Saturating;
use std::sync::Arc;

const JOB: &str = "listing these words";
const ADVICE: &str = "use a smaller `upto`, or `count` or `sample` them";
/// A longer word counts as several against the limit, which so bounds memory too.
const USUAL_LENGTH: usize = 32;

/// The part of a formula's automaton that words of at most `upto` symbols reach.
struct ShortWords<'a> {
    matcher: &'a Matcher,
    upto: usize,
    /// Each state's moves, as column and target. Those first met at `upto` have none.
    moves: Vec<Vec<(usize, State)>>,
    to_acceptance: Distances,
}

impl<'a> ShortWords<'a> {
    fn new(matcher: &'a Matcher, upto: usize, watch: &Watch) -> Result<Self> {
        let mut scanner = matcher.scanner();
        let mut states = Numbering::starting_with(scanner.start());
        let mut depths = vec![0];
        let mut moves = Vec::new();
        while let Some((number, state)) = states.visit() {
            let depth = depths[number as usize];
            let mut row = Vec::new();
            for column in (0..matcher.columns.len()).filter(|_| depth < upto) {
                let target = scanner.explore(state, column, watch)?;
                if target != REJECTED {
                    row.push((column, State(states.number(target))));
                }
            }
            depths.resize(states.len(), depth + 1);
            moves.push(row);
        }
        let numbers = (0..).map(State);
        let arcs = numbers.clone().zip(&moves).flat_map(|(source, row)| row.iter().map(move |&(_, to)| (source, to)));
        let accepting = numbers.zip(states.keys()).filter(|&(_, &state)| scanner.is_accepting(state));
        let to_acceptance = Predecessors::new(moves.len(), arcs).distances(accepting.map(|(number, _)| number));
        Ok(Self { matcher, upto, moves, to_acceptance })
    }

    fn is_accepting(&self, state: State) -> bool {
        self.to_acceptance.of(state) == Some(0)
    }

    /// The moves that a prefix of this length can take and still become a word in time.
    fn useful_moves(&self, state: State, length: usize) -> impl Iterator<Item = (usize, State)> {
        let left = self.upto - length;
        let is_near = move |target| self.to_acceptance.of(target).is_some_and(|distance| (distance as usize) < left);
        self.moves[state.index()].iter().copied().filter(move |&(_, target)| is_near(target))
    }

    /// Counts the words, so that too many are refused before any is made.
    fn expect_few(&self, watch: &Watch) -> Result<()> {
        // A layer numbers only the states that prefixes of its length reach, since in a deep automaton those are few.
        let mut layer = Numbering::starting_with(State::START);
        let mut prefixes = vec![Saturating(1_u64)];
        let mut items = Saturating(0_u64);
        for length in 0..=self.upto {
            let items_per_word = Saturating(length.div_ceil(USUAL_LENGTH).max(1) as u64);
            let mut next_layer = Numbering::default();
            let mut arcs = Vec::new();
            for (source, &state) in (0..).map(State).zip(layer.keys()) {
                if self.is_accepting(state) {
                    items += prefixes[source.index()] * items_per_word;
                }
                for (column, target) in self.useful_moves(state, length) {
                    let symbols = Saturating(self.matcher.columns.members(column).len() as u64);
                    arcs.push((source, symbols, State(next_layer.number(target))));
                }
            }
            watch.within(Limit::Items, items.0, JOB, ADVICE)?;
            if next_layer.is_empty() {
                break;
            }
            prefixes.resize(layer.len().max(next_layer.len()), Saturating(0));
            prefixes = forward(arcs.into_iter(), &prefixes);
            layer = next_layer;
        }
        Ok(())
    }

    fn list(&self, watch: &Watch) -> Result<Corpus> {
        let Matcher { alphabet, columns, .. } = self.matcher;
        let mut words = CorpusBuilder::words(alphabet);
        let mut prefixes = Prefixes { symbols: Vec::new(), states: vec![State::START] };
        let mut onward = Vec::new();
        for length in 0..=self.upto {
            let mut longer = Prefixes::default();
            for (index, &state) in prefixes.states.iter().enumerate() {
                watch.check()?;
                let prefix = &prefixes.symbols[index * length..][..length];
                if self.is_accepting(state) {
                    words.push(Entry::word(prefix));
                }
                onward.clear();
                for (column, target) in self.useful_moves(state, length) {
                    onward.extend(columns.members(column).iter().map(|&next| (alphabet.rank(next), next, target)));
                }
                onward.sort_unstable_by_key(|&(rank, ..)| rank);
                for &(_, symbol, target) in &onward {
                    longer.symbols.extend(prefix.iter().chain([&symbol]));
                    longer.states.push(target);
                }
            }
            if longer.states.is_empty() {
                break;
            }
            prefixes = longer;
        }
        Ok(words.build())
    }
}

/// The prefixes of one length, end to end and in alphabet order, with the state after each.
#[derive(Default)]
struct Prefixes {
    symbols: Vec<Symbol>,
    states: Vec<State>,
}

/// Every word of the formula with at most `upto` symbols: shortest first, then in alphabet order.
pub fn generate(formula: &Formula, alphabet: &Arc<Alphabet>, upto: usize, watch: &Watch) -> Result<Corpus> {
    let matcher = Matcher::new(formula, alphabet, watch)?;
    let words = ShortWords::new(&matcher, upto, watch)?;
    words.expect_few(watch)?;
    words.list(watch)
}
