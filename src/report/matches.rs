//! The matches of a pattern in a collection of words.

use super::marked::{abridged, marked};
use crate::alphabet::{Corpus, Entry};
use crate::phrase::{grouped, listed};
use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Every match, kept as positions until it is shown.
pub struct Matches {
    words: Arc<Corpus>,
    /// For each match, the index of its word and where its positions are.
    found: Vec<(usize, Range<usize>)>,
    /// The positions of all matches, end to end.
    positions: Vec<usize>,
}

#[derive(Serialize)]
struct Match<'a> {
    word: String,
    positions: &'a [usize],
    place: Option<String>,
}

impl Matches {
    pub fn none_in(words: Arc<Corpus>) -> Self {
        Self { words, found: Vec::new(), positions: Vec::new() }
    }

    /// Adds a match in the word with this index.
    pub fn push(&mut self, word: usize, positions: &[usize]) {
        self.found.push((word, self.positions.len()..self.positions.len() + positions.len()));
        self.positions.extend_from_slice(positions);
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    fn each(&self) -> impl Iterator<Item = (Entry<'_>, &[usize])> {
        self.found.iter().map(|(word, range)| (self.words.get(*word), &self.positions[range.clone()]))
    }
}

impl Serialize for Matches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let matches = self.each().map(|(entry, positions)| Match {
            word: abridged(self.words.alphabet(), entry.word),
            positions,
            place: entry.origin.map(|origin| origin.to_string()),
        });
        let mut object = serializer.serialize_struct("Matches", 2)?;
        object.serialize_field("count", &self.count())?;
        object.serialize_field("matches", &matches.collect::<Vec<_>>())?;
        object.end()
    }
}

impl fmt::Display for Matches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", grouped(self.count()), if self.count() == 1 { "match" } else { "matches" })?;
        self.each().try_for_each(|(entry, positions)| {
            let [symbols, marks] = marked(self.words.alphabet(), entry.word, positions);
            let place = entry.origin.map(|origin| format!(" in {origin}")).unwrap_or_default();
            write!(f, "\n  {symbols}   at {}{place}\n  {marks}", listed(positions, 12))
        })
    }
}
