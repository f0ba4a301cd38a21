//! Scores against ratings as a scatter plot.

use super::drawing::{Drawing, LINE_HEIGHT, Point, Shape, Stroke, point, straight, text_width};
use crate::phrase::counted;
use crate::report::weights::Correlation;

const SIZE: Point = point(460.0, 320.0);
const TICK: f64 = 4.0;
/// An axis has about this many steps.
const STEPS: f64 = 6.0;
/// The share of the numbers' range that is added at each end of an axis, to keep dots off its ends.
const MARGIN: f64 = 0.05;
/// With more points than this, words beside them would hide the shape of the cloud.
const MOST_LABELLED: usize = 70;
/// The room that a dot takes.
const DOT: Point = point(8.0, 8.0);

/// The range of numbers that an axis shows.
struct Axis {
    least: f64,
    most: f64,
}

impl Axis {
    /// The numbers must not be all alike.
    fn around(numbers: impl Iterator<Item = f64> + Clone) -> Self {
        let least = numbers.clone().fold(f64::INFINITY, f64::min);
        let most = numbers.fold(f64::NEG_INFINITY, f64::max);
        let margin = (most - least) * MARGIN;
        Self { least: least - margin, most: most + margin }
    }

    /// How far along the axis a number stands, from 0 to 1.
    fn share(&self, number: f64) -> f64 {
        (number - self.least) / (self.most - self.least)
    }

    /// Round numbers, in steps of 1, 2 or 5 times a power of ten, each as its share and its text.
    fn ticks(&self) -> Vec<(f64, String)> {
        let rough = (self.most - self.least) / STEPS;
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= 0.8 * rough);
        let step = step.unwrap_or(10.0 * power);
        // The small allowance keeps rounding from adding a place to a step such as 0.1.
        let places = (-step.log10() - 0.01).ceil().max(0.0) as usize;
        let first = (self.least / step).ceil();
        let numbers = (0..2 * STEPS as usize).map(|index| (first + index as f64) * step);
        let tick = |number: f64| (self.share(number), format!("{number:.places$}").replace('-', "−"));
        numbers.take_while(|&number| number <= self.most).map(tick).collect()
    }
}

pub fn draw(correlation: &Correlation) -> Drawing {
    let words = &correlation.words;
    let scores = Axis::around(words.iter().map(|word| word.score));
    let ratings = Axis::around(words.iter().map(|word| word.rating));
    let mut drawing = axes(&scores, &ratings);
    let rho = format!("{:.2}", correlation.rho).replace('-', "−");
    let heading = format!("Spearman’s ρ = {rho}, {}", counted(words.len(), "word"));
    drawing.text(point(SIZE.x - text_width(&heading) / 2.0, -LINE_HEIGHT), &[heading], false);
    drawing.text(point(0.0, -LINE_HEIGHT), &["rating".to_owned()], false);
    drawing.text(point(SIZE.x / 2.0, SIZE.y + 2.3 * LINE_HEIGHT), &["score (log probability)".to_owned()], false);

    let place = |score, rating| point(SIZE.x * scores.share(score), SIZE.y * (1.0 - ratings.share(rating)));
    let dots: Vec<Point> = words.iter().map(|word| place(word.score, word.rating)).collect();
    if words.len() <= MOST_LABELLED {
        label(&mut drawing, &dots, words.iter().map(|word| word.word.as_str()));
    }
    drawing.shapes.extend(dots.into_iter().map(|at| (at, Shape::Dot)));
    drawing
}

fn axes(scores: &Axis, ratings: &Axis) -> Drawing {
    let mut drawing = Drawing::default();
    let corner = point(0.0, SIZE.y);
    drawing.path(vec![straight(point(0.0, 0.0), corner), straight(corner, SIZE)], Stroke::Axis);
    for (share, text) in scores.ticks() {
        let foot = point(SIZE.x * share, SIZE.y);
        drawing.path(vec![straight(foot, foot + point(0.0, TICK))], Stroke::Axis);
        drawing.text(foot + point(0.0, LINE_HEIGHT - 2.0), &[text], false);
    }
    for (share, text) in ratings.ticks() {
        let foot = point(0.0, SIZE.y * (1.0 - share));
        drawing.path(vec![straight(foot, foot - point(TICK, 0.0))], Stroke::Axis);
        drawing.text(foot - point(2.0 * TICK + text_width(&text) / 2.0, 0.0), &[text], false);
    }
    drawing
}

/// A rectangle, by its centre and its size.
#[derive(Clone, Copy)]
struct Room(Point, Point);

impl Room {
    fn overlaps(self, other: Self) -> bool {
        let apart = self.0 - other.0;
        let reach = (self.1 + other.1) * 0.5;
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    fn is_clear_of_axes(self) -> bool {
        self.0.x - self.1.x / 2.0 > 0.0 && self.0.y + self.1.y / 2.0 < SIZE.y
    }
}

/// Writes each word to the right or left of its dot, if there is room where it is near no other dot.
fn label<'a>(drawing: &mut Drawing, dots: &[Point], words: impl Iterator<Item = &'a str>) {
    let mut labels: Vec<Room> = Vec::new();
    for (own, word) in words.enumerate() {
        let size = point(text_width(word), LINE_HEIGHT - 3.0);
        let offset = point((size.x + DOT.x) / 2.0 + 1.0, 0.0);
        let is_free = |room: &Room| {
            let with_gap = Room(room.0, room.1 + point(DOT.x, 0.0));
            let other_dots = dots.iter().enumerate().filter(|&(index, _)| index != own).map(|(_, &at)| Room(at, DOT));
            room.is_clear_of_axes() && !other_dots.chain(labels.iter().copied()).any(|other| with_gap.overlaps(other))
        };
        if let Some(room) = [dots[own] + offset, dots[own] - offset].map(|at| Room(at, size)).into_iter().find(is_free)
        {
            drawing.text(room.0, &[word.to_owned()], false);
            labels.push(room);
        }
    }
}
