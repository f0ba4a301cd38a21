//! Weighing a ban: what it explains, beside the bans so far, against its exceptions and its length.

use super::ban::Ban;
use super::chance::{Chance, Knowledge};
use super::gaps::{Counting, Gaps};
use super::sample::Sample;
use crate::bits;
use crate::learn::inventory::Menu;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

/// How many times rarer exceptions must be in one part of a ban to show that the others form a pattern.
const CLEANER: f32 = 100.0;
/// The log-odds, after paying for that part's description, that count as showing it.
const SIGNIFICANT: f32 = 3.0;
/// What breaking up such a pattern costs, in ordinary exceptions: more than any ban can afford.
const PATTERN_WEIGHT: f32 = 100.0;
/// Words of one length are too many to be noise if this share of the symbols, or two, could spell no more.
const DENSE: f32 = 1.0 / 3.0;
/// The dispersion is measured only with this many triples that are expected at least twice.
const LEAST_TRIPLES: usize = 20;
/// The median squared residual of independent counts.
const CHI_SQUARE_MEDIAN: f32 = 0.455;
/// The most that a ban's context is taken to account for of the pairs that it bans.
const MAX_SHARE: f32 = 0.9;

pub struct Model<'a> {
    pub sample: &'a Sample,
    pub chance: Chance,
    /// How many observations are worth one independent observation.
    pub dispersion: f32,
    /// How many exceptions it counts as to ban what stands at each position.
    pub dearness: Vec<f32>,
    /// At each position, the columns that some ban excludes, and those that several do.
    banned: Vec<u64>,
    banned_twice: Vec<u64>,
    /// At each position, the odds of the columns that no ban excludes; worked out when they are first needed.
    open_odds: OnceLock<Vec<f32>>,
}

impl<'a> Model<'a> {
    pub fn new(sample: &'a Sample) -> Self {
        let nothing = vec![0; sample.columns.len() * sample.blocks()];
        let (chance, dearness) = (Chance::fit(sample, &nothing, Knowledge::Pairs), vec![1.0; sample.columns.len()]);
        let mut model = Self {
            sample,
            chance,
            dispersion: 1.0,
            dearness,
            banned: nothing.clone(),
            banned_twice: nothing,
            open_odds: OnceLock::new(),
        };
        model.measure_dispersion();
        model
    }

    #[inline]
    fn banned_at(&self, position: usize) -> &[u64] {
        &self.banned[self.sample.span(position)]
    }

    fn open_odds(&self) -> &[f32] {
        let sample = self.sample;
        let at = |position| self.chance.odds(sample, position, &sample.every_column, self.banned_at(position));
        self.open_odds.get_or_init(|| (0..sample.columns.len()).map(at).collect())
    }

