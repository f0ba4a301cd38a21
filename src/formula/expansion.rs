//! Writing a pattern out as chains, which the fastest engines read: `<a (b) {c #}>` is four of them.
//!
//! A *row* is one way through a pattern's options and choices. It holds only terms, boundaries and gaps.

use crate::alphabet::Alphabet;
use crate::pattern::{Edge, Item};
use crate::structure::{Link, Pattern, Position};
use std::sync::Arc;

type Row<'a> = Vec<&'a Item>;

/// The chain that a pattern is as it stands, if it is one.
pub(super) fn as_chain(alphabet: &Arc<Alphabet>, items: &[Item]) -> Option<Pattern> {
    let mut row = Vec::new();
    flatten(items, &mut row)?;
    let has_loose_gap = [row.first(), row.last()].iter().any(|end| matches!(end, Some(Item::Gap)));
    let is_unclear = matches!(row[..], [] | [Item::Boundary(Edge::Either)]);
    if has_loose_gap || is_unclear { None } else { chain_of(alphabet, &row) }
}

fn flatten<'a>(items: &'a [Item], row: &mut Row<'a>) -> Option<()> {
    for item in items {
        match item {
            Item::Term(term) if !term.is_ground() => return None,
            Item::Term(_) | Item::Boundary(_) | Item::Gap => row.push(item),
            Item::Named(named) => flatten(named.meaning(), row)?,
            Item::Optional(_) | Item::Repeated(_) | Item::Choice(_) => return None,
        }
    }
    Some(())
}

/// Chains of which a word has one just if it has this ground pattern. None if it takes more than `most`.
pub(super) fn chains(alphabet: &Arc<Alphabet>, items: &[Item], most: usize) -> Option<Vec<Pattern>> {
    // Whether a word has the pattern does not depend on what may be absent at its two ends.
    let start = items.iter().position(|item| !item.may_be_absent()).unwrap_or(0);
    let end = items.iter().rposition(|item| !item.may_be_absent()).map_or(0, |last| last + 1);
    Some(rows(&items[start..end], most)?.iter().filter_map(|row| chain_of(alphabet, row)).collect())
}

fn rows(items: &[Item], most: usize) -> Option<Vec<Row<'_>>> {
    let mut all = vec![Vec::new()];
    for item in items {
        let ways = match item {
            Item::Term(_) | Item::Boundary(_) | Item::Gap => {
                all.iter_mut().for_each(|row| row.push(item));
                continue;
            }
            Item::Repeated(inner) => match &inner[..] {
                [Item::Term(term)] if term.slot.symbols().is_full() => vec![vec![&Item::Gap]],
                _ => return None,
            },
            Item::Optional(inner) => [rows(inner, most)?, vec![Vec::new()]].concat(),
            Item::Choice(_) | Item::Named(_) => {
                let mut ways = Vec::new();
                for inner in item.sequences() {
                    ways.extend(rows(inner, most).filter(|more| ways.len() + more.len() <= most)?);
                }
                ways
            }
        };
        if all.len() * ways.len() > most {
            return None;
        }
        all = all.iter().flat_map(|row| ways.iter().map(move |way| [&row[..], way].concat())).collect();
    }
    Some(all)
}

/// None if a boundary stands where no word has one. Every word has a row of nothing, as it has `<⋊>`.
fn chain_of(alphabet: &Arc<Alphabet>, row: &[&Item]) -> Option<Pattern> {
    let length = row.iter().filter(|item| !matches!(item, Item::Gap)).count();
    let mut chain: Option<Pattern> = None;
    let mut link = Link::Successor;
    for item in row {
        let place = chain.as_ref().map_or(0, |chain| chain.positions().len());
        let position = match item {
            Item::Gap => {
                link = Link::Precedence;
                continue;
            }
            Item::Term(term) => Position::Slot(term.slot.clone()),
            Item::Boundary(Edge::Start | Edge::Either) if place == 0 => Position::Start,
            Item::Boundary(Edge::End | Edge::Either) if place + 1 == length => Position::End,
            _ => return None,
        };
        match &mut chain {
            Some(chain) => chain.push(link, position),
            None => chain = Some(Pattern::new(alphabet, position)),
        }
        link = Link::Successor;
    }
    Some(chain.unwrap_or_else(|| Pattern::new(alphabet, Position::Start)))
}
