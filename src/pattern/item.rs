//! The tree of a pattern, and what can be read off it.

use super::term::Term;
use super::unknown::Unknown;
use crate::alphabet::Slot;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Which boundary of a word an item matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// `⋊`
    Start,
    /// `⋉`
    End,
    /// `#`, which its neighbours make the one or the other.
    Either,
}

#[derive(Clone, Debug)]
pub enum Item {
    Term(Term),
    Boundary(Edge),
    /// `..`: any symbols, or none.
    Gap,
    /// `(s t)`: the sequence, or nothing.
    Optional(Vec<Item>),
    /// `(C V)*`: the sequence any number of times, none too.
    Repeated(Vec<Item>),
    /// `{C C, C #}`: one of the sequences.
    Choice(Vec<Vec<Item>>),
    Named(Arc<NamedPattern>),
}

/// A pattern that is used by its name. Its indices and variables are its own, and are bound afresh at each use.
#[derive(Debug)]
pub struct NamedPattern {
    pub name: String,
    /// As they were written.
    pub items: Vec<Item>,
    /// The same pattern without unknowns, if it has any.
    pub(super) ground: Option<Vec<Item>>,
    /// The [`size`] of its meaning, which spares walking a name that is used many times over.
    pub(super) size: u64,
    /// How deeply the items of its meaning nest.
    pub(super) depth: usize,
}

impl NamedPattern {
    /// What it matches, as a ground pattern.
    pub fn meaning(&self) -> &[Item] {
        self.ground.as_ref().unwrap_or(&self.items)
    }
}

impl From<Term> for Item {
    fn from(term: Term) -> Self {
        Self::Term(term)
    }
}

impl Item {
    /// The sequences directly inside it. That of a named pattern is its meaning.
    pub fn sequences(&self) -> Vec<&[Self]> {
        match self {
            Self::Term(_) | Self::Boundary(_) | Self::Gap => Vec::new(),
            Self::Optional(items) | Self::Repeated(items) => vec![items],
            Self::Choice(sequences) => sequences.iter().map(Vec::as_slice).collect(),
            Self::Named(named) => vec![named.meaning()],
        }
    }

    /// How many levels of brackets and names it has.
    pub fn depth(&self) -> usize {
        match self {
            Self::Named(named) => named.depth + 1,
            other => other.sequences().into_iter().flatten().map(|inner| inner.depth() + 1).max().unwrap_or(0),
        }
    }

    /// Whether it can match without reading a symbol or a boundary.
    pub fn may_be_absent(&self) -> bool {
        match self {
            Self::Term(_) | Self::Boundary(_) => false,
            Self::Gap | Self::Optional(_) | Self::Repeated(_) => true,
            Self::Choice(_) | Self::Named(_) => {
                self.sequences().iter().any(|inner| inner.iter().all(Self::may_be_absent))
            }
        }
    }

    /// What stands between its braces, or those of its class, in the written order.
    pub fn alternatives(&self) -> Option<Vec<Vec<Self>>> {
        match self {
            Self::Term(term) => {
                let in_place = |member: &Slot| vec![Self::Term(Term { slot: member.clone(), ..term.clone() })];
                Some(term.slot.listed()?.iter().map(in_place).collect())
            }
            Self::Choice(sequences) => Some(sequences.clone()),
            Self::Named(named) if named.ground.is_none() && named.items.len() == 1 => named.items[0].alternatives(),
            _ => None,
        }
    }
}

/// Every term, from left to right, those in the meanings of named patterns too.
pub fn terms(items: &[Item]) -> Vec<&Term> {
    let mut all = Vec::new();
    for item in items {
        match item {
            Item::Term(term) => all.push(term),
            other => all.extend(other.sequences().into_iter().flat_map(terms)),
        }
    }
    all
}

