//! Ordered rules, and the length of the description that they give of some data.

use super::costs::WHOLE_EDIT;
use super::data::{Data, Forms, Reading};
use super::draft::Draft;
use super::effort::Effort;
use super::objective::{Length, miss};
use super::sounds::Sounds;
use crate::Result;
use crate::alphabet::Symbol;
use std::rc::Rc;

pub type Rules = Vec<Rc<Draft>>;

/// Rules with all that they derive from some data, so that a small change to them is quick to weigh.
#[derive(Clone)]
pub struct Cascade<'a> {
    pub data: &'a Data,
    pub sounds: &'a Sounds,
    effort: &'a Effort<'a>,
    /// The cost of an edit.
    pub price: f32,
    pub rules: Rules,
    /// The forms after each rule.
    derived: Vec<Rc<Forms>>,
    /// For each pair.
    pub misses: Vec<u32>,
    pub length: Length,
}

impl<'a> Cascade<'a> {
    pub fn new(data: &'a Data, sounds: &'a Sounds, effort: &'a Effort<'a>, price: f32, rules: Rules) -> Result<Self> {
        let empty = Self {
            data,
            sounds,
            effort,
            price,
            rules: Vec::new(),
            derived: Vec::new(),
            misses: Vec::new(),
            length: Length::default(),
        };
        empty.with(rules)
    }

    pub fn at_price(&self, price: f32) -> Result<Self> {
        Self { price, ..self.clone() }.with(self.rules.clone())
    }

    pub fn total(&self) -> f32 {
        self.length.at(self.price)
    }

    /// The forms after so many rules.
    pub fn forms(&self, stage: usize) -> &Forms {
        stage.checked_sub(1).map_or(&self.data.inputs, |rule| &self.derived[rule])
    }

    /// The same data under other rules.
    pub fn with(&self, rules: Rules) -> Result<Self> {
        let kept = self.shared_start(&rules);
        let mut next = Self { rules, derived: self.derived[..kept].to_vec(), misses: Vec::new(), ..*self };
        let mut form = Vec::new();
        for stage in kept..next.rules.len() {
            let mut forms = Forms::default();
            for pair in 0..self.data.inputs.len() {
                next.forms(stage).get(pair).clone_into(&mut form);
                self.apply(&next.rules[stage..=stage], &mut form)?;
                forms.push(&form);
            }
            next.derived.push(Rc::new(forms));
        }
        let results = next.forms(next.rules.len());
        next.misses = (0..results.len()).map(|pair| self.miss_of(pair, results.get(pair))).collect::<Result<_>>()?;
        next.length = self.length_of(&next.rules, &next.misses);
        Ok(next)
    }

    /// The total under other rules. Only those that differ are run, and the later ones only on forms that differ.
    pub fn weigh(&self, rules: &[Rc<Draft>]) -> Result<f32> {
        let start = self.shared_start(rules);
        let from_end = rules[start..].iter().rev().zip(self.rules[start..].iter().rev());
        let shared_end = from_end.take_while(|(a, b)| Rc::ptr_eq(a, b)).count();
        let (differing, later) = rules[start..].split_at(rules.len() - start - shared_end);
        let (before, after) = (self.forms(start), self.forms(self.rules.len() - shared_end));
        let mut misses = self.misses.clone();
        let mut form = Vec::new();
        for (pair, miss) in misses.iter_mut().enumerate() {
            before.get(pair).clone_into(&mut form);
            self.apply(differing, &mut form)?;
            if form != after.get(pair) {
                self.apply(later, &mut form)?;
                *miss = self.miss_of(pair, &form)?;
            }
        }
        Ok(self.length_of(rules, &misses).at(self.price))
    }

    /// The cost of a reading and of its misses.
    pub fn cost_of_reading(&self, reading: usize) -> f32 {
        self.reading_length(reading, &self.misses).at(self.price)
    }

    /// The first of an item's cheapest readings.
    pub fn best_reading(&self, item: usize) -> usize {
        let readings = self.data.items[item].clone();
        let first = readings.start;
        readings.min_by(|&a, &b| self.cost_of_reading(a).total_cmp(&self.cost_of_reading(b))).unwrap_or(first)
    }

    pub fn is_right(&self, item: usize) -> bool {
        self.reading_length(self.best_reading(item), &self.misses).edits == 0.0
    }

    pub fn apply(&self, rules: &[Rc<Draft>], form: &mut Vec<Symbol>) -> Result<()> {
        rules.iter().for_each(|rule| rule.apply(form, self.sounds));
        self.effort.spend((rules.len() + 1) * form.len())
    }

    fn shared_start(&self, rules: &[Rc<Draft>]) -> usize {
        rules.iter().zip(&self.rules).take_while(|(a, b)| Rc::ptr_eq(a, b)).count()
    }

    fn miss_of(&self, pair: usize, result: &[Symbol]) -> Result<u32> {
        if !self.misses.is_empty() && result == self.forms(self.rules.len()).get(pair) {
            return Ok(self.misses[pair]);
        }
        let goal = self.data.goals.get(pair);
        self.effort.align(result, goal)?;
        Ok(miss(self.data.inputs.get(pair), result, goal, self.sounds))
    }

    fn reading_length(&self, reading: usize, misses: &[u32]) -> Length {
        let Reading { pairs, cost } = &self.data.readings[reading];
        Length { grammar: *cost, edits: misses[pairs.clone()].iter().sum::<u32>() as f32 / WHOLE_EDIT as f32 }
    }

    fn length_of(&self, rules: &[Rc<Draft>], misses: &[u32]) -> Length {
        let mut grammar: f64 = rules.iter().map(|rule| f64::from(rule.cost())).sum();
        let mut edits = 0.0;
        for readings in &self.data.items {
            let lengths = readings.clone().map(|reading| self.reading_length(reading, misses));
            let best = lengths.min_by(|a, b| a.at(self.price).total_cmp(&b.at(self.price))).unwrap_or_default();
            grammar += f64::from(best.grammar);
            edits += f64::from(best.edits);
        }
        Length { grammar: grammar as f32, edits: edits as f32 }
    }
}
