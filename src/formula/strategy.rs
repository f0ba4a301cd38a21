//! Which engine judges many words, and why. All give the same verdicts, and differ only in cost.
//!
//! | engine | it tells | once warm it costs | its weakness |
//! |---|---|---|---|
//! | the byte table of `filter` | which lines are accepted | two look-ups for each byte | it never sees the word, and it follows only ordinary lines |
//! | [`Scanner`] | whether a word is accepted | a look-up for each symbol, after cutting | it forgets why: a broken ban ends in the one rejecting state |
//! | [`Reporter`] | which formulas a word fails | the same, and a note of each match | it must follow every ban to the word's end |
//!
//! So each question goes to the first of these that can answer it. All three remember moves as they meet them, and a
//! formula can have more states than fit. Then the byte table gives way to the scanner, as [`LineStrategy`] decides,
//! and the other two give way to the [`Matcher`] itself, which takes a step for every 64 slots but needs no memory.
//! To say *where* one word breaks a formula is the work of [`super::Judge`], which compiles nothing.

use super::constraint::Constraint;
use super::matcher::Matcher;
use super::reporter::Reporter;
use super::scanner::Scanner;
use super::tree::Formula;
use crate::alphabet::{Alphabet, Symbol};
use crate::{Result, Watch};
use std::sync::Arc;

/// Working out this many moves is cheap enough never to count against the byte table.
const FREE_MOVES: usize = 1 << 17;
/// Working out a move takes about as long as reading this many bytes with the scanner.
const BYTES_PER_MOVE: usize = 16;
/// The most blocks that the byte table sits out before it tries again.
const LONGEST_REST: usize = 64;
/// A block this long is one huge line, during which the byte table could not heed Ctrl-C.
const LONGEST_BLOCK: usize = 16 << 20;

/// A grammar compiled to tell of each word whether it is accepted and, if not, which constraints it breaks.
/// Threads share it, and each takes a [`WordJudge`].
pub struct CompiledGrammar {
    whole: Matcher,
    /// None if only verdicts are wanted.
    constraints: Option<Matcher>,
}

impl CompiledGrammar {
    /// `constraints` are the formula's, or none if only the verdicts are wanted.
    pub fn new(formula: &Formula, constraints: &[Constraint], alphabet: &Arc<Alphabet>, watch: &Watch) -> Result<Self> {
        let whole = Matcher::new(formula, alphabet, watch)?;
        let parts: Vec<Formula> = constraints.iter().map(|constraint| constraint.formula.clone()).collect();
        let each = (!parts.is_empty()).then(|| Matcher::of_each(&parts, alphabet, watch));
        Ok(Self { whole, constraints: each.transpose()? })
    }

    pub fn word_judge(&self) -> WordJudge<'_> {
        WordJudge { scanner: self.whole.scanner(), reporter: self.constraints.as_ref().map(Matcher::reporter) }
    }
}

/// One thread's engines for a [`CompiledGrammar`].
pub struct WordJudge<'a> {
    scanner: Scanner<'a>,
    reporter: Option<Reporter<'a>>,
}

impl WordJudge<'_> {
    /// Whether the word is accepted. If not, `breaks` is called with the index of each constraint that it breaks.
    ///
    /// The scanner goes first, since most words of a lexicon are accepted and then need no reporter.
    #[inline]
    pub fn accepts(&mut self, word: &[Symbol], breaks: impl FnMut(usize), watch: &Watch) -> Result<bool> {
        let accepted = self.scanner.accepts_watching(word, watch)?;
        if !accepted && let Some(reporter) = &mut self.reporter {
            reporter.failing(word, breaks, watch)?;
        }
        Ok(accepted)
    }
}

/// What judges a block of lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEngine {
    ByteTable,
    Scanner,
}

/// How the byte table fared on one block.
pub struct BlockCost {
    pub bytes: usize,
    /// The moves that it has worked out, in this block and all before it.
    pub moves_so_far: usize,
    /// Whether it left most lines to the scanner, so that they were read twice.
    pub is_mostly_unusual: bool,
}

/// Chooses the engine for each block of `filter`. The byte table rests after a block on which it was the slower one,
/// and twice as long each time, so a table that never warms up wastes only a small share of the work.
#[derive(Default)]
pub struct LineStrategy {
    moves_so_far: usize,
    /// In blocks.
    last_rest: usize,
    rest_left: usize,
}

impl LineStrategy {
    /// The engine for the next block. One that `needs_words`, to print them or because its lines are not plain,
    /// has to be cut anyway.
    pub fn choose(&mut self, bytes: usize, needs_words: bool) -> LineEngine {
        let is_resting = self.rest_left > 0;
        self.rest_left = self.rest_left.saturating_sub(1);
        if needs_words || is_resting || bytes > LONGEST_BLOCK { LineEngine::Scanner } else { LineEngine::ByteTable }
    }

    /// Takes note of a block that the byte table judged.
    pub fn record(&mut self, cost: BlockCost) {
        let new_moves = cost.moves_so_far.saturating_sub(self.moves_so_far.max(FREE_MOVES));
        let was_slower = new_moves * BYTES_PER_MOVE > cost.bytes || cost.is_mostly_unusual;
        self.moves_so_far = cost.moves_so_far;
        self.last_rest = if was_slower { (2 * self.last_rest).clamp(1, LONGEST_REST) } else { 0 };
        self.rest_left = self.last_rest;
    }
}
