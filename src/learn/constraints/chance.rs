//! The model of chance: how likely each symbol is at each position of the real words, given the bans so far.

use super::sample::{MAX_DEPTH, Sample};
use crate::bits;
use crate::learn::inventory::{EDGE, NibbleSums};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Counts added to both sides of each ratio in fitting, so that an unseen pair stays possible.
const SMOOTHING: f32 = 2.0;
const FITTING_PASSES: usize = 4;

/// How much the model knows. Each kind of ban must beat everything simpler than itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knowledge {
    /// How long words are, and how common each symbol is.
    Symbols,
    /// Also how common it is next to a vowel, a consonant or the boundary.
    Syllables,
    /// Also how common each pair of neighbours is.
    Pairs,
}

/// All that the chances at a position depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Setting<'a> {
    before: u16,
    depth: u8,
    banned: &'a [u64],
}

pub struct Chance {
    pub knowledge: Knowledge,
    width: usize,
    /// The odds of each column after each column, before any is banned.
    odds: Vec<f32>,
    /// The same added up, without the boundary.
    sums: Vec<NibbleSums>,
    /// What the odds of the word's end are multiplied by at each depth.
    endings: [f32; MAX_DEPTH + 1],
    /// How often each column follows each column.
    observed: Vec<f32>,
    /// The chance of each column in each setting.
    rows: Vec<f32>,
    /// None where the word already breaks a ban, so that no exception is charged twice.
    row_of: Vec<Option<u32>>,
}

impl Chance {
    /// Fits the odds to the words by iterative scaling, with some columns `banned` at each position.
    pub fn fit(sample: &Sample, banned: &[u64], knowledge: Knowledge) -> Self {
        let width = sample.width;
        let mut settings = IndexMap::<Setting<'_>, f32, FxBuildHasher>::default();
        let (mut observed, mut ends) = (vec![0.0; width * width], [0.0; MAX_DEPTH + 1]);
        let banned = banned.chunks_exact(sample.blocks());
        let row_of = sample.columns.iter().zip(banned).enumerate().map(|(position, (&actual, banned))| {
            let (before, depth, weight) = (sample.before(position), sample.depths[position], sample.weights[position]);
            (!bits::contains(banned, usize::from(actual))).then(|| {
                observed[before * width + usize::from(actual)] += weight;
                ends[usize::from(depth)] += if usize::from(actual) == EDGE { weight } else { 0.0 };
                let entry = settings.entry(Setting { before: before as u16, depth, banned });
                let row = entry.index() as u32;
                *entry.or_default() += weight;
                row
            })
        });
        let row_of = row_of.collect();
        let (odds, endings, rows) = (vec![1.0; width * width], [1.0; _], vec![0.0; settings.len() * width]);
        let mut chance = Self { knowledge, width, odds, sums: Vec::new(), endings, observed, rows, row_of };
        let kind = |column| if column == EDGE { 0 } else { 1 + usize::from(sample.vowels.has(column)) };
        let mut scale = |groupings: &[&dyn Fn(usize, usize) -> usize]| {
            for group in groupings.iter().cycle().take(FITTING_PASSES * groupings.len()) {
                chance.scale(&settings, &ends, group);
            }
        };
        scale(&[&|_, next| next]);
        if knowledge >= Knowledge::Syllables {
            scale(&[&|before, next| 3 * before + kind(next), &|before, next| 3 * next + kind(before)]);
        }
        if knowledge >= Knowledge::Pairs {
            scale(&[&|before, next| before * width + next]);
        }
        chance.fill_rows(settings.keys());
        chance.sums = chance.odds.chunks(width).map(|odds| NibbleSums::new(&[&[0.0], &odds[1..]].concat())).collect();
        chance
    }

    fn fill_rows<'a>(&mut self, settings: impl Iterator<Item = &'a Setting<'a>>) {
        for (row, setting) in self.rows.chunks_mut(self.width).zip(settings) {
            row.copy_from_slice(&self.odds[usize::from(setting.before) * self.width..][..self.width]);
            row[EDGE] *= self.endings[usize::from(setting.depth)];
            bits::members(setting.banned).for_each(|column| row[column] = 0.0);
            let total: f32 = row.iter().sum();
            row.iter_mut().for_each(|odds| *odds /= total);
        }
    }

    /// Moves the odds so that each group of pairs, and each length of word, is expected as often as it is observed.
    fn scale(
        &mut self,
        settings: &IndexMap<Setting<'_>, f32, FxBuildHasher>,
        ends: &[f32],
        group: impl Fn(usize, usize) -> usize,
    ) {
        let width = self.width;
        self.fill_rows(settings.keys());
        let (mut expected, mut expected_ends) = (vec![0.0; width * width], [0.0; MAX_DEPTH + 1]);
        for (row, (setting, weight)) in self.rows.chunks(width).zip(settings) {
            let sums = expected[usize::from(setting.before) * width..].iter_mut();
            sums.zip(row).for_each(|(sum, chance)| *sum += weight * chance);
            expected_ends[usize::from(setting.depth)] += weight * row[EDGE];
        }
        let mut totals = vec![(SMOOTHING, SMOOTHING); width * width.max(3)];
        for (pair, (observed, expected)) in self.observed.iter().zip(expected).enumerate() {
            let total = &mut totals[group(pair / width, pair % width)];
            *total = (total.0 + observed, total.1 + expected);
        }
        for (pair, odds) in self.odds.iter_mut().enumerate() {
            let (observed, expected) = totals[group(pair / width, pair % width)];
            *odds *= observed / expected;
        }
        // The pairs have just corrected how many ends there are in all, which leaves only their spread.
        let corrected = (ends.iter().sum::<f32>() + SMOOTHING) / (expected_ends.iter().sum::<f32>() + SMOOTHING);
        for ((ending, observed), expected) in self.endings.iter_mut().zip(ends).zip(expected_ends) {
            *ending *= (observed + SMOOTHING) / (corrected * expected + SMOOTHING);
        }
    }

    /// The chance of each column at a position, under the bans with which the model was fitted.
    #[inline]
    pub fn at(&self, position: usize) -> Option<&[f32]> {
        self.row_of[position].map(|row| &self.rows[row as usize * self.width..][..self.width])
    }

    /// The odds that a column stands at a position, if none is banned.
    #[inline]
    pub fn odds_of(&self, sample: &Sample, position: usize, column: usize) -> f32 {
        let odds = self.odds[sample.before(position) * self.width + column];
        if column == EDGE { odds * self.endings[usize::from(sample.depths[position])] } else { odds }
    }

    /// The same added up for those of the `columns` that are not `excluded`.
    #[inline]
    pub fn odds(&self, sample: &Sample, position: usize, columns: &[u64], excluded: &[u64]) -> f32 {
        let may_end = bits::contains(columns, EDGE) && !bits::contains(excluded, EDGE);
        let blocks = columns.iter().zip(excluded).map(|(columns, excluded)| columns & !excluded);
        self.sums[sample.before(position)].of(blocks) + if may_end { self.odds_of(sample, position, EDGE) } else { 0.0 }
    }

    /// How often one of the columns `next` follows the column `before`.
    pub fn observed(&self, before: usize, next: &[u64]) -> f32 {
        bits::members(next).map(|next| self.observed[before * self.width + next]).sum()
    }
}
