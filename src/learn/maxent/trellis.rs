//! The sum over all words of each length, and how often each arc is expected in them.
//!
//! A *state* is a state of the memory and a *context*, the last columns but one of a window. An arc's weight is a
//! factor for its window times a factor for its arc of the memory. The states of a *group* differ only in the oldest
//! column, which the next step forgets, so they share their targets. That makes the work on each state one run of
//! multiplications over adjacent numbers, several times faster than the kernel's sum, which takes one arc at a time.
//! A learner needs that, since it takes the sum hundreds of times.

use super::memory::Memory;
use super::sample::Sample;
use crate::automaton::kernel::Numbering;
use crate::learn::inventory::EDGE;
use crate::{Result, Watch};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::Range;

/// Rows are padded to a multiple of this, so that the compiler can use vector instructions throughout.
const LANES: usize = 4;
/// A state with a smaller share of a layer is lost in rounding, and is passed over.
const NEGLIGIBLE: f32 = 1e-12;
/// A factor is never less than e to minus this, times the largest.
const DEEPEST: f32 = 40.0;

struct Group {
    memory: usize,
    states: Range<usize>,
}

pub struct Trellis {
    width: usize,
    groups: Vec<Group>,
    /// By state. The start is state 0.
    contexts: Vec<u32>,
    /// A row for each group.
    targets: Vec<u32>,
}

/// A number for each window and each arc of the memory.
pub struct Tables {
    pub windows: Vec<f32>,
    pub arcs: Vec<f32>,
}

/// The result of a pass forward and a pass back.
pub struct Sums {
    /// The logarithm of each length's sum, times the number of words of that length, added up.
    pub log_total: f64,
    pub expected: Tables,
    window_factors: Vec<f32>,
    /// For each position, a row for each group: how much all the ways to go on with each column weigh.
    onward: Vec<f32>,
}

impl Trellis {
    pub fn new(memory: &Memory, window: usize) -> Self {
        let width = memory.width;
        let context_count = width.pow(window as u32 - 1);
        let tails = (context_count / width).max(1);
        let mut groups = Numbering::starting_with((0, 0));
        let mut members: Vec<Vec<u32>> = vec![vec![0]];
        let mut arrivals = Vec::new();
        while let Some((_, (state, tail))) = groups.visit() {
            // The boundary leads nowhere, and its target is never read.
            arrivals.push((0, 0));
            for column in 1..width {
                let context = (tail * width + column) % context_count;
                let group = groups.number((memory.targets[state as usize * width + column], context % tails)) as usize;
                members.resize(groups.len(), Vec::new());
                let place = members[group].iter().position(|&known| known as usize == context);
                arrivals.push((group, place.unwrap_or(members[group].len())));
                members[group].extend(place.is_none().then_some(context as u32));
            }
        }
        let mut contexts = Vec::new();
        let group = |(&(memory, _), members): (&(u32, usize), Vec<u32>)| {
            let first = contexts.len();
            contexts.extend(members);
            Group { memory: memory as usize, states: first..contexts.len() }
        };
        let groups: Vec<Group> = groups.keys().iter().zip(members).map(group).collect();
        let targets = arrivals.iter().map(|&(group, place)| (groups[group].states.start + place) as u32).collect();
        Self { width, groups, contexts, targets }
    }

    pub fn arc_count(&self) -> usize {
        self.contexts.len() * self.width
    }

    fn padded(&self) -> usize {
        self.width.next_multiple_of(LANES)
    }

    /// The factors for some penalties, in padded rows, and the penalty that was taken off all to keep them in range.
    fn factors(&self, penalties: &[f32]) -> (Vec<f32>, f32) {
        let least = penalties.iter().copied().fold(f32::INFINITY, f32::min);
        let mut factors = vec![0.0; penalties.len() / self.width * self.padded()];
        for (factors, penalties) in factors.chunks_mut(self.padded()).zip(penalties.chunks(self.width)) {
            factors.iter_mut().zip(penalties).for_each(|(it, penalty)| *it = (least - penalty).max(-DEEPEST).exp());
        }
        (factors, least)
    }

