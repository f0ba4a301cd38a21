//! `constraints()`: a short grammar from a natural word list, with no settings.
//!
//! A model of chance predicts each symbol of each word. A ban is kept when the matches that the model
//! expects, less a charge for each one that occurs, outweigh the length of the ban's description.

mod ban;
mod chance;
mod gaps;
mod harmony;
mod model;
mod placement;
mod requirements;
mod sample;
mod search;
mod sources;
mod terms;
mod tiers;

use super::evidence::{Evidence, evidence};
use super::inventory::Inventory;
use crate::alphabet::{Corpus, Slot};
use crate::formula::{Formula, Matcher};
use crate::structure::{Pattern, Position};
use crate::{Error, Limit, Result, Watch};
use ban::Ban;
use sample::Sample;
use search::Search;

/// With fewer positions than this for each pair of symbols, most pairs are missing by accident.
const ENOUGH_PER_PAIR: usize = 2;
const ENOUGH_WORDS: usize = 100;
/// A literal must also be plain to see in the counts that the report shows, which know only symbol frequencies.
const MAX_RATIO: f64 = 0.3;
const MAX_TENDENCY_RATIO: f64 = 0.7;
const MAX_TENDENCIES: usize = 5;

#[derive(Clone, Debug)]
pub struct Learned {
    /// The conjunction of the literals, in their order.
    pub formula: Formula,
    /// Strongest first: by how far the observed count falls short of the expected one.
    pub literals: Vec<Evidence>,
    /// Pairs that words avoid, but too often have for the formula to ban them.
    pub tendencies: Vec<Evidence>,
    /// The places in the corpus of the words that the formula rejects although they are not marked ill-formed.
    pub exceptions: Vec<usize>,
    /// The places of the words that it accepts although they are marked.
    pub wrongly_accepted: Vec<usize>,
    /// Whether there are so few words that only the broadest bans can be told from chance.
    pub too_little_data: bool,
}

pub fn learn(corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let words = corpus.well_formed().map(|entry| entry.word);
    if words.clone().next().is_none() {
        return Err(Error::new("there are no words to learn from")
            .with_help("give at least one word that is not marked ill-formed"));
    }
    let inventory = Inventory::new(corpus.alphabet(), words, watch)?;
    let triples = (inventory.width() as u64).pow(3);
    watch.within(
        Limit::Steps,
        triples,
        "weighing the triples of symbols",
        "use data with fewer different symbols, or `cnl`",
    )?;
    let sample = Sample::new(corpus, &inventory);
    watch.check()?;
    let strongest_first = |bans: Vec<Ban>| {
        let (lax, strict): (Vec<Ban>, Vec<Ban>) = bans.into_iter().partition(Ban::is_lax);
        let mut literals = Vec::new();
        for (bans, max_ratio) in [(strict, MAX_RATIO), (lax, MAX_TENDENCY_RATIO)] {
            if !bans.is_empty() {
                let found = Formula::all(bans.iter().flat_map(|ban| ban.literals(&inventory)).collect());
                let counted = evidence(&found, corpus, watch)?.into_iter();
                literals.extend(counted.filter(|literal| literal.observed <= max_ratio * literal.expected));
            }
        }
        literals.sort_by(|a, b| (b.expected - b.observed).total_cmp(&(a.expected - a.observed)));
        Ok::<_, Error>(literals)
    };
    let mut search = Search::new(&inventory, &sample, watch);
    let mut literals = strongest_first(search.bans()?)?;
    let mut tendencies = strongest_first(search.tendencies()?)?;
    tendencies.truncate(MAX_TENDENCIES);

    let positions = sample.columns.len();
    let too_little_data = positions < ENOUGH_PER_PAIR * inventory.width().pow(2)
        || sample.words < ENOUGH_WORDS && positions < 10 * ENOUGH_WORDS;
    let unused = Some(inventory.symbols_of(inventory.all()).complement());
    let unused = unused.filter(|unused| !unused.is_empty() && sample.has_shown_every_symbol());
    if let Some(unused) = &unused {
        let slot = Position::Slot(Slot::describing(corpus.alphabet(), unused.clone()));
        literals.extend(evidence(&Formula::from(Pattern::new(corpus.alphabet(), slot)).negated(), corpus, watch)?);
    }
    let mut exceptions: Vec<usize> = literals.iter().flat_map(|literal| &literal.breakers).copied().collect();
    exceptions.sort_unstable();
    exceptions.dedup();
    let formula = Formula::all(literals.iter().map(|literal| literal.conjunct.formula()).collect());
    let matcher = Matcher::new(&formula, corpus.alphabet(), watch)?;
    let mut scanner = matcher.scanner();
    let marked = corpus.iter().enumerate().filter(|(_, entry)| entry.ill_formed && scanner.accepts(entry.word));
    let wrongly_accepted = marked.map(|(index, _)| index).collect();
    Ok(Learned { formula, literals, tendencies, exceptions, wrongly_accepted, too_little_data })
}
