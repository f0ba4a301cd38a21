//! Loading lists of words and of pairs.

use super::blocks::Block;
use super::count::read_count;
use super::faults::Faults;
use super::labels::Labels;
use super::layout::{self, Purpose};
use super::rows::Row;
use super::spelling::Spelling;
use super::word_reader::WordReader;
use super::{DataOptions, Source, pipeline};
use crate::alphabet::{Alphabet, Corpus, CorpusBuilder, CorpusPart, Count, Entry, Origin, Symbol};
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// Reads a word a line, a table's word column, or FASTA.
pub fn read_words(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    let spelling = Spelling::new(alphabet, &options.ignore, true)?;
    load(&source.into(), &spelling, Purpose::Words(&spelling), options, watch).map_err(|error| options.advised(error))
}

/// Reads a table's input and output columns.
pub fn read_pairs(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    let spelling = Spelling::new(alphabet, &options.ignore, false)?;
    load(&source.into(), &spelling, Purpose::Pairs(&spelling), options, watch).map_err(|error| options.advised(error))
}

fn load(
    source: &Source,
    spelling: &Spelling,
    purpose: Purpose,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    let (layout, blocks) = layout::open(source, purpose, options, watch)?;
    let (alphabet, paired) = (&spelling.alphabet, layout.output.is_some());
    let reader = || WordReader::new(&layout, spelling, options, watch);
    let start = || Batch {
        reader: reader(),
        symbols: Vec::new(),
        part: CorpusPart::new(alphabet, paired),
        labels: Labels::default(),
    };
    let work = |batch: &mut Batch, block: &Block| layout.each_row(block, 0..block.bytes.len(), |row| batch.read(row));
    let (mut corpus, mut faults, mut labels) =
        (CorpusBuilder::new(alphabet, paired), Faults::default(), Labels::default());
    let take = |batch: &mut Batch| {
        batch.reader.hand_over(&mut faults);
        labels.append(std::mem::take(&mut batch.labels));
        corpus.append(&mut batch.part);
        Ok(())
    };
    let outcome = pipeline::run(blocks, &layout, || watch.check(), start, work, take);
    reader().settle(outcome, &faults, &source.name())?;
    labels.settle(options, &source.name(), watch)?;
    Ok(corpus.build())
}

/// Adds the way out of a column of counts that the user did not ask for.
#[cold]
fn unasked(error: Error, options: &DataOptions) -> Error {
    if options.counts.is_some() {
        return error;
    }
    let help = format!("{}\nor count each line once with `counts = false`", error.help().unwrap_or_default());
    error.with_help(help)
}

/// What one thread has read from one block.
struct Batch<'a> {
    reader: WordReader<'a>,
    symbols: Vec<Symbol>,
    part: CorpusPart,
    labels: Labels,
}

impl Batch<'_> {
    #[inline]
    fn read(&mut self, row: &Row) -> Result<()> {
        self.symbols.clear();
        let Some(reading) = self.reader.read(row, &mut self.symbols)? else { return Ok(()) };
        let (layout, options) = (self.reader.layout, self.reader.options);
        let count = match layout.counts {
            Some(column) => read_count(row.get(column), layout.dialect.separator)
                .map_err(|error| unasked(error, options).at(row.place(column)))?,
            None => Count::ONE,
        };
        let labelled_bad =
            layout.label.is_some_and(|column| self.labels.read(row, column, layout.negative, &options.bad));
        let (word, output) = self.symbols.split_at(reading.word_length);
        let origin = Some(Origin { file: &row.block.file, line: row.block.lines_before + row.lines_before + 1 });
        self.part.push(Entry { word, output, count, ill_formed: reading.starred || labelled_bad, origin });
        Ok(())
    }
}
