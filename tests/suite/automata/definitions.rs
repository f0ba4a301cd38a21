//! The classes as textbooks define them, with no thought for speed.

use super::random::all_words;
use cnpl::alphabet::Symbol;
use cnpl::automaton::classes::Class;
use cnpl::automaton::{Automaton, State};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// A factor of `⋊ w ⋉`, in which `None` is a boundary.
type Factor = Vec<Option<Symbol>>;

/// How often each k-factor occurs, up to a threshold. A word too short for any stands for itself.
pub fn factor_counts(word: &[Symbol], k: usize, threshold: usize) -> BTreeMap<Factor, usize> {
    let bounded: Factor = [None].into_iter().chain(word.iter().copied().map(Some)).chain([None]).collect();
    let mut counts = BTreeMap::new();
    for factor in bounded.windows(k.min(bounded.len())) {
        let count = counts.entry(factor.to_vec()).or_insert(0);
        *count = threshold.min(*count + 1);
    }
    counts
}

/// The first and the last k symbols, as far as a definite class sees them.
pub fn edges(class: Class, word: &[Symbol], k: usize) -> [Vec<Symbol>; 2] {
    let first = word.iter().take(if class == Class::Definite { 0 } else { k });
    let last = word.iter().rev().take(if class == Class::ReverseDefinite { 0 } else { k });
    [first.copied().collect(), last.copied().collect()]
}

pub fn subsequences(word: &[Symbol], k: usize) -> BTreeSet<Vec<Symbol>> {
    word.iter().fold(BTreeSet::from([Vec::new()]), |known, &symbol| extended(&known, symbol, k))
}

fn extended(known: &BTreeSet<Vec<Symbol>>, symbol: Symbol, k: usize) -> BTreeSet<Vec<Symbol>> {
    let longer = known.iter().filter(|part| part.len() < k).map(|part| [&part[..], &[symbol]].concat());
    longer.chain(known.iter().cloned()).collect()
}

/// The syntactic semigroup, as a multiplication table with the maps of its elements.
pub struct Semigroup {
    maps: Vec<Vec<State>>,
    table: Vec<Vec<usize>>,
}

impl Semigroup {
    /// `None` if it has more than `most` elements.
    pub fn new(automaton: &Automaton, symbols: &[Symbol], most: usize) -> Option<Self> {
        let after = |map: &[State], symbol| map.iter().map(|&state| automaton.step(state, symbol)).collect::<Vec<_>>();
        let identity: Vec<State> = automaton.states().collect();
        let (mut maps, mut numbers) = (Vec::new(), HashMap::new());
        let mut open: Vec<_> = symbols.iter().map(|&symbol| after(&identity, symbol)).collect();
        while let Some(map) = open.pop().filter(|_| maps.len() <= most) {
            if *numbers.entry(map.clone()).or_insert(maps.len()) == maps.len() {
                open.extend(symbols.iter().map(|&symbol| after(&map, symbol)));
                maps.push(map);
            }
        }
        let product = |x: &Vec<State>, y: &Vec<State>| numbers[&x.iter().map(|p| y[p.index()]).collect::<Vec<_>>()];
        let table = (maps.len() <= most)
            .then(|| maps.iter().map(|x| maps.iter().map(|y| product(x, y)).collect()).collect())?;
        Some(Self { maps, table })
    }

    fn product(&self, elements: &[usize]) -> usize {
        elements.iter().copied().reduce(|x, y| self.table[x][y]).unwrap()
    }

    fn omega(&self, x: usize) -> usize {
        std::iter::successors(Some(x), |&power| Some(self.table[power][x])).find(|&e| self.table[e][e] == e).unwrap()
    }

    fn between(&self, e: usize, f: usize) -> BTreeSet<usize> {
        (0..self.maps.len()).map(|x| self.product(&[e, x, f])).collect()
    }

