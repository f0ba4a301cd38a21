//! Shortest witnesses, found breadth-first.
//!
//! A *trail* is the word by which a search first came to a node. Nodes take their turns in the order in which they
//! were reached, so if symbols are tried in alphabet order, a trail is the first of the shortest words to its node.

use super::Numbering;
use crate::Result;
use crate::alphabet::Symbol;
use std::collections::VecDeque;
use std::hash::Hash;

/// For each node, the node before it and the symbol read since. A start has neither.
struct Trails(Vec<Option<(u32, Symbol)>>);

impl Trails {
    fn starting_with(starts: usize) -> Self {
        Self(vec![None; starts])
    }

    /// Adds a node one symbol on from `parent`, and gives its number.
    fn extend(&mut self, parent: usize, symbol: Symbol) -> usize {
        self.0.push(Some((parent as u32, symbol)));
        self.0.len() - 1
    }

    /// The start from which a node was reached, and the word that leads from there.
    fn to(&self, mut node: usize) -> (usize, Vec<Symbol>) {
        let mut word = Vec::new();
        while let Some((parent, symbol)) = self.0[node] {
            word.push(symbol);
            node = parent as usize;
        }
        word.reverse();
        (node, word)
    }
}

/// A graph that is made as it is searched, and that decides for itself which nodes are worth a visit.
pub trait WordGraph {
    /// What one word leads to.
    type Node;

    /// Where one more symbol leads. `None` prunes the longer word, as it must when an earlier word led to the same node.
    fn follow(&mut self, node: &Self::Node, symbol: Symbol) -> Result<Option<Self::Node>>;

    fn is_goal(&self, node: &Self::Node) -> bool;
}

/// The shortest word of at most `longest` symbols that leads to a goal, and of those the first in the order of `symbols`.
/// Limits and cancellation are the graph's to check, since only it knows what it holds.
pub fn first_word<G: WordGraph>(
    graph: &mut G,
    start: G::Node,
    symbols: &[Symbol],
    longest: usize,
) -> Result<Option<Vec<Symbol>>> {
    if graph.is_goal(&start) {
        return Ok(Some(Vec::new()));
    }
    let mut trails = Trails::starting_with(1);
    let mut waiting = VecDeque::from([(0, start)]);
    for _length in 0..longest {
        if waiting.is_empty() {
            break;
        }
        for _ in 0..waiting.len() {
            let Some((number, node)) = waiting.pop_front() else { break };
            for &symbol in symbols {
                let Some(next) = graph.follow(&node, symbol)? else { continue };
                let next_number = trails.extend(number, symbol);
                if graph.is_goal(&next) {
                    return Ok(Some(trails.to(next_number).1));
                }
                waiting.push_back((next_number, next));
            }
        }
    }
    Ok(None)
}

/// A search that its caller drives, and that keeps every key with its trail. Keys are known by their numbers.
pub struct BreadthFirst<K> {
    seen: Numbering<K>,
    trails: Trails,
    next_turn: usize,
}

impl<K: Hash + Eq> BreadthFirst<K> {
    pub fn new(starts: impl IntoIterator<Item = K>) -> Self {
        let mut seen = Numbering::default();
        for start in starts {
            seen.insert(start);
        }
        Self { trails: Trails::starting_with(seen.len()), seen, next_turn: 0 }
    }

    /// The nearest key that has not had its turn.
    pub fn pop(&mut self) -> Option<usize> {
        if self.next_turn == self.seen.len() {
            return None;
        }
        self.next_turn += 1;
        Some(self.next_turn - 1)
    }

    /// Records an arc. Gives the number of its target, and whether that is new.
    pub fn reach(&mut self, parent: usize, symbol: Symbol, key: K) -> (usize, bool) {
        let (number, is_new) = self.seen.insert(key);
        if is_new {
            self.trails.extend(parent, symbol);
        }
        (number as usize, is_new)
    }

    pub fn keys(&self) -> &[K] {
        self.seen.keys()
    }

    /// The start from which a key was reached.
    pub fn origin(&self, number: usize) -> &K {
        &self.keys()[self.trails.to(number).0]
    }

    /// The word that leads to a key from its origin.
    pub fn trail(&self, number: usize) -> Vec<Symbol> {
        self.trails.to(number).1
    }
}
