//! The pool when bundles are unlimited: there are too many boxes to list, so each is grown from a target.
//!
//! A box starts as the tightest one around a target that no earlier box holds. A *widening* gives one slot a parent
//! of its class. The box takes the widening that gains the most uncovered targets and lets in no frequent gram,
//! until there is none. From `mk`, it might grow through `{m n} × {k}` to `{m n} × {p t k}`.
//!
//! Each widening adds a *slab*: the box with only the new letters in the slot that widened, here `{n} × {k}` and then
//! `{m n} × {p t}`. Only the grams that border on the slab are looked at, since the others have been counted before.

use super::border::Border;
use super::cover::Uncovered;
use crate::alphabet::LazyLattice;
use crate::learn::cnpl::words::boxes;
use crate::learn::cnpl::words::evidence::Attested;
use crate::learn::cnpl::words::grams::Grams;
use crate::learn::cnpl::words::letters::Letters;
use crate::learn::cnpl::words::shapes::Shape;
use crate::{Limit, Result, Watch, bits};
use std::cmp::Reverse;

pub const ADVICE: &str = "use a smaller `k`, a tier, or `bundle`";
/// What looking at one gram costs, in search steps.
const GRAM_COST: u64 = 100;
/// What a box costs apart from its growth: choosing it, spelling it and storing it.
const BOX_COST: u64 = 100;
/// What each block of a box costs to set up.
const BLOCK_COST: u64 = 4;

/// Boxes, side by side, that the data ban and that cannot grow. Between them they hold every banned target.
pub fn pool(letters: &Letters, shape: &Shape, attested: &Attested, targets: &Grams, watch: &Watch) -> Result<Vec<u64>> {
    watch.within(Limit::Steps, watch.spent() + targets.len() as u64 * GRAM_COST, "learning", ADVICE)?;
    let mut growing = GrowingBox::new(letters, attested);
    let tightest_class: Vec<usize> =
        (0..letters.len()).map(|letter| growing.lattice.number_of(letters.table.labels_of(letter))).collect();
    let mut uncovered = Uncovered::new(shape, targets);
    let mut pool = Vec::new();
    let rows = targets.rows();
    for row in 0..rows.len() {
        watch.check()?;
        for last in bits::members(rows.lasts(row)) {
            if !uncovered.has(row, last) {
                continue;
            }
            let target = rows.prefix(row).iter().map(|&letter| usize::from(letter)).chain([last]);
            growing.start_as(target.map(|letter| tightest_class[letter]));
            if attested.bans(&growing.region) {
                let steps = growing.grow(&uncovered);
                watch.spend(BOX_COST + steps + growing.lattice.take_steps())?;
                uncovered.cover(&growing.region);
                pool.extend_from_slice(&growing.region);
                watch.within(Limit::Items, pool.len() as u64, "this grammar", ADVICE)?;
            }
        }
    }
    Ok(pool)
}

#[derive(Clone, Copy)]
struct Widening {
    slot: usize,
    /// The number of the larger class.
    parent: usize,
}

/// A box with what it knows of its surroundings. Its buffers serve one box after another.
struct GrowingBox<'a> {
    letters: &'a Letters,
    attested: &'a Attested,
    lattice: LazyLattice<'a>,
    /// The box, as the number of each slot's class and as the classes themselves.
    classes: Vec<usize>,
    region: Vec<u64>,
    /// For each slot, the letters that it may yet gain.
    fringe: Vec<u64>,
    /// The newest part of the box, and the fringe of the slots that did not widen to add it.
    slab: Vec<u64>,
    slab_fringe: Vec<u64>,
    /// For each bit of the fringe, the frequent grams that its letter would let in, and the uncovered targets.
    obstacles: Vec<usize>,
    gains: Vec<usize>,
    /// Those not yet ruled out.
    widenings: Vec<Widening>,
}

impl<'a> GrowingBox<'a> {
    fn new(letters: &'a Letters, attested: &'a Attested) -> Self {
        Self {
            letters,
            attested,
            lattice: LazyLattice::new(&letters.table),
            classes: Vec::new(),
            region: Vec::new(),
            fringe: Vec::new(),
            slab: Vec::new(),
            slab_fringe: Vec::new(),
            obstacles: Vec::new(),
            gains: Vec::new(),
            widenings: Vec::new(),
        }
    }

    fn start_as(&mut self, classes: impl Iterator<Item = usize>) {
        self.classes.clear();
        self.classes.extend(classes);
        self.region.clear();
        for &class in &self.classes {
            self.region.extend_from_slice(self.lattice.class(class));
        }
    }

