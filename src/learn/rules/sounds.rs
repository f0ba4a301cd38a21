//! The symbols that the data has, how far apart they are, and the tests that a rule can make of one.

use super::class::{Class, Seen, vowel_label};
use super::costs;
use super::place::View;
use crate::alphabet::{Alphabet, Symbol, SymbolSet};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

/// How the boundaries of morphemes and syllables are spelled.
const BOUNDARIES: [&str; 4] = ["-", "+", "=", "."];

pub struct Sounds {
    pub alphabet: Arc<Alphabet>,
    /// The symbols of the data, commonest first.
    pub attested: Vec<Symbol>,
    /// Empty if the table does not say which they are.
    pub vowels: SymbolSet,
    /// The morpheme boundary of an analysis, which stands in underlying forms and is not pronounced.
    pub silent: Option<Symbol>,
    /// The usual view of a word, and then the other one if the data has boundaries.
    pub views: Vec<View>,
    /// Each of the [`named`](Self::named) symbols, then the edge, then wider classes.
    pub tests: Vec<Rc<Class>>,
    /// Each symbol's place in `attested`, or the number of those.
    ranks: Vec<usize>,
    /// The tests that each attested symbol passes, and last those that the edge does.
    passed: Vec<Vec<usize>>,
    /// The miss between each two named symbols, row by row.
    differences: Vec<u8>,
}

impl Sounds {
    pub fn new<'a>(
        alphabet: &Arc<Alphabet>,
        words: impl Iterator<Item = &'a [Symbol]>,
        silent: Option<Symbol>,
    ) -> Self {
        let mut counts = vec![0_usize; alphabet.len()];
        words.flatten().copied().chain(silent).for_each(|symbol| counts[symbol.index()] += 1);
        let mut attested: Vec<Symbol> = alphabet.all().iter().filter(|symbol| counts[symbol.index()] > 0).collect();
        attested.sort_by_key(|symbol| Reverse(counts[symbol.index()]));
        let mut ranks = vec![attested.len(); alphabet.len()];
        attested.iter().enumerate().for_each(|(rank, symbol)| ranks[symbol.index()] = rank);

        let is_boundary = |symbol: &Symbol| BOUNDARIES.contains(&alphabet.spelling(*symbol));
        let boundaries = match silent {
            Some(silent) => alphabet.set_of([silent]),
            None => alphabet.set_of(attested.iter().copied().filter(is_boundary)),
        };
        let vowels = vowel_label(alphabet).map_or_else(|| alphabet.set_of([]), |it| alphabet.having(it).clone());
        let named = &attested[..attested.len().min(costs::NAMED_SYMBOLS)];
        let tests = tests(alphabet, named, &alphabet.set_of(attested.iter().copied()), &boundaries);
        let passed_by = |seen| (0..tests.len()).filter(|&test| tests[test].admits(seen)).collect();
        let passed = attested.iter().map(|&symbol| Seen::Symbol(symbol)).chain([Seen::Edge]).map(passed_by).collect();
        let differences = named.iter().flat_map(|&a| named.iter().map(move |&b| difference(a, b, alphabet))).collect();
        let views = views(&boundaries, silent.is_some());
        Self { alphabet: alphabet.clone(), attested, vowels, silent, views, tests, ranks, passed, differences }
    }

    /// The symbols that have a test to themselves. A symbol's test has the number of its rank.
    pub fn named(&self) -> &[Symbol] {
        &self.attested[..self.attested.len().min(costs::NAMED_SYMBOLS)]
    }

    #[inline]
    pub fn rank(&self, symbol: Symbol) -> usize {
        self.ranks[symbol.index()]
    }

    pub fn is_attested(&self, symbol: Symbol) -> bool {
        self.rank(symbol) < self.attested.len()
    }

    #[inline]
    pub fn is_silent(&self, symbol: Symbol) -> bool {
        self.silent == Some(symbol)
    }

    /// The tests that the attested symbol of this rank passes. The edge ranks after them all.
    pub fn passed_by(&self, rank: usize) -> &[usize] {
        &self.passed[rank]
    }

    /// The miss of having one symbol in place of another.
    #[inline]
    pub fn difference(&self, a: Symbol, b: Symbol) -> u32 {
        let width = self.named().len();
        match (self.rank(a), self.rank(b)) {
            (row, column) if row < width && column < width => self.differences[row * width + column].into(),
            _ => costs::WHOLE_EDIT * u32::from(a != b),
        }
    }
}

fn difference(a: Symbol, b: Symbol, alphabet: &Alphabet) -> u8 {
    let (ours, theirs) = (alphabet.labels_of(a), alphabet.labels_of(b));
    let shared = ours.iter().filter(|label| theirs.binary_search(label).is_ok()).count();
    let wrong_features = (ours.len().max(theirs.len()) - shared) as u32;
    match (a == b, shared) {
        (true, _) => 0,
        (false, 0) => costs::WHOLE_EDIT as u8,
        (false, _) => (costs::WRONG_SYMBOL + wrong_features).min(costs::WHOLE_EDIT) as u8,
    }
}

fn tests(alphabet: &Alphabet, named: &[Symbol], attested: &SymbolSet, boundaries: &SymbolSet) -> Vec<Rc<Class>> {
    let cost_of = |symbol| if boundaries.contains(symbol) { costs::EDGE } else { costs::SYMBOL };
    let mut tests: Vec<Class> = named.iter().map(|&it| Class::of(alphabet.set_of([it]), cost_of(it))).collect();
    tests.push(Class::of(alphabet.set_of([]), 0.0).or_edge());

    // Of the labels that the data does not tell apart, the cheapest stands for all.
    let mut labelled: Vec<Class> = alphabet.labels().map(|label| Class::having(label, alphabet)).collect();
    labelled.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut extensions = FxHashSet::from_iter([alphabet.set_of([]), attested.clone(), attested.difference(boundaries)]);
    labelled.retain(|class| extensions.insert(class.members.intersection(attested)));

    let broadest = labelled.iter().filter(|class| class.cost == costs::VOWEL_OR_CONSONANT);
    let with_edge: Vec<Class> = broadest.cloned().map(Class::or_edge).collect();
    tests.extend(labelled);
    tests.extend(with_edge);
    tests.push(Class::of(alphabet.all(), costs::WILDCARD));
    tests.into_iter().map(Rc::new).collect()
}

fn views(boundaries: &SymbolSet, are_silent: bool) -> Vec<View> {
    let whole = |cost| View { tier: None, cost };
    let without_boundaries = |cost| View { tier: Some(Rc::new(boundaries.complement())), cost };
    match (boundaries.is_empty(), are_silent) {
        (true, _) => vec![whole(0.0)],
        (false, true) => vec![without_boundaries(0.0), whole(costs::UNUSUAL_VIEW)],
        (false, false) => vec![whole(0.0), without_boundaries(costs::UNUSUAL_VIEW)],
    }
}
