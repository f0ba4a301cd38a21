//! `constraints()`: a short formula from a word list, with no settings.
//!
//! The search is that of `maxent()`, but a candidate that pays for itself as a ban is taken as one. The weighted
//! constraints stay in the model, as what chance knows, and the strongest are reported as tendencies.

use super::constraint::{Constraint, Scope};
use super::model::Chosen;
use super::sample::{Sample, WeightedWords};
use super::search::Search;
use super::writing::Writer;
use crate::alphabet::Corpus;
use crate::formula::{Formula, Matcher};
use crate::learn::evidence::{Evidence, evidence};
use crate::learn::inventory::{EDGE, Inventory};
use crate::{Result, Watch};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// The search reads at most this many symbols. A gap too small to show in them is not worth a line of a grammar.
const MOST_SYMBOLS_READ: usize = 50_000;
/// The formula rejects at most this many of every hundred words that it was learned from.
const MOST_EXCEPTIONS_PER_HUNDRED: usize = 3;
/// A tendency occurs at most this share as often as the model expected, and as random words would have it.
const MOST_TENDENCY_RATIO: f64 = 0.7;
/// What is rarer than this was too weak to be a ban, and not broken too often.
const LEAST_TENDENCY_COUNT: f64 = 3.0;
const MOST_TENDENCIES: usize = 10;
/// With fewer positions than this for each pair of symbols, most pairs are missing by accident.
const ENOUGH_PER_PAIR: usize = 2;
const ENOUGH_WORDS: usize = 100;
/// The share of new words that a ban on the unused symbols may be expected to reject.
const NEW_SYMBOL_RISK: f64 = 0.005;
/// The share of the limits that dropping implied literals may take.
const SHARE_TO_SIMPLIFY: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Learned {
    /// The conjunction of the literals, in their order.
    pub formula: Formula,
    /// Strongest first: by how far the observed count falls short of the expected one.
    pub literals: Vec<Evidence>,
    /// What words avoid, but too often have for the formula to ban it.
    pub tendencies: Vec<Evidence>,
    /// The places in the corpus of the words that the formula rejects although they are not marked ill-formed.
    pub exceptions: Vec<usize>,
    /// The places of the words that it accepts although they are marked.
    pub wrongly_accepted: Vec<usize>,
    /// Whether there are so few words that only the broadest bans can be told from chance.
    pub too_little_data: bool,
}

pub fn learn(corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let words = WeightedWords::of(corpus)?;
    let inventory = Inventory::new(corpus.alphabet(), words.iter().map(|(word, _)| word), watch)?;
    let sample = Sample::of(&words, |symbol| inventory.column(symbol), MOST_SYMBOLS_READ);
    let search = Search::run(&inventory, &sample, true, watch)?;
    let writer = Writer { inventory: &inventory, generalizes: true };

    let bans = search.model.chosen.iter().chain(&search.unmodelled).filter(|chosen| chosen.role.is_ban());
    let bans =
        distinct(bans).filter_map(|ban| sparing_short_words(ban, &sample, &inventory)).map(|ban| writer.literal(&ban));
    let unused = writer.ban_on_unused().filter(|_| has_shown_every_symbol(&words, &inventory));
    let bans = evidence(&Formula::all(bans.chain(unused).collect()), corpus, watch)?;
    let (mut literals, mut tendencies) = within_budget(bans, words.iter().len() * MOST_EXCEPTIONS_PER_HUNDRED / 100);
    literals.sort_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));
    let literals = without_implied(literals, corpus, watch)?;
    let avoided = distinct(avoided(&search)).map(|constraint| writer.ban(constraint));
    let avoided = evidence(&Formula::all(avoided.take(2 * MOST_TENDENCIES).collect()), corpus, watch)?;
    let shown = avoided
        .into_iter()
        .filter(|it| it.observed >= LEAST_TENDENCY_COUNT && it.observed <= MOST_TENDENCY_RATIO * it.expected);
    tendencies.extend(shown.take(MOST_TENDENCIES));
    tendencies.sort_by(|a, b| shortfall(b).total_cmp(&shortfall(a)));

    let positions = sample.columns.len();
    let too_little_data = positions < ENOUGH_PER_PAIR * inventory.width().pow(2)
        || sample.words().len() < ENOUGH_WORDS && positions < 10 * ENOUGH_WORDS;
    let exceptions: BTreeSet<usize> = literals.iter().flat_map(|literal| &literal.breakers).copied().collect();
    let formula = Formula::all(literals.iter().map(|literal| literal.conjunct.formula()).collect());
    let matcher = Matcher::new(&formula, corpus.alphabet(), watch)?;
    let mut scanner = matcher.scanner();
    let marked = corpus.iter().enumerate().filter(|(_, entry)| entry.ill_formed && scanner.accepts(entry.word));
    let wrongly_accepted = marked.map(|(index, _)| index).collect();
    let exceptions = exceptions.into_iter().collect();
    Ok(Learned { formula, literals, tendencies, exceptions, wrongly_accepted, too_little_data })
}

