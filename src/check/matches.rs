//! Finding every match of a pattern in some words.

use crate::alphabet::Corpus;
use crate::formula::Finder;
use crate::report::matches::Matches;
use crate::{Limit, Result, Watch};
use std::sync::Arc;

/// The matches are counted first, so that too many are refused before any is listed.
pub fn find_matches(finder: &Finder<'_>, words: Arc<Corpus>, watch: &Watch) -> Result<Matches> {
    let total = finder.count(words.iter().map(|entry| entry.word), watch)?;
    let total = total.try_into().unwrap_or(u64::MAX);
    watch.within(Limit::Items, total, "listing these matches", "count them with `occurrences`")?;
    let mut matches = Matches::none_in(words.clone());
    for (index, entry) in words.iter().enumerate() {
        finder.each(entry.word, |positions| matches.push(index, positions), watch)?;
    }
    Ok(matches)
}
