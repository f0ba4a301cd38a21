//! Reading feature tables.

mod grid;
mod value;

use super::cells::{Dialect, Record};
use super::sample::{find_dialect, width_of};
use super::{Source, TableOptions};
use crate::alphabet::{Alphabet, AlphabetBuilder, Feature, Label, Sign, Stray, canonical};
use crate::phrase::{counted, listed};
use crate::value::source::text;
use crate::{Error, ErrorKind, Result, Watch};
use grid::Grid;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
pub(super) use value::signs;
use value::unwrapped;
pub(crate) use value::wrapped;

/// How many absent symbols, or rows of several lines, are looked into for a message.
const MOST_LISTED: usize = 60;

/// The header over the symbols of a saved table.
pub(crate) const CORNER: &str = "symbol";

/// Reads a feature table whose symbols are its rows or its columns.
pub fn read_table(source: impl Into<Source>, options: &TableOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    let source = source.into();
    let block = source.open(options.sheet.as_ref(), "", watch)?.whole(watch)?;
    let text = block.text()?;
    // Tabs allow X-SAMPA's `"`, so there quotes count only if a program has put them round the names.
    let quoted = text.lines().take(20).any(|line| line.split('\t').filter(|cell| is_quoted(cell)).count() > 1);
    let listed = text.lines().next() == Some(CORNER) && !text.contains('\t') && source.extension() != "csv";
    let dialect = find_dialect(&source, text, |letter| if letter == '"' { !quoted } else { listed });
    let mut records: Vec<Record> = dialect.records(text).collect();
    let is_spaced = !listed && !source.is_converted() && width_of(&records) == 1;
    if is_spaced {
        records = Dialect::new(b' ', dialect.quotes).records(text).collect();
    }
    let broken = records.iter().filter(|record| text[record.bytes.clone()].contains('\n'));
    let line = |record: &Record| block.place(record.bytes.clone()).line;
    let swallowed = broken.take(MOST_LISTED).find_map(|row| dialect.swallowed_rows(&row.cells, &block.file, line(row)));
    swallowed.inspect(|note| watch.note(note));
    let grid = Grid::new(&block, records, options.transposed, watch)?;
    grid.report_short_rows(is_spaced, watch)?;
    let mut table = Table { grid: &grid, builder: AlphabetBuilder::default(), features: Vec::new() };
    table.add_features(watch)?;
    table.add_symbols(options, watch)?;
    Ok(table.builder.build())
}

fn is_quoted(cell: &str) -> bool {
    cell.len() > 2 && cell.starts_with('"') && cell.ends_with('"')
}

struct Table<'a> {
    grid: &'a Grid<'a>,
    builder: AlphabetBuilder,
    /// Each feature with its field in the grid.
    features: Vec<(usize, Feature)>,
}

