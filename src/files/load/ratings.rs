//! Loading words with their ratings.

use super::strays::StraySymbols;
use super::word_reader::WordReader;
use crate::alphabet::{Alphabet, Symbol};
use crate::files::bytes::{Block, Source, work_in_order};
use crate::files::options::DataOptions;
use crate::files::rows::Row;
use crate::files::schema::{Purpose, Request, Spelling, open_list};
use crate::weighted::{RatingSums, Ratings};
use crate::{Result, Watch};
use std::sync::Arc;

/// Reads a table's word and rating columns. A word that is rated several times gets its mean.
pub fn read_ratings(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Ratings> {
    let source = &source.into();
    let spelling = Spelling::new(alphabet, options, true)?;
    let request = Request { source, purpose: Purpose::Ratings, options, spelling: Some(&spelling) };
    let (schema, blocks) = open_list(&request, watch)?;
    let mut sums = RatingSums::default();
    let mut strays = StraySymbols::default();

    let reader = || WordReader::new(&schema, &spelling, options, watch);
    let start = || BlockRatings { reader: reader(), rated: Vec::new() };
    let work =
        |loader: &mut BlockRatings, block: &Block| schema.each_row(block, 0..block.bytes.len(), |row| loader.read(row));
    let take = |loader: &mut BlockRatings| {
        loader.reader.hand_over(&mut strays);
        loader.rated.drain(..).for_each(|(word, rating)| sums.add(word, rating));
        Ok(())
    };
    let status = work_in_order(blocks, |bytes| schema.format.whole_rows(bytes), || watch.check(), start, work, take);
    reader().finish_file(status, &strays, &source.name())?;
    sums.finish(alphabet, &source.name())
}

/// What one thread has read from one block.
struct BlockRatings<'a> {
    reader: WordReader<'a>,
    rated: Vec<(Vec<Symbol>, f64)>,
}

impl BlockRatings<'_> {
    fn read(&mut self, row: &Row) -> Result<()> {
        if !self.reader.read(row)? {
            return Ok(());
        }
        let reader = &self.reader;
        let rating = reader.schema.rating(row)?;
        self.rated.extend(reader.words().iter().map(|word| (reader.symbols(word).to_vec(), rating)));
        Ok(())
    }
}
