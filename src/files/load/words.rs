//! Loading lists of words and of pairs.

use super::labels::LabelsMet;
use super::line_words::{LineWords, Lines};
use super::strays::StraySymbols;
use super::word_reader::{CutWord, WordReader};
use crate::alphabet::{Alphabet, Corpus, CorpusBuilder, CorpusPart, Entry, Origin};
use crate::files::bytes::{Block, Source, work_in_order};
use crate::files::options::DataOptions;
use crate::files::rows::Row;
use crate::files::schema::{Purpose, Request, Spelling, open_list};
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// Reads a word a line, a table's word column, or FASTA.
pub fn read_words(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    load(&source.into(), alphabet, Purpose::Words, options, watch).map_err(|error| options.advised(error))
}

/// Reads a table's input and output columns.
pub fn read_pairs(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    load(&source.into(), alphabet, Purpose::Pairs, options, watch).map_err(|error| options.advised(error))
}

fn load(
    source: &Source,
    alphabet: &Arc<Alphabet>,
    purpose: Purpose,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Corpus> {
    let spelling = Spelling::new(alphabet, options, purpose == Purpose::Words)?;
    let (schema, blocks) = open_list(&Request { source, purpose, options, spelling: Some(&spelling) }, watch)?;
    let is_paired = schema.output.is_some();
    let mut corpus = CorpusBuilder::new(alphabet, is_paired);
    let mut strays = StraySymbols::default();
    let mut labels = LabelsMet::default();

    let reader = || WordReader::new(&schema, &spelling, options, watch);
    let start = || {
        let part = CorpusPart::new(alphabet, is_paired);
        (LineWords::new(&schema, &spelling), BlockLoader { reader: reader(), part, labels: LabelsMet::default() })
    };
    let work = |(lines, loader): &mut (LineWords, BlockLoader), block: &Block| {
        lines.each(block, watch, |lines, lines_before| match lines {
            Lines::Ordinary(word) => {
                let origin = Origin { file: &block.file, line: block.lines_before + lines_before + 1 };
                loader.part.push(Entry { origin: Some(origin), ..Entry::word(word.symbols) });
                Ok(())
            }
            Lines::Unusual(part) => schema.each_row(block, part, |row| loader.read(row, lines_before + row.line())),
        })
    };
    let take = |(_, loader): &mut (LineWords, BlockLoader)| {
        loader.reader.hand_over(&mut strays);
        labels.append(std::mem::take(&mut loader.labels));
        corpus.append(&mut loader.part);
        Ok(())
    };
    let status = work_in_order(blocks, |bytes| schema.format.whole_rows(bytes), || watch.check(), start, work, take);
    reader().finish_file(status, &strays, &source.name())?;
    labels.check(options, &source.name(), watch)?;
    Ok(corpus.build())
}

/// What one thread has read from one block.
struct BlockLoader<'a> {
    reader: WordReader<'a>,
    part: CorpusPart,
    labels: LabelsMet,
}

impl BlockLoader<'_> {
    #[inline]
    fn read(&mut self, row: &Row, line: usize) -> Result<()> {
        if !self.reader.read(row)? {
            return Ok(());
        }
        let reader = &self.reader;
        let (schema, options) = (reader.schema, reader.options);
        let count = schema.count(row).map_err(|error| with_way_past_counts(error, options))?;
        let is_labelled_bad = schema
            .label
            .is_some_and(|label| self.labels.read(row, label.in_row(row), schema.label_is_negative, &options.bad));
        let origin = Some(Origin { file: &row.block.file, line });
        let mut add = |word: &CutWord, output: Option<&CutWord>| {
            let ill_formed = word.starred || is_labelled_bad;
            let output = output.map_or(&[][..], |output| reader.symbols(output));
            self.part.push(Entry { word: reader.symbols(word), output, count, ill_formed, origin });
        };
        // Variants pair with the one word on the other side, and the words of a phrase pair off in order.
        let is_phrase = reader.spelling.notation.spaces_separate_words;
        match (reader.words(), reader.outputs()) {
            (words, []) => words.iter().for_each(|word| add(word, None)),
            ([input], outputs) if !is_phrase => {
                outputs.iter().for_each(|output| add(input, Some(output)));
            }
            (inputs, [output]) if !is_phrase => {
                inputs.iter().for_each(|input| add(input, Some(output)));
            }
            (inputs, outputs) if is_phrase && inputs.len() == outputs.len() => {
                inputs.iter().zip(outputs).for_each(|(input, output)| add(input, Some(output)));
            }
            _ => {
                return Err(Error::new("it is unclear which of this row's inputs goes with which output")
                    .with_help("give each pair a row of its own")
                    .at(row.place(schema.word.in_row(row))));
            }
        }
        Ok(())
    }
}

/// Adds the way past a column of counts that the user did not ask for.
#[cold]
fn with_way_past_counts(error: Error, options: &DataOptions) -> Error {
    if options.counts.is_some() {
        return error;
    }
    let help = format!("{}\nor count each line once with `counts = false`", error.help().unwrap_or_default());
    error.with_help(help)
}
