//! Drawing the placed nodes, and smooth arrows through their places.

use super::super::drawing::{Curve, Drawing, Point, Shape, Stroke, block_size, from_parameter, point, straight};
use super::super::graph::{Arrow, Flow, Form, Graph};
use super::grid::{CLEARANCE, Grid, LOOP, TILT, Way, half_size, turned};
use super::place::{band, dip};

/// A layer that reaches no farther than this from its middle is in no arrow's way.
const NARROW: f64 = 22.0;

/// A point that an arrow passes, as (along the flow, across it), and how steep the arrow may be there.
struct Knot {
    at: Point,
    steepest: f64,
}

struct Router<'a> {
    grid: &'a Grid,
    graph: &'a Graph,
    places: &'a [Point],
    ranks: Vec<usize>,
}

pub fn draw(grid: &Grid, graph: &Graph, places: &[Point]) -> Drawing {
    let router = Router { grid, graph, places, ranks: grid.ranks() };
    let mut drawing = Drawing::default();
    let mut labels = Drawing::default();
    for (arrow, way) in graph.arrows.iter().zip(&grid.ways) {
        let (curves, label, backed) = match way {
            Some(way) => router.across_levels(arrow, way),
            None if arrow.from == arrow.to => router.around(arrow),
            None => router.within_level(arrow),
        };
        let curves = reversed(router.outside(arrow.to, reversed(router.outside(arrow.from, curves))));
        drawing.path(curves, Stroke::Arrow);
        labels.text(label, &arrow.label, backed);
    }
    for (index, node) in graph.nodes.iter().enumerate() {
        let centre = router.centre(index);
        let half = half_size(node);
        let outlines = match node.form {
            Form::Circle => vec![Shape::Circle { radius: half.x }],
            Form::Double => vec![Shape::Circle { radius: half.x }, Shape::Circle { radius: half.x - 3.0 }],
            Form::Box => vec![Shape::Box { size: half * 2.0 }],
            Form::Unseen => Vec::new(),
        };
        drawing.shapes.extend(outlines.into_iter().map(|shape| (centre, shape)));
        drawing.text(centre, std::slice::from_ref(&node.name), false);
        drawing.text(router.label_centre(index), &node.labels, false);
    }
    drawing.include(labels, Point::default());
    drawing
}

fn reversed(curves: Vec<Curve>) -> Vec<Curve> {
    curves.into_iter().rev().map(|[a, b, c, d]| [d, c, b, a]).collect()
}

/// An arrow's curves from centre to centre, the middle of its label, and whether that stands on the stroke.
type Route = (Vec<Curve>, Point, bool);

