//! Spacing the ordered layers so that arrows are short and straight.

use super::super::drawing::{LINE_HEIGHT, Point, block_size, point};
use super::super::graph::{Arrow, Flow, Graph};
use super::grid::{Grid, half_size, level_arrows};
use crate::{Result, Watch};

/// The least space between two cells of a layer, and between two nodes.
const BETWEEN_CELLS: f64 = 10.0;
const BETWEEN_NODES: f64 = 26.0;
/// Spacing stops after this many rounds, or after moving this many cells.
const ROUNDS: usize = 200;
const MOVES: usize = 3_000_000;

/// How far below its nodes' centres an arrow within a level dips; not at all to the next node on the right.
pub fn dip(arrow: &Arrow, graph: &Graph, ranks: &[usize]) -> Option<f64> {
    let (from, to) = (ranks[arrow.from], ranks[arrow.to]);
    let radius = half_size(&graph.nodes[arrow.from]).y.max(half_size(&graph.nodes[arrow.to]).y);
    let steps = (from.abs_diff(to) - 1) as f64 + if to < from { 0.6 } else { 0.0 };
    (to != from + 1).then(|| radius + 4.0 + steps * (block_size(&arrow.label).y.max(LINE_HEIGHT) + 2.0))
}

/// The place of each cell, as (along the flow, across it).
pub fn places(grid: &mut Grid, graph: &Graph, watch: &Watch) -> Result<Vec<Point>> {
    let ranks = grid.ranks();
    let mut distances = vec![0.0; grid.cells.len()];
    for pair in grid.layers.iter().flat_map(|layer| layer.windows(2)) {
        let space = if pair.iter().all(|&cell| cell < graph.nodes.len()) { BETWEEN_NODES } else { BETWEEN_CELLS };
        distances[pair[1]] = grid.cells[pair[0]].after.y + space + grid.cells[pair[1]].before.y;
    }
    for arrow in level_arrows(graph) {
        let label = block_size(&arrow.label);
        let ends = [arrow.from, arrow.to];
        let outlines: f64 = ends.iter().map(|&end| half_size(&graph.nodes[end]).x).sum();
        let right = ends[usize::from(ranks[arrow.from] < ranks[arrow.to])];
        if ranks[arrow.from].abs_diff(ranks[arrow.to]) == 1 {
            distances[right] = distances[right].max(outlines + label.x + 26.0);
        }
        let cell = &mut grid.cells[arrow.from];
        cell.after.x = cell.after.x.max(dip(arrow, graph, &ranks).map_or(0.0, |dip| dip + label.y / 2.0));
    }
    let across = across(grid, graph, &distances, watch)?;
    let along = along(grid, graph.flow, &across);
    Ok(grid.cells.iter().zip(across).map(|(cell, across)| point(along[cell.layer], across)).collect())
}

/// Moves each layer in turn as near as its order allows to the cells that it is tied to.
fn across(grid: &Grid, graph: &Graph, distances: &[f64], watch: &Watch) -> Result<Vec<f64>> {
    let mut at = vec![0.0; grid.cells.len()];
    let is_node = |cell: usize| cell < graph.nodes.len();
    let rounds = ROUNDS.min(MOVES / grid.cells.len().max(1)).max(2);
    for round in 0..rounds {
        watch.check()?;
        // Squared lengths spread a layer evenly. Later, plain lengths snap nearly straight arrows straight.
        let snaps = graph.flow == Flow::Right && 2 * round > rounds;
        let pull = |cell: usize, at: &[f64]| {
            let ties = grid.cells[cell].ties.iter().flatten().map(|&other| {
                let stiffness = if is_node(cell) || is_node(other) { 1.0 } else { 4.0 };
                (at[other], if snaps { stiffness / ((at[other] - at[cell]).abs() + 1.0) } else { stiffness })
            });
            mean(ties, at[cell])
        };
        let count = grid.layers.len();
        for index in (0..count).map(|step| if round % 2 == 0 { step } else { count - 1 - step }) {
            space_layer(&grid.layers[index], distances, &mut at, pull);
        }
    }
    if graph.flow == Flow::Down {
        centre_parents(grid, distances, &mut at);
    }
    Ok(at)
}

