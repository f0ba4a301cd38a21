//! An answer for each text of a list, in order and with repeats, as another program asks for them.

use crate::alphabet::{Alphabet, Symbol};
use crate::formula::{Formula, Matcher};
use crate::weighted::WeightedGrammar;
use crate::{Result, Watch};
use rayon::prelude::*;
use std::sync::Arc;

/// Fewer texts than this are not worth another thread, whose caches would start cold.
const TEXTS_PER_THREAD: usize = 20_000;

/// A formula compiled once, for any number of lists.
pub struct TextJudge {
    matcher: Matcher,
    alphabet: Arc<Alphabet>,
}

impl TextJudge {
    pub fn new(formula: &Formula, alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        Ok(Self { matcher: Matcher::new(formula, alphabet, watch)?, alphabet: alphabet.clone() })
    }

    /// Whether each text satisfies the formula.
    pub fn accepts(&self, texts: &[&str], watch: &Watch) -> Result<Vec<bool>> {
        in_parts(texts, |part| {
            let mut scanner = self.matcher.scanner();
            answers(part, &self.alphabet, watch, |word| scanner.accepts_watching(word, watch))
        })
    }
}

pub fn scores_of_texts(grammar: &WeightedGrammar, texts: &[&str], watch: &Watch) -> Result<Vec<f64>> {
    let scorer = grammar.scorer(watch)?;
    in_parts(texts, |part| answers(part, grammar.alphabet(), watch, |word| scorer.score(word, watch)))
}

/// Spreads a long list over the threads. Of several errors, it gives the one that is first in the list.
fn in_parts<T: Send>(texts: &[&str], answer_all: impl Fn(&[&str]) -> Result<Vec<T>> + Sync) -> Result<Vec<T>> {
    if texts.len() <= TEXTS_PER_THREAD {
        return answer_all(texts);
    }
    let share = texts.len().div_ceil(rayon::current_num_threads()).max(TEXTS_PER_THREAD);
    let parts: Vec<Result<Vec<T>>> = texts.par_chunks(share).map(&answer_all).collect();
    let mut all = Vec::with_capacity(texts.len());
    for part in parts {
        all.append(&mut part?);
    }
    Ok(all)
}

fn answers<T>(
    texts: &[&str],
    alphabet: &Alphabet,
    watch: &Watch,
    mut answer: impl FnMut(&[Symbol]) -> Result<T>,
) -> Result<Vec<T>> {
    let mut answers = Vec::with_capacity(texts.len());
    let mut lexer = alphabet.lexer();
    let mut word = Vec::new();
    for text in texts {
        watch.check()?;
        word.clear();
        if lexer.cut_into(text, &mut word) {
            alphabet.note_other_cut(text, &word, watch);
        } else {
            // The slow way takes unusual spellings, or says what is wrong.
            word = alphabet.word(text, watch)?;
        }
        answers.push(answer(&word)?);
    }
    Ok(answers)
}
