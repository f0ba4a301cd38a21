//! The layers of a layout, and the room that each node and label needs in them.

use super::super::drawing::{Point, block_size, point, text_width};
use super::super::graph::{Arrow, Flow, Form, Graph, Node};

/// How far a loop stands out from its node.
pub const LOOP: f64 = 24.0;
/// The space between a label and what it labels.
pub const CLEARANCE: f64 = 3.0;
/// How far a machine's arrow may rise or fall on each side of its label's middle.
pub const TILT: f64 = 5.0;

/// A page's point as (along the flow, across it), or back again.
pub fn turned(flow: Flow, at: Point) -> Point {
    if flow == Flow::Down { point(at.y, at.x) } else { at }
}

/// Half the width and height of a node's outline.
pub fn half_size(node: &Node) -> Point {
    let width = text_width(&node.name) / 2.0;
    let radius = (width + 5.0).max(14.0);
    match node.form {
        Form::Circle => point(radius, radius),
        Form::Double => point(radius + 3.0, radius + 3.0),
        Form::Box => point(width + 7.0, 12.0),
        Form::Unseen => Point::default(),
    }
}

/// A node, or an arrow's place in a layer that it crosses.
#[derive(Default)]
pub struct Cell {
    pub layer: usize,
    /// How far it reaches back along the flow (x) and across it (y).
    pub before: Point,
    /// How far it reaches forward.
    pub after: Point,
    /// The cells that it is tied to in the layer before and in the layer after.
    pub ties: [Vec<usize>; 2],
}

/// The cells that an arrow passes from layer to layer, and which of them holds its label.
pub struct Way {
    pub cells: Vec<usize>,
    pub labelled: usize,
}

/// The first cells are the graph's nodes, in the even layers. Labels of arrows are in the odd ones.
pub struct Grid {
    pub cells: Vec<Cell>,
    pub layers: Vec<Vec<usize>>,
    /// For each arrow; none for one that stays on its level.
    pub ways: Vec<Option<Way>>,
}

impl Grid {
    pub fn new(graph: &Graph) -> Self {
        let mut grid = Self { cells: Vec::new(), layers: Vec::new(), ways: Vec::new() };
        for (index, node) in graph.nodes.iter().enumerate() {
            let own_loop = graph.arrows.iter().find(|arrow| arrow.from == index && arrow.to == index);
            grid.cells.push(node_cell(node, own_loop, graph.flow));
        }
        grid.ways = graph.arrows.iter().map(|arrow| grid.way(arrow, graph.flow)).collect();
        grid.layers = vec![Vec::new(); grid.cells.iter().map(|cell| cell.layer + 1).max().unwrap_or(0)];
        grid
    }

    fn way(&mut self, arrow: &Arrow, flow: Flow) -> Option<Way> {
        let mut ends = [arrow.from, arrow.to];
        ends.sort_by_key(|&end| self.cells[end].layer);
        let [first, last] = ends.map(|end| self.cells[end].layer);
        if first == last {
            return None;
        }
        let mut cells = vec![ends[0]];
        for layer in first + 1..last {
            cells.push(self.cells.len());
            self.cells.push(Cell { layer, ..Cell::default() });
        }
        cells.push(ends[1]);
        for pair in cells.windows(2) {
            self.cells[pair[0]].ties[1].push(pair[1]);
            self.cells[pair[1]].ties[0].push(pair[0]);
        }
        // The odd layer at the arrow's middle, or else the one before that.
        let middle = (last - first) / 2;
        let labelled = cells[if middle % 2 == 1 { middle } else { middle - 1 }];
        let size = block_size(&arrow.label);
        let cell = &mut self.cells[labelled];
        (cell.before, cell.after) = match flow {
            Flow::Right => (point(size.x / 2.0, size.y + CLEARANCE + TILT), point(size.x / 2.0, TILT)),
            Flow::Down => (turned(flow, size * 0.5), turned(flow, size * 0.5)),
        };
        Some(Way { cells, labelled })
    }

    /// Each cell's place in the order of its layer.
    pub fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.cells.len()];
        self.layers.iter().flat_map(|layer| layer.iter().enumerate()).for_each(|(rank, &cell)| ranks[cell] = rank);
        ranks
    }
}

fn node_cell(node: &Node, own_loop: Option<&Arrow>, flow: Flow) -> Cell {
    let half = half_size(node);
    let labels = block_size(&node.labels);
    let looped = own_loop.map_or_else(Point::default, |arrow| block_size(&arrow.label) + point(0.0, LOOP + CLEARANCE));
    let (above, below) = if flow == Flow::Down { (labels, looped) } else { (looped, labels) };
    let width = half.x.max(labels.x.max(looped.x) / 2.0);
    let reach = |extra: Point| turned(flow, point(width, half.y + extra.y + CLEARANCE.min(extra.y)));
    Cell { layer: 2 * node.level, before: reach(above), after: reach(below), ties: Default::default() }
}

/// The arrows between different nodes of one level.
pub fn level_arrows(graph: &Graph) -> impl Iterator<Item = &Arrow> {
    graph
        .arrows
        .iter()
        .filter(|arrow| arrow.from != arrow.to && graph.nodes[arrow.from].level == graph.nodes[arrow.to].level)
}
