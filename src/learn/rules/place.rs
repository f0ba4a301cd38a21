//! The places around a target that a rule can look at.

use super::class::Seen;
use super::costs::{self, NEIGHBOURS, VOWELS};
use crate::alphabet::{Symbol, SymbolSet};
use std::rc::Rc;

/// The symbols that a rule sees.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// None sees them all.
    pub tier: Option<Rc<SymbolSet>>,
    pub cost: f32,
}

impl View {
    #[inline]
    pub fn shows(&self, symbol: Symbol) -> bool {
        self.tier.as_ref().is_none_or(|tier| tier.contains(symbol))
    }

    /// Whether a rule could apply at this index: to the symbol there, or in the gap before it.
    #[inline]
    pub fn has_site(&self, word: &[Symbol], at: usize, is_gap: bool) -> bool {
        // On a tier, an inserted symbol follows the tier symbol before it.
        if is_gap { at == 0 || self.shows(word[at - 1]) } else { at < word.len() && self.shows(word[at]) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Right,
}

/// Distances count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Target,
    Neighbour(Side, usize),
    /// A vowel, with any consonants between: `V C* _`.
    Vowel(Side, usize),
}

pub const PLACES: usize = 1 + 2 * (NEIGHBOURS + VOWELS);
pub const PREVIOUS: Place = Place::Neighbour(Side::Left, 0);
pub const NEXT: Place = Place::Neighbour(Side::Right, 0);
/// The places from which a rule can insert a copy: an echo vowel often stands beyond one consonant.
pub const ECHOES: [Place; 2] = [Place::Neighbour(Side::Left, 1), Place::Neighbour(Side::Right, 1)];
/// The places from which any rule can take features or a whole symbol.
pub const TRIGGERS: [Place; 4] = [PREVIOUS, NEXT, Place::Vowel(Side::Left, 0), Place::Vowel(Side::Right, 0)];

impl Place {
    /// In the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        let on = |side| {
            let neighbours = (0..NEIGHBOURS).map(move |distance| Self::Neighbour(side, distance));
            neighbours.chain((0..VOWELS).map(move |distance| Self::Vowel(side, distance)))
        };
        [Self::Target].into_iter().chain(on(Side::Left)).chain(on(Side::Right))
    }

    #[inline]
    pub fn number(self) -> usize {
        let first = |side: Side| 1 + side as usize * (NEIGHBOURS + VOWELS);
        match self {
            Self::Target => 0,
            Self::Neighbour(side, distance) => first(side) + distance,
            Self::Vowel(side, distance) => first(side) + NEIGHBOURS + distance,
        }
    }
}

/// The places that a rule reads, and those of them that it has a condition on, as bits.
#[derive(Clone, Copy, Default)]
pub struct Places {
    read: u16,
    tested: u16,
}

impl Places {
    pub fn reading(self, place: Place) -> Self {
        Self { read: self.read | 1 << place.number(), ..self }
    }

    pub fn testing(self, place: Place) -> Self {
        Self { tested: self.tested | 1 << place.number(), ..self.reading(place) }
    }

    fn reads(self, place: Place) -> bool {
        self.read & 1 << place.number() != 0
    }

    /// The cost of writing `[]` or `V` at a place that has no condition.
    fn filler(self, place: Place) -> f32 {
        match place {
            _ if self.tested & 1 << place.number() != 0 => 0.0,
            Place::Vowel(..) => costs::VOWEL_OR_CONSONANT,
            Place::Target | Place::Neighbour(..) => costs::WILDCARD,
        }
    }

    /// How many neighbours a context needs on this side to reach these places, and how many vowels.
    pub fn reach(self, side: Side) -> (usize, usize) {
        let neighbours = (0..NEIGHBOURS).rfind(|&distance| self.reads(Place::Neighbour(side, distance)));
        let vowels = (0..VOWELS).rfind(|&distance| self.reads(Place::Vowel(side, distance)));
        (neighbours.map_or(0, |last| last + 1), vowels.map_or(0, |last| last + 1))
    }

    /// The cost of a rule's places, apart from the conditions. One side cannot count both
    /// neighbours and vowels.
    pub fn cost(self) -> f32 {
        let mut cost = if self.reads(Place::Target) { self.filler(Place::Target) } else { 0.0 };
        for side in [Side::Left, Side::Right] {
            let (neighbours, vowels) = self.reach(side);
            if neighbours > 0 && vowels > 0 {
                return f32::INFINITY;
            }
            for distance in 0..neighbours {
                let filler = self.filler(Place::Neighbour(side, distance));
                cost += costs::NEIGHBOUR * (distance + 1) as f32 + filler;
            }
            for distance in 0..vowels {
                let filler = self.filler(Place::Vowel(side, distance));
                cost += costs::NEIGHBOUR * (distance + 1) as f32 + costs::SKIPPING + filler;
            }
        }
        cost
    }
}

/// A symbol of a word, or the gap before it, as a rule sees it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub word: &'a [Symbol],
    pub at: usize,
    pub is_gap: bool,
    pub view: &'a View,
    pub vowels: &'a SymbolSet,
}

impl Site<'_> {
    #[inline]
    pub fn read(&self, place: Place) -> Seen {
        match place {
            Place::Target if self.is_gap => Seen::Nothing,
            Place::Target => Seen::Symbol(self.word[self.at]),
            Place::Neighbour(side, distance) => self.nth(side, distance, |it| self.view.shows(it)),
            Place::Vowel(side, distance) => {
                self.nth(side, distance, |it| self.vowels.contains(it) && self.view.shows(it))
            }
        }
    }

    /// The index of the next symbol in view.
    pub fn partner(&self) -> Option<usize> {
        (self.at + 1..self.word.len()).find(|&index| self.view.shows(self.word[index]))
    }

    /// Whether the next symbol is the same as the target, or for a gap as the symbol before.
    #[inline]
    pub fn has_twins(&self) -> bool {
        let first = self.read(if self.is_gap { PREVIOUS } else { Place::Target });
        first.symbol().is_some() && first == self.read(NEXT)
    }

    #[inline]
    fn nth(&self, side: Side, distance: usize, counts: impl Fn(Symbol) -> bool) -> Seen {
        let mut to_pass = distance;
        let is_wanted = |symbol: &&Symbol| {
            let is_wanted = counts(**symbol) && to_pass == 0;
            to_pass -= usize::from(counts(**symbol) && !is_wanted);
            is_wanted
        };
        let found = match side {
            Side::Left => self.word[..self.at].iter().rev().find(is_wanted),
            Side::Right => self.word[self.at + usize::from(!self.is_gap)..].iter().find(is_wanted),
        };
        match found {
            Some(&symbol) => Seen::Symbol(symbol),
            None if to_pass == 0 => Seen::Edge,
            None => Seen::Nothing,
        }
    }
}
