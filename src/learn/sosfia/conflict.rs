//! Proofs that no outputs on a skeleton explain the sample, however much more data came.
//!
//! Two inputs that the machine cannot tell apart must have one output. And if the prefixes `u` and `u′`
//! lead to one state, the outputs of `uv` and `uw` must part just as those of `u′v` and `u′w` do.
//! With k = 1 there is one state, so `t -> t`, `ta -> ta`, `d -> t` and `da -> da` conflict: adding `a` adds to the
//! first output, but changes the second.

use super::trial::Trial;
use crate::Result;
use crate::alphabet::Symbol;
use crate::function::shared_length;
use rustc_hash::FxHashMap;

/// Each conflict narrows the search for features, so one trial gathers several.
const MOST_CONFLICTS: usize = 64;

pub(super) struct Conflict {
    pub(super) pairs: Vec<usize>,
    /// The proof stands while each of these couples of symbols is read alike; None if it is not known which.
    pub(super) alike: Option<Vec<[Symbol; 2]>>,
}

/// Two pairs whose inputs part after `shared` symbols.
#[derive(Clone, Copy)]
struct Fork {
    pairs: [usize; 2],
    shared: usize,
}

impl Trial<'_> {
    /// Conflicts among the first `size` pairs. It compares each input with its neighbour in sorted order
    /// and with its longest prefix in the sample, so it may miss a proof, but never makes a false one.
    pub(super) fn conflicts(&self, size: usize) -> Result<Vec<Conflict>> {
        let projected: Vec<u16> = (0..size).flat_map(|pair| self.input(pair)).collect();
        let mut rest = &projected[..];
        let cut = |pair| Some((rest.split_off(..self.sample.input(pair).len())?, pair));
        let mut words: Vec<(&[u16], usize)> = (0..size).filter_map(cut).collect();
        words.sort_unstable();
        let mut found = Vec::new();
        words.dedup_by(|(word, pair), (kept_word, kept)| {
            let same = word == kept_word;
            if same && found.len() < MOST_CONFLICTS && !self.output(*pair, 0).eq(self.output(*kept, 0)) {
                let alike = couples(self.sample.input(*kept), self.sample.input(*pair)).collect();
                found.push(Conflict { pairs: vec![*kept, *pair], alike: Some(alike) });
            }
            same
        });
        if found.is_empty() { self.unlike_forks(&words) } else { Ok(found) }
    }

    /// Conflicts between forks, among distinct projected inputs in sorted order.
    fn unlike_forks(&self, words: &[(&[u16], usize)]) -> Result<Vec<Conflict>> {
        // The first fork for each state and pair of continuations.
        let mut forks = FxHashMap::default();
        let mut found = Vec::new();
        // The earlier words that are prefixes of the last one, and then that word.
        let mut prefixes: Vec<(&[u16], usize)> = Vec::new();
        for &(word, pair) in words {
            self.watch.check()?;
            let neighbour = prefixes.last().copied();
            while prefixes.pop_if(|(prefix, _)| !word.starts_with(prefix)).is_some() {}
            let prefix = prefixes.last().copied().filter(|&prefix| Some(prefix) != neighbour);
            for (other, other_pair) in prefix.into_iter().chain(neighbour) {
                let fork = Fork { pairs: [other_pair, pair], shared: shared_length(other, word) };
                let state = self.state_after(word[..fork.shared].iter().copied());
                let known = *forks.entry((state, &other[fork.shared..], &word[fork.shared..])).or_insert(fork);
                if known.pairs != fork.pairs && !self.part_alike(known, fork) {
                    found.push(self.conflict_of(known, fork));
                }
            }
            if found.len() >= MOST_CONFLICTS {
                break;
            }
            prefixes.push((word, pair));
        }
        Ok(found)
    }

    /// Whether each fork's outputs are the same once their shared start is taken off.
    fn part_alike(&self, a: Fork, b: Fork) -> bool {
        let shared = |fork: Fork| shared_length(self.output(fork.pairs[0], 0), self.output(fork.pairs[1], 0));
        let (from_a, from_b) = (shared(a), shared(b));
        (0..2).all(|side| self.output(a.pairs[side], from_a).eq(self.output(b.pairs[side], from_b)))
    }

    fn conflict_of(&self, a: Fork, b: Fork) -> Conflict {
        let input = |fork: Fork, side: usize| self.sample.input(fork.pairs[side]);
        let remembered = self.skeleton.k().map_or(0, |k| k - 1).min(a.shared).min(b.shared);
        let prefixes = [a, b].into_iter().flat_map(|fork| couples(&input(fork, 0)[..fork.shared], input(fork, 1)));
        let tails = (0..2).flat_map(|side| {
            couples(&input(a, side)[a.shared - remembered..], &input(b, side)[b.shared - remembered..])
        });
        Conflict { pairs: [a.pairs, b.pairs].concat(), alike: Some(prefixes.chain(tails).collect()) }
    }
}

/// The different symbols that stand in the same places.
fn couples<'a>(a: &'a [Symbol], b: &'a [Symbol]) -> impl Iterator<Item = [Symbol; 2]> + 'a {
    a.iter().zip(b).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b])
}
