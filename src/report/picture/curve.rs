//! A learning curve as a chart.

use super::drawing::{Drawing, LINE_HEIGHT, Point, Shape, Stroke, point, straight, text_width};
use crate::phrase::grouped;
use crate::report::natural::LearningCurve;

const SIZE: Point = point(440.0, 240.0);
/// The first and last points stand this far in from the ends of the axis.
const INSET: f64 = 18.0;

fn height(percent: f64) -> f64 {
    SIZE.y * (1.0 - percent / 100.0)
}

/// The percentage right for each sample size. Sizes mostly multiply, so their axis is logarithmic.
pub fn draw(curve: &LearningCurve) -> Drawing {
    let logarithms: Vec<f64> = curve.points.iter().map(|each| (each.size.max(1) as f64).ln()).collect();
    let (least, most) = logarithms.first().copied().zip(logarithms.last().copied()).unwrap_or_default();
    let share = |logarithm: f64| if most > least { (logarithm - least) / (most - least) } else { 0.5 };
    let columns: Vec<f64> = logarithms.iter().map(|&each| INSET + share(each) * (SIZE.x - 2.0 * INSET)).collect();
    let mut drawing = axes(columns.iter().zip(&curve.points).map(|(&x, each)| (x, each.size)));
    let mut remark = |y: f64, text: String| drawing.text(point(SIZE.x / 2.0, y), &[text], false);
    remark(-LINE_HEIGHT - 4.0, format!("held-out {}s right", curve.item));
    remark(SIZE.y + 2.3 * LINE_HEIGHT, format!("training {}s (log scale)", curve.item));
    if curve.points.iter().any(|each| each.failure.is_some()) {
        remark(SIZE.y + 3.5 * LINE_HEIGHT, "at a size without a point, the learner gave no result".to_owned());
    }
    if let Some(y) = curve.points.last().and_then(|last| last.baseline).map(height) {
        let text = "changing nothing".to_owned();
        drawing.path(vec![straight(point(0.0, y), point(SIZE.x, y))], Stroke::Dashed);
        drawing.text(point(SIZE.x + 6.0 + text_width(&text) / 2.0, y), &[text], false);
    }
    let scores = columns.iter().zip(&curve.points).filter(|(_, each)| each.failure.is_none());
    let scores: Vec<Point> = scores.map(|(&x, each)| point(x, height(each.percent))).collect();
    if scores.len() > 1 {
        drawing.path(scores.windows(2).map(|two| straight(two[0], two[1])).collect(), Stroke::Series);
    }
    drawing.shapes.extend(scores.into_iter().map(|at| (at, Shape::Dot)));
    drawing
}

/// The grid of percentages, and a tick at the place of each size.
fn axes(sizes: impl DoubleEndedIterator<Item = (f64, usize)>) -> Drawing {
    let mut drawing = Drawing::default();
    for percent in (0..=100).step_by(20) {
        let y = height(f64::from(percent));
        let text = format!("{percent}%");
        let stroke = if percent == 0 { Stroke::Axis } else { Stroke::Grid };
        drawing.path(vec![straight(point(0.0, y), point(SIZE.x, y))], stroke);
        drawing.text(point(-6.0 - text_width(&text) / 2.0, y), &[text], false);
    }
    drawing.path(vec![straight(point(0.0, 0.0), point(0.0, SIZE.y))], Stroke::Axis);
    // From the right, so that the largest size keeps its number where two would overlap.
    let mut free_until = f64::INFINITY;
    for (x, size) in sizes.rev() {
        let foot = point(x, SIZE.y);
        let text = grouped(size);
        drawing.path(vec![straight(foot, foot + point(0.0, 4.0))], Stroke::Axis);
        if x + text_width(&text) / 2.0 < free_until {
            free_until = x - text_width(&text) / 2.0 - 4.0;
            drawing.text(foot + point(0.0, LINE_HEIGHT - 2.0), &[text], false);
        }
    }
    drawing
}
