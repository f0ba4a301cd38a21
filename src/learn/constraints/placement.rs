//! Where a class that every word has once, such as the main stress, may stand.
//!
//! Reading from the left, chance learns to end a word soon after its stress, which hides any pattern that counts
//! from the end. So the real words are compared with themselves, with the stress moved to each other syllable.

use super::ban::{Ban, Scope};
use super::sample::Sample;
use super::terms::Terms;
use crate::bits;
use crate::learn::inventory::{Choice, EDGE, Inventory, Mask, Menu};
use crate::{Result, Watch};
use std::collections::BTreeMap;

/// How many words are compared, and the most symbols that one may have.
const WORDS: usize = 2_000;
const LONGEST: usize = 40;
/// The share of the words that must have the class exactly once.
const UNIQUE: f32 = 0.97;
/// A window has one neighbour before the class and this many after it, enough for antepenultimate stress.
const AFTER: usize = 3;

/// The columns around the class on a tier. The boundary stands in for missing ones.
type Window = [usize; AFTER + 2];

/// A chain of slots, and the place in a window at which it starts.
type Shape = (usize, Vec<Choice>);

pub struct Placement<'a> {
    pub inventory: &'a Inventory,
    pub sample: &'a Sample,
    /// The bans so far.
    pub bans: &'a [Ban],
    pub watch: &'a Watch,
}

impl Placement<'_> {
    /// The bans around this class that gain most, in the whole word or among the vowels. They may have up to
    /// five slots, so they can be printed but not imposed.
    pub fn bans_around(&self, class: &Choice, word: &Menu) -> Result<Vec<Ban>> {
        let mut best = (Vec::new(), 0.0);
        for tier in [&self.sample.vowels, word.tier()] {
            if class.mask.is_subset(tier) && class.mask != *tier {
                let rival = self.cover(class, &word.naming(tier))?;
                best = if rival.1 > best.1 { rival } else { best };
            }
        }
        Ok(best.0)
    }

    /// Takes the best ban while one pays, and gives them with their total gain.
    fn cover(&self, class: &Choice, tier: &Choice) -> Result<(Vec<Ban>, f32)> {
        let (mut worth, mut bans, mut total) = (self.worth(&class.mask, &tier.mask), Vec::new(), 0.0);
        let shapes = shapes(class, &self.inventory.menu(&tier.mask, false));
        let fits = |(start, chain): &Shape, window: &Window| {
            chain.iter().zip(&window[*start..]).all(|(slot, &column)| slot.mask.has(column))
        };
        loop {
            let mut best = None;
            for shape in &shapes {
                self.watch.check()?;
                let cost = Terms::STRICT.price(shape.1.iter().map(|slot| slot.cost).sum(), shape.1.len());
                let sum: f32 = worth.iter().filter(|(window, _)| fits(shape, window)).map(|(_, worth)| worth).sum();
                // The dispersion is no guide here: while the pattern is unknown, it is what makes the counts vary.
                let gain = sum - cost;
                if gain > best.map_or(0.0, |(_, _, most)| most) {
                    best = Some((shape, cost, gain));
                }
            }
            let Some((shape, cost, gain)) = best else { return Ok((bans, total)) };
            worth.retain(|window, _| !fits(shape, window));
            let chains = vec![shape.1.clone()];
            bans.push(Ban { scope: Scope::Tier(tier.clone()), chains, cost, charge: Terms::STRICT.charge });
            total += gain;
        }
    }

    /// For each window, how often it is expected if the class may stand wherever the bans allow, less the charge
    /// for each time that it occurs.
    fn worth(&self, class: &Mask, tier: &Mask) -> BTreeMap<Window, f32> {
        let places =
            |word: &[u16], mask: &Mask| (0..word.len()).filter(|&at| mask.has(word[at].into())).collect::<Vec<_>>();
        let words: Vec<&[u16]> = self.sample.words().filter(|word| word.len() <= LONGEST).take(WORDS).collect();
        let unique: Vec<&[u16]> = words.iter().copied().filter(|word| places(word, class).len() == 1).collect();
        let mut worth = BTreeMap::new();
        if (unique.len() as f32) < UNIQUE * words.len() as f32 {
            return worth;
        }
        let window = |word: &[u16]| -> Window {
            let seen: Vec<usize> = places(word, tier).into_iter().map(|at| word[at].into()).collect();
            let at = seen.iter().position(|&column| class.has(column)).unwrap_or(0);
            std::array::from_fn(|slot| seen.get((at + slot).wrapping_sub(1)).copied().unwrap_or(EDGE))
        };
        for word in unique.into_iter().filter(|word| self.allows(word)) {
            let from = places(word, class)[0];
            let moved = places(word, tier).into_iter().map(|to| {
                let mut moved = word.to_vec();
                moved.swap(from, to);
                moved
            });
            let moved: Vec<Vec<u16>> = moved.filter(|moved| self.allows(moved)).collect();
            moved.iter().for_each(|it| *worth.entry(window(it)).or_default() += 1.0 / moved.len() as f32);
            *worth.entry(window(word)).or_default() -= Terms::STRICT.charge;
        }
        worth
    }

    fn allows(&self, word: &[u16]) -> bool {
        let mut allowed = true;
        for ban in self.bans {
            ban.walk(word, |position, banned| allowed &= !bits::contains(banned, word[position].into()));
        }
        allowed
    }
}

/// The chains that hold the class and name at most one more label, such as weight. Only their ends may be boundaries.
fn shapes(class: &Choice, menu: &Menu) -> Vec<Shape> {
    let (any, mut shapes) = (menu.naming(menu.tier()), Vec::new());
    let ends = (0..=AFTER).flat_map(|after| [(after, false), (after, true)]);
    for (after, is_final) in ends.filter(|&(after, is_final)| after > 0 || !is_final) {
        for before in [None, Some(any.clone()), Some(menu.edge())] {
            let following = (1..=after).map(|slot| if is_final && slot == after { menu.edge() } else { any.clone() });
            let chain: Vec<Choice> =
                before.iter().cloned().chain([menu.naming(&class.mask)]).chain(following).collect();
            let start = usize::from(before.is_none());
            shapes.push((start, chain.clone()));
            for (index, slot) in chain.iter().enumerate() {
                let parts = menu.parts(1).iter().map(|label| label.mask.intersection(&slot.mask));
                for part in parts.filter(|part| !part.is_empty() && *part != slot.mask) {
                    let mut narrower = chain.clone();
                    narrower[index] = menu.naming(&part);
                    shapes.push((start, narrower));
                }
            }
        }
    }
    shapes
}