    /// The sums under these penalties, for as many words of each length as `lengths` says.
    pub fn sums(&self, penalties: &Tables, lengths: &[f64], watch: &Watch) -> Result<Sums> {
        let (width, padded, states) = (self.width, self.padded(), self.contexts.len());
        let (window_factors, least_window) = self.factors(&penalties.windows);
        let (arc_factors, least_arc) = self.factors(&penalties.arcs);
        let row = |index: usize| index * padded..(index + 1) * padded;
        let layer_rows = self.groups.len() * padded;

        // Forward. Each layer is scaled to add up to 1.
        let mut layers = vec![0.0_f32; (lengths.len() + 1) * states];
        let mut flows = vec![0.0_f32; lengths.len() * layer_rows];
        let mut scales = Vec::new();
        let mut log_scale = 0.0;
        let mut log_total = 0.0;
        layers[0] = 1.0;
        for (position, (flows, &words)) in flows.chunks_mut(layer_rows).zip(lengths).enumerate() {
            watch.check()?;
            let (layer, next) = layers[position * states..][..2 * states].split_at_mut(states);
            let mut ending = 0.0;
            for ((group, flow), targets) in
                self.groups.iter().zip(flows.chunks_mut(padded)).zip(self.targets.chunks(width))
            {
                for state in group.states.clone().filter(|&state| layer[state] > NEGLIGIBLE) {
                    add_multiple(flow, layer[state], &window_factors[row(self.contexts[state] as usize)]);
                }
                let factors = &arc_factors[row(group.memory)];
                ending += f64::from(flow[EDGE] * factors[EDGE]);
                for ((&target, flow), factor) in targets.iter().zip(&*flow).zip(factors).skip(1) {
                    next[target as usize] += flow * factor;
                }
            }
            let going_on = total(next).max(f64::from(f32::MIN_POSITIVE));
            next.iter_mut().for_each(|share| *share *= going_on.recip() as f32);
            let ending = ending.max(f64::from(f32::MIN_POSITIVE));
            log_scale -= f64::from(least_window + least_arc);
            log_total += words * (log_scale + ending.ln());
            log_scale += going_on.ln();
            scales.push(((words / ending) as f32, going_on.recip() as f32));
        }

        // Back, for all lengths at once: the words of each length join in at its position.
        let mut windows = vec![0.0; window_factors.len()];
        let mut arcs = vec![0.0; penalties.arcs.len()];
        let mut later = vec![0.0_f32; states];
        let mut earlier = later.clone();
        for (position, (flows, (per_ending, per_step))) in flows.chunks_mut(layer_rows).zip(scales).enumerate().rev() {
            watch.check()?;
            let layer = &layers[position * states..][..states];
            earlier.fill(0.0);
            for ((group, flow), targets) in
                self.groups.iter().zip(flows.chunks_mut(padded)).zip(self.targets.chunks(width))
            {
                let arcs = &mut arcs[group.memory * width..][..width];
                let columns = flow.iter_mut().zip(&arc_factors[row(group.memory)]).zip(targets.iter().zip(arcs));
                for (column, ((flow, factor), (&target, arc))) in columns.enumerate() {
                    let onward = factor * if column == EDGE { per_ending } else { later[target as usize] * per_step };
                    *arc += *flow * onward;
                    *flow = onward;
                }
                for state in group.states.clone().filter(|&state| layer[state] > NEGLIGIBLE) {
                    let row = row(self.contexts[state] as usize);
                    earlier[state] = dot(flow, &window_factors[row.clone()]);
                    add_multiple(&mut windows[row], layer[state], flow);
                }
            }
            std::mem::swap(&mut earlier, &mut later);
        }
        let mut expected = Vec::with_capacity(penalties.windows.len());
        for (sums, factors) in windows.chunks(padded).zip(window_factors.chunks(padded)) {
            expected.extend(sums[..width].iter().zip(factors).map(|(sum, factor)| sum * factor));
        }
        Ok(Sums { log_total, expected: Tables { windows: expected, arcs }, window_factors, onward: flows })
    }

    /// Random words, each as likely as the sums make it. They are the same on every run.
    pub fn draw(&self, sums: &Sums, count: usize, weight: f32, seed: u64) -> Sample {
        let padded = self.padded();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let group_of: Vec<usize> = self
            .groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| group.states.clone().map(move |_| index))
            .collect();
        let mut sample = Sample::default();
        for _ in 0..count {
            let mut state = 0;
            let word = sums.onward.chunks(self.groups.len() * padded).map_while(|onward| {
                let onward = &onward[group_of[state] * padded..][..padded];
                let factors = &sums.window_factors[self.contexts[state] as usize * padded..][..padded];
                let mut left = random.random::<f32>() * dot(onward, factors);
                let column = onward.iter().zip(factors).position(|(onward, factor)| {
                    left -= onward * factor;
                    left < 0.0
                });
                let column = column.filter(|&column| column != EDGE)?;
                state = self.targets[group_of[state] * self.width + column] as usize;
                Some(column as u16)
            });
            sample.push(word, weight);
        }
        sample
    }
}

#[inline]
fn add_multiple(sums: &mut [f32], times: f32, row: &[f32]) {
    for (sums, row) in sums.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0) {
        *sums = std::array::from_fn(|lane| sums[lane] + times * row[lane]);
    }
}

#[inline]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
    }
    sums.iter().sum()
}

fn total(shares: &[f32]) -> f64 {
    shares.chunks(16).map(|shares| f64::from(shares.iter().sum::<f32>())).sum()
}
