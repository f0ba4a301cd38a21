//! The kinds of weight that can be summed over paths.

use num_bigint::BigUint;
use num_traits::One;
use std::num::Saturating;

/// Weights with a sum, which joins alternative paths, and a product, which joins the arcs of one path.
///
/// The laws, for all a, b and c:
/// - The sum is associative and commutative, and `0 + a = a`.
/// - The product is associative, `1·a = a·1 = a`, and `0·a = a·0 = 0`.
/// - The product distributes: `a·(b + c) = a·b + a·c`, and `(a + b)·c = a·c + b·c`.
///
/// Distribution is what lets paths that meet in a state be added up there, so that exponentially many cost one pass
/// over the arcs. `f64` obeys the laws up to rounding.
pub trait Semiring: Clone {
    /// The sum over no paths.
    fn zero() -> Self;

    /// The weight of the path of no arcs.
    fn one() -> Self;

    /// Adds `left·right`. It is one operation so that large numbers need not be copied.
    fn add_product(&mut self, left: &Self, right: &Self);
}

/// Probabilities and expected counts.
impl Semiring for f64 {
    fn zero() -> Self {
        0.0
    }

    fn one() -> Self {
        1.0
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        *self += left * right;
    }
}

/// Exact counts.
impl Semiring for BigUint {
    fn zero() -> Self {
        Self::ZERO
    }

    fn one() -> Self {
        Self::from(1_u8)
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        if left.is_one() {
            *self += right;
        } else {
            *self += left * right;
        }
    }
}

/// Counts that are only compared with a limit.
impl Semiring for Saturating<u64> {
    fn zero() -> Self {
        Self(0)
    }

    fn one() -> Self {
        Self(1)
    }

    #[inline]
    fn add_product(&mut self, left: &Self, right: &Self) {
        *self += *left * *right;
    }
}
