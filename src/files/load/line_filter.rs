//! The fast path of `cnpl filter`: judging whole lines with one table look-up a byte.
//!
//! A [`LineFilter`] is a lazily built automaton that finds the word's column, cuts the word and runs the formula all at
//! once. It only has to be right when it answers: it calls any line that it does not follow *unusual*, and those are
//! read as `words` reads them.

use crate::alphabet::{Lexer, LexerState, Symbol, composed};
use crate::automaton::State;
use crate::files::bytes::{Block, line_count, whole_lines};
use crate::files::rows::Dialect;
use crate::files::schema::{HeaderRow, Position, Schema, Spelling};
use crate::formula::{BlockCost, LineEngine, LineStrategy, Scanner};
use crate::{Result, Watch};
use indexmap::IndexSet;
use memchr::{memchr_iter, memchr2};
use rustc_hash::FxBuildHasher;
use std::ops::Range;

/// Each look-up waits for the one before it, so this many parts of a block are walked in step.
const LANES: usize = 8;
/// How many bytes of each part are walked at a time. A fixed number spares the bounds checks.
const STRIDE: usize = 32;
/// The most moves that are remembered.
const MOST_MOVES: usize = 4 << 20;
/// A move is its target's first cell in the table, above two bits for its [`LineVerdict`].
const VERDICT_BITS: u32 = 2;
/// A move that has not been worked out leads to the table's first row, which leads only to itself.
const UNKNOWN: u32 = 0;

/// What a byte says about its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LineVerdict {
    /// 0 is for a line that goes on.
    Selected = 1,
    Passed,
    Unusual,
}

/// Where in a line the filter is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cursor {
    /// In a column before the word's.
    Before(usize),
    Word(Prefix),
    After(LineVerdict),
}

/// The part of a word that has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    lexed: LexerState,
    state: State,
    /// The word may have another cut, of which the user has yet to be told.
    doubtful: bool,
}

/// Where the word is in a line.
#[derive(Clone, Copy)]
struct LineShape {
    dialect: Dialect,
    word_column: usize,
    is_plain_list: bool,
}

impl LineShape {
    /// A line must be text whose one word comes after a fixed number of separators, whatever its other cells hold.
    fn of(schema: &Schema, spelling: &Spelling) -> Option<Self> {
        let dialect = schema.format.dialect()?;
        let Position::Column(word_column) = schema.word else { return None };
        let is_fixed = !(dialect.squeezed && word_column > 0);
        let is_one_word = !schema.has_row_filter() && !spelling.notation.spaces_separate_words;
        (is_fixed && is_one_word).then_some(Self { dialect, word_column, is_plain_list: schema.is_plain_list })
    }

    /// Whether each line of a block is one row, and any fault in its bytes would make it unusual.
    fn suits(self, block: &Block) -> bool {
        self.dialect.has_record_on_each_line(&block.bytes) && (self.is_plain_list || block.text().is_ok())
    }
}

pub(super) struct LineFilter<'a> {
    scanner: Scanner<'a>,
    lexer: Lexer<'a>,
    spelling: &'a Spelling,
    /// `None` if no line of the file can be judged from its bytes.
    lines: Option<LineShape>,
    header: Option<HeaderRow>,
    invert: bool,
    /// Whether the table sends words that may have another cut to the exact reader.
    doubts: bool,
    /// Each byte's column in the table; 0 for the bytes that no symbol has and that mean nothing in a line.
    columns: [u8; 256],
    width: usize,
    /// What each row but the first stands for, starting with the start of a line.
    cursors: IndexSet<Cursor, FxBuildHasher>,
    moves: Vec<u32>,
    /// The verdict of each byte of the last block.
    verdicts: Vec<u8>,
    /// How many moves have been worked out.
    moves_so_far: usize,
    strategy: LineStrategy,
}

