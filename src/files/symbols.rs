//! Finding the symbols of a word list that has no alphabet yet.

use super::layout::{self, Purpose};
use super::spelling::between_edges;
use super::table::CORNER;
use super::{DataOptions, Source, TableOptions, read_table, read_text};
use crate::alphabet::{
    Alphabet, AlphabetBuilder, canonical, composed, identified, is_invisible, is_ipa, segments, typed_segments,
};
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Among words without spaces, longer pieces than this are the words of a phrase.
const LONGEST_USUAL: usize = 3;

/// The symbols of a file's words, in first-seen order: the pieces between spaces or, in words
/// written without spaces, each letter with its diacritics.
pub fn read_symbols(source: impl Into<Source>, options: &DataOptions, watch: &Watch) -> Result<Arc<Alphabet>> {
    find_symbols(source.into(), options, |_| false, false, watch)
}

/// If every piece of a file `is_symbol`, the file is an inventory and no piece is cut.
/// `in_ipa`, a colon or apostrophe may be a diacritic.
fn find_symbols(
    source: Source,
    options: &DataOptions,
    is_symbol: impl Fn(&str) -> bool,
    in_ipa: bool,
    watch: &Watch,
) -> Result<Arc<Alphabet>> {
    if is_saved_alphabet(&source, options, watch)? {
        let table = read_table(source, &TableOptions::default(), watch)?;
        return Alphabet::plain(table.symbols().iter().map(|&symbol| table.spelling(symbol)));
    }
    let (layout, blocks) = layout::open(&source, Purpose::Symbols, options, watch)?;
    let block = blocks.whole(watch)?;
    let each_word = |visit: &mut dyn FnMut(&str) -> Result<()>| {
        layout.each_row(&block, 0..block.bytes.len(), |row| {
            watch.check()?;
            let mut words = layout
                .word_cells(row)
                .map(|cell| cell.strip_prefix('*').filter(|rest| !rest.is_empty()).unwrap_or(cell));
            let visited = words.try_for_each(|word| match layout.fasta {
                true => visit(&word.to_ascii_uppercase()),
                false => visit(between_edges(word.trim_start()).trim()),
            });
            visited.map_err(|error| error.at(row.place(layout.word)))
        })
    };
    let (mut spacing, mut inventory) = (Spacing::default(), Some(FxHashSet::default()));
    each_word(&mut |word| {
        spacing.add(word);
        inventory
            .take_if(|known| word.split_whitespace().any(|piece| known.insert(piece.to_owned()) && !is_symbol(piece)));
        Ok(())
    })?;
    let longest = match inventory {
        _ if layout.fasta => 1,
        Some(_) => usize::MAX,
        None => spacing.longest_symbol(),
    };
    let mut found = Found { options, seen: FxHashSet::default(), builder: AlphabetBuilder::default() };
    each_word(&mut |word| {
        word.split_whitespace().try_for_each(|piece| match longest > 1 && segments(piece).nth(longest).is_none() {
            true => found.add(piece),
            false if in_ipa => typed_segments(piece).try_for_each(|segment| found.add(segment)),
            false => segments(piece).try_for_each(|segment| found.add(segment)),
        })
    })?;
    let alphabet = found.builder.build();
    if alphabet.is_empty() {
        return Err(Error::new(format!("{} has no words to take symbols from", block.file)));
    }
    note_invisible(&alphabet, &block.file, watch);
    Ok(alphabet)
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
    if !source.is_file() || options.sheet.is_some() {
        return Ok(false);
    }
    Ok(source.open(None, "", watch)?.peek(1, false, watch)?.bytes.trim_ascii() == CORNER.as_bytes())
}

/// The symbols of an inventory, where `tʃ` on a line of its own is one, or else those of a word list.
pub fn read_ipa_symbols(
    source: impl Into<Source>,
    options: &DataOptions,
    extra: &[String],
    watch: &Watch,
) -> Result<Vec<String>> {
    let source = source.into();
    let is_symbol = |piece: &str| is_ipa(piece) || extra.iter().any(|extra| extra == piece);
    let is_guided = options.column.is_some() || options.header.is_some() || !options.ignore.is_empty();
    let text = if source.is_converted() || is_guided { String::new() } else { read_text(source.clone())? };
    let pieces: IndexSet<&str> =
        text.split(|letter: char| letter.is_whitespace() || letter == ',').filter(|piece| !piece.is_empty()).collect();
    if !pieces.is_empty() && pieces.iter().all(|piece| is_symbol(piece)) {
        return Ok(pieces.into_iter().map(str::to_owned).collect());
    }
    let found = find_symbols(source, options, is_symbol, true, watch)?;
    Ok(found.symbols().iter().map(|&symbol| found.spelling(symbol).to_owned()).collect())
}

/// How a list uses spaces.
#[derive(Default)]
struct Spacing {
    words: usize,
    spaced: usize,
    /// The most letters in a piece between spaces.
    longest: usize,
}

impl Spacing {
    fn add(&mut self, word: &str) {
        self.words += 1;
        if word.contains(char::is_whitespace) {
            self.spaced += 1;
            let longer = word.split_whitespace().filter(|piece| piece.len() > self.longest);
            self.longest = longer.map(|piece| segments(piece).count()).fold(self.longest, usize::max);
        }
    }

    /// The most letters that a symbol has. A few spaces in a list are slips or phrases, and say nothing about symbols.
    fn longest_symbol(&self) -> usize {
        match self.spaced {
            spaced if spaced * 2 > self.words => self.longest.max(2),
            spaced if spaced * 10 > self.words && self.longest <= LONGEST_USUAL => self.longest,
            _ => 1,
        }
    }
}

struct Found<'a> {
    options: &'a DataOptions,
    seen: FxHashSet<String>,
    builder: AlphabetBuilder,
}

impl Found<'_> {
    fn add(&mut self, piece: &str) -> Result<()> {
        if self.seen.contains(piece) {
            return Ok(());
        }
        let strip = |text: String, ignored: &String| text.replace(canonical(ignored).as_ref(), "");
        let key = self.options.ignore.iter().fold(canonical(piece).into_owned(), strip);
        if !key.is_empty() && self.seen.insert(key.clone()) {
            self.builder.symbol(&composed(&key), Vec::new())?;
        }
        self.seen.insert(piece.to_owned());
        Ok(())
    }
}
