//! The edits that would help at one stage of a derivation, and the evidence that they give for a change.

use super::alignment::{Edit, distance, useful_edits};
use super::cascade::Cascade;
use super::change::{Change, Effect, Outcome};
use super::changes::Changes;
use super::costs::{self, WHOLE_EDIT};
use super::data::Forms;
use super::effort::Effort;
use super::place::{Site, View};
use super::sites::Sites;
use crate::Result;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// An edit of one pair's form that brings the final result nearer to its goal.
pub struct Clue {
    pub pair: usize,
    pub at: usize,
    pub edit: Edit,
    /// In tenths of an edit.
    pub gain: i32,
}

pub struct Clues<'a> {
    pub cascade: &'a Cascade<'a>,
    stage: usize,
    pub clues: Vec<Clue>,
    /// For each pair, the indices at which its form differs from its goal, and whether as a gap. Anywhere else an
    /// edit can only do harm.
    doubtful: Vec<Vec<(usize, bool)>>,
    /// For each pair, the distance from its final result to its goal.
    distances: Vec<u32>,
    gains: RefCell<FxHashMap<(usize, usize, Edit), i32>>,
}

/// The sites at which a change would help or harm, by their numbers in a table of [`Sites`].
#[derive(Default)]
pub struct Evidence {
    /// With the gain at each, in tenths of an edit.
    pub helps: Vec<(usize, u32)>,
    pub harms: Vec<usize>,
}

impl<'a> Clues<'a> {
    /// For a rule that would come after `stage` others.
    pub fn new(cascade: &'a Cascade<'a>, stage: usize, effort: &Effort<'_>) -> Result<Self> {
        let (goals, results) = (&cascade.data.goals, cascade.forms(cascade.rules.len()));
        let distance_of = |pair| distance(results.get(pair), goals.get(pair), cascade.sounds);
        let distances =
            (0..goals.len()).map(|pair| effort.watch.check().map(|()| distance_of(pair))).collect::<Result<_>>()?;
        let mut found =
            Self { cascade, stage, clues: Vec::new(), doubtful: Vec::new(), distances, gains: RefCell::default() };
        for pair in 0..goals.len() {
            effort.align(found.forms().get(pair), goals.get(pair))?;
            let edits = useful_edits(found.forms().get(pair), goals.get(pair), cascade.sounds);
            let mut doubtful: Vec<_> = edits.iter().map(|&(at, edit)| (at, matches!(edit, Edit::Insert(_)))).collect();
            doubtful.sort_unstable();
            doubtful.dedup();
            found.doubtful.push(doubtful);
            for (at, edit) in edits.into_iter().filter(|_| found.distances[pair] > 0).take(costs::CLUES_PER_PAIR) {
                effort.align(found.forms().get(pair), goals.get(pair))?;
                let gain = found.gain(pair, at, edit);
                if gain > 0 {
                    found.clues.push(Clue { pair, at, edit, gain });
                }
            }
        }
        Ok(found)
    }

