//! The words that the search reads, as one run of columns.

use crate::alphabet::{Corpus, Count, Entry};
use crate::bits;
use crate::learn::inventory::{EDGE, Inventory, Mask};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The search reads at most this many symbols. A gap too small to show in them is not worth a line of a grammar.
const MAX_SYMBOLS_READ: usize = 400_000;

/// The share of new words that a ban on the unused symbols may be expected to reject.
const NEW_SYMBOL_RISK: f32 = 0.005;

pub const MAX_DEPTH: usize = 63;

pub struct Sample {
    /// Each word's columns, then the boundary.
    pub columns: Vec<u16>,
    /// How much the word of each position counts.
    pub weights: Vec<f32>,
    /// How far into its word each position is, up to [`MAX_DEPTH`].
    pub depths: Vec<u8>,
    pub words: usize,
    /// The number of columns.
    pub width: usize,
    pub vowels: Mask,
    /// The boundary is among them.
    pub every_column: Mask,
}

impl Sample {
    /// A word counts once, and more by the logarithm of how much commoner it is than the rarest.
    pub fn new(corpus: &Corpus, inventory: &Inventory) -> Self {
        let mut entries: Vec<Entry<'_>> = corpus.well_formed().collect();
        let counts = entries.iter().map(|entry| entry.count);
        let rarest = counts.filter(|&count| count > Count::ZERO).min().unwrap_or(Count::ONE);
        // Sorting first makes the result independent of the file's order.
        entries.sort_unstable_by_key(|entry| entry.word);
        entries.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
        let mut sample = Self {
            columns: Vec::new(),
            weights: Vec::new(),
            depths: Vec::new(),
            words: 0,
            width: inventory.width(),
            vowels: inventory.vowels().clone(),
            every_column: inventory.all().with(EDGE),
        };
        for entry in entries {
            if sample.columns.len() >= MAX_SYMBOLS_READ {
                break;
            }
            sample.columns.extend(entry.word.iter().map(|&symbol| inventory.column(symbol) as u16));
            sample.columns.push(EDGE as u16);
            let times_commoner = entry.count.max(rarest).to_f64() as f32 / rarest.to_f64() as f32;
            sample.weights.resize(sample.columns.len(), 1.0 + times_commoner.ln());
            sample.depths.extend((0..=entry.word.len()).map(|depth| depth.min(MAX_DEPTH) as u8));
            sample.words += 1;
        }
        sample
    }

    /// The blocks of a set of columns.
    #[inline]
    pub fn blocks(&self) -> usize {
        self.every_column.len()
    }

    /// Where set number `index` lies among sets of columns.
    #[inline]
    pub fn span(&self, index: usize) -> std::ops::Range<usize> {
        bits::span(index, self.blocks())
    }

    /// The column before a position.
    #[inline]
    pub fn before(&self, position: usize) -> usize {
        position.checked_sub(1).map_or(EDGE, |previous| usize::from(self.columns[previous]))
    }

    /// The last two columns of the tier before each position. The boundary stands in for missing ones.
    pub fn behind(&self, tier: &Mask) -> impl Iterator<Item = [usize; 2]> {
        self.columns.iter().scan([EDGE; 2], move |behind, &column| {
            let next = match usize::from(column) {
                EDGE => [EDGE; 2],
                column if tier.has(column) => [behind[1], column],
                _ => *behind,
            };
            Some(std::mem::replace(behind, next))
        })
    }

    /// Each word, with its closing boundary.
    pub fn words(&self) -> impl Iterator<Item = &[u16]> {
        self.columns.split_inclusive(|&column| usize::from(column) == EDGE)
    }

    /// Whether a new word is unlikely to bring a new symbol. The symbols seen at most twice estimate how often one does.
    pub fn has_shown_every_symbol(&self) -> bool {
        let mut counts = vec![0.0; self.width];
        self.columns.iter().zip(&self.weights).for_each(|(&column, weight)| counts[usize::from(column)] += weight);
        let scarce = counts.iter().filter(|&&count| count > 0.0 && count <= 2.0).count();
        (1 + scarce) as f32 <= NEW_SYMBOL_RISK * counts[EDGE]
    }
}
