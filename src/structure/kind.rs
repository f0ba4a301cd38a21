//! What an element of a word structure stands for.

use super::Position;
use crate::alphabet::{Alphabet, Label, Slot, SlotForm, Symbol, SymbolSet};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Start,
    /// Some symbol, never a boundary.
    Symbol(Arc<Labels>),
    End,
}

/// What is said of an element that stands for a symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Labels {
    symbols: Vec<Symbol>,
    features: Vec<Label>,
    class: Option<SymbolSet>,
}

impl Labels {
    pub fn new(mut symbols: Vec<Symbol>, mut features: Vec<Label>) -> Self {
        symbols.sort_unstable();
        symbols.dedup();
        features.sort_unstable();
        features.dedup();
        Self { symbols, features, class: None }
    }

    /// The symbols that label the element. With two, it is part of no word.
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn features(&self) -> &[Label] {
        &self.features
    }

    /// The symbols of the class, `{…}` or `!` slot from which the element came; it then has no labels.
    pub fn class(&self) -> Option<&SymbolSet> {
        self.class.as_ref()
    }

    /// The symbols that the element can stand for.
    pub fn extension(&self, alphabet: &Alphabet) -> SymbolSet {
        let class = self.class.clone().unwrap_or_else(|| alphabet.matching(&self.features));
        self.symbols.iter().fold(class, |class, &symbol| class.intersection(&alphabet.set_of([symbol])))
    }

    /// The slot that says exactly this, if one does.
    fn as_slot(&self, alphabet: &Arc<Alphabet>) -> Option<Slot> {
        match (&self.class, &self.symbols[..]) {
            (Some(class), _) => Some(Slot::class(alphabet, class.clone())),
            (None, []) => Some(Slot::bundle(alphabet, self.features.clone())),
            (None, [symbol]) if self.features.is_empty() => Some(Slot::symbol(alphabet, *symbol)),
            (None, _) => None,
        }
    }

    fn fits(&self, ours: &Alphabet, other: &Self, theirs: &Alphabet) -> bool {
        if let Some(class) = &self.class {
            return other.extension(theirs).is_subset(class);
        }
        if !self.symbols.iter().all(|symbol| other.symbols.contains(symbol)) {
            return false;
        }
        if std::ptr::eq(ours, theirs) {
            return self.features.iter().all(|label| other.features.contains(label));
        }
        // Another table may give a label of the same name to other symbols.
        self.features
            .iter()
            .all(|&label| theirs.label_from(ours, label).is_some_and(|label| other.features.contains(&label)))
            && other.extension(theirs).is_subset(&self.extension(ours))
    }
}

impl From<Labels> for Kind {
    fn from(labels: Labels) -> Self {
        Self::Symbol(Arc::new(labels))
    }
}

impl Kind {
    /// The element for a position of a pattern over `alphabet`.
    pub(crate) fn of_position(position: &Position, alphabet: &Arc<Alphabet>) -> Self {
        let slot = match position {
            Position::Start => return Self::Start,
            Position::End => return Self::End,
            Position::Slot(slot) => slot,
        };
        // A bundle from another feature table keeps its labels only where they pick out the same symbols.
        let same_bundle = |labels: &[Label]| {
            if Arc::ptr_eq(slot.alphabet(), alphabet) {
                return Some(labels.to_vec());
            }
            let ours: Option<Vec<_>> =
                labels.iter().map(|&label| alphabet.label_from(slot.alphabet(), label)).collect();
            ours.filter(|labels| alphabet.matching(labels) == *slot.symbols())
        };
        let labels = match slot.form() {
            SlotForm::Symbol(symbol) => Some(Labels::new(vec![*symbol], Vec::new())),
            SlotForm::Bundle(labels) => same_bundle(labels).map(|labels| Labels::new(Vec::new(), labels)),
            SlotForm::Class => None,
        };
        labels.unwrap_or_else(|| Labels { class: Some(slot.symbols().clone()), ..Labels::default() }).into()
    }

    pub(super) fn by_class(&self, alphabet: &Alphabet) -> Self {
        let class = |labels: &Labels| Labels { class: Some(labels.extension(alphabet)), ..Labels::default() }.into();
        self.labels().map_or_else(|| self.clone(), class)
    }

    pub fn labels(&self) -> Option<&Labels> {
        match self {
            Self::Symbol(labels) => Some(labels),
            Self::Start | Self::End => None,
        }
    }

    /// The position that says exactly this, if one does.
    pub fn as_position(&self, alphabet: &Arc<Alphabet>) -> Option<Position> {
        match self {
            Self::Start => Some(Position::Start),
            Self::Symbol(labels) => labels.as_slot(alphabet).map(Position::Slot),
            Self::End => Some(Position::End),
        }
    }

    /// A position that matches the same symbols of a word.
    pub fn matching_position(&self, alphabet: &Arc<Alphabet>) -> Position {
        self.as_position(alphabet).unwrap_or_else(|| {
            let symbols = self.labels().map_or_else(|| alphabet.all(), |labels| labels.extension(alphabet));
            Position::Slot(Slot::describing(alphabet, symbols))
        })
    }

    /// Whether a sub-structure may map this element to `other`. Across feature tables, labels must agree in
    /// name, and `other` may stand for no further symbols.
    pub fn fits(&self, ours: &Alphabet, other: &Self, theirs: &Alphabet) -> bool {
        match (self, other) {
            (Self::Symbol(labels), Self::Symbol(others)) => labels.fits(ours, others, theirs),
            _ => self == other,
        }
    }
}
