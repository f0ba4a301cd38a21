//! The values that a rule's variables can still take at one place in a word.

use super::parts::{Term, Variable};
use crate::alphabet::{Alphabet, Sign};

/// A binding has two bits for each variable, in one machine word.
pub const MAX_VARIABLES: usize = u64::BITS as usize / 2;

/// For the variable with number i, bit 2i says that it can be `+`, and bit 2i + 1 that it can be `-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding(u64);

impl Binding {
    /// A match that says nothing about any variable.
    pub const FREE: Self = Self(u64::MAX);
    pub const NO_MATCH: Self = Self(0);

    #[inline]
    pub fn is_match(self) -> bool {
        self != Self::NO_MATCH
    }

    /// The values that both allow. It is no match if that leaves some variable without one.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
        let both = self.0 & other.0;
        let can_be_plus = both & EVEN_BITS;
        let can_be_minus = (both >> 1) & EVEN_BITS;
        let all_have_a_value = (can_be_plus | can_be_minus) == EVEN_BITS;
        if all_have_a_value { Self(both) } else { Self::NO_MATCH }
    }
}

/// The Greek letters of a rule. Their order gives the variables their numbers.
#[derive(Clone, Debug)]
pub struct VariableLetters(pub Vec<char>);

impl VariableLetters {
    /// Whether the feature that `variable` stands before can have this sign.
    pub fn allows(&self, binding: Binding, variable: Variable, sign: Sign) -> bool {
        binding.0 & self.bit(variable, sign) != 0
    }

    /// For each symbol, the binding with which it matches a term.
    pub fn bindings_of(&self, term: &Term, alphabet: &Alphabet) -> Vec<Binding> {
        let mut bindings = vec![Binding::NO_MATCH; alphabet.len()];
        for symbol in term.slot.symbols().iter() {
            let mut binding = Binding::FREE;
            for &variable in &term.variables {
                let is_lacking = |sign: &Sign| !alphabet.having(variable.feature.with(*sign)).contains(symbol);
                for sign in Sign::BOTH.into_iter().filter(is_lacking) {
                    let all_but_this = Binding(!self.bit(variable, sign));
                    binding = binding.meet(all_but_this);
                }
            }
            bindings[symbol.index()] = binding;
        }
        bindings
    }

    /// The bit that stays set while `variable`'s feature can have `sign`.
    fn bit(&self, variable: Variable, sign: Sign) -> u64 {
        let number = self.0.iter().position(|&letter| letter == variable.letter).unwrap_or(0);
        let letter_is_minus = (sign == Sign::Minus) != variable.opposite;
        1 << (2 * number + usize::from(letter_is_minus))
    }
}
