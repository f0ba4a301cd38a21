//! `check` on pairs of an input and an output.

use super::changes::changes_by_step;
use crate::alphabet::{Corpus, Entry, Symbol};
use crate::function::{Action, Function, Learned};
use crate::report::functions::{Derivation, MISTAKES_SHOWN, Mistake, PairCheck, RuleUse, step_titles};
use crate::report::handout::derivation_table;
use crate::report::table::Table;
use crate::value::Checked;
use crate::{Limit, Result, Watch};
use indexmap::IndexSet;
use std::sync::Arc;

/// At most this many wrong pairs get a derivation, and fewer if that would take more steps than `MOST_STEPS`.
const MOST_DERIVED: usize = 10_000;
const MOST_STEPS: usize = 80_000;

/// Checks that the function gives just the pairs that are not marked; `title` is the statement as written.
pub fn check_pairs(title: &str, function: &Function, pairs: &Corpus, watch: &Watch) -> Result<Checked> {
    let agreement = function.agreement(pairs, watch)?;
    let is_given = |agrees: &Option<bool>| *agrees == Some(true);
    let wrong = || pairs.iter().zip(&agreement).filter(|(pair, agrees)| is_given(agrees) == pair.ill_formed);
    let titles = step_titles(function);
    let derived = (MOST_STEPS / titles.len().max(1)).clamp(MISTAKES_SHOWN, MOST_DERIVED);
    let mut mistakes = Vec::new();
    for (pair, _) in wrong().take(derived) {
        watch.check()?;
        let derivation = Derivation::new(function.alphabet(), &titles, pair.word, &function.stages(pair.word));
        mistakes.push(Mistake::new(function.alphabet(), pair, derivation));
    }
    let wrong_count = wrong().count();
    let is_one_machine = matches!(function.steps(), [only] if !matches!(only.action, Action::Rule(_)));
    let (counted, changes) = if is_one_machine { (0, Vec::new()) } else { changes_by_step(function, pairs, watch)? };
    let report = PairCheck {
        title: title.to_owned(),
        passed: wrong_count == 0,
        pairs: pairs.len(),
        right: pairs.len() - wrong_count,
        wrong: wrong_count,
        without_output: wrong().filter(|(_, agrees)| agrees.is_none()).count(),
        rules: titles.into_iter().zip(changes).map(|(rule, changes)| RuleUse { rule, changes }).collect(),
        counted,
        mistakes,
    };
    Ok(Checked { passed: report.passed, report: Arc::new(report) })
}

/// What each step of the function makes of a word.
pub fn derivation(function: &Function, word: &[Symbol]) -> Derivation {
    Derivation::new(function.alphabet(), &step_titles(function), word, &function.stages(word))
}

/// The derivations of these words, or of these pairs' inputs, side by side.
pub fn derivations(function: &Function, data: &Corpus, watch: &Watch) -> Result<Table> {
    let titles = step_titles(function);
    let cells = (data.len() * titles.len()) as u64;
    watch.within(Limit::Items, cells, "making a table of derivations", "take fewer words, as in `take(words, 10)`")?;
    let words: IndexSet<&[Symbol]> = data.iter().map(|entry| entry.word).collect();
    let mut columns = Vec::new();
    for word in words {
        watch.check()?;
        let forms = function.stages(word);
        if forms.last().is_some_and(|form| form.is_err()) {
            return Err(function.failure(word));
        }
        columns.push(Derivation::new(function.alphabet(), &titles, word, &forms));
    }
    Ok(derivation_table(&titles, &columns))
}

/// The marked pairs that a learned function gives all the same.
pub fn ill_formed_given<'a>(learned: &Learned, pairs: &'a Corpus) -> Vec<Entry<'a>> {
    let is_given = |pair: &Entry<'_>| learned.apply(pair.word).is_ok_and(|output| output == pair.output);
    pairs.iter().filter(|pair| pair.ill_formed && is_given(pair)).collect()
}
