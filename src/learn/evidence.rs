//! How often words break each part of a formula, beside how often random words would.
//!
//! The *random words* have the lengths of the real ones, and each of their symbols is drawn on its own, by its
//! frequency in them. This is not the baseline of a co-occurrence table, whose expected counts come from its margins:
//! where consonants and vowels alternate, almost every pair of a consonant and a vowel is more common than at random.

use crate::alphabet::{Alphabet, Corpus, Slot, Symbol};
use crate::automaton::State;
use crate::automaton::kernel::forward;
use crate::formula::{Conjunct, Finder, Formula, Matcher};
use crate::pattern::{self, PatternGraph, Token};
use crate::structure::{Link, Pattern, Position};
use crate::{Limit, Result, Watch};
use num_traits::ToPrimitive;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What the data say about one conjunct. For a banned pattern the counts are of matches;
/// for a requirement, or anything else, they are of words that break it.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub conjunct: Conjunct,
    /// The places in the corpus of the words that break it.
    pub breakers: Vec<usize>,
    pub observed: f64,
    /// The mean of the same count in random words.
    pub expected: f64,
}

impl Evidence {
    pub fn counts_matches(&self) -> bool {
        !self.conjunct.positive && self.conjunct.is_pattern()
    }
}

/// The evidence for each conjunct in written order, from the distinct words that are not marked ill-formed.
pub fn evidence(formula: &Formula, corpus: &Corpus, watch: &Watch) -> Result<Vec<Evidence>> {
    evidence_for_each(formula.conjuncts(), corpus, watch)
}

/// As [`evidence`], but a required pattern comes after its own ban, which counts its matches. Someone who asks about
/// `<k a>` mostly wants to know how often it occurs.
pub fn evidence_with_matches(formula: &Formula, corpus: &Corpus, watch: &Watch) -> Result<Vec<Evidence>> {
    let mut conjuncts = Vec::new();
    for conjunct in formula.conjuncts() {
        if conjunct.positive && conjunct.is_pattern() {
            conjuncts.push(conjunct.clone().negated());
        }
        conjuncts.push(conjunct);
    }
    evidence_for_each(conjuncts, corpus, watch)
}

fn evidence_for_each(conjuncts: Vec<Conjunct>, corpus: &Corpus, watch: &Watch) -> Result<Vec<Evidence>> {
    let breakers = breakers_of_each(&conjuncts, corpus, watch)?;
    let random = RandomWords::like(corpus);
    let count = |(conjunct, breakers): (Conjunct, Vec<usize>)| {
        let Some(finder) = conjunct.finder(watch)?.filter(|_| !conjunct.positive) else {
            let expected = random.rejections(&conjunct.formula(), corpus, watch)?;
            return Ok(Evidence { observed: breakers.len() as f64, expected, conjunct, breakers });
        };
        let tier = conjunct.tier.as_ref();
        let words = breakers.iter().map(|&index| corpus.get(index).word);
        let matches = finder.count(words, watch)?;
        let expected = match &finder {
            Finder::Chain(locator) => random.matches(locator.pattern(), tier, watch)?,
            Finder::Stretches { graph, .. } => random.stretches(graph, tier, corpus.alphabet(), watch)?,
        };
        Ok(Evidence { observed: matches.to_f64().unwrap_or(f64::INFINITY), expected, conjunct, breakers })
    };
    conjuncts.into_par_iter().zip(breakers).map(count).collect()
}

fn breakers_of_each(conjuncts: &[Conjunct], corpus: &Corpus, watch: &Watch) -> Result<Vec<Vec<usize>>> {
    let formulas: Vec<Formula> = conjuncts.iter().map(Conjunct::formula).collect();
    let matcher = Matcher::of_each(&formulas, corpus.alphabet(), watch)?;
    let mut reporter = matcher.reporter();
    let mut breakers = vec![Vec::new(); conjuncts.len()];
    for (index, entry) in corpus.iter().enumerate().filter(|(_, entry)| !entry.ill_formed) {
        watch.check()?;
        reporter.failing(entry.word, |conjunct| breakers[conjunct].push(index), watch)?;
    }
    Ok(breakers)
}

struct RandomWords {
    /// By symbol.
    frequencies: Vec<f64>,
    /// How many words have each length.
    lengths: BTreeMap<usize, usize>,
}

impl RandomWords {
    fn like(corpus: &Corpus) -> Self {
        let mut frequencies = vec![0.0; corpus.alphabet().len()];
        let mut lengths = BTreeMap::new();
        for entry in corpus.well_formed() {
            entry.word.iter().for_each(|symbol| frequencies[symbol.index()] += 1.0);
            *lengths.entry(entry.word.len()).or_default() += 1;
        }
        let total = frequencies.iter().sum::<f64>().max(1.0);
        frequencies.iter_mut().for_each(|count| *count /= total);
        Self { frequencies, lengths }
    }

    fn chance_of_any(&self, symbols: impl Iterator<Item = Symbol>) -> f64 {
        symbols.fold(0.0, |sum, symbol| sum + self.frequencies[symbol.index()])
    }

