//! The answers for all classes in a few lines.
//!
//! A "yes" holds for every larger class, and a "no" for every smaller one. So only the least classes with a "yes" and
//! the greatest with a "no" get a row, and the others are listed after them.

use crate::alphabet::{Alphabet, SymbolSet};
use crate::phrase::aligned;
use crate::value::source;

const EVERY_SYMBOL: &str = "[]";

pub struct Row {
    pub class: &'static str,
    /// Missing if a limit was reached.
    pub belongs: Option<bool>,
    pub k: Option<usize>,
    pub detail: String,
}

pub fn verdict(answer: Option<bool>) -> &'static str {
    answer.map_or("undecided", |holds| if holds { "yes" } else { "no" })
}

pub fn tier_text(alphabet: &Alphabet, tier: &SymbolSet) -> String {
    if tier.is_full() { EVERY_SYMBOL.to_owned() } else { source::tier(alphabet, tier) }
}

pub fn with_tier(tier: &str) -> String {
    format!("on {}", if tier == EVERY_SYMBOL { "all symbols" } else { tier })
}

pub fn least_k(exactly: Option<usize>, at_least: Option<usize>) -> Option<String> {
    let bound = at_least.map(|k| format!("k ≥ {k} (a higher `--limit` searches further)"));
    exactly.map(|k| format!("k = {k}")).or(bound)
}

/// `is_within` takes the places of two rows.
pub fn summary(rows: &[Row], is_within: impl Fn(usize, usize) -> bool) -> String {
    let mut lines = Vec::new();
    for answer in [Some(true), Some(false), None] {
        let places: Vec<usize> = (0..rows.len()).filter(|&place| rows[place].belongs == answer).collect();
        let settles = |other: usize, place: usize| match answer {
            Some(true) => is_within(other, place),
            Some(false) => is_within(place, other),
            None => false,
        };
        let follows = |&place: &usize| places.iter().any(|&other| other != place && settles(other, place));
        let (implied, own): (Vec<usize>, Vec<usize>) = places.iter().copied().partition(follows);
        for row in own.into_iter().map(|place| &rows[place]) {
            lines.push(vec![row.class.to_owned(), verdict(answer).to_owned(), row.detail.clone()]);
        }
        if !implied.is_empty() {
            let names: Vec<String> = implied.into_iter().map(|place| name_with_k(&rows[place])).collect();
            lines.push(vec!["  so also".to_owned(), verdict(answer).to_owned(), names.join(", ")]);
        }
    }
    aligned(&lines, "  ")
}

fn name_with_k(row: &Row) -> String {
    row.k.map_or_else(|| row.class.to_owned(), |k| format!("{} (k = {k})", row.class))
}
