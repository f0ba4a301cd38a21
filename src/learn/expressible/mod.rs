//! Whether a language can be stated in CNL or CNPL under a signature, and with which formula.
//!
//! A *setting* is the kind of signature: one relation, and symbols or features as labels. A *chain* is a row of slots
//! under that relation, and a *literal* bans or requires one. A word's *model* is the word as a chain, written as
//! exactly as the setting can. The formula grows from `true`. While it admits a word outside the language, it gains
//! a shortest literal that holds of the whole language and not of that word.
//!
//! For the words with an `a` and no `bb`, the empty word calls for `<a>`, and then `abb` for `not <b b>`.
//!
//! A word with no such literal is a witness that no formula exists, at any k. Under precedence the search ends by
//! Higman's lemma. Under successor it first has a bound on k, and then a test for words that outgrow every ban.

mod answer;
mod bans;
mod chains;
mod requirements;
mod search;

pub use answer::{Answer, Expressibility, Setting};

use crate::automaton::Automaton;
use crate::automaton::classes::{Class, LeastK, Standing};
use crate::structure::Link;
use crate::{Result, Watch};
use search::{Allowed, find_formula};

/// Under successor, requirements are tried up to this k even if the language is locally testable with less.
const LEAST_BOUND: usize = 4;
/// The share of the limits for going past that bound, when all settings are surveyed.
const SHARE_PAST_THE_BOUND: f64 = 0.01;

/// The answers for each setting that the alphabet allows, given the classes of the minimal automaton.
/// A formula is also a proof of membership, so it can decide a class that a limit left open.
pub fn in_each_setting(
    automaton: &Automaton,
    standings: &mut [Standing],
    watch: &Watch,
) -> Result<Vec<Expressibility>> {
    let rows = settings(automaton).map(|setting| in_setting(automaton, setting, standings, watch));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    for row in &rows {
        let Answer::Yes { k, .. } = row.cnpl else { continue };
        let class = testable_class(row.setting);
        for standing in standings.iter_mut().filter(|standing| class.is_within(standing.class)) {
            standing.learn_bound(automaton, k, watch)?;
        }
    }
    Ok(rows)
}

/// The answers for CNL, or with `requirements` for CNPL, with literals of at most `most` elements.
/// They stop at the first setting that states the language, and are then only that one.
pub fn in_one_logic(
    language: &Automaton,
    requirements: bool,
    most: Option<usize>,
    watch: &Watch,
) -> Result<Vec<(Setting, Answer)>> {
    let allowed = Allowed { requirements, longest: most.unwrap_or(usize::MAX) };
    let mut answers = Vec::new();
    for setting in settings(language) {
        let class = if requirements { testable_class(setting) } else { strict_class(setting) };
        let decide = |watch: &Watch| {
            if !class.test(language, watch)?.holds() {
                return Ok(Answer::Outside(class));
            }
            // A bounded search needs no test for endless bans, and finds most formulas.
            if requirements && setting.is_local() && most.is_none() {
                let bounded = find_formula(language, setting, Allowed { longest: LEAST_BOUND, ..allowed }, watch)?;
                if !matches!(bounded, Answer::NotUpTo { .. }) {
                    return Ok(bounded);
                }
            }
            find_formula(language, setting, allowed, watch)
        };
        match watch.attempt(1.0, decide)?.unwrap_or_else(Answer::Undecided) {
            yes @ Answer::Yes { .. } => return Ok(vec![(setting, yes)]),
            answer => answers.push((setting, answer)),
        }
    }
    Ok(answers)
}

fn settings(language: &Automaton) -> impl Iterator<Item = Setting> {
    let all = [Link::Successor, Link::Precedence].map(|link| [false, true].map(|features| Setting { link, features }));
    all.into_iter().flatten().filter(|setting| !setting.features || language.alphabet().has_features())
}

/// The class that holds every CNL formula of the setting.
fn strict_class(setting: Setting) -> Class {
    if setting.is_local() { Class::Sl } else { Class::Sp }
}

/// The class that holds every CNPL formula of the setting.
fn testable_class(setting: Setting) -> Class {
    if setting.is_local() { Class::Lt } else { Class::Pt }
}

fn in_setting(language: &Automaton, setting: Setting, standings: &[Standing], watch: &Watch) -> Result<Expressibility> {
    let standing = |class| standings.iter().find(|standing| standing.class == class);
    let least_k = |class| standing(class)?.k;
    let answer = |class, allowed| -> Result<Answer> {
        let is_outside = standing(class).is_some_and(|it| it.verdict.as_ref().is_ok_and(|verdict| !verdict.holds()));
        if is_outside {
            return Ok(Answer::Outside(class));
        }
        let found = watch.attempt(1.0, |watch| find_formula(language, setting, allowed, watch))?;
        Ok(found.unwrap_or_else(Answer::Undecided))
    };

    let strict = strict_class(setting);
    let cnl = match (answer(strict, Allowed { requirements: false, longest: usize::MAX })?, least_k(strict)) {
        // With symbols as labels, CNL is exactly the strict class.
        (Answer::Undecided(_), Some(LeastK::Exactly(k))) if !setting.features => Answer::Yes { formula: None, k },
        (answer, _) => answer,
    };
    if matches!(cnl, Answer::Yes { .. }) {
        return Ok(Expressibility { setting, cnpl: cnl.clone(), cnl });
    }
    let known_ks = [Class::Sl, Class::Lt].into_iter().filter_map(least_k).map(LeastK::lower_bound);
    let longest = if setting.is_local() { known_ks.map(|k| k + 1).fold(LEAST_BOUND, usize::max) } else { usize::MAX };
    let mut cnpl = answer(testable_class(setting), Allowed { requirements: true, longest })?;
    if matches!(cnpl, Answer::NotUpTo { .. }) {
        let unbounded = Allowed { requirements: true, longest: usize::MAX };
        let exact = watch.attempt(SHARE_PAST_THE_BOUND, |watch| find_formula(language, setting, unbounded, watch))?;
        cnpl = exact.unwrap_or(cnpl);
    }
    Ok(Expressibility { setting, cnl, cnpl })
}