    /// The sum, over the words, of the paths of each one's length that lead from the `start` layer to one of the `ends`.
    /// `one_more` extends a layer by one symbol.
    fn sum_over_paths(
        &self,
        start: Vec<f64>,
        one_more: impl Fn(&[f64]) -> Vec<f64>,
        ends: &[State],
        watch: &Watch,
    ) -> Result<f64> {
        let mut layer = start;
        let mut reached = 0;
        let mut sum = 0.0;
        for (&length, &words) in &self.lengths {
            for _ in reached..length {
                watch.check()?;
                layer = one_more(&layer);
            }
            reached = length;
            sum += words as f64 * ends.iter().fold(0.0, |total, end| total + layer[end.index()]);
        }
        Ok(sum)
    }

    /// The expected number of matches. A path is one placement of the pattern, and state `i` has placed `i` positions.
    fn matches(&self, pattern: &Pattern, tier: Option<&Slot>, watch: &Watch) -> Result<f64> {
        let positions = pattern.positions();
        let is_on_tier = |symbol: &Symbol| tier.is_none_or(|tier| tier.matches(*symbol));
        let off_tier = tier.map_or(0.0, |tier| self.chance_of_any(tier.symbols().complement().iter()));
        let mut arcs = vec![(State::START, 1.0, State::START)];
        for (index, position) in positions.iter().enumerate() {
            let placed = State(index as u32 + 1);
            if let Some(slot) = position.slot() {
                let fits = self.chance_of_any(slot.symbols().iter().filter(is_on_tier));
                arcs.push((State(index as u32), fits, placed));
            }
            // Before a successor only symbols off the tier may pass.
            let passes = if pattern.links().get(index) == Some(&Link::Successor) { off_tier } else { 1.0 };
            arcs.push((placed, passes, placed));
        }
        // A boundary takes no symbol: the first is placed from the start, and the last is left for the word's end.
        let mut start = vec![0.0; positions.len() + 1];
        start[usize::from(matches!(positions[0], Position::Start))] = 1.0;
        let end = positions.len() - usize::from(matches!(positions.last(), Some(Position::End)));
        self.sum_over_paths(start, |layer| forward(arcs.iter().copied(), layer), &[State(end as u32)], watch)
    }

    /// The expected number of stretches that match. A path is one stretch: it waits in the table's start, reads the
    /// stretch with the table, and passes the rest of the word in one more state.
    fn stretches(&self, graph: &PatternGraph, tier: Option<&Slot>, alphabet: &Alphabet, watch: &Watch) -> Result<f64> {
        let columns = pattern::columns(alphabet, graph.terms());
        let tokens: Vec<Token> = Token::of_columns(&columns).chain([Token::Start, Token::End]).collect();
        let table = graph.determinized(&tokens, watch)?;
        let passed = State(table.state_count() as u32);
        let is_on_tier = |symbol: &Symbol| tier.is_none_or(|tier| tier.matches(*symbol));
        let off_tier = tier.map_or(0.0, |tier| self.chance_of_any(tier.symbols().complement().iter()));
        let mut arcs = vec![(State::START, 1.0, State::START), (passed, 1.0, passed)];
        arcs.extend(table.states().skip(1).map(|state| (state, off_tier, state)));
        for column in 0..columns.len() {
            let chance = self.chance_of_any(columns.members(column).iter().copied().filter(is_on_tier));
            for (state, target) in table.states().map(|state| (state, table.target(state, column))) {
                arcs.push((state, chance, target));
                arcs.extend(table.is_accepting(target).then_some((state, chance, passed)));
            }
        }
        let after_start = table.target(State::START, columns.len());
        let mut start = vec![0.0; table.state_count() + 1];
        start[State::START.index()] = 1.0;
        start[after_start.index()] = 1.0;
        start[passed.index()] = f64::from(table.is_accepting(after_start));
        let ends_at_boundary = |&state: &State| table.is_accepting(table.target(state, columns.len() + 1));
        let ends: Vec<State> = table.states().filter(ends_at_boundary).chain([passed]).collect();
        self.sum_over_paths(start, |layer| forward(arcs.iter().copied(), layer), &ends, watch)
    }

    /// The expected number of words that a formula rejects.
    fn rejections(&self, formula: &Formula, corpus: &Corpus, watch: &Watch) -> Result<f64> {
        let automaton = Matcher::new(formula, corpus.alphabet(), watch)?.automaton(watch)?.minimized(watch)?;
        let columns = automaton.columns();
        let chance_of_column = |column| self.chance_of_any(columns.members(column).iter().copied());
        let chances: Vec<f64> = (0..columns.len()).map(chance_of_column).collect();
        let longest = self.lengths.keys().next_back().map_or(0, |&length| length as u64);
        let steps = longest.saturating_mul((automaton.state_count() * columns.len()) as u64);
        watch.within(Limit::Steps, steps, "working out the expected counts", "use shorter words")?;
        let mut start = vec![0.0; automaton.state_count()];
        start[State::START.index()] = 1.0;
        let one_more = |layer: &[f64]| forward(automaton.table().weighted_arcs(&chances), layer);
        let rejecting: Vec<State> = automaton.states().filter(|&state| !automaton.is_accepting(state)).collect();
        self.sum_over_paths(start, one_more, &rejecting, watch)
    }
}
