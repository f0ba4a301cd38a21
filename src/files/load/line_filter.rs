//! The fast path of `cnpl filter`: judging whole lines with two table look-ups a byte.
//!
//! The first is in the table of a [`LineCutter`], and gives a *token*. The second is in a lazily built table that runs
//! the formula on tokens. One table for both would have the product of their states, which is too many for IPA.

use super::line_cutter::{LINE_START, LineCutter, LineEnd, Step, UNKNOWN};
use crate::alphabet::{Partition, Symbol};
use crate::automaton::State;
use crate::files::bytes::{Block, line_count, whole_lines};
use crate::files::schema::{Schema, Spelling};
use crate::formula::{BlockCost, LineEngine, LineStrategy, Matcher, Scanner};
use crate::{Result, Watch};
use memchr::{memchr_iter, memchr2};
use std::ops::Range;

/// Each look-up waits for the one before it, so this many parts of a block are walked in step.
const LANES: usize = 8;
/// How many bytes of each part are walked at a time. A fixed number spares the bounds checks.
const STRIDE: usize = 32;
/// A move is its target's first cell in the table, above two bits for its [`LineVerdict`].
const VERDICT_BITS: u32 = 2;
/// The rows before those of the scanner's states: [`UNKNOWN`], and one for a word that the scanner has no room for.
const OWN_ROWS: usize = 2;

/// What a byte says about its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineVerdict {
    /// 0 is for a line that goes on.
    Selected = 1,
    Passed,
    Unusual,
}

/// The numbering of tokens, which are the steps that a formula can tell apart: no symbol or one of each column, then
/// the same with the end of the line, and then the end of an unusual line.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a Partition);

impl Tokens<'_> {
    fn count(self) -> usize {
        2 * self.first_end() + 1
    }

    fn first_end(self) -> usize {
        self.0.len() + 1
    }

    fn of(self, step: Step) -> u32 {
        let symbol = step.symbol.map_or(0, |symbol| 1 + self.0.column(symbol));
        let token = match step.end {
            None => symbol,
            Some(LineEnd::Joined | LineEnd::Spaced) => self.first_end() + symbol,
            Some(LineEnd::Unusual) => 2 * self.first_end(),
        };
        token as u32
    }

    fn step(self, token: u32) -> Step {
        let (end, symbol) = (token as usize / self.first_end(), token as usize % self.first_end());
        let end = [None, Some(LineEnd::Joined), Some(LineEnd::Unusual)][end];
        Step { symbol: symbol.checked_sub(1).map(|column| self.0.first(column)), end }
    }
}

/// A row of each table.
#[derive(Clone, Copy)]
struct Rows {
    cutter: u32,
    formula: u32,
}

pub(super) struct LineFilter<'a> {
    /// `None` if no line of the file can be judged from its bytes.
    cutter: Option<LineCutter<'a, u32>>,
    table: FormulaTable<'a>,
    /// The verdict of each byte of the last block.
    verdicts: Vec<u8>,
    strategy: LineStrategy,
}

/// A scanner's moves by token.
struct FormulaTable<'a> {
    scanner: Scanner<'a>,
    tokens: Tokens<'a>,
    invert: bool,
    moves: Vec<u32>,
    /// How many moves have been worked out.
    moves_so_far: usize,
}

