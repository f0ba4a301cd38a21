//! A rule as the search sees it, its cost, and the ordinary rule that it stands for.

use super::alignment::Edit;
use super::effect::{Effect, Outcome};
use super::window::{LEFT, REACH, RIGHT, SLOTS, TARGET};
use crate::alphabet::{Slot, Symbol};
use crate::bits;
use crate::function::{Direction, Rule, RuleParts};
use crate::learn::inventory::{Choice, EDGE, Inventory, Mask};
use crate::pattern::{Edge, Item, Term};

/// What any rule costs, and what each step away from the target adds to a slot.
const RULE_COST: f32 = 2.0;
const STEP_COST: f32 = 2.0;
/// What it costs to let a rule change a symbol that the pairs never show changing so.
pub const UNATTESTED_COST: f32 = 0.3;
const TIER_COST: f32 = 1.0;
const DIRECTION_COST: f32 = 0.7;
/// Asking for identical neighbours costs about as much as naming one.
const TWINS_COST: f32 = 4.0;

/// What each slot must hold; None is anything.
pub type Slots = [Option<Choice>; SLOTS];

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub effect: Effect,
    pub slots: Slots,
    pub tier: Option<Choice>,
    pub direction: Option<Direction>,
    /// Whether the target must be the same symbol as the next.
    pub twins: bool,
    /// The columns that the effect would change, though no pair shows it.
    pub unattested: Mask,
}

/// The cost of having any condition in a slot.
pub fn place_cost(slot: usize) -> f32 {
    slot.checked_sub(1).map_or(0.0, |context| 1.0 + STEP_COST * (context % REACH) as f32)
}

impl Draft {
    /// The effect with no conditions.
    pub fn bare(effect: &Effect, inventory: &Inventory) -> Self {
        Self {
            effect: effect.clone(),
            slots: Slots::default(),
            tier: None,
            direction: None,
            twins: false,
            unattested: Mask::of(inventory.width(), []),
        }
    }

    pub fn cost(&self, inventory: &Inventory) -> f32 {
        let slots = self.slots.iter().enumerate().filter_map(|(at, slot)| Some(place_cost(at) + slot.as_ref()?.cost));
        let tier = self.tier.as_ref().map_or(0.0, |tier| TIER_COST + tier.cost);
        let direction = self.direction.map_or(0.0, |_| DIRECTION_COST);
        let unattested = bits::count_shared(
            &self.unattested,
            self.slots[TARGET].as_ref().map_or(inventory.all(), |target| &target.mask),
        );
        let reach = UNATTESTED_COST * unattested as f32;
        let twins = if self.twins { TWINS_COST } else { 0.0 };
        RULE_COST + twins + self.effect.cost(inventory) + slots.sum::<f32>() + tier + direction + reach
    }

    /// The drafts that differ in direction, lack the tier or one condition, name their one result, or spare a word's edge.
    pub fn variants(&self, inventory: &Inventory) -> impl Iterator<Item = Self> {
        let directions = [None, Some(Direction::Rightward), Some(Direction::Leftward)];
        let redirected = directions.into_iter().map(|direction| Self { direction, ..self.clone() });
        // A wider target could take in symbols for which a change of features has no result.
        let first = if self.effect.is_on_features() { LEFT } else { TARGET };
        let widened = (first..SLOTS).map(|slot| self.with_slot(slot, None));
        let named = self.only_result(inventory).map(|symbol| Self { effect: Effect::Become(symbol), ..self.clone() });
        // When much is deleted, a symbol at the edge seems as deletable as its twin further in.
        let open =
            [LEFT, RIGHT].into_iter().filter(|&slot| self.effect == Effect::Delete && self.slots[slot].is_none());
        let inner = open.map(|slot| self.with_slot(slot, Some(inventory.anything())));
        let others = redirected.chain(widened).chain([Self { tier: None, ..self.clone() }]).chain(named).chain(inner);
        others.filter(move |variant| variant != self)
    }

