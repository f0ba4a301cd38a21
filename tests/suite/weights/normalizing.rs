//! Violations, probabilities, expectations and samples, against sums over every word.

use crate::formulas::naive::{Maker, holds, placements};
use cnpl::alphabet::{Alphabet, Slot, Symbol};
use cnpl::formula::Formula;
use cnpl::structure::{Link, Pattern, Position};
use cnpl::weighted::{Lengths, Machine, Row, WeightedGrammar};
use cnpl::{ErrorKind, Watch};
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const LONGEST: usize = 5;

/// A random grammar, and every short word with its violations by the definition.
struct Case {
    grammar: WeightedGrammar,
    words: Vec<(Vec<Symbol>, Vec<u64>)>,
}

impl Case {
    fn new(seed: u64, largest_weight: f64) -> Self {
        let mut maker = Maker::new(seed);
        let mut words: Vec<_> = maker.words(LONGEST).into_iter().map(|word| (word, Vec::new())).collect();
        let mut rows = Vec::new();
        for _ in 0..seed % 8 {
            let pattern = maker.pattern();
            let tier = maker.slot();
            let other = Formula::any(vec![maker.formula(1), maker.formula(0)]);
            let ban = Formula::from(pattern.clone()).negated();
            let kind = maker.random.random_range(0..4);
            for (word, counts) in &mut words {
                let seen: Vec<_> = word.iter().copied().filter(|&symbol| kind != 1 || tier.matches(symbol)).collect();
                let ends: BTreeSet<_> =
                    placements(&pattern, &seen).into_iter().map(|mut places| places.pop()).collect();
                counts.push(if kind == 0 { u64::from(!holds(&other, word)) } else { ends.len() as u64 });
            }
            let formula = [other, ban.on(tier), ban.named("ban"), ban][kind].clone();
            rows.push(Row { weight: maker.random.random_range(-largest_weight..largest_weight), formula });
        }
        Self { grammar: WeightedGrammar::new(&maker.alphabet, rows, None).unwrap(), words }
    }

    fn penalty(&self, counts: &[u64]) -> f64 {
        self.grammar.rows().iter().zip(counts).map(|(row, &count)| row.weight * count as f64).sum()
    }

    fn log_normalizer(&self, length: usize) -> f64 {
        let logs = self.words.iter().filter(|(word, _)| word.len() == length).map(|(_, counts)| -self.penalty(counts));
        let largest = logs.clone().fold(f64::MIN, f64::max);
        largest + logs.map(|log| (log - largest).exp()).sum::<f64>().ln()
    }

    /// Each word with its violations and the log of its probability.
    fn scored(&self) -> impl Iterator<Item = (&[Symbol], &[u64], f64)> {
        let logs: Vec<f64> = (0..=LONGEST).map(|length| self.log_normalizer(length)).collect();
        self.words.iter().map(move |(word, counts)| (&word[..], &counts[..], -self.penalty(counts) - logs[word.len()]))
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * (1.0 + expected.abs()), "{found} is not {expected}");
}

#[test]
fn violations_and_scores_are_those_of_the_definition() {
    let watch = Watch::default();
    for seed in 0..90 {
        let case = Case::new(seed, [3.0, 200.0, 5000.0][seed as usize % 3]);
        let scorer = case.grammar.scorer(&watch).unwrap();
        for (word, counts, log) in case.scored() {
            assert_eq!(case.grammar.counter(&watch).unwrap().counts(word, &watch).unwrap(), counts, "seed {seed}");
            assert_close(case.grammar.penalty(word, &watch).unwrap(), case.penalty(counts));
            assert_close(scorer.score(word, &watch).unwrap(), log);
        }
    }
}

#[test]
fn expectations_are_sums_over_every_word() {
    let words_by_length = [1.0, 0.0, 2.5, 7.0, 0.0, 3.0];
    for seed in 0..40 {
        let case = Case::new(seed, 4.0);
        let machine = Machine::new(&case.grammar.formulas(), case.grammar.alphabet(), &Watch::default()).unwrap();
        let expected = machine.expected(&case.grammar.weights(), &words_by_length, &Watch::default()).unwrap();
        let log_sum = words_by_length.iter().enumerate().map(|(length, words)| words * case.log_normalizer(length));
        assert_close(expected.log_sum, log_sum.sum());
        let share = |word: &[Symbol], log: f64| words_by_length[word.len()] * log.exp();
        let observed = machine.observed(case.scored().map(|(word, _, log)| (word, share(word, log))));
        for (row, observed) in observed.into_iter().enumerate() {
            let violations = case.scored().map(|(word, counts, log)| share(word, log) * counts[row] as f64).sum();
            assert_close(expected.violations[row], violations);
            assert_close(observed, violations);
        }
    }
}

