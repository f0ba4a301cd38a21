//! The exact number of accepted words of a length.
//!
//! It is a backward sum over paths in which an arc weighs as much as it has symbols. So the *counts* for a length
//! say, for each state, how many words of that length are accepted from it.

use super::Automaton;
use super::kernel::{Semiring, State, backward};
use crate::{Limit, Result, Watch};
use num_bigint::BigUint;
use num_traits::Zero;

/// For each state, a number of words.
pub(super) type Counts = Vec<BigUint>;

/// Arithmetic on this many bits counts as one step.
pub(super) const BITS_PER_STEP: u64 = 512;
/// Multiplying two numbers takes about their length to this power.
const MULTIPLICATION_EXPONENT: f64 = 1.6;
/// A larger automaton's matrix is never worth squaring.
const MOST_STATES_TO_SQUARE: usize = 256;

/// An automaton's arcs into live states, with those between the same two states taken as one.
pub(super) struct WordCounter {
    /// The source, the number of symbols and the target.
    arcs: Vec<(State, u32, State)>,
    /// Each number of symbols as a large number, made once for all arcs.
    weights: Vec<BigUint>,
    pub empty_word: Counts,
}

impl WordCounter {
    pub fn new(automaton: &Automaton) -> Self {
        let is_live = automaton.live_states();
        let mut arcs = Vec::new();
        let mut symbols_to = vec![0; automaton.state_count()];
        for source in automaton.states() {
            for (column, target) in automaton.row(source).iter().enumerate() {
                symbols_to[target.index()] += automaton.columns().members(column).len() as u32;
            }
            for &target in automaton.row(source) {
                let symbols = std::mem::take(&mut symbols_to[target.index()]);
                if symbols > 0 && is_live[target.index()] {
                    arcs.push((source, symbols, target));
                }
            }
        }
        let weights = (0..=automaton.alphabet().len()).map(BigUint::from).collect();
        let empty_word = automaton.table().final_weights();
        Self { arcs, weights, empty_word }
    }

    /// The counts for words one symbol longer. It fails if `rounds_ahead` such rounds would pass the limit.
    pub fn longer(&self, counts: &Counts, rounds_ahead: u64, watch: &Watch) -> Result<Counts> {
        let mut steps = 0;
        let arcs = self.arcs.iter().take_while(|_| watch.check().is_ok()).map(|&(source, symbols, target)| {
            steps += 1 + counts[target.index()].bits() / BITS_PER_STEP;
            (source, &self.weights[symbols as usize], target)
        });
        let next = backward(arcs, counts);
        watch.check()?;
        if !next.iter().all(Zero::is_zero) {
            expect_steps(steps as f64 * rounds_ahead as f64, watch)?;
        }
        Ok(next)
    }

    fn is_quicker_by_squaring(&self, length: u64) -> bool {
        let states = self.empty_word.len();
        let length = length as f64;
        let steps_per_sum = 1.0 + length / BITS_PER_STEP as f64;
        let by_rounds = self.arcs.len() as f64 * length * steps_per_sum;
        let squarings = length.max(1.0).log2();
        let by_squaring = (states as f64).powi(3) * (steps_per_sum.powf(MULTIPLICATION_EXPONENT) + squarings);
        states <= MOST_STATES_TO_SQUARE && by_squaring < by_rounds
    }

    /// One symbol at a time: time linear in the arcs, and quadratic in the length.
    fn by_rounds(&self, length: u64, watch: &Watch) -> Result<Counts> {
        let mut counts = self.empty_word.clone();
        for done in 0..length {
            if counts.iter().all(Zero::is_zero) {
                break;
            }
            // A finite language runs out of words within as many rounds as there are states.
            let rounds_ahead = if done < counts.len() as u64 { done } else { length - done };
            counts = self.longer(&counts, rounds_ahead, watch)?;
        }
        Ok(counts)
    }

    /// By squaring the matrix of arcs: cubic in the states, but with few multiplications for any length.
    fn by_squaring(&self, mut length: u64, watch: &Watch) -> Result<Counts> {
        let states = self.empty_word.len();
        let mut power = vec![vec![BigUint::ZERO; states]; states];
        for &(source, symbols, target) in &self.arcs {
            power[source.index()][target.index()] = symbols.into();
        }
        let mut column: Vec<Counts> = self.empty_word.iter().map(|count| vec![count.clone()]).collect();
        while length > 0 {
            if length % 2 == 1 {
                column = multiply(&power, &column, watch)?;
            }
            length /= 2;
            if length > 0 {
                expect_steps_to_raise(&power, length, watch)?;
                power = multiply(&power, &power, watch)?;
            }
        }
        Ok(column.into_iter().flatten().collect())
    }
}

fn expect_steps(steps: f64, watch: &Watch) -> Result<()> {
    watch.within(Limit::Steps, steps as u64, "counting the words of this length", "use a smaller `length`")
}

/// Once entries grow exponentially at all, each squaring doubles their digits, so the cost of the last one is known.
fn expect_steps_to_raise(matrix: &[Counts], exponent: u64, watch: &Watch) -> Result<()> {
    let sizes = || matrix.iter().flatten().map(BigUint::bits);
    let most_bits = sizes().max().unwrap_or(0);
    let grows_exponentially = most_bits > 64 * matrix.len() as u64;
    if !grows_exponentially {
        return Ok(());
    }
    let final_size = most_bits as f64 * exponent as f64 / BITS_PER_STEP as f64;
    let large_entries = sizes().filter(|&bits| bits > 64).count();
    expect_steps(final_size.powf(MULTIPLICATION_EXPONENT) * large_entries as f64, watch)
}

fn multiply(left: &[Counts], right: &[Counts], watch: &Watch) -> Result<Vec<Counts>> {
    let mut product = vec![vec![BigUint::ZERO; right[0].len()]; left.len()];
    for (sums, left_row) in product.iter_mut().zip(left) {
        for (factor, right_row) in left_row.iter().zip(right).filter(|(factor, _)| !factor.is_zero()) {
            for (sum, other) in sums.iter_mut().zip(right_row) {
                watch.check()?;
                sum.add_product(factor, other);
            }
        }
    }
    Ok(product)
}

impl Automaton {
    /// How many words of exactly this length are accepted.
    pub fn count(&self, length: u64, watch: &Watch) -> Result<BigUint> {
        let counter = WordCounter::new(self);
        let mut counts = if counter.is_quicker_by_squaring(length) {
            counter.by_squaring(length, watch)?
        } else {
            counter.by_rounds(length, watch)?
        };
        Ok(counts.swap_remove(State::START.index()))
    }
}
