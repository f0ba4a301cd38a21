//! How often random words violate each row, which is what a learner needs for the gradient of the likelihood.
//!
//! One forward pass gives every length's normalizer. One backward pass then serves all lengths at once: at each
//! position, words may also end there, in proportion to the number of words that long.

use super::machine::Machine;
use crate::automaton::State;
use crate::automaton::kernel::{backward, forward};
use crate::{Result, Watch};

/// Sums over a random sample that has a given number of words of each length.
#[derive(Clone, Debug)]
pub struct Expected {
    /// The sum of the log of each word's normalizer. It is infinite, and the rest means nothing, under weights so
    /// extreme that masses leave the range of a float; a learner should then take a shorter step.
    pub log_sum: f64,
    /// For each row.
    pub violations: Vec<f64>,
    /// How often each arc is taken.
    pub arcs: Vec<f64>,
    /// How many words end in each state.
    pub ends: Vec<f64>,
}

/// The masses of the paths of one length from the start, by the state they reach, scaled to add up to 1.
struct Prefixes {
    shares: Vec<f64>,
    /// Their total before scaling, where that of the layer before is 1.
    growth: f64,
}

impl Machine {
    /// What the grammar with these weights expects of `words_by_length[n]` words of each length n.
    pub fn expected(&self, weights: &[f64], words_by_length: &[f64], watch: &Watch) -> Result<Expected> {
        let penalties = self.penalties(weights);
        let arc_masses: Vec<f64> = self.log_masses(&penalties.arcs).map(f64::exp).collect();
        let end_masses: Vec<f64> = penalties.ends.iter().map(|penalty| (-penalty).exp()).collect();
        let layers = self.prefixes(&arc_masses, words_by_length.len(), watch)?;

        let mut uses = self.zeros();
        let mut log_sum = 0.0;
        // Times a layer's shares, this gives the number of words that are in each state at that position.
        let mut suffixes = vec![0.0; self.state_count()];
        for (length, Prefixes { shares, growth }) in layers.iter().enumerate().rev() {
            watch.check()?;
            if length + 1 < layers.len() {
                self.add_paths_through(&mut uses.arcs, shares, &suffixes);
                suffixes = backward(self.arcs(&arc_masses), &suffixes);
            }
            let words = words_by_length[length];
            if words > 0.0 {
                let total: f64 = shares.iter().zip(&end_masses).map(|(share, mass)| share * mass).sum();
                for (state, mass) in end_masses.iter().enumerate() {
                    let ending = words * mass / total;
                    suffixes[state] += ending;
                    uses.ends[state] += shares[state] * ending;
                }
                uses.start += words;
                log_sum += words * (total.ln() - penalties.start);
            }
            // This layer's scaling is part of the normalizer of every word that is at least this long.
            log_sum += uses.start * growth.ln();
            suffixes.iter_mut().for_each(|suffix| *suffix /= growth);
        }
        uses.arcs.iter_mut().zip(&arc_masses).for_each(|(uses, mass)| *uses *= mass);
        let violations = self.violations(&uses);
        if !log_sum.is_finite() || !violations.iter().all(|count| count.is_finite()) {
            log_sum = f64::INFINITY;
        }
        Ok(Expected { log_sum, violations, arcs: uses.arcs, ends: uses.ends })
    }

    /// The first so many layers of the forward pass.
    fn prefixes(&self, arc_masses: &[f64], count: usize, watch: &Watch) -> Result<Vec<Prefixes>> {
        let mut layers: Vec<Prefixes> = Vec::with_capacity(count);
        for _ in 0..count {
            watch.check()?;
            let mut shares = match layers.last() {
                Some(last) => forward(self.arcs(arc_masses), &last.shares),
                None => self.table().states().map(|state| f64::from(state == State::START)).collect(),
            };
            let growth: f64 = shares.iter().sum();
            shares.iter_mut().for_each(|share| *share /= growth);
            layers.push(Prefixes { shares, growth });
        }
        Ok(layers)
    }

    /// Adds to each arc the product of what comes before it and what comes after.
    fn add_paths_through(&self, arcs: &mut [f64], prefixes: &[f64], suffixes: &[f64]) {
        let rows = self.table().states().zip(arcs.chunks_mut(self.columns().len().max(1)));
        for ((state, arcs), &prefix) in rows.zip(prefixes).filter(|&(_, &prefix)| prefix > 0.0) {
            for (arc, target) in arcs.iter_mut().zip(self.table().row(state)) {
                *arc += prefix * suffixes[target.index()];
            }
        }
    }
}
