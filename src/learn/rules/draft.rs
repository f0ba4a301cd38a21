//! A rule in the compact form that the search tries by the thousand. `written` makes a real rule of it.

use super::alignment::Edit;
use super::change::{Effect, Outcome};
use super::class::Class;
use super::costs;
use super::place::{NEXT, PREVIOUS, Place, Places, Site, View};
use super::sounds::Sounds;
use crate::alphabet::Symbol;
use crate::function::Direction;
use std::rc::Rc;

/// Something that must hold for a rule to apply.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A place may have several, as `[-sonorant +voice]` is two.
    In(Place, Rc<Class>),
    /// See [`Site::has_twins`].
    Twins,
}

impl Condition {
    pub fn cost(&self) -> f32 {
        match self {
            Self::In(_, class) => class.cost,
            Self::Twins => costs::INDEX,
        }
    }

    /// These places, and those that it reads.
    pub fn added_to(&self, places: Places, is_gap: bool) -> Places {
        match self {
            Self::In(place, _) => places.testing(*place),
            Self::Twins if is_gap => places.testing(PREVIOUS).testing(NEXT),
            Self::Twins => places.testing(NEXT),
        }
    }

    #[inline]
    fn holds(&self, site: &Site<'_>) -> bool {
        match self {
            Self::In(place, class) => class.admits(site.read(*place)),
            Self::Twins => site.has_twins(),
        }
    }

    fn order(&self) -> impl Ord + '_ {
        match self {
            Self::In(place, class) => (false, Some((*place, &class.members))),
            Self::Twins => (true, None),
        }
    }
}

pub fn admits_target(conditions: &[Condition], symbol: Symbol) -> bool {
    conditions.iter().all(|it| !matches!(it, Condition::In(Place::Target, class) if !class.members.contains(symbol)))
}

#[derive(Clone)]
pub struct Draft {
    pub effect: Rc<Effect>,
    /// In a fixed order, with those on the target first, since most sites fail them.
    pub conditions: Vec<Condition>,
    pub view: View,
    pub direction: Option<Direction>,
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        self.effect.change == other.effect.change
            && self.direction == other.direction
            && self.view == other.view
            && self.conditions == other.conditions
    }
}

impl Draft {
    pub fn new(effect: &Rc<Effect>, mut conditions: Vec<Condition>, view: &View) -> Self {
        conditions.sort_by(|a, b| a.order().cmp(&b.order()));
        Self { effect: effect.clone(), conditions, view: view.clone(), direction: None }
    }

    pub fn places(&self) -> Places {
        let change = &self.effect.change;
        self.conditions.iter().fold(change.places(), |places, it| it.added_to(places, change.is_insertion()))
    }

    pub fn classes_at(&self, wanted: Place) -> impl Iterator<Item = &Class> {
        self.conditions.iter().filter_map(move |condition| match condition {
            Condition::In(place, class) if *place == wanted => Some(&**class),
            _ => None,
        })
    }

    pub fn cost(&self) -> f32 {
        let conditions: f32 = self.conditions.iter().map(Condition::cost).sum();
        let direction = self.direction.map_or(0.0, |_| costs::DIRECTION);
        let risk = self.effect.risk(|symbol| admits_target(&self.conditions, symbol));
        costs::RULE + self.effect.cost + risk + conditions + self.places().cost() + self.view.cost + direction
    }

    /// Rewrites a form. Where a change of features lands nowhere the real rule has no output, and this leaves nothing.
    pub fn apply(&self, form: &mut Vec<Symbol>, sounds: &Sounds) {
        let applied = match self.direction {
            None => self.apply_at_once(form, sounds),
            Some(Direction::Rightward) => self.apply_rightward(form, sounds),
            Some(Direction::Leftward) => (0..=form.len()).rev().try_for_each(|at| {
                self.edit_at(form, at, sounds)?.inspect(|edit| edit.make(form, at));
                Some(())
            }),
        };
        if applied.is_none() {
            form.clear();
        }
    }

    fn apply_at_once(&self, form: &mut Vec<Symbol>, sounds: &Sounds) -> Option<()> {
        let mut edits = Vec::new();
        let mut at = 0;
        while at <= form.len() {
            let edit = self.edit_at(form, at, sounds)?;
            edits.extend(edit.map(|edit| (at, edit)));
            at = match edit {
                Some(Edit::Swap(partner) | Edit::Fuse(partner, _)) => partner + 1,
                _ => at + 1,
            };
        }
        edits.into_iter().rev().for_each(|(at, edit)| edit.make(form, at));
        Some(())
    }

    fn apply_rightward(&self, form: &mut Vec<Symbol>, sounds: &Sounds) -> Option<()> {
        let mut at = 0;
        while at <= form.len() {
            let edit = self.edit_at(form, at, sounds)?;
            edit.inspect(|edit| edit.make(form, at));
            at += match edit {
                Some(Edit::Delete) => 0,
                Some(Edit::Insert(_)) => 2,
                _ => 1,
            };
        }
        Some(())
    }

    /// None if the rule has no output.
    #[inline]
    fn edit_at(&self, word: &[Symbol], at: usize, sounds: &Sounds) -> Option<Option<Edit>> {
        let is_gap = self.effect.change.is_insertion();
        let site = Site { word, at, is_gap, view: &self.view, vowels: &sounds.vowels };
        let is_site = self.view.has_site(word, at, is_gap) && (is_gap || !sounds.is_silent(word[at]));
        if !is_site || !self.conditions.iter().all(|condition| condition.holds(&site)) {
            return Some(None);
        }
        match self.effect.at(&site) {
            Outcome::Unchanged => Some(None),
            Outcome::Edited(edit) => Some(Some(edit)),
            Outcome::Impossible => None,
        }
    }

    /// The same rule in each other direction. Only a rule on one symbol has any.
    pub fn redirected(&self) -> impl Iterator<Item = Self> {
        let directions = [None, Some(Direction::Rightward), Some(Direction::Leftward)].into_iter();
        let others = directions.filter(|&it| it != self.direction && !self.effect.change.takes_two());
        others.map(|direction| Self { direction, ..self.clone() })
    }

    /// The same rule with `C` or `V` in place of each narrower class.
    pub fn broadened(&self, sounds: &Sounds) -> Vec<Self> {
        let mut drafts = Vec::new();
        for (index, condition) in self.conditions.iter().enumerate() {
            let Condition::In(place, class) = condition else { continue };
            for broad in sounds.tests.iter().filter(|test| test.cost == costs::VOWEL_OR_CONSONANT) {
                if broad.cost < class.cost && !class.has_edge && class.members.is_subset(&broad.members) {
                    let mut draft = self.clone();
                    draft.conditions[index] = Condition::In(*place, broad.clone());
                    drafts.push(draft);
                }
            }
        }
        drafts
    }

    /// The same rule without each of its conditions, and with the usual view.
    pub fn simplified(&self, sounds: &Sounds) -> Vec<Self> {
        let without = |index| {
            let mut draft = self.clone();
            draft.conditions.remove(index);
            draft
        };
        let usual = (self.view != sounds.views[0]).then(|| Self { view: sounds.views[0].clone(), ..self.clone() });
        (0..self.conditions.len()).map(without).chain(usual).collect()
    }
}
