//! `check` for a web page, which explains every item and not just the first few.

use crate::alphabet::{Alphabet, Corpus, Symbol};
use crate::formula::{CompiledGrammar, Formula, Subject, WordJudge};
use crate::function::Function;
use crate::report::functions::variants;
use crate::report::page::{self, Breach, PairVerdict, WordVerdict};
use crate::{Limit, Result, Watch};
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A pattern with more matches than this in one word has only its first one marked.
const MOST_MATCHES: u32 = 100_000;

/// The page of `check` on words; `title` says what was checked.
pub fn formula_page(title: &str, formula: &Formula, words: &Corpus, watch: &Watch) -> Result<String> {
    page::expect_room(words)?;
    let constraints = formula.constraints();
    let grammar = CompiledGrammar::new(formula, &constraints, words.alphabet(), watch)?;
    let all_breaches = AtomicU64::new(0);
    let verdict = |judge: &mut WordJudge<'_>, index: usize| {
        let word = words.get(index).word;
        let mut broken = Vec::new();
        let accepted = judge.accepts(word, |constraint| broken.push(constraint), watch)?;
        let so_far = all_breaches.fetch_add(broken.len() as u64, Ordering::Relaxed) + broken.len() as u64;
        watch.within(Limit::Items, so_far, "marking every broken constraint", "use a part of the data")?;
        broken.sort_unstable();
        let breach = |constraint: usize| {
            let positions = offending_positions(&constraints[constraint].formula, words.alphabet(), word, watch)?;
            Ok(Breach { constraint, positions })
        };
        Ok(WordVerdict { accepted, breaches: broken.into_iter().map(breach).collect::<Result<_>>()? })
    };
    let verdicts = (0..words.len()).into_par_iter().map_init(|| grammar.word_judge(), verdict);
    page::of_words(title, &constraints, words, verdicts.collect::<Result<_>>()?)
}

/// The positions of all the matches by which a word breaks a constraint.
fn offending_positions(
    constraint: &Formula,
    alphabet: &Arc<Alphabet>,
    word: &[Symbol],
    watch: &Watch,
) -> Result<Vec<usize>> {
    let mut marked = vec![false; word.len() + 2];
    let mut mark = |positions: &[usize]| positions.iter().for_each(|&at| marked[at] = true);
    for fact in Subject::Word(alphabet, word).judge(constraint, watch)?.facts {
        let Some(first) = &fact.found else { continue };
        match fact.atom.finder(watch)? {
            Some(finder) if finder.count([word].into_iter(), watch)? <= MOST_MATCHES.into() => {
                finder.each(word, &mut mark, watch)?;
            }
            _ => mark(first),
        }
    }
    Ok((0..marked.len()).filter(|&at| marked[at]).collect())
}

/// The page of `check` on pairs; `title` says what was checked.
pub fn function_page(title: &str, function: &Function, pairs: &Corpus, watch: &Watch) -> Result<String> {
    page::expect_room(pairs)?;
    pairs.alphabet().expect_same_symbols(function.alphabet())?;
    let verdict = |index: usize| {
        watch.check()?;
        let pair = pairs.get(index);
        let mut outputs = Some(vec![pair.word.to_vec()]);
        let mut changes = Vec::new();
        for (step, forms) in function.stages(pair.word).into_iter().enumerate() {
            if forms.as_ref().ok() != outputs.as_ref() {
                changes
                    .push((step, forms.as_ref().map_or_else(ToString::to_string, |it| variants(pairs.alphabet(), it))));
            }
            outputs = forms.ok();
        }
        let mut outputs = outputs.unwrap_or_default();
        // Of several outputs the expected one is shown, and the derivation has the rest.
        let given = outputs.iter().position(|output| output == pair.output);
        let output = (!outputs.is_empty()).then(|| outputs.swap_remove(given.unwrap_or(0)));
        Ok(PairVerdict { is_right: given.is_some() != pair.ill_formed, output, changes })
    };
    let verdicts = (0..pairs.len()).into_par_iter().map(verdict);
    page::of_pairs(title, function, pairs, verdicts.collect::<Result<_>>()?)
}
