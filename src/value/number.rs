//! Exact numbers: integers of any size, and decimals.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;

/// `digits` divided by ten to the power `places`, with no zero at the end of a fraction.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    digits: BigInt,
    places: usize,
}

impl Number {
    pub fn whole(value: impl Into<BigInt>) -> Self {
        Self::decimal(value, 0)
    }

    /// `digits` with a point before the last `places` of them.
    pub fn decimal(digits: impl Into<BigInt>, mut places: usize) -> Self {
        let mut digits = digits.into();
        while places > 0 && (&digits % 10_u8).is_zero() {
            digits /= 10_u8;
            places -= 1;
        }
        Self { digits, places }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let fraction = fraction.trim_end_matches('0');
        Some(Self { digits: format!("{whole}{fraction}").parse().ok()?, places: fraction.len() })
    }

    /// The shortest decimal that reads back as this float, which must be finite.
    pub fn of_float(value: f64) -> Self {
        Self::parse(&value.to_string()).unwrap_or_else(|| Self::whole(0))
    }

    /// A finite float, rounded to so many places.
    pub fn rounded(value: f64, places: usize) -> Self {
        Self::parse(&format!("{value:.places$}")).unwrap_or_else(|| Self::whole(0))
    }

    /// A finite float, rounded to so many digits.
    pub fn significant(value: f64, digits: usize) -> Self {
        let places = digits.saturating_sub(1);
        Self::of_float(format!("{value:.places$e}").parse().unwrap_or(value))
    }

    /// The nearest float, which is infinite for a huge number.
    pub fn to_float(&self) -> f64 {
        self.to_string().parse().unwrap_or_default()
    }

    #[must_use]
    pub fn times(&self, count: u64) -> Self {
        Self::decimal(&self.digits * count, self.places)
    }

    /// The number as a count, if it is whole and not negative. A huge one becomes the largest count.
    pub fn as_count(&self) -> Option<u64> {
        (self.places == 0 && !self.digits.is_negative()).then(|| self.digits.to_u64().unwrap_or(u64::MAX))
    }

    fn scaled_for(&self, other: &Self) -> BigInt {
        &self.digits * num_traits::pow(BigInt::from(10), other.places.saturating_sub(self.places))
    }

    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        Self::decimal(self.scaled_for(other) + other.scaled_for(self), self.places.max(other.places))
    }

    #[must_use]
    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Self { digits: -&other.digits, places: other.places })
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        self.scaled_for(other).cmp(&other.scaled_for(self))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A JSON number with every digit.
impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: serde_json::Number = self.to_string().parse().map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.digits.magnitude().to_string();
        let digits = "0".repeat((self.places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - self.places);
        let sign = if self.digits.is_negative() { "-" } else { "" };
        write!(f, "{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." })
    }
}
