//! What a function makes of one word, step by step and without any machine.

use super::no_output::{NoOutput, expect_few_outputs, expect_modest_growth, only_output, quoted};
use super::sequence::Function;
use super::step::Action;
use crate::alphabet::{Alphabet, Miss, Misses, Symbol};
use crate::{Error, ErrorKind, Result, Watch};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::sync::Arc;

/// The share of the limits that finding one rule's other missing sounds may use, and how many rules are asked.
const SHARE_FOR_MISSES: f64 = 0.02;
const RULES_ASKED: usize = 200;

/// The distinct outputs for one word, shortest first and then in alphabet order. There is at least one.
pub type Outputs = Vec<Vec<Symbol>>;

/// All that one step makes of the forms of `word`. A form that a transducer does not read is no output, and so drops
/// out. Any other failure is that of the whole word, since it would hide an output.
pub(super) fn fed(
    alphabet: &Alphabet,
    word: &[Symbol],
    forms: &[Vec<Symbol>],
    mut step: impl FnMut(&[Symbol]) -> Result<Vec<Vec<Symbol>>, NoOutput>,
) -> Result<Outputs, NoOutput> {
    let mut distinct = FxHashSet::default();
    let mut further_symbols = 0;
    let mut unread = None;
    for form in forms {
        let outputs = match step(form) {
            Err(cause @ NoOutput::NoPath { .. }) => {
                unread.get_or_insert(cause);
                continue;
            }
            outputs => outputs?,
        };
        for output in outputs {
            expect_modest_growth(word, &output)?;
            // Repeats count a little too, so that the work has a bound.
            let is_repeat = distinct.contains(&output);
            further_symbols += if distinct.is_empty() { 0 } else { output.len() / if is_repeat { 8 } else { 1 } };
            distinct.insert(output);
            expect_few_outputs(distinct.len(), further_symbols)?;
        }
    }
    let mut outputs = Vec::from_iter(distinct);
    let ranks = |output: &[Symbol]| output.iter().map(|&symbol| alphabet.rank(symbol)).collect::<Vec<_>>();
    outputs.sort_by_cached_key(|output| (output.len(), ranks(output)));
    unread.filter(|_| outputs.is_empty()).map_or(Ok(outputs), Err)
}

impl Function {
    /// The one output for a word, or why there is not just one.
    pub fn apply(&self, word: &[Symbol]) -> Result<Vec<Symbol>, NoOutput> {
        if self.is_optional() {
            return only_output(self.outputs(word)?);
        }
        let mut form = Cow::Borrowed(word);
        for step in self.steps() {
            form = Cow::Owned(step.apply(&form)?);
            expect_modest_growth(word, &form)?;
        }
        Ok(form.into_owned())
    }

    /// All outputs for a word, or why they cannot be given.
    pub fn outputs(&self, word: &[Symbol]) -> Result<Outputs, NoOutput> {
        let mut steps = self.steps().iter();
        steps.try_fold(vec![word.to_vec()], |forms, step| fed(self.alphabet(), word, &forms, |form| step.outputs(form)))
    }

    /// All forms of the word after each step, up to the first step that fails.
    pub fn stages(&self, word: &[Symbol]) -> Vec<Result<Outputs, NoOutput>> {
        let input = Ok(vec![word.to_vec()]);
        let mut stages = Vec::new();
        for step in self.steps() {
            let Ok(forms) = stages.last().unwrap_or(&input) else { break };
            stages.push(fed(self.alphabet(), word, forms, |form| step.outputs(form)));
        }
        stages
    }

    /// The one form after each step, for a function without optional rules. See [`Self::stages`] for any other.
    pub fn derivation(&self, word: &[Symbol]) -> Vec<Result<Vec<Symbol>, NoOutput>> {
        self.stages(word).into_iter().map(|forms| only_output(forms?)).collect()
    }

    /// The one output for a word, or an error that names the word, the step and the cause.
    pub fn output(&self, word: &[Symbol]) -> Result<Vec<Symbol>> {
        self.apply(word).map_err(|_| self.failure(word))
    }

    /// The error for a word whose output cannot be given.
    pub fn failure(&self, word: &[Symbol]) -> Error {
        let stages = self.stages(word);
        let word = quoted(self.alphabet(), word);
        let Some((Err(cause), step)) = stages.iter().zip(self.steps()).next_back() else {
            return Error::new(format!("for {word}, {}", NoOutput::Several)).with_help(NoOutput::Several.help());
        };
        let subject = step.name.as_ref().map_or_else(|| "there is".to_owned(), |name| format!("`{name}` has"));
        match cause {
            NoOutput::TooMany => {
                let place = step.name.as_ref().map(|name| format!(" after `{name}`")).unwrap_or_default();
                Error::of_kind(ErrorKind::Limit, format!("for {word}{place}, {cause}")).with_help(cause.help())
            }
            NoOutput::Lacking { alphabet, miss } => {
                let misses = Misses::new(alphabet, [miss.clone()].into_iter().chain(self.misses(alphabet)));
                Error::new(format!("{subject} no output for {word}: {misses}")).with_help(misses.help())
            }
            _ => Error::new(format!("{subject} no output for {word}: {cause}")).with_help(cause.help()),
        }
    }

    /// For the uses of a whole relation. From the first optional rule on, a missing sound would drop one output of a
    /// word from it, and leave the others.
    pub(super) fn expect_every_output(&self, watch: &Watch) -> Result<()> {
        for step in self.steps().iter().skip_while(|step| !step.is_optional()) {
            let Action::Rule(rule) = &step.action else { continue };
            let misses = rule.misses(watch)?;
            if !misses.is_empty() {
                let misses = Misses::new(rule.alphabet(), misses);
                return Err(Error::new(format!("some optional outputs are missing: {misses}")).with_help(misses.help()));
            }
        }
        Ok(())
    }

    /// The results without a symbol, of all rules under this table, so that one error can list them.
    fn misses(&self, alphabet: &Arc<Alphabet>) -> Vec<Miss> {
        let watch = Watch::default().scaled(SHARE_FOR_MISSES);
        let rules = self.steps().iter().filter_map(|step| match &step.action {
            Action::Rule(rule) if rule.alphabet() == alphabet => Some(rule),
            _ => None,
        });
        rules.take(RULES_ASKED).flat_map(|rule| rule.misses(&watch).unwrap_or_default()).collect()
    }
}
