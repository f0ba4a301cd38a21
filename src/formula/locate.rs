//! Where a pattern matches in a word: the first place, every place, or how many.

use crate::alphabet::{Slot, Symbol};
use crate::structure::{Link, Pattern, Position};
use crate::{Result, Watch};
use num_bigint::BigUint;
use num_traits::{CheckedAdd, One, Zero};
use std::ops::Range;

/// A pattern, perhaps on a tier, to look for in words. A match gives one position for each
/// of the pattern's: 0 is the word's start, its symbols count from 1, and its end comes last.
pub struct Locator<'a> {
    pattern: &'a Pattern,
    tier: Option<&'a Slot>,
    /// The runs of positions between gaps.
    blocks: Vec<Range<usize>>,
}

/// The symbol at a position, unless that is a boundary.
fn symbol_at(word: &[Symbol], at: usize) -> Option<Symbol> {
    word.get(at.wrapping_sub(1)).copied()
}

impl<'a> Locator<'a> {
    pub fn new(pattern: &'a Pattern, tier: Option<&'a Slot>) -> Self {
        let mut blocks = Vec::new();
        let mut start = 0;
        for end in 1..=pattern.positions().len() {
            if pattern.links().get(end - 1) != Some(&Link::Successor) {
                blocks.push(start..end);
                start = end;
            }
        }
        Self { pattern, tier, blocks }
    }

    pub fn pattern(&self) -> &'a Pattern {
        self.pattern
    }

    /// The positions that the pattern can see: both boundaries and the symbols on its tier.
    fn visible<'w>(&self, word: &'w [Symbol]) -> impl Iterator<Item = usize> + use<'a, 'w> {
        let tier = self.tier;
        let is_on_tier = move |symbol| tier.is_none_or(|tier| tier.matches(symbol));
        (0..word.len() + 2).filter(move |&at| symbol_at(word, at).is_none_or(is_on_tier))
    }

    fn fits(position: &Position, word: &[Symbol], at: usize) -> bool {
        match position {
            Position::Start => at == 0,
            Position::End => at == word.len() + 1,
            Position::Slot(slot) => symbol_at(word, at).is_some_and(|symbol| slot.matches(symbol)),
        }
    }

    fn block_fits(&self, block: &Range<usize>, word: &[Symbol], window: &[usize]) -> bool {
        self.pattern.positions()[block.clone()].iter().zip(window).all(|(position, &at)| Self::fits(position, word, at))
    }

    /// The leftmost match.
    pub fn first(&self, word: &[Symbol]) -> Option<Vec<usize>> {
        let mut rest = self.visible(word);
        let mut found = Vec::new();
        for block in &self.blocks {
            found.extend(rest.by_ref().take(block.len()));
            // The block slides along the word until it fits.
            while !self.block_fits(block, word, found.get(block.clone())?) {
                found.remove(block.start);
                found.extend(rest.next());
            }
        }
        Some(found)
    }

    /// Calls `visit` with every match, from left to right.
    pub fn each(&self, word: &[Symbol], mut visit: impl FnMut(&[usize]), watch: &Watch) -> Result<()> {
        let visible: Vec<usize> = self.visible(word).collect();
        // Keep only the starts from which the later blocks still fit, so no time goes on dead ends.
        let mut starts: Vec<Vec<usize>> = vec![Vec::new(); self.blocks.len()];
        let mut end = visible.len();
        for (block, starts) in self.blocks.iter().zip(&mut starts).rev() {
            let windows = visible[..end].windows(block.len()).enumerate();
            starts.extend(windows.filter(|(_, window)| self.block_fits(block, word, window)).map(|(start, _)| start));
            let Some(&last) = starts.last() else { return Ok(()) };
            end = last;
        }
        // For each block placed so far, which of its starts to try next.
        let mut chosen = vec![0];
        let mut found = Vec::new();
        while let Some(&choice) = chosen.last() {
            watch.check()?;
            let level = chosen.len() - 1;
            let block = &self.blocks[level];
            let Some(&start) = starts[level].get(choice) else {
                chosen.pop();
                continue;
            };
            chosen[level] += 1;
            found.truncate(block.start);
            found.extend_from_slice(&visible[start..start + block.len()]);
            match starts.get(level + 1) {
                Some(later) => chosen.push(later.partition_point(|&next| next < start + block.len())),
                None => visit(&found),
            }
        }
        Ok(())
    }

    /// The number of matches in these words, counted without listing them.
    pub fn count<'w>(&self, words: impl Iterator<Item = &'w [Symbol]> + Clone, watch: &Watch) -> Result<BigUint> {
        match self.count_as::<u64>(words.clone(), watch)? {
            Some(count) => Ok(count.into()),
            None => Ok(self.count_as::<BigUint>(words, watch)?.unwrap_or_default()),
        }
    }

    /// `None` if the count overflows `N`.
    fn count_as<'w, N: Zero + One + CheckedAdd + Clone>(
        &self,
        words: impl Iterator<Item = &'w [Symbol]>,
        watch: &Watch,
    ) -> Result<Option<N>> {
        let (positions, links) = (self.pattern.positions(), self.pattern.links());
        let last = positions.len() - 1;
        // ways[i] counts the placements of positions 0 to i that the next position may follow.
        let mut ways = vec![N::zero(); positions.len()];
        for word in words {
            ways[..last].fill(N::zero());
            for at in self.visible(word) {
                watch.check()?;
                for (index, position) in positions.iter().enumerate().rev() {
                    if links.get(index) == Some(&Link::Successor) {
                        ways[index] = N::zero();
                    }
                    if Self::fits(position, word, at) {
                        let ways_before = if index == 0 { &N::one() } else { &ways[index - 1] };
                        let Some(sum) = ways[index].checked_add(ways_before) else { return Ok(None) };
                        ways[index] = sum;
                    }
                }
            }
        }
        Ok(ways.pop())
    }
}
