//! The tiers worth searching: natural classes, or without features the sets that the words suggest.

use super::sample::Sample;
use crate::bits;
use crate::learn::inventory::{Choice, EDGE, Inventory, Mask};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

const MAX_NATURAL: usize = 150;
const MAX_SUGGESTED: usize = 40;
/// How many occurrences of a pair are examined, at least and at most.
const LEAST_PATHS: usize = 20;
const MAX_PATHS: usize = 1_000;
/// One path in this many may be an exception: for clean data, and for noisy.
const PATHS_PER_EXCEPTION: [usize; 2] = [50, 8];

pub fn tiers(inventory: &Inventory, sample: &Sample) -> Vec<Choice> {
    let menu = inventory.menu(inventory.all(), false);
    let consonants = inventory.consonants();
    let natural = menu.parts(2).iter().filter(|tier| {
        let size = tier.mask.count();
        // Leaving out a few symbols of a large alphabet makes no tier, only a way round some exceptions.
        let plausible = tier.length == 1 || 2 * size <= menu.tier().count().max(16);
        size > 1 && plausible || tier.mask == consonants
    });
    let mut tiers: Vec<Choice> = natural.take(MAX_NATURAL).cloned().collect();
    if !inventory.alphabet().has_features() {
        let fresh =
            suggested(sample, inventory.width()).into_iter().filter(|mask| tiers.iter().all(|tier| tier.mask != *mask));
        let fresh: Vec<Choice> = fresh.filter(|mask| mask != menu.tier()).map(|mask| menu.naming(&mask)).collect();
        tiers.extend(fresh);
    }
    tiers
}

/// For each pair of symbols, a least set of others of which one always comes between them.
/// On the tier of the pair and those blockers, the pair is never adjacent.
fn suggested(sample: &Sample, width: usize) -> Vec<Mask> {
    let (mut paths, mut counts) = (vec![Vec::new(); width * width], vec![0_usize; width]);
    // For each column that the word has shown, what has come since it last did.
    let blocks = bits::blocks_for(width);
    let (mut since, mut shown) = (vec![0; width * blocks], bits::of(width, [EDGE]));
    for column in sample.columns.iter().map(|&column| usize::from(column)) {
        for earlier in bits::members(&shown) {
            let known: &mut Vec<u64> = &mut paths[earlier * width + column];
            let between = &mut since[bits::span(earlier, blocks)];
            if known.len() < MAX_PATHS * blocks && (earlier == column || !bits::contains(between, column)) {
                known.extend(between.iter().copied());
            }
            bits::insert(between, column);
        }
        counts[column] += 1;
        since[bits::span(column, blocks)].fill(0);
        if column == EDGE {
            shown.fill(0);
        }
        bits::insert(&mut shown, column);
    }
    let mut commonest_first: Vec<usize> = (1..width).collect();
    commonest_first.sort_by_key(|&column| Reverse(counts[column]));
    let mut votes = FxHashMap::<Mask, usize>::default();
    for (pair, paths) in paths.iter().enumerate().filter(|(_, paths)| paths.len() >= LEAST_PATHS * blocks) {
        for blockers in least_blockers(paths, &commonest_first, width) {
            let tier = Mask::of(width, blockers.into_iter().chain([pair / width, pair % width]));
            *votes.entry(tier.without(EDGE)).or_default() += paths.len() / blocks;
        }
    }
    let mut tiers: Vec<(Mask, usize)> = votes.into_iter().filter(|(tier, _)| tier.count() > 1).collect();
    tiers.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.iter().rev().cmp(b.0.iter().rev())));
    tiers.into_iter().take(MAX_SUGGESTED).map(|(tier, _)| tier).collect()
}

/// For each allowance of exceptions, what is left of the columns when each in turn is dropped if the rest still
/// block the paths. The paths are sets of columns, side by side.
fn least_blockers(paths: &[u64], columns: &[usize], width: usize) -> Vec<Vec<usize>> {
    let blocks = bits::blocks_for(width);
    let count = paths.len() / blocks;
    let mut blocked_by = vec![bits::of(count, []); width];
    for (number, path) in paths.chunks_exact(blocks).enumerate() {
        bits::members(path).for_each(|column| bits::insert(&mut blocked_by[column], number));
    }
    let mut blocked_from = vec![bits::of(count, []); columns.len() + 1];
    for (place, &column) in columns.iter().enumerate().rev() {
        blocked_from[place] = blocked_from[place + 1].clone();
        bits::union_with(&mut blocked_from[place], &blocked_by[column]);
    }
    let least = |per_exception: usize| {
        let are_enough = |kept: &[u64], later: &[u64]| {
            let blocked = bits::count(kept) + bits::count(later) - bits::count_shared(kept, later);
            (count - blocked) * per_exception <= count
        };
        let (mut kept, mut blocked) = (Vec::new(), bits::of(count, []));
        for (&column, later) in columns.iter().zip(&blocked_from[1..]) {
            if !are_enough(&blocked, later) {
                kept.push(column);
                bits::union_with(&mut blocked, &blocked_by[column]);
            }
        }
        are_enough(&blocked, &blocked).then_some(kept)
    };
    PATHS_PER_EXCEPTION.into_iter().filter_map(least).collect()
}
