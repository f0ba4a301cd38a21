//! Ordering each layer so that few arrows cross.
//!
//! A *rank* is a cell's place in its layer. A *sweep* sorts each layer by the mean rank of the cells tied to it.

use super::super::graph::Graph;
use super::super::levels::{Pair, in_order, places};
use super::grid::{Grid, level_arrows};
use crate::{Result, Watch};
use indexmap::IndexMap;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const SWEEPS: usize = 13;
/// A small graph is also tried from shuffled orders, as many as make up this number of cells.
const CELLS_FOR_STARTS: usize = 10_000;
const MOST_STARTS: usize = 40;

/// Nodes that arrows join within a level form a run, which stays together and in the arrows' order.
struct Runs {
    /// For each cell, the first cell of its run.
    leaders: Vec<usize>,
    /// For each node, its place in the arrows' order.
    places: Vec<usize>,
}

impl Runs {
    fn new(grid: &Grid, graph: &Graph) -> Self {
        let pairs: Vec<Pair> = level_arrows(graph).map(|arrow| (arrow.from, arrow.to)).collect();
        let mut leaders: Vec<usize> = (0..grid.cells.len()).collect();
        for &(from, to) in &pairs {
            let (kept, dropped) = (leaders[from].min(leaders[to]), leaders[from].max(leaders[to]));
            leaders[..graph.nodes.len()].iter_mut().filter(|old| **old == dropped).for_each(|old| *old = kept);
        }
        Self { leaders, places: places(&in_order(graph.nodes.len(), &pairs)) }
    }

    /// Sorts a layer's runs by the mean of what their cells are drawn to.
    fn sort(&self, layer: &mut [usize], drawn_to: impl Fn(usize) -> f64) {
        let mut sums: IndexMap<usize, (f64, f64)> = IndexMap::new();
        for &cell in layer.iter() {
            let (sum, count) = sums.entry(self.leaders[cell]).or_default();
            *sum += drawn_to(cell);
            *count += 1.0;
        }
        // The means are not negative, so their bits are in their order.
        let key = |(earlier, _, (sum, count)): (usize, _, &(f64, f64))| ((sum / count).to_bits(), earlier);
        layer.sort_by_cached_key(|&cell| (sums.get_full(&self.leaders[cell]).map(key), self.places.get(cell).copied()));
    }
}

pub fn untangle(grid: &mut Grid, graph: &Graph, watch: &Watch) -> Result<()> {
    fill_depth_first(grid, graph.nodes.len());
    let runs = Runs::new(grid, graph);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut best = (usize::MAX, Vec::new());
    let starts = (CELLS_FOR_STARTS / grid.cells.len().max(1)).clamp(1, MOST_STARTS);
    for step in 0..starts * SWEEPS {
        match step % SWEEPS {
            0 => {
                if step > 0 {
                    grid.layers.iter_mut().for_each(|layer| layer.shuffle(&mut random));
                }
                let ranks = grid.ranks();
                grid.layers.iter_mut().for_each(|layer| runs.sort(layer, |cell| ranks[cell] as f64));
            }
            number => sweep(grid, &runs, number - 1, watch)?,
        }
        let crossings = crossings(grid);
        if crossings < best.0 {
            best = (crossings, grid.layers.clone());
        }
        if crossings == 0 {
            break;
        }
    }
    grid.layers = best.1;
    Ok(())
}

/// Sorts each layer by the one before it, or on odd sweeps by the one after it.
fn sweep(grid: &mut Grid, runs: &Runs, number: usize, watch: &Watch) -> Result<()> {
    let side = number % 2;
    let count = grid.layers.len();
    let mut ranks = grid.ranks();
    for index in (1..count).map(|step| if side == 0 { step } else { count - 1 - step }) {
        watch.check()?;
        let cells = &grid.cells;
        let fixed = grid.layers[if side == 0 { index - 1 } else { index + 1 }].len();
        let scale = fixed as f64 / grid.layers[index].len().max(1) as f64;
        runs.sort(&mut grid.layers[index], |cell| match &cells[cell].ties[side][..] {
            [] => ranks[cell] as f64 * scale,
            ties => ties.iter().map(|&other| ranks[other] as f64).sum::<f64>() / ties.len() as f64,
        });
        grid.layers[index].iter().enumerate().for_each(|(rank, &cell)| ranks[cell] = rank);
    }
    swap_neighbours(grid, runs, &mut ranks, number % 4 >= 2);
    Ok(())
}

/// Swaps neighbours whose arrows cross less the other way round. Swapping ties too leads out of dead ends.
fn swap_neighbours(grid: &mut Grid, runs: &Runs, ranks: &mut [usize], on_ties: bool) {
    let cells = &grid.cells;
    for layer in &mut grid.layers {
        for index in 1..layer.len() {
            let run = |at: usize| layer.get(at).map(|&cell| runs.leaders[cell]);
            // Only two cells that are each alone in their run may swap.
            if [index.wrapping_sub(2), index - 1, index].into_iter().any(|at| run(at) == run(at.wrapping_add(1))) {
                continue;
            }
            let crossed = |left: usize, right: usize| -> usize {
                let behind = |side: usize, end: usize| {
                    cells[right].ties[side].iter().filter(|&&it| ranks[it] < ranks[end]).count()
                };
                (0..2).flat_map(|side| cells[left].ties[side].iter().map(move |&end| behind(side, end))).sum()
            };
            let (left, right) = (layer[index - 1], layer[index]);
            let (now, swapped) = (crossed(left, right), crossed(right, left));
            if swapped < now || on_ties && swapped == now && now > 0 {
                layer.swap(index - 1, index);
                ranks.swap(left, right);
            }
        }
    }
}

/// A first order, in which a tree has no crossings.
fn fill_depth_first(grid: &mut Grid, nodes: usize) {
    let mut pending: Vec<usize> = (0..nodes).rev().collect();
    pending.sort_by_key(|&node| std::cmp::Reverse(grid.cells[node].layer));
    let mut seen = vec![false; grid.cells.len()];
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut seen[cell], true) {
            grid.layers[grid.cells[cell].layer].push(cell);
            pending.extend(grid.cells[cell].ties[1].iter().rev());
        }
    }
}

fn crossings(grid: &Grid) -> usize {
    let ranks = grid.ranks();
    let mut crossings = 0;
    for layer in &grid.layers {
        let mut ends: Vec<usize> = Vec::new();
        for &cell in layer {
            let mut own: Vec<usize> = grid.cells[cell].ties[1].iter().map(|&other| ranks[other]).collect();
            own.sort_unstable();
            for end in own {
                let place = ends.partition_point(|&earlier| earlier <= end);
                crossings += ends.len() - place;
                ends.insert(place, end);
            }
        }
    }
    crossings
}
