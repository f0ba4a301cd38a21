//! Seeded small automata, and all short words to try them on.

use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Partition, Slot, Symbol};
use cnpl::automaton::{Automaton, Nondeterministic, State};
use cnpl::formula::{Formula, Node};
use cnpl::structure::{Link, Pattern, Position};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::sync::Arc;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn word(&mut self, alphabet: &Alphabet, longest: usize) -> Vec<Symbol> {
        (0..self.below(longest + 1)).map(|_| alphabet.symbols()[self.below(alphabet.len())]).collect()
    }

    /// An automaton of up to `most` states. Half lean towards later states, as few others are star-free.
    pub fn automaton(&mut self, alphabet: &Arc<Alphabet>, most: usize) -> Automaton {
        let (states, leaning) = (1 + self.below(most), self.below(2) == 0);
        let columns = Partition::by_key(alphabet, |symbol| symbol);
        let mut targets = Vec::new();
        for cell in 0..states * columns.len() {
            let least = if leaning && self.below(8) > 0 { cell / columns.len() } else { 0 };
            targets.push(State((least + self.below((states - least).min(if leaning { 3 } else { states }))) as u32));
        }
        let accepting = (0..states).map(|_| self.below(2) == 0).collect();
        Automaton::from_table(alphabet, columns, targets, accepting)
    }
}

/// The alphabet of the first letters.
pub fn letters(count: usize) -> Arc<Alphabet> {
    Alphabet::plain("a b c d e f g h i j k l m n o p".split(' ').take(count)).unwrap()
}

/// Every word of at most `upto` symbols, shortest first.
pub fn all_words(alphabet: &Alphabet, upto: usize) -> Vec<Vec<Symbol>> {
    let mut words = vec![Vec::new()];
    let mut next = 0;
    while words[next].len() < upto {
        for &symbol in alphabet.symbols() {
            words.push([&words[next][..], &[symbol]].concat());
        }
        next += 1;
    }
    words
}

impl Dice {
    /// A pattern of up to `most` slots. Each link is `..` with a chance of `gaps` in 4.
    pub fn pattern(&mut self, alphabet: &Arc<Alphabet>, most: usize, gaps: usize) -> Formula {
        let mut positions: Vec<Position> =
            (0..=self.below(most)).map(|_| Position::Slot(self.slot(alphabet))).collect();
        match self.below(8) {
            0 => positions.insert(0, Position::Start),
            1 => positions.push(Position::End),
            _ => {}
        }
        let mut pattern = Pattern::new(alphabet, positions.remove(0));
        for position in positions {
            pattern.push(if self.below(4) < gaps { Link::Precedence } else { Link::Successor }, position);
        }
        pattern.into()
    }

    fn slot(&mut self, alphabet: &Arc<Alphabet>) -> Slot {
        let symbols = (0..=self.below(4) / 3).map(|_| alphabet.symbols()[self.below(alphabet.len())]);
        Slot::class(alphabet, alphabet.set_of(symbols))
    }

    /// A formula with every connective, nested up to `depth` deep.
    pub fn formula(&mut self, alphabet: &Arc<Alphabet>, depth: usize, gaps: usize) -> Formula {
        let Some(depth) = depth.checked_sub(1) else { return self.pattern(alphabet, 3, gaps) };
        let [left, right] = [(); 2].map(|()| self.formula(alphabet, depth, gaps));
        match self.below(12) {
            0..=2 => Formula::all(vec![left.negated(), right.negated()]),
            3..=4 => Formula::all(vec![left, right.negated()]),
            5 => Formula::all(vec![left, right]).named("part"),
            6..=7 => Formula::any(vec![left, right]),
            8 => Node::Implies(left, right).into(),
            9 => Node::Iff(left, right).into(),
            10 => left.on(Slot::class(alphabet, alphabet.set_of([alphabet.symbols()[0]]).complement())),
            _ => left.negated(),
        }
    }

    /// A minimal automaton: arbitrary, of a formula, or of a few words.
    pub fn language(&mut self, alphabet: &Arc<Alphabet>) -> Automaton {
        let (watch, depth) = (Watch::default(), 1 + self.below(2));
        match self.below(6) {
            0..=2 => self.automaton(alphabet, 6).minimized(&watch).unwrap(),
            gaps @ 3..=4 => self.formula(alphabet, depth, 4 * (gaps - 3)).minimal_automaton(alphabet, &watch).unwrap(),
            _ => {
                let (mut machine, length) = (Nondeterministic::default(), 2 + self.below(6) as u32);
                for state in 0..length {
                    let mut symbol = || Some(alphabet.symbols()[self.below(alphabet.len())]);
                    machine.add_arc(State(state), symbol(), State(state + 1));
                    let other = symbol();
                    if self.below(4) == 0 {
                        machine.add_arc(State(state), other, State(state));
                    }
                }
                machine.accept(State(length));
                machine.determinized(alphabet, &watch).unwrap().minimized(&watch).unwrap()
            }
        }
    }
}
