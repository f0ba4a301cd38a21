//! The changes that could have made an edit, and their effects. Both are worked out once and remembered.

use super::alignment::Edit;
use super::change::{Change, Effect, Landings, Shared, Source};
use super::costs::{self, CHANGED_FEATURES};
use super::place::{ECHOES, NEXT, Place, Site, TRIGGERS};
use super::sounds::Sounds;
use crate::alphabet::{Feature, Label, Relabelling, Sign, Symbol};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

/// Two symbols that differ in more features than this are one label or two apart, or else not related by features.
const FEW_FEATURES: usize = 6;

pub struct Changes<'a> {
    sounds: &'a Sounds,
    effects: Memory<Change, Rc<Effect>>,
    landings: Memory<Relabelling, Landings>,
    labels: Memory<(Symbol, Symbol), Rc<[Bundle]>>,
    agreements: Memory<(Symbol, Symbol, Symbol), Rc<[Shared]>>,
}

type Bundle = Rc<[Label]>;
type Memory<Key, Value> = RefCell<FxHashMap<Key, Value>>;

fn remembered<Key: Hash + Eq + Clone, Value: Clone>(
    memory: &Memory<Key, Value>,
    key: &Key,
    work_out: impl FnOnce() -> Value,
) -> Value {
    let known = memory.borrow().get(key).cloned();
    known.unwrap_or_else(|| {
        let value = work_out();
        memory.borrow_mut().insert(key.clone(), value.clone());
        value
    })
}

impl<'a> Changes<'a> {
    pub fn new(sounds: &'a Sounds) -> Self {
        let (effects, landings, labels, agreements) = Default::default();
        Self { sounds, effects, landings, labels, agreements }
    }

    pub fn effect(&self, change: &Change) -> Rc<Effect> {
        remembered(&self.effects, change, || {
            let row_for = |trigger, shared| {
                let values = self.values_from(trigger, shared).filter(|_| self.sounds.is_attested(trigger))?;
                Some(self.landings(&values))
            };
            let landings = match change.source() {
                Some(Source::Labels(labels)) => vec![Some(self.landings(&values_of(labels)))],
                Some(Source::Agree(_, shared)) => {
                    self.sounds.alphabet.all().iter().map(|trigger| row_for(trigger, shared)).collect()
                }
                _ => Vec::new(),
            };
            let risks = self.sounds.named().iter().map(|&symbol| (symbol, risk(&landings, symbol)));
            let risks = risks.filter(|&(symbol, cost)| cost > 0.0 && !self.sounds.is_silent(symbol)).collect();
            Rc::new(Effect { change: change.clone(), cost: change.cost(&self.sounds.alphabet), landings, risks })
        })
    }

    /// Visits each change that would make this edit here, or a part of it.
    pub fn each_making(&self, edit: Edit, site: &Site<'_>, mut visit: impl FnMut(Change)) {
        let places = TRIGGERS.into_iter().chain(ECHOES.into_iter().filter(|_| site.is_gap));
        let copies_of = |symbol| places.filter(move |&it| site.read(it).symbol() == Some(symbol));
        match edit {
            Edit::Delete => visit(Change::Delete),
            Edit::Swap(_) => visit(Change::Swap),
            Edit::Insert(symbol) => {
                visit(Change::Insert(Source::Symbol(symbol)));
                copies_of(symbol).for_each(|place| visit(Change::Insert(Source::Copy(place))));
            }
            Edit::Substitute(symbol) => {
                self.each_source(symbol, site, &TRIGGERS, |source| visit(Change::Replace(source)));
                copies_of(symbol).for_each(|place| visit(Change::Replace(Source::Copy(place))));
            }
            Edit::Fuse(_, symbol) => self.each_source(symbol, site, &[NEXT], |source| visit(Change::Fuse(source))),
        }
    }

    fn each_source(&self, goal: Symbol, site: &Site<'_>, triggers: &[Place], mut visit: impl FnMut(Source)) {
        let target = site.word[site.at];
        visit(Source::Symbol(goal));
        self.labels_towards(target, goal).iter().for_each(|labels| visit(Source::Labels(labels.clone())));
        for &place in triggers {
            let Some(trigger) = site.read(place).symbol() else { continue };
            self.agreements(target, goal, trigger).iter().for_each(|it| visit(Source::Agree(place, it.clone())));
        }
    }