/// Puts each node above the middle of its children, and each label halfway along its arrow.
fn centre_parents(grid: &Grid, distances: &[f64], at: &mut [f64]) {
    for layer in grid.layers.iter().step_by(2).rev() {
        space_layer(layer, distances, at, |cell, at| {
            let children = grid.cells[cell].ties[1].iter().flat_map(|&label| &grid.cells[label].ties[1]);
            mean(children.map(|&child| (at[child], 1.0)), at[cell])
        });
    }
    for layer in grid.layers.iter().skip(1).step_by(2) {
        let ends = |cell: usize| grid.cells[cell].ties.iter().flatten();
        space_layer(layer, distances, at, |cell, at| mean(ends(cell).map(|&end| (at[end], 1.0)), at[cell]));
    }
}

/// The weighted mean of places, and their whole weight. With none, a cell weakly keeps to where it is.
fn mean(places: impl Iterator<Item = (f64, f64)>, current: f64) -> (f64, f64) {
    let (sum, weight) = places.fold((0.0, 0.0), |(sum, all), (at, weight)| (sum + at * weight, all + weight));
    if weight > 0.0 { (sum / weight, weight) } else { (current, 1e-3) }
}

/// Neighbours that would come too close if each went where it wants, and so move as one.
struct Pool {
    /// Where the layer would start if all of it moved with this pool.
    origin: f64,
    weight: f64,
    cells: usize,
}

/// The places nearest to those wanted that keep the distances: isotonic regression, by pooling neighbours.
fn space_layer(layer: &[usize], distances: &[f64], at: &mut [f64], wanted: impl Fn(usize, &[f64]) -> (f64, f64)) {
    let mut pools: Vec<Pool> = Vec::new();
    let mut offset = 0.0;
    for &cell in layer {
        offset += distances[cell];
        let (place, weight) = wanted(cell, at);
        let mut pool = Pool { origin: place - offset, weight, cells: 1 };
        while let Some(last) = pools.pop_if(|last| last.origin > pool.origin) {
            let (origin, weight) = mean([(last.origin, last.weight), (pool.origin, pool.weight)].into_iter(), 0.0);
            pool = Pool { origin, weight, cells: last.cells + pool.cells };
        }
        pools.push(pool);
    }
    offset = 0.0;
    let origins = pools.iter().flat_map(|pool| std::iter::repeat_n(pool.origin, pool.cells));
    for (&cell, origin) in layer.iter().zip(origins) {
        offset += distances[cell];
        at[cell] = origin + offset;
    }
}

/// How far a layer reaches back and forward along the flow.
pub fn band(grid: &Grid, layer: usize) -> (f64, f64) {
    let cells = grid.layers[layer].iter().map(|&cell| &grid.cells[cell]);
    cells.fold((0.0, 0.0), |(back, forward), cell| (cell.before.x.max(back), cell.after.x.max(forward)))
}

/// The place of each layer. Steep arrows get more room to turn in.
fn along(grid: &Grid, flow: Flow, across: &[f64]) -> Vec<f64> {
    let (least, share) = if flow == Flow::Right { (20.0, 0.5) } else { (14.0, 0.16) };
    let mut along = vec![0.0; grid.layers.len()];
    for layer in 1..grid.layers.len() {
        let rises = |&cell: &usize| grid.cells[cell].ties[0].iter().map(move |&tie| (across[tie] - across[cell]).abs());
        let steepest = grid.layers[layer].iter().flat_map(rises).fold(0.0, f64::max);
        let gap = (steepest * share).clamp(least, 240.0);
        along[layer] = along[layer - 1] + band(grid, layer - 1).1 + gap + band(grid, layer).0;
    }
    along
}
