//! The families of candidates: neighbours, neighbours on a tier, and pairs at any distance.

use super::constraint::{Constraint, Scope};
use super::family::Family;
use super::sample::Sample;
use super::tiers::tiers;
use crate::learn::inventory::{Choice, Inventory, Mask, Menu};
use crate::{Limit, Result, Watch};
use rayon::prelude::*;
use std::sync::Arc;

/// The most cells in a grid of windows of four columns, and in one of three.
const MOST_CELLS: [(usize, usize); 2] = [(4, 12 * 12 * 12 * 12), (3, 100 * 100 * 100)];
/// The most cells in the grids of all tiers together.
const MOST_TIER_CELLS: usize = 5_000_000;
/// How many classes a constraint may come after.
const MOST_OPENERS: usize = 250;
/// How many labels are paired for smoothing.
const MOST_LABELS: usize = 60;
/// The steps that a search counts as, for each window at each position.
const STEPS_PER_ARC: u64 = 20;
const ADVICE: &str = "use shorter words or fewer different symbols, or `cnl`";

pub struct Generators<'a> {
    inventory: &'a Inventory,
    sample: &'a Sample,
    menu: Arc<Menu>,
    tiers: Vec<Choice>,
    /// The span of the widest windows that are few enough to search.
    pub widest_window: usize,
}

impl<'a> Generators<'a> {
    pub fn new(inventory: &'a Inventory, sample: &'a Sample, watch: &Watch) -> Result<Self> {
        let width = inventory.width() as u64;
        let positions = sample.lengths().len() as u64;
        let steps = |span: usize| width.saturating_pow(span as u32).saturating_mul(positions * STEPS_PER_ARC);
        let fits = |&(span, most): &(usize, usize)| {
            width.saturating_pow(span as u32) <= most as u64 && steps(span) <= watch.limit(Limit::Steps)
        };
        let widest_window = MOST_CELLS.into_iter().find(fits).map_or(2, |(span, _)| span);
        watch.within(Limit::Steps, steps(widest_window), "weighing the pairs of symbols", ADVICE)?;
        // Without features, any set of symbols may be a class.
        let menu = Arc::new(inventory.menu(inventory.all(), !inventory.alphabet().has_features()));
        Ok(Self { inventory, sample, menu, tiers: tiers(inventory, sample), widest_window })
    }

    pub fn width(&self) -> usize {
        self.inventory.width()
    }

    /// A constraint on each single symbol.
    pub fn symbols(&self) -> Vec<Constraint> {
        let symbol = |column| Choice::listed(self.inventory.only(column), 0.0);
        self.inventory.all().columns().map(|column| neighbours(vec![symbol(column)])).collect()
    }

    /// A constraint on each pair of labels or boundaries.
    pub fn pairs_of_labels(&self) -> Vec<Constraint> {
        let labels = self.menu.up_to(1).iter().filter(|class| class.mask.count() > 1).take(MOST_LABELS);
        let classes: Vec<Choice> = labels.cloned().chain([self.menu.edge()]).collect();
        let pairs = classes.iter().flat_map(|first| classes.iter().map(move |second| [first, second]));
        pairs
            .filter(|pair| !pair.iter().all(|it| it.is_edge()))
            .map(|pair| neighbours(pair.map(Choice::clone).into()))
            .collect()
    }

    pub fn local(&self, span: usize) -> Family {
        Family::new(Scope::Word, span, self.menu.clone(), self.sample, self.width())
    }

    /// The bans on a word that has none of a tier or of a symbol, and if no word has just one vowel, on that.
    /// A model that knows how long words are and which symbols are neighbours takes these for granted.
    pub fn required(&self) -> Vec<Family> {
        let family = |class: &Choice, between: &[Choice]| {
            let slots = [&[self.menu.edge()], between, &[self.menu.edge()]].concat();
            let ban = Constraint { scope: Scope::Tier(class.clone()), slots };
            Family::of_one_ban(ban, self.menu.clone(), self.sample, self.width())
        };
        let symbols = self.menu.parts(1).iter().filter(|class| class.mask.count() == 1);
        let mut families: Vec<Family> =
            self.tiers.iter().chain(symbols).take(self.most_tiers()).map(|class| family(class, &[])).collect();
        if self.menu.lists() {
            let kinds = [self.inventory.vowels().clone(), self.inventory.consonants()];
            let needed = kinds.into_iter().filter(|kind| !kind.is_empty()).map(|kind| self.needed_part(kind));
            families.extend(needed.map(|class| family(&self.menu.naming(&class), &[])));
        }
        let vowels = self.menu.naming(self.inventory.vowels());
        let count_vowels = |word: &[u16]| word.iter().filter(|&&column| vowels.mask.has(column.into())).count();
        if self.widest_window >= 3 && self.sample.words().all(|(word, _)| count_vowels(word) > 1) {
            families.push(family(&vowels, std::slice::from_ref(&vowels)));
        }
        families
    }

    /// What is left of a class when, rarest first, each symbol is taken out if every word still has another.
    fn needed_part(&self, class: Mask) -> Mask {
        let counts = self.local(1).observed.counts;
        let mut rarest_first: Vec<usize> = class.columns().collect();
        rarest_first.sort_by(|&a, &b| counts[a].total_cmp(&counts[b]));
        let is_in_every_word =
            |class: &Mask| self.sample.words().all(|(word, _)| word.iter().any(|&it| class.has(it.into())));
        rarest_first
            .into_iter()
            .fold(class, |class, column| Some(class.without(column)).filter(is_in_every_word).unwrap_or(class))
    }

    fn most_tiers(&self) -> usize {
        MOST_TIER_CELLS / self.width().pow(2)
    }

    /// Pairs on each tier, triples of vowels, and what may come anywhere after each simple class.
    pub fn distant(&self) -> Vec<Family> {
        let mut kinds = Vec::new();
        for tier in self.tiers.iter().take(self.most_tiers()).cloned() {
            let menu = Arc::new(self.inventory.menu(&tier.mask, self.menu.lists()));
            if tier.mask == *self.inventory.vowels() && self.widest_window >= 3 {
                kinds.push((Scope::Tier(tier.clone()), 3, menu.clone()));
            }
            kinds.push((Scope::Tier(tier), 2, menu));
        }
        let openers = self.menu.parts(2).iter().take(MOST_OPENERS);
        kinds.extend(openers.map(|class| (Scope::After(class.clone()), 1, self.menu.clone())));
        let family = |(scope, span, menu)| Family::new(scope, span, menu, self.sample, self.width());
        kinds.into_par_iter().map(family).collect()
    }
}

fn neighbours(slots: Vec<Choice>) -> Constraint {
    Constraint { scope: Scope::Word, slots }
}
