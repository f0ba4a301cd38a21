//! Classes of symbols, each with the cost of naming it.

use super::costs;
use crate::alphabet::{Alphabet, Label, Sign, Symbol, SymbolSet};

/// What stands at some place near a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seen {
    Symbol(Symbol),
    Edge,
    /// The place is beyond the edge.
    Nothing,
}

impl Seen {
    pub fn symbol(self) -> Option<Symbol> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            Self::Edge | Self::Nothing => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub members: SymbolSet,
    /// Whether the edge of the word counts too, as in `{C #}`.
    pub has_edge: bool,
    /// The label that picks out the members, if the class was named by one.
    pub label: Option<Label>,
    pub cost: f32,
}

impl Class {
    pub fn of(members: SymbolSet, cost: f32) -> Self {
        Self { members, has_edge: false, label: None, cost }
    }

    pub fn having(label: Label, alphabet: &Alphabet) -> Self {
        Self { label: Some(label), ..Self::of(alphabet.having(label).clone(), label_cost(label, alphabet)) }
    }

    pub fn listing(symbols: &[Symbol], alphabet: &Alphabet) -> Self {
        Self::of(alphabet.set_of(symbols.iter().copied()), list_cost(symbols.len()))
    }

    pub fn all_but(symbols: &[Symbol], alphabet: &Alphabet) -> Self {
        Self::of(alphabet.set_of(symbols.iter().copied()).complement(), list_cost(symbols.len()) + costs::LIST)
    }

    pub fn or_edge(self) -> Self {
        Self { has_edge: true, cost: self.cost + costs::EDGE, ..self }
    }

    #[inline]
    pub fn admits(&self, seen: Seen) -> bool {
        match seen {
            Seen::Symbol(symbol) => self.members.contains(symbol),
            Seen::Edge => self.has_edge,
            Seen::Nothing => false,
        }
    }
}

pub fn list_cost(symbols: usize) -> f32 {
    costs::LIST + costs::SYMBOL * symbols as f32
}

/// The label of the vowels, if the table has a feature with one of the usual names.
pub fn vowel_label(alphabet: &Alphabet) -> Option<Label> {
    let named = |names: &[&str]| names.iter().find_map(|name| alphabet.feature(name));
    let syllabic = named(&["syllabic", "syll", "syl", "vocalic", "voc", "vowel"]).map(|it| it.with(Sign::Plus));
    syllabic.or_else(|| named(&["consonantal", "cons"]).map(|it| it.with(Sign::Minus)))
}

pub fn label_cost(label: Label, alphabet: &Alphabet) -> f32 {
    const TIE_BREAK: f32 = 0.01;
    if vowel_label(alphabet).is_some_and(|vowel| vowel.feature == label.feature) {
        return costs::VOWEL_OR_CONSONANT;
    }
    let name = alphabet.feature_name(label.feature);
    let rank = costs::FAMILIAR_FEATURES.split_whitespace().position(|familiar| familiar.starts_with(name));
    rank.map_or(costs::LABEL, |rank| costs::FAMILIAR_LABEL + TIE_BREAK * rank as f32)
}