    pub fn counting(&self) -> Counting<'_> {
        Counting { sample: self.sample, chance: &self.chance, dispersion: self.dispersion }
    }

    pub fn impose(&mut self, ban: &Ban) {
        self.open_odds.take();
        ban.walk(&self.sample.columns, |position, banned| {
            for (block, more) in self.sample.span(position).zip(banned) {
                self.banned_twice[block] |= self.banned[block] & more;
                self.banned[block] |= more;
            }
        });
    }

    pub fn impose_only<'b>(&mut self, bans: impl Iterator<Item = &'b Ban>) {
        self.open_odds.take();
        self.banned.fill(0);
        self.banned_twice.fill(0);
        bans.for_each(|ban| self.impose(ban));
    }

    /// The share of the words that break a ban, with `more` added to the bans so far.
    pub fn exceptions(&self, more: Option<&Ban>) -> f32 {
        let actual = |position: usize| usize::from(self.sample.columns[position]);
        let positions = 0..self.sample.columns.len();
        let mut broken: Vec<bool> = positions.map(|it| bits::contains(self.banned_at(it), actual(it))).collect();
        if let Some(ban) = more {
            ban.walk(&self.sample.columns, |it, banned| broken[it] |= bits::contains(banned, actual(it)));
        }
        let mut broken = broken.into_iter();
        let breaches = |word: &[u16]| word.iter().zip(&mut broken).filter(|&(_, is_broken)| is_broken).count();
        self.sample.words().map(breaches).filter(|&count| count > 0).count() as f32 / self.sample.words as f32
    }

    /// Fits chance and the dispersion to the bans so far.
    pub fn refit(&mut self, knowledge: Knowledge) {
        self.open_odds.take();
        self.chance = Chance::fit(self.sample, &self.banned, Knowledge::Pairs);
        self.measure_dispersion();
        if knowledge != Knowledge::Pairs {
            self.chance = Chance::fit(self.sample, &self.banned, knowledge);
        }
    }

    /// Measures how much more the counts of triples vary than those of independent words would.
    /// Words that share stems and affixes repeat each other, and so are worth fewer observations.
    fn measure_dispersion(&mut self) {
        self.dispersion = 1.0;
        let triples = |charge| Gaps::on_tier(self.counting(), &self.sample.every_column, 3, &|_| charge).into_cells();
        let cells = triples(0.0).zip(triples(1.0)).filter(|(expected, _)| *expected >= 2.0);
        let mut residuals: Vec<f32> = cells.map(|(expected, shortfall)| shortfall * shortfall / expected).collect();
        if residuals.len() >= LEAST_TRIPLES {
            residuals.sort_by(f32::total_cmp);
            self.dispersion = (residuals[residuals.len() / 2] / CHI_SQUARE_MEDIAN).max(1.0);
        }
    }

    /// What a new ban would explain: its expected matches, less its exceptions and its own cost.
    pub fn gain(&self, ban: &Ban) -> f32 {
        self.gain_beside(ban, self.chance.knowledge == Knowledge::Pairs, false)
    }

    /// What an imposed ban explains that no other does.
    pub fn own_gain(&self, ban: &Ban) -> f32 {
        self.gain_beside(ban, false, true)
    }

    /// Pairs that were fitted without the ban have `absorbed` part of it: they are rare because of it.
    /// The likelihood gained by fitting them again is then counted too.
    fn gain_beside(&self, ban: &Ban, absorbed: bool, is_imposed: bool) -> f32 {
        let (sample, chance) = (self.sample, &self.chance);
        let open_odds = (!is_imposed).then(|| self.open_odds());
        let (mut expected, mut exceptions) = (vec![0.0; sample.width], 0.0);
        let mut targets = vec![0; sample.width * sample.blocks()];
        let mut without_own = vec![0; sample.blocks()];
        ban.walk(&sample.columns, |position, banned| {
            let mut others = self.banned_at(position);
            if is_imposed {
                without_own.copy_from_slice(others);
                bits::difference_with(&mut without_own, banned);
                bits::union_with(&mut without_own, &self.banned_twice[sample.span(position)]);
                others = &without_own;
            }
            let actual = usize::from(sample.columns[position]);
            if !bits::is_subset(banned, others) && !bits::contains(others, actual) {
                let (weight, before) = (sample.weights[position], sample.before(position));
                let open = match open_odds {
                    Some(odds) => odds[position],
                    None => chance.odds(sample, position, &sample.every_column, others),
                };
                expected[before] += weight * chance.odds(sample, position, banned, others) / open;
                bits::union_with(&mut targets[sample.span(before)], banned);
                // A word may have a lawful hiatus and still be disharmonic.
                let dearness = if ban.is_lax() { 1.0 } else { self.dearness[position] };
                exceptions += if bits::contains(banned, actual) { weight * dearness } else { 0.0 };
            }
        });
        let refitted = |(before, expected): (usize, f32)| {
            let targets = &targets[sample.span(before)];
            let share = (expected / chance.observed(before, targets).max(1.0)).min(MAX_SHARE);
            if absorbed && share > 0.0 { expected * -(-share).ln_1p() / share } else { expected }
        };
        let expected: f32 = expected.into_iter().enumerate().map(refitted).sum();
        (expected - ban.charge * exceptions) / self.dispersion - ban.cost
    }

    /// Whether a ban on two neighbours has a part that is significantly cleaner than the whole. Then what breaks
    /// the rest is a rare pattern and no accident, and from now on no ban may treat it as an exception.
    pub fn excuse_pattern(&mut self, ban: &Ban, menu: &Menu) -> bool {
        let Margins { expected, observed, mut exceptions } = self.margins(ban);
        let rate = observed[0].iter().sum::<f32>() / expected[0].iter().sum::<f32>();
        for (slot, (expected, observed)) in expected.iter().zip(&observed).enumerate() {
            // The log-likelihood ratio, for each column, of being that much cleaner than the whole.
            let cleaner =
                |column: usize| (1.0 - 1.0 / CLEANER) * rate * expected[column] - CLEANER.ln() * observed[column];
            let (core, score) = menu.best(&(0..self.sample.width).map(cleaner).collect::<Vec<_>>(), false);
            if score > SIGNIFICANT {
                exceptions.retain(|&(at, pair)| !core.mask.has(pair[slot]) && self.dearness[at] < PATTERN_WEIGHT);
                exceptions.iter().for_each(|&(position, _)| self.dearness[position] = PATTERN_WEIGHT);
                return !exceptions.is_empty();
            }
        }
        false
    }

    /// Whether a ban rejects half the words of some length although the data have a good part of all possible ones.
    /// Those words are then no stray errors, and from now on no ban may treat them as exceptions.
    pub fn excuse_short_words(&mut self, ban: &Ban) -> bool {
        let sample = self.sample;
        let mut broken = vec![false; sample.columns.len()];
        ban.walk(&sample.columns, |position, banned| {
            broken[position] = bits::contains(banned, usize::from(sample.columns[position]))
        });
        let (mut by_length, mut start) = (BTreeMap::<usize, Vec<Range<usize>>>::new(), 0);
        for word in sample.words() {
            by_length.entry(word.len() - 1).or_default().push(start..start + word.len());
            start += word.len();
        }
        let mut excused = false;
        for (length, words) in by_length {
            let spellings = (DENSE * (sample.width - 1) as f32).max(2.0).powf(length as f32);
            let is_dense = length > 0 && words.len() as f32 >= spellings;
            let rejected = words.iter().filter(|&word| broken[word.clone()].contains(&true)).count();
            if is_dense && 2 * rejected >= words.len() {
                for position in words.into_iter().flatten() {
                    excused |= std::mem::replace(&mut self.dearness[position], PATTERN_WEIGHT) < PATTERN_WEIGHT;
                }
            }
        }
        excused
    }

    /// Whether the bans so far already exclude all that this one would in the words.
    pub fn covers(&self, ban: &Ban) -> bool {
        let mut covered = true;
        ban.walk(&self.sample.columns, |position, banned| covered &= bits::is_subset(banned, self.banned_at(position)));
        covered
    }

    fn margins(&self, ban: &Ban) -> Margins {
        let (sample, chance) = (self.sample, &self.chance);
        let blank = [vec![0.0; sample.width], vec![0.0; sample.width]];
        let open_odds = self.open_odds();
        let mut margins = Margins { expected: blank.clone(), observed: blank, exceptions: Vec::new() };
        ban.walk(&sample.columns, |position, banned| {
            let (before, actual) = (sample.before(position), usize::from(sample.columns[position]));
            let (others, weight) = (self.banned_at(position), sample.weights[position]);
            let scale = if bits::contains(others, actual) { return } else { weight / open_odds[position] };
            for next in bits::members(banned).filter(|&next| !bits::contains(others, next)) {
                let share = scale * chance.odds_of(sample, position, next);
                margins.expected.iter_mut().zip([before, next]).for_each(|(sums, column)| sums[column] += share);
            }
            if bits::contains(banned, actual) {
                margins.observed.iter_mut().zip([before, actual]).for_each(|(sums, column)| sums[column] += weight);
                margins.exceptions.push((position, [before, actual]));
            }
        });
        margins
    }
}

/// The counts of a banned pair by the column in its first slot and in its second.
struct Margins {
    expected: [Vec<f32>; 2],
    observed: [Vec<f32>; 2],
    /// Each position that breaks the ban, with those two columns.
    exceptions: Vec<(usize, [usize; 2])>,
}
