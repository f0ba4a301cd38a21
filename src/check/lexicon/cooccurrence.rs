//! Observed over expected, for adjacent symbols of two classes.
//!
//! Of all the pairs in which a member of the first class stands just before one of the second, a cell is expected to
//! have its row's total times its column's total, over the grand total.

use crate::alphabet::{Corpus, Symbol, SymbolSet};
use crate::phrase::counted;
use crate::report::table::{Cell, Table};
use crate::{Limit, Result, Watch};
use rustc_hash::FxHashMap;

/// What the cells hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Ratio,
    Observed,
    Expected,
}

pub fn cooccurrence(
    [first, second]: [&SymbolSet; 2],
    lexicon: &Corpus,
    tier: &SymbolSet,
    shown: Shown,
    watch: &Watch,
) -> Result<Table> {
    let alphabet = lexicon.alphabet();
    let size = (first.len() * second.len()) as u64;
    watch.within(Limit::Items, size, "making a table of co-occurrences", "use smaller classes")?;
    let mut observed: FxHashMap<(Symbol, Symbol), u64> = FxHashMap::default();
    let mut row_totals = vec![0_u64; alphabet.len()];
    let mut column_totals = row_totals.clone();
    for entry in lexicon.well_formed() {
        watch.check()?;
        let seen = entry.word.iter().copied().filter(|&symbol| tier.contains(symbol));
        for (left, right) in seen.clone().zip(seen.skip(1)) {
            if first.contains(left) && second.contains(right) {
                *observed.entry((left, right)).or_default() += 1;
                row_totals[left.index()] += 1;
                column_totals[right.index()] += 1;
            }
        }
    }
    let total: u64 = row_totals.iter().sum();
    let cell = |left: Symbol, right: Symbol| {
        let count = observed.get(&(left, right)).copied().unwrap_or(0);
        let expected = row_totals[left.index()] as f64 * column_totals[right.index()] as f64 / total.max(1) as f64;
        match shown {
            Shown::Observed => Cell::Whole(count),
            Shown::Expected => Cell::Decimal(expected, 1),
            Shown::Ratio if expected == 0.0 => Cell::Dash,
            Shown::Ratio => Cell::Decimal(count as f64 / expected, 2),
        }
    };
    let columns = alphabet.in_order(second);
    let row = |left| {
        let cells = columns.iter().map(|&right| cell(left, right));
        [Cell::text(alphabet.spelling(left))].into_iter().chain(cells).collect()
    };
    let headings = ["first"].into_iter().chain(columns.iter().map(|&symbol| alphabet.spelling(symbol)));
    let what = match shown {
        Shown::Ratio => "observed over expected",
        Shown::Observed => "observed counts",
        Shown::Expected => "counts expected from the margins",
    };
    let note = format!("{what}, of {}; the row's symbol comes first", counted(total, "adjacent pair"));
    Ok(Table::new(headings, alphabet.in_order(first).into_iter().map(row).collect()).with_note(note))
}
