//! A candidate constraint: a pattern that words avoid or favour.

use crate::learn::inventory::{Choice, EDGE, Mask};
use std::mem::{Discriminant, discriminant};

/// What it costs to say that a constraint is of a distant kind, and of which.
const DISTANT_COST: f32 = 2.0;

/// Which symbols of a word the slots are matched against.
#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    /// Neighbours.
    Word,
    /// Two identical neighbours, which one slot describes.
    Doubled,
    /// Neighbours among the symbols of a class.
    Tier(Choice),
    /// One slot, anywhere after a symbol of a class.
    After(Choice),
}

impl Scope {
    /// The length of its description, in nats.
    pub fn cost(&self) -> f32 {
        match self {
            Self::Word | Self::Doubled => 0.0,
            Self::Tier(class) | Self::After(class) => DISTANT_COST + class.cost,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub scope: Scope,
    /// Only the first and the last may be the boundary.
    pub slots: Vec<Choice>,
}

impl Constraint {
    /// Whether a window of neighbours shows its violations. Any other constraint needs a memory.
    pub fn is_local(&self) -> bool {
        matches!(self.scope, Scope::Word | Scope::Doubled)
    }

    /// The number of symbols in a match, not counting the one that it comes after.
    pub fn span(&self) -> usize {
        if self.scope == Scope::Doubled { 2 } else { self.slots.len() }
    }

    /// What is equal for two constraints that differ only in how their classes are named.
    pub fn key(&self) -> (Discriminant<Scope>, Vec<Mask>) {
        let class = match &self.scope {
            Scope::Word | Scope::Doubled => None,
            Scope::Tier(class) | Scope::After(class) => Some(class),
        };
        (discriminant(&self.scope), class.into_iter().chain(&self.slots).map(|it| it.mask.clone()).collect())
    }

    /// The machine that counts its violations.
    pub fn counter(&self, width: usize) -> Counter {
        let states = if self.scope == Scope::Doubled { width } else { 1 << (self.slots.len().max(2) - 1) };
        let arcs = (0..states).flat_map(|state| (0..width).map(move |column| self.step(state, column)));
        let arcs = arcs.map(|(target, is_violation)| (target as u16, is_violation)).collect();
        Counter { width, start: self.step(0, EDGE).0, arcs }
    }

    /// The state after a column, and whether a match ends there.
    fn step(&self, state: usize, column: usize) -> (usize, bool) {
        let fits = |slot: &Choice| slot.mask.has(column);
        match &self.scope {
            Scope::Doubled => (column, state == column && self.slots.iter().all(fits)),
            Scope::After(class) => (state | usize::from(fits(class)), state == 1 && self.slots.iter().all(fits)),
            Scope::Tier(tier) if column != EDGE && !fits(tier) => (state, false),
            // Bit i says that the first i + 1 slots have just been matched.
            Scope::Word | Scope::Tier(_) => {
                let fitting = self.slots.iter().rev().fold(0, |bits, slot| bits << 1 | usize::from(fits(slot)));
                let matched = (state << 1 | 1) & fitting;
                let whole = 1 << (self.slots.len() - 1);
                (matched & !whole, matched & whole != 0)
            }
        }
    }
}

/// A deterministic machine over columns, some of whose arcs are violations. The boundary ends a word.
pub struct Counter {
    width: usize,
    pub start: usize,
    arcs: Vec<(u16, bool)>,
}

impl Counter {
    /// The next state, and whether the arc is a violation.
    #[inline]
    pub fn step(&self, state: usize, column: usize) -> (usize, bool) {
        let (target, is_violation) = self.arcs[state * self.width + column];
        (usize::from(target), is_violation)
    }

    /// The violations in a word that ends with its boundary.
    #[inline]
    pub fn violations(&self, word: &[u16]) -> i32 {
        let mut state = self.start;
        let mut count = 0;
        for &column in word {
            let (target, is_violation) = self.step(state, usize::from(column));
            state = target;
            count += i32::from(is_violation);
        }
        count
    }
}
