//! What a learned machine writes for one symbol of the output.

use crate::alphabet::{Alphabet, Feature, Sign, Symbol};

/// The symbol's number or, in the machine for a feature, a bit for each sign that the symbol has.
/// So lacking the feature is a third value, and a contour a fourth.
pub type Value = u16;

fn bit_of(sign: Sign) -> Value {
    1 << sign as u16
}

/// A symbol's value for a feature, or with None its value as a whole.
pub(crate) fn value_of(alphabet: &Alphabet, feature: Option<Feature>, symbol: Symbol) -> Value {
    let Some(feature) = feature else { return symbol.0 };
    let has = |sign: &Sign| alphabet.having(feature.with(*sign)).contains(symbol);
    Sign::BOTH.into_iter().filter(has).map(bit_of).sum()
}

/// The signs in a feature's value.
pub fn signs_of(value: Value) -> impl Iterator<Item = Sign> {
    Sign::BOTH.into_iter().filter(move |&sign| value & bit_of(sign) != 0)
}
