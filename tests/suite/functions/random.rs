//! Seeded rules over small alphabets.

use cnpl::alphabet::{Alphabet, Feature, Sign, Slot, Symbol};
use cnpl::function::{Direction, Function, Piece, Rule, RuleParts, Setting};
use cnpl::pattern::{Edge, Item, Term, Variable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::sync::Arc;

/// Every symbol has its own labels, but not every set of labels has a symbol. It is not in sorted order.
pub fn four_sounds() -> Arc<Alphabet> {
    let rows =
        [("T", "-syl -son -voice"), ("D", "-syl -son +voice"), ("V", "+syl +son +voice"), ("N", "-syl +son +voice")];
    Alphabet::labelled(rows).unwrap()
}

/// With an unspecified value, a contour, and two symbols that have the same labels.
pub fn odd_sounds() -> Arc<Alphabet> {
    Alphabet::labelled([("e", "+f +g"), ("d", "-f +g"), ("c", "+g"), ("b", "+f -f +g"), ("a", "-f -g"), ("z", "-f -g")])
        .unwrap()
}

/// All words of up to `longest` symbols, shortest first and then in alphabet order.
pub fn all_words(alphabet: &Alphabet, longest: usize) -> Vec<Vec<Symbol>> {
    let mut words = vec![Vec::new()];
    let mut next = 0;
    while words[next].len() < longest {
        let prefix = words[next].clone();
        words.extend(alphabet.symbols().iter().map(|&symbol| [&prefix[..], &[symbol]].concat()));
        next += 1;
    }
    words
}

pub struct Dice {
    pub rng: ChaCha8Rng,
    pub alphabet: Arc<Alphabet>,
}

impl Dice {
    pub fn new(alphabet: &Arc<Alphabet>, seed: u64) -> Self {
        Self { rng: ChaCha8Rng::seed_from_u64(seed), alphabet: alphabet.clone() }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.random_range(0..bound as u32) as usize
    }

    pub fn symbol(&mut self) -> Symbol {
        *self.alphabet.symbols().choose(&mut self.rng).unwrap()
    }

    pub fn word(&mut self, longest: usize) -> Vec<Symbol> {
        (0..self.below(longest + 1)).map(|_| self.symbol()).collect()
    }

    pub fn feature(&mut self) -> Feature {
        Feature(self.below(self.alphabet.features().len()) as u32)
    }

    pub fn variable(&mut self) -> Variable {
        Variable { letter: ['α', 'α', 'β'][self.below(3)], feature: self.feature(), opposite: self.below(4) == 0 }
    }

    pub fn class(&mut self, most: usize) -> Slot {
        let symbols: Vec<Symbol> = (0..=self.below(most)).map(|_| self.symbol()).collect();
        Slot::class(&self.alphabet, self.alphabet.set_of(symbols))
    }

    fn term(&mut self, variables: bool) -> Term {
        if !variables || self.below(3) > 0 {
            return self.class(3).into();
        }
        let labels: Vec<_> = self.alphabet.labels().collect();
        let labels = (0..self.below(2)).map(|_| *labels.choose(&mut self.rng).unwrap()).collect();
        let slot = Slot::bundle(&self.alphabet, labels);
        Term { variables: (0..=self.below(2)).map(|_| self.variable()).collect(), ..slot.into() }
    }

    /// Terms, perhaps with the edge of the word beyond them or in place of the outermost.
    fn context(&mut self, longest: usize, variables: bool, is_left: bool) -> Option<Vec<Item>> {
        let mut items: Vec<Item> = (0..self.below(longest + 1)).map(|_| self.term(variables).into()).collect();
        let edge = Item::Boundary(Edge::Either);
        match (self.below(8), if is_left { items.first_mut() } else { items.last_mut() }) {
            (0, _) => items.insert(if is_left { 0 } else { items.len() }, edge),
            (1, Some(outermost)) if matches!(&*outermost, Item::Term(term) if term.is_ground()) => {
                *outermost = Item::Choice(vec![vec![outermost.clone()], vec![edge]]);
            }
            (1, _) => return None,
            _ => {}
        }
        Some(items)
    }

    fn change(&mut self, bundles: bool) -> Vec<Piece> {
        let setting = match self.below(if bundles { 6 } else { 3 }) {
            0 => return Vec::new(),
            1 | 2 => return vec![Piece::Symbol(self.symbol())],
            3 => Setting::Variable(self.variable()),
            _ => Setting::Value(self.feature(), Sign::BOTH.get(self.below(3)).copied()),
        };
        vec![Piece::Changed(vec![setting])]
    }

    /// A rule over one symbol, with contexts of up to `longest` terms, and bundles, variables, tiers and directions
    /// if `rich`.
    pub fn rule_with(&mut self, longest: usize, rich: bool) -> Rule {
        loop {
            let target = Vec::from_iter((self.below(5) > 0).then(|| self.term(rich).into()));
            let parts = RuleParts::new(target, self.change(rich));
            let contexts = self.context(longest, rich, true).zip(self.context(longest, rich, false));
            let tier = (rich && self.below(2) == 0).then(|| self.class(8));
            let direction = [Direction::Rightward, Direction::Leftward].get(self.below(3)).copied().filter(|_| rich);
            if let Some((left, right)) = contexts
                && let Ok(rule) = Rule::new(&self.alphabet, RuleParts { tier, direction, ..parts.between(left, right) })
            {
                return rule;
            }
        }
    }

    pub fn rule(&mut self) -> Rule {
        self.rule_with(2, true)
    }

    pub fn sequence(&mut self, most: usize) -> Function {
        let first = Function::from(self.rule());
        (0..self.below(most)).fold(first, |so_far, _| so_far.then(&self.rule().into()).unwrap())
    }

    /// A total function whose window is at most 4.
    pub fn local_function(&mut self) -> Function {
        let fits = |rule: &Rule| {
            let environment = &rule.parts().environments[0];
            !matches!(environment.left.first(), Some(Item::Boundary(_)))
                || environment.right.iter().all(|item| matches!(item, Item::Term(_)))
        };
        std::iter::repeat_with(|| self.rule_with(1, false)).find(fits).unwrap().into()
    }
}
