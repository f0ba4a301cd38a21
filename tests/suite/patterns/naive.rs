//! Seeded patterns as text, and their meaning by backtracking under every value of their unknowns.
//! Nothing here uses the library.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// `d` has both signs of `x`, and `c` has no `y`. The node `n` is both features.
pub const ROWS: [(&str, &str); 4] = [("b", "+x +y"), ("c", "-x"), ("a", "-x +y"), ("d", "+x -x -y")];
pub const SYMBOLS: [char; 4] = ['b', 'c', 'a', 'd'];
const SLOTS: [(&str, &str); 7] =
    [("a", "a"), ("b", "b"), ("V", "ab"), ("[]", "abcd"), ("!V", "cd"), ("{c, a}", "ac"), ("[V -x]", "a")];
const VARIABLES: [&str; 5] = ["αx", "-αx", "αy", "βy", "γn"];

#[derive(Clone, Debug)]
pub enum Part {
    Slot { text: String, members: &'static str, variable: Option<&'static str>, index: Option<usize> },
    Boundary { is_start: bool },
    Gap,
    Optional(Vec<Part>),
    Star(Vec<Part>),
    Choice(Vec<Vec<Part>>),
    Named(String, Vec<Part>),
}

#[derive(Clone, Copy)]
struct Values {
    indices: [char; 2],
    alpha: bool,
    beta: bool,
    /// No two symbols have the same labels, so a symbol stands for a value of the node.
    node: char,
}

fn all_values() -> impl Iterator<Item = Values> {
    let symbol = |number: usize| SYMBOLS[number % 4];
    (0..256).map(move |n| Values {
        indices: [symbol(n), symbol(n / 4)],
        node: symbol(n / 16),
        alpha: n & 64 != 0,
        beta: n & 128 != 0,
    })
}

fn has(symbol: char, feature: char, is_plus: bool) -> bool {
    match (feature, is_plus) {
        ('x', true) => "bd",
        ('x', false) => "acd",
        (_, true) => "ab",
        (_, false) => "d",
    }
    .contains(symbol)
}

fn agrees(symbol: char, variable: &str, values: Values) -> bool {
    match variable {
        "αx" => has(symbol, 'x', values.alpha),
        "-αx" => has(symbol, 'x', !values.alpha),
        "αy" => has(symbol, 'y', values.alpha),
        "βy" => has(symbol, 'y', values.beta),
        _ => symbol == values.node,
    }
}

/// Every place where a match of the parts that starts at `at` can stop, as bits. The word has its two `#`s.
fn stops(parts: &[Part], word: &[char], at: usize, values: Values) -> u32 {
    let Some((first, rest)) = parts.split_first() else { return 1 << at };
    let next = word.get(at).copied();
    let after_first = match first {
        Part::Slot { members, variable, index, .. } => {
            let fits = |symbol: char| {
                members.contains(symbol)
                    && variable.is_none_or(|variable| agrees(symbol, variable, values))
                    && index.is_none_or(|index| values.indices[index] == symbol)
            };
            u32::from(next.is_some_and(fits)) << (at + 1)
        }
        Part::Boundary { is_start } => u32::from(next == Some('#') && *is_start == (at == 0)) << (at + 1),
        Part::Gap => (at..=word.len()).filter(|&end| !word[at..end].contains(&'#')).map(|end| 1 << end).sum(),
        Part::Optional(inner) => 1 << at | stops(inner, word, at, values),
        Part::Star(inner) => {
            let further = places(stops(inner, word, at, values)).filter(|&end| end > at);
            further.fold(1 << at, |all, end| all | stops(std::slice::from_ref(first), word, end, values))
        }
        Part::Choice(sequences) => sequences.iter().fold(0, |all, inner| all | stops(inner, word, at, values)),
        Part::Named(_, inner) => stops_under_any(inner, word, at),
    };
    places(after_first).fold(0, |all, end| all | stops(rest, word, end, values))
}

fn stops_under_any(parts: &[Part], word: &[char], at: usize) -> u32 {
    // An unknown that is not written needs only one value tried.
    let written = text(parts);
    let is_needed = |values: &Values| {
        (written.contains('1') || values.indices[0] == 'b')
            && (written.contains('₂') || values.indices[1] == 'b')
            && (written.contains('γ') || values.node == 'b')
            && (written.contains('α') || values.alpha)
            && (written.contains('β') || values.beta)
    };
    all_values().filter(is_needed).fold(0, |all, values| all | stops(parts, word, at, values))
}

