//! With unlimited bundles there are too many boxes to list, so each is grown from a gram that it must ban.

use super::beside::Beside;
use super::cover::Uncovered;
use super::evidence::Attested;
use super::grams::Grams;
use super::letters::Letters;
use super::shape::Shape;
use crate::bits;
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::rc::Rc;

/// What looking at one gram costs, in search steps.
const GRAM_COST: u64 = 100;
/// What a box costs apart from its growth: choosing it, spelling it and storing it.
const BOX_COST: u64 = 100;
pub const ADVICE: &str = "use a smaller `k`, a tier, or `bundle`";

/// Boxes that the data ban and that cannot grow. Between them they hold every banned one of the `wanted` grams.
pub fn grown_boxes(
    letters: &Letters,
    shape: &Shape,
    attested: &Attested,
    wanted: &Grams,
    watch: &Watch,
) -> Result<Vec<u64>> {
    watch.within(Limit::Steps, watch.spent() + wanted.len() as u64 * GRAM_COST, "learning", ADVICE)?;
    let rows = wanted.rows();
    let mut lattice = Lattice { letters, classes: IndexSet::default(), parents: Vec::new() };
    let tightest: Vec<usize> = (0..letters.len()).map(|letter| lattice.class_of(letters.intent(letter))).collect();
    let (mut uncovered, mut pool) = (Uncovered::new(shape, wanted), Vec::new());
    let (mut chosen, mut region, mut growth) = (Vec::new(), Vec::new(), Growth::default());
    for row in 0..rows.len() {
        watch.check()?;
        for last in bits::members(rows.mask(row)) {
            if !uncovered.has(row, last) {
                continue;
            }
            chosen.clear();
            chosen.extend(
                rows.prefix(row).iter().map(|&letter| usize::from(letter)).chain([last]).map(|letter| tightest[letter]),
            );
            region.clear();
            chosen.iter().for_each(|&class| region.extend_from_slice(&lattice.classes[class]));
            if attested.bans(&region) {
                watch.spend(BOX_COST + growth.run(&mut lattice, &mut chosen, &mut region, attested, &uncovered))?;
                uncovered.cover(&region);
                pool.extend_from_slice(&region);
                watch.within(Limit::Items, pool.len() as u64, "this grammar", ADVICE)?;
            }
        }
    }
    Ok(pool)
}

/// The natural classes met so far.
struct Lattice<'a> {
    letters: &'a Letters,
    classes: IndexSet<Vec<u64>, FxBuildHasher>,
    parents: Vec<Option<Rc<[usize]>>>,
}

impl Lattice<'_> {
    fn class_of(&mut self, labels: &[u64]) -> usize {
        let index = self.classes.insert_full(self.letters.extent(labels)).0;
        self.parents.resize(self.classes.len(), None);
        index
    }

    /// The smallest natural classes that are larger than this one.
    fn parents(&mut self, class: usize) -> Rc<[usize]> {
        if let Some(parents) = &self.parents[class] {
            return parents.clone();
        }
        let (letters, members) = (self.letters, &self.classes[class]);
        let labels = letters.shared(members);
        // A single label can only be dropped, whichever letter joins.
        let outsiders = (0..letters.len()).filter(|&letter| !bits::contains(members, letter));
        let outsiders = outsiders.take(if bits::count(&labels) == 1 { 1 } else { usize::MAX });
        let shared =
            bits::largest(outsiders.map(|letter| bits::intersection(&labels, letters.intent(letter))).collect());
        let parents: Rc<[usize]> = shared.iter().map(|labels| self.class_of(labels)).collect();
        self.parents[class] = Some(parents.clone());
        parents
    }
}

/// What a growing box knows of its surroundings. Each widening looks only beside the slab that it adds.
#[derive(Default)]
struct Growth {
    /// For each slot the letters that it may yet gain.
    fringe: Vec<u64>,
    /// For each slot and letter, the frequent grams that it would let in, and the uncovered ones.
    obstacles: Vec<usize>,
    gains: Vec<usize>,
    /// The box with only the newest letters in the slot that widened last, and the fringe of its other slots.
    slab: Vec<u64>,
    slab_fringe: Vec<u64>,
    /// Slots and the larger classes that they can take.
    options: Vec<(usize, usize)>,
    work: u64,
}

