//! The chains that one setting can write.

use super::answer::Setting;
use crate::alphabet::{Alphabet, Slot, Symbol, SymbolSet};
use crate::automaton::{Automaton, Connective};
use crate::formula::{ChainSlot, Formula, slots_lie_in};
use crate::structure::{Pattern, Position};
use crate::watch::Meter;
use crate::{Result, Watch};
use std::sync::Arc;

/// The steps charged for each cell of a product.
const CELL_COST: usize = 64;

/// Slots and boundaries, each linked to the next by the setting's relation.
pub type Chain = Vec<ChainSlot>;

pub struct Literal {
    /// Otherwise the chain is banned.
    pub is_required: bool,
    pub chain: Chain,
}

/// Makes, compares and spells the chains for one language, and counts the steps that its search takes.
pub struct Chains<'a> {
    pub language: &'a Automaton,
    pub setting: Setting,
    pub meter: Meter,
}

impl<'a> Chains<'a> {
    pub fn new(language: &'a Automaton, setting: Setting, watch: &Watch) -> Self {
        Self { language, setting, meter: watch.meter("finding a formula", "learn from the language at a fixed `k`") }
    }

    pub fn alphabet(&self) -> &'a Arc<Alphabet> {
        self.language.alphabet()
    }

    pub fn product(&self, left: &Automaton, connective: Connective, right: &Automaton) -> Result<Automaton> {
        self.meter.spend(CELL_COST * left.state_count() * left.columns().len())?;
        left.product(connective, right, self.meter.watch())
    }

    /// The least class that the setting can write around these symbols.
    fn least_class_around(&self, symbols: SymbolSet) -> SymbolSet {
        let alphabet = self.alphabet();
        match symbols.len() {
            _ if self.setting.features => alphabet.matching(&alphabet.shared_labels(&symbols)),
            1 => symbols,
            _ => alphabet.all(),
        }
    }

    /// The whole word, as exactly as the setting can write it.
    pub fn model(&self, word: &[Symbol]) -> Chain {
        let classes =
            word.iter().map(|&symbol| ChainSlot::Symbols(self.least_class_around(self.alphabet().set_of([symbol]))));
        let [start, end] =
            [ChainSlot::Start, ChainSlot::End].map(|boundary| self.setting.is_local().then_some(boundary));
        start.into_iter().chain(classes).chain(end).collect()
    }

    /// The most exact chain that covers two of the same length, unless their boundaries differ.
    pub fn covering(&self, first: &[ChainSlot], second: &[ChainSlot]) -> Option<Chain> {
        let cover = |pair: (&ChainSlot, &ChainSlot)| match pair {
            (ours, theirs) if ours.covers(theirs) => Some(ours.clone()),
            (ChainSlot::Symbols(ours), ChainSlot::Symbols(theirs)) => {
                Some(ChainSlot::Symbols(self.least_class_around(ours.union(theirs))))
            }
            _ => None,
        };
        first.iter().zip(second).map(cover).collect()
    }

    pub fn occurs(&self, chain: &[ChainSlot], model: &[ChainSlot]) -> bool {
        slots_lie_in(chain, model, self.setting.link)
    }

    fn position(&self, slot: &ChainSlot) -> Position {
        let alphabet = self.alphabet();
        let symbols = match slot {
            ChainSlot::Start => return Position::Start,
            ChainSlot::End => return Position::End,
            ChainSlot::Symbols(symbols) => symbols,
        };
        let bundle = (self.setting.features || symbols.is_full()).then(|| alphabet.shortest_bundle(symbols)).flatten();
        Position::Slot(match (bundle, symbols.iter().next()) {
            (Some(labels), _) => Slot::bundle(alphabet, labels),
            (None, Some(only)) if symbols.len() == 1 => Slot::symbol(alphabet, only),
            _ => Slot::class(alphabet, symbols.clone()),
        })
    }

    pub fn formula(&self, Literal { is_required, chain }: &Literal) -> Formula {
        let pattern = Pattern::chain(self.alphabet(), self.setting.link, chain.iter().map(|slot| self.position(slot)));
        let occurs = pattern.map_or_else(|| Formula::all(Vec::new()), Formula::from);
        if *is_required { occurs } else { occurs.negated() }
    }

    pub fn conjunction(&self, literals: &[Literal]) -> Formula {
        Formula::all(literals.iter().map(|literal| self.formula(literal)).collect())
    }
}
