//! The real rule that a draft stands for.

use super::change::{Change, Shared, Source};
use super::class::vowel_label;
use super::draft::{Condition, Draft};
use super::place::{NEXT, PREVIOUS, Place, Side};
use super::sounds::Sounds;
use crate::Result;
use crate::alphabet::{Alphabet, Label, Slot, Symbol, SymbolSet};
use crate::function::{Piece, Rule, RuleParts, Setting};
use crate::pattern::{Edge, Item, NodeVariable, Term, Variable};
use std::collections::BTreeMap;
use std::sync::Arc;

const LETTERS: [char; super::costs::CHANGED_FEATURES] = ['α', 'β', 'γ'];

/// `alphabet` is that of the sounds, or the same without the silent boundary.
pub fn written(draft: &Draft, sounds: &Sounds, alphabet: &Arc<Alphabet>) -> Result<Rule> {
    let mut writer =
        Writer { draft, sounds, alphabet, is_on_vowels: is_on_vowels(draft, sounds), terms: BTreeMap::new() };
    let change = &draft.effect.change;
    if draft.conditions.contains(&Condition::Twins) {
        writer.term(if change.is_insertion() { PREVIOUS } else { Place::Target }).index = Some(1);
        writer.term(NEXT).index = Some(1);
    }
    let result = writer.result();
    let target = [(!change.is_insertion()).then_some(Place::Target), change.takes_two().then_some(NEXT)];
    let target = target.into_iter().flatten().map(|place| writer.term(place).clone().into()).collect();
    let (mut left, right) = (writer.context(Side::Left), writer.context(Side::Right));
    left.reverse();

    let mut parts = RuleParts { tier: writer.tier(), direction: draft.direction, ..RuleParts::new(target, result) };
    if !left.is_empty() || !right.is_empty() {
        parts = parts.between(left, right);
    }
    Rule::new(alphabet, parts)
}

/// A rule that changes a vowel and looks only at vowels reads better on their tier than with `C*`.
fn is_on_vowels(draft: &Draft, sounds: &Sounds) -> bool {
    let [left, right] = [Side::Left, Side::Right].map(|side| draft.places().reach(side));
    let target = members_at(Place::Target, draft, sounds);
    matches!(draft.effect.change, Change::Replace(_))
        && (left.0, right.0) == (0, 0)
        && (left.1, right.1) != (0, 0)
        && target.is_subset(&sounds.vowels)
}

fn members_at(place: Place, draft: &Draft, sounds: &Sounds) -> SymbolSet {
    draft.classes_at(place).fold(sounds.alphabet.all(), |members, class| members.intersection(&class.members))
}

struct Writer<'a> {
    draft: &'a Draft,
    sounds: &'a Sounds,
    alphabet: &'a Arc<Alphabet>,
    is_on_vowels: bool,
    terms: BTreeMap<Place, Term>,
}

