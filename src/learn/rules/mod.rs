//! `rules()`: a short sequence of rewrite rules from natural pairs, with no settings.
//!
//! The pairs are described by rules and by a list of the edits that the rules *miss*. The search looks for the shortest
//! such description, so a rule stays only if it saves more than it costs. `objective` says what the length is, and
//! `costs` holds every number.
//!
//! A *draft* is a rule as the search holds it: a *change*, and *conditions* on the *places* around its target. A
//! *site* is a symbol or a gap at which it could apply, and a *cascade* is a sequence of drafts with all that they
//! derive. A new rule for one *stage* of a cascade is found like this:
//!
//! 1. Each form at that stage is aligned with its goal. Every edit that would help is a *clue* (`clues`).
//! 2. The clues suggest changes (`changes`), and sometimes tiers (`tiers`).
//! 3. For each promising change, conditions are sought that keep the sites where it helps and shut out those where
//!    it harms (`context`, on the table in `sites`).
//! 4. The best of these *proposals* are run on the data, and the objective decides (`search`).
//!
//! `analysis()` runs the same search, on items that have a *reading* for each underlying form in play (`data`).

pub(super) mod alignment;
pub(super) mod cascade;
mod change;
mod changes;
mod class;
mod clues;
mod context;
pub(super) mod costs;
pub(super) mod data;
pub(super) mod draft;
pub(super) mod effort;
pub(super) mod objective;
pub(super) mod pairs;
pub(super) mod place;
mod proposals;
pub(super) mod search;
mod sites;
pub(super) mod sounds;
#[cfg(test)]
mod tests;
mod tiers;
pub(super) mod written;

use crate::alphabet::{Corpus, Symbol};
use crate::function::{Function, Rule};
use crate::{Error, Limit, Result, Watch};
use pairs::Pair;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use search::Search;
use sounds::Sounds;
use std::sync::Arc;

/// In fewer pairs than this, an exception may be a rule that is too rare to show.
const ENOUGH_PAIRS: usize = 100;
/// The classes of a rule that applies to fewer pairs than this are a guess.
const ENOUGH_PER_RULE: usize = 10;

#[derive(Clone, Debug)]
pub struct Learned {
    pub function: Function,
    /// One for each rule, in order.
    pub support: Vec<Support>,
    /// The places in the corpus of the pairs that the function gets wrong.
    pub exceptions: Vec<usize>,
    /// The places of the pairs that it produces although they are marked ill-formed.
    pub wrongly_accepted: Vec<usize>,
    /// How many pairs have their input as their output.
    pub unchanged: usize,
    /// Whether so few pairs change that rules may be missing, too narrow or too wide.
    pub too_little_data: bool,
    /// Whether the search reached the limit on its steps, and gave the best rules that it had.
    pub cut_short: bool,
}

/// What the pairs say about one rule.
#[derive(Clone, Debug)]
pub struct Support {
    pub rule: Arc<Rule>,
    /// How many pairs it changes.
    pub applies: usize,
    /// How many of those come out right in the end.
    pub right: usize,
}

pub fn learn(corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let mut pairs: Vec<Pair<'_>> = corpus.well_formed().map(|entry| (entry.word, entry.output)).collect();
    if pairs.is_empty() {
        return Err(
            Error::new("there are no pairs to learn from").with_help("give pairs such as `{\"bad\" -> \"bat\"}`")
        );
    }
    let words = || corpus.well_formed().flat_map(|entry| [entry.word, entry.output]);
    expect_alignable(words(), watch)?;
    in_random_order(&mut pairs);
    let sounds = Sounds::new(corpus.alphabet(), words(), None);
    let search = Search::new(&sounds, watch);
    let drafts = pairs::rules_for(&pairs, &sounds, &search)?;
    let rules = drafts.iter().map(|draft| written::written(draft, &sounds, corpus.alphabet()));
    review(&rules.collect::<Result<Vec<_>>>()?, search.effort.is_exhausted(), corpus, watch)
}

pub(super) fn expect_alignable<'a>(words: impl Iterator<Item = &'a [Symbol]>, watch: &Watch) -> Result<()> {
    let longest = words.map(<[Symbol]>::len).max().unwrap_or(0) as u64;
    watch.within(Limit::States, longest.saturating_pow(2), "aligning the longest pair", "split it into words")
}

/// Sorting first makes the order, and so the result, independent of the file's order.
pub(super) fn in_random_order<T: Ord>(items: &mut [T]) {
    items.sort_unstable();
    items.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
}

fn review(rules: &[Rule], is_exhausted: bool, corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let join = |so_far: Function, rule: Rule| so_far.then(&rule.into());
    let function = rules.iter().cloned().try_fold(Function::identity(corpus.alphabet()), join)?;
    let mut support: Vec<_> =
        rules.iter().cloned().map(|rule| Support { rule: Arc::new(rule), applies: 0, right: 0 }).collect();
    let (mut exceptions, mut wrongly_accepted) = (Vec::new(), Vec::new());
    for (index, entry) in corpus.iter().enumerate() {
        watch.check()?;
        let derivation = function.derivation(entry.word);
        let forms = derivation.iter().map(|form| form.as_deref().ok());
        let forms: Vec<Option<&[Symbol]>> = [Some(entry.word)].into_iter().chain(forms).collect();
        let is_produced = forms.last() == Some(&Some(entry.output));
        if entry.ill_formed {
            wrongly_accepted.extend(is_produced.then_some(index));
            continue;
        }
        exceptions.extend((!is_produced).then_some(index));
        for (support, _) in support.iter_mut().zip(forms.windows(2)).filter(|(_, forms)| forms[0] != forms[1]) {
            support.applies += 1;
            support.right += usize::from(is_produced);
        }
    }
    let unchanged = corpus.well_formed().filter(|entry| entry.word == entry.output).count();
    let pairs = corpus.well_formed().count();
    let is_guessed = support.iter().any(|rule| rule.applies < ENOUGH_PER_RULE);
    let too_little_data = pairs < ENOUGH_PAIRS && (is_guessed || rules.is_empty() || !exceptions.is_empty());
    let cut_short = is_exhausted && !exceptions.is_empty();
    Ok(Learned { function, support, exceptions, wrongly_accepted, unchanged, too_little_data, cut_short })
}
