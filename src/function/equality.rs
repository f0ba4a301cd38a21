//! Whether two functions are equal, and if not, the first word that shows it.

use super::no_output::NoOutput;
use super::sequence::Function;
use crate::alphabet::{Alphabet, Symbol};
use crate::{Error, Result, Watch};

/// The share of the limits within which comparing the machines is quicker than trying words.
const SHARE_FOR_SMALL_MACHINES: f64 = 0.002;
/// How many symbols of short words are tried one by one before two large machines are compared.
const SHORT_WORD_SYMBOLS: usize = 25_000;

impl Function {
    /// The shortest input, and of those the first in alphabet order, that tells two functions apart.
    /// No output equals only no output.
    pub fn first_difference(&self, other: &Self, watch: &Watch) -> Result<Option<Vec<Symbol>>> {
        self.alphabet().expect_same_symbols(other.alphabet())?;
        if self.is_optional() || other.is_optional() {
            return Err(Error::new("functions with an optional rule cannot be compared over all words")
                .with_help("compare their outputs for some words, as in `f(words) == g(words)`"));
        }
        let compare = |watch: &Watch| self.transducer(watch)?.first_difference(&*other.transducer(watch)?, watch);
        if let Ok(difference) = watch.attempt(SHARE_FOR_SMALL_MACHINES, compare)? {
            return Ok(difference);
        }
        // The machines are large, but functions that differ mostly do so on a short word.
        match self.short_difference(other, watch)? {
            Some(word) => Ok(Some(word)),
            None => compare(watch),
        }
    }

    /// Applies both functions to the first words in order.
    fn short_difference(&self, other: &Self, watch: &Watch) -> Result<Option<Vec<Symbol>>> {
        let mut word = Vec::new();
        let mut symbols_tried = 0;
        while symbols_tried < SHORT_WORD_SYMBOLS {
            watch.check()?;
            let output = self.apply(&word);
            if output.as_ref().ok() != other.apply(&word).as_ref().ok() {
                return Ok(Some(word));
            }
            symbols_tried += match output {
                Ok(output) => 1 + output.len(),
                Err(NoOutput::TooLong) => break,
                Err(_) => 1 + word.len(),
            };
            advance_in_order(&mut word, self.alphabet());
        }
        Ok(None)
    }
}

/// Makes a word the next one, by length and then in alphabet order, as an odometer would.
fn advance_in_order(word: &mut Vec<Symbol>, alphabet: &Alphabet) {
    let symbols = alphabet.symbols();
    for place in word.iter_mut().rev() {
        if let Some(&next) = symbols.get(alphabet.rank(*place) + 1) {
            *place = next;
            return;
        }
        *place = symbols[0];
    }
    word.extend(symbols.first());
}
