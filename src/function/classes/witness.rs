//! Words that show that a function is not in a class. They are in written order, whichever way the class reads.

use crate::alphabet::{Alphabet, Symbol};
use crate::automaton::classes::Pumped;

/// Not subsequential: two inputs that differ only in a short end, whose outputs part ever earlier as n grows.
/// No machine could hold back that much. From the right, it is the start of the inputs that differs.
#[derive(Clone, Debug)]
pub struct Drift {
    pub inputs: [Pumped; 2],
    pub outputs: [Pumped; 2],
}

impl Drift {
    pub(super) fn reversed(&self) -> Self {
        Self {
            inputs: self.inputs.each_ref().map(Pumped::reversed),
            outputs: self.outputs.each_ref().map(Pumped::reversed),
        }
    }

    /// What the function does, as words that follow "it".
    pub fn describe(&self, alphabet: &Alphabet) -> String {
        let [one, other] = [0, 1].map(|side| {
            format!("\"{}\" to \"{}\"", self.inputs[side].spell(alphabet), self.outputs[side].spell(alphabet))
        });
        format!("maps {one} but {other}, for every n")
    }
}

/// Not strictly local: two beginnings that leave the same in memory, but that the function goes on to treat differently.
#[derive(Clone, Debug)]
pub struct Confusion {
    /// The two beginnings. From the right, they are ends of words.
    pub inputs: [Pumped; 2],
    /// What is certain of the output after each.
    pub outputs: [Pumped; 2],
    /// The symbols that both tracks repeat. If there are none, the tracks are equal, or alike enough for one k.
    /// Otherwise the tracks end in the same n symbols, on any tier that has one of these.
    pub repeated: Vec<Symbol>,
    /// The rest of the word.
    pub rest: Vec<Symbol>,
    /// What the rest adds to each output; `None` if the whole word has no output.
    pub added: [Option<Vec<Symbol>>; 2],
}

impl Confusion {
    pub(super) fn reversed(&self) -> Self {
        let backwards = |word: &Vec<Symbol>| word.iter().rev().copied().collect();
        Self {
            inputs: self.inputs.each_ref().map(Pumped::reversed),
            outputs: self.outputs.each_ref().map(Pumped::reversed),
            repeated: self.repeated.clone(),
            rest: backwards(&self.rest),
            added: self.added.each_ref().map(|added| added.as_ref().map(backwards)),
        }
    }
}