    fn with_slot(&self, slot: usize, choice: Option<Choice>) -> Self {
        let mut draft = self.clone();
        draft.slots[slot] = choice;
        draft
    }

    pub fn has_long_list(&self) -> bool {
        self.slots.iter().flatten().any(Choice::is_long_list)
    }

    /// What the target becomes, if it is one symbol whose features are set.
    fn only_result(&self, inventory: &Inventory) -> Option<Symbol> {
        let target =
            self.slots[TARGET].as_ref().filter(|it| it.mask.count() == 1 && matches!(self.effect, Effect::Set(_)))?;
        match self.effect.outcomes(inventory)[target.mask.columns().next()?] {
            Outcome::Edited(Edit::Substitute(symbol)) => Some(symbol),
            _ => None,
        }
    }

    /// None if no rules can say this. No one rule can ask for identical neighbours, so each symbol gets its own.
    pub fn rules(&self, inventory: &Inventory) -> Option<Vec<Rule>> {
        if !self.twins {
            return Some(vec![self.rule(inventory)?]);
        }
        let both = [TARGET, RIGHT]
            .iter()
            .filter_map(|&slot| self.slots[slot].as_ref())
            .fold(inventory.all().clone(), |all, it| all.intersection(&it.mask));
        let rules = both.columns().map(|column| {
            let (mut draft, symbol) = (self.clone(), Some(Choice::listed(inventory.only(column), 0.0)));
            (draft.slots[TARGET], draft.slots[RIGHT]) = (symbol.clone(), symbol);
            draft.rule(inventory)
        });
        rules.collect()
    }

    fn rule(&self, inventory: &Inventory) -> Option<Rule> {
        let alphabet = inventory.alphabet();
        let tier = self.tier.as_ref().map(|tier| inventory.slot(tier));
        let mut target = slot_or_any(self.slots[TARGET].as_ref(), inventory);
        if let Some(tier) = tier.as_ref().filter(|tier| !target.symbols().is_subset(tier.symbols())) {
            target = Slot::describing(alphabet, target.symbols().intersection(tier.symbols()));
        }
        let target = (!matches!(self.effect, Effect::Insert(_))).then(|| Term::from(target).into());
        let (mut left, right) = (self.context(LEFT, inventory)?, self.context(RIGHT, inventory)?);
        left.reverse();
        let parts = RuleParts::new(Vec::from_iter(target), self.effect.change()).between(left, right);
        Rule::new(alphabet, RuleParts { tier, direction: self.direction, ..parts }).ok()
    }

    /// One side, from the target outwards.
    fn context(&self, side: usize, inventory: &Inventory) -> Option<Vec<Item>> {
        let used = |&slot: &usize| self.slots[slot].is_some() || self.effect.trigger() == Some(slot);
        let mut context = Vec::new();
        let Some(outermost) = (side..side + REACH).rfind(used) else { return Some(context) };
        for (slot, choice) in self.slots.iter().map(Option::as_ref).enumerate().take(outermost + 1).skip(side) {
            if choice.is_some_and(Choice::is_edge) {
                context.push(Item::Boundary(Edge::Either));
                return (slot == outermost && self.effect.trigger() != Some(slot)).then_some(context);
            }
            let mut term = Term::from(slot_or_any(choice, inventory));
            if self.effect.trigger() == Some(slot) {
                // Only a bundle can hold variables.
                let labels = inventory.alphabet().shortest_bundle(term.slot.symbols())?;
                term = Term { variables: self.effect.variables(), ..Slot::bundle(inventory.alphabet(), labels).into() };
            } else if slot == outermost && choice.is_some_and(|choice| choice.mask.has(EDGE)) {
                context.push(Item::Choice(vec![vec![term.into()], vec![Item::Boundary(Edge::Either)]]));
                break;
            }
            context.push(term.into());
        }
        Some(context)
    }
}

fn slot_or_any(choice: Option<&Choice>, inventory: &Inventory) -> Slot {
    match choice {
        Some(choice) => inventory.slot(choice),
        None => Slot::bundle(inventory.alphabet(), Vec::new()),
    }
}
