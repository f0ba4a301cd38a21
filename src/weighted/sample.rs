//! Words drawn from a grammar's own distribution.

use super::layers::{Layer, Pass};
use super::scorer::Scorer;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::{Error, Limit, Result, Watch};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A state of a kept layer counts as at least this many steps, so that the limit of steps bounds memory too.
const STEPS_PER_STATE: usize = 32;

impl Scorer {
    /// Independent draws. Each word has the given length, or else one drawn from the grammar's lengths.
    pub fn sample(&self, draws: usize, length: Option<usize>, seed: u64, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
        let advice = "draw fewer or shorter words";
        watch.within(Limit::Items, draws as u64, "the sample", advice)?;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let lengths: Vec<usize> = match (length, &self.lengths) {
            (Some(length), _) => vec![length; draws],
            (None, Some(lengths)) => (0..draws).map(|_| lengths.draw(&mut random)).collect(),
            (None, None) => {
                return Err(Error::new("this grammar does not say how long words are")
                    .with_help("give a `length`, as in `length = 5`; a learned grammar has lengths of its own"));
            }
        };
        let width = self.machine.columns().len();
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let symbols = lengths.iter().copied().fold(0, usize::saturating_add);
        let layer_steps = longest.saturating_mul((self.machine.state_count() + 2) * width.max(STEPS_PER_STATE));
        let steps = layer_steps.saturating_add(symbols.saturating_mul(width.max(4)));
        watch.within(Limit::Steps, steps as u64, "the sample", advice)?;
        if width == 0 && longest > 0 {
            return Err(Error::new("this alphabet has no symbols to draw"));
        }
        let mut pass = Pass::new(&self.machine, &self.penalties);
        let mut layers = vec![Layer::of_ends(&self.penalties)];
        while layers.len() < longest {
            watch.check()?;
            layers.push(pass.next(&layers[layers.len() - 1]));
        }
        lengths.iter().map(|&length| self.draw(&layers[..length], &mut random, watch)).collect()
    }

    /// One word with a symbol for each layer. An arc is taken in proportion to the mass of all words through it.
    fn draw(&self, layers: &[Layer], random: &mut ChaCha8Rng, watch: &Watch) -> Result<Vec<Symbol>> {
        let columns = self.machine.columns();
        let mut word = Vec::with_capacity(layers.len());
        let mut state = State::START;
        let mut logs = Vec::new();
        for rest in layers.iter().rev() {
            watch.check()?;
            let targets = self.machine.table().row(state);
            let penalties = &self.penalties.arcs[state.index() * columns.len()..];
            logs.clear();
            logs.extend(targets.iter().zip(penalties).map(|(target, penalty)| rest.logs[target.index()] - penalty));
            let largest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            // The logs give way to running totals of the masses.
            let mut total = 0.0;
            for (column, log) in logs.iter_mut().enumerate() {
                total += (*log - largest).exp() * columns.members(column).len() as f64;
                *log = total;
            }
            let drawn = random.random::<f64>() * total;
            let column = logs.partition_point(|&so_far| so_far <= drawn).min(columns.len() - 1);
            let symbols = columns.members(column);
            word.push(symbols[random.random_range(0..symbols.len() as u32) as usize]);
            state = targets[column];
        }
        Ok(word)
    }
}
