//! Loading a table of paradigms.

use super::strays::StraySymbols;
use super::word_reader::WordReader;
use crate::alphabet::{Alphabet, Paradigm, Paradigms, Symbol};
use crate::files::bytes::Source;
use crate::files::options::DataOptions;
use crate::files::rows::{Row, is_missing};
use crate::files::schema::{ParadigmColumns, Purpose, Request, Spelling, open_paradigms};
use crate::{Error, Result, Watch};
use std::sync::Arc;

/// What tables have for a missing form, if it is no symbol.
const GAPS: [&str; 6] = ["-", "--", "---", "–", "—", "?"];

/// Reads a table whose header names the inflections, with a row for each stem.
pub fn read_paradigms(
    source: impl Into<Source>,
    alphabet: &Arc<Alphabet>,
    options: &DataOptions,
    watch: &Watch,
) -> Result<Paradigms> {
    let source = &source.into();
    let spelling = Spelling::new(alphabet, options, false)?;
    let request = Request { source, purpose: Purpose::Pairs, options, spelling: Some(&spelling) };
    let (schema, columns, blocks) = open_paradigms(&request, watch)?;
    let block = blocks.whole(watch)?;

    let mut reader = WordReader::new(&schema, &spelling, options, watch);
    let mut rows = Vec::new();
    let status = schema.each_row(&block, 0..block.bytes.len(), |row| {
        watch.check()?;
        rows.push(paradigm(row, &columns, &mut reader)?);
        Ok(())
    });
    let mut strays = StraySymbols::default();
    reader.hand_over(&mut strays);
    reader.finish_file(status, &strays, &source.name())?;
    let inflections = columns.inflections.into_iter().map(|(_, name)| name).collect();
    Ok(Paradigms { alphabet: alphabet.clone(), inflections, rows })
}

fn paradigm(row: &Row, columns: &ParadigmColumns, reader: &mut WordReader) -> Result<Paradigm> {
    if let Some((column, _)) = row.entries().find(|(column, _)| !columns.named.contains(column)) {
        let help = "name its inflection in the header, or head the column `gloss` or `notes`";
        return Err(Error::new("this cell has no header").with_help(help).at(row.place(column)));
    }
    let gloss = columns.gloss.map(|column| row.get(column).to_owned()).filter(|gloss| !gloss.is_empty());
    let forms = columns.inflections.iter().map(|&(column, _)| form(row, column, reader));
    Ok(Paradigm { gloss, forms: forms.collect::<Result<_>>()? })
}

/// A cell with a stray symbol counts as missing. The reader refuses the file for it at the end, unless told to skip.
fn form(row: &Row, column: usize, reader: &mut WordReader) -> Result<Option<Vec<Symbol>>> {
    let cell = row.get(column);
    let is_gap = (is_missing(cell) || GAPS.contains(&cell)) && !reader.spelling.cut_into(cell, &mut Vec::new());
    if cell.is_empty() || is_gap || !reader.read_alone(row, column)? {
        return Ok(None);
    }
    match reader.words() {
        [word] => Ok(Some(reader.symbols(word).to_vec())),
        _ => Err(Error::new("this cell has several forms")
            .with_help("give each variant a row of its own")
            .at(row.place(column))),
    }
}
