//! Vowel harmony, weighed as a whole.
//!
//! Loans and compounds break harmony so often that only its cleanest parts pass as bans of their own.
//! That two classes avoid each other in both orders is evidence that no single pair gives.

use super::ban::{Ban, Scope};
use super::sample::Sample;
use super::terms::Terms;
use crate::learn::inventory::{Inventory, Mask, Menu};

/// In each order, the classes must meet less than this share as often as they would by chance.
const MAX_MIXING: f32 = 0.5;
/// Each vowel that is left out as neutral is a freedom to fit the data, and lowers that share by this factor.
const NEUTRAL_DISCOUNT: f32 = 0.85;

/// For each label that divides the vowels in two, the ban on mixing the halves, if words avoid that.
pub fn harmonies(inventory: &Inventory, sample: &Sample, word: &Menu) -> Vec<Ban> {
    let splits = inventory.menu(&sample.vowels, false);
    let halves = splits
        .parts(1)
        .iter()
        .filter_map(|half| harmonic(sample, [half.mask.clone(), sample.vowels.difference(&half.mask)]));
    let ban = |halves: [Mask; 2]| {
        let tier = word.naming(&halves[0].union(&halves[1]));
        let menu = inventory.menu(&tier.mask, false);
        let [one, other] = halves.map(|half| menu.naming(&half));
        let terms = Terms::HARMONY;
        let cost = terms.price(tier.cost + one.cost, 2);
        let chains = vec![vec![one.clone(), other.clone()], vec![other, one]];
        Ban { scope: Scope::Tier(tier), chains, cost, charge: terms.charge }
    };
    halves.map(ban).collect()
}

/// Leaves out the most neutral vowels until the rest harmonize, as long as they are most of the vowels in the words.
fn harmonic(sample: &Sample, mut halves: [Mask; 2]) -> Option<[Mask; 2]> {
    let tokens = |class: &Mask| sample.columns.iter().filter(|&&column| class.has(usize::from(column))).count();
    let all_vowels = tokens(&sample.vowels);
    // A class of one vowel agrees with itself in everything, which is repetition and not harmony.
    while halves.iter().all(|half| half.count() > 1) && 2 * tokens(&halves[0].union(&halves[1])) > all_vowels {
        let tier = halves[0].union(&halves[1]);
        let mut pairs = vec![vec![0.0; sample.width]; sample.width];
        for (([_, previous], &column), weight) in sample.behind(&tier).zip(&sample.columns).zip(&sample.weights) {
            pairs[previous][usize::from(column)] += weight;
        }
        if mixing(&pairs, &halves) < MAX_MIXING * NEUTRAL_DISCOUNT.powi(sample.vowels.difference(&tier).count() as i32)
        {
            return Some(halves);
        }
        let smaller = tier.columns().map(|neutral| halves.each_ref().map(|half| half.without(neutral)));
        halves = smaller.min_by(|a, b| mixing(&pairs, a).total_cmp(&mixing(&pairs, b)))?;
    }
    None
}

/// How often one half follows the other, as a share of what independence would give, in the commoner order.
fn mixing(pairs: &[Vec<f32>], [one, other]: &[Mask; 2]) -> f32 {
    // One more of each kind of pair makes a class that hardly occurs look neutral.
    let count = |first: &Mask, second: &Mask| {
        1.0 + first.columns().flat_map(|a| second.columns().map(move |b| pairs[a][b])).sum::<f32>()
    };
    let both = &one.union(other);
    let ratio = |first, second| count(first, second) * count(both, both) / (count(first, both) * count(both, second));
    ratio(one, other).max(ratio(other, one))
}
