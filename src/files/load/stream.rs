//! Streaming words through a job, in constant memory and on every core, with the output in order.

use super::line_filter::{LineFilter, LineVerdict};
use super::line_words::{LineWords, Lines};
use super::strays::StraySymbols;
use super::word_reader::{CutWord, WordReader};
use crate::alphabet::{Alphabet, Symbol, is_spaced};
use crate::files::bytes::{Block, Source, work_in_order};
use crate::files::options::DataOptions;
use crate::files::rows::Row;
use crate::files::schema::{Purpose, Request, Schema, Spelling, open_list};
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
    let spelling = Spelling::new(alphabet, options, true)?;
    let start = |schema: &Schema| (start(), LineWords::new(schema, &spelling));
    let work = |(state, lines): &mut (S, LineWords), streamer: &mut BlockStreamer, block: &Block| {
        // A word that fails leaves no part of its output.
        let mut write = |word: &StreamedWord, output: &mut Vec<u8>| {
            let written = output.len();
            each(state, word, output).inspect_err(|_| output.truncate(written))
        };
        lines.each(block, watch, |lines, _| match lines {
            Lines::Ordinary(_) if streamer.reader.has_failed() => Ok(()),
            Lines::Ordinary(word) => {
                let streamed = StreamedWord { text: word.text, symbols: word.symbols, spaced: word.is_spaced() };
                write(&streamed, &mut streamer.output).map_err(|error| error.at(word.place_in(block)))
            }
            Lines::Unusual(part) => streamer.read(block, part, |row, reader, output| {
                let written = reader.words().iter().try_for_each(|word| write(&streamed(row, reader, word), output));
                written.map_err(|error| error.at(row.place(reader.schema.word.in_row(row))))
            }),
        })
    };
    Stream { source: source.into(), spelling: &spelling, options, watch }.run(out, start, work).map(drop)
}

#[inline]
fn streamed<'a>(row: &'a Row, reader: &'a WordReader, word: &'a CutWord) -> StreamedWord<'a> {
    let symbols = reader.symbols(word);
    if reader.schema.format.is_fasta() {
        return StreamedWord { text: row.fasta_name(), symbols, spaced: false };
    }
    let text = word.own_text.as_deref().unwrap_or(row.get(reader.schema.word.in_row(row)));
    StreamedWord { text, symbols, spaced: is_spaced(reader.spelling.notation.bare(text).0) }
}

/// Writes the lines whose words the matcher accepts, and gives their number.
pub fn filter_words(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    matcher: &Matcher,
    selection: Selection,
    options: &DataOptions,
    out: &mut (dyn Write + Send),
    watch: &Watch,
) -> Result<u64> {
    let spelling = Spelling::new(alphabet, options, true)?;
    let start = |schema: &Schema| LineFilter::new(matcher, &spelling, schema, selection.invert);
    let work = |filter: &mut LineFilter, streamer: &mut BlockStreamer, block: &Block| {
        streamer.filter(block, filter, selection)
    };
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
        start: impl Fn(&Schema) -> S + Sync,
        work: impl Fn(&mut S, &mut BlockStreamer, &Block) -> Result<()> + Sync,
    ) -> Result<u64> {
        let Self { source, spelling, options, watch } = self;
        let request = Request { source: &source, purpose: Purpose::Stream, options, spelling: Some(spelling) };
        let (schema, blocks) = open_list(&request, watch).map_err(|error| options.advised(error))?;
        let (is_pipe, first_fault) = (blocks.is_pipe(), OnceLock::new());
        let now = || source.storage().host().now();
        let go_on = || match first_fault.get() {
            Some(&time) if is_pipe && now() - time > PIPE_GRACE => Err(Error::of_kind(ErrorKind::Cancelled, "")),
            _ => watch.check(),
        };
        let (mut strays, mut selected) = (StraySymbols::default(), 0);
        let take = |(_, streamer): &mut (S, BlockStreamer)| {
            if first_fault.get().is_none() && !streamer.output.is_empty() {
                out.write_all(&streamer.output).and_then(|()| out.flush())?;
            }
            if streamer.reader.has_failed() {
                first_fault.get_or_init(now);
            }
            streamer.output.clear();
            streamer.reader.hand_over(&mut strays);
            selected += std::mem::take(&mut streamer.selected);
            Ok(())
        };
        let reader = || WordReader::new(&schema, spelling, options, watch);
        let start = || (start(&schema), BlockStreamer { reader: reader(), output: Vec::new(), selected: 0 });
        let work = |(state, streamer): &mut (S, BlockStreamer), block: &Block| work(state, streamer, block);
        let status = work_in_order(blocks, |bytes| schema.format.whole_rows(bytes), go_on, start, work, take);
        reader().finish_file(status, &strays, &source.name()).map_err(|error| options.advised(error))?;
        Ok(selected)
    }
}

/// One thread's work on one block.
struct BlockStreamer<'a> {
    reader: WordReader<'a>,
    output: Vec<u8>,
    selected: u64,
}

impl BlockStreamer<'_> {
    /// Visits the rows in a part of a block, up to the first with a stray symbol.
    #[inline]
    fn read(
        &mut self,
        block: &Block,
        part: Range<usize>,
        mut visit: impl FnMut(&Row, &WordReader, &mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (schema, watch) = (self.reader.schema, self.reader.watch);
        schema.each_row(block, part, |row| {
            watch.check()?;
            if !self.reader.read(row)? || self.reader.has_failed() {
                return Ok(());
            }
            visit(row, &self.reader, &mut self.output)
        })
    }

    /// The line filter judges the ordinary lines; the others are read as `words` reads them.
    fn filter(&mut self, block: &Block, filter: &mut LineFilter, selection: Selection) -> Result<()> {
        if selection.json && !selection.count_only || !filter.judge(block, self.reader.watch)? {
            return self.filter_exactly(block, 0..block.bytes.len(), filter, selection);
        }
        self.selected += filter.count(LineVerdict::Selected);
        let mut at = 0;
        while let Some((lines, verdict)) = filter.next_lines(block, at, !selection.count_only) {
            at = lines.end;
            match verdict {
                LineVerdict::Selected if self.reader.has_failed() => {}
                LineVerdict::Selected => block.copy_lines(lines, &mut self.output),
                _ => self.filter_exactly(block, lines, filter, selection)?,
            }
        }
        Ok(())
    }

    fn filter_exactly(
        &mut self,
        block: &Block,
        part: Range<usize>,
        filter: &mut LineFilter,
        selection: Selection,
    ) -> Result<()> {
        let mut selected = 0;
        self.read(block, part, |row, reader, output| {
            if !filter.selects(reader.words().iter().map(|word| reader.symbols(word))) {
                return Ok(());
            }
            selected += 1;
            let bytes = row.bytes_in_block();
            match selection {
                Selection { count_only: true, .. } => {}
                Selection { json: false, .. } => block.copy_lines(bytes.start..bytes.end + 1, output),
                Selection { json: true, .. } => {
                    let schema = reader.schema;
                    let word =
                        if schema.format.is_fasta() { row.fasta_name() } else { row.get(schema.word.in_row(row)) };
                    let (file, text) = (&*block.file, String::from_utf8_lossy(&block.bytes[bytes]));
                    let line = json!({ "kind": "line", "file": file, "line": row.line(), "word": word, "text": text });
                    writeln!(output, "{line}")?;
                }
            }
            Ok(())
        })?;
        self.selected += selected;
        Ok(())
    }
}
