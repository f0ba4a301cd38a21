//! Giving a figure's nodes, arrows and labels their places.
//!
//! The method is Sugiyama's: nodes stand in layers, an arrow holds a place in each layer that it
//! crosses, and each layer is first ordered and then spaced. Labels hold places too, so none overlap.

mod grid;
mod order;
mod place;
mod route;

use super::drawing::{Drawing, LINE_HEIGHT, Point, point, text_width};
use super::graph::{Figure, Flow, Graph};
use crate::{Result, Watch};
use grid::Grid;
pub use grid::half_size;

/// Graphs stand side by side until a row is this wide.
const ROW_WIDTH: f64 = 620.0;
const BETWEEN_GRAPHS: Point = point(48.0, 30.0);

fn of_graph(graph: &Graph, watch: &Watch) -> Result<Drawing> {
    let mut grid = Grid::new(graph);
    order::untangle(&mut grid, graph, watch)?;
    let places = place::places(&mut grid, graph, watch)?;
    let mut drawing = route::draw(&grid, graph, &places);
    let (corner, size) = drawing.bounds();
    drawing.text(corner + point(size.x / 2.0, size.y + LINE_HEIGHT), graph.caption.as_slice(), false);
    Ok(drawing)
}

pub fn draw(figure: &Figure, watch: &Watch) -> Result<Drawing> {
    let mut rows = Vec::<Vec<(Drawing, Point, Point)>>::new();
    let mut width = 0.0;
    for graph in &figure.graphs {
        let drawing = of_graph(graph, watch)?;
        let (corner, size) = drawing.bounds();
        match rows.last_mut().filter(|_| graph.flow == Flow::Down && width + size.x <= ROW_WIDTH) {
            Some(row) => row.push((drawing, corner, size)),
            None => {
                rows.push(vec![(drawing, corner, size)]);
                width = 0.0;
            }
        }
        width += size.x + BETWEEN_GRAPHS.x;
    }
    let mut whole = Drawing::default();
    let mut top = 0.0;
    for row in rows {
        // Every graph's first layer lies at y = 0, and those of a row stay level.
        let above = row.iter().map(|(_, corner, _)| -corner.y).fold(0.0, f64::max);
        let below = row.iter().map(|(_, corner, size)| corner.y + size.y).fold(0.0, f64::max);
        let mut left = 0.0;
        for (drawing, corner, size) in row {
            whole.include(drawing, point(left - corner.x, top + above));
            left += size.x + BETWEEN_GRAPHS.x;
        }
        top += above + below + BETWEEN_GRAPHS.y;
    }
    add_key(&mut whole, &figure.key);
    Ok(whole)
}

/// The key's entries, centred below the drawing.
fn add_key(drawing: &mut Drawing, key: &[String]) {
    const GAP: f64 = 28.0;
    let (corner, size) = drawing.bounds();
    let width = key.iter().map(|entry| text_width(entry) + GAP).sum::<f64>();
    let mut at = corner + point((size.x - width) / 2.0, size.y + 1.4 * LINE_HEIGHT);
    for entry in key {
        let room = text_width(entry) + GAP;
        drawing.text(at + point(room / 2.0, 0.0), std::slice::from_ref(entry), false);
        at.x += room;
    }
}
