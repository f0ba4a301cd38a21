//! From one alternation for each arc to the few that a linguist would write.

use super::alternation::Alternation;
use super::delays::Delays;
use super::machine::LearnedMachine;
use crate::alphabet::{Alphabet, SymbolSet};
use crate::function::direction::Direction;
use indexmap::IndexMap;

impl LearnedMachine {
    /// What the machine changes. Arcs that differ in one position only are given together.
    pub fn alternations(&self, alphabet: &Alphabet, direction: Direction) -> Vec<Alternation> {
        let mut found = Vec::new();
        if !self.table.initial.is_empty() {
            let output = self.table.initial.clone();
            found.push(Alternation { window: Vec::new(), changed: 0..0, output, edges: [true, false], state: None });
        }
        found.extend(Delays::new(self, alphabet).alternations());
        let window_length = self.skeleton.k().unwrap_or(1);
        for position in (0..window_length).rev() {
            found = joined_at(found, position, alphabet);
        }
        for _ in 1..window_length {
            found = without_idle_context(found);
        }
        match direction {
            Direction::Rightward => found,
            Direction::Leftward => found.into_iter().map(Alternation::mirrored).collect(),
        }
    }
}

/// Joins the alternations that differ only in the class at one position.
fn joined_at(alternations: Vec<Alternation>, position: usize, alphabet: &Alphabet) -> Vec<Alternation> {
    // A key is an alternation with that class emptied, and its value is the union of the classes taken out.
    let mut unions: IndexMap<Alternation, SymbolSet> = IndexMap::new();
    for mut alternation in alternations {
        let mut class = alphabet.set_of([]);
        if let Some(place) = alternation.window.get_mut(position) {
            std::mem::swap(place, &mut class);
        }
        unions.entry(alternation).and_modify(|union| *union = union.union(&class)).or_insert(class);
    }
    let restored = unions.into_iter().map(|(mut alternation, union)| {
        if let Some(place) = alternation.window.get_mut(position) {
            *place = union;
        }
        alternation
    });
    restored.collect()
}

/// Drops an oldest position that can be any symbol or the edge of the word.
fn without_idle_context(alternations: Vec<Alternation>) -> Vec<Alternation> {
    // Each alternation, with what now stands in its place.
    let mut current: IndexMap<Alternation, Option<Alternation>> =
        alternations.into_iter().map(|one| (one.clone(), Some(one))).collect();
    let follows_anything = |one: &Alternation| !one.edges[0] && one.changed.start > 0 && one.window[0].is_full();
    for index in 0..current.len() {
        let Some(mut shorter) = current[index].clone().filter(follows_anything) else { continue };
        shorter.window.remove(0);
        shorter.changed = shorter.changed.start - 1..shorter.changed.end - 1;
        let at_edge = Alternation { edges: [true, shorter.edges[1]], ..shorter.clone() };
        if let Some(needless) = current.get_mut(&at_edge) {
            *needless = None;
            current[index] = Some(shorter);
        }
    }
    current.into_values().flatten().collect()
}