impl<'a> LineFilter<'a> {
    pub fn new(scanner: Scanner<'a>, spelling: &'a Spelling, schema: &Schema, invert: bool) -> Self {
        let alphabet = spelling.cutting();
        let (mut columns, mut width) = ([0; 256], 1);
        let mut add = |byte: u8| {
            if columns[usize::from(byte)] == 0 {
                columns[usize::from(byte)] = width;
                width += 1;
            }
        };
        let lines = LineShape::of(schema, spelling);
        b"\n \"#".iter().copied().chain(lines.map(|lines| lines.dialect.separator)).for_each(&mut add);
        for key in alphabet.symbols().iter().map(|&symbol| alphabet.key(symbol)) {
            key.bytes().chain(composed(key).bytes()).filter(|&byte| byte != 0).for_each(&mut add);
        }
        let (lexer, width) = (alphabet.lexer(), usize::from(width));
        let (cursors, moves, verdicts) = (IndexSet::default(), vec![UNKNOWN; 2 * width], Vec::new());
        let doubts = spelling.alphabet.is_other_cut_note_due();
        let mut filter = Self {
            scanner,
            lexer,
            spelling,
            lines,
            header: schema.header.clone(),
            invert,
            doubts,
            columns,
            width,
            cursors,
            moves,
            verdicts,
            moves_so_far: 0,
            strategy: LineStrategy::default(),
        };
        filter.cursors.insert(filter.column(0));
        filter
    }

