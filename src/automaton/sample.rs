//! Words of one length, drawn uniformly.

use super::count::{BITS_PER_STEP, Counts, WordCounter};
use super::{Automaton, State};
use crate::alphabet::Symbol;
use crate::phrase::counted;
use crate::{Error, Limit, Result, Watch};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A word being spelled out: it is number `rank` among the accepted continuations from `state`.
struct Draw {
    rank: BigUint,
    state: State,
    word: Vec<Symbol>,
}

impl Automaton {
    /// Independent draws from the accepted words of this length, each word as likely as any other.
    pub fn sample(&self, draws: usize, length: usize, seed: u64, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
        let advice = "draw fewer or shorter words";
        watch.within(Limit::Items, draws as u64, "the sample", advice)?;
        let steps = draws.max(1).saturating_mul(length).saturating_mul(1 + length / BITS_PER_STEP as usize);
        watch.within(Limit::Steps, steps as u64, "the sample", advice)?;
        // Counts are made shortest first but used longest first. Keeping every √length-th and
        // making the others again takes twice the time and far less memory.
        let counter = WordCounter::new(self);
        let stride = length.isqrt().max(1);
        let mut kept = Vec::new();
        let mut counts = counter.empty_word.clone();
        for done in 0..length {
            let next = counter.longer(&counts, (length - done) as u64, watch)?;
            if done % stride == 0 {
                kept.push((done, counts));
            }
            counts = next;
        }
        let total = &counts[State::START.index()];
        if total.is_zero() {
            return Err(self.nothing_to_draw(length));
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let draw = |_| {
            watch.check()?;
            Ok(Draw { rank: below(total, &mut random), state: State::START, word: Vec::with_capacity(length) })
        };
        let mut draws: Vec<Draw> = (0..draws).map(draw).collect::<Result<_>>()?;
        while let Some((first, counts)) = kept.pop() {
            let mut stretch = vec![counts];
            for index in 1..stride.min(length - first) {
                stretch.push(counter.longer(&stretch[index - 1], 0, watch)?);
            }
            for draw in &mut draws {
                watch.check()?;
                stretch.iter().rev().for_each(|counts| self.extend(draw, counts));
            }
        }
        Ok(draws.into_iter().map(|draw| draw.word).collect())
    }

    /// Adds the next symbol, given the counts for the rest of the word after it.
    fn extend(&self, draw: &mut Draw, counts: &Counts) {
        for (column, &target) in self.row(draw.state).iter().enumerate() {
            let symbols = self.columns().members(column);
            let words_through_column = &counts[target.index()] * symbols.len();
            if draw.rank < words_through_column {
                draw.word.push(symbols[(&draw.rank % symbols.len()).to_usize().unwrap_or(0)]);
                draw.rank /= symbols.len();
                draw.state = target;
                return;
            }
            draw.rank -= words_through_column;
        }
    }

    fn nothing_to_draw(&self, length: usize) -> Error {
        let error = Error::new(format!("there is no word of {} to draw", counted(length, "symbol")));
        error.with_help(match self.shortest_word() {
            Some(word) => format!("the shortest words of this language have `length = {}`", word.len()),
            None => "no shorter word satisfies the formula either; `f == false` tells whether any does".to_owned(),
        })
    }
}

/// A uniform number below a positive bound. Each try succeeds at least half the time.
fn below(bound: &BigUint, random: &mut ChaCha8Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    let spare_bits = 32 * digits - bound.bits();
    loop {
        let number = BigUint::new((0..digits).map(|_| random.next_u32()).collect()) >> spare_bits;
        if number < *bound {
            return number;
        }
    }
}