impl Router<'_> {
    fn centre(&self, cell: usize) -> Point {
        turned(self.graph.flow, self.places[cell])
    }

    /// 1 if a node's labels are below it and its loop above, and -1 for the other way.
    fn label_side(&self) -> f64 {
        if self.graph.flow == Flow::Right { 1.0 } else { -1.0 }
    }

    fn label_centre(&self, index: usize) -> Point {
        let node = &self.graph.nodes[index];
        let distance = half_size(node).y + CLEARANCE + block_size(&node.labels).y / 2.0;
        self.centre(index) + point(0.0, self.label_side() * distance)
    }

    /// The curves from where they have left a node's outline and labels behind.
    fn outside(&self, index: usize, mut curves: Vec<Curve>) -> Vec<Curve> {
        const STEPS: u32 = 400;
        let node = &self.graph.nodes[index];
        let half = half_size(node);
        let centre = self.centre(index);
        let labels = self.label_centre(index);
        let half_labels = block_size(&node.labels) * 0.5;
        let within = |offset: Point, half: Point| offset.x.abs() < half.x && offset.y.abs() < half.y;
        let covers = |at: Point| {
            let offset = at - centre;
            let in_outline =
                if node.form == Form::Box { within(offset, half) } else { offset.x.hypot(offset.y) < half.x };
            in_outline || within(at - labels, half_labels)
        };
        let rest = |step| from_parameter(curves[0], f64::from(step) / f64::from(STEPS));
        // A curve that is the whole arrow may end in the same node, so only its first half counts.
        let last = if curves.len() == 1 && covers(curves[0][3]) { STEPS / 2 } else { STEPS - 1 };
        if let Some(step) = (0..last).rev().find(|&step| covers(rest(step)[0])) {
            curves[0] = rest(step + 1);
        }
        curves
    }

    fn around(&self, arrow: &Arrow) -> Route {
        let centre = self.centre(arrow.from);
        let radius = half_size(&self.graph.nodes[arrow.from]).y;
        let at = |x: f64, out: f64| centre + point(x, -self.label_side() * out);
        let top = radius + LOOP;
        let curves = vec![
            [centre, at(-10.0, radius), at(-20.0, top), at(0.0, top)],
            [at(0.0, top), at(20.0, top), at(10.0, radius), centre],
        ];
        (curves, at(0.0, top + CLEARANCE + block_size(&arrow.label).y / 2.0), false)
    }

    fn within_level(&self, arrow: &Arrow) -> Route {
        let (from, to) = (self.centre(arrow.from), self.centre(arrow.to));
        let middle = from.toward(to, 0.5);
        let Some(dip) = dip(arrow, self.graph, &self.ranks) else {
            return (vec![straight(from, to)], middle - point(0.0, block_size(&arrow.label).y / 2.0 + 1.0), false);
        };
        // A curve reaches three quarters of the way to its controls.
        let control = |share| from.toward(to, share) + point(0.0, dip / 0.75);
        (vec![[from, control(0.18), control(0.82), to]], middle + point(0.0, dip), true)
    }

    fn across_levels(&self, arrow: &Arrow, way: &Way) -> Route {
        let flow = self.graph.flow;
        let size = block_size(&arrow.label);
        let is_labelled = |cell| flow == Flow::Right && cell == way.labelled && size.x > 0.0;
        let knot = |&cell: &usize| Knot {
            at: self.places[cell],
            steepest: if is_labelled(cell) { 2.0 * TILT / size.x } else { f64::INFINITY },
        };
        let mut knots: Vec<Knot> = way.cells.iter().map(knot).collect();
        if flow == Flow::Right {
            self.keep_clear(way, &mut knots);
        }
        let curves = through(&knots).into_iter().map(|curve| curve.map(|at| turned(flow, at))).collect();
        let lift = if flow == Flow::Right { size.y / 2.0 + TILT + CLEARANCE / 2.0 } else { 0.0 };
        let label = self.centre(way.labelled) - point(0.0, lift);
        (if way.cells[0] == arrow.from { curves } else { reversed(curves) }, label, flow == Flow::Down)
    }

    /// Adds the knots that keep a machine's arrow flat below a wide label, and away from the labels of its nodes.
    fn keep_clear(&self, way: &Way, knots: &mut Vec<Knot>) {
        let slopes = slopes(knots);
        let last = way.cells.len() - 1;
        let free = |at| Knot { at, steepest: f64::INFINITY };
        for index in 1..last {
            let cell = way.cells[index];
            let steepest = knots[index].steepest;
            let reach = band(self.grid, self.grid.cells[cell].layer).1;
            let room = TILT + self.room(cell, -1.0).min(self.room(cell, 1.0)) / 2.0;
            let slope = slopes[index].clamp(-room / reach, room / reach);
            if reach > NARROW && (steepest < 0.3 || slope != slopes[index]) {
                knots.extend([-reach, reach].map(|run| free(self.places[cell] + point(1.0, slope) * run)));
            }
        }
        let ends = [(way.cells[0], knots[1].at), (way.cells[last], knots[last - 1].at)];
        knots.extend(ends.into_iter().filter_map(|(node, next)| self.exit(node, next)).map(free));
        knots.sort_by(|a, b| a.at.x.total_cmp(&b.at.x));
    }

    /// How far an arrow may stray from a cell, upward (-1) or downward (1), before it meets the next cell.
    fn room(&self, cell: usize, side: f64) -> f64 {
        let cells = &self.grid.cells;
        let layer = &self.grid.layers[self.grid.cells[cell].layer];
        let Some(&other) = layer.get(self.ranks[cell].wrapping_add_signed(side as isize)) else { return f64::INFINITY };
        let extent = if side < 0.0 { cells[other].after.y } else { cells[other].before.y };
        (self.places[other].y - self.places[cell].y).abs() - extent
    }

    /// Where an arrow toward `next` must leave a node's layer, if it would otherwise run into a label there.
    fn exit(&self, node: usize, next: Point) -> Option<Point> {
        let at = self.places[node];
        let cell = &self.grid.cells[node];
        let radius = half_size(&self.graph.nodes[node]).y;
        let way = next - at;
        let reach = band(self.grid, cell.layer).1 + CLEARANCE;
        let own = match way.y < 0.0 {
            true if cell.before.y > radius && cell.before.x > NARROW => (radius + LOOP) * reach / cell.before.x,
            false if cell.after.y > radius => (radius + CLEARANCE) * reach / cell.after.x,
            _ => f64::INFINITY,
        };
        let room = own.min(self.room(node, way.y.signum()) - CLEARANCE);
        // A curve leaves more steeply than its chord. The squeeze keeps arrows apart that leave the same way.
        let rise = 1.5 * way.y * reach / way.x.abs();
        (rise.abs() > room / 2.0 && room.is_finite() && reach > NARROW)
            .then(|| at + point(reach.copysign(way.x), (room * (rise / room).tanh()).clamp(-way.y.abs(), way.y.abs())))
    }
}

/// The slope at each knot of a curve that never overshoots them (Fritsch and Butland's harmonic mean).
fn slopes(knots: &[Knot]) -> Vec<f64> {
    let chords: Vec<f64> = knots.windows(2).map(|two| two[1].at - two[0].at).map(|step| step.y / step.x).collect();
    let mut slopes = vec![0.0; knots.len()];
    for (index, two) in (1..).zip(chords.windows(2)).filter(|(_, two)| two[0] * two[1] > 0.0) {
        slopes[index] =
            (2.0 * two[0] * two[1] / (two[0] + two[1])).clamp(-knots[index].steepest, knots[index].steepest);
    }
    let last = knots.len() - 1;
    // Arrows meet a node at least as steeply as their chords, so that their heads stay apart.
    let at_end = |chord: f64, inner: f64| chord + 0.5 * (chord.abs() - inner.abs()).max(0.0).copysign(chord);
    let first_slope = at_end(chords[0], slopes[1]);
    slopes[last] = at_end(chords[last - 1], slopes[last - 1]);
    slopes[0] = first_slope;
    slopes
}

fn through(knots: &[Knot]) -> Vec<Curve> {
    let curve = |(two, slopes): (&[Knot], &[f64])| {
        let (from, to) = (two[0].at, two[1].at);
        let third = (to.x - from.x) / 3.0;
        [from, from + point(1.0, slopes[0]) * third, to - point(1.0, slopes[1]) * third, to]
    };
    knots.windows(2).zip(slopes(knots).windows(2)).map(curve).collect()
}