    /// Widens until no slot can, and gives the search steps that this took.
    fn grow(&mut self, uncovered: &Uncovered<'_>) -> u64 {
        self.forget_surroundings();
        let mut steps = BLOCK_COST * self.region.len() as u64;
        loop {
            steps += self.drop_blocked_letters();
            steps += (self.widenings.len() * self.letters.blocks()) as u64;
            self.drop_blocked_widenings();
            if self.widenings.is_empty() {
                return steps;
            }
            bits::intersect_with(&mut self.slab_fringe, &self.fringe);
            steps += uncovered.count_on_border(&self.slab, &self.slab_fringe, &mut self.gains);
            let Some(best) = self.best_widening() else { return steps };
            self.widen(best);
        }
    }

    /// At first the whole box is new, and any letter outside it may join.
    fn forget_surroundings(&mut self) {
        self.fringe.clear();
        self.fringe.extend(boxes::outside(&self.region, self.letters.all()));
        self.slab.clone_from(&self.region);
        self.slab_fringe.clone_from(&self.fringe);
        for counts in [&mut self.obstacles, &mut self.gains] {
            counts.clear();
            counts.resize(bits::BLOCK * self.region.len(), 0);
        }
        self.widenings.clear();
        (0..self.classes.len()).for_each(|slot| self.offer_parents(slot));
    }

    fn offer_parents(&mut self, slot: usize) {
        let parents = self.lattice.parents(self.classes[slot]);
        self.widenings.extend(parents.iter().map(|&parent| Widening { slot, parent }));
    }

    /// Takes from the fringe the letters that would let a frequent gram in, and gives the search steps taken.
    fn drop_blocked_letters(&mut self) -> u64 {
        let grams = &self.attested.frequent;
        let border = Border { grams, lasts: &grams.rows().all_lasts, region: &self.slab, fringe: &self.slab_fringe };
        let steps = border.detect(&mut self.obstacles);
        for bit in bits::members(&self.slab_fringe).filter(|&bit| self.obstacles[bit] > 0) {
            bits::remove(&mut self.fringe, bit);
        }
        steps
    }

    /// Drops the widenings that the data do not ban, which stay out of reach as the box grows. With them go their
    /// letters, and the fringe of each slot that has no widening left.
    fn drop_blocked_widenings(&mut self) {
        let blocks = self.letters.blocks();
        let Self { attested, region, fringe, lattice, .. } = self;
        self.widenings.retain(|&Widening { slot, parent }| {
            let span = bits::span(slot, blocks);
            let class = lattice.class(parent);
            let avoids_frequent = is_within_either(class, &region[span.clone()], &fringe[span.clone()]);
            let widened = || [&region[..span.start], class, &region[span.end..]].concat();
            let is_banned = avoids_frequent && (attested.rare.is_empty() || attested.tolerates(&widened()));
            if !is_banned {
                // No class lies between, so a larger one with any of these letters would have them all.
                bits::difference_with(&mut fringe[span], class);
            }
            is_banned
        });
        for (slot, fringe) in self.fringe.chunks_exact_mut(blocks).enumerate() {
            if self.widenings.iter().all(|widening| widening.slot != slot) {
                fringe.fill(0);
            }
        }
    }

    /// The widening that gains the most; among equals the first of the earliest slot.
    fn best_widening(&self) -> Option<Widening> {
        let blocks = self.letters.blocks();
        self.widenings.iter().copied().min_by_key(|&Widening { slot, parent }| {
            let gain_by_letter = &self.gains[slot * blocks * bits::BLOCK..];
            let fringe = boxes::slot_of(&self.fringe, slot, blocks);
            let mut gain = 0;
            bits::each_shared(self.lattice.class(parent), fringe, |letter| gain += gain_by_letter[letter]);
            (Reverse(gain), slot)
        })
    }

    fn widen(&mut self, Widening { slot, parent }: Widening) {
        let span = bits::span(slot, self.letters.blocks());
        let old_class = self.lattice.class(self.classes[slot]);
        let new_class = self.lattice.class(parent);
        self.classes[slot] = parent;
        self.region[span.clone()].copy_from_slice(new_class);
        bits::difference_with(&mut self.fringe[span.clone()], new_class);

        self.slab.copy_from_slice(&self.region);
        bits::difference_with(&mut self.slab[span.clone()], old_class);
        self.slab_fringe.copy_from_slice(&self.fringe);
        self.slab_fringe[span].fill(0);

        self.widenings.retain(|widening| widening.slot != slot);
        self.offer_parents(slot);
    }
}

/// Whether each letter of the class is in one of two sets.
#[inline]
fn is_within_either(class: &[u64], one: &[u64], other: &[u64]) -> bool {
    let either = one.iter().zip(other).map(|(one, other)| one | other);
    class.iter().zip(either).all(|(class, either)| class & !either == 0)
}
