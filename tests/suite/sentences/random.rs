//! Seeded sentences, as source, and their truth by Tarski's definition.

use cnpl::formula::sentence::Witness;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Variables 0 to 2 are elements, and the rest are sets. There are few, so that they often hide one another.
pub const VARIABLES: [&str; 5] = ["x", "y", "z", "X", "Y"];
pub const FIRST_SET: usize = 3;

#[derive(Clone)]
pub enum Logic {
    Related(&'static str, Vec<usize>),
    Equal(usize, usize),
    Member(usize, usize),
    Not(Box<Logic>),
    Joined(&'static str, Box<[Logic; 2]>),
    Exists(usize, Box<Logic>),
    Forall(usize, Box<Logic>),
    /// A predicate of one element, whose parameter is `x`.
    Call(Box<Logic>, usize),
}

/// Each variable's element, or its set as bits.
pub type Values = [usize; VARIABLES.len()];

/// A number of elements, and whether a relation holds of some.
pub struct Model<'a> {
    pub size: usize,
    pub has: &'a dyn Fn(&str, &[usize]) -> bool,
}

impl Logic {
    /// A script that declares the sentence as `f`, after its predicates.
    pub fn script(&self) -> String {
        let mut predicates = Vec::new();
        let source = self.source(&mut predicates);
        format!("{}formula f = {source}\n", predicates.concat())
    }

    fn source(&self, predicates: &mut Vec<String>) -> String {
        match self {
            Self::Related(name, arguments) => {
                format!("{name}({})", arguments.iter().map(|&each| VARIABLES[each]).collect::<Vec<_>>().join(", "))
            }
            Self::Equal(left, right) => format!("{} = {}", VARIABLES[*left], VARIABLES[*right]),
            Self::Member(element, set) => format!("{} in {}", VARIABLES[*element], VARIABLES[*set]),
            Self::Not(inner) => format!("not {}", inner.source(predicates)),
            Self::Joined(word, sides) => {
                format!("({} {word} {})", sides[0].source(predicates), sides[1].source(predicates))
            }
            Self::Exists(variable, body) => format!("exists {} ({})", VARIABLES[*variable], body.source(predicates)),
            Self::Forall(variable, body) => format!("(∀{}: {})", VARIABLES[*variable], body.source(predicates)),
            Self::Call(body, argument) => {
                let body = body.source(predicates);
                predicates.push(format!("formula p{}(x) = {body}\n", predicates.len()));
                format!("p{}({})", predicates.len() - 1, VARIABLES[*argument])
            }
        }
    }

    pub fn holds(&self, model: &Model<'_>, values: Values) -> bool {
        let with = |variable: usize, value| {
            let mut values = values;
            values[variable] = value;
            values
        };
        let range = |variable: usize| 0..if variable < FIRST_SET { model.size } else { 1 << model.size };
        match self {
            Self::Related(name, arguments) => {
                (model.has)(name, &arguments.iter().map(|&each| values[each]).collect::<Vec<_>>())
            }
            Self::Equal(left, right) => values[*left] == values[*right],
            Self::Member(element, set) => values[*set] >> values[*element] & 1 == 1,
            Self::Not(inner) => !inner.holds(model, values),
            Self::Joined(word, sides) => match (*word, sides[0].holds(model, values)) {
                ("and", false) => false,
                ("or", true) | ("implies", false) => true,
                ("iff", false) => !sides[1].holds(model, values),
                _ => sides[1].holds(model, values),
            },
            Self::Exists(variable, body) => range(*variable).any(|value| body.holds(model, with(*variable, value))),
            Self::Forall(variable, body) => range(*variable).all(|value| body.holds(model, with(*variable, value))),
            Self::Call(body, argument) => body.holds(model, with(0, values[*argument])),
        }
    }

    /// An `exists` that holds, or a `forall` that fails, must be shown by the first value of its reason.
    pub fn is_shown_by(&self, witnesses: &[Witness], model: &Model<'_>) -> bool {
        let (Self::Exists(variable, body) | Self::Forall(variable, body)) = self else { return false };
        let holds = self.holds(model, Values::default());
        if holds != matches!(self, Self::Exists(..)) {
            return true;
        }
        let Some(Witness { variable: named, elements }) = witnesses.first() else { return false };
        let mut values = Values::default();
        values[*variable] =
            if named.is_set() { elements.iter().map(|element| 1 << element).sum() } else { elements[0] };
        named.name() == VARIABLES[*variable] && body.holds(model, values) == holds
    }
}

pub struct Dice {
    random: ChaCha8Rng,
    relations: &'static [(&'static str, usize)],
}

impl Dice {
    pub fn new(seed: u64, relations: &'static [(&'static str, usize)]) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), relations }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    pub fn sentence(&mut self) -> Logic {
        self.quantified(&[], 6)
    }

    fn quantified(&mut self, bound: &[usize], depth: usize) -> Logic {
        let unused = (0..FIRST_SET).find(|variable| !bound.contains(variable));
        let variable = unused.filter(|_| self.below(2) == 0).unwrap_or_else(|| self.below(VARIABLES.len()));
        let body = Box::new(self.logic(&[bound, &[variable]].concat(), depth.saturating_sub(1)));
        if self.below(2) == 0 { Logic::Exists(variable, body) } else { Logic::Forall(variable, body) }
    }

    fn logic(&mut self, bound: &[usize], depth: usize) -> Logic {
        let (elements, sets): (Vec<usize>, Vec<usize>) = bound.iter().partition(|&&variable| variable < FIRST_SET);
        match self.below(12) {
            _ if elements.is_empty() => self.quantified(bound, depth),
            _ if depth == 0 => self.atom(&elements, &sets),
            0..=3 if bound.len() < 4 => self.quantified(bound, depth),
            4 => Logic::Not(Box::new(self.logic(bound, depth - 1))),
            5 if depth < 4 => Logic::Call(Box::new(self.logic(&[0], depth - 1)), self.pick(&elements)),
            6 => self.atom(&elements, &sets),
            _ => {
                let word = self.pick(&["and", "and", "or", "implies", "iff"]);
                Logic::Joined(word, Box::new([self.logic(bound, depth - 1), self.logic(bound, depth / 2)]))
            }
        }
    }

    fn atom(&mut self, elements: &[usize], sets: &[usize]) -> Logic {
        match self.below(8) {
            0..=3 if !sets.is_empty() => Logic::Member(self.pick(elements), self.pick(sets)),
            4 => Logic::Equal(self.pick(elements), self.pick(elements)),
            _ => {
                let (name, arity) = self.pick(self.relations);
                Logic::Related(name, (0..arity).map(|_| self.pick(elements)).collect())
            }
        }
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.below(among.len())]
    }
}