#[test]
fn samples_follow_the_probabilities() {
    const DRAWS: usize = 5000;
    for seed in 0..8 {
        let case = Case::new(seed, 1.5);
        let watch = Watch::default();
        let drawn = case.grammar.scorer(&watch).unwrap().sample(DRAWS, Some(3), seed, &watch).unwrap();
        for (word, _, log) in case.scored().filter(|(word, ..)| word.len() == 3) {
            let expected = DRAWS as f64 * log.exp();
            let found = drawn.iter().filter(|drawn| *drawn == word).count() as f64;
            assert!((found - expected).abs() < 5.0 * expected.sqrt() + 1.0, "{found} is far from {expected}");
        }
    }
}

fn ban(alphabet: &Arc<Alphabet>, link: Link, symbols: impl IntoIterator<Item = u16>, weight: f64) -> Row {
    let slots = symbols.into_iter().map(|symbol| Position::Slot(Slot::symbol(alphabet, Symbol(symbol))));
    Row { weight, formula: Formula::from(Pattern::chain(alphabet, link, slots).unwrap()).negated() }
}

#[test]
fn long_words_have_the_normalizers_of_closed_forms() {
    let alphabet = Alphabet::plain(["a", "b"]).unwrap();
    let log_normalizer = |link, symbols, length| {
        let grammar = WeightedGrammar::new(&alphabet, vec![ban(&alphabet, link, symbols, 1e9)], None).unwrap();
        grammar.scorer(&Watch::default()).unwrap().log_normalizer(length, &Watch::default()).unwrap()
    };
    // Words without `aa` are counted by Fibonacci's numbers, and n + 1 words have no `a` before a `b`.
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    assert_close(
        log_normalizer(Link::Successor, [0, 0], 1_000_000_000),
        1_000_000_002.0 * golden.ln() - 5_f64.ln() / 2.0,
    );
    assert_close(log_normalizer(Link::Precedence, [0, 1], 20_000), 20_001_f64.ln());
}

#[test]
fn steady_growth_agrees_with_the_forward_pass() {
    let watch = Watch::default();
    let mut one_long_word = vec![0.0; 600];
    one_long_word.push(1.0);
    for seed in 0..60 {
        let Case { grammar, .. } = Case::new(seed, 0.5);
        let scorer = grammar.scorer(&watch).unwrap();
        let forward = scorer.machine().expected(&grammar.weights(), &one_long_word, &watch).unwrap();
        assert_close(scorer.log_normalizer(600, &watch).unwrap(), forward.log_sum);
    }
}

#[test]
fn a_grammar_too_large_to_normalize_still_has_penalties() {
    let spellings: Vec<String> = (0..30).map(|number| format!("s{number}")).collect();
    let alphabet = Alphabet::plain(spellings.iter().map(String::as_str)).unwrap();
    let rows = (0..30).map(|symbol| ban(&alphabet, Link::Precedence, [symbol, symbol], 1.0)).collect();
    let grammar = WeightedGrammar::new(&alphabet, rows, None).unwrap();
    let watch = Watch::default().scaled(0.001);
    assert_eq!(grammar.scorer(&watch).unwrap_err().kind(), ErrorKind::Limit);
    assert_close(grammar.penalty(&[Symbol(3); 4], &watch).unwrap(), 3.0);
}

#[test]
fn the_probabilities_of_lengths_add_up_to_one_and_none_is_zero() {
    for counts in [BTreeMap::new(), BTreeMap::from([(0, 4.0)]), BTreeMap::from([(2, 10.0), (7, 0.5)])] {
        let lengths = Lengths::new(counts);
        assert_close((0..500).map(|length| lengths.log_probability(length).exp()).sum(), 1.0);
        assert!(lengths.log_probability(usize::MAX).is_finite());
    }
}
