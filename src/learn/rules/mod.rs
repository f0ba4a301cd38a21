//! `rules()`: a short sequence of rewrite rules from natural pairs, with no settings.
//!
//! The pairs are described by rules and by a list of the edits that the rules miss. The search
//! looks for the shortest such description, so a rule stays only if it saves more than it costs.

mod alignment;
mod cascade;
mod context;
mod draft;
mod effect;
mod proposals;
mod search;
mod sites;
mod window;

use super::inventory::Inventory;
use crate::alphabet::{Corpus, Symbol};
use crate::function::{Function, Rule};
use crate::{Error, Limit, Result, Watch};
use cascade::{Pair, Pairs, Step, cap_garbled, errors};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use search::Search;
use std::cell::Cell;
use std::sync::Arc;

/// The search reads at most this many pairs that come out wrong, and as many that come out right.
const FOCUS: usize = 2_000;
const MAX_FOCUSINGS: usize = 4;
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
    let pairs = corpus.well_formed().map(|entry| Pair {
        input: entry.word,
        output: entry.output,
        weight: 1.0,
        cap: usize::MAX,
    });
    let mut pairs: Vec<Pair<'_>> = pairs.collect();
    if pairs.is_empty() {
        return Err(
            Error::new("there are no pairs to learn from").with_help("give pairs such as `{\"bad\" -> \"bat\"}`")
        );
    }
    let cells = pairs.iter().map(|pair| (pair.input.len().max(pair.output.len()) as u64).saturating_pow(2));
    watch.within(Limit::States, cells.max().unwrap_or(0), "aligning the longest pair", "split it into words")?;
    cap_garbled(&mut pairs, watch)?;
    // Sorting first makes the result independent of the file's order.
    pairs.sort_unstable_by_key(|pair| (pair.input, pair.output));
    pairs.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    watch.check()?;
    let inventory = Inventory::new(corpus.alphabet(), pairs.iter().flat_map(|pair| [pair.input, pair.output]), watch)?;
    let (steps, cut_short) = find_steps(&Pairs::new(pairs, &inventory), &inventory, watch)?;
    review(&steps, cut_short, corpus, watch)
}

/// Searches a part of the pairs, checks the result on all, and turns to those that are still wrong.
/// Also says whether the search was cut short.
fn find_steps(all: &Pairs<'_>, inventory: &Inventory, watch: &Watch) -> Result<(Vec<Step>, bool)> {
    let menu = inventory.menu(inventory.all(), true);
    let whole = Search { pairs: all, inventory, menu: &menu, on_features: true, effort: &Cell::new(0), watch };
    let mut best = all.describe(Vec::new(), watch)?;
    let wrong_unchanged = best.wrong;
    for _ in 0..MAX_FOCUSINGS {
        let focus = Pairs::new(focus(&all.items, &best.steps), inventory);
        let next = whole.pruned(Search { pairs: &focus, ..whole }.best_from(best.steps.clone())?.steps)?;
        // Fewer edits in all are no gain if they leave more pairs wrong than changing nothing does.
        if !next.beats(&best) || next.wrong > wrong_unchanged {
            break;
        }
        best = next;
        if best.errors == 0.0 || whole.is_exhausted() || focus.items.len() == all.items.len() {
            break;
        }
    }
    Ok((best.steps, whole.is_exhausted() && best.errors > 0.0))
}

/// Some wrong pairs, each counting once so that none seems more than it is, and some right ones in proportion.
fn focus<'a>(pairs: &[Pair<'a>], steps: &[Step]) -> Vec<Pair<'a>> {
    let (mut wrong, mut right): (Vec<Pair<'a>>, Vec<_>) =
        pairs.iter().partition(|it| errors(steps, it.input, it.output) > 0);
    let thinning = |part: &[Pair<'_>]| part.len().max(FOCUS) as f32 / FOCUS as f32;
    let weight = thinning(&right) / thinning(&wrong);
    wrong.truncate(FOCUS);
    right.truncate(FOCUS);
    wrong.into_iter().chain(right.into_iter().map(|pair| Pair { weight, ..pair })).collect()
}

fn review(steps: &[Step], cut_short: bool, corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let rules = || steps.iter().flat_map(|step| step.rules.iter().cloned());
    let join = |so_far: Function, rule: Rule| so_far.then(&rule.into());
    let function = rules().try_fold(Function::identity(corpus.alphabet()), join)?;
    let mut support: Vec<_> = rules().map(|rule| Support { rule: Arc::new(rule), applies: 0, right: 0 }).collect();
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
    let too_little_data = pairs < ENOUGH_PAIRS && (is_guessed || steps.is_empty() || !exceptions.is_empty());
    Ok(Learned { function, support, exceptions, wrongly_accepted, unchanged, too_little_data, cut_short })
}
