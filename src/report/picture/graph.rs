//! What a picture shows, before anything has a place.
//!
//! A *figure* is one or more *graphs* of nodes and arrows, with a *key* that explains their signs.

use crate::phrase::grouped;
use crate::{Error, ErrorKind, Result};

/// The most that one picture may hold.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub nodes: usize,
    pub arrows: usize,
    advice: &'static str,
}

impl Capacity {
    /// For a picture that is laid out here.
    pub const DRAWN: Self =
        Self { nodes: 300, arrows: 1_000, advice: "draw a smaller part, or save it as `.dot` for Graphviz" };
    /// For a picture that Graphviz will lay out.
    pub const LISTED: Self =
        Self { nodes: 10_000, arrows: 100_000, advice: "draw a smaller part, or save it as `.att` or `.cnpl`" };

    pub fn expect_room(self, nodes: usize, arrows: usize) -> Result<()> {
        let (most, unit) = match (nodes > self.nodes, arrows > self.arrows) {
            (true, _) => (self.nodes, "nodes"),
            (false, true) => (self.arrows, "arrows"),
            (false, false) => return Ok(()),
        };
        let message = format!("this is too large to draw: a picture holds at most {} {unit}", grouped(most));
        Err(Error::of_kind(ErrorKind::Limit, message).with_help(self.advice))
    }
}

/// The way in which levels follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Machines: loops stand above a node, and its labels below.
    Right,
    /// Structures: labels stand above a node, and loops below.
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Circle,
    /// A final state.
    Double,
    /// A tuple of three or more elements, or a form in a derivation.
    Box,
    /// Where the arrow to a start state comes from.
    Unseen,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub form: Form,
    pub labels: Vec<String>,
    pub level: usize,
}

impl Node {
    pub fn new(name: impl ToString, form: Form) -> Self {
        Self { name: name.to_string(), form, labels: Vec::new(), level: 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// The label's lines.
    pub label: Vec<String>,
}

/// At most one arrow leads from one node to another.
#[derive(Clone, Debug)]
pub struct Graph {
    pub flow: Flow,
    pub caption: Option<String>,
    pub nodes: Vec<Node>,
    pub arrows: Vec<Arrow>,
}

/// Graphs that stand side by side, above a key to their signs.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub graphs: Vec<Graph>,
    pub key: Vec<String>,
}

impl Figure {
    pub fn add(&mut self, graph: Graph, capacity: Capacity) -> Result<()> {
        self.graphs.push(graph);
        // An empty graph takes room too, and the tail of a start arrow does not.
        let nodes = |graph: &Graph| graph.nodes.iter().filter(|node| node.form != Form::Unseen).count().max(1);
        let arrows = self.graphs.iter().map(|graph| graph.arrows.len()).sum();
        capacity.expect_room(self.graphs.iter().map(nodes).sum(), arrows)
    }

    pub fn explain(&mut self, entry: impl Into<String>) {
        let entry = entry.into();
        if !self.key.contains(&entry) {
            self.key.push(entry);
        }
    }
}
