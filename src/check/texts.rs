//! A verdict for each text of a list, in order and with repeats, as another program asks for them.

use crate::alphabet::Alphabet;
use crate::formula::{Formula, Matcher, Scanner};
use crate::{Result, Watch};
use rayon::prelude::*;
use std::sync::Arc;

/// Fewer texts than this are not worth another thread, whose scanner would start cold.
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

    /// Whether each text satisfies the formula. The first text that is no word is an error.
    pub fn accepts(&self, texts: &[&str], watch: &Watch) -> Result<Vec<bool>> {
        if texts.len() <= TEXTS_PER_THREAD {
            return self.accepts_with(&mut self.matcher.scanner(), texts, watch);
        }
        let share = texts.len().div_ceil(rayon::current_num_threads()).max(TEXTS_PER_THREAD);
        let judge = |part: &[&str]| self.accepts_with(&mut self.matcher.scanner(), part, watch);
        let parts: Vec<Result<Vec<bool>>> = texts.par_chunks(share).map(judge).collect();
        Ok(parts.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    fn accepts_with(&self, scanner: &mut Scanner<'_>, texts: &[&str], watch: &Watch) -> Result<Vec<bool>> {
        let mut verdicts = Vec::with_capacity(texts.len());
        let mut lexer = self.alphabet.lexer();
        let mut word = Vec::new();
        for text in texts {
            watch.check()?;
            word.clear();
            if lexer.cut_into(text, &mut word) {
                self.alphabet.note_other_cut(text, &word, watch);
            } else {
                // The slow way takes unusual spellings, or says what is wrong.
                word = self.alphabet.word(text, watch)?;
            }
            verdicts.push(scanner.accepts_watching(&word, watch)?);
        }
        Ok(verdicts)
    }
}
