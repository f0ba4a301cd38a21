//! Finding the symbols of a word list that has no alphabet yet.

use super::list_style::{ListStyle, SymbolKind};
use super::symbol_finder::{SymbolFinder, Unreadable};
use crate::alphabet::{Alphabet, AlphabetBuilder, identified, is_invisible};
use crate::files::bytes::{Block, Source};
use crate::files::options::{DataOptions, TableOptions};
use crate::files::rows::{self, Row, is_text};
use crate::files::schema::{Notation, Purpose, Request, Schema, open_list};
use crate::files::table::{CORNER, read_table};
use crate::phrase::{counted, listed};
use crate::{Error, Result, Watch};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

/// How many distinct unreadable texts an error lists.
const MOST_LISTED: usize = 20;

/// The symbols of a file's words, in the order met: the pieces between spaces or, in words written without spaces,
/// each letter with its diacritics.
pub fn read_symbols(source: impl Into<Source>, options: &DataOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    find_symbols(&source.into(), options, SymbolKind::Any, watch)
}

/// The symbols of an inventory, where `tʃ` on a line of its own is one, or else those of a word list.
/// Each is IPA or among `extra`.
pub fn read_ipa_symbols(
    source: impl Into<Source>,
    options: &DataOptions,
    extra: &[String],
    watch: &Watch,
) -> Result<Vec<String>> {
    let (source, kind) = (source.into(), SymbolKind::Ipa { extra });
    if let Some(inventory) = read_inventory(&source, options, kind, watch)? {
        return Ok(inventory);
    }
    let found = find_symbols(&source, options, kind, watch)?;
    Ok(found.symbols().iter().map(|&symbol| found.spelling(symbol).to_owned()).collect())
}

/// The symbols of a text that has nothing else but commas and white space, however they are laid out.
/// A pipe cannot be read twice.
fn read_inventory(
    source: &Source,
    options: &DataOptions,
    kind: SymbolKind,
    watch: &Watch,
) -> Result<Option<Vec<String>>> {
    let names_part = options.column.is_some() || options.header.is_some() || !options.conditions.is_empty();
    if names_part || !options.ignore.is_empty() || options.spaces.is_some() || !is_text(source) || !source.is_file() {
        return Ok(None);
    }
    let whole = source.open_text(options.encoding)?.whole(watch)?;
    let pieces = whole.text()?.split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut inventory = IndexSet::new();
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        if inventory.insert(piece) && !kind.could_be_one(piece) {
            return Ok(None);
        }
    }
    Ok((!inventory.is_empty()).then(|| inventory.into_iter().map(str::to_owned).collect()))
}

fn find_symbols(source: &Source, options: &DataOptions, kind: SymbolKind, watch: &Watch) -> Result<Arc<Alphabet>> {
    if is_saved_alphabet(source, options, watch)? {
        let table = read_table(source.clone(), &TableOptions::default(), watch)?;
        return Alphabet::plain(table.symbols().iter().map(|&symbol| table.spelling(symbol)));
    }
    let purpose = if matches!(kind, SymbolKind::Any) { Purpose::Symbols } else { Purpose::Ipa };
    let request = Request { source, purpose, options, spelling: None };
    let (schema, blocks) = open_list(&request, watch)?;
    let notation = Notation::new(options, |letter| kind.is_declared(letter, options));
    let list = WordList { schema, block: blocks.whole(watch)?, notation, watch };

    let mut style = ListStyle::new(kind);
    list.each_row(|row| list.each_word(row, |word, _| style.add(word)))?;
    list.schema.expect_matching_rows()?;
    let mut finder = SymbolFinder::new(request, kind, style, list.schema.format.is_fasta());
    let mut unreadable = UnreadableRows::default();
    list.each_row(|row| {
        let mut fault = None;
        list.each_word(row, |word, column| {
            if fault.is_none() {
                fault = finder.read_word(word).err().map(|fault| (fault, column));
            }
        });
        finder.end_row(fault.is_none());
        if let Some((fault, column)) = fault {
            unreadable.add(fault, row, column);
        }
    })?;
    unreadable.report(&request, watch)?;

    let mut builder = AlphabetBuilder::default();
    finder.symbols().try_for_each(|symbol| builder.symbol(&symbol, Vec::new()))?;
    let alphabet = builder.build();
    if alphabet.is_empty() {
        return Err(Error::new(format!("{} has no words to take symbols from", source.name())));
    }
    note_invisible(&alphabet, &source.name(), watch);
    Ok(alphabet)
}

