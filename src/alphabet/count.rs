//! How often an item occurs: a number of tokens, or a rate such as 3.25 in a million.

use serde::{Serialize, Serializer};
use std::fmt;

/// A decimal that is not negative, with up to [`Count::PLACES`] places.
///
/// It is no float, so a sum is exact and does not depend on the order of a file's rows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count {
    units: u128,
}

const UNITS_IN_ONE: u128 = 10_u128.pow(Count::PLACES as u32);

impl Count {
    /// The decimal places that are kept.
    pub const PLACES: usize = 18;
    pub const ZERO: Self = Self { units: 0 };
    pub const ONE: Self = Self { units: UNITS_IN_ONE };

    /// Reads `12`, `3.25`, `.5` or `1e-03`, rounded to the places that are kept.
    /// Gives nothing for other text, and for a number too large to hold or so small that it would become zero.
    pub fn parse(text: &str) -> Option<Self> {
        let (decimal, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().ok()?;
        let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let kept_digits = (whole.len() + Self::PLACES).checked_add_signed(exponent.into())?;
        let mut padded = digits().map(|digit| u128::from(digit - b'0')).chain(std::iter::repeat(0));
        let append = |units: u128, digit| units.checked_mul(10)?.checked_add(digit);
        let truncated = padded.by_ref().take(kept_digits).try_fold(0, append)?;
        let units = truncated.checked_add(u128::from(padded.next()? >= 5))?;
        let is_lost = units == 0 && digits().any(|digit| digit != b'0');
        (!is_lost).then_some(Self { units })
    }

    /// The count times ten to the power [`Count::PLACES`].
    pub fn units(self) -> u128 {
        self.units
    }

    /// The count as a whole number, if it is one.
    pub fn as_whole(self) -> Option<u64> {
        let whole = u64::try_from(self.units / UNITS_IN_ONE).ok()?;
        self.units.is_multiple_of(UNITS_IN_ONE).then_some(whole)
    }

    pub fn to_f64(self) -> f64 {
        (self.units / UNITS_IN_ONE) as f64 + (self.units % UNITS_IN_ONE) as f64 / UNITS_IN_ONE as f64
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(whole: u64) -> Self {
        Self { units: u128::from(whole) * UNITS_IN_ONE }
    }
}

/// A sum stops at the largest count, which is above 10²⁰.
impl std::ops::AddAssign for Count {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.units = self.units.saturating_add(other.units);
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, fraction) = (self.units / UNITS_IN_ONE, self.units % UNITS_IN_ONE);
        if fraction == 0 {
            return write!(f, "{whole}");
        }
        let fraction = format!("{fraction:0places$}", places = Self::PLACES);
        write!(f, "{whole}.{}", fraction.trim_end_matches('0'))
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A JSON number with every digit.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: serde_json::Number = self.to_string().parse().map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}
