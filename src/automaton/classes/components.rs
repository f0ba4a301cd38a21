//! Strongly connected components, the largest sets of nodes that all reach each other, found without recursion.

use super::state_set::{StateSet, state_set};
use super::view::ClassView;
use crate::Result;
use crate::automaton::State;

const UNSEEN: u32 = u32::MAX;

/// The strongly connected components of a graph, numbered so that no arc leads to a higher one.
pub struct Components {
    component: Vec<u32>,
    /// The nodes, component by component.
    order: Vec<u32>,
    /// Where each component starts in `order`, and then where the last ends.
    starts: Vec<u32>,
    has_loop: Vec<bool>,
}

impl Components {
    /// The components of the automaton's own states, along the arcs that the class can see.
    pub fn of_states(view: &ClassView) -> Result<Self> {
        let target = |state: usize, letter: usize| Some(view.step(State(state as u32), view.letters[letter]).index());
        Self::new(view, view.state_count(), view.letters.len(), target)
    }

    /// Tarjan's algorithm on nodes that have up to `width` arcs each.
    pub fn new(
        view: &ClassView,
        nodes: usize,
        width: usize,
        target: impl Fn(usize, usize) -> Option<usize>,
    ) -> Result<Self> {
        view.expect_few_nodes(nodes)?;
        view.spend(2 * nodes * width)?;
        let mut found =
            Self { component: vec![UNSEEN; nodes], order: Vec::new(), starts: vec![0], has_loop: vec![false; nodes] };
        // The nodes that have been seen but have no component yet.
        let mut open = Vec::new();
        // For each node, the lowest place in `open` that it is known to reach.
        let mut low = vec![UNSEEN; nodes];
        // The nodes from the root to the current one, each with the arc that it is trying.
        let mut path = Vec::new();
        for root in 0..nodes {
            if low[root] == UNSEEN {
                path.push((root, 0));
            }
            while let Some(&mut (node, ref mut arc)) = path.last_mut() {
                if low[node] == UNSEEN {
                    view.spend(1)?;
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
                    // The arc is tried again on the way back, which passes the target's `low` on.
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
    pub fn of_several_states(&self) -> impl Iterator<Item = StateSet> {
        self.groups().rev().filter(|group| group.len() > 1).map(|group| state_set(group.iter().copied().map(State)))
    }
}