/// The number of items at all depths, with named patterns written out.
pub fn size(items: &[Item]) -> u64 {
    let inside = |item: &Item| match item {
        Item::Named(named) => named.size,
        other => other.sequences().into_iter().map(size).fold(0, u64::saturating_add),
    };
    items.iter().map(inside).fold(items.len() as u64, u64::saturating_add)
}

pub fn unknowns(items: &[Item]) -> BTreeSet<Unknown> {
    terms(items).into_iter().flat_map(Term::unknowns).collect()
}

/// The unknowns that every match meets.
pub fn always_bound(items: &[Item]) -> BTreeSet<Unknown> {
    let of_item = |item: &Item| match item {
        Item::Term(term) => term.unknowns().collect(),
        Item::Choice(sequences) => {
            let each = sequences.iter().map(|sequence| always_bound(sequence));
            each.reduce(|common, next| &common & &next).unwrap_or_default()
        }
        Item::Boundary(_) | Item::Gap | Item::Optional(_) | Item::Repeated(_) | Item::Named(_) => BTreeSet::new(),
    };
    items.iter().flat_map(of_item).collect()
}

/// The fewest and the most symbols in a match. There may be no most. Boundaries do not count.
pub fn lengths(items: &[Item]) -> (usize, Option<usize>) {
    let of_item = |item: &Item| match item {
        Item::Term(_) => (1, Some(1)),
        Item::Boundary(_) => (0, Some(0)),
        Item::Gap => (0, None),
        Item::Optional(inner) => (0, lengths(inner).1),
        Item::Repeated(inner) => (0, lengths(inner).1.filter(|&most| most == 0)),
        Item::Choice(_) | Item::Named(_) => {
            let each = item.sequences().into_iter().map(lengths);
            let widest = each.reduce(|a, b| (a.0.min(b.0), a.1.zip(b.1).map(|(a, b)| a.max(b))));
            widest.unwrap_or((0, Some(0)))
        }
    };
    items.iter().map(of_item).fold((0, Some(0)), |a, b| (a.0 + b.0, a.1.zip(b.1).map(|(a, b)| a + b)))
}

/// The pattern with a `#` that stands first as the word's start, and one that stands last as its end. Otherwise
/// `<C* #>` would match the start too.
pub fn with_edges_settled(items: &[Item]) -> Vec<Item> {
    settled(items, true, true)
}

fn settled(items: &[Item], is_first: bool, is_last: bool) -> Vec<Item> {
    let one = |(at, item): (usize, &Item)| {
        let is_first = is_first && at == 0;
        let is_last = is_last && at + 1 == items.len();
        let inside = |inner: &[Item]| settled(inner, is_first, is_last);
        match item {
            _ if !is_first && !is_last => item.clone(),
            Item::Boundary(Edge::Either) if !is_last => Item::Boundary(Edge::Start),
            Item::Boundary(Edge::Either) if !is_first => Item::Boundary(Edge::End),
            Item::Term(_) | Item::Boundary(_) | Item::Gap => item.clone(),
            Item::Optional(inner) => Item::Optional(inside(inner)),
            Item::Repeated(inner) => Item::Repeated(inside(inner)),
            Item::Choice(_) | Item::Named(_) => Item::Choice(item.sequences().into_iter().map(inside).collect()),
        }
    };
    items.iter().enumerate().map(one).collect()
}

/// The pattern that matches the mirror images of this one's matches.
pub fn reversed(items: &[Item]) -> Vec<Item> {
    let mirrored = |item: &Item| match item {
        Item::Boundary(Edge::Start) => Item::Boundary(Edge::End),
        Item::Boundary(Edge::End) => Item::Boundary(Edge::Start),
        Item::Term(_) | Item::Boundary(Edge::Either) | Item::Gap => item.clone(),
        Item::Optional(inner) => Item::Optional(reversed(inner)),
        Item::Repeated(inner) => Item::Repeated(reversed(inner)),
        Item::Choice(_) | Item::Named(_) => Item::Choice(item.sequences().into_iter().map(reversed).collect()),
    };
    items.iter().rev().map(mirrored).collect()
}
