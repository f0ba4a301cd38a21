//! Cutting the words of rows into symbols, and keeping account of those that do not cut.

use super::strays::StraySymbols;
use crate::alphabet::{Lexer, Symbol, range_in};
use crate::files::options::DataOptions;
use crate::files::rows::{Row, spoiled_cell};
use crate::files::schema::{Schema, Spelling, WrittenWord};
use crate::{Error, Result, Watch};
use std::borrow::Cow;
use std::ops::Range;

/// A small buffer may share a cache line with what other threads read, and then each write to it stalls them.
const LEAST_BUFFER: usize = 4096;

/// A word of the row that was read last.
pub(super) struct CutWord {
    /// Its place in the reader's buffer.
    symbols: Range<usize>,
    pub starred: bool,
    /// How it is written, if its cell has other words too.
    pub own_text: Option<String>,
}

/// One thread's reader.
pub(super) struct WordReader<'a> {
    pub schema: &'a Schema,
    pub spelling: &'a Spelling,
    pub options: &'a DataOptions,
    pub watch: &'a Watch,
    lexer: Lexer<'a>,
    buffer: Vec<Symbol>,
    /// The words of the word cell, and then those of the output cell.
    words: Vec<CutWord>,
    first_output: usize,
    strays: StraySymbols,
    /// The first word that could have been cut another way.
    other_cut: Option<(String, Vec<Symbol>)>,
}

impl<'a> WordReader<'a> {
    pub fn new(schema: &'a Schema, spelling: &'a Spelling, options: &'a DataOptions, watch: &'a Watch) -> Self {
        Self {
            schema,
            spelling,
            options,
            watch,
            lexer: spelling.cutting().lexer(),
            buffer: Vec::with_capacity(LEAST_BUFFER),
            words: Vec::with_capacity(LEAST_BUFFER / 16),
            first_output: 0,
            strays: StraySymbols::default(),
            other_cut: None,
        }
    }

    /// The words of the last row, or the inputs of its pairs. Most rows have one.
    #[inline]
    pub fn words(&self) -> &[CutWord] {
        &self.words[..self.first_output]
    }

    #[inline]
    pub fn outputs(&self) -> &[CutWord] {
        &self.words[self.first_output..]
    }

    #[inline]
    pub fn symbols(&self, word: &CutWord) -> &[Symbol] {
        &self.buffer[word.symbols.clone()]
    }

    /// Reads a row, and says whether all its words cut into symbols.
    #[inline]
    pub fn read(&mut self, row: &Row) -> Result<bool> {
        self.buffer.clear();
        self.words.clear();
        let mut is_whole = match self.schema.format.is_fasta() {
            true => self.read_sequence(row)?,
            false => self.read_cell(row, self.schema.word.in_row(row))?,
        };
        self.first_output = self.words.len();
        if let Some(output) = self.schema.output {
            is_whole &= self.read_cell(row, output.in_row(row))?;
        }
        self.strays.rows += u64::from(!is_whole);
        Ok(is_whole)
    }

    /// Reads one cell of a row, and says whether it cuts into symbols.
    pub fn read_alone(&mut self, row: &Row, column: usize) -> Result<bool> {
        self.buffer.clear();
        self.words.clear();
        let is_whole = self.read_cell(row, column)?;
        self.first_output = self.words.len();
        self.strays.rows += u64::from(!is_whole);
        Ok(is_whole)
    }

    #[inline]
    fn read_cell(&mut self, row: &Row, column: usize) -> Result<bool> {
        let (cell, notation) = (row.get(column), self.spelling.notation);
        if cell.is_empty() {
            let error = || {
                Error::new(format!("this row has no word in column {}", column + 1))
                    .with_help("write `# #` for the empty word")
            };
            return self.skip_or_refuse(row, column, error);
        }
        // Most cells are one word without slashes or brackets.
        let (text, starred) = notation.bare(cell);
        if !notation.spaces_separate_words && self.cut_quickly(text, starred) {
            return Ok(true);
        }
        self.read_notation(row, column)
    }

    fn read_notation(&mut self, row: &Row, column: usize) -> Result<bool> {
        let (cell, first) = (row.get(column), self.words.len());
        let mut written = Vec::new();
        self.spelling.notation.each_word(cell, |word| written.push(word));
        let mut is_whole = true;
        for word in &written {
            if self.cut_quickly(&word.text, word.starred) || self.cut_exactly(word) {
                continue;
            }
            if let Err(error) = spoiled_cell(cell, "a word") {
                return self.skip_or_refuse(row, column, || error);
            }
            let start = if let Cow::Borrowed(text) = word.text { Some(range_in(cell, text).start) } else { None };
            self.add_strays(row, column, &word.text, start);
            is_whole = false;
        }
        if written.len() > 1 {
            for (word, written) in self.words[first..].iter_mut().zip(written) {
                word.own_text = Some(written.text.into_owned());
            }
        }
        Ok(is_whole)
    }

