//! What a rule may do to its target, and which such effects the wanted edits suggest.

use super::alignment::Edit;
use super::window::{LEFT, RIGHT};
use crate::alphabet::{Alphabet, Feature, Sign, Slot, Symbol};
use crate::function::{Direction, Piece, Rule, RuleParts, Setting};
use crate::learn::inventory::Inventory;
use crate::pattern::{Term, Variable};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::{BTreeMap, BTreeSet};

const LETTERS: [char; 6] = ['α', 'β', 'γ', 'δ', 'ε', 'ζ'];
/// The features of a change go together, so each after the first costs less than a free choice.
const FURTHER_FEATURE_COST: f32 = 1.5;
/// How many of the commonest substitutions suggest sets of features.
const SUBSTITUTIONS: usize = 12;
/// How many effects are tried of each kind: on whole symbols, setting features, and copying them.
const TRIED: [usize; 3] = [6, 4, 3];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Delete,
    Insert(Symbol),
    Become(Symbol),
    /// Gives features these values; None removes one.
    Set(Vec<(Feature, Option<Sign>)>),
    /// Copies features, or their opposites, from the neighbour in a slot.
    Agree {
        features: Vec<Feature>,
        trigger: usize,
        opposite: bool,
    },
}

/// How much is gained by each edit of each symbol; insertions have no symbol.
pub type Demand = BTreeMap<(Option<Symbol>, Edit), f32>;

impl Effect {
    pub fn cost(&self, inventory: &Inventory) -> f32 {
        let features = |count: usize| {
            (2.0 * inventory.alphabet().features().len() as f32).ln() + FURTHER_FEATURE_COST * (count - 1) as f32
        };
        match self {
            Self::Delete => 1.0,
            Self::Insert(_) | Self::Become(_) => (inventory.width() as f32).ln(),
            Self::Set(values) => features(values.len()),
            Self::Agree { features: copied, opposite, .. } => features(copied.len()) + 1.0 + f32::from(*opposite),
        }
    }

    pub fn is_on_features(&self) -> bool {
        matches!(self, Self::Set(_) | Self::Agree { .. })
    }

    /// The slot from which it copies.
    pub fn trigger(&self) -> Option<usize> {
        if let Self::Agree { trigger, .. } = self { Some(*trigger) } else { None }
    }

    /// The one direction in which it can feed itself: away from the trigger.
    pub fn direction(&self) -> Option<Direction> {
        self.trigger().map(|slot| if slot == LEFT { Direction::Rightward } else { Direction::Leftward })
    }

    /// The variables that the trigger binds.
    pub fn variables(&self) -> Vec<Variable> {
        let Self::Agree { features, .. } = self else { return Vec::new() };
        features.iter().zip(LETTERS).map(|(&feature, letter)| Variable { letter, feature, opposite: false }).collect()
    }

    pub fn change(&self) -> Vec<Piece> {
        match self {
            Self::Delete => Vec::new(),
            Self::Insert(symbol) | Self::Become(symbol) => vec![Piece::Symbol(*symbol)],
            Self::Set(values) => {
                vec![Piece::Changed(values.iter().map(|&(it, sign)| Setting::Value(it, sign)).collect())]
            }
            &Self::Agree { opposite, .. } => {
                let copies = self.variables().into_iter().map(|it| Setting::Variable(Variable { opposite, ..it }));
                vec![Piece::Changed(copies.collect())]
            }
        }
    }

    /// What it does to each column, next to each column if it copies: `trigger * width + target`.
    pub fn outcomes(&self, inventory: &Inventory) -> Vec<Outcome> {
        let (alphabet, width) = (inventory.alphabet(), inventory.width());
        let any = || Slot::bundle(alphabet, Vec::new());
        let mut parts = RuleParts::new(vec![Term::from(any()).into()], self.change());
        if self.trigger().is_some() {
            parts = parts.between(vec![Term { variables: self.variables(), ..any().into() }.into()], Vec::new());
        }
        let rule = Rule::new(alphabet, parts).ok();
        let outcome = |cell: usize| {
            let (trigger, target) = (inventory.symbol(cell / width), inventory.symbol(cell % width));
            let target = match self {
                Self::Insert(symbol) => return Some(Outcome::Edited(Edit::Insert(*symbol))),
                Self::Delete => return Some(Outcome::Edited(Edit::Delete)),
                _ => target?,
            };
            let word: Vec<Symbol> = trigger.into_iter().chain([target]).collect();
            match rule.as_ref()?.apply(&word) {
                Ok(output) => {
                    output.last().filter(|&&it| it != target).map(|&it| Outcome::Edited(Edit::Substitute(it)))
                }
                Err(_) => Some(Outcome::NoSymbol),
            }
        };
        let cells = if self.trigger().is_some() { width * width } else { width };
        (0..cells).map(|cell| outcome(cell).unwrap_or(Outcome::Unchanged)).collect()
    }