    pub fn forms(&self) -> &'a Forms {
        self.cascade.forms(self.stage)
    }

    pub fn site<'v>(&self, pair: usize, at: usize, is_gap: bool, view: &'v View) -> Site<'v>
    where
        'a: 'v,
    {
        Site { word: self.forms().get(pair), at, is_gap, view, vowels: &self.cascade.sounds.vowels }
    }

    /// How much nearer an edit brings the result, once the later rules have applied too.
    fn gain(&self, pair: usize, at: usize, edit: Edit) -> i32 {
        *self.gains.borrow_mut().entry((pair, at, edit)).or_insert_with(|| {
            let Cascade { rules, sounds, data, .. } = self.cascade;
            let mut form = self.forms().get(pair).to_vec();
            edit.make(&mut form, at);
            rules[self.stage..].iter().for_each(|rule| rule.apply(&mut form, sounds));
            self.distances[pair] as i32 - distance(&form, data.goals.get(pair), sounds) as i32
        })
    }

    /// The changes that the clues suggest, each with the gain of every pair that it could help.
    pub fn suggestions(&self, view: &View, changes: &Changes<'_>) -> FxHashMap<Change, Vec<(usize, u32)>> {
        let mut suggested: FxHashMap<Change, Vec<(usize, u32)>> = FxHashMap::default();
        for &Clue { pair, at, edit, gain } in &self.clues {
            let site = self.site(pair, at, matches!(edit, Edit::Insert(_)), view);
            if view.has_site(site.word, at, site.is_gap) {
                changes
                    .each_making(edit, &site, |change| suggested.entry(change).or_default().push((pair, gain as u32)));
            }
        }
        // A change of several features also helps where only some of them have to change.
        for (change, gains) in suggested.iter_mut().filter(|(change, _)| change.has_several_features()) {
            let effect = changes.effect(change);
            let is_made = |clue: &&Clue| {
                matches!(clue.edit, Edit::Substitute(_))
                    && effect.at(&self.site(clue.pair, clue.at, false, view)) == Outcome::Edited(clue.edit)
            };
            *gains = self.clues.iter().filter(is_made).map(|clue| (clue.pair, clue.gain as u32)).collect();
        }
        suggested
    }

    /// Which reading each item would have if these gains, in the order of their pairs, were all made. Gives the
    /// total that would be saved, and for each item that would gain, its reading and the share of that reading's
    /// gains that is left after catching up with the best one.
    pub fn readings_after(&self, gains: &[(usize, u32)]) -> (f32, Vec<(usize, usize, f32)>) {
        let (cascade, data) = (self.cascade, self.cascade.data);
        let (mut saved, mut chosen) = (0.0, Vec::new());
        let mut rest = gains;
        while let Some(&(first, _)) = rest.first() {
            let reading = data.readings.partition_point(|reading| reading.pairs.end <= first);
            let item = data.items.partition_point(|readings| readings.end <= reading);
            let now = cascade.cost_of_reading(cascade.best_reading(item));
            let mut best = (0.0, 0, 0.0);
            for reading in data.items[item].clone() {
                let own = rest.split_off(..rest.partition_point(|it| it.0 < data.readings[reading].pairs.end));
                let of_pair = |it: &[(usize, u32)]| it.iter().map(|it| it.1).sum::<u32>().min(self.distances[it[0].0]);
                let tenths: u32 = own.unwrap_or_default().chunk_by(|a, b| a.0 == b.0).map(of_pair).sum();
                let gain = cascade.price * tenths as f32 / WHOLE_EDIT as f32;
                let net = gain - (cascade.cost_of_reading(reading) - now);
                if net > best.0 {
                    best = (net, reading, net / gain);
                }
            }
            if best.0 > 0.0 {
                saved += best.0;
                chosen.push((item, best.1, best.2));
            }
        }
        (saved, chosen)
    }

    /// For each pair, the share of its gains that counts, if it belongs to the reading that its item would have.
    pub fn shares(&self, gains: &[(usize, u32)]) -> Vec<Option<f32>> {
        let data = self.cascade.data;
        let mut chosen: Vec<_> = (0..data.items.len()).map(|item| (self.cascade.best_reading(item), 1.0)).collect();
        for (item, reading, share) in self.readings_after(gains).1 {
            chosen[item] = (reading, share);
        }
        let mut shares = vec![None; data.goals.len()];
        for (reading, share) in chosen {
            shares[data.readings[reading].pairs.clone()].fill(Some(share));
        }
        shares
    }

    pub fn evidence(&self, effect: &Effect, sites: &Sites, shares: &[Option<f32>]) -> Evidence {
        let mut evidence = Evidence::default();
        for (number, &(pair, at)) in sites.indices.iter().enumerate() {
            let Some(share) = shares[pair] else { continue };
            let gain = match effect.at(&self.site(pair, at, sites.are_gaps, &sites.view)) {
                Outcome::Unchanged => 0,
                Outcome::Edited(edit) if self.doubtful[pair].binary_search(&(at, sites.are_gaps)).is_ok() => {
                    self.gain(pair, at, edit)
                }
                Outcome::Edited(_) | Outcome::Impossible => -1,
            };
            if gain > 0 {
                evidence.helps.push((number, (gain as f32 * share).ceil() as u32));
            } else if gain < 0 {
                evidence.harms.push(number);
            }
        }
        evidence
    }
}
