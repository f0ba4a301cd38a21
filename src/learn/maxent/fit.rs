//! The weights that make the words most likely, under a Gaussian prior.

use crate::Result;
use lbfgs::Lbfgs;

/// The widest variance of the prior on a weight. It keeps the weight of one that no word breaks finite.
pub const VARIANCE: f64 = 9.0;
/// How many past steps L-BFGS remembers.
const HISTORY: usize = 20;
/// Constraints overlap, so a first step that would suit each alone is about this many times too long.
const OVERLAP: f64 = 8.0;
/// Fitting ends when this many evaluations together have gained less than the tolerance.
const PATIENCE: usize = 5;
/// A step is taken if it gains this share of what the slope promises, and otherwise shortened by `BACKTRACK`.
const SUFFICIENT: f64 = 1e-4;
const BACKTRACK: f64 = 0.3;

/// A constraint as the fitting sees it.
#[derive(Clone, Copy)]
pub struct Term {
    pub weight: f64,
    /// The violations in the data.
    pub observed: f64,
    /// That of the prior on its weight.
    pub variance: f64,
}

/// What a model says of as many words of each length as the data have.
pub struct Prediction {
    /// The sum of the logarithm of each word's normalizer.
    pub log_total: f64,
    /// The violations of each term.
    pub expected: Vec<f64>,
}

/// When fitting ends.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A gain, in nats, that is too small to go on for.
    pub tolerance: f64,
    pub most_evaluations: usize,
}

impl Effort {
    /// The weights stay as they are.
    pub const NONE: Self = Self { tolerance: 0.0, most_evaluations: 1 };
}

type Predictor<'a> = &'a dyn Fn(&[f64]) -> Result<Prediction>;

/// Improves the weights, given the prediction for any weights. It returns the log-likelihood of the words.
pub fn fit(terms: &mut [Term], predict: Predictor<'_>, effort: Effort) -> Result<f64> {
    let mut here = Point::at(terms.iter().map(|term| term.weight).collect(), terms, predict)?;
    if terms.is_empty() {
        return Ok(here.log_likelihood);
    }
    // In these units the cost curves about equally in every direction, which L-BFGS needs to be quick.
    let unit = |(term, slope): (&Term, &f64)| {
        let curvature = (term.observed - slope / 2.0).max(0.0) + term.variance.recip();
        (OVERLAP * curvature).sqrt().recip()
    };
    let units: Vec<f64> = terms.iter().zip(&here.gradient).map(unit).collect();
    let times_units = |numbers: &[f64]| numbers.iter().zip(&units).map(|(it, unit)| it * unit).collect::<Vec<_>>();
    let mut history = Lbfgs::new(terms.len(), HISTORY);
    let mut uphill = |point: &Point| {
        let place: Vec<f64> = point.weights.iter().zip(&units).map(|(weight, unit)| weight / unit).collect();
        let mut direction = times_units(&point.gradient);
        history.update_hessian(&direction, &place);
        history.apply_hessian(&mut direction);
        times_units(&direction)
    };

    let mut direction = uphill(&here);
    let mut length = 1.0;
    let mut costs = vec![here.cost];
    while costs.len() < effort.most_evaluations {
        let weights = here.weights.iter().zip(&direction).map(|(weight, up)| weight - length * up).collect();
        let there = Point::at(weights, terms, predict)?;
        let promised: f64 = here.gradient.iter().zip(&direction).map(|(slope, up)| slope * length * up).sum();
        if there.cost < here.cost - SUFFICIENT * promised.max(0.0) {
            here = there;
            direction = uphill(&here);
            length = 1.0;
        } else {
            length *= BACKTRACK;
        }
        costs.push(here.cost);
        let has_stalled = costs.iter().rev().nth(PATIENCE).is_some_and(|cost| cost - here.cost < effort.tolerance);
        // A step that failed though it promised much was too long, and says nothing of what is left to gain.
        if has_stalled && promised < effort.tolerance {
            break;
        }
    }
    terms.iter_mut().zip(here.weights).for_each(|(term, weight)| term.weight = weight);
    Ok(here.log_likelihood)
}

struct Point {
    weights: Vec<f64>,
    log_likelihood: f64,
    /// Minus the logarithm of the posterior, or infinity if any number has left the range of a float.
    cost: f64,
    gradient: Vec<f64>,
}

impl Point {
    fn at(weights: Vec<f64>, terms: &[Term], predict: Predictor<'_>) -> Result<Self> {
        let Prediction { log_total, expected } = predict(&weights)?;
        let mut log_likelihood = -log_total;
        let mut log_prior = 0.0;
        let mut gradient = Vec::with_capacity(terms.len());
        for ((term, weight), expected) in terms.iter().zip(&weights).zip(expected) {
            log_likelihood -= weight * term.observed;
            log_prior -= weight * weight / term.variance / 2.0;
            gradient.push(term.observed - expected + weight / term.variance);
        }
        let is_in_range = gradient.iter().chain([&log_likelihood]).all(|number| number.is_finite());
        let cost = if is_in_range { -log_likelihood - log_prior } else { f64::INFINITY };
        Ok(Self { weights, log_likelihood, cost, gradient })
    }
}
