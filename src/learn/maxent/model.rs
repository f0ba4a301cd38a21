//! The constraints chosen so far, with their weights.

use super::constraint::Constraint;
use super::fit::{Effort, Prediction, Term, fit};
use super::grid::{add, cells};
use super::memory::Memory;
use super::sample::Sample;
use super::score::Role;
use super::trellis::{Sums, Tables, Trellis};
use crate::{Result, Watch};

/// The most arcs, over all positions of the longest word, that a distant constraint may bring a model to.
/// It keeps the learner quick, and its grammar easy to normalize.
const MOST_STEPS: usize = 8_000_000;
/// A model counts as this long even if its words are shorter, since a grammar also scores longer ones.
const LEAST_POSITIONS: usize = 10;

const MOST_HALVINGS: usize = 6;

/// A chosen constraint, and the counts on which it was chosen.
#[derive(Clone)]
pub struct Chosen {
    pub constraint: Constraint,
    pub role: Role,
    pub observed: f32,
    /// By the model without it.
    pub expected: f32,
}

impl Chosen {
    /// Its weight times the violations that it removed or added. A rare gap has a large weight, and matters little.
    pub fn strength(&self, weight: f64) -> f64 {
        weight * f64::from(self.expected - self.observed)
    }
}

pub struct Model {
    pub chosen: Vec<Chosen>,
    /// One for each chosen constraint.
    pub terms: Vec<Term>,
    /// For each, where its violations are: the cells of its grid if it is local, or else arcs of the memory.
    places: Vec<Vec<u32>>,
    /// The weight of the words of each length.
    pub lengths: Vec<f64>,
    memory: Memory,
    /// The span of the local constraints that are being looked for, and of the widest that will be.
    window: usize,
    widest: usize,
    trellis: Trellis,
    /// How many of the constraints have been fitted, and the log-likelihood that they reached.
    fitted: (usize, f64),
}

impl Model {
    pub fn new(width: usize, widest: usize, lengths: Vec<f64>) -> Self {
        let memory = Memory::blank(width);
        let trellis = Trellis::new(&memory, 1);
        let (chosen, terms, places) = Default::default();
        Self { chosen, terms, places, lengths, memory, window: 1, widest, trellis, fitted: (0, f64::NEG_INFINITY) }
    }

    /// Makes the model count windows of this span.
    pub fn widen(&mut self, span: usize) {
        self.window = span;
        self.trellis = Trellis::new(&self.memory, span);
    }

    /// Whether the finished model would still be small enough with a constraint.
    pub fn has_room_for(&self, constraint: &Constraint) -> bool {
        let memory = (!constraint.is_local()).then(|| self.memory.with(&constraint.counter(self.memory.width)));
        memory.filter(|memory| memory.state_count() > self.memory.state_count()).is_none_or(|memory| {
            Trellis::new(&memory, self.widest).arc_count() * self.lengths.len().max(LEAST_POSITIONS) <= MOST_STEPS
        })
    }

    /// Adds a constraint, which takes effect at the next fitting.
    pub fn add(&mut self, chosen: Chosen, weight: f64, variance: f64) {
        let (constraint, width) = (&chosen.constraint, self.memory.width);
        if constraint.is_local() {
            self.places.push(cells(constraint, width, None));
        } else {
            self.memory = self.memory.with(&constraint.counter(width));
            self.places.push(Vec::new());
        }
        self.terms.push(Term { weight, observed: f64::from(chosen.observed), variance });
        self.chosen.push(chosen);
    }

    /// Drops the local constraints whose weights are smaller than this.
    pub fn prune(&mut self, least_weight: f64) {
        for index in (0..self.terms.len()).rev() {
            if self.terms[index].weight.abs() < least_weight && self.chosen[index].constraint.is_local() {
                self.chosen.swap_remove(index);
                self.terms.swap_remove(index);
                self.places.swap_remove(index);
            }
        }
    }

