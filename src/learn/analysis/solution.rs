//! Morphemes and real rules. All that is reported of an analysis is derived from these, by the engine of rules.

use super::affixes::{Affixes, Morpheme};
use super::search::Hypothesis;
use crate::Result;
use crate::alphabet::{Alphabet, Slot, Symbol};
use crate::function::{Function, Rule, RuleParts};
use crate::learn::rules::sounds::Sounds;
use crate::learn::rules::written::written;
use crate::pattern::Term;
use std::sync::Arc;

/// Its morphemes are words of the function's alphabet.
pub struct Solution {
    /// The rules, and then the erasing of the boundary if there is one.
    pub function: Function,
    pub rules: Vec<Rule>,
    /// The morpheme boundary, if some rule needs to see it. Only then does the alphabet have it.
    pub boundary: Option<Symbol>,
    /// For each column and each row. One without forms has none.
    pub affixes: Vec<Option<Affixes>>,
    pub stems: Vec<Option<Morpheme>>,
}

/// Where the rows and columns of a hypothesis stand in the table.
pub(super) struct Layout<'a> {
    pub alphabet: &'a Arc<Alphabet>,
    /// For each row of the table, its place in the hypothesis.
    pub rows: Vec<Option<usize>>,
    pub has_forms: Vec<bool>,
}

impl Solution {
    pub(super) fn of(hypothesis: &Hypothesis, layout: &Layout<'_>, sounds: &Sounds) -> Result<Self> {
        let sees_boundary = hypothesis.rules.iter().any(|rule| rule.view.tier.is_none());
        let boundary = sounds.silent.filter(|_| sees_boundary);
        let alphabet = if boundary.is_some() { &sounds.alphabet } else { layout.alphabet };
        let rules =
            hypothesis.rules.iter().map(|draft| written(draft, sounds, alphabet)).collect::<Result<Vec<_>>>()?;
        let erasing =
            |it| Rule::new(alphabet, RuleParts::new(vec![Term::from(Slot::symbol(alphabet, it)).into()], Vec::new()));
        let steps: Vec<Function> =
            rules.iter().cloned().chain(boundary.map(erasing).transpose()?).map(Into::into).collect();

        let word = |morpheme: &Morpheme| respelled(morpheme, &sounds.alphabet, alphabet);
        let affixes = hypothesis.affixes.iter().zip(&layout.has_forms).map(|(affixes, has_forms)| {
            has_forms.then(|| Affixes { prefix: word(&affixes.prefix), suffix: word(&affixes.suffix) })
        });
        Ok(Self {
            function: Function::identity(alphabet).then_all(&steps)?,
            rules,
            boundary,
            affixes: affixes.collect(),
            stems: layout.rows.iter().map(|row| row.map(|row| word(&hypothesis.stems[row]))).collect(),
        })
    }

    pub fn underlying(&self, row: usize, column: usize) -> Option<Vec<Symbol>> {
        Some(self.affixes[column].as_ref()?.around(self.stems[row].as_ref()?, self.boundary))
    }
}

/// A word under another alphabet, without the symbols that it lacks.
pub fn respelled(word: &[Symbol], from: &Alphabet, to: &Alphabet) -> Vec<Symbol> {
    word.iter().filter_map(|&symbol| to.symbol(from.spelling(symbol))).collect()
}