    /// Whether the equations of a class without tier or complement hold.
    pub fn satisfies(&self, class: Class, automaton: &Automaton) -> bool {
        let all = || 0..self.maps.len();
        let idempotents = || all().filter(|&e| self.table[e][e] == e);
        let aperiodic = all().all(|x| self.table[self.omega(x)][x] == self.omega(x));
        let live = automaton.live_states();
        let live_images =
            |e: usize| self.maps[e].iter().filter(|state| live[state.index()]).collect::<BTreeSet<_>>().len();
        match class {
            Class::Finite => idempotents().all(|e| live_images(e) == 0),
            Class::Sl => idempotents().all(|e| live_images(e) <= 1),
            Class::Sp => automaton.states().all(|p| {
                let accepts = |state: State, y: usize| automaton.is_accepting(self.maps[y][state.index()]);
                let implies = |q: State| {
                    automaton.is_accepting(q) <= automaton.is_accepting(p)
                        && all().all(|y| accepts(q, y) <= accepts(p, y))
                };
                all().all(|x| implies(self.maps[x][p.index()]))
            }),
            Class::Lt => idempotents().map(|e| self.between(e, e)).all(|local| {
                local
                    .iter()
                    .all(|&x| self.table[x][x] == x && local.iter().all(|&y| self.table[x][y] == self.table[y][x]))
            }),
            Class::Pt => {
                aperiodic && all().all(|x| all().all(|y| self.omega(self.table[x][y]) == self.omega(self.table[y][x])))
            }
            Class::Ltt => aperiodic && idempotents().all(|e| idempotents().all(|f| self.exchanges(e, f))),
            Class::Definite => idempotents().all(|e| all().all(|x| self.table[x][e] == e)),
            Class::ReverseDefinite => idempotents().all(|e| all().all(|x| self.table[e][x] == e)),
            Class::GeneralizedDefinite => idempotents().all(|e| all().all(|x| self.product(&[e, x, e]) == e)),
            Class::Fo2 => all().all(|x| {
                all().all(|y| {
                    let e = self.omega(self.table[x][y]);
                    self.product(&[e, x, e]) == e && self.product(&[e, y, e]) == e
                })
            }),
            Class::Regular => true,
            _ => aperiodic,
        }
    }

    fn exchanges(&self, e: usize, f: usize) -> bool {
        let (there, back) = (self.between(e, f), self.between(f, e));
        let same = |x, y| back.iter().all(|&u| self.product(&[x, u, y]) == self.product(&[y, u, x]));
        there.iter().all(|&x| there.iter().all(|&y| same(x, y)))
    }
}

/// Whether the words of a language in a class without tier or complement are decided by their parts of size k.
/// This is exact for PT, LT and the definite classes; for the others it looks at words of up to `upto` symbols.
pub fn k_suffices(class: Class, automaton: &Automaton, k: usize, upto: usize) -> bool {
    let words = || all_words(automaton.alphabet(), upto);
    match class {
        Class::Sl => words().iter().filter(|word| word.len() == k - 1).all(|word| {
            let ends = automaton.states().map(|state| automaton.run(state, word));
            ends.filter(|&end| Some(end) != automaton.dead_state()).collect::<BTreeSet<_>>().len() <= 1
        }),
        Class::Sp => {
            let mut rejected = words().into_iter().filter(|word| !automaton.accepts(word));
            rejected.all(|word| subsequences(&word, k).iter().any(|part| !automaton.accepts(part)))
        }
        _ if class.is_about_edges() => is_function_of(automaton, |word| edges(class, word, k)),
        Class::Pt => is_function_of(automaton, |word| subsequences(word, k)),
        Class::Lt => is_function_of(automaton, |word| (factor_counts(word, k, 1), word.len().min(k - 1))),
        _ => {
            let mut verdicts = HashMap::new();
            words().iter().all(|word| {
                *verdicts.entry(factor_counts(word, k, usize::MAX)).or_insert(automaton.accepts(word))
                    == automaton.accepts(word)
            })
        }
    }
}

/// Whether words with equal keys, which stay equal when extended alike, reach the same state.
fn is_function_of<K: std::hash::Hash + Eq>(automaton: &Automaton, key: impl Fn(&[Symbol]) -> K) -> bool {
    let (mut states, mut open) = (HashMap::new(), std::collections::VecDeque::from([Vec::new()]));
    let mut expanded = HashSet::new();
    while let Some(word) = open.pop_front() {
        let state = automaton.run(State::START, &word);
        if *states.entry(key(&word)).or_insert(state) != state {
            return false;
        }
        if expanded.insert(key(&word)) {
            open.extend(automaton.alphabet().symbols().iter().map(|&symbol| [&word[..], &[symbol]].concat()));
        }
    }
    true
}