    /// Improves the weights.
    pub fn fit(&mut self, effort: Effort, watch: &Watch) -> Result<()> {
        for (places, chosen) in self.places.iter_mut().zip(&self.chosen).filter(|it| !it.1.constraint.is_local()) {
            *places = self.memory.violations(&chosen.constraint.counter(self.memory.width));
        }
        self.trellis = Trellis::new(&self.memory, self.window);
        let mut terms = self.terms.clone();
        // Each new weight was guessed alone. Together they may make the model worse, even wildly so.
        let (old, reached) = self.fitted;
        for _ in 0..MOST_HALVINGS {
            let is_guessed = terms.iter().skip(old).any(|term| term.weight != 0.0);
            if !is_guessed || fit(&mut terms, &|weights| self.predict(weights, watch), Effort::NONE)? >= reached {
                break;
            }
            terms.iter_mut().skip(old).for_each(|term| term.weight /= 2.0);
        }
        let log_likelihood = fit(&mut terms, &|weights| self.predict(weights, watch), effort)?;
        self.fitted = (terms.len(), log_likelihood);
        self.terms = terms;
        Ok(())
    }

    pub fn weights(&self) -> Vec<f64> {
        self.terms.iter().map(|term| term.weight).collect()
    }

    pub fn sums(&self, weights: &[f64], lengths: &[f64], watch: &Watch) -> Result<Sums> {
        let blank = |span| vec![0.0; self.memory.width.pow(span as u32)];
        let mut by_span: Vec<Vec<f32>> = (0..=self.window).map(blank).collect();
        let mut arcs = vec![0.0; self.memory.targets.len()];
        for ((Chosen { constraint, .. }, places), &weight) in self.chosen.iter().zip(&self.places).zip(weights) {
            let penalties = if constraint.is_local() { &mut by_span[constraint.span()] } else { &mut arcs };
            places.iter().for_each(|&place| penalties[place as usize] += weight as f32);
        }
        // A window pays for every shorter one with which it ends.
        let windows = by_span.into_iter().reduce(|shorter, mut longer| {
            longer.chunks_mut(shorter.len()).for_each(|penalties| add(penalties, &shorter));
            longer
        });
        self.trellis.sums(&Tables { windows: windows.unwrap_or_default(), arcs }, lengths, watch)
    }

    pub fn predict(&self, weights: &[f64], watch: &Watch) -> Result<Prediction> {
        let Sums { log_total, expected: Tables { windows, arcs }, .. } = self.sums(weights, &self.lengths, watch)?;
        let mut by_span = vec![Vec::new(); self.window + 1];
        by_span[self.window] = windows;
        for span in (1..self.window).rev() {
            let mut counts = vec![0.0; self.memory.width.pow(span as u32)];
            by_span[span + 1].chunks(counts.len()).for_each(|longer| add(&mut counts, longer));
            by_span[span] = counts;
        }
        let expected = |(Chosen { constraint, .. }, places): (&Chosen, &Vec<u32>)| {
            let counts = if constraint.is_local() { &by_span[constraint.span()] } else { &arcs };
            places.iter().map(|&place| f64::from(counts[place as usize])).sum()
        };
        Ok(Prediction { log_total, expected: self.chosen.iter().zip(&self.places).map(expected).collect() })
    }

    /// The expected count of each window.
    pub fn windows(&self, watch: &Watch) -> Result<Vec<f32>> {
        Ok(self.sums(&self.weights(), &self.lengths, watch)?.expected.windows)
    }

    /// `count` random words that together weigh what the real ones do, and have about their lengths.
    pub fn draw(&self, count: usize, seed: u64, watch: &Watch) -> Result<Sample> {
        let lengths = &self.lengths;
        let weight = lengths.iter().sum::<f64>() / count as f64;
        Ok(self.trellis.draw(&self.sums(&self.weights(), lengths, watch)?, count, weight as f32, seed))
    }
}
