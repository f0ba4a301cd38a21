//! Seeded formulas, and their meaning worked out by trying every placement.

use cnpl::alphabet::{Alphabet, Slot, Symbol};
use cnpl::formula::{Atom, Formula, Node};
use cnpl::structure::{Link, Pattern, Position};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

pub struct Maker {
    pub alphabet: Arc<Alphabet>,
    pub random: ChaCha8Rng,
}

impl Maker {
    /// The declared order is not the sorted one, so tests notice if the two are confused.
    pub fn new(seed: u64) -> Self {
        Self { alphabet: Alphabet::plain(["b", "c", "a"]).unwrap(), random: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn slot(&mut self) -> Slot {
        let mask = [1, 2, 4, 1, 2, 4, 3, 5, 6, 7][self.random.random_range(0..10)];
        Slot::class(&self.alphabet, self.alphabet.set_of((0..3).filter(|bit| mask >> bit & 1 == 1).map(Symbol)))
    }

    pub fn pattern(&mut self) -> Pattern {
        let first = if self.random.random_bool(0.2) { Position::Start } else { Position::Slot(self.slot()) };
        let mut pattern = Pattern::new(&self.alphabet, first);
        let mut rest: Vec<Position> =
            (0..self.random.random_range(0..3)).map(|_| Position::Slot(self.slot())).collect();
        rest.extend(self.random.random_bool(0.2).then_some(Position::End));
        for position in rest {
            pattern.push(Link::BOTH[self.random.random_range(0..2)], position);
        }
        pattern
    }

    pub fn formula(&mut self, depth: usize) -> Formula {
        if depth == 0 {
            return self.pattern().into();
        }
        let kind = self.random.random_range(0..12);
        let mut parts: Vec<Formula> = (0..self.random.random_range(2..5)).map(|_| self.formula(depth - 1)).collect();
        match kind {
            0 | 1 => Formula::all(parts),
            2 => Formula::any(parts),
            3..=5 => Formula::all(parts.iter().map(Formula::negated).collect()),
            6 => Node::Implies(parts.remove(0), parts.remove(0)).into(),
            7 => Node::Iff(parts.remove(0), parts.remove(0)).into(),
            8 => parts[0].on(self.slot()),
            9 => parts[0].negated(),
            10 => Formula::any(vec![parts[0].named("shared"), parts[0].on(self.slot()).negated()]),
            _ => Formula::all(vec![parts.remove(0), Node::Constant(self.random.random_bool(0.8)).into()]),
        }
    }

    /// Every word of at most `upto` symbols, shortest first and then in alphabet order.
    pub fn words(&self, upto: usize) -> Vec<Vec<Symbol>> {
        let mut words = vec![Vec::new()];
        let mut next = 0;
        while words[next].len() < upto {
            let prefix = words[next].clone();
            words.extend(self.alphabet.symbols().iter().map(|&symbol| [&prefix[..], &[symbol]].concat()));
            next += 1;
        }
        words
    }
}

/// Every way to give the pattern's positions places in the word, whose boundaries are 0 and its length plus 1.
pub fn placements(pattern: &Pattern, word: &[Symbol]) -> Vec<Vec<usize>> {
    let mut partial = vec![Vec::new()];
    for (index, position) in pattern.positions().iter().enumerate() {
        let fits = |at: usize| match position {
            Position::Start => at == 0,
            Position::End => at == word.len() + 1,
            Position::Slot(slot) => (1..=word.len()).contains(&at) && slot.matches(word[at - 1]),
        };
        let follows = |before: &[usize], at: usize| match before.last() {
            None => true,
            Some(&last) if pattern.links()[index - 1] == Link::Successor => at == last + 1,
            Some(&last) => at > last,
        };
        let extended = |before: &Vec<usize>| -> Vec<Vec<usize>> {
            (0..word.len() + 2)
                .filter(|&at| fits(at) && follows(before, at))
                .map(|at| [&before[..], &[at]].concat())
                .collect()
        };
        partial = partial.iter().flat_map(extended).collect();
    }
    partial
}

pub fn holds(formula: &Formula, word: &[Symbol]) -> bool {
    match formula.node() {
        Node::Constant(truth) => *truth,
        Node::Atom(Atom::Pattern(pattern)) => !placements(pattern, word).is_empty(),
        Node::Not(inner) => !holds(inner, word),
        Node::And(parts) => parts.iter().all(|part| holds(part, word)),
        Node::Or(parts) => parts.iter().any(|part| holds(part, word)),
        Node::Implies(left, right) => !holds(left, word) || holds(right, word),
        Node::Iff(left, right) => holds(left, word) == holds(right, word),
        Node::On(inner, tier) => {
            holds(inner, &word.iter().copied().filter(|&symbol| tier.matches(symbol)).collect::<Vec<_>>())
        }
        Node::Named(_, inner) => holds(inner, word),
        Node::Atom(_) => unreachable!("the maker makes none"),
    }
}
