//! Strongly connected components and longest paths, without recursion.

use super::machine::{LOOKUP, Machine};
use crate::Result;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;
use std::hash::Hash;

const UNSEEN: u32 = u32::MAX;

/// The strongly connected components of a graph, numbered so that no arc leads to a higher one.
pub struct Components {
    component: Vec<u32>,
    /// The nodes, component by component.
    order: Vec<u32>,
    starts: Vec<u32>,
    has_loop: Vec<bool>,
}

impl Components {
    /// Tarjan's algorithm on nodes that have up to `width` arcs each.
    pub fn new(
        machine: &Machine,
        nodes: usize,
        width: usize,
        target: impl Fn(usize, usize) -> Option<usize>,
    ) -> Result<Self> {
        machine.hold(nodes)?;
        machine.spend(2 * nodes * width)?;
        let mut found =
            Self { component: vec![UNSEEN; nodes], order: Vec::new(), starts: vec![0], has_loop: vec![false; nodes] };
        // A node's number is its place on the stack of open nodes.
        let (mut low, mut open, mut path) = (vec![UNSEEN; nodes], Vec::new(), Vec::new());
        for root in 0..nodes {
            path.extend((low[root] == UNSEEN).then_some((root, 0)));
            while let Some(&mut (node, ref mut arc)) = path.last_mut() {
                if low[node] == UNSEEN {
                    machine.spend(1)?;
                    low[node] = open.len() as u32;
                    open.push(node as u32);
                }
                if *arc == width {
                    path.pop();
                    if open[low[node] as usize] == node as u32 {
                        found.close(open.drain(low[node] as usize..));
                    }
                    continue;
                }
                match target(node, *arc) {
                    Some(next) if low[next] == UNSEEN => {
                        path.push((next, 0));
                        continue;
                    }
                    Some(next) if found.component[next] == UNSEEN => {
                        low[node] = low[node].min(low[next]);
                        found.has_loop[node] |= next == node;
                    }
                    _ => {}
                }
                *arc += 1;
            }
        }
        Ok(found)
    }

    fn close(&mut self, nodes: impl Iterator<Item = u32>) {
        for node in nodes {
            self.component[node as usize] = self.starts.len() as u32 - 1;
            self.order.push(node);
        }
        self.starts.push(self.order.len() as u32);
    }

    pub fn together(&self, first: usize, second: usize) -> bool {
        self.component[first] == self.component[second]
    }

    /// Whether a non-empty path leads from the node to itself.
    pub fn is_on_cycle(&self, node: usize) -> bool {
        let component = self.component[node] as usize;
        self.has_loop[node] || self.starts[component + 1] - self.starts[component] > 1
    }

    /// The nodes of each component.
    pub fn groups(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.starts.windows(2).map(|bounds| &self.order[bounds[0] as usize..bounds[1] as usize])
    }

    /// The components of several nodes, as sorted states, the earliest first.
    pub fn tangles(&self) -> impl Iterator<Item = Box<[State]>> {
        self.groups()
            .rev()
            .filter(|group| group.len() > 1)
            .map(|group| super::images::set(group.iter().copied().map(State)))
    }
}

pub enum Longest<K> {
    /// The greatest weight of a path to an end, if any end is reached.
    Weight(Option<u32>),
    /// A node on a cycle.
    Cycle(K),
}

#[derive(Clone, Copy)]
enum Visit {
    Fresh,
    Open(Option<u32>),
    Done(Option<u32>),
}

/// Longest paths in a graph that is made as it is searched. What one search finds serves the next.
pub struct Paths<K> {
    nodes: Numbering<K>,
    visits: Vec<Visit>,
}

impl<K: Hash + Eq + Clone> Paths<K> {
    pub fn new() -> Self {
        Self { nodes: Numbering::default(), visits: Vec::new() }
    }

    fn number(&mut self, key: K) -> usize {
        let (number, new) = self.nodes.insert(key);
        self.visits.extend(new.then_some(Visit::Fresh));
        number as usize
    }

    /// `expand` pushes a node's successors, and gives its weight and whether a path may end there.
    pub fn longest(
        &mut self,
        machine: &Machine,
        root: K,
        mut expand: impl FnMut(&K, &mut Vec<K>) -> Result<(u32, bool)>,
    ) -> Result<Longest<K>> {
        let root = self.number(root);
        // Each open node with its weight and the height of `waiting` below its successors.
        let (mut path, mut waiting, mut successors) = (Vec::<(usize, u32, usize)>::new(), vec![root], Vec::new());
        loop {
            if let Some((node, weight, _)) = path.pop_if(|top| top.2 == waiting.len())
                && let Visit::Open(best) = self.visits[node]
            {
                self.visits[node] = Visit::Done(best.map(|best| best + weight));
            }
            let node = waiting[waiting.len() - 1];
            match self.visits[node] {
                Visit::Open(_) => return Ok(Longest::Cycle(self.nodes.keys()[node].clone())),
                Visit::Done(weight) => {
                    waiting.pop();
                    let Some(&(parent, ..)) = path.last() else { return Ok(Longest::Weight(weight)) };
                    if let Visit::Open(best) = &mut self.visits[parent] {
                        *best = weight.max(*best);
                    }
                }
                Visit::Fresh => {
                    let (weight, may_end) = expand(&self.nodes.keys()[node], &mut successors)?;
                    machine.spend(LOOKUP * successors.len())?;
                    machine.hold(self.visits.len())?;
                    self.visits[node] = Visit::Open(may_end.then_some(0));
                    path.push((node, weight, waiting.len()));
                    waiting.extend(successors.drain(..).rev().map(|key| self.number(key)));
                }
            }
        }
    }
}