fn places(bits: u32) -> impl Iterator<Item = usize> {
    (0..16).filter(move |place| bits >> place & 1 == 1)
}

/// Every match as its first position and the one after its last, empty matches too.
pub fn matches(parts: &[Part], word: &str) -> Vec<(usize, usize)> {
    let word: Vec<char> = format!("#{word}#").chars().collect();
    (0..=word.len()).flat_map(|at| places(stops_under_any(parts, &word, at)).map(move |end| (at, end))).collect()
}

pub fn text(parts: &[Part]) -> String {
    let one = |part: &Part| match part {
        Part::Slot { text, index, .. } => format!("{text}{}", index.map_or("", |index| ["1", "₂"][index])),
        Part::Boundary { .. } => "#".to_owned(),
        Part::Gap => "..".to_owned(),
        Part::Optional(inner) => format!("({})", text(inner)),
        Part::Star(inner) if matches!(inner[..], [Part::Slot { .. }]) => format!("{}*", text(inner)),
        Part::Star(inner) => format!("({})*", text(inner)),
        Part::Choice(sequences) => {
            format!("{{{}}}", sequences.iter().map(|it| text(it)).collect::<Vec<_>>().join(", "))
        }
        Part::Named(name, _) => name.clone(),
    };
    parts.iter().map(one).collect::<Vec<_>>().join(" ")
}

pub struct Maker {
    pub random: ChaCha8Rng,
    /// The statements that declare the named patterns made so far.
    pub declarations: Vec<String>,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(seed), declarations: Vec::new() }
    }

    pub fn pattern(&mut self) -> Vec<Part> {
        let mut parts = self.sequence(2, true);
        if self.random.random_bool(0.3) {
            parts.push(Part::Gap);
            parts.push(self.slot(true));
        }
        for is_first in [true, false] {
            let edge = match self.random.random_range(0..8) {
                0 | 1 => Part::Boundary { is_start: is_first },
                2 => Part::Choice(vec![vec![Part::Boundary { is_start: is_first }], self.sequence(0, true)]),
                _ => continue,
            };
            parts.insert(if is_first { 0 } else { parts.len() }, edge);
        }
        parts
    }

    fn sequence(&mut self, depth: usize, may_index: bool) -> Vec<Part> {
        (0..self.random.random_range(1..4)).map(|_| self.part(depth, may_index)).collect()
    }

    fn part(&mut self, depth: usize, may_index: bool) -> Part {
        match self.random.random_range(0..if depth == 0 { 1 } else { 11 }) {
            0..6 => self.slot(may_index),
            6 => Part::Optional(self.sequence(depth - 1, may_index)),
            7 | 8 => Part::Star(self.sequence(depth - 1, false)),
            9 => Part::Choice(vec![self.sequence(depth - 1, may_index), self.sequence(0, may_index)]),
            _ => {
                let inner = self.sequence(0, true);
                let name = format!("P{}", "x".repeat(self.declarations.len()));
                self.declarations.push(format!("pattern {name} = <{}>", text(&inner)));
                Part::Named(name, inner)
            }
        }
    }

    fn slot(&mut self, may_index: bool) -> Part {
        let index = (may_index && self.random.random_bool(0.3)).then(|| self.random.random_range(0..3) / 2);
        if self.random.random_bool(0.25) {
            let variable = VARIABLES[self.random.random_range(0..VARIABLES.len())];
            let (class, members) = [("", "abcd"), ("V ", "ab")][self.random.random_range(0..2)];
            return Part::Slot { text: format!("[{class}{variable}]"), members, variable: Some(variable), index };
        }
        let (text, members) = SLOTS[self.random.random_range(0..SLOTS.len())];
        Part::Slot { text: text.to_owned(), members, variable: None, index }
    }

    pub fn word(&mut self) -> String {
        (0..self.random.random_range(0..6)).map(|_| SYMBOLS[self.random.random_range(0..4)]).collect()
    }
}