impl Table<'_> {
    fn add_features(&mut self, watch: &Watch) -> Result<()> {
        let grid = self.grid;
        let boundary = (0..grid.len()).find(|&entry| grid.symbol(entry) == "#");
        let mut dropped = String::new();
        for &field in &grid.features {
            let name = unwrapped(grid.name(field));
            let has_plus = |entry| signs(grid.value(entry, field)).is_some_and(|signs| signs.contains(&Sign::Plus));
            if boundary.is_some_and(|boundary| (0..grid.len()).all(|entry| has_plus(entry) == (entry == boundary))) {
                dropped = format!(" and its feature `{name}`");
                continue;
            }
            let feature = self.builder.feature(name);
            let problem = match name {
                "" => "this feature has values but no name".to_owned(),
                _ if feature.index() < self.features.len() => format!("the feature `{name}` is in the table twice"),
                _ => {
                    self.features.push((field, feature));
                    continue;
                }
            };
            return Err(Error::new(problem)
                .with_help("give each feature a name of its own")
                .at(grid.name_place(field)));
        }
        if boundary.is_some() {
            watch.note(&format!("left out `#`{dropped} of {}: word boundaries are built in", grid.file()));
        }
        Ok(())
    }

    fn add_symbols(&mut self, options: &TableOptions, watch: &Watch) -> Result<()> {
        let grid = self.grid;
        let keys = |symbols: &[String]| -> FxHashSet<String> {
            symbols.iter().map(|symbol| canonical(symbol).into_owned()).collect()
        };
        let (only, without) = (options.only.as_deref().map(keys), keys(&options.without));
        let mut first_entry = FxHashMap::default();
        for entry in (0..grid.len()).filter(|&entry| grid.symbol(entry) != "#") {
            watch.check()?;
            let spelling = unwrapped(grid.symbol(entry));
            let key = canonical(spelling);
            if without.contains(key.as_ref()) || only.as_ref().is_some_and(|only| !only.contains(key.as_ref())) {
                continue;
            }
            let blame = |error: Error| error.at(grid.symbol_place(entry));
            if spelling.is_empty() {
                return Err(blame(
                    Error::new("these values have no symbol").with_help("write their symbol, or remove them"),
                ));
            }
            let labels = self.labels(entry)?;
            let first = *first_entry.entry(key).or_insert(entry);
            if first == entry {
                self.builder.symbol(spelling, labels).map_err(|error| blame(way_past(error, spelling)))?;
            } else if self.labels(first)? != labels {
                let message = format!(
                    "the symbol `{spelling}` is in the table twice, with other values at {}",
                    grid.symbol_place(first)
                );
                return Err(blame(way_past(Error::new(message).with_help("remove or rename one of them"), spelling)));
            }
        }
        for extra in &options.extra {
            if first_entry.insert(canonical(extra), 0).is_none() {
                self.builder.symbol(extra, Vec::new())?;
            }
        }
        let absent = |symbol: &&String| {
            !first_entry.contains_key(&canonical(symbol)) && !without.contains(canonical(symbol).as_ref())
        };
        let absent: Vec<&String> = options.only.iter().flatten().filter(absent).collect();
        match absent[..] {
            [] if first_entry.is_empty() => Err(Error::new(format!("no symbol of {} is left", grid.file()))),
            [] => Ok(()),
            _ => Err(self.lacks(&absent)),
        }
    }

    fn labels(&self, entry: usize) -> Result<Vec<Label>> {
        let mut labels = Vec::with_capacity(self.features.len());
        for &(field, feature) in &self.features {
            let value = self.grid.value(entry, field);
            let Some(signs) = signs(value) else {
                let (symbol, name) = (self.grid.symbol(entry), self.grid.name(field));
                let error = Error::new(format!("`{value:.40}` is not a feature value (`{name}` of `{symbol}`)"))
                    .with_help("write `+`, `-`, `0` or nothing for no value, or a contour such as `+,-`");
                return Err(way_past(error, symbol).at(self.grid.value_place(entry, field)));
            };
            labels.extend(signs.iter().map(|&sign| feature.with(sign)));
        }
        Ok(labels)
    }

    /// The error for symbols of `only` that the table does not have.
    fn lacks(&self, absent: &[&String]) -> Error {
        let (mut builder, grid) = (AlphabetBuilder::default(), self.grid);
        // Symbols that cannot be added are no use as suggestions either.
        (0..grid.len()).for_each(|entry| drop(builder.symbol(grid.symbol(entry), Vec::new())));
        let whole = builder.build();
        let lines = absent
            .iter()
            .take(MOST_LISTED)
            .map(|symbol| whole.describe_stray(symbol, &Stray { bytes: 0..symbol.len() }) + "\n");
        let extra = absent.iter().take(MOST_LISTED).map(|symbol| symbol.as_str()).collect::<Vec<_>>().join(" ");
        let help = format!(
            "{}correct them, or add them without labels: `extra = {}`",
            lines.collect::<String>(),
            text(&extra)
        );
        Error::new(format!(
            "{} lacks {} of `only`: {}",
            grid.file(),
            counted(absent.len(), "symbol"),
            listed(absent, 12)
        ))
        .with_help(help)
    }
}

/// Adds the options that get past a faulty symbol, for a table that is not the user's to change.
fn way_past(error: Error, symbol: &str) -> Error {
    if error.kind() != ErrorKind::Invalid {
        return error;
    }
    let own = error.help().unwrap_or_default();
    let help =
        format!("{own}\nor leave it out with `without = {}`, or keep the symbols you need with `only`", text(symbol));
    error.with_help(help)
}