impl Writer<'_> {
    fn result(&mut self) -> Vec<Piece> {
        match &self.draft.effect.change {
            Change::Delete => Vec::new(),
            Change::Swap => vec![self.copy(NEXT, Vec::new()), self.copy(Place::Target, Vec::new())],
            Change::Insert(source) | Change::Replace(source) => vec![self.piece(source)],
            Change::Fuse(source) => match self.piece(source) {
                Piece::Changed(settings) => vec![self.copy(Place::Target, settings)],
                piece => vec![piece],
            },
        }
    }

    fn piece(&mut self, source: &Source) -> Piece {
        match source {
            Source::Symbol(symbol) => Piece::Symbol(self.symbol(*symbol).unwrap_or_default()),
            Source::Copy(place) => self.copy(*place, Vec::new()),
            Source::Labels(labels) => {
                Piece::Changed(labels.iter().map(|label| Setting::Value(label.feature, Some(label.sign))).collect())
            }
            Source::Agree(place, shared) => Piece::Changed(self.agreement(*place, shared)),
        }
    }

    /// Puts variables on the trigger, and gives those of the result.
    fn agreement(&mut self, trigger: Place, shared: &Shared) -> Vec<Setting> {
        let features = match shared {
            Shared::Features(features) => features,
            Shared::Opposite(feature) => std::slice::from_ref(feature),
            Shared::Node(node) => {
                let node = &self.alphabet.nodes()[*node];
                let variable =
                    NodeVariable { letter: LETTERS[0], name: node.name[..].into(), features: node.features[..].into() };
                self.term(trigger).nodes.push(variable.clone());
                return vec![Setting::Node(variable)];
            }
        };
        let variables = |opposite| {
            features.iter().zip(LETTERS).map(move |(&feature, letter)| Variable { letter, feature, opposite })
        };
        self.term(trigger).variables.extend(variables(false));
        variables(matches!(shared, Shared::Opposite(_))).map(Setting::Variable).collect()
    }

    /// What stands at a place, which gets an index unless it is always one symbol.
    fn copy(&mut self, place: Place, settings: Vec<Setting>) -> Piece {
        let unused = self.terms.values().filter_map(|term| term.index).max().unwrap_or(0) + 1;
        let term = self.term(place);
        let symbols: Vec<Symbol> = term.slot.symbols().iter().take(2).collect();
        match symbols[..] {
            [only] if settings.is_empty() => Piece::Symbol(only),
            _ => Piece::Copy { index: *term.index.get_or_insert(unused), class: Some(term.slot.clone()), settings },
        }
    }

    /// One side, from the target outwards.
    fn context(&mut self, side: Side) -> Vec<Item> {
        let (neighbours, vowels) = self.draft.places().reach(side);
        let in_target = usize::from(side == Side::Right && self.draft.effect.change.takes_two());
        let neighbours = (in_target..neighbours).map(|distance| Place::Neighbour(side, distance));
        let places: Vec<Place> = neighbours.chain((0..vowels).map(|distance| Place::Vowel(side, distance))).collect();
        let mut items = Vec::new();
        for &place in &places {
            if matches!(place, Place::Vowel(..)) && !self.is_on_vowels {
                items.push(Item::Repeated(vec![Term::from(self.consonants()).into()]));
            }
            let term = self.term(place).clone();
            let edge = Item::Boundary(Edge::Either);
            let may_be_edge = self.draft.classes_at(place).all(|class| class.has_edge)
                && self.draft.classes_at(place).next().is_some()
                && places.last() == Some(&place)
                && term.is_ground()
                && self.draft.effect.change.trigger() != Some(place);
            items.push(match (may_be_edge, term.slot.symbols().is_empty()) {
                (false, _) => term.into(),
                (true, true) => edge,
                (true, false) => Item::Choice(vec![vec![term.into()], vec![edge]]),
            });
        }
        items
    }

    fn term(&mut self, place: Place) -> &mut Term {
        let slot = self.slot(place);
        self.terms.entry(place).or_insert_with(|| slot.into())
    }

    fn slot(&self, place: Place) -> Slot {
        let mut members = members_at(place, self.draft, self.sounds);
        let mut labels: Vec<Label> = self.draft.classes_at(place).filter_map(|class| class.label).collect();
        if matches!(place, Place::Vowel(..)) && !self.is_on_vowels && !members.is_subset(&self.sounds.vowels) {
            members = members.intersection(&self.sounds.vowels);
            labels.extend(vowel_label(self.alphabet));
        }
        if place == Place::Target {
            let spoken = self.sounds.alphabet.set_of(self.sounds.silent).complement();
            members = match &self.draft.view.tier {
                Some(_) if members.is_full() => members,
                Some(tier) => members.intersection(tier),
                None => members.intersection(&spoken),
            };
        }
        if let Some(tier) = &self.draft.view.tier
            && place == NEXT
            && self.draft.effect.change.takes_two()
        {
            members = members.intersection(tier);
        }
        labels.sort_unstable();
        let members = self.symbols(&members);
        if members.len() > 1 && self.alphabet.matching(&labels) == members {
            return Slot::bundle(self.alphabet, labels);
        }
        Slot::describing(self.alphabet, members)
    }

    /// Whatever `C*` must skip.
    fn consonants(&self) -> Slot {
        let others = self.sounds.vowels.complement();
        let in_view = self.draft.view.tier.as_ref().map_or_else(|| others.clone(), |tier| others.intersection(tier));
        Slot::describing(self.alphabet, self.symbols(&in_view))
    }

    fn tier(&self) -> Option<Slot> {
        let mut tier = self.draft.view.tier.as_deref().cloned().unwrap_or_else(|| self.sounds.alphabet.all());
        if self.is_on_vowels {
            tier = tier.intersection(&self.sounds.vowels);
        }
        let tier = self.symbols(&tier);
        (!tier.is_full()).then(|| Slot::describing(self.alphabet, tier))
    }

    fn symbols(&self, symbols: &SymbolSet) -> SymbolSet {
        self.alphabet.set_of(symbols.iter().filter_map(|symbol| self.symbol(symbol)))
    }

    fn symbol(&self, symbol: Symbol) -> Option<Symbol> {
        self.alphabet.symbol(self.sounds.alphabet.spelling(symbol))
    }
}
