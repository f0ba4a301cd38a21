//! Equation 3 on words, without ever listing a word's underspecified sub-structures.
//!
//! A sub-structure is a *shape* (elements and their order) with a bundle of labels in each *slot*.
//! Symbols that the signature cannot tell apart are one *letter*, and a *gram* is a letter for each
//! slot. The bundles of a sub-structure pick out a *box* of grams, and a word has the sub-structure
//! exactly when one of its grams lies in that box. So bans are the largest boxes that hold no attested
//! gram, and required structures are the smallest boxes that hold a gram of every word.

mod bans;
mod beside;
mod bounded;
mod chain;
mod cover;
mod evidence;
mod frontier;
mod grams;
mod language;
mod letters;
mod listing;
mod profiles;
mod required;
mod sample;
mod shape;
mod skeleton;
mod spelling;
mod tally;
mod unbounded;

use super::{Grammar, Scope};
use crate::alphabet::Symbol;
use crate::automaton::Automaton;
use crate::structure::{Structure, WordSignature};
use crate::{Result, Watch};
use evidence::Evidence;
use language::Language;
use letters::Letters;
use sample::Sample;
use shape::Shape;

/// Words to learn from.
#[derive(Clone, Copy)]
pub(super) enum Words<'a> {
    Listed(&'a [&'a [Symbol]]),
    Language(&'a Automaton),
}

impl Words<'_> {
    /// No word has more symbols than this.
    pub fn longest(self) -> usize {
        match self {
            Self::Listed(words) => words.iter().map(|word| word.len()).max().unwrap_or(0),
            Self::Language(automaton) => language::longest_word(automaton).unwrap_or(usize::MAX),
        }
    }
}

/// What the shapes of a space are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Grammars,
    /// Also the shapes that say no more of a word than another, as `<# .. a>` does.
    Listing,
}

/// What a scope lets a learner see of words, worked out once for any number of samples.
pub(super) struct WordSpace {
    letters: Letters,
    /// Every shape comes after those that it contains.
    shapes: Vec<Shape>,
    /// The limit on labels, if it is below what some letter has.
    bundle: Option<usize>,
}

impl WordSpace {
    /// The space for words of at most `longest` symbols.
    pub fn new(
        signature: &WordSignature,
        scope: &Scope,
        longest: usize,
        purpose: Purpose,
        watch: &Watch,
    ) -> Result<Self> {
        // One slot more than the longest word is banned outright, and so is every larger shape.
        let extent = skeleton::Extent { elements: scope.k, slots: longest.saturating_add(1), purpose };
        let shapes = shape::shapes(signature, scope.shapes, extent, watch)?;
        let letters = Letters::new(signature);
        let bundle = scope.bundle.filter(|&most| most < letters.most_labels());
        Ok(Self { letters, shapes, bundle })
    }

    fn evidence<'a>(&'a self, words: Words<'a>, tolerance: usize) -> Box<dyn Evidence + 'a> {
        match words {
            Words::Listed(words) => Box::new(Sample::new(&self.letters, words, tolerance)),
            Words::Language(automaton) => Box::new(Language::new(&self.letters, automaton)),
        }
    }

    pub fn grammar(&self, words: Words<'_>, tolerance: usize, positive: bool, watch: &Watch) -> Result<Grammar> {
        let evidence = self.evidence(words, tolerance);
        let banned = || bans::bans(self, &*evidence, watch);
        let required = || if positive { required::literals(self, &*evidence, watch) } else { Ok(Vec::new()) };
        let is_large = positive && matches!(words, Words::Listed(words) if words.len() >= sample::WORDS_PER_TASK);
        let (banned, required) = if is_large { rayon::join(banned, required) } else { (banned(), required()) };
        Ok(Grammar { banned: banned?, required: required? })
    }

    pub fn substructures(&self, words: Words<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        listing::permitted(self, &*self.evidence(words, 0), watch)
    }

    pub fn substructures_within(&self, structures: &[&Structure], watch: &Watch) -> Result<Vec<Structure>> {
        listing::within(self, structures, watch)
    }

    pub fn common(&self, words: Words<'_>, watch: &Watch) -> Result<Vec<Structure>> {
        listing::required(self, &*self.evidence(words, 0), watch)
    }

    /// Words of the language that between them have every set of sub-structures that a word of it has.
    pub fn representatives(&self, automaton: &Automaton, watch: &Watch) -> Result<Vec<Vec<Symbol>>> {
        profiles::representatives(self, automaton, watch)
    }

    /// Each symbol whose labels are all among another's, with those others.
    pub fn inseparable(&self) -> Vec<super::Inseparable> {
        self.letters.inseparable()
    }
}
