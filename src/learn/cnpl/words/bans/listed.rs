//! The pool when bundles are limited: the classes are few enough to list, and every largest banned box is found.
//!
//! Classes are chosen from the first slot on, while following them down two tries: that of the frequent grams and
//! that of the targets. A choice that leaves no target is dropped. The last two slots need no trie, only sets of
//! last letters. If the frequent grams that start with `[+nasal]` end in `{a b d}`, then the banned boxes that start
//! with `[+nasal]` end in the classes that avoid those three.

use crate::alphabet::{ListedLattice, NaturalClasses};
use crate::learn::cnpl::words::evidence::Attested;
use crate::learn::cnpl::words::grams::Grams;
use crate::{Limit, Result, Watch, bits};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

pub const ADVICE: &str = "use a smaller `k` or `bundle`, or a tier";
const BLOCKS_PER_ITEM: u64 = 4;

/// A box as the number of each slot's class.
type ClassNumbers = Vec<usize>;

/// The largest boxes that the data ban and that hold a target, side by side, those with the fewest labels first.
pub fn pool(
    classes: &NaturalClasses,
    letters: usize,
    attested: &Attested,
    targets: &Grams,
    watch: &Watch,
) -> Result<Vec<u64>> {
    let mut classes_by_first_letter = vec![Vec::new(); letters];
    for (number, class) in classes.keys().enumerate() {
        if let Some(first) = bits::members(class).next() {
            classes_by_first_letter[first].push(number);
        }
    }
    let lister = BoxLister {
        lattice: ListedLattice::new(classes),
        classes_by_first_letter,
        blocks: targets.rows().blocks,
        attested,
        targets,
        blocks_found: AtomicU64::new(0),
        watch,
    };
    let roots = Nodes { frequent: Vec::from_iter(attested.frequent.root()), targets: Vec::from_iter(targets.root()) };
    let mut found = lister.boxes_after(&[], &roots)?;
    found.sort_by_cached_key(|chosen| chosen.iter().map(|&class| classes[class].len()).sum::<usize>());
    Ok(found.iter().flatten().flat_map(|&class| lister.lattice.class(class)).copied().collect())
}

/// Where the classes chosen so far lead in the two tries.
struct Nodes {
    frequent: Vec<usize>,
    targets: Vec<usize>,
}

/// The last letters that follow the classes chosen for all other slots, in frequent grams and in targets.
#[derive(Clone, Copy)]
struct Lasts<'a> {
    frequent: &'a [u64],
    targets: &'a [u64],
}

struct BoxLister<'a> {
    lattice: ListedLattice,
    /// A class whose first letter is ruled out need not be looked at.
    classes_by_first_letter: Vec<Vec<usize>>,
    blocks: usize,
    attested: &'a Attested,
    targets: &'a Grams,
    blocks_found: AtomicU64,
    watch: &'a Watch,
}