/// A constraint may be chosen again while its weight is still too small.
fn distinct<'a>(chosen: impl Iterator<Item = &'a Chosen>) -> impl Iterator<Item = &'a Constraint> {
    let mut seen = FxHashSet::default();
    chosen.map(|it| &it.constraint).filter(move |constraint| seen.insert(constraint.key()))
}

/// Short words are few, so a ban that most of the words of one length break may seem nearly clean, though they are
/// no exceptions: a word of one syllable must have final stress. It holds only with another symbol beside it, if at all.
fn sparing_short_words(ban: &Constraint, sample: &Sample, inventory: &Inventory) -> Option<Constraint> {
    let rejects_a_length = |ban: &Constraint| {
        let counter = ban.counter(inventory.width());
        let mut words_and_breakers = BTreeMap::<usize, (usize, usize)>::new();
        for (word, _) in sample.words() {
            let (words, breakers) = words_and_breakers.entry(word.len()).or_default();
            *words += 1;
            *breakers += usize::from(counter.violations(word) > 0);
        }
        let is_short = |length: usize| length <= ban.span();
        words_and_breakers
            .iter()
            .any(|(&length, &(words, breakers))| is_short(length - 1) && 2 * breakers >= words && words > 1)
    };
    if ban.scope != Scope::Word || !rejects_a_length(ban) {
        return Some(ban.clone());
    }
    let widened = |place: usize| {
        let mut slots = ban.slots.clone();
        slots.insert(place, inventory.anything());
        Constraint { scope: Scope::Word, slots }
    };
    let ends = [(0, ban.slots.first()), (ban.slots.len(), ban.slots.last())];
    let open_ends = ends.into_iter().filter(|(_, slot)| slot.is_some_and(|slot| !slot.is_edge()));
    open_ends.map(|(place, _)| widened(place)).find(|ban| !rejects_a_length(ban))
}

fn shortfall(evidence: &Evidence) -> f64 {
    evidence.expected - evidence.observed
}

/// The bans that together reject at most `budget` words, and the rest. Those with the most to show for each
/// exception are served first.
fn within_budget(mut bans: Vec<Evidence>, budget: usize) -> (Vec<Evidence>, Vec<Evidence>) {
    let merit = |ban: &Evidence| shortfall(ban).max(0.0) / (1 + ban.breakers.len()) as f64;
    bans.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    let mut exceptions = BTreeSet::<usize>::new();
    bans.into_iter().partition(|ban| {
        let fresh = ban.breakers.iter().filter(|word| !exceptions.contains(word)).count();
        let fits = exceptions.len() + fresh <= budget;
        exceptions.extend(ban.breakers.iter().filter(|_| fits));
        fits
    })
}

/// The literals that do not follow from the others, if that is quick to decide.
fn without_implied(mut literals: Vec<Evidence>, corpus: &Corpus, watch: &Watch) -> Result<Vec<Evidence>> {
    let formula = Formula::all(literals.iter().map(|literal| literal.conjunct.formula()).collect());
    if let Ok(simpler) = watch.attempt(SHARE_TO_SIMPLIFY, |watch| formula.simplify(corpus.alphabet(), watch))? {
        let needed: FxHashSet<usize> = simpler.conjuncts().iter().map(|it| it.core.identity()).collect();
        literals.retain(|literal| needed.contains(&literal.conjunct.core.identity()));
    }
    Ok(literals)
}

/// The weighted constraints that words clearly avoid, strongest first.
fn avoided<'a>(search: &'a Search<'_>) -> impl Iterator<Item = &'a Chosen> {
    let is_avoided = |&(chosen, weight): &(&Chosen, f64)| {
        let is_symbol = chosen.constraint.is_local() && chosen.constraint.span() == 1;
        let ratio = f64::from(chosen.observed / chosen.expected).max((-weight).exp());
        !is_symbol && !chosen.role.is_ban() && ratio <= MOST_TENDENCY_RATIO
    };
    let mut avoided: Vec<_> = search.model.chosen.iter().zip(search.model.weights()).filter(is_avoided).collect();
    avoided.sort_by(|a, b| b.0.strength(b.1).total_cmp(&a.0.strength(a.1)));
    avoided.into_iter().map(|(chosen, _)| chosen)
}

/// Whether a new word is unlikely to bring a new symbol. The symbols seen at most twice estimate how often one does.
fn has_shown_every_symbol(words: &WeightedWords<'_>, inventory: &Inventory) -> bool {
    let mut counts = vec![0.0; inventory.width()];
    for (word, weight) in words.iter() {
        let columns = word.iter().map(|&symbol| inventory.column(symbol)).chain([EDGE]);
        columns.for_each(|column| counts[column] += f64::from(weight));
    }
    let scarce = counts.iter().filter(|&&count| count <= 2.0).count();
    (1 + scarce) as f64 <= NEW_SYMBOL_RISK * counts[EDGE]
}
