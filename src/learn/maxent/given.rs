//! `maxent(f)`: the weights of the user's own constraints, and what each adds to the likelihood.

use super::fit::{Effort, Prediction, Term, VARIANCE, fit};
use super::sample::WeightedWords;
use crate::alphabet::Corpus;
use crate::formula::{Conjunct, Formula};
use crate::weighted::{Machine, Row, WeightedGrammar};
use crate::{Limit, Result, Watch};
use rayon::prelude::*;

const EFFORT: Effort = Effort { tolerance: 1e-7, most_evaluations: 300 };
/// What a constraint adds is shown to one place, so the fittings without each may be rougher.
const EFFORT_WITHOUT: Effort = Effort { tolerance: 1e-2, most_evaluations: 60 };
/// The steps that a fitting counts as, for each arc at each position.
const STEPS_PER_ARC: u64 = 10;

pub struct Learned {
    pub grammar: WeightedGrammar,
    /// For each row, its violations in the words.
    pub observed: Vec<f64>,
    /// For each row, how far the log-likelihood falls when the others are weighed without it, unless there are too
    /// many rows to find that out.
    pub gains: Option<Vec<f64>>,
    /// The gain with which a row earns its place: by the Bayesian information criterion, half the logarithm of the
    /// number of words.
    pub needed_gain: f64,
    /// Of the words, given their lengths.
    pub log_likelihood: f64,
}

/// The conjuncts of a formula, as rows. A name stays only if it is the name of one conjunct alone.
pub fn rows_of(formula: &Formula) -> Vec<Formula> {
    let conjuncts = formula.conjuncts();
    let is_unique = |name: &&_| conjuncts.iter().filter(|it| it.name.as_ref() == Some(*name)).count() == 1;
    let named = formula.parts().filter_map(|part| Some((part.name()?, part)));
    let named: Vec<_> = named.filter(|(name, _)| is_unique(name)).collect();
    let row = |conjunct: &Conjunct| {
        let is_whole = |part: &Formula| {
            matches!(part.conjuncts().as_slice(), [only] if only.core.identity() == conjunct.core.identity()
                && only.positive == conjunct.positive
                && only.tier.as_ref().map(|it| it.symbols()) == conjunct.tier.as_ref().map(|it| it.symbols()))
        };
        let own = named.iter().find(|(name, part)| conjunct.name.as_ref() == Some(*name) && is_whole(part));
        own.map_or_else(|| conjunct.formula(), |(_, part)| (*part).clone())
    };
    conjuncts.iter().map(row).collect()
}

pub fn learn(formulas: &[Formula], corpus: &Corpus, watch: &Watch) -> Result<Learned> {
    let words = WeightedWords::of(corpus)?;
    let machine = Machine::new(formulas, corpus.alphabet(), watch)?;
    let lengths = words.by_length();
    let steps = (machine.arc_count() as u64).saturating_mul(lengths.len() as u64 * STEPS_PER_ARC);
    watch.within(Limit::Steps, steps, "weighing these constraints", "use fewer tiers and `..`, or shorter words")?;
    let observed = machine.observed(words.iter().map(|(word, weight)| (word, f64::from(weight))));
    let mut terms: Vec<Term> =
        observed.iter().map(|&observed| Term { weight: 0.0, observed, variance: VARIANCE }).collect();
    let predict = |weights: &[f64]| {
        let expected = machine.expected(weights, &lengths, watch)?;
        Ok(Prediction { log_total: expected.log_sum, expected: expected.violations })
    };
    let log_likelihood = fit(&mut terms, &predict, EFFORT)?;

    let gain = |row: usize| {
        let mut others = terms.clone();
        others.remove(row);
        let predict_without = |weights: &[f64]| {
            let mut prediction = predict(&[&weights[..row], &[0.0], &weights[row..]].concat())?;
            prediction.expected.remove(row);
            Ok(prediction)
        };
        Ok((log_likelihood - fit(&mut others, &predict_without, EFFORT_WITHOUT)?).max(0.0))
    };
    let is_affordable = steps.saturating_mul(terms.len() as u64) <= watch.limit(Limit::Steps);
    let gains = is_affordable.then(|| (0..terms.len()).into_par_iter().map(gain).collect::<Result<_>>()).transpose()?;

    // Adding 0 turns a negative zero into a plain one.
    let row = |(term, formula): (&Term, &Formula)| Row {
        weight: (term.weight * 1e3).round() / 1e3 + 0.0,
        formula: formula.clone(),
    };
    let grammar =
        WeightedGrammar::new(corpus.alphabet(), terms.iter().zip(formulas).map(row).collect(), Some(words.lengths()))?;
    let needed_gain = (lengths.iter().sum::<f64>().ln() / 2.0).max(1.0);
    Ok(Learned { grammar, observed, gains, needed_gain, log_likelihood })
}
