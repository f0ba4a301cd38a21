//! What a scope lets a learner see of words, worked out once for any number of samples.

use super::letters::Letters;
use super::shapes::{self, Bounds, Shape};
use crate::learn::cnpl::scope::{Purpose, Scope};
use crate::structure::WordSignature;
use crate::{Result, Watch};

pub struct WordSpace {
    pub letters: Letters,
    /// Every shape comes after those that it contains, so the first is the single slot `<[]>`.
    pub shapes: Vec<Shape>,
    /// The most labels in a bundle; None if no letter has more than the scope allows.
    pub longest_bundle: Option<usize>,
}

impl WordSpace {
    /// The space for words of at most `longest_word` symbols.
    pub fn new(
        signature: &WordSignature,
        scope: &Scope,
        longest_word: usize,
        purpose: Purpose,
        watch: &Watch,
    ) -> Result<Self> {
        // One slot more than the longest word is banned outright, and so is every larger shape.
        let bounds = Bounds { elements: scope.k, slots: longest_word.saturating_add(1), purpose };
        let shapes = shapes::list(signature, scope.shapes, bounds, watch)?;
        let letters = Letters::new(signature);
        let longest_bundle = scope.bundle.filter(|&most| most < letters.most_labels());
        Ok(Self { letters, shapes, longest_bundle })
    }
}
