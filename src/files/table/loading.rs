//! From a grid to an alphabet: the features and symbols that the options keep, and the errors of their cells.

use super::grid::Grid;
use super::value::{signs, unwrapped};
use crate::alphabet::{Alphabet, AlphabetBuilder, Feature, Label, Sign, Stray, canonical};
use crate::files::TableOptions;
use crate::phrase::quoted;
use crate::phrase::{counted, listed};
use crate::{Error, ErrorKind, Result, Watch};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// How many absent symbols a message describes.
const MOST_LISTED: usize = 60;

pub(super) fn alphabet(grid: &Grid, options: &TableOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    let (only, without, extra) = (options.only.as_deref().map(keys), keys(&options.without), keys(&options.extra));
    let mut loader = Loader { grid, only, without, extra, builder: AlphabetBuilder::default(), features: Vec::new() };
    loader.add_features(watch)?;
    let mut present = loader.add_symbols(watch)?;
    for extra in &options.extra {
        if present.insert(key(extra)) {
            loader.builder.symbol(extra, Vec::new())?;
        }
    }
    let is_absent = |symbol: &&String| !present.contains(&key(symbol)) && !loader.is_left_out(symbol);
    let absent: Vec<&String> = options.only.iter().flatten().filter(is_absent).collect();
    if !absent.is_empty() {
        return Err(lacks(grid, &absent));
    }
    if present.is_empty() {
        return Err(Error::new(format!("no symbol of {} is left", grid.file())));
    }
    Ok(loader.builder.build())
}

fn key(name: &str) -> String {
    canonical(name).into_owned()
}

fn keys(names: &[String]) -> FxHashSet<String> {
    names.iter().map(|name| key(name)).collect()
}

struct Loader<'a> {
    grid: &'a Grid<'a>,
    only: Option<FxHashSet<String>>,
    without: FxHashSet<String>,
    extra: FxHashSet<String>,
    builder: AlphabetBuilder,
    /// Each feature with its field in the grid.
    features: Vec<(usize, Feature)>,
}

impl Loader<'_> {
    /// Whether `without` has this name. Its text is cut at spaces, so a name of several words is there in pieces.
    fn is_left_out(&self, name: &str) -> bool {
        !name.is_empty() && name.split_whitespace().all(|piece| self.without.contains(&key(piece)))
    }

    fn add_features(&mut self, watch: &Watch) -> Result<()> {
        let grid = self.grid;
        let boundary = grid.entries().find(|&entry| grid.symbol(entry) == "#");
        let is_symbol = |name| grid.entries().any(|entry| unwrapped(grid.symbol(entry)) == name);
        let mut also_dropped = String::new();
        for &field in &grid.features {
            let name = unwrapped(grid.name(field));
            let has_plus = |entry| signs(grid.value(entry, field)).is_some_and(|signs| signs.contains(&Sign::Plus));
            let marks_only = |boundary| grid.entries().all(|entry| has_plus(entry) == (entry == boundary));
            if boundary.is_some_and(marks_only) {
                also_dropped = format!(" and its feature `{name}`");
            } else if !self.is_left_out(name) || is_symbol(name) {
                self.add_feature(name, field).map_err(|error| error.at(grid.name_place(field)))?;
            }
        }
        if boundary.is_some() {
            watch.note(&format!("left out `#`{also_dropped} of {}: word boundaries are built in", grid.file()));
        }
        Ok(())
    }

    fn add_feature(&mut self, name: &str, field: usize) -> Result<()> {
        let badly_named = |problem: &str| Err(Error::new(problem).with_help("give each feature a name of its own"));
        if name.is_empty() {
            return badly_named("this feature has values but no name");
        }
        if self.grid.is_empty_row(field) {
            let help = format!("if it is a heading, remove it or leave it out with `without = {}`", quoted(name));
            return Err(Error::new(format!("`{name:.40}` has no values")).with_help(help));
        }
        let feature = self.builder.feature(name);
        if feature.index() < self.features.len() {
            return badly_named(&format!("the feature `{name}` is in the table twice"));
        }
        self.features.push((field, feature));
        Ok(())
    }

    /// Adds the symbols that the options keep, and gives their keys.
    fn add_symbols(&mut self, watch: &Watch) -> Result<FxHashSet<String>> {
        let grid = self.grid;
        let mut first_entries = FxHashMap::default();
        for entry in grid.entries().filter(|&entry| grid.symbol(entry) != "#") {
            watch.check()?;
            let spelling = unwrapped(grid.symbol(entry));
            let key = key(spelling);
            if self.is_left_out(spelling) || self.only.as_ref().is_some_and(|only| !only.contains(&key)) {
                continue;
            }
            let blame = |error: Error| error.at(grid.symbol_place(entry));
            if spelling.is_empty() {
                let error = Error::new("these values have no symbol").with_help("write their symbol, or remove them");
                return Err(blame(error));
            }
            if grid.has_only_name(entry) && !self.extra.contains(&key) {
                return Err(blame(heading_or_symbol(spelling)));
            }
            let labels = self.labels(entry)?;
            let first = *first_entries.entry(key).or_insert(entry);
            if first == entry {
                self.builder.symbol(spelling, labels).map_err(|error| blame(with_way_past(error, spelling)))?;
            } else if self.labels(first)? != labels {
                let earlier = grid.symbol_place(first);
                let message = format!("the symbol `{spelling}` is in the table twice, with other values at {earlier}");
                let error = Error::new(message).with_help("remove or rename one of them");
                return Err(blame(with_way_past(error, spelling)));
            }
        }
        Ok(first_entries.into_keys().collect())
    }

    fn labels(&self, entry: usize) -> Result<Vec<Label>> {
        let mut labels = Vec::with_capacity(self.features.len());
        for &(field, feature) in &self.features {
            let signs = signs(self.grid.value(entry, field)).ok_or_else(|| odd_cell(self.grid, entry, field))?;
            labels.extend(signs.iter().map(|&sign| feature.with(sign)));
        }
        Ok(labels)
    }
}

