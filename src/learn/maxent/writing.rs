//! Constraints as formulas.

use super::constraint::{Constraint, Scope};
use crate::alphabet::Slot;
use crate::formula::{Atom, Formula, RegularPattern};
use crate::learn::inventory::{Choice, Inventory, Mask};
use crate::pattern::{Item, Term};
use crate::structure::{Link, Pattern, Position};
use std::sync::Arc;

/// The most labels with which a class of a tier is named anew for the whole word.
const MOST_LABELS: usize = 3;

pub struct Writer<'a> {
    pub inventory: &'a Inventory,
    /// Whether a bundle may also take in symbols that the data lack.
    pub generalizes: bool,
}

impl Writer<'_> {
    fn slot(&self, choice: &Choice) -> Slot {
        if self.generalizes { self.inventory.slot(choice) } else { self.exactly(&choice.mask) }
    }

    fn exactly(&self, columns: &Mask) -> Slot {
        Slot::describing(self.inventory.alphabet(), self.inventory.symbols_of(columns))
    }

    /// The formula that is true of the words that have the slots, so linked.
    fn pattern<'c>(&self, link: Link, slots: impl IntoIterator<Item = &'c Choice>) -> Formula {
        let positions = slots.into_iter().enumerate().map(|(index, choice)| match (choice.is_edge(), index) {
            (true, 0) => Position::Start,
            (true, _) => Position::End,
            (false, _) => Position::Slot(self.slot(choice)),
        });
        Pattern::chain(self.inventory.alphabet(), link, positions)
            .map_or_else(|| Formula::all(Vec::new()), Formula::from)
    }

    /// The ban that is violated just where the constraint is.
    pub fn ban(&self, Constraint { scope, slots }: &Constraint) -> Formula {
        let matches = match scope {
            Scope::Word => self.pattern(Link::Successor, slots),
            Scope::Tier(tier) => self.pattern(Link::Successor, slots).on(self.slot(tier)),
            Scope::After(class) => self.pattern(Link::Precedence, [class].into_iter().chain(slots)),
            Scope::Doubled if slots.iter().all(|slot| slot.mask.count() == 1) => {
                self.pattern(Link::Successor, slots.iter().chain(slots))
            }
            Scope::Doubled => {
                let term = |slot| Item::Term(Term { index: Some(1), ..self.slot(slot).into() });
                let items = slots.iter().chain(slots).map(term).collect();
                Atom::Regular(Arc::new(RegularPattern::new(self.inventory.alphabet(), items))).into()
            }
        };
        matches.negated()
    }

    /// The plainest literal that rejects the words that violate a constraint. A ban on just one of a class becomes the
    /// requirement of two.
    pub fn literal(&self, constraint: &Constraint) -> Formula {
        let Scope::Tier(tier) = &constraint.scope else { return self.ban(constraint) };
        match constraint.slots.as_slice() {
            [first, last] if first.is_edge() && last.is_edge() => self.pattern(Link::Successor, [tier]),
            [first, only, last] if first.is_edge() && last.is_edge() && only.mask == tier.mask => {
                self.pattern(Link::Precedence, [tier, tier])
            }
            // When two slots fill their tier, nothing on it can come between them, so they are banned at any distance.
            [first, last] if first.mask.union(&last.mask) == tier.mask => {
                let menu = self.inventory.menu(self.inventory.all(), false);
                let pair: [Choice; 2] = [first, last].map(|slot| menu.naming(&slot.mask));
                if pair.iter().all(|slot| slot.length <= MOST_LABELS) {
                    self.pattern(Link::Precedence, &pair).negated()
                } else {
                    self.ban(constraint)
                }
            }
            _ => self.ban(constraint),
        }
    }

    /// The row that bans the symbols that the data lack, if there are any.
    pub fn ban_on_unused(&self) -> Option<Formula> {
        let alphabet = self.inventory.alphabet();
        let unused = Some(self.inventory.symbols_of(self.inventory.all()).complement()).filter(|it| !it.is_empty())?;
        Some(Formula::from(Pattern::new(alphabet, Position::Slot(Slot::describing(alphabet, unused)))).negated())
    }
}