    /// The most promising effects, each with the most that it could gain.
    pub fn suggested(demand: &Demand, alphabet: &Alphabet) -> Vec<(Self, f32)> {
        let mut whole = BTreeMap::<Edit, (f32, f32)>::new();
        let mut substitutions = Vec::new();
        for (&(from, edit), &gain) in demand {
            // Stray errors spread over many symbols and rules over a few, which squares bring out.
            let (total, squares) = whole.entry(edit).or_default();
            (*total, *squares) = (*total + gain, *squares + gain * gain);
            if let (Some(from), Edit::Substitute(to)) = (from, edit) {
                substitutions.push(Substitution { from, to, gain, features: differences(alphabet, from, to) });
            }
        }
        let mut whole: Vec<_> = whole.into_iter().collect();
        whole.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        let on_symbols = whole.into_iter().take(TRIED[0]).map(|(edit, (total, _))| match edit {
            Edit::Substitute(symbol) => (Self::Become(symbol), total),
            Edit::Delete => (Self::Delete, total),
            Edit::Insert(symbol) => (Self::Insert(symbol), total),
        });
        substitutions.retain(|it| (1..=LETTERS.len()).contains(&it.features.len()));
        substitutions.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        on_symbols.chain(on_features(&substitutions, alphabet)).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Unchanged,
    Edited(Edit),
    /// No one symbol has the resulting labels.
    NoSymbol,
}

struct Substitution {
    from: Symbol,
    to: Symbol,
    gain: f32,
    /// Those in which the two differ.
    features: BTreeSet<Feature>,
}

fn differences(alphabet: &Alphabet, from: Symbol, to: Symbol) -> BTreeSet<Feature> {
    let [from, to] = [from, to].map(|symbol| BTreeSet::from_iter(alphabet.labels_of(symbol)));
    from.symmetric_difference(&to).map(|label| label.feature).collect()
}

/// The features that one substitution changes, or two of them, or all of one symbol's; smallest first.
fn feature_sets(substitutions: &[Substitution]) -> IndexSet<BTreeSet<Feature>, FxBuildHasher> {
    let common = &substitutions[..substitutions.len().min(SUBSTITUTIONS)];
    let mut sets = IndexSet::<BTreeSet<Feature>, _>::default();
    for one in common {
        sets.extend(common.iter().map(|other| &one.features | &other.features));
        let siblings = common.iter().filter(|other| other.from == one.from);
        sets.insert(siblings.flat_map(|other| other.features.iter().copied()).collect());
    }
    sets.retain(|set| set.len() <= LETTERS.len());
    sets.sort_by(|a, b| a.len().cmp(&b.len()));
    sets
}

/// The effects that set or copy features. A feature is named only if some substitution needs it.
fn on_features(substitutions: &[Substitution], alphabet: &Alphabet) -> Vec<(Effect, f32)> {
    let value = |symbol, feature| alphabet.labels_of(symbol).iter().find(|it| it.feature == feature).map(|it| it.sign);
    let (mut settings, mut copies) = (Vec::new(), Vec::new());
    for set in feature_sets(substitutions) {
        let mut by_result = BTreeMap::<Vec<_>, (f32, BTreeSet<Feature>)>::new();
        for substitution in substitutions.iter().filter(|it| it.features.is_subset(&set)) {
            let result = set.iter().map(|&feature| (feature, value(substitution.to, feature))).collect();
            let (gain, needed) = by_result.entry(result).or_default();
            *gain += substitution.gain;
            needed.extend(&substitution.features);
        }
        let signed = by_result.iter().filter(|(result, _)| result.iter().all(|(_, sign)| sign.is_some()));
        let gains: Vec<f32> = signed.map(|(_, (gain, _))| *gain).collect();
        if gains.len() > 1 {
            // Unrelated changes would always add up to more, so each further feature must earn its place.
            let total = gains.iter().sum::<f32>();
            let second = total - gains.iter().copied().fold(0.0, f32::max);
            copies.push((set.iter().copied().collect::<Vec<_>>(), total, second / set.len() as f32));
        }
        let needed = by_result.into_iter().filter(|(_, (_, needed))| *needed == set);
        settings.extend(needed.map(|(result, (gain, _))| (Effect::Set(result), gain)));
    }
    settings.sort_by(|a, b| b.1.total_cmp(&a.1));
    settings.truncate(TRIED[1]);
    copies.sort_by(|a, b| b.2.total_cmp(&a.2));
    for (features, gain, _) in copies.into_iter().take(TRIED[2]) {
        let ways = [(LEFT, false), (RIGHT, false), (LEFT, true), (RIGHT, true)];
        let ways = ways.into_iter().filter(|&(_, opposite)| !opposite || features.len() == 1);
        settings.extend(
            ways.map(|(trigger, opposite)| (Effect::Agree { features: features.clone(), trigger, opposite }, gain)),
        );
    }
    settings
}