/// A whole file, which is gone through twice: for its style, and then for its symbols.
struct WordList<'a> {
    schema: Schema,
    block: Block,
    notation: Notation,
    watch: &'a Watch,
}

impl WordList<'_> {
    fn each_row(&self, mut visit: impl FnMut(&Row)) -> Result<()> {
        self.schema.each_row(&self.block, 0..self.block.bytes.len(), |row| {
            visit(row);
            self.watch.check()
        })
    }

    /// Visits each word with its column. A line of FASTA counts as a word, in capitals.
    fn each_word(&self, row: &Row, mut visit: impl FnMut(&str, usize)) {
        if self.schema.format.is_fasta() {
            return row.entries().for_each(|(column, line)| visit(&line.to_ascii_uppercase(), column));
        }
        for position in [self.schema.word].into_iter().chain(self.schema.output) {
            let column = position.in_row(row);
            self.notation.each_word(row.get(column), |word| visit(&word.text, column));
        }
    }
}

/// The rows from which no symbols were taken.
#[derive(Default)]
struct UnreadableRows {
    count: u64,
    first: Option<Error>,
    /// The texts that were at fault, each with the first line that has it.
    lines: IndexMap<String, usize>,
}

impl UnreadableRows {
    fn add(&mut self, Unreadable { text, error }: Unreadable, row: &Row, column: usize) {
        self.count += 1;
        self.first.get_or_insert_with(|| error.at(row.place(column)));
        self.lines.entry(text).or_insert(row.line());
    }

    /// An error, or a note if the rows were to be skipped.
    fn report(self, request: &Request, watch: &Watch) -> Result<()> {
        let Some(error) = self.first else { return Ok(()) };
        let rows = counted(self.count, "line");
        let texts = || self.lines.iter().map(|(text, line)| format!("`{text:.24}` (line {line})"));
        if request.options.skip_unknown {
            watch.note(&format!(
                "took no symbols from {rows} of {}, for {}",
                request.source.name(),
                listed(texts(), 8)
            ));
            return Ok(());
        }
        let mut help = error.help().unwrap_or_default().to_owned();
        if self.count > 1 {
            help += &format!("\n{rows} cannot be read, for {}", listed(texts(), MOST_LISTED));
        }
        help += &format!("\nto leave out such lines, write\n  {}", request.call_with(|it| it.skip_unknown = true));
        Err(error.with_help(help))
    }
}

/// Some scripts spell with joiners, so they are kept, but most come with pasted text.
fn note_invisible(alphabet: &Alphabet, file: &str, watch: &Watch) {
    let spellings = alphabet.symbols().iter().map(|&symbol| alphabet.spelling(symbol));
    let names = listed(spellings.filter(|symbol| symbol.contains(is_invisible)).map(identified), 8);
    if !names.is_empty() {
        watch.note(&format!("the symbols of {file} include {names}; if that is a slip, delete it from the file"));
    }
}

/// Whether a file has the one header under which `save` lists an alphabet. A pipe cannot be read twice.
fn is_saved_alphabet(source: &Source, options: &DataOptions, watch: &Watch) -> Result<bool> {
    if !source.is_file() || !is_text(source) && source.extension() != "json" || options.sheet.is_some() {
        return Ok(false);
    }
    let mut file = rows::open(source, None, options.encoding, "", watch)?;
    Ok(file.blocks.peek(1, false, watch)?.bytes.trim_ascii() == CORNER.as_bytes())
}
