//! The lean way through a block: a [`LineCutter`] cuts all its lines at once, and only unusual ones become rows.

use super::line_cutter::{LINE_START, LineCutter, LineEnd, Step};
use crate::alphabet::{Symbol, is_spaced, range_in};
use crate::files::bytes::Block;
use crate::files::schema::{Schema, Spelling};
use crate::{Place, Result, Watch};
use std::ops::Range;

/// This many bytes are cut at a time, so that their symbols stay in the nearest cache.
const BATCH_BYTES: usize = 2048;

/// A [`Step`] in a form that can be written down without a branch.
#[derive(Clone, Copy, Default)]
struct FlatStep {
    symbol: u16,
    has_symbol: bool,
    end: Option<LineEnd>,
}

impl FlatStep {
    fn new(Step { symbol, end }: Step) -> Self {
        Self { symbol: symbol.map_or(0, |symbol| symbol.0), has_symbol: symbol.is_some(), end }
    }
}

/// Where in its batch a line ends.
#[derive(Clone, Copy, Default)]
struct Ending {
    byte: u16,
    symbols: u16,
    end: Option<LineEnd>,
}

/// The word of an ordinary line.
pub(super) struct LineWord<'a> {
    /// Its cell.
    pub text: &'a str,
    pub symbols: &'a [Symbol],
    end: LineEnd,
}

impl LineWord<'_> {
    #[inline]
    pub fn is_spaced(&self) -> bool {
        self.end == LineEnd::Spaced && is_spaced(self.text)
    }

    #[cold]
    pub fn place_in(&self, block: &Block) -> Place {
        block.place(range_in(block.text().unwrap_or(self.text), self.text))
    }
}

/// A part of a block.
pub(super) enum Lines<'a> {
    Ordinary(LineWord<'a>),
    /// The bytes of lines that must be read as rows.
    Unusual(Range<usize>),
}

/// One thread's cutter, if it can be of use for the file.
pub(super) struct LineWords<'a>(Option<LineCutter<'a, FlatStep>>);

impl<'a> LineWords<'a> {
    pub fn new(schema: &Schema, spelling: &'a Spelling) -> Self {
        Self(LineCutter::new(schema, spelling).filter(|_| schema.has_only_words()))
    }

    /// Calls `visit` on the parts of a block in order, each with the number of the block's lines before it.
    #[inline]
    pub fn each(
        &mut self,
        block: &Block,
        watch: &Watch,
        mut visit: impl FnMut(Lines<'_>, usize) -> Result<()>,
    ) -> Result<()> {
        // The bytes and lines that have been visited, and those that have been cut.
        let (mut visited, mut lines_visited, mut cut, mut lines_cut) = (0, 0, 0, 0);
        if let Some(cutter) = &mut self.0
            && cutter.prepare_for(block, watch)
            && let Ok(text) = block.text()
        {
            let (mut symbols, mut endings) = ([Symbol(0); BATCH_BYTES], [Ending::default(); BATCH_BYTES]);
            loop {
                watch.check()?;
                let batch = cut..text.len().min(cut + BATCH_BYTES);
                let line_count = cut_lines(cutter, &block.bytes[batch.clone()], &mut symbols, &mut endings);
                // A line longer than a batch leaves the rest of the block to be read as rows.
                if line_count == 0 {
                    break;
                }
                let mut first_symbol = 0;
                for ending in &endings[..line_count] {
                    let line = cut..batch.start + usize::from(ending.byte);
                    let symbols = &symbols[first_symbol..usize::from(ending.symbols)];
                    (cut, lines_cut, first_symbol) = (line.end + 1, lines_cut + 1, usize::from(ending.symbols));
                    let Some(end) = ending.end.filter(|&end| end != LineEnd::Unusual) else { continue };
                    if visited < line.start {
                        visit(Lines::Unusual(visited..line.start), lines_visited)?;
                    }
                    visit(
                        Lines::Ordinary(LineWord { text: cutter.cell_of(&text[line]), symbols, end }),
                        lines_cut - 1,
                    )?;
                    (visited, lines_visited) = (cut, lines_cut);
                }
            }
        }
        visit(Lines::Unusual(visited..block.bytes.len()), lines_visited)
    }
}

/// Cuts a batch, and gives the number of lines that end in it.
#[inline(never)]
fn cut_lines(
    cutter: &mut LineCutter<'_, FlatStep>,
    bytes: &[u8],
    symbols: &mut [Symbol; BATCH_BYTES],
    endings: &mut [Ending; BATCH_BYTES],
) -> usize {
    let (mut row, mut symbol_count, mut line_count) = (LINE_START, 0, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        let found = cutter.next(row, byte, FlatStep::new);
        row = found.row;
        // Writing always, and moving on only after a real symbol or ending, needs no branch.
        symbols[symbol_count] = Symbol(found.step.symbol);
        symbol_count += usize::from(found.step.has_symbol);
        endings[line_count] = Ending { byte: at as u16, symbols: symbol_count as u16, end: found.step.end };
        line_count += usize::from(found.step.end.is_some());
    }
    line_count
}
