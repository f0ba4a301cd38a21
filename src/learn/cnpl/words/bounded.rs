//! With limited bundles there are few classes, and every largest empty box is found.

use super::evidence::Attested;
use super::grams::Grams;
use super::letters::Classes;
use crate::bits;
use crate::{Limit, Result, Watch};
use rayon::prelude::*;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The largest boxes that the data ban and that hold a `wanted` gram, those with the fewest labels first.
pub fn largest_boxes(
    classes: &Classes,
    letters: usize,
    attested: &Attested,
    wanted: &Grams,
    watch: &Watch,
) -> Result<Vec<u64>> {
    let (slots, blocks) = (wanted.rows().slots, wanted.rows().blocks);
    let mut by_first_letter = vec![Vec::new(); letters];
    for (index, class) in classes.keys().enumerate() {
        bits::members(class).take(1).for_each(|letter| by_first_letter[letter].push(index));
    }
    let search = Search {
        classes: classes.keys().flatten().copied().collect(),
        blocks,
        by_first_letter,
        parents: classes.keys().map(|_| OnceLock::new()).collect(),
        attested,
        wanted,
        size: AtomicU64::new(0),
        watch,
    };
    let mut found = search.below(&[], &attested.frequent.roots(), &wanted.roots())?;
    found.sort_by_cached_key(|chosen| chosen.iter().map(|&class| classes[class].len()).sum::<usize>());
    debug_assert!(found.iter().all(|chosen| chosen.len() == slots));
    Ok(found.iter().flatten().flat_map(|&class| search.class(class)).copied().collect())
}

struct Search<'a> {
    classes: Vec<u64>,
    blocks: usize,
    by_first_letter: Vec<Vec<usize>>,
    parents: Vec<OnceLock<Vec<usize>>>,
    attested: &'a Attested,
    wanted: &'a Grams,
    /// The blocks of the boxes found so far.
    size: AtomicU64,
    watch: &'a Watch,
}

