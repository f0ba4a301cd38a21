//! The one score: what a constraint adds to the log-likelihood of the words, less the length of its description.
//!
//! If a model expects E violations and the words have O, a new constraint of weight w adds about
//! `E·(1 − exp(−w)) − O·w`. At the best weight, `ln(E/O)`, that is `O·ln(O/E) − O + E`. A ban cannot choose its
//! weight: it saves all of E, and pays a fixed charge for each exception.

/// Added to both counts in guessing a weight, so that a count of none gives a finite one.
const SMOOTHING: f32 = 0.5;

/// How many expected violations of a ban each exception cancels.
const CHARGE: f32 = 20.0;
const LOOSE_CHARGE: f32 = 4.0;
/// Exceptions are a pattern if one sequence of symbols has this many, and this share of those expected.
const LEAST_PATTERN: f32 = 3.0;
const PATTERN_RATIO: f32 = 0.1;
const PATTERN_FACTOR: f32 = 4.0;
/// What each nat of a weighted constraint's description costs. Many descriptions say nearly the same, so it pays less
/// than its length. A lower price gains little on held-out words, and makes a grammar much longer.
const WEIGHT_PRICE: f32 = 0.7;

/// The terms on which a constraint is admitted.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It gets the weight that fits, which may be a reward.
    Weighted,
    /// It rejects words. Lexicons are full of rare but lawful clusters and shapes, so it must be nearly clean.
    Ban,
    /// A ban on two classes at a distance. These hold within morphemes, so compounds and loans break them more freely.
    LooseBan,
}

/// What one observed and one expected violation each add to the likelihood.
#[derive(Clone, Copy)]
pub struct Rates {
    pub observed: f32,
    pub expected: f32,
}

impl Rates {
    #[inline]
    pub fn gain(self, observed: f32, expected: f32) -> f32 {
        self.observed * observed + self.expected * expected
    }
}

/// The factor by which a constraint should change the expected count.
#[inline]
pub fn ratio(observed: f32, expected: f32) -> f32 {
    (observed + SMOOTHING) / (expected + SMOOTHING)
}

/// What the violations in one cell count as against a strict ban. Exceptions that form a pattern, such as the few
/// consonants that may end a word, are lawful, and count several times.
#[inline]
pub fn as_exceptions(observed: f32, expected: f32) -> f32 {
    let is_pattern = observed >= LEAST_PATTERN && observed > PATTERN_RATIO * expected;
    if is_pattern { PATTERN_FACTOR * observed } else { observed }
}

impl Role {
    pub fn is_ban(self) -> bool {
        self != Self::Weighted
    }

    #[inline]
    pub fn rates(self, observed: f32, expected: f32) -> Rates {
        match self {
            Self::Weighted => {
                let ratio = ratio(observed, expected);
                Rates { observed: ratio.ln(), expected: 1.0 - ratio }
            }
            Self::Ban => Rates { observed: -CHARGE, expected: 1.0 },
            Self::LooseBan => Rates { observed: -LOOSE_CHARGE, expected: 1.0 },
        }
    }

    #[inline]
    pub fn gain(self, observed: f32, expected: f32) -> f32 {
        self.rates(observed, expected).gain(observed, expected)
    }

    /// What each nat of a description costs. A wrong ban does far more harm than a wrong weight, so it needs a margin
    /// for all that the model does not know, which is the more the more slots it has.
    pub fn price(self, slots: usize) -> f32 {
        if self.is_ban() { slots.max(2) as f32 } else { WEIGHT_PRICE }
    }
}
