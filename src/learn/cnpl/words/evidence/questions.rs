//! All that the learner asks of its data.

use crate::formula::ShortChain;
use crate::learn::cnpl::words::grams::Rows;
use crate::learn::cnpl::words::letters::Letter;
use crate::learn::cnpl::words::shapes::{Layout, Shape};
use crate::{Error, Limit, Result, Watch};

pub trait Evidence: Sync {
    fn tolerance(&self) -> usize;

    /// No word has more letters than this.
    fn longest_word(&self) -> usize;

    /// Whether more words than the tolerance have no letters.
    fn has_empty_word(&self) -> bool;

    /// The grams that the words have in a layout. The bans are found from these.
    fn grams_in(&self, layout: &Layout, watch: &Watch) -> Result<FoundGrams>;

    /// Short words that match none of the chains, one more than the tolerance; None if there are not so many.
    /// The requirements are found from these.
    fn words_lacking(&self, chains: &[ShortChain], watch: &Watch) -> Result<Option<Vec<Vec<Letter>>>>;

    /// Whether the data have a shape that has no slots. Every word has one, unless it is `<# #>`.
    fn has_slotless(&self, shape: &Shape) -> bool {
        self.has_empty_word() || shape.orderings.iter().any(|ordering| !ordering.layout.begins_word)
    }
}

pub struct FoundGrams {
    pub frequent: Rows,
    /// A gram may come here several times, with different words, and so prove frequent after all.
    pub rare: Vec<RareGram>,
}

pub struct RareGram {
    pub gram: Vec<Letter>,
    /// The numbers of the words that have it.
    pub words: Vec<usize>,
}

pub fn too_many_grams(watch: &Watch) -> Error {
    watch.refusal(Limit::Items, "collecting the attested sequences", "use a smaller `k` or a tier")
}