impl FormulaTable<'_> {
    /// The row of a state, for which it makes room. `None` is a state that the scanner has no room for.
    fn row(&mut self, state: Option<State>) -> u32 {
        let row = state.map_or(OWN_ROWS - 1, |state| OWN_ROWS + state.index()) * self.tokens.count();
        self.moves.resize(self.moves.len().max(row + self.tokens.count()), UNKNOWN);
        row as u32
    }

    #[cold]
    fn fill(&mut self, row: u32, token: u32) -> u32 {
        self.moves_so_far += 1;
        let Step { symbol, end } = self.tokens.step(token);
        let before = (row as usize / self.tokens.count()).checked_sub(OWN_ROWS).map(|index| State(index as u32));
        let after = before.and_then(|state| symbol.map_or(Some(state), |symbol| self.scanner.step(state, symbol)));
        let verdict = end.map(|end| match after.filter(|_| end != LineEnd::Unusual) {
            Some(state) if self.scanner.is_accepting(state) != self.invert => LineVerdict::Selected,
            Some(_) => LineVerdict::Passed,
            None => LineVerdict::Unusual,
        });
        let target = self.row(if end.is_some() { Some(self.scanner.start()) } else { after });
        let found = target << VERDICT_BITS | verdict.map_or(0, |verdict| verdict as u32);
        self.moves[(row + token) as usize] = found;
        found
    }

    /// Follows known moves from these rows, and gives the rows reached and each byte's verdict.
    #[inline(never)]
    fn walk_in_step(
        &self,
        cutter: &LineCutter<'_, u32>,
        bytes: &[[u8; STRIDE]; LANES],
        mut rows: [Rows; LANES],
    ) -> ([Rows; LANES], [[u8; STRIDE]; LANES]) {
        let mut verdicts = [[0; STRIDE]; LANES];
        for at in 0..STRIDE {
            for lane in 0..LANES {
                let cut = cutter.known(rows[lane].cutter, bytes[lane][at]);
                let found = self.moves[(rows[lane].formula + cut.step) as usize];
                rows[lane] = Rows { cutter: cut.row, formula: found >> VERDICT_BITS };
                verdicts[lane][at] = found as u8;
            }
        }
        verdicts.as_flattened_mut().iter_mut().for_each(|found| *found %= 1 << VERDICT_BITS);
        (rows, verdicts)
    }

    /// The same for one part, working out the moves that are new.
    fn walk(&mut self, cutter: &mut LineCutter<'_, u32>, bytes: &[u8], verdicts: &mut [u8], mut rows: Rows) -> Rows {
        for (&byte, verdict) in bytes.iter().zip(verdicts) {
            let cut = cutter.next(rows.cutter, byte, |step| self.tokens.of(step));
            let found = match self.moves[(rows.formula + cut.step) as usize] {
                UNKNOWN => self.fill(rows.formula, cut.step),
                known => known,
            };
            rows = Rows { cutter: cut.row, formula: found >> VERDICT_BITS };
            *verdict = found as u8 % (1 << VERDICT_BITS);
        }
        rows
    }

    /// Finds the verdict of each byte of some whole lines.
    fn walk_lines(&mut self, cutter: &mut LineCutter<'_, u32>, bytes: &[u8], verdicts: &mut [u8]) {
        let starts: [usize; LANES + 1] = std::array::from_fn(|lane| whole_lines(&bytes[..bytes.len() * lane / LANES]));
        let together = starts.windows(2).map(|lane| lane[1] - lane[0]).min().unwrap_or(0) / STRIDE * STRIDE;
        let mut rows = [Rows { cutter: LINE_START, formula: self.row(Some(self.scanner.start())) }; LANES];
        let mut parts = [[0; STRIDE]; LANES];
        for step in (0..together).step_by(STRIDE) {
            let part = |lane: usize| starts[lane] + step..starts[lane] + step + STRIDE;
            (0..LANES).for_each(|lane| parts[lane].copy_from_slice(&bytes[part(lane)]));
            let (reached, found) = self.walk_in_step(cutter, &parts, rows);
            for lane in 0..LANES {
                verdicts[part(lane)].copy_from_slice(&found[lane]);
                rows[lane] = match reached[lane].cutter == UNKNOWN || reached[lane].formula == UNKNOWN {
                    true => self.walk(cutter, &parts[lane], &mut verdicts[part(lane)], rows[lane]),
                    false => reached[lane],
                };
            }
        }
        for (lane, rows) in starts.windows(2).zip(rows) {
            let rest = lane[0] + together..lane[1];
            self.walk(cutter, &bytes[rest.clone()], &mut verdicts[rest], rows);
        }
    }
}

impl<'a> LineFilter<'a> {
    pub fn new(matcher: &'a Matcher, spelling: &'a Spelling, schema: &Schema, invert: bool) -> Self {
        let (scanner, tokens) = (matcher.scanner(), Tokens(matcher.columns()));
        Self {
            cutter: LineCutter::new(schema, spelling),
            table: FormulaTable { scanner, tokens, invert, moves: Vec::new(), moves_so_far: 0 },
            verdicts: Vec::new(),
            strategy: LineStrategy::default(),
        }
    }

    /// Whether the line with these words is wanted. It satisfies the formula if they all do.
    pub fn selects<'w>(&mut self, mut words: impl Iterator<Item = &'w [Symbol]>) -> bool {
        words.all(|word| self.table.scanner.accepts(word)) != self.table.invert
    }

    /// Finds the verdict of each line, or gives false if the block is not for the filter.
    pub fn judge(&mut self, block: &Block, watch: &Watch) -> Result<bool> {
        let bytes = &block.bytes[..];
        watch.check()?;
        let Some(cutter) = &mut self.cutter else { return Ok(false) };
        if self.strategy.choose(bytes.len(), !cutter.prepare_for(block, watch)) != LineEngine::ByteTable {
            return Ok(false);
        }
        self.verdicts.resize(bytes.len(), 0);
        self.table.walk_lines(cutter, bytes, &mut self.verdicts);
        let unusual = self.count(LineVerdict::Unusual);
        let is_mostly_unusual = unusual > 0 && 2 * unusual > line_count(bytes) as u64;
        let moves_so_far = self.table.moves_so_far;
        self.strategy.record(BlockCost { bytes: bytes.len(), moves_so_far, is_mostly_unusual });
        Ok(true)
    }

    /// How many lines of the last block have this verdict.
    pub fn count(&self, verdict: LineVerdict) -> u64 {
        memchr_iter(verdict as u8, &self.verdicts).count() as u64
    }

    /// The next line from `at` on that is unusual or, if `selected` lines are wanted, the next run of those.
    pub fn next_lines(&self, block: &Block, at: usize, selected: bool) -> Option<(Range<usize>, LineVerdict)> {
        let end_of_next = |from: usize, also: LineVerdict| {
            memchr2(LineVerdict::Unusual as u8, also as u8, &self.verdicts[from..]).map(|length| from + length)
        };
        let start_of = |end: usize| whole_lines(&block.bytes[..end]);
        let end = end_of_next(at, if selected { LineVerdict::Selected } else { LineVerdict::Unusual })?;
        if self.verdicts[end] == LineVerdict::Unusual as u8 {
            return Some((start_of(end)..end + 1, LineVerdict::Unusual));
        }
        Some((
            start_of(end)..end_of_next(end, LineVerdict::Passed).map_or(block.bytes.len(), start_of),
            LineVerdict::Selected,
        ))
    }
}
