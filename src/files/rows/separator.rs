//! The separator that the first lines of a text show.

use super::cells::{Dialect, Record};
use crate::files::bytes::Source;
use std::cmp::Reverse;

/// How many lines decide how a file is read.
pub(in crate::files) const SAMPLE_LINES: usize = 1000;

/// Tab, semicolon or comma, whichever splits most lines; otherwise the file has one column.
/// `in_symbols` tells the characters that belong to symbols, and so cannot separate or quote in plain text.
pub(in crate::files) fn find_dialect(source: &Source, text: &str, in_symbols: impl Fn(char) -> bool) -> Dialect {
    let is_csv = source.extension() == "csv";
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES);
    let tabs = Dialect::new(b'\t', !in_symbols('"'));
    let tabbed = lines().filter(|line| line.trim().contains('\t')).count();
    if tabbed * 2 >= lines().count() && tabbed > 0 {
        return tabs;
    }
    let scored =
        [b',', b';'].into_iter().filter(|&separator| text.contains(char::from(separator))).filter_map(|separator| {
            let dialect = Dialect::new(separator, true);
            let records: Vec<Record> = dialect.records(text).take(SAMPLE_LINES).collect();
            let split = records.iter().filter(|record| record.cells.len() > 1).count();
            // The wrong separator leaves quotes inside cells.
            let loose_quotes =
                records.iter().flat_map(|record| &record.cells).filter(|cell| cell.has_loose_quote()).count();
            // One line with a comma in a list of words is a stray symbol, not a table.
            let plausible = split > 0 && is_csv || split * 2 > records.len() && !in_symbols(separator.into());
            plausible.then_some(((split, Reverse(loose_quotes)), dialect))
        });
    // A tie goes to the semicolon, whose files have decimal commas.
    let fallback = if is_csv && tabbed == 0 { Dialect::new(b',', true) } else { tabs };
    scored.max_by_key(|(score, _)| *score).map_or(fallback, |(_, dialect)| dialect)
}

/// Whether tabs only line the columns up: every row has as many entries, but not in the same cells.
pub(in crate::files) fn is_lined_up(records: &[Record]) -> bool {
    let columns = |record: &Record| record.entries().map(|(column, _)| column).collect::<Vec<_>>();
    records.windows(2).all(|pair| pair[0].filled() == pair[1].filled())
        && records.windows(2).any(|pair| columns(&pair[0]) != columns(&pair[1]))
}
