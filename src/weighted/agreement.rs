//! How well scores agree with people: with their ratings, or with their verdicts.

/// Scores are compared to this many parts in 1, so that two that differ only in the order of a sum count as tied.
const PARTS: f64 = 1e9;

fn comparable(score: f64) -> f64 {
    // Adding 0 turns −0 into 0.
    (score * PARTS).round() + 0.0
}

/// Each number's rank from 0, where tied numbers share the mean of their ranks.
fn ranks(numbers: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_by(|&one, &other| numbers[one].total_cmp(&numbers[other]));
    let mut ranks = vec![0.0; numbers.len()];
    let mut below = 0;
    for tied in order.chunk_by(|&one, &other| numbers[one] == numbers[other]) {
        let rank = below as f64 + (tied.len() - 1) as f64 / 2.0;
        tied.iter().for_each(|&index| ranks[index] = rank);
        below += tied.len();
    }
    ranks
}

/// Spearman's ρ: the correlation of the ranks. There is none if all scores, or all ratings, are alike.
pub fn rank_correlation(scores: &[f64], ratings: &[f64]) -> Option<f64> {
    let scores: Vec<f64> = scores.iter().copied().map(comparable).collect();
    let middle = (scores.len() as f64 - 1.0) / 2.0;
    let product_sum = |one: &[f64], other: &[f64]| -> f64 {
        one.iter().zip(other).map(|(one, other)| (one - middle) * (other - middle)).sum()
    };
    let (scores, ratings) = (ranks(&scores), ranks(ratings));
    let spread = (product_sum(&scores, &scores) * product_sum(&ratings, &ratings)).sqrt();
    (spread > 0.0).then(|| product_sum(&scores, &ratings) / spread)
}

/// All pairs of a well-formed and an ill-formed word, by how the first scores against the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairings {
    pub higher: u64,
    pub tied: u64,
    pub lower: u64,
}

impl Pairings {
    pub fn of(well_formed: &[f64], ill_formed: &[f64]) -> Self {
        let mut rivals: Vec<f64> = ill_formed.iter().copied().map(comparable).collect();
        rivals.sort_by(f64::total_cmp);
        let mut pairings = Self::default();
        for score in well_formed.iter().copied().map(comparable) {
            let beaten = rivals.partition_point(|&rival| rival < score);
            let not_above = rivals.partition_point(|&rival| rival <= score);
            pairings.higher += beaten as u64;
            pairings.tied += (not_above - beaten) as u64;
            pairings.lower += (rivals.len() - not_above) as u64;
        }
        pairings
    }

    pub fn total(self) -> u64 {
        self.higher + self.tied + self.lower
    }
}