    /// Adds a word if the lexer can cut it, which it nearly always can.
    #[inline]
    fn cut_quickly(&mut self, text: &str, starred: bool) -> bool {
        let start = self.buffer.len();
        let is_cut = self.lexer.cut_into(text, &mut self.buffer);
        if is_cut {
            self.spelling.drop_ignored(&mut self.buffer, start);
            self.end_word(text, start, starred);
        }
        is_cut
    }

    fn cut_exactly(&mut self, word: &WrittenWord) -> bool {
        let start = self.buffer.len();
        let is_cut = self.spelling.cut_into(&word.text, &mut self.buffer);
        if is_cut {
            self.end_word(&word.text, start, word.starred);
        }
        is_cut
    }

    /// Makes a word of the symbols from `start` on, which `text` spells.
    #[inline]
    fn end_word(&mut self, text: &str, start: usize, starred: bool) {
        let symbols = &self.buffer[start..];
        if self.other_cut.is_none() && self.spelling.alphabet.needs_other_cut_note(text, symbols) {
            self.other_cut = Some((text.to_owned(), symbols.to_vec()));
        }
        self.words.push(CutWord { symbols: start..self.buffer.len(), starred, own_text: None });
    }

    /// Deals with a cell that holds no word.
    #[cold]
    fn skip_or_refuse(&self, row: &Row, column: usize, error: impl FnOnce() -> Error) -> Result<bool> {
        if self.options.skip_unknown {
            return Ok(false);
        }
        let error = error();
        let help = format!("{}, or drop such rows with `unknown = skip`", error.help().unwrap_or_default());
        Err(error.with_help(help).at(row.place(column)))
    }

    /// `text` stands `start` bytes into its cell, if it is part of it.
    #[cold]
    fn add_strays(&mut self, row: &Row, column: usize, text: &str, start: Option<usize>) {
        let cell = row.cell_in_block(column);
        // Doubled quotes make a cell longer in the file than its text is.
        let start = start.filter(|_| row.get(column).len() == cell.len()).map(|start| cell.start + start);
        for stray in self.spelling.strays(text) {
            let bytes = start.map_or(cell.clone(), |start| start + stray.bytes.start..start + stray.bytes.end);
            self.strays.add(text, &stray, row.block, bytes);
        }
    }

    /// FASTA's letter case and spaces carry no meaning, so each letter is read in the case that the alphabet has.
    fn read_sequence(&mut self, row: &Row) -> Result<bool> {
        let recase = self.spelling.recasing();
        let (mut is_whole, mut recased) = (true, String::new());
        for (column, cell) in row.cells.iter().enumerate() {
            self.watch.check()?;
            cell.text.as_ref().clone_into(&mut recased);
            recase(&mut recased);
            if self.lexer.cut_into(&recased, &mut self.buffer) {
                continue;
            }
            for piece in recased.split_whitespace() {
                if !self.spelling.cutting().try_cut_into(piece, &mut self.buffer) {
                    self.add_strays(row, column, piece, Some(range_in(&recased, piece).start));
                    is_whole = false;
                }
            }
        }
        self.spelling.drop_ignored(&mut self.buffer, 0);
        self.words.push(CutWord { symbols: 0..self.buffer.len(), starred: false, own_text: None });
        Ok(is_whole)
    }

    /// Whether a stray symbol since the last [`WordReader::hand_over`] means that the file will be refused.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.strays.rows > 0 && !self.options.skip_unknown
    }

    /// Passes on what was found in a block, when its turn comes.
    pub fn hand_over(&mut self, strays: &mut StraySymbols) {
        strays.append(std::mem::take(&mut self.strays));
        if let Some((text, word)) = self.other_cut.take() {
            self.spelling.alphabet.note_other_cut(&text, &word, self.watch);
        }
    }

    /// Ends a file whose reading gave `status`. Stray symbols came before any other fault, so they are the error,
    /// or a note if their rows were to be skipped.
    pub fn finish_file(&self, status: Result<()>, strays: &StraySymbols, file: &str) -> Result<()> {
        self.watch.check()?;
        if let Some(error) = strays.error(&self.spelling.alphabet, self.schema).filter(|_| !self.options.skip_unknown) {
            return Err(error);
        }
        status?;
        if strays.rows > 0 {
            self.watch.note(&strays.skipped(file));
        }
        self.schema.expect_matching_rows()
    }
}