impl Search<'_> {
    #[inline]
    fn class(&self, index: usize) -> &[u64] {
        &self.classes[index * self.blocks..][..self.blocks]
    }

    /// The smallest classes that are larger than this one.
    fn parents(&self, class: usize) -> &[usize] {
        self.parents[class].get_or_init(|| {
            let holds = |&other: &usize, part: usize| bits::is_subset(self.class(part), self.class(other));
            let mut larger: Vec<usize> =
                (0..self.parents.len()).filter(|other| *other != class && holds(other, class)).collect();
            larger.sort_by_cached_key(|&other| bits::count(self.class(other)));
            let mut smallest: Vec<usize> = Vec::new();
            for other in larger {
                if !smallest.iter().any(|&parent| holds(&other, parent)) {
                    smallest.push(other);
                }
            }
            smallest
        })
    }

    /// The boxes that begin with the `chosen` classes, which lead to these nodes of the two tries.
    fn below(&self, chosen: &[usize], seen: &[usize], wanted: &[usize]) -> Result<Vec<Vec<usize>>> {
        self.watch.check()?;
        let (depth, frequent) = (chosen.len(), &self.attested.frequent);
        let found = match self.wanted.rows().slots - depth {
            _ if wanted.is_empty() => Vec::new(),
            1 => {
                let mut found = Vec::new();
                let lasts =
                    |grams: &Grams| if grams.is_empty() { vec![0; self.blocks] } else { grams.rows().masks.clone() };
                self.finish(chosen, &lasts(frequent), &lasts(self.wanted), |_| false, &mut found);
                found
            }
            2 => self.plane(chosen, seen, wanted)?,
            _ => {
                let narrowed = |class: usize| {
                    let children = |grams: &Grams, nodes: &[usize]| {
                        let mut children = Vec::new();
                        for &node in nodes {
                            grams.all_children(depth, node, self.class(class), |child| {
                                children.push(child);
                                true
                            });
                        }
                        children
                    };
                    self.below(&[chosen, &[class]].concat(), &children(frequent, seen), &children(self.wanted, wanted))
                };
                let parts: Vec<_> = (0..self.parents.len()).into_par_iter().map(narrowed).collect::<Result<_>>()?;
                return Ok(parts.into_iter().flatten().collect());
            }
        };
        let size = (found.len() * (depth + 2) * self.blocks) as u64;
        let size = size + self.size.fetch_add(size, Ordering::Relaxed);
        self.watch.within(Limit::Items, size / 4, "learning", "use a smaller `k` or `bundle`, or a tier")?;
        Ok(found)
    }

    /// For each class in the last slot but one, the last letters that follow it below these nodes.
    fn lasts_by_class(&self, grams: &Grams, depth: usize, nodes: &[usize]) -> Vec<u64> {
        let blocks = self.blocks;
        let mut by_letter = vec![0; self.by_first_letter.len() * blocks];
        for (letter, row) in nodes.iter().flat_map(|&node| grams.children(depth, node)) {
            bits::union_with(&mut by_letter[letter * blocks..][..blocks], grams.rows().mask(row));
        }
        let mut by_class = vec![0; self.classes.len()];
        for (lasts, class) in by_class.chunks_exact_mut(blocks).zip(self.classes.chunks_exact(blocks)) {
            bits::members(class).for_each(|letter| bits::union_with(lasts, &by_letter[letter * blocks..][..blocks]));
        }
        by_class
    }

    /// Tries every pair of classes in the last two slots.
    fn plane(&self, outer: &[usize], seen: &[usize], wanted: &[usize]) -> Result<Vec<Vec<usize>>> {
        let seen = self.lasts_by_class(&self.attested.frequent, outer.len(), seen);
        let wanted = self.lasts_by_class(self.wanted, outer.len(), wanted);
        let span = |class: usize| class * self.blocks..(class + 1) * self.blocks;
        let (mut found, mut chosen) = (Vec::new(), [outer, &[0]].concat());
        for class in (0..self.parents.len()).filter(|&class| !bits::is_subset(&wanted[span(class)], &seen[span(class)]))
        {
            self.watch.check()?;
            chosen[outer.len()] = class;
            let can_widen =
                |last: &[u64]| self.parents(class).iter().any(|&parent| !bits::meets(&seen[span(parent)], last));
            self.finish(&chosen, &seen[span(class)], &wanted[span(class)], can_widen, &mut found);
        }
        Ok(found)
    }

    /// Tries every class in the last slot. `can_widen` tells whether the slot before it could be larger.
    fn finish(
        &self,
        chosen: &[usize],
        seen: &[u64],
        wanted: &[u64],
        can_widen: impl Fn(&[u64]) -> bool,
        found: &mut Vec<Vec<usize>>,
    ) {
        // Without rare grams the sets of letters settle the last two slots; otherwise each box is looked up.
        let is_exact = self.attested.rare.is_empty();
        let unseen = self.by_first_letter.iter().enumerate().filter(|(letter, _)| !bits::contains(seen, *letter));
        for &last in unseen.flat_map(|(_, classes)| classes) {
            let class = self.class(last);
            if bits::meets(class, seen) || !bits::meets(class, wanted) {
                continue;
            }
            if is_exact
                && (self.parents(last).iter().any(|&parent| !bits::meets(self.class(parent), seen)) || can_widen(class))
            {
                continue;
            }
            let chosen = [chosen, &[last]].concat();
            if self.is_largest(&chosen, if is_exact { chosen.len().saturating_sub(2) } else { chosen.len() }) {
                found.push(chosen);
            }
        }
    }

    /// Whether the box, which holds no frequent gram, is banned and cannot grow in its first `unsettled` slots.
    fn is_largest(&self, chosen: &[usize], unsettled: usize) -> bool {
        let mut region: Vec<u64> = chosen.iter().flat_map(|&class| self.class(class)).copied().collect();
        self.attested.tolerates(&region)
            && chosen[..unsettled].iter().enumerate().all(|(slot, &class)| {
                let span = slot * self.blocks..(slot + 1) * self.blocks;
                let is_stuck = self.parents(class).iter().all(|&parent| {
                    region[span.clone()].copy_from_slice(self.class(parent));
                    !self.attested.bans(&region)
                });
                region[span].copy_from_slice(self.class(class));
                is_stuck
            })
    }
}
