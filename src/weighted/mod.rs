//! Weighted grammars: penalties, exact probabilities, and words drawn at random.
//!
//! A [`WeightedGrammar`] is a list of [`Row`]s, each a weight and a formula. A ban is *violated* once for each position
//! at which a match of its pattern ends, and any other formula once if it is false. A word's *penalty* is the sum of
//! weight times violations, and its *mass* is exp(−penalty). The *normalizer* of a length is the total mass of all
//! words that long, so mass over normalizer is a probability. A word's *score* is the log of that, plus the log of the
//! probability of its length if the grammar has [`Lengths`].
//!
//! A [`Counter`] finds the violations of given words, under any grammar. Sums over all words need a [`Machine`], which
//! can be too large to build. It knows no weights, so a learner builds it once and tries many; a [`Scorer`] adds them.

mod agreement;
mod counter;
mod expected;
mod factor;
mod grammar;
mod layers;
mod lengths;
mod machine;
mod normalizers;
mod ratings;
mod regular_ban;
mod sample;
mod scorer;

pub use agreement::{Pairings, rank_correlation};
pub use counter::{Counter, Violation};
pub use expected::Expected;
pub use grammar::{MAX_WEIGHT, Row, WeightedGrammar};
pub use lengths::Lengths;
pub use machine::Machine;
pub use ratings::{RatingSums, Ratings};
pub use scorer::{ScoreStream, Scorer};
