//! The places where bans are looked for: each relation, tier and window.

use super::ban::{Ban, Scope, Wait};
use super::chance::Knowledge;
use super::gaps::{Gaps, Scored};
use super::model::Model;
use super::sample::Sample;
use super::terms::{KIND_COST, Terms};
use super::tiers::tiers;
use crate::learn::inventory::{Choice, Inventory, Menu};
use crate::structure::Link;

/// How many bans one source offers in a round.
const OFFERS: usize = 40;
/// How many words a requirement is tried on before it is weighed in full.
const TRIAL_WORDS: usize = 100;

#[derive(Clone)]
pub enum Source {
    /// A class next to the boundary, any symbol, a vowel or a consonant.
    Syllables,
    Neighbours {
        window: usize,
    },
    Tier {
        tier: Choice,
        window: usize,
    },
    Precedence,
    RequiredPair(Link),
}

impl Source {
    /// The sources in the order in which they are tried, simplest first, with what chance may know of each.
    pub fn stages(inventory: &Inventory, sample: &Sample) -> [(Knowledge, Vec<Self>); 4] {
        let tiers = tiers(inventory, sample);
        let pairs = tiers.iter().map(|tier| Self::Tier { tier: tier.clone(), window: 2 });
        let is_narrow = |tier: &&Choice| tier.mask.count() <= (sample.width / 2).max(8);
        let narrow =
            tiers.iter().filter(is_narrow).filter(|it| it.length == 1 || inventory.labels(it).is_none()).cloned();
        let triples = narrow.map(|tier| Self::Tier { tier, window: 3 });
        let required = [Link::Successor, Link::Precedence].map(Self::RequiredPair);
        [
            (Knowledge::Symbols, vec![Self::Syllables]),
            (Knowledge::Syllables, vec![Self::Neighbours { window: 2 }]),
            (Knowledge::Pairs, pairs.chain([Self::Precedence]).collect()),
            (Knowledge::Pairs, triples.chain([Self::Neighbours { window: 3 }]).chain(required).collect()),
        ]
    }

    /// The bans here that look worth their cost, each with an estimate of its gain.
    pub fn offers(&self, inventory: &Inventory, model: &Model<'_>, terms: Terms) -> Vec<(Ban, f32)> {
        let (word, sample) = (Choice::listed(inventory.all().clone(), 0.0), model.sample);
        let charges = |position: usize| terms.charge * model.dearness[position];
        let (scope, tier) = match self {
            Self::Tier { tier, .. } => (Scope::Tier(tier.clone()), tier),
            Self::Precedence => (Scope::Precedence, &word),
            Self::RequiredPair(link) => (Scope::Required(*link), &word),
            Self::Syllables | Self::Neighbours { .. } => (Scope::Tier(word.clone()), &word),
        };
        let menu = inventory.menu(&tier.mask, !inventory.alphabet().has_features());
        let offer = |Scored { chains, cost, score }| {
            let price = terms.price(cost + tier.cost, chains.first().map_or(2, Vec::len));
            let ban = Ban { scope: scope.clone(), chains, cost: price, charge: terms.charge };
            // The tables leave out what refitting would gain, so they are trusted only against the bare cost.
            let estimate = (score - tier.cost - KIND_COST - terms.surcharge) * ban.plainness(sample);
            (ban, estimate)
        };
        let found = match self {
            Self::Syllables => {
                let gaps = Gaps::on_tier(model.counting(), &word.mask, 2, &charges);
                let kinds = [sample.vowels.clone(), inventory.consonants(), word.mask.clone()]
                    .into_iter()
                    .filter(|it| !it.is_empty());
                let fixed = kinds.map(|kind| menu.naming(&kind)).chain([menu.edge()]);
                let boxes =
                    fixed.flat_map(|fixed| [0, 1].map(|free| gaps.complete(vec![fixed.clone(); 2], free, &menu)));
                boxes.map(|(slots, score)| Scored::of(slots, score)).collect()
            }
            Self::Neighbours { window } | Self::Tier { window, .. } => {
                Gaps::on_tier(model.counting(), &tier.mask, *window, &charges).best(&menu)
            }
            Self::Precedence => Gaps::at_a_distance(model.counting(), &charges).best(&menu),
            Self::RequiredPair(link) => required_pairs(sample, &menu, *link),
        };
        let mut offers: Vec<_> = found.into_iter().map(offer).filter(|offer| offer.1 > 0.0).collect();
        offers.sort_by(|a, b| b.1.total_cmp(&a.1));
        offers.truncate(OFFERS);
        offers
    }

    /// Whether its bans relate symbols at any distance, as harmony does.
    pub fn is_distant(&self) -> bool {
        matches!(self, Self::Precedence | Self::Tier { window: 2, .. })
    }
}

/// Requirements are not estimated but weighed in full, the narrowest first.
fn promise(slots: &[Choice]) -> f32 {
    f32::MAX / slots.iter().map(|slot| slot.mask.count() as f32).product::<f32>()
}

/// Whether nearly all of the first words pass a test.
fn is_usual(sample: &Sample, test: impl Fn(&[u16]) -> bool) -> bool {
    let allowed = (sample.words.min(TRIAL_WORDS) as f32 / Terms::STRICT.charge) as usize;
    sample.words().take(TRIAL_WORDS).filter(|word| !test(word)).nth(allowed).is_none()
}

fn required_pairs(sample: &Sample, menu: &Menu, link: Link) -> Vec<Scored> {
    let simple = menu.parts(1);
    let pairs = simple.iter().flat_map(|first| simple.iter().map(move |second| [first, second]));
    let usual = pairs.filter(|&pair| {
        let step = |wait: Wait, &column: &u16| Some(wait.step(link, pair, column.into())).filter(|it| !it.over);
        is_usual(sample, |word| word.iter().try_fold(Wait::default(), step).is_none())
    });
    usual.map(|pair| pair.map(Choice::clone)).map(|pair| Scored::of(pair.to_vec(), promise(&pair))).collect()
}
