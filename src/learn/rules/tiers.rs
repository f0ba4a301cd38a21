//! Tiers that are worth a look: those on which a symbol's neighbour tells how the symbol changes.

use super::alignment::Edit;
use super::class::{label_cost, list_cost};
use super::clues::Clues;
use super::costs;
use super::place::{Side, View};
use super::sounds::Sounds;
use crate::alphabet::{Symbol, SymbolSet};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::rc::Rc;

/// One occurrence of a symbol that sometimes changes.
struct Occurrence {
    /// The symbols on each side as they should come out, nearest first.
    sides: [Vec<Symbol>; 2],
    /// What should happen to it, as a small number.
    fate: usize,
}

/// How many fates of one symbol are told apart.
const FATES: usize = 4;

pub fn promising_tiers(clues: &Clues<'_>) -> Vec<View> {
    let cascade = clues.cascade;
    let sounds = cascade.sounds;
    let best_readings = (0..cascade.data.items.len()).map(|item| cascade.best_reading(item));
    let pairs: Vec<usize> = best_readings.flat_map(|reading| cascade.data.readings[reading].pairs.clone()).collect();
    let mut fates = FxHashMap::default();
    let mut changes = vec![0; sounds.attested.len()];
    for clue in clues.clues.iter().filter(|clue| pairs.binary_search(&clue.pair).is_ok()) {
        if matches!(clue.edit, Edit::Substitute(_) | Edit::Delete) && !fates.contains_key(&(clue.pair, clue.at)) {
            fates.insert((clue.pair, clue.at), clue.edit);
            changes[sounds.rank(clues.forms().get(clue.pair)[clue.at])] += 1;
        }
    }
    let mut targets: Vec<Symbol> = sounds.named().iter().copied().filter(|&it| changes[sounds.rank(it)] > 1).collect();
    targets.sort_by_key(|&symbol| Reverse(changes[sounds.rank(symbol)]));

    let mut views = Vec::new();
    for &target in targets.iter().take(costs::TIER_TARGETS) {
        let occurrences = occurrences(target, &pairs, &fates, clues);
        let search = TierSearch { target, occurrences, sounds, price: cascade.price };
        views.extend(search.best().filter(|view| !views.contains(view)));
    }
    views
}

fn occurrences(
    target: Symbol,
    pairs: &[usize],
    fates: &FxHashMap<(usize, usize), Edit>,
    clues: &Clues<'_>,
) -> Vec<Occurrence> {
    let (mut found, mut kinds) = (Vec::new(), vec![None]);
    for &pair in pairs {
        let form = clues.forms().get(pair);
        let corrected = |at: usize| match fates.get(&(pair, at)) {
            Some(Edit::Substitute(symbol)) => *symbol,
            _ => form[at],
        };
        for at in (0..form.len()).filter(|&at| form[at] == target).take(costs::TIER_SITES - found.len()) {
            let edit = fates.get(&(pair, at));
            if !kinds.contains(&edit) && kinds.len() < FATES {
                kinds.push(edit);
            }
            let sides = [(0..at).rev().map(corrected).collect(), (at + 1..form.len()).map(corrected).collect()];
            found.push(Occurrence { sides, fate: kinds.iter().position(|kind| *kind == edit).unwrap_or(0) });
        }
    }
    found
}

struct TierSearch<'a> {
    target: Symbol,
    occurrences: Vec<Occurrence>,
    sounds: &'a Sounds,
    price: f32,
}

impl TierSearch<'_> {
    /// None if no tier does better than the neighbours and vowels that every rule can see.
    fn best(&self) -> Option<View> {
        let spoken = self.sounds.views[0].tier.as_deref().cloned().unwrap_or_else(|| self.sounds.alphabet.all());
        let in_sight = [&spoken, &self.sounds.vowels].into_iter();
        let to_beat = in_sight.flat_map(|tier| [Side::Left, Side::Right].map(|side| self.surprises(tier, side)));
        let to_beat = to_beat.fold(f32::INFINITY, f32::min) - costs::TIER;
        if to_beat <= 0.0 {
            return None;
        }
        let best = [Side::Left, Side::Right].map(|side| self.best_on(side)).into_iter().flatten();
        let (length, tier) = best.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let tier = tier.intersection(&spoken);
        let cost = costs::TIER + self.cost_of(&tier);
        (length < to_beat).then(|| View { tier: Some(Rc::new(tier)), cost })
    }

    /// Starts from the best single test, and adds or removes one symbol at a time.
    fn best_on(&self, side: Side) -> Option<(f32, SymbolSet)> {
        let only = |symbol| self.sounds.alphabet.set_of([symbol]);
        let best_of = |tiers: Vec<SymbolSet>| {
            let weighed = tiers.into_iter().map(|tier| (self.surprises(&tier, side) + self.rough_cost(&tier), tier));
            weighed.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let mut best = best_of(self.sounds.tests.iter().map(|test| test.members.union(&only(self.target))).collect())?;
        loop {
            let toggled =
                |&it: &Symbol| if best.1.contains(it) { best.1.difference(&only(it)) } else { best.1.union(&only(it)) };
            let others = self.sounds.named().iter().filter(|&&symbol| symbol != self.target);
            match best_of(others.map(toggled).collect()) {
                Some(better) if better.0 < best.0 => best = better,
                _ => return Some(best),
            }
        }
    }

    /// The cost of the occurrences whose fate is not the usual one beside their neighbour on the tier.
    fn surprises(&self, tier: &SymbolSet, side: Side) -> f32 {
        let edge = self.sounds.attested.len();
        let mut counts = vec![[0_u32; FATES]; edge + 1];
        for occurrence in &self.occurrences {
            let neighbour = occurrence.sides[side as usize].iter().find(|&&symbol| tier.contains(symbol));
            counts[neighbour.map_or(edge, |&symbol| self.sounds.rank(symbol))][occurrence.fate] += 1;
        }
        let unusual = |fates: &[u32; FATES]| fates.iter().sum::<u32>() - fates.iter().max().unwrap_or(&0);
        self.price * counts.iter().map(unusual).sum::<u32>() as f32
    }

    /// The cost of a tier as a list, or as one test with some symbols added and removed.
    fn rough_cost(&self, tier: &SymbolSet) -> f32 {
        let count_where = |holds: &dyn Fn(Symbol) -> bool| self.sounds.named().iter().filter(|&&it| holds(it)).count();
        let as_test = self.sounds.tests.iter().filter(|test| test.label.is_some()).map(|test| {
            test.cost + costs::SYMBOL * count_where(&|it| tier.contains(it) != test.members.contains(it)) as f32
        });
        as_test.fold(list_cost(count_where(&|it| tier.contains(it))), f32::min)
    }

    fn cost_of(&self, tier: &SymbolSet) -> f32 {
        let alphabet = &self.sounds.alphabet;
        let as_bundle = alphabet.shortest_bundle(tier).map(|it| it.iter().map(|&it| label_cost(it, alphabet)).sum());
        self.rough_cost(tier).min(as_bundle.unwrap_or(f32::INFINITY))
    }
}
