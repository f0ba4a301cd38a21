//! Patterns, in formulas and in rules, and where their boundaries may stand.

use super::Scope;
use crate::Result;
use crate::alphabet::Slot;
use crate::formula::{Atom, Formula, RegularPattern};
use crate::pattern::{self, Edge, Item};
use crate::syntax::tree::{self, Name, Piece};
use crate::syntax::{Span, Spanned, too_deep};
use crate::value::Value;
use crate::watch::MAX_NESTING;
use std::sync::Arc;

/// Where a pattern stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Formula,
    Target,
    Left,
    Right,
}

/// Which edges of the word could lie at some point of a pattern.
#[derive(Clone, Copy)]
struct Room {
    for_start: bool,
    for_end: bool,
}

impl Scope<'_> {
    pub fn pattern(&self, pieces: &[Spanned<Piece>], span: &Span) -> Result<Atom> {
        let items = self.items(pieces, Place::Formula)?;
        if let [Item::Boundary(Edge::Either)] = items[..] {
            let help = "`<# #>` is the empty word; every word has both boundaries";
            return Err(self.source.error(span, "`<#>` could be the start or the end", help));
        }
        let is_bare = items.iter().all(|item| matches!(item, Item::Term(_) | Item::Boundary(_) | Item::Gap));
        let pattern = RegularPattern::new(self.alphabet(span)?, items);
        Ok(match pattern.chain() {
            Some(chain) if is_bare => Atom::Pattern(chain.clone()),
            _ => Atom::Regular(Arc::new(pattern)),
        })
    }

    /// What `pattern NAME = …` declares.
    pub fn declared_pattern(&self, name: &Name, value: &Value, span: &Span) -> Result<Formula> {
        let pattern = value.as_regular().ok_or_else(|| self.source.blame(span, value.is_not("a pattern", "<V C*>")))?;
        if pattern.alphabet().symbol(&name.node).is_some() {
            let message = format!("`{}` is a symbol, so a pattern of that name could never be used", name.node);
            return Err(self.source.error(&name.span, message, "choose another name"));
        }
        Ok(Atom::Regular(Arc::new(pattern.called(&name.node))).into())
    }

    pub fn items(&self, pieces: &[Spanned<Piece>], place: Place) -> Result<Vec<Item>> {
        let pieces: Vec<_> = pieces.iter().filter(|piece| !matches!(piece.node, Piece::Nothing)).cloned().collect();
        let items = self.sequence(&pieces)?;
        let room = Room {
            for_start: matches!(place, Place::Formula | Place::Left),
            for_end: matches!(place, Place::Formula | Place::Right),
        };
        let Some(misplaced) = misplaced_boundary(&items, room) else { return Ok(items) };
        let (message, help) = match place {
            Place::Formula => {
                ("a boundary cannot stand here", "the start stands first and the end last: `<# a .. b #>`")
            }
            Place::Target => ("a rule cannot rewrite a boundary", "put it in the context: `a -> b / _ #`"),
            Place::Left | Place::Right => (
                "the start of a word comes first in the left context, and its end last in the right one",
                "for example: `/ # C _` or `/ _ C #`",
            ),
        };
        Err(self.source.error(&pieces[misplaced].span, message, help))
    }

    fn sequence(&self, pieces: &[Spanned<Piece>]) -> Result<Vec<Item>> {
        pieces.array_windows().try_for_each(|[first, second]| self.expect_apart(first, second))?;
        let mut items = Vec::new();
        let mut size = 0;
        for piece in pieces {
            let item = self.item(piece)?;
            // Names let a pattern double with each line.
            size += pattern::size(item.as_slice());
            self.at(&piece.span, pattern::expect_room(size, &self.context.watch))?;
            items.extend(item);
        }
        Ok(items)
    }

    /// Textbooks write `V[+high]` for one vowel, and a symbol may touch the bundle that follows it.
    fn expect_apart(&self, first: &Spanned<Piece>, second: &Spanned<Piece>) -> Result<()> {
        let Piece::Slot(Spanned { node: tree::Slot::Word(word), .. }) = &first.node else { return Ok(()) };
        let bundle = self.source.slice(&second.span).strip_prefix('[').filter(|_| first.span.end == second.span.start);
        let Some(rest) = bundle else { return Ok(()) };
        let stem = self.split_suffix(word, &first.span).filter(|(_, suffix)| suffix.node != tree::Suffix::Star);
        if !self.is_class(word) && !stem.is_some_and(|(stem, _)| self.is_class(stem)) {
            return Ok(());
        }
        let help = format!("for one symbol, write `[{word} {rest}`; for two, `{word} [{rest}`");
        Err(self.source.error(&(first.span.start..second.span.end), "this could be one symbol or two", help))
    }

    /// None for `∅`.
    fn item(&self, Spanned { node: piece, span }: &Spanned<Piece>) -> Result<Option<Item>> {
        Ok(Some(match piece {
            Piece::Nothing => return Ok(None),
            Piece::Gap => Item::Gap,
            Piece::Boundary('⋊') => Item::Boundary(Edge::Start),
            Piece::Boundary('⋉') => Item::Boundary(Edge::End),
            Piece::Boundary(_) => Item::Boundary(Edge::Either),
            Piece::Slot(slot) => self.slot_item(slot)?,
            Piece::Optional(inner) => Item::Optional(self.sequence(inner)?),
            Piece::Choice(sequences) => self.choice(sequences, span)?,
            Piece::Suffixed(inner, suffix) => {
                let Some(inner) = self.item(inner)? else { return Ok(None) };
                self.suffixed(inner, suffix, span)?
            }
        }))
    }

    /// Braces around plain slots are one slot.
    fn choice(&self, written: &[tree::Pieces], span: &Span) -> Result<Item> {
        let sequences = written.iter().map(|pieces| self.sequence(pieces)).collect::<Result<Vec<_>>>()?;
        let as_slot = |sequence: &Vec<Item>| match &sequence[..] {
            [Item::Term(term)] if term.is_ground() => Some(term.slot.clone()),
            _ => None,
        };
        Ok(match sequences.iter().map(as_slot).collect() {
            Some(members) => Item::Term(Slot::any_of(self.alphabet(span)?, members).into()),
            None => Item::Choice(sequences),
        })
    }

    fn slot_item(&self, slot: &Spanned<tree::Slot>) -> Result<Item> {
        match &slot.node {
            tree::Slot::Word(word) => self.word_item(word, &slot.span, false, &slot.span),
            tree::Slot::Not(inner) if let tree::Slot::Word(word) = &inner.node => {
                self.word_item(word, &inner.span, true, &slot.span)
            }
            tree::Slot::Bundle(labels) => self.bundle_term(&[], labels, &slot.span).map(Item::Term),
            tree::Slot::Narrowed(lists, labels) => self.bundle_term(lists, labels, &slot.span).map(Item::Term),
            _ => Ok(Item::Term(self.slot(slot)?.into())),
        }
    }

    /// A word at `span`, perhaps with suffixes. `whole` takes in the `!` of an excluded one.
    fn word_item(&self, word: &str, span: &Span, is_excluded: bool, whole: &Span) -> Result<Item> {
        let is_known_but_for_suffix = |stem: &str| {
            self.is_known(stem) || self.split_suffix(stem, span).is_some_and(|(shorter, _)| self.is_known(shorter))
        };
        if !self.is_known(word)
            && let Some((stem, suffix)) = self.split_suffix(word, span)
            && is_known_but_for_suffix(stem)
        {
            let end = suffix.span.start;
            let inner = self.word_item(stem, &(span.start..end), is_excluded, &(whole.start..end))?;
            return self.suffixed(inner, &suffix, whole);
        }
        let alphabet = self.alphabet(span)?;
        if let Some(named) = self.pattern_named(word).filter(|_| !is_excluded && alphabet.symbol(word).is_none()) {
            self.at(span, named.alphabet().expect_same_symbols(alphabet))?;
            let item = Item::Named(Arc::new(
                self.at(span, pattern::named(word, named.items().to_vec(), &self.context.watch))?,
            ));
            return if item.depth() > MAX_NESTING { self.at(span, Err(too_deep())) } else { Ok(item) };
        }
        let slot = self.at(span, self.symbol_or_class(word))?;
        Ok(Item::Term(if is_excluded { slot.excluded() } else { slot }.into()))
    }

    pub(super) fn pattern_named(&self, word: &str) -> Option<Arc<RegularPattern>> {
        self.value_named(word)?.as_regular()
    }
}

/// The first item that holds a boundary with something that must be matched on its outer side.
fn misplaced_boundary(items: &[Item], room: Room) -> Option<usize> {
    let first_needed = items.iter().position(|item| !item.may_be_absent());
    let last_needed = items.iter().rposition(|item| !item.may_be_absent());
    (0..items.len()).find(|&at| {
        let for_start = room.for_start && first_needed.is_none_or(|first| at <= first);
        let for_end = room.for_end && last_needed.is_none_or(|last| at >= last);
        match &items[at] {
            Item::Boundary(Edge::Start) => !for_start,
            Item::Boundary(Edge::End) => !for_end,
            Item::Boundary(Edge::Either) => !for_start && !for_end,
            other => {
                other.sequences().iter().any(|inner| misplaced_boundary(inner, Room { for_start, for_end }).is_some())
            }
        }
    })
}