impl Growth {
    /// Widens one slot at a time, each time so as to hold the most uncovered grams, until no slot can widen.
    /// Gives the work done.
    fn run(
        &mut self,
        lattice: &mut Lattice<'_>,
        chosen: &mut [usize],
        region: &mut [u64],
        attested: &Attested,
        uncovered: &Uncovered<'_>,
    ) -> u64 {
        let (blocks, mut widened) = (lattice.letters.blocks(), 0..0);
        self.begin(lattice, chosen, region);
        loop {
            self.slab_fringe.clone_from(&self.fringe);
            self.slab_fringe[widened.clone()].fill(0);
            self.find_obstacles(&attested.frequent);
            self.keep_options(lattice, region, attested);
            if self.options.is_empty() {
                return self.work;
            }
            bits::intersect_with(&mut self.slab_fringe, &self.fringe);
            self.work += uncovered.count_beside(&self.slab, &self.slab_fringe, &mut self.gains);
            let Some((slot, parent)) = self.best_option(lattice) else { return self.work };
            let class = &lattice.classes[parent];
            widened = slot * blocks..(slot + 1) * blocks;
            region[widened.clone()].copy_from_slice(class);
            self.slab.copy_from_slice(region);
            bits::difference_with(&mut self.slab[widened.clone()], &lattice.classes[chosen[slot]]);
            bits::difference_with(&mut self.fringe[widened.clone()], class);
            chosen[slot] = parent;
            self.options.retain(|option| option.0 != slot);
            self.options.extend(lattice.parents(parent).iter().map(|&larger| (slot, larger)));
        }
    }

    fn begin(&mut self, lattice: &mut Lattice<'_>, chosen: &[usize], region: &[u64]) {
        self.fringe.clear();
        self.fringe.extend(lattice.letters.all().iter().cycle().zip(region).map(|(all, block)| all & !block));
        for counts in [&mut self.obstacles, &mut self.gains] {
            counts.clear();
            counts.resize(64 * region.len(), 0);
        }
        region.clone_into(&mut self.slab);
        self.options.clear();
        for (slot, &class) in chosen.iter().enumerate() {
            self.options.extend(lattice.parents(class).iter().map(|&parent| (slot, parent)));
        }
        self.work = 4 * region.len() as u64;
    }

    /// Takes from the fringe the letters that would let a frequent gram in.
    fn find_obstacles(&mut self, grams: &Grams) {
        let (masks, region, fringe) = (&grams.rows().masks, &self.slab, &self.slab_fringe);
        self.work += Beside::<true> { grams, masks, region, fringe, counts: &mut self.obstacles }.count();
        let blocked = bits::members(fringe).filter(|&letter| self.obstacles[letter] > 0);
        blocked.for_each(|letter| bits::remove(&mut self.fringe, letter));
    }

    /// Drops the options that the data do not ban, which stay out of reach as the box grows,
    /// with their letters and the fringe of each slot that has none left.
    fn keep_options(&mut self, lattice: &Lattice<'_>, region: &[u64], attested: &Attested) {
        let blocks = lattice.letters.blocks();
        self.work += (self.options.len() * blocks) as u64;
        self.options.retain(|&(slot, parent)| {
            let (span, class) = (slot * blocks..(slot + 1) * blocks, &lattice.classes[parent]);
            let mut reach = region[span.clone()].iter().zip(&self.fringe[span.clone()]).zip(class);
            let is_banned = reach.all(|((inside, fringe), class)| class & !(inside | fringe) == 0)
                && (attested.rare.is_empty()
                    || attested.tolerates(&[&region[..span.start], class, &region[span.end..]].concat()));
            if !is_banned {
                // No class lies between, so a larger one with any of these letters would have them all.
                bits::difference_with(&mut self.fringe[span], class);
            }
            is_banned
        });
        for (slot, fringe) in self.fringe.chunks_exact_mut(blocks).enumerate() {
            if self.options.iter().all(|option| option.0 != slot) {
                fringe.fill(0);
            }
        }
    }

    /// The option that gains the most; among equals the first of the earliest slot.
    fn best_option(&self, lattice: &Lattice<'_>) -> Option<(usize, usize)> {
        let blocks = lattice.letters.blocks();
        self.options.iter().copied().min_by_key(|&(slot, parent)| {
            let (fringe, mut gain) = (&self.fringe[slot * blocks..][..blocks], 0);
            bits::each_shared(&lattice.classes[parent], fringe, |letter| {
                gain += self.gains[slot * blocks * 64 + letter]
            });
            (Reverse(gain), slot)
        })
    }
}
