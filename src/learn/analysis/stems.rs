//! The underlying forms that a stem could have, given the affixes and the rules.
//!
//! A stem's *shapes* are what is left of its forms without their affixes. Its underlying form is one of them, or a
//! mixture of them, so it has no symbol that never reaches the surface.

use super::affixes::{Affixes, Morpheme};
use crate::alphabet::Symbol;
use crate::learn::rules::alignment::{Edit, distance, useful_edits};
use crate::learn::rules::costs::{self, WHOLE_EDIT};
use crate::learn::rules::data::Data;
use crate::learn::rules::draft::Draft;
use crate::learn::rules::sounds::Sounds;
use std::rc::Rc;

/// A stem's form in each inflection, where the table has it.
pub type Row = [Option<Vec<Symbol>>];

/// Everything but the stems.
#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    pub affixes: &'a [Affixes],
    pub rules: &'a [Rc<Draft>],
    pub sounds: &'a Sounds,
    /// The cost of an edit.
    pub price: f32,
}

impl<'a> Grammar<'a> {
    /// The cheapest shape of a row's stem, and its cost with the edits that it leaves.
    pub fn best_shape<'r>(&self, row: &'r Row) -> (&'r [Symbol], f32) {
        let mut best = (&[][..], f32::INFINITY);
        for shape in self.shapes(row) {
            let cost = self.cost_below(best.1, shape, row);
            if cost < best.1 {
                best = (shape, cost);
            }
        }
        best
    }

    /// The underlying forms that are worth keeping in play: the best one, the shapes, and some mixtures of two.
    pub fn candidates(&self, row: &Row) -> Vec<Morpheme> {
        let shapes = self.shapes(row);
        let mut candidates = self.cheapest(shapes.iter().map(|shape| shape.to_vec()).collect(), row, costs::SHAPES);
        let mixtures = candidates.iter().flat_map(|stem| self.mixtures(stem, &shapes));
        let mixtures = mixtures.filter(|mixture| !candidates.contains(mixture)).collect();
        candidates.extend(self.cheapest(mixtures, row, costs::MIXTURES));

        let mut best = self.cheapest(candidates.clone(), row, 1).concat();
        while let Some(better) = self.cheapest(self.mixtures(&best, &shapes), row, 1).pop() {
            if self.cost(&better, row) >= self.cost(&best, row) {
                break;
            }
            best = better;
        }
        if !candidates.contains(&best) {
            candidates.push(best);
        }
        candidates
    }

    /// Adds a row as an item, with a reading for each of these stems.
    pub fn add_to(&self, data: &mut Data, row: &Row, stems: &[Morpheme]) {
        let shapes = self.shapes(row);
        for stem in stems {
            let mut cost = costs::MORPHEME_SYMBOL * stem.len() as f32;
            for (affixes, goal) in self.cells(row) {
                let form = affixes.around(stem, self.sounds.silent);
                cost += costs::ALTERNATION * self.edits(&form, goal);
                data.push(&form, goal);
            }
            // Where all else is equal, the form in the first column is the one that a dictionary would give.
            let rank = shapes.iter().position(|shape| shape == stem);
            data.end_reading(cost + rank.map_or(costs::MIXTURE, |rank| costs::LATER_SHAPE * rank as f32));
        }
        data.end_item();
    }

    fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'a Affixes, &'r [Symbol])> + use<'a, 'r> {
        self.affixes.iter().zip(row).filter_map(|(affixes, form)| Some((affixes, form.as_deref()?)))
    }

    fn shapes<'r>(&self, row: &'r Row) -> Vec<&'r [Symbol]> {
        let mut shapes = Vec::new();
        for shape in self.cells(row).flat_map(|(affixes, form)| affixes.stems_in(form, self.sounds)) {
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        shapes
    }

    /// The stem with one symbol as some shape has it.
    fn mixtures(&self, stem: &[Symbol], shapes: &[&[Symbol]]) -> Vec<Morpheme> {
        let edits = shapes.iter().take(costs::SHAPES).flat_map(|shape| useful_edits(stem, shape, self.sounds));
        let edited = |(at, edit): (usize, Edit)| {
            let mut mixture = stem.to_vec();
            edit.make(&mut mixture, at);
            mixture
        };
        let single = edits.filter(|(_, edit)| !matches!(edit, Edit::Swap(_) | Edit::Fuse(..)));
        single.take(costs::CLUES_PER_PAIR).map(edited).filter(|mixture| !mixture.is_empty()).collect()
    }

    fn cheapest(&self, mut stems: Vec<Morpheme>, row: &Row, count: usize) -> Vec<Morpheme> {
        stems.sort_unstable();
        stems.dedup();
        let mut weighed: Vec<_> = stems.into_iter().map(|stem| (self.cost(&stem, row), stem)).collect();
        weighed.sort_by(|a, b| a.0.total_cmp(&b.0));
        weighed.into_iter().take(count).map(|(_, stem)| stem).collect()
    }

    fn cost(&self, stem: &[Symbol], row: &Row) -> f32 {
        self.cost_below(f32::INFINITY, stem, row)
    }

    /// The cost of a stem with the edits that it leaves, or anything from `bound` up if it is no less than that.
    fn cost_below(&self, bound: f32, stem: &[Symbol], row: &Row) -> f32 {
        let mut cost = costs::MORPHEME_SYMBOL * stem.len() as f32;
        for (affixes, goal) in self.cells(row) {
            if cost >= bound {
                break;
            }
            let mut form = affixes.around(stem, self.sounds.silent);
            let before = self.edits(&form, goal);
            self.rules.iter().for_each(|rule| rule.apply(&mut form, self.sounds));
            let after = if self.rules.is_empty() { before } else { self.edits(&form, goal) };
            cost += costs::ALTERNATION * before + self.price * after;
        }
        cost
    }

    fn edits(&self, form: &[Symbol], goal: &[Symbol]) -> f32 {
        distance(form, goal, self.sounds) as f32 / WHOLE_EDIT as f32
    }
}
