//! The one search: take the candidates that score best, fit all weights again, and repeat.

use super::constraint::Scope;
use super::family::{Family, Offer};
use super::fit::{Effort, VARIANCE};
use super::generators::Generators;
use super::grid::Grid;
use super::model::{Chosen, Model};
use super::round::{LAST_ROUND, Round};
use super::sample::Sample;
use super::score::{Role, ratio};
use crate::learn::inventory::Inventory;
use crate::{Result, Watch};
use rayon::prelude::*;

const MOST_ROUNDS: usize = 12;
/// The most evaluations of the likelihood after each round, and at the end.
const ROUND_EVALUATIONS: usize = 15;
const FINAL_EVALUATIONS: usize = 50;
/// The fitting after a round may leave this share of the round's best score ungained.
const ROUND_TOLERANCE: f32 = 0.25;
/// The last fitting may leave this many nats for each symbol.
const FINAL_TOLERANCE: f64 = 1e-4;
/// How many symbols are drawn for each real one, and at most.
const DRAWN_PER_SYMBOL: usize = 10;
const MOST_DRAWN: usize = 100_000;
/// The variance of the prior on the weight of a pair of labels that was not chosen.
const SMOOTHING_VARIANCE: f64 = 0.1;
/// A smaller weight is not worth its row.
const LEAST_WEIGHT: f64 = 0.03;

pub struct Search<'a> {
    generators: Generators<'a>,
    sample: &'a Sample,
    seeks_bans: bool,
    pub model: Model,
    /// Bans that the model has no room for.
    pub unmodelled: Vec<Chosen>,
    watch: &'a Watch,
}

impl<'a> Search<'a> {
    /// Chooses constraints, the simpler kinds first, so that each kind must beat a model that knows the ones before.
    pub fn run(inventory: &'a Inventory, sample: &'a Sample, seeks_bans: bool, watch: &'a Watch) -> Result<Self> {
        let generators = Generators::new(inventory, sample, watch)?;
        let widest = generators.widest_window;
        let model = Model::new(inventory.width(), widest, sample.lengths());
        let mut search = Self { generators, sample, seeks_bans, model, unmodelled: Vec::new(), watch };
        search.weigh_symbols();
        if seeks_bans {
            search.exhaust(search.generators.required())?;
        }
        for span in 2..=widest {
            search.model.widen(span);
            search.exhaust(vec![search.generators.local(span)])?;
            if span == 2 {
                search.exhaust(search.generators.distant())?;
            }
        }
        Ok(search)
    }

    /// Gives every symbol the weight of its frequency.
    fn weigh_symbols(&mut self) {
        let counts = self.generators.local(1).observed;
        let symbols = self.generators.symbols();
        let mean = symbols.iter().map(|symbol| counts.total(symbol)).sum::<f32>() / symbols.len() as f32;
        for constraint in symbols {
            let observed = counts.total(&constraint);
            let chosen = Chosen { constraint, role: Role::Weighted, observed, expected: mean };
            self.model.add(chosen, -f64::from(ratio(observed, mean).ln()), VARIANCE);
        }
    }

    /// Adds a small weight for every pair of labels, so that what the words do not show is judged by what is like it,
    /// and fits all weights closely.
    pub fn finish(&mut self) -> Result<()> {
        let counts = self.generators.local(2).observed;
        for constraint in self.generators.pairs_of_labels() {
            let observed = counts.total(&constraint);
            let chosen = Chosen { constraint, role: Role::Weighted, observed, expected: observed };
            self.model.add(chosen, 0.0, SMOOTHING_VARIANCE);
        }
        let tolerance = FINAL_TOLERANCE * self.sample.columns.len() as f64;
        self.model.fit(Effort { tolerance, most_evaluations: FINAL_EVALUATIONS }, self.watch)?;
        self.model.prune(LEAST_WEIGHT);
        self.model.fit(Effort { tolerance, most_evaluations: ROUND_EVALUATIONS }, self.watch)
    }

    /// Takes constraints from these families until none is left that pays for itself.
    fn exhaust(&mut self, mut families: Vec<Family>) -> Result<()> {
        if self.seeks_bans {
            families.iter_mut().for_each(Family::seek_bans);
        }
        for round in 0..MOST_ROUNDS {
            self.watch.progress("choosing constraints", self.model.chosen.len() as u64, 0);
            let drawn = self.expect(&mut families, round as u64)?;
            let offers: Vec<Vec<Offer>> = families.par_iter().map(Family::offers).collect();
            let mut is_hopeful = offers.iter().map(|offers| !offers.is_empty()).collect::<Vec<_>>().into_iter();
            let round =
                Round { model: &mut self.model, unmodelled: &mut self.unmodelled, families: &mut families, drawn };
            let Some(best) = round.run(offers, self.watch)? else { break };
            let tolerance = f64::from(ROUND_TOLERANCE * best);
            self.model.fit(Effort { tolerance, most_evaluations: ROUND_EVALUATIONS }, self.watch)?;
            families.retain(|family| is_hopeful.next() == Some(true) && !family.roles.is_empty());
            if best < LAST_ROUND || families.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Gives the families the model's expected counts. Those of a local family are exact. The model does not
    /// remember what distant candidates ask about, so theirs are counted in words drawn from it, which are returned.
    fn expect(&self, families: &mut [Family], seed: u64) -> Result<Option<Sample>> {
        // A frequent word weighs more, but is still one piece of evidence.
        let real_weight = self.sample.mean_weight();
        if let [family @ Family { scope: Scope::Word, .. }] = families {
            family.expected = Grid { width: family.observed.width, counts: self.model.windows(self.watch)? };
            family.trust = real_weight.recip();
            family.update(None);
            return Ok(None);
        }
        let symbols = self.sample.columns.len();
        let share = DRAWN_PER_SYMBOL.saturating_mul(symbols).min(MOST_DRAWN) as f64 / symbols as f64;
        let count = (share * self.sample.words().len() as f64).ceil() as usize;
        let mut drawn = self.model.draw(count, seed, self.watch)?;
        let trust = (real_weight + drawn.mean_weight()).recip();
        let width = self.generators.width();
        for ban in &self.unmodelled {
            drawn.reweigh(&ban.constraint, width, ratio(ban.observed, ban.expected));
        }
        families.par_iter_mut().for_each(|family| {
            family.trust = trust;
            family.update(Some(&drawn));
        });
        Ok(Some(drawn))
    }
}
