//! Seeded rules that use every form of the notation.

use super::random::Dice;
use cnpl::alphabet::{Feature, Sign, Slot};
use cnpl::function::{Direction, Environment, Piece, Rule, RuleParts, Setting};
use cnpl::pattern::{Edge, Item, NodeVariable, Term};

impl Dice {
    fn node(&self) -> NodeVariable {
        NodeVariable { letter: 'γ', name: "both".into(), features: [Feature(0), Feature(1)].into() }
    }

    fn wild_term(&mut self, has_unknowns: bool, may_have_index: bool) -> Item {
        let slot = if self.below(4) == 0 { Slot::bundle(&self.alphabet, Vec::new()) } else { self.class(5) };
        let mut term = Term::from(slot);
        match self.below(8) {
            0..=2 if has_unknowns && may_have_index => term.index = Some(1 + (self.below(3) / 2) as u8),
            3 if has_unknowns => term.variables.push(self.variable()),
            4 if has_unknowns && self.below(2) == 0 => term.nodes.push(self.node()),
            _ => {}
        }
        term.into()
    }

    fn wild_item(&mut self, has_unknowns: bool) -> Item {
        let mut terms =
            |may_have_index| (0..=self.below(2)).map(|_| self.wild_term(has_unknowns, may_have_index)).collect();
        let (first, second, starred): (Vec<Item>, Vec<Item>, Vec<Item>) = (terms(true), terms(true), terms(false));
        match self.below(9) {
            0 => Item::Optional(first),
            1 | 2 => Item::Repeated(starred),
            3 => Item::Choice(vec![first, second]),
            _ => first[0].clone(),
        }
    }

    /// From the target outwards.
    fn wild_context(&mut self, has_unknowns: bool) -> Vec<Item> {
        let mut items: Vec<Item> = (0..self.below(3)).map(|_| self.wild_item(has_unknowns)).collect();
        let edge = Item::Boundary(Edge::Either);
        match self.below(10) {
            0 => items.push(edge),
            1 => items.push(Item::Choice(vec![vec![self.wild_term(has_unknowns, true)], vec![edge]])),
            _ => {}
        }
        items
    }

    fn wild_environment(&mut self, has_unknowns: bool) -> Environment {
        let left = self.wild_context(has_unknowns).into_iter().rev().collect();
        Environment { left, right: self.wild_context(has_unknowns) }
    }

    fn wild_piece(&mut self, has_unknowns: bool) -> Piece {
        let setting = match self.below(4) {
            0 => Setting::Node(self.node()),
            1 => Setting::Variable(self.variable()),
            _ => Setting::Value(self.feature(), Some(Sign::BOTH[self.below(2)])),
        };
        let index = 1 + (self.below(3) / 2) as u8;
        match self.below(8) {
            0 | 1 if has_unknowns => Piece::Changed(vec![setting]),
            2 if has_unknowns => Piece::Copy { index, class: None, settings: vec![setting] },
            3..=6 if has_unknowns => Piece::Copy { index, class: None, settings: Vec::new() },
            _ => Piece::Symbol(self.symbol()),
        }
    }

    /// Starts the target and the result with parallel lists.
    fn add_lists(&mut self, parts: &mut RuleParts) {
        let (mut targets, mut members) = (Vec::new(), Vec::new());
        for _ in 0..2 + self.below(2) {
            targets.push((0..=self.below(2)).map(|_| self.wild_term(false, false)).collect());
            members.push(self.word(2).into_iter().map(Piece::Symbol).collect());
        }
        parts.target.insert(0, Item::Choice(targets));
        parts.result.insert(0, Piece::Paired { members, class: None });
    }

    /// With indices, variables, bundles, lists, exceptions and tiers only if `is_rich`.
    pub fn wild_rule(&mut self, is_rich: bool) -> Rule {
        let result_length = self.below(4);
        let is_copying = is_rich && self.below(3) > 0;
        let result: Vec<Piece> = (0..result_length).map(|_| self.wild_piece(is_copying)).collect();
        // The result is mostly kept, or the simple ones would crowd out those that need the rest to fit.
        for _ in 0..50 {
            let target = (0..self.below(3)).map(|_| self.wild_item(is_rich)).collect();
            let mut parts = RuleParts {
                environments: (0..self.below(3)).map(|_| self.wild_environment(is_rich)).collect(),
                exceptions: Vec::from_iter((is_rich && self.below(4) == 0).then(|| self.wild_environment(true))),
                tier: (is_rich && self.below(2) == 0).then(|| self.class(9)),
                direction: [Direction::Rightward, Direction::Leftward].get(self.below(3)).copied(),
                is_optional: self.below(5) == 0,
                ..RuleParts::new(target, result.clone())
            };
            if is_rich && self.below(10) == 0 {
                self.add_lists(&mut parts);
            }
            if let Ok(rule) = Rule::new(&self.alphabet, parts) {
                return rule;
            }
        }
        self.wild_rule(is_rich)
    }
}
