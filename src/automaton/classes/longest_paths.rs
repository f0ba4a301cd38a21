//! Longest paths in a graph that is made as it is searched, depth-first and without recursion.
//!
//! Nodes have weights, and a path weighs the sum of its nodes'. Only paths that stop at an *end* count.

use super::view::{ClassView, LOOKUP};
use crate::Result;
use crate::automaton::kernel::Numbering;
use std::hash::Hash;

pub enum Longest<K> {
    /// The greatest weight of a path to an end, if any end is reached.
    Weight(Option<u32>),
    /// A node on a cycle.
    Cycle(K),
}

#[derive(Clone, Copy)]
enum Visit {
    Fresh,
    /// With the greatest weight found so far after the node.
    Open(Option<u32>),
    /// With the greatest weight from the node on.
    Done(Option<u32>),
}

/// A node on the current path.
struct OpenNode {
    number: usize,
    weight: u32,
    /// How many nodes were waiting before its successors joined them. It is done when only these are left.
    waiting_before: usize,
}

/// What one search finds serves the next.
pub struct LongestPaths<K> {
    nodes: Numbering<K>,
    visits: Vec<Visit>,
}

impl<K: Hash + Eq + Clone> LongestPaths<K> {
    pub fn new() -> Self {
        Self { nodes: Numbering::default(), visits: Vec::new() }
    }

    fn number(&mut self, key: K) -> usize {
        let (number, is_new) = self.nodes.insert(key);
        if is_new {
            self.visits.push(Visit::Fresh);
        }
        number as usize
    }

    /// `expand` pushes a node's successors, and gives its weight and whether it is an end.
    pub fn longest(
        &mut self,
        view: &ClassView,
        root: K,
        mut expand: impl FnMut(&K, &mut Vec<K>) -> Result<(u32, bool)>,
    ) -> Result<Longest<K>> {
        let mut waiting = vec![self.number(root)];
        let mut path: Vec<OpenNode> = Vec::new();
        let mut successors = Vec::new();
        loop {
            if let Some(finished) = path.pop_if(|last| last.waiting_before == waiting.len())
                && let Visit::Open(best) = self.visits[finished.number]
            {
                self.visits[finished.number] = Visit::Done(best.map(|best| best + finished.weight));
            }
            let number = waiting[waiting.len() - 1];
            match self.visits[number] {
                Visit::Open(_) => return Ok(Longest::Cycle(self.nodes.keys()[number].clone())),
                Visit::Done(weight) => {
                    waiting.pop();
                    let Some(parent) = path.last() else { return Ok(Longest::Weight(weight)) };
                    if let Visit::Open(best) = &mut self.visits[parent.number] {
                        *best = weight.max(*best);
                    }
                }
                Visit::Fresh => {
                    let (weight, is_end) = expand(&self.nodes.keys()[number], &mut successors)?;
                    view.spend(LOOKUP * successors.len())?;
                    view.expect_few_nodes(self.visits.len())?;
                    self.visits[number] = Visit::Open(is_end.then_some(0));
                    path.push(OpenNode { number, weight, waiting_before: waiting.len() });
                    waiting.extend(successors.drain(..).rev().map(|key| self.number(key)));
                }
            }
        }
    }
}
