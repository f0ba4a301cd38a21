//! Collecting the grams of one chain from words.

use super::chain::Chain;
use super::evidence::Sightings;
use super::grams::Rows;
use super::letters::{Letter, Letters};
use crate::bits;
use crate::{Error, Limit, Result, Watch};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::ops::ControlFlow;

/// The most blocks in a table that has a row for every possible prefix.
const DENSE_BLOCKS: usize = 1 << 22;

pub fn too_many_grams(watch: &Watch) -> Error {
    watch.refusal(Limit::Items, "collecting the attested sequences", "use a smaller `k` or a tier")
}

/// The grams of numbered words that have `length` letters in all.
pub fn tally<'a>(
    chain: &Chain,
    letters: &Letters,
    tolerance: usize,
    length: usize,
    words: impl Iterator<Item = (usize, &'a [Letter])>,
    watch: &Watch,
) -> Result<Sightings> {
    watch.spend(length as u64 / 2)?;
    let prefixes = letters.len().checked_pow(chain.slots() as u32 - 1);
    match prefixes.filter(|&prefixes| prefixes <= DENSE_BLOCKS.min(4 * length) / letters.blocks() && tolerance == 0) {
        Some(prefixes) => Ok(Sightings { frequent: dense(chain, letters, prefixes, words, watch)?, rare: Vec::new() }),
        None => hashed(chain, letters, tolerance, words, watch),
    }
}

/// The usual case: a prefix, read as a number, is its row.
fn dense<'a>(
    chain: &Chain,
    letters: &Letters,
    prefixes: usize,
    words: impl Iterator<Item = (usize, &'a [Letter])>,
    watch: &Watch,
) -> Result<Rows> {
    let (base, blocks) = (letters.len(), letters.blocks());
    let (mut masks, mut prefix) = (vec![0_u64; prefixes * blocks], Vec::new());
    let mut sink = |prefix: &[Letter], lasts: &[Letter]| {
        let row = prefix.iter().fold(0, |row, &letter| row * base + usize::from(letter));
        if blocks == 1 {
            masks[row] |= lasts.iter().fold(0, |mask, &last| mask | 1 << (last % 64));
        } else {
            lasts.iter().for_each(|&last| bits::insert(&mut masks[row * blocks..], last.into()));
        }
        if watch.check().is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    for (_, word) in words {
        if chain.each_gram(word, &mut prefix, &mut sink).is_break() {
            watch.check()?;
        }
    }
    let mut rows = Rows::new(chain.slots(), blocks);
    for (row, mask) in masks.chunks_exact(blocks).enumerate().filter(|(_, mask)| !bits::is_empty(mask)) {
        prefix.clear();
        prefix.extend((0..chain.slots() as u32 - 1).rev().map(|place| (row / base.pow(place) % base) as Letter));
        rows.push(&prefix).copy_from_slice(mask);
    }
    Ok(rows)
}

/// Rows only for the prefixes that occur. A gram is rare until more data have it than the tolerance.
fn hashed<'a>(
    chain: &Chain,
    letters: &Letters,
    tolerance: usize,
    words: impl Iterator<Item = (usize, &'a [Letter])>,
    watch: &Watch,
) -> Result<Sightings> {
    let (mut rows, mut index, mut prefix) = (Rows::new(chain.slots(), letters.blocks()), HashTable::new(), Vec::new());
    let mut rare: FxHashMap<(usize, Letter), Vec<usize>> = FxHashMap::default();
    let limit = watch.limit(Limit::Items) as usize;
    for (datum, word) in words {
        let flow = chain.each_gram(word, &mut prefix, &mut |prefix, lasts| {
            let row = row_of(prefix, &mut index, &mut rows);
            let span = rows.span(row);
            let mask = &mut rows.masks[span];
            for &last in lasts {
                if tolerance == 0
                    || !bits::contains(mask, last.into()) && is_frequent(&mut rare, (row, last), datum, tolerance)
                {
                    bits::insert(mask, last.into());
                }
            }
            let may_go_on = rows.masks.len() + 4 * rare.len() <= limit && watch.check().is_ok();
            if may_go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if flow.is_break() {
            watch.check()?;
            return Err(too_many_grams(watch));
        }
    }
    let rare = rare.into_iter().map(|((row, last), data)| ([rows.prefix(row), &[last]].concat(), data)).collect();
    Ok(Sightings { frequent: rows, rare })
}

#[inline]
fn row_of(prefix: &[Letter], index: &mut HashTable<usize>, rows: &mut Rows) -> usize {
    let hash = FxBuildHasher.hash_one(prefix);
    index.find(hash, |&row| rows.prefix(row).iter().eq(prefix)).copied().unwrap_or_else(|| {
        rows.push(prefix);
        *index.insert_unique(hash, rows.len() - 1, |&row| FxBuildHasher.hash_one(rows.prefix(row))).get()
    })
}

/// Notes that a datum has a rare gram, and tells whether that makes it frequent.
fn is_frequent(
    rare: &mut FxHashMap<(usize, Letter), Vec<usize>>,
    gram: (usize, Letter),
    datum: usize,
    tolerance: usize,
) -> bool {
    let data = rare.entry(gram).or_default();
    data.extend((data.last() != Some(&datum)).then_some(datum));
    data.len() > tolerance && rare.remove(&gram).is_some()
}
