//! The classes among which a learner chooses for one position, and the choice that pays best.

use super::choice::Choice;
use super::mask::{EDGE, Mask};
use crate::bits;
use rustc_hash::FxHashSet;

/// What each further label costs beyond the choice among the bundles of that length.
const LABEL_COST: f32 = 0.7;
/// Vowels and consonants are named far more often than any other class, and so cost this much less.
const MAJOR_CLASS_DISCOUNT: f32 = 1.0;

/// The choices for a position on one tier.
pub struct Menu {
    /// Shortest first, beginning with the whole tier.
    choices: Vec<Choice>,
    edge: Choice,
    tier: Mask,
    lists: bool,
}

impl Menu {
    /// `classes` come shortest first, and the `major` ones are the vowels and the consonants.
    pub(super) fn new(classes: &[Choice], tier: &Mask, major: [&Mask; 2], listing: bool) -> Self {
        let mut on_tier: Vec<u64> = Vec::with_capacity(classes.len() * tier.len());
        for class in classes {
            on_tier.extend(class.mask.iter().zip(tier.iter()).map(|(class, tier)| class & tier));
        }
        let mut known = FxHashSet::default();
        let mut choices = Vec::new();
        for (class, members) in classes.iter().zip(on_tier.chunks_exact(tier.len())) {
            if !bits::is_empty(members) && known.insert(members) {
                choices.push(Choice { mask: members.into(), ..*class });
            }
        }
        let mut rivals = 1;
        for equals in choices.chunk_by_mut(|a, b| a.length == b.length) {
            rivals += equals.len();
            equals.iter_mut().for_each(|it| it.cost = (rivals as f32).ln() + LABEL_COST * it.length as f32);
        }
        choices
            .iter_mut()
            .skip(1)
            .filter(|it| major.contains(&&it.mask))
            .for_each(|it| it.cost -= MAJOR_CLASS_DISCOUNT);
        choices.sort_by(|a, b| a.length.cmp(&b.length).then(a.cost.total_cmp(&b.cost)));
        let boundary = tier.those(|_| false).with(EDGE);
        let edge = Choice { length: 0, ..Choice::listed(boundary, std::f32::consts::LN_2) };
        Self { choices, edge, tier: tier.clone(), lists: listing && !tier.is_empty() }
    }

    pub fn edge(&self) -> Choice {
        self.edge.clone()
    }

    pub fn tier(&self) -> &Mask {
        &self.tier
    }

    /// Whether any set of symbols may be written out.
    pub fn lists(&self) -> bool {
        self.lists
    }

    /// The choices of at most `length` labels.
    pub fn up_to(&self, length: usize) -> &[Choice] {
        &self.choices[..self.choices.partition_point(|choice| choice.length <= length)]
    }

    /// The same without the whole tier.
    pub fn parts(&self, length: usize) -> &[Choice] {
        self.up_to(length).get(1..).unwrap_or_default()
    }

    /// The cheapest name for exactly these columns.
    pub fn naming(&self, mask: &Mask) -> Choice {
        self.choices.iter().find(|choice| choice.mask == *mask).cloned().unwrap_or_else(|| self.listing(mask.clone()))
    }

    /// A list costs the choice of its size and members, and a little for each symbol to be read.
    fn listing(&self, mask: Mask) -> Choice {
        let (all, size) = (self.tier.count(), mask.count());
        let written = size.min(all - size);
        let members: f32 = (0..written).map(|taken| ((all - taken) as f32 / (taken + 1) as f32).ln()).sum();
        let cost = (all as f32).ln() + members + LABEL_COST * (written + 1) as f32;
        Choice { length: written.max(2), ..Choice::listed(mask, cost) }
    }

    /// The choice whose columns' worth most exceeds its cost, and by how much.
    pub fn best(&self, worth: &[f32], edge_allowed: bool) -> (Choice, f32) {
        let edge = (&self.edge, if edge_allowed { worth[EDGE] - self.edge.cost } else { f32::NEG_INFINITY });
        let sums = NibbleSums::new(worth);
        let mut best = self.best_class(worth, &sums, edge);
        if self.lists {
            // List the symbols that pay for their place, or all but those whose removal does.
            for floor in [LABEL_COST, 0.0, -LABEL_COST] {
                let pays = |&column: &usize| worth[column] > floor;
                if self.tier.columns().filter(pays).nth(1).is_some() {
                    let list = self.listing(self.tier.those(|column| pays(&column)));
                    let score = sums.of(list.mask.iter().copied()) - list.cost;
                    if score > best.1 {
                        best = (list, score);
                    }
                }
            }
        }
        best
    }

    fn best_class<'a>(&'a self, worth: &[f32], sums: &NibbleSums, mut best: (&'a Choice, f32)) -> (Choice, f32) {
        let mut gainful = vec![0; self.tier.len()];
        let mut most = 0.0;
        for column in self.tier.columns().filter(|&column| worth[column] > 0.0) {
            bits::insert(&mut gainful, column);
            most += worth[column];
        }
        for choice in &self.choices {
            if most - choice.cost + MAJOR_CLASS_DISCOUNT <= best.1 {
                break;
            }
            if bits::meets(&choice.mask, &gainful) || choice.length == 0 {
                let score = sums.of(choice.mask.iter().copied()) - choice.cost;
                if score > best.1 {
                    best = (choice, score);
                }
            }
        }
        (best.0.clone(), best.1)
    }
}

/// Adds up the values of any set of columns, four columns at a time.
struct NibbleSums {
    /// For each half of each byte of a mask, the sum for each way to set its bits.
    by_byte: Vec<[[f32; 16]; 2]>,
}

impl NibbleSums {
    pub fn new(values: &[f32]) -> Self {
        let mut by_byte = vec![[[0.0; 16]; 2]; values.len().div_ceil(8)];
        for (sums, values) in by_byte.as_flattened_mut().iter_mut().zip(values.chunks(4)) {
            for bits in 1..16_usize {
                sums[bits] = sums[bits & (bits - 1)] + values.get(bits.trailing_zeros() as usize).unwrap_or(&0.0);
            }
        }
        Self { by_byte }
    }

    /// The sum for the set with these blocks.
    #[inline]
    pub fn of(&self, blocks: impl Iterator<Item = u64>) -> f32 {
        let mut total = 0.0;
        for (by_byte, block) in self.by_byte.chunks(8).zip(blocks) {
            for ([low, high], byte) in by_byte.iter().zip(block.to_le_bytes()) {
                total += low[usize::from(byte & 15)] + high[usize::from(byte >> 4)];
            }
        }
        total
    }
}
