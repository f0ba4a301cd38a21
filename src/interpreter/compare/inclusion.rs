//! Comparing classes, collections and tables by their *surplus*: what one side has that the other lacks.

use super::sides::{Sides, Verdict, Ways, saying};
use crate::Result;
use crate::alphabet::{Alphabet, Slot, Symbol};
use crate::phrase::listed;
use crate::value::{Collection, source};

/// How many items of a surplus a reason lists.
const LISTED: usize = 5;

struct Surplus {
    count: usize,
    /// At least the first [`LISTED`] items, as source.
    first: Vec<String>,
}

/// `surplus_of` takes a side: 0 for the left.
fn verdict(sides: &Sides<'_>, ways: Ways, surplus_of: impl Fn(usize) -> Result<Surplus>) -> Result<Verdict> {
    let sides_that_matter = if ways == Ways::Both { 0..2 } else { 0..1 };
    let mut lines = Vec::new();
    for side in sides_that_matter {
        let Surplus { count, first } = surplus_of(side)?;
        if count > 0 {
            // The items past the first are only counted.
            let items = first.into_iter().chain(std::iter::repeat(String::new())).take(count);
            lines.push(format!("only {} has {}", sides.titles[side], listed(items, LISTED)));
        }
    }
    let [left, right] = &sides.titles;
    Ok(match ways {
        _ if !lines.is_empty() => saying(false, lines.join("\n")),
        Ways::Both => saying(true, "they have the same items"),
        Ways::LeftInRight => saying(true, format!("{right} has every item of {left}")),
    })
}

pub(super) fn of_classes(sides: &Sides<'_>, classes: [&Slot; 2], ways: Ways) -> Result<Verdict> {
    verdict(sides, ways, |side| {
        let alphabet = classes[side].alphabet();
        let symbols = alphabet.in_order(&classes[side].symbols().difference(classes[1 - side].symbols()));
        let first = symbols.iter().take(LISTED).map(|&symbol| source::symbol(alphabet, symbol)).collect();
        Ok(Surplus { count: symbols.len(), first })
    })
}

pub(super) fn of_collections(sides: &Sides<'_>, collections: [&Collection; 2], ways: Ways) -> Result<Verdict> {
    verdict(sides, ways, |side| {
        let items = collections[side].difference(collections[1 - side], &sides.context)?;
        let first = (0..items.len().min(LISTED)).map(|index| source::item(&items.item(index))).collect();
        Ok(Surplus { count: items.len(), first })
    })
}

pub(super) fn of_tables(sides: &Sides<'_>, tables: [&Alphabet; 2]) -> Result<Verdict> {
    verdict(sides, Ways::Both, |side| {
        let surplus_of = |&symbol: &Symbol| surplus_of_symbol(symbol, tables[side], tables[1 - side]);
        let first: Vec<String> = tables[side].symbols().iter().flat_map(surplus_of).collect();
        Ok(Surplus { count: first.len(), first })
    })
}

/// The symbol itself if their table lacks it, or else each of its labels that they do not give it.
fn surplus_of_symbol(symbol: Symbol, ours: &Alphabet, theirs: &Alphabet) -> Vec<String> {
    let spelling = source::symbol(ours, symbol);
    let Some(twin) = theirs.symbol(ours.key(symbol)) else { return vec![spelling] };
    let is_shared = |label| theirs.label_from(ours, label).is_some_and(|label| theirs.having(label).contains(twin));
    let ours_alone = ours.labels_of(symbol).iter().filter(|&&label| !is_shared(label));
    ours_alone.map(|&label| format!("{spelling}: {}", source::label(ours, label))).collect()
}
