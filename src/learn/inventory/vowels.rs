//! Telling vowels from consonants by how they are arranged, whatever the features are called.

use super::mask::Mask;
use crate::alphabet::Symbol;
use crate::{Result, Watch};

const ROUNDING: f64 = 1e-6;
/// How many equally good moves are compared in full.
const MOST_TIES: usize = 128;

/// The smaller side of the split of `all` whose two sides alternate most. With features, one side is of the `labels`.
pub fn find<'a>(
    all: &Mask,
    labels: Option<Vec<Mask>>,
    words: impl Iterator<Item = &'a [Symbol]>,
    column_of: &[u16],
    watch: &Watch,
) -> Result<Mask> {
    let width = 1 + all.count();
    let column = |symbol: Symbol| usize::from(column_of[symbol.index()]);
    let mut counts = vec![0.0_f64; width * width];
    for pair in words.flat_map(|word| word.windows(2)) {
        counts[column(pair[0]) * width + column(pair[1])] += 1.0;
    }
    let touching = |a: usize, b: usize| counts[a * width + b] + counts[b * width + a];
    let totals: Vec<f64> = (0..width).map(|a| all.columns().map(|b| touching(a, b)).sum()).collect();
    let total = totals.iter().sum::<f64>().max(1.0);
    // How much more often two columns are neighbours than their frequencies would make them.
    let excess = |a: usize, b: usize| touching(a, b) - totals[a] * totals[b] / total;

    let alternation = |side: &Mask| {
        let other = all.difference(side);
        side.columns().flat_map(|a| other.columns().map(move |b| excess(a, b))).sum::<f64>()
    };
    let best = |sides: Vec<Mask>| sides.into_iter().map(|it| (alternation(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
    // A column that crosses over starts to alternate with its old side, and stops alternating with its new one.
    let gain = |side: &Mask, mover: usize| -> f64 {
        let sign = |other: usize| if side.has(other) == side.has(mover) { 1.0 } else { -1.0 };
        all.columns().filter(|&other| other != mover).map(|other| sign(other) * excess(mover, other)).sum()
    };
    let best_moves = |side: &Mask| {
        let most = all.columns().map(|mover| gain(side, mover)).fold(f64::MIN, f64::max);
        let movers = all.columns().filter(|&mover| gain(side, mover) >= most - ROUNDING).take(MOST_TIES);
        movers.map(|mover| if side.has(mover) { side.without(mover) } else { side.with(mover) }).collect()
    };

    let mut side = Mask::of(width, []);
    if let Some(labels) = labels {
        side = best(labels).map_or(side, |(_, label)| label);
    } else {
        let mut score = 0.0;
        while let Some(better) = best(best_moves(&side)).filter(|next| next.0 > score + ROUNDING) {
            watch.check()?;
            (score, side) = better;
        }
    }
    let other = all.difference(&side);
    Ok(std::cmp::min_by_key(side, other, Mask::count))
}