impl BoxLister<'_> {
    /// The boxes that begin with the `chosen` classes.
    fn boxes_after(&self, chosen: &[usize], nodes: &Nodes) -> Result<Vec<ClassNumbers>> {
        self.watch.check()?;
        let slots_left = self.targets.rows().slots - chosen.len();
        let found = match slots_left {
            _ if nodes.targets.is_empty() => Vec::new(),
            1 => self.boxes_of_one_slot(),
            2 => self.try_last_two_slots(chosen, nodes)?,
            _ => return self.try_next_slot(chosen, nodes),
        };
        let added = (found.len() * (chosen.len() + 2) * self.blocks) as u64;
        let in_all = added + self.blocks_found.fetch_add(added, Ordering::Relaxed);
        self.watch.within(Limit::Items, in_all / BLOCKS_PER_ITEM, "learning", ADVICE)?;
        Ok(found)
    }

    fn boxes_of_one_slot(&self) -> Vec<ClassNumbers> {
        let no_letters = vec![0; self.blocks];
        let lasts = Lasts {
            frequent: self.attested.frequent.lasts_after([]).unwrap_or(&no_letters),
            targets: self.targets.lasts_after([]).unwrap_or(&no_letters),
        };
        let mut found = Vec::new();
        self.try_last_slot(&[], lasts, |_| false, &mut found);
        found
    }

    fn try_next_slot(&self, chosen: &[usize], nodes: &Nodes) -> Result<Vec<ClassNumbers>> {
        let boxes_with = |class: usize| {
            let children = |grams: &Grams, nodes: &[usize]| {
                let mut children = Vec::new();
                for &node in nodes {
                    grams.each_child(chosen.len(), node, self.lattice.class(class), |child| children.push(child));
                }
                children
            };
            let frequent = children(&self.attested.frequent, &nodes.frequent);
            let targets = children(self.targets, &nodes.targets);
            self.boxes_after(&[chosen, &[class]].concat(), &Nodes { frequent, targets })
        };
        let by_class: Vec<_> =
            (0..self.lattice.class_count()).into_par_iter().map(boxes_with).collect::<Result<_>>()?;
        Ok(by_class.into_iter().flatten().collect())
    }

    fn try_last_two_slots(&self, earlier: &[usize], nodes: &Nodes) -> Result<Vec<ClassNumbers>> {
        let slot = earlier.len();
        let frequent = self.lasts_by_class(&self.attested.frequent, slot, &nodes.frequent);
        let targets = self.lasts_by_class(self.targets, slot, &nodes.targets);
        let span = |class: usize| bits::span(class, self.blocks);
        let mut found = Vec::new();
        let mut chosen = [earlier, &[0]].concat();
        for class in 0..self.lattice.class_count() {
            let lasts = Lasts { frequent: &frequent[span(class)], targets: &targets[span(class)] };
            if bits::is_subset(lasts.targets, lasts.frequent) {
                continue;
            }
            self.watch.check()?;
            chosen[slot] = class;
            let can_widen_before = |last_class: &[u64]| {
                self.lattice.parents(class).iter().any(|&parent| !bits::meets(&frequent[span(parent)], last_class))
            };
            self.try_last_slot(&chosen, lasts, can_widen_before, &mut found);
        }
        Ok(found)
    }

    /// For each class in the last slot but one, the last letters that follow it below these nodes; side by side.
    fn lasts_by_class(&self, grams: &Grams, depth: usize, nodes: &[usize]) -> Vec<u64> {
        let blocks = self.blocks;
        let mut by_letter = vec![0; self.classes_by_first_letter.len() * blocks];
        for (letter, row) in nodes.iter().flat_map(|&node| grams.children(depth, node)) {
            bits::union_with(&mut by_letter[bits::span(letter, blocks)], grams.rows().lasts(row));
        }
        let mut by_class = vec![0; self.lattice.class_count() * blocks];
        for (class, lasts) in by_class.chunks_exact_mut(blocks).enumerate() {
            for letter in bits::members(self.lattice.class(class)) {
                bits::union_with(lasts, &by_letter[bits::span(letter, blocks)]);
            }
        }
        by_class
    }

    /// `can_widen_before` tells of a last class whether the class before it could be larger.
    fn try_last_slot(
        &self,
        earlier: &[usize],
        lasts: Lasts<'_>,
        can_widen_before: impl Fn(&[u64]) -> bool,
        found: &mut Vec<ClassNumbers>,
    ) {
        // Without rare grams, the sets of last letters show whether the last two slots can widen.
        let sets_decide = self.attested.rare.is_empty();
        let slots_to_look_up = if sets_decide { earlier.len().saturating_sub(1) } else { earlier.len() + 1 };
        let avoids_frequent = |class: usize| !bits::meets(self.lattice.class(class), lasts.frequent);
        let by_first_letter = self.classes_by_first_letter.iter().enumerate();
        let hopeful = by_first_letter.filter(|(letter, _)| !bits::contains(lasts.frequent, *letter));
        for &last in hopeful.flat_map(|(_, classes)| classes) {
            let class = self.lattice.class(last);
            if bits::meets(class, lasts.frequent) || !bits::meets(class, lasts.targets) {
                continue;
            }
            let can_widen_last = || self.lattice.parents(last).iter().any(|&parent| avoids_frequent(parent));
            if sets_decide && (can_widen_last() || can_widen_before(class)) {
                continue;
            }
            let chosen = [earlier, &[last]].concat();
            if self.is_largest_ban(&chosen, slots_to_look_up) {
                found.push(chosen);
            }
        }
    }

    /// Whether the box, which holds no frequent gram, is banned and cannot widen in any of its first `slots` slots.
    fn is_largest_ban(&self, chosen: &[usize], slots: usize) -> bool {
        let mut region: Vec<u64> = chosen.iter().flat_map(|&class| self.lattice.class(class)).copied().collect();
        if !self.attested.tolerates(&region) {
            return false;
        }
        for (slot, &class) in chosen[..slots].iter().enumerate() {
            let span = bits::span(slot, self.blocks);
            for &parent in self.lattice.parents(class) {
                region[span.clone()].copy_from_slice(self.lattice.class(parent));
                if self.attested.bans(&region) {
                    return false;
                }
            }
            region[span].copy_from_slice(self.lattice.class(class));
        }
        true
    }
}
