//! Streaming words through a job, in constant memory and on every core, with the output in order.

use super::blocks::Block;
use super::faults::Faults;
use super::layout::{self, Layout, Purpose};
use super::rows::Row;
use super::sieve::{Outcome, Sieve};
use super::spelling::Spelling;
use super::word_reader::WordReader;
use super::{DataOptions, Source, pipeline};
use crate::alphabet::{Alphabet, Symbol, is_spaced};
use crate::formula::Matcher;
use crate::{Error, ErrorKind, Result, Watch};
use serde_json::json;
use std::io::Write;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// After a stray symbol the rest is read to list the others, but a pipe may never end.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// A word of a stream.
pub struct StreamedWord<'a> {
    /// As the file has it; for FASTA, the record's name.
    pub text: &'a str,
    pub symbols: &'a [Symbol],
    /// Whether it is written with spaces between its symbols.
    pub spaced: bool,
}

/// Which lines [`filter_words`] selects, and whether it writes them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    /// Select the lines whose word does not satisfy the formula.
    pub invert: bool,
    pub count_only: bool,
    /// Write an object for each line.
    pub json: bool,
}

/// Calls `each` on every word of a source and writes what it appends, in the order of the file.
/// Each thread has a state of its own from `start`. An error of `each` gets the word's place.
pub fn stream_words<S>(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    out: &mut (dyn Write + Send),
    watch: &Watch,
    start: impl Fn() -> S + Sync,
    each: impl Fn(&mut S, &StreamedWord, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    let spelling = Spelling::new(alphabet, &options.ignore, true)?;
    let work = |state: &mut S, lane: &mut Lane, block: &Block| {
        let column = lane.reader.layout.word;
        lane.read(block, 0..block.bytes.len(), |row, word, output| {
            let written = output.len();
            each(state, word, output).map_err(|error| {
                output.truncate(written);
                error.at(row.place(column))
            })
        })
    };
    Stream { source: source.into(), spelling: &spelling, options, watch }.run(out, |_| start(), work).map(drop)
}

/// Writes the lines whose word the matcher accepts, and gives their number.
pub fn filter_words(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    matcher: &Matcher,
    selection: Selection,
    options: &DataOptions,
    out: &mut (dyn Write + Send),
    watch: &Watch,
) -> Result<u64> {
    let spelling = Spelling::new(alphabet, &options.ignore, true)?;
    let start = |layout: &Layout| Sieve::new(matcher.scanner(), &spelling, layout, selection.invert);
    let work = |sieve: &mut Sieve, lane: &mut Lane, block: &Block| lane.filter(block, sieve, selection);
    Stream { source: source.into(), spelling: &spelling, options, watch }.run(out, start, work)
}

struct Stream<'a> {
    source: Source,
    spelling: &'a Spelling,
    options: &'a DataOptions,
    watch: &'a Watch,
}

impl Stream<'_> {
    /// Gives the number of selected lines.
    fn run<S>(
        self,
        out: &mut (dyn Write + Send),
        start: impl Fn(&Layout) -> S + Sync,
        work: impl Fn(&mut S, &mut Lane, &Block) -> Result<()> + Sync,
    ) -> Result<u64> {
        let Self { source, spelling, options, watch } = self;
        let (layout, blocks) =
            layout::open(&source, Purpose::Stream(spelling), options, watch).map_err(|error| options.advised(error))?;
        let (is_pipe, first_fault) = (blocks.is_pipe(), OnceLock::new());
        let now = || source.storage().host().now();
        let go_on = || match first_fault.get() {
            Some(&time) if is_pipe && now() - time > PIPE_GRACE => Err(Error::of_kind(ErrorKind::Cancelled, "")),
            _ => watch.check(),
        };
        let (mut faults, mut selected) = (Faults::default(), 0);
        let take = |(_, lane): &mut (S, Lane)| {
            if first_fault.get().is_none() && !lane.output.is_empty() {
                out.write_all(&lane.output).and_then(|()| out.flush())?;
            }
            if lane.reader.has_failed() {
                first_fault.get_or_init(now);
            }
            lane.output.clear();
            lane.reader.hand_over(&mut faults);
            selected += std::mem::take(&mut lane.selected);
            Ok(())
        };
        let reader = || WordReader::new(&layout, spelling, options, watch);
        let start = || (start(&layout), Lane { reader: reader(), word: Vec::new(), output: Vec::new(), selected: 0 });
        let outcome =
            pipeline::run(blocks, &layout, go_on, start, |(state, lane), block| work(state, lane, block), take);
        reader().settle(outcome, &faults, &source.name()).map(|()| selected).map_err(|error| options.advised(error))
    }
}

/// One thread's work on one block.
struct Lane<'a> {
    reader: WordReader<'a>,
    word: Vec<Symbol>,
    output: Vec<u8>,
    selected: u64,
}

impl Lane<'_> {
    /// Visits the words in a part of a block, up to the first with a stray symbol.
    #[inline]
    fn read(
        &mut self,
        block: &Block,
        part: Range<usize>,
        mut visit: impl FnMut(&Row, &StreamedWord, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (layout, spelling, watch) = (self.reader.layout, self.reader.spelling, self.reader.watch);
        layout.each_row(block, part, |row| {
            watch.check()?;
            self.word.clear();
            if self.reader.read(row, &mut self.word)?.is_none() || self.reader.has_failed() {
                return Ok(());
            }
            let text = if layout.fasta { row.fasta_name() } else { row.get(layout.word) };
            let spaced = !layout.fasta && is_spaced(spelling.bare(text).0);
            visit(row, &StreamedWord { text, symbols: &self.word, spaced }, &mut self.output)
        })
    }

    /// The sieve judges the ordinary lines; the others are read as `words` reads them.
    fn filter(&mut self, block: &Block, sieve: &mut Sieve, selection: Selection) -> Result<()> {
        if selection.json && !selection.count_only || !sieve.judge(block, self.reader.watch)? {
            return self.filter_exactly(block, 0..block.bytes.len(), sieve, selection);
        }
        self.selected += sieve.count(Outcome::Selected);
        let mut at = 0;
        while let Some((lines, outcome)) = sieve.next_lines(block, at, !selection.count_only) {
            at = lines.end;
            match outcome {
                Outcome::Selected if self.reader.has_failed() => {}
                Outcome::Selected => block.copy_lines(lines, &mut self.output),
                _ => self.filter_exactly(block, lines, sieve, selection)?,
            }
        }
        Ok(())
    }

    fn filter_exactly(
        &mut self,
        block: &Block,
        part: Range<usize>,
        sieve: &mut Sieve,
        selection: Selection,
    ) -> Result<()> {
        let mut selected = 0;
        self.read(block, part, |row, word, output| {
            if sieve.selects(word.symbols) {
                selected += 1;
                let line = &block.bytes[row.bytes.clone()];
                match selection {
                    Selection { count_only: true, .. } => {}
                    Selection { json: false, .. } => block.copy_lines(row.bytes.start..row.bytes.end + 1, output),
                    Selection { json: true, .. } => {
                        let (file, text) = (&*block.file, String::from_utf8_lossy(line));
                        let number = block.lines_before + row.lines_before + 1;
                        writeln!(
                            output,
                            "{}",
                            json!({ "kind": "line", "file": file, "line": number, "word": word.text, "text": text })
                        )?;
                    }
                }
            }
            Ok(())
        })?;
        self.selected += selected;
        Ok(())
    }
}