    /// The few labels that turn the target into the goal, and single labels that bring it nearer.
    fn labels_towards(&self, target: Symbol, goal: Symbol) -> Rc<[Bundle]> {
        remembered(&self.labels, &(target, goal), || {
            let alphabet = &self.sounds.alphabet;
            let is_new = |label: &Label| !alphabet.having(*label).contains(target);
            let new: Vec<Label> = alphabet.labels_of(goal).iter().copied().filter(is_new).collect();
            let most = if new.len() <= FEW_FEATURES { CHANGED_FEATURES } else { 2 };
            let mut subsets: Vec<Vec<Label>> = vec![Vec::new()];
            for &label in new.iter().take(3 * FEW_FEATURES) {
                let longer = subsets.iter().filter(|it| it.len() < most).map(|it| [&it[..], &[label]].concat());
                subsets.extend(longer.collect::<Vec<_>>());
            }
            let helps = |labels: &Vec<Label>| match alphabet.relabelled(Some(target), &values_of(labels)).ok() {
                Some(landed) => landed == goal || labels.len() == 1 && self.is_nearer(landed, target, goal),
                None => false,
            };
            subsets.into_iter().skip(1).filter(helps).map(Rc::from).collect()
        })
    }

    /// What the target could take from the trigger to become the goal, or to come nearer to it.
    fn agreements(&self, target: Symbol, goal: Symbol, trigger: Symbol) -> Rc<[Shared]> {
        remembered(&self.agreements, &(target, goal, trigger), || {
            let alphabet = &self.sounds.alphabet;
            let mut found = Vec::new();
            for labels in self.labels_towards(target, goal).iter() {
                if labels.iter().all(|&label| alphabet.having(label).contains(trigger)) {
                    found.push(Shared::Features(labels.iter().map(|label| label.feature).collect()));
                } else if let [label] = labels[..]
                    && self.sign(trigger, label.feature).is_some()
                {
                    found.push(Shared::Opposite(label.feature));
                }
            }
            let helps = |node: &Shared| {
                let landed = self.values_from(trigger, node).and_then(|it| self.landings(&it)[target.index()]);
                landed.is_some_and(|landed| self.is_nearer(landed, target, goal))
            };
            found.extend((0..alphabet.nodes().len()).map(Shared::Node).filter(helps));
            found.into()
        })
    }

    fn is_nearer(&self, landed: Symbol, target: Symbol, goal: Symbol) -> bool {
        self.sounds.is_attested(landed) && self.sounds.difference(landed, goal) < self.sounds.difference(target, goal)
    }

    fn landings(&self, values: &Relabelling) -> Landings {
        remembered(&self.landings, values, || {
            let is_attested = |symbol: &Symbol| self.sounds.is_attested(*symbol);
            let landing = |symbol| self.sounds.alphabet.relabelled(Some(symbol), values).ok().filter(is_attested);
            self.sounds.alphabet.all().iter().map(|it| Some(it).filter(is_attested).and_then(landing)).collect()
        })
    }

    /// None if the trigger lacks a feature, so that a variable does not match it.
    fn values_from(&self, trigger: Symbol, shared: &Shared) -> Option<Relabelling> {
        let alphabet = &self.sounds.alphabet;
        let mut values = Relabelling::default();
        match shared {
            Shared::Features(features) => {
                for &feature in features.iter() {
                    values.set(feature, [self.sign(trigger, feature)?]);
                }
            }
            Shared::Opposite(feature) => values.set(*feature, [self.sign(trigger, *feature)?.opposite()]),
            Shared::Node(node) => values.set_all(&alphabet.nodes()[*node].features, alphabet.labels_of(trigger)),
        }
        Some(values)
    }

    fn sign(&self, symbol: Symbol, feature: Feature) -> Option<Sign> {
        Sign::BOTH.into_iter().find(|&sign| self.sounds.alphabet.having(feature.with(sign)).contains(symbol))
    }
}

/// A target is charged for the share of the triggers with which it lands nowhere.
fn risk(landings: &[Option<Landings>], target: Symbol) -> f32 {
    let rows = || landings.iter().flatten();
    let failing = rows().filter(|row| row[target.index()].is_none()).count();
    costs::NO_LANDING * failing as f32 / rows().count().max(1) as f32
}

fn values_of(labels: &[Label]) -> Relabelling {
    Relabelling { features: labels.iter().map(|label| label.feature).collect(), labels: labels.to_vec() }
}
