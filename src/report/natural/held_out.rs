//! Scores on held-out items: cross-validation and the learning curve.

use super::{figures, percent};
use crate::learn::validation::{Point, Score};
use crate::phrase::{counted, grouped, listed};
use serde::Serialize;
use std::fmt;

/// The columns of a bar at 100%.
const BAR: usize = 40;

/// How some held-out items came out.
#[derive(Serialize)]
pub struct HeldOutScore {
    pub tested: usize,
    pub right: usize,
    /// For pairs, how many would be right if nothing were changed.
    pub unchanged: Option<usize>,
}

impl From<Score> for HeldOutScore {
    fn from(Score { tested, right, unchanged }: Score) -> Self {
        Self { tested, right, unchanged }
    }
}

impl HeldOutScore {
    fn baseline(&self) -> Option<String> {
        self.unchanged.map(|unchanged| percent(unchanged, self.tested))
    }
}

#[derive(Serialize)]
pub struct CrossValidation {
    /// `word`, `pair` or `structure`.
    pub item: &'static str,
    #[serde(flatten)]
    pub total: HeldOutScore,
    pub folds: Vec<HeldOutScore>,
}

impl fmt::Display for CrossValidation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let HeldOutScore { tested, right, .. } = self.total;
        write!(f, "{} of {} came out right when held out", grouped(right), counted(tested, self.item))?;
        self.total.baseline().iter().try_for_each(|baseline| write!(f, "; changing nothing gets {baseline}"))?;
        let folds = self.folds.iter().map(|fold| percent(fold.right, fold.tested));
        write!(f, "\nin {}: {}", counted(self.folds.len(), "fold"), listed(folds, 10))
    }
}

#[derive(Serialize)]
pub struct LearningCurve {
    /// `word`, `pair` or `structure`.
    pub item: &'static str,
    pub points: Vec<CurvePoint>,
}

#[derive(Serialize)]
pub struct CurvePoint {
    /// How many items the learner was given.
    pub size: usize,
    /// The share of the held-out items that came out right, from 0 to 100.
    pub percent: f64,
    /// For pairs, the share that changing nothing gets right.
    pub baseline: Option<f64>,
    #[serde(flatten)]
    pub outcome: HeldOutScore,
    /// Why the learner gave no result, if it did not.
    pub failure: Option<String>,
}

impl From<Point> for CurvePoint {
    fn from(Point { size, score, failure }: Point) -> Self {
        Self { size, percent: score.percent(), baseline: score.baseline(), outcome: score.into(), failure }
    }
}

impl CurvePoint {
    /// A bar as long as the score, with a mark at the baseline.
    fn bar(&self) -> String {
        let columns = |percent: f64| (percent / 100.0 * BAR as f64) as usize;
        let mark = self.baseline.map(|baseline| columns(baseline).min(BAR - 1));
        let cell = |column: usize| match (column < columns(self.percent), mark == Some(column)) {
            (true, true) => '▒',
            (true, false) => '█',
            (false, true) => '░',
            (false, false) => '·',
        };
        let note = match (&self.failure, self.outcome.right) {
            (None, _) => "",
            (Some(_), 0) => "  no result",
            (Some(_), _) => "  no result in some folds",
        };
        (0..BAR).map(cell).chain(note.chars()).collect()
    }
}

impl fmt::Display for LearningCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(last) = self.points.last() else { return Ok(()) };
        let header = vec![format!("{}s", self.item), "right".to_owned(), format!("0%{:>1$}", "100%", BAR - 2)];
        let row = |it: &CurvePoint| vec![grouped(it.size), percent(it.outcome.right, it.outcome.tested), it.bar()];
        writeln!(f, "{}", figures([header].into_iter().chain(self.points.iter().map(row)).collect()))?;
        write!(f, "each size is tested on {}", counted(last.outcome.tested, &format!("held-out {}", self.item)))?;
        last.outcome.baseline().iter().try_for_each(|it| write!(f, "; changing nothing gets {it} (the pale mark)"))?;
        match self.points.iter().rev().find_map(|point| Some((point.size, point.failure.as_ref()?.lines().next()?))) {
            Some((size, failure)) => write!(f, "\nno result from {}: {failure}", counted(size, self.item)),
            None => Ok(()),
        }
    }
}
