//! The leftmost match of each of many bans in a long word, without a pass over it for each.

use super::conjunct::Conjunct;
use super::locate::Locator;
use super::matcher::Matcher;
use crate::alphabet::{Alphabet, Symbol};
use crate::structure::{Link, Pattern, Position};
use crate::{Result, Watch};
use std::sync::Arc;

/// The matcher tells which bans a piece of this length has, and only those are looked for in it.
const PIECE: usize = 512;

/// Whether a match is a run of symbols, so that it can be found in a piece of the word.
fn is_substring(ban: &Conjunct) -> bool {
    let is_run = |pattern: &Pattern| {
        pattern.links().iter().all(|link| *link == Link::Successor)
            && pattern.positions().iter().all(|position| matches!(position, Position::Slot(_)))
    };
    ban.tier.is_none() && ban.pattern().is_some_and(is_run)
}

/// For each banned pattern, its positions as [`Locator::first`] gives them.
pub(super) fn first_matches(
    bans: &[Conjunct],
    alphabet: &Arc<Alphabet>,
    word: &[Symbol],
    watch: &Watch,
) -> Result<Vec<Option<Vec<usize>>>> {
    let mut matches = vec![None; bans.len()];
    let (substrings, others): (Vec<usize>, Vec<usize>) = (0..bans.len()).partition(|&ban| is_substring(&bans[ban]));
    // A ban with a gap, a boundary or a tier needs the whole word as its piece.
    for (group, piece) in [(substrings, PIECE), (others, word.len().max(1))] {
        let lengths = group.iter().filter_map(|&ban| Some(bans[ban].pattern()?.positions().len()));
        let Some(overlap) = lengths.max() else { continue };
        let formulas: Vec<_> = group.iter().map(|&ban| bans[ban].formula()).collect();
        let matcher = Matcher::of_each(&formulas, alphabet, watch)?;
        let mut reporter = matcher.reporter();
        let stride = piece.max(overlap);
        for start in (0..word.len()).step_by(stride) {
            watch.check()?;
            let part = &word[start..word.len().min(start + stride + overlap)];
            let note = |broken: usize| {
                let ban = &bans[group[broken]];
                let found = &mut matches[group[broken]];
                if let Some(pattern) = ban.pattern().filter(|_| found.is_none()) {
                    let positions = Locator::new(pattern, ban.tier.as_ref()).first(part);
                    *found = positions.map(|positions| positions.into_iter().map(|at| start + at).collect());
                }
            };
            reporter.failing(part, note, watch)?;
        }
    }
    Ok(matches)
}