fn odd_cell(grid: &Grid, entry: usize, field: usize) -> Error {
    let (value, symbol, name) = (grid.value(entry, field), grid.symbol(entry), grid.name(field));
    let help = format!(
        "write `+`, `-`, `0` or nothing for no value, or a contour such as `+,-`\n\
         or leave out the symbol with `without = {}`, or the feature with `without = {}`, \
         or keep the symbols you need with `only`",
        quoted(unwrapped(symbol)),
        quoted(unwrapped(name)),
    );
    let message = format!("`{value:.40}` is not a feature value (`{name}` of `{symbol}`)");
    Error::new(message).with_help(help).at(grid.value_place(entry, field))
}

fn heading_or_symbol(name: &str) -> Error {
    let quoted = quoted(name);
    let mut help = format!("if it is a heading, remove it or leave it out with `without = {quoted}`");
    if !name.contains(char::is_whitespace) {
        help += &format!("\nif it is a symbol without labels, write `0` in one of its cells or add `extra = {quoted}`");
    }
    Error::new(format!("`{name:.40}` has no values")).with_help(help)
}

/// The error for symbols of `only` that the table does not have.
fn lacks(grid: &Grid, absent: &[&String]) -> Error {
    let mut builder = AlphabetBuilder::default();
    for entry in grid.entries() {
        // Symbols that cannot be added are no use as suggestions either.
        _ = builder.symbol(grid.symbol(entry), Vec::new());
    }
    let whole_table = builder.build();
    let shown: Vec<&str> = absent.iter().take(MOST_LISTED).map(|symbol| symbol.as_str()).collect();
    let describe = |symbol: &&str| whole_table.describe_stray(symbol, &Stray { bytes: 0..symbol.len() }) + "\n";
    let descriptions: String = shown.iter().map(describe).collect();
    let help =
        format!("{descriptions}correct them, or add them without labels: `extra = {}`", quoted(&shown.join(" ")));
    let (how_many, which) = (counted(absent.len(), "symbol"), listed(absent, 12));
    Error::new(format!("{} lacks {how_many} of `only`: {which}", grid.file())).with_help(help)
}

/// Adds the options that get past a faulty symbol, for a table that is not the user's to change.
fn with_way_past(error: Error, symbol: &str) -> Error {
    if error.kind() != ErrorKind::Invalid {
        return error;
    }
    let own = error.help().unwrap_or_default();
    let help =
        format!("{own}\nor leave it out with `without = {}`, or keep the symbols you need with `only`", quoted(symbol));
    error.with_help(help)
}
