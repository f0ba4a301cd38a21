//! What a rule does where it applies.

use super::alignment::Edit;
use super::class::label_cost;
use super::costs;
use super::place::{NEXT, Place, Places, Site};
use crate::alphabet::{Alphabet, Feature, Label, Sign, Symbol};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    Delete,
    /// The target and the next symbol change places.
    Swap,
    Insert(Source),
    Replace(Source),
    /// The target is replaced, and the next symbol goes.
    Fuse(Source),
}

/// Where a new symbol comes from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Symbol(Symbol),
    /// The symbol at another place, the *trigger*.
    Copy(Place),
    /// The target with these labels.
    Labels(Rc<[Label]>),
    /// The target with some values of the trigger.
    Agree(Place, Shared),
}

/// What a target takes from its trigger.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shared {
    Features(Rc<[Feature]>),
    Opposite(Feature),
    /// By its number in the alphabet.
    Node(usize),
}

impl Change {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Delete | Self::Swap => None,
            Self::Insert(source) | Self::Replace(source) | Self::Fuse(source) => Some(source),
        }
    }

    pub fn trigger(&self) -> Option<Place> {
        match self.source()? {
            Source::Copy(place) | Source::Agree(place, _) => Some(*place),
            Source::Symbol(_) | Source::Labels(_) => None,
        }
    }

    pub fn is_insertion(&self) -> bool {
        matches!(self, Self::Insert(_))
    }

    pub fn has_several_features(&self) -> bool {
        match self {
            Self::Replace(Source::Labels(labels)) => labels.len() > 1,
            Self::Replace(Source::Agree(_, Shared::Features(features))) => features.len() > 1,
            _ => false,
        }
    }

    pub fn takes_two(&self) -> bool {
        matches!(self, Self::Swap | Self::Fuse(_))
    }

    /// The places that it reads, whatever the context is.
    pub fn places(&self) -> Places {
        let partner = self.takes_two().then_some(NEXT);
        let target = (!self.is_insertion()).then_some(Place::Target);
        [target, partner, self.trigger()].into_iter().flatten().fold(Places::default(), Places::reading)
    }

    pub fn cost(&self, alphabet: &Alphabet) -> f32 {
        let of_feature = |feature: Feature| label_cost(feature.with(Sign::Plus), alphabet).max(costs::FAMILIAR_LABEL);
        let of_source = match self.source() {
            None => costs::DELETION,
            Some(Source::Symbol(_)) => costs::SYMBOL,
            Some(Source::Copy(_)) => costs::INDEX,
            Some(Source::Labels(labels)) => labels.iter().map(|label| of_feature(label.feature)).sum(),
            Some(Source::Agree(_, Shared::Node(_))) => costs::NODE,
            Some(Source::Agree(_, Shared::Opposite(feature))) => {
                of_feature(*feature) + costs::AGREEMENT + costs::DISAGREEMENT
            }
            Some(Source::Agree(_, Shared::Features(features))) => {
                costs::AGREEMENT + features.iter().copied().map(of_feature).sum::<f32>()
            }
        };
        of_source + if self.takes_two() { costs::TWO_SYMBOLS } else { 0.0 }
    }
}

/// By target, the symbol that a change of features lands on, if the data has it.
pub type Landings = Rc<[Option<Symbol>]>;

/// A change with what it makes of each symbol.
pub struct Effect {
    pub change: Change,
    pub cost: f32,
    /// For labels, one row. For agreement, a row for each trigger that has the features.
    pub landings: Vec<Option<Landings>>,
    /// The symbols that it is a risk to take as targets, each with what that adds to a rule's cost.
    pub risks: Vec<(Symbol, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The trigger or partner is missing, or the symbol is already as the rule would make it.
    Unchanged,
    Edited(Edit),
    /// No symbol has the features.
    Impossible,
}

impl Effect {
    pub fn risk(&self, is_target: impl Fn(Symbol) -> bool) -> f32 {
        self.risks
            .iter()
            .filter(|(symbol, _)| is_target(*symbol))
            .map(|(_, cost)| cost)
            .sum::<f32>()
            .min(costs::MOST_RISK)
    }

    #[inline]
    pub fn at(&self, site: &Site<'_>) -> Outcome {
        self.edit_at(site).unwrap_or(Outcome::Unchanged)
    }

    #[inline]
    fn edit_at(&self, site: &Site<'_>) -> Option<Outcome> {
        let edit = match &self.change {
            Change::Delete => Some(Edit::Delete),
            Change::Swap => Some(Edit::Swap(site.partner()?)),
            Change::Insert(source) => self.symbol_from(source, site)?.map(Edit::Insert),
            Change::Replace(source) => match self.symbol_from(source, site)? {
                Some(symbol) if symbol == site.word[site.at] => return None,
                symbol => symbol.map(Edit::Substitute),
            },
            Change::Fuse(source) => {
                let partner = site.partner()?;
                self.symbol_from(source, site)?.map(|symbol| Edit::Fuse(partner, symbol))
            }
        };
        Some(edit.map_or(Outcome::Impossible, Outcome::Edited))
    }

    /// None if the source does not match here, and within that, none if its features land nowhere.
    #[inline]
    fn symbol_from(&self, source: &Source, site: &Site<'_>) -> Option<Option<Symbol>> {
        let row = match source {
            Source::Symbol(symbol) => return Some(Some(*symbol)),
            Source::Copy(place) => return site.read(*place).symbol().map(Some),
            Source::Labels(_) => 0,
            Source::Agree(place, _) => site.read(*place).symbol()?.index(),
        };
        Some(self.landings[row].as_ref()?[site.word[site.at].index()])
    }
}
