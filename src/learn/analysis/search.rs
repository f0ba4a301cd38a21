//! The search for morphemes and rules together.
//!
//! Rules are learned with several underlying forms in play for each stem, so one new rule can reverse a whole
//! alternation. Affixes are refitted to the rules, and then changed on trial, with the rules repaired to suit them.

use super::affixes::{Affixes, Morpheme};
use super::segmentation::{Inflections, Segmenter, shared_ends};
use super::stems::{Grammar, Row};
use crate::Result;
use crate::learn::rules::cascade::{Cascade, Rules};
use crate::learn::rules::costs;
use crate::learn::rules::data::Data;
use crate::learn::rules::objective::{Length, is_shorter};
use crate::learn::rules::search::Search;
use crate::learn::rules::sounds::Sounds;

/// A whole analysis of some rows.
#[derive(Clone)]
pub struct Hypothesis {
    pub affixes: Inflections,
    pub rules: Rules,
    /// For each row, its stem, and whether all its forms come out right.
    pub stems: Vec<Morpheme>,
    pub is_right: Vec<bool>,
    pub length: Length,
}

pub struct Analyst<'a> {
    rows: &'a [&'a Row],
    sounds: &'a Sounds,
    search: &'a Search<'a>,
    /// How many forms each one stands for.
    weight: f32,
    /// Every hypothesis that has been weighed.
    pub seen: Vec<Hypothesis>,
}

impl<'a> Analyst<'a> {
    pub fn new(rows: &'a [&'a Row], sounds: &'a Sounds, search: &'a Search<'a>, weight: f32) -> Self {
        Self { rows, sounds, search, weight, seen: Vec::new() }
    }

    /// The objective.
    pub fn length(&self, hypothesis: &Hypothesis) -> f32 {
        hypothesis.length.in_all(self.weight)
    }

    /// The best hypothesis that the search finds, from nothing or from an earlier one.
    pub fn best(&mut self, columns: usize, earlier: Option<Hypothesis>) -> Result<Hypothesis> {
        let mut best = match earlier {
            Some(earlier) => self.settled(earlier.affixes, earlier.rules)?,
            None => self.first_hypothesis(columns)?,
        };
        let fresh = self.fitted(&best.affixes, &best.rules, |cascade| self.search.restarted(cascade))?;
        if self.beats(&fresh, &best) {
            best = self.settled(fresh.affixes, fresh.rules)?;
        }
        while let Some(better) = self.with_other_affixes(&best)? {
            best = self.settled(better.affixes, better.rules)?;
        }
        let cleaned = self.fitted(&best.affixes, &best.rules, |cascade| self.search.cleaned(cascade, self.weight))?;
        let cleaned = self.fitted(&best.affixes, &cleaned.rules, |cascade| Ok(cascade))?;
        self.seen.push(cleaned.clone());
        Ok(cleaned)
    }

    /// A hypothesis about other rows, with stems for these, and without the rules that do not pay here.
    pub fn extended(&self, hypothesis: &Hypothesis) -> Result<Hypothesis> {
        self.fitted(&hypothesis.affixes, &hypothesis.rules, |cascade| self.search.pruned(cascade))
    }

    fn price(&self) -> f32 {
        costs::EDIT * self.weight.min(costs::SEARCH_WEIGHT)
    }

    fn beats(&self, hypothesis: &Hypothesis, other: &Hypothesis) -> bool {
        is_shorter(hypothesis.length.at(self.price()), other.length.at(self.price()))
    }

    fn first_hypothesis(&mut self, columns: usize) -> Result<Hypothesis> {
        let starts =
            [(0..columns).map(|column| shared_ends(self.rows, column)).collect(), vec![Affixes::default(); columns]];
        let no_rules = Rules::new();
        let mut guesses = Vec::new();
        for start in starts {
            guesses.push(self.segmenter(&start, &no_rules, costs::EDIT_BEFORE_RULES).refitted()?);
        }
        guesses.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (first, second) = (&guesses[0], &guesses[1]);
        let best = self.settled(first.0.clone(), Rules::new())?;
        if first.0 == second.0 || second.1 > first.1 * costs::SECOND_START {
            return Ok(best);
        }
        let rival = self.settled(second.0.clone(), no_rules)?;
        Ok(if self.beats(&rival, &best) { rival } else { best })
    }

    /// Learns rules and refits morphemes in turn, until neither helps.
    fn settled(&mut self, affixes: Inflections, rules: Rules) -> Result<Hypothesis> {
        let mut best = self.fitted(&affixes, &rules, |cascade| self.search.improved(cascade))?;
        loop {
            self.seen.push(best.clone());
            let (affixes, _) = self.segmenter(&best.affixes, &best.rules, self.price()).refitted()?;
            let refitted = self.fitted(&affixes, &best.rules, |cascade| Ok(cascade))?;
            if !self.beats(&refitted, &best) {
                return Ok(best);
            }
            best = self.fitted(&affixes, &best.rules, |cascade| self.search.improved(cascade))?;
        }
    }

    /// The first better hypothesis that comes of changing an affix and repairing the rules.
    fn with_other_affixes(&mut self, best: &Hypothesis) -> Result<Option<Hypothesis>> {
        let neighbours = self.segmenter(&best.affixes, &best.rules, self.price()).neighbours()?;
        for affixes in neighbours.into_iter().take(costs::AFFIX_TRIALS) {
            if !self.search.effort.may_polish() {
                break;
            }
            if self.seen.iter().any(|seen| seen.affixes == affixes && seen.rules == best.rules) {
                continue;
            }
            let to_beat = best.length.at(self.price()) - cost_of(&affixes);
            let rival = self.fitted(&affixes, &best.rules, |it| self.search.grown(self.search.tidied(it)?, to_beat))?;
            self.seen.push(rival.clone());
            if self.beats(&rival, best) {
                return Ok(Some(rival));
            }
        }
        Ok(None)
    }

    /// The hypothesis with these affixes, the rules that `learn` makes of these, and the best stems for both.
    fn fitted(
        &self,
        affixes: &[Affixes],
        rules: &Rules,
        learn: impl for<'c> FnOnce(Cascade<'c>) -> Result<Cascade<'c>>,
    ) -> Result<Hypothesis> {
        let grammar = Grammar { affixes, rules, sounds: self.sounds, price: self.price() };
        let mut data = Data::default();
        let mut candidates = Vec::new();
        for (row, done) in self.rows.iter().zip(0..) {
            self.search.effort.watch.check()?;
            self.search.effort.watch.progress("finding stems", done, self.rows.len() as u64);
            let stems = grammar.candidates(row);
            grammar.add_to(&mut data, row, &stems);
            candidates.extend(stems);
        }
        let cascade = learn(Cascade::new(&data, self.sounds, &self.search.effort, self.price(), rules.clone())?)?;
        let stems = (0..self.rows.len()).map(|row| candidates[cascade.best_reading(row)].clone()).collect();
        let length = Length { grammar: cascade.length.grammar + cost_of(affixes), ..cascade.length };
        let is_right = (0..self.rows.len()).map(|row| cascade.is_right(row)).collect();
        Ok(Hypothesis { affixes: affixes.to_vec(), rules: cascade.rules, stems, is_right, length })
    }

    fn segmenter<'s>(&'s self, affixes: &'s [Affixes], rules: &'s Rules, price: f32) -> Segmenter<'s> {
        let grammar = Grammar { affixes, rules, sounds: self.sounds, price };
        Segmenter { rows: self.rows, grammar, effort: &self.search.effort }
    }
}

fn cost_of(affixes: &[Affixes]) -> f32 {
    affixes.iter().map(Affixes::cost).sum()
}