    /// Whether the line with these words is wanted. It satisfies the formula if they all do.
    pub fn selects<'w>(&mut self, mut words: impl Iterator<Item = &'w [Symbol]>) -> bool {
        words.all(|word| self.scanner.accepts(word)) != self.invert
    }

    /// Finds the verdict of each line, or gives false if the block is not for the filter.
    pub fn judge(&mut self, block: &Block, watch: &Watch) -> Result<bool> {
        let bytes = &block.bytes[..];
        watch.check()?;
        let needs_words = !self.lines.is_some_and(|lines| lines.suits(block))
            || self.header.as_ref().is_some_and(|header| header.may_concern(bytes));
        if self.strategy.choose(bytes.len(), needs_words) != LineEngine::ByteTable {
            return Ok(false);
        }
        if self.doubts && !(watch.is_heard() && self.spelling.alphabet.is_other_cut_note_due()) {
            self.doubts = false;
            self.cursors.truncate(1);
            self.moves = vec![UNKNOWN; 2 * self.width];
        }
        let mut verdicts = std::mem::take(&mut self.verdicts);
        verdicts.resize(bytes.len(), 0);
        let starts: [usize; LANES + 1] = std::array::from_fn(|lane| whole_lines(&bytes[..bytes.len() * lane / LANES]));
        let together = starts.windows(2).map(|lane| lane[1] - lane[0]).min().unwrap_or(0) / STRIDE * STRIDE;
        let mut rows = [self.width as u32; LANES];
        for step in (0..together).step_by(STRIDE) {
            let part = |lane: usize| starts[lane] + step..starts[lane] + step + STRIDE;
            let (reached, found) =
                self.walk_in_step(std::array::from_fn(|lane| std::array::from_fn(|at| bytes[part(lane)][at])), rows);
            for lane in 0..LANES {
                verdicts[part(lane)].copy_from_slice(&found[lane]);
                rows[lane] = match reached[lane] {
                    UNKNOWN => self.walk(&bytes[part(lane)], &mut verdicts[part(lane)], rows[lane]),
                    row => row,
                };
            }
        }
        for (lane, row) in starts.windows(2).zip(rows) {
            self.walk(&bytes[lane[0] + together..lane[1]], &mut verdicts[lane[0] + together..lane[1]], row);
        }
        self.verdicts = verdicts;
        let unusual = self.count(LineVerdict::Unusual);
        let is_mostly_unusual = unusual > 0 && 2 * unusual > line_count(bytes) as u64;
        self.strategy.record(BlockCost { bytes: bytes.len(), moves_so_far: self.moves_so_far, is_mostly_unusual });
        Ok(true)
    }

    /// Follows known moves from these rows, and gives the rows reached and each byte's verdict.
    #[inline(never)]
    fn walk_in_step(
        &self,
        bytes: [[u8; STRIDE]; LANES],
        mut rows: [u32; LANES],
    ) -> ([u32; LANES], [[u8; STRIDE]; LANES]) {
        let mut verdicts = [[0; STRIDE]; LANES];
        for at in 0..STRIDE {
            for lane in 0..LANES {
                let found = self.moves[self.cell(rows[lane], bytes[lane][at])];
                (rows[lane], verdicts[lane][at]) = (found >> VERDICT_BITS, found as u8);
            }
        }
        (rows, verdicts.map(|lane| lane.map(|found| found % (1 << VERDICT_BITS))))
    }

    /// The same for one part, working out the moves that are new.
    fn walk(&mut self, bytes: &[u8], verdicts: &mut [u8], mut row: u32) -> u32 {
        for (&byte, verdict) in bytes.iter().zip(verdicts) {
            let found = match self.moves[self.cell(row, byte)] {
                UNKNOWN => self.fill(row, byte),
                known => known,
            };
            (row, *verdict) = (found >> VERDICT_BITS, found as u8 % (1 << VERDICT_BITS));
        }
        row
    }

    #[inline]
    fn cell(&self, row: u32, byte: u8) -> usize {
        row as usize + usize::from(self.columns[usize::from(byte)])
    }

    #[cold]
    fn fill(&mut self, row: u32, byte: u8) -> u32 {
        self.moves_so_far += 1;
        let cursor = self.cursors[row as usize / self.width - 1];
        let (target, verdict) = if byte == b'\n' {
            (0, self.end_line(cursor) as u32)
        } else {
            let room = self.moves.len() < MOST_MOVES;
            let target = self.advance(cursor, byte).filter(|target| room || self.cursors.contains(target));
            (self.cursors.insert_full(target.unwrap_or(Cursor::After(LineVerdict::Unusual))).0, 0)
        };
        self.moves.resize((self.cursors.len() + 1) * self.width, UNKNOWN);
        let cell = self.cell(row, byte);
        self.moves[cell] = (((target + 1) * self.width) as u32) << VERDICT_BITS | verdict;
        self.moves[cell]
    }

    /// The cursor at the start of a column, up to the word's.
    fn column(&self, column: usize) -> Cursor {
        if self.lines.is_some_and(|lines| column == lines.word_column) {
            Cursor::Word(Prefix { lexed: LexerState::START, state: self.scanner.start(), doubtful: false })
        } else {
            Cursor::Before(column)
        }
    }

    /// The cursor after a byte that is no line ending, or `None` if the line is unusual.
    fn advance(&mut self, cursor: Cursor, byte: u8) -> Option<Cursor> {
        let LineShape { dialect, is_plain_list, .. } = self.lines?;
        match cursor {
            Cursor::After(_) => Some(cursor),
            _ if byte == b'"' && dialect.quotes => None,
            // It may start a comment.
            Cursor::Before(0) if byte == b'#' => None,
            Cursor::Before(column) => Some(if byte == dialect.separator { self.column(column + 1) } else { cursor }),
            Cursor::Word(_) if byte == dialect.separator => {
                (!is_plain_list).then(|| Cursor::After(self.end_line(cursor)))
            }
            Cursor::Word(prefix) if prefix.lexed == LexerState::START && byte == b'#' => None,
            Cursor::Word(_) if self.columns[usize::from(byte)] == 0 => None,
            Cursor::Word(prefix) => {
                let prefix = self.read(prefix, byte)?;
                Some(Cursor::Word(Prefix {
                    doubtful: prefix.doubtful && !self.lexer.is_spaced(prefix.lexed),
                    ..prefix
                }))
            }
        }
    }

    fn read(&mut self, prefix: Prefix, byte: u8) -> Option<Prefix> {
        let (lexed, symbol) = self.lexer.step(prefix.lexed, byte);
        let prefix = (lexed != LexerState::STUCK).then_some(Prefix { lexed, ..prefix })?;
        let Some(symbol) = symbol.and_then(|symbol| self.spelling.kept(symbol)) else { return Some(prefix) };
        let doubtful = prefix.doubtful || self.doubts && self.spelling.alphabet.splits(symbol);
        Some(Prefix { lexed, state: self.scanner.step(prefix.state, symbol)?, doubtful })
    }

    fn end_line(&mut self, cursor: Cursor) -> LineVerdict {
        let prefix = match cursor {
            Cursor::After(verdict) => return verdict,
            Cursor::Word(prefix) if prefix.lexed != LexerState::START => prefix,
            _ => return LineVerdict::Unusual,
        };
        match (0..2).try_fold(prefix, |prefix, _| self.read(prefix, b' ')) {
            Some(whole) if whole.doubtful && !self.lexer.is_spaced(prefix.lexed) => LineVerdict::Unusual,
            Some(whole) if self.scanner.is_accepting(whole.state) != self.invert => LineVerdict::Selected,
            Some(_) => LineVerdict::Passed,
            None => LineVerdict::Unusual,
        }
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
