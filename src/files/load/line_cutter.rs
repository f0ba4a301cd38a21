//! Finding the word of each line and cutting it into symbols, with one table look-up a byte.
//!
//! A [`LineCutter`] is a lazily built automaton. It only has to be right when it answers: it calls any line that it
//! does not follow *unusual*, and those are read row by row.

use crate::Watch;
use crate::alphabet::{Lexer, LexerState, Symbol};
use crate::files::bytes::Block;
use crate::files::rows::{Dialect, trimmed};
use crate::files::schema::{HeaderRow, Position, Schema, Spelling};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A row of the table has a move for each byte, and is known by its first cell.
const WIDTH: usize = 256;
/// A move that has not been worked out leads to the table's first row, which leads only to itself.
pub(super) const UNKNOWN: u32 = 0;
pub(super) const LINE_START: u32 = WIDTH as u32;

/// How a line turned out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LineEnd {
    Joined,
    /// A space follows its first symbol, though perhaps only as padding.
    Spaced,
    Unusual,
}

/// What one byte completes.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub symbol: Option<Symbol>,
    pub end: Option<LineEnd>,
}

/// The next row, and the byte's [`Step`] in the form that the cutter's user wants.
#[derive(Clone, Copy, Default)]
pub(super) struct Move<T> {
    pub row: u32,
    pub step: T,
}

/// Where in a line the cutter is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cursor {
    /// In a column before the word's.
    Before(usize),
    Word(Prefix),
    After(LineEnd),
}

/// The part of a word that has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Prefix {
    lexed: LexerState,
    /// The word may have another cut, of which the user has yet to be told.
    doubtful: bool,
}

/// Where the word is in a line.
#[derive(Clone, Copy)]
struct LineShape {
    dialect: Dialect,
    word_column: usize,
    is_plain_list: bool,
}

impl LineShape {
    /// A line must be text whose one word comes after a fixed number of separators, whatever its other cells hold.
    fn of(schema: &Schema, spelling: &Spelling) -> Option<Self> {
        let dialect = schema.format.dialect()?;
        let Position::Column(word_column) = schema.word else { return None };
        let is_fixed = !((dialect.squeezed || dialect.dictionary) && word_column > 0);
        let is_one_word = !schema.has_row_filter() && !spelling.notation.spaces_separate_words;
        (is_fixed && is_one_word).then_some(Self { dialect, word_column, is_plain_list: schema.is_plain_list })
    }
}

pub(super) struct LineCutter<'a, T> {
    lexer: Lexer<'a>,
    spelling: &'a Spelling,
    lines: LineShape,
    header: Option<HeaderRow>,
    /// Whether a word that may have another cut makes its line unusual.
    doubts: bool,
    /// What each row but the first stands for, starting with the start of a line.
    cursors: IndexSet<Cursor, FxBuildHasher>,
    moves: Vec<Move<T>>,
}

impl<'a, T: Copy + Default> LineCutter<'a, T> {
    /// `None` if no line of the file can be read from its bytes alone.
    pub fn new(schema: &Schema, spelling: &'a Spelling) -> Option<Self> {
        let mut cutter = Self {
            lines: LineShape::of(schema, spelling)?,
            header: schema.header.clone(),
            lexer: spelling.cutting().lexer(),
            spelling,
            doubts: spelling.alphabet.is_other_cut_note_due(),
            cursors: IndexSet::default(),
            moves: vec![Move::default(); 2 * WIDTH],
        };
        cutter.cursors.insert(cutter.column(0));
        Some(cutter)
    }

    /// Says whether each line of a block is one row of data, and any fault in its bytes would make that line unusual.
    pub fn prepare_for(&mut self, block: &Block, watch: &Watch) -> bool {
        if self.doubts && !(watch.is_heard() && self.spelling.alphabet.is_other_cut_note_due()) {
            self.doubts = false;
            self.cursors.truncate(1);
            self.moves = vec![Move::default(); 2 * WIDTH];
        }
        let LineShape { dialect, is_plain_list, .. } = self.lines;
        dialect.has_record_on_each_line(&block.bytes)
            && (is_plain_list || block.text().is_ok())
            && !self.header.as_ref().is_some_and(|header| header.may_concern(&block.bytes))
    }

    /// The word's cell in a line that is not unusual.
    #[inline]
    pub fn cell_of<'t>(&self, line: &'t str) -> &'t str {
        let LineShape { dialect, word_column, is_plain_list } = self.lines;
        if is_plain_list && word_column == 0 {
            return trimmed(line);
        }
        trimmed(line.split(char::from(dialect.separator)).nth(word_column).unwrap_or_default())
    }

    /// The move as far as it is known.
    #[inline]
    pub fn known(&self, row: u32, byte: u8) -> Move<T> {
        self.moves[row as usize + usize::from(byte)]
    }

    /// The move, which is worked out if it is new.
    #[inline]
    pub fn next(&mut self, row: u32, byte: u8, encode: impl Fn(Step) -> T) -> Move<T> {
        let known = self.known(row, byte);
        if known.row == UNKNOWN { self.fill(row, byte, encode) } else { known }
    }

    #[cold]
    fn fill(&mut self, row: u32, byte: u8, encode: impl Fn(Step) -> T) -> Move<T> {
        let cursor = self.cursors[row as usize / WIDTH - 1];
        let (target, step) = if byte == b'\n' {
            let (end, symbol) = self.end_word(cursor).unwrap_or((LineEnd::Unusual, None));
            (self.column(0), Step { symbol, end: Some(end) })
        } else {
            let (target, symbol) = self.advance(cursor, byte).unwrap_or((Cursor::After(LineEnd::Unusual), None));
            (target, Step { symbol, end: None })
        };
        let target = self.cursors.insert_full(target).0;
        self.moves.resize((self.cursors.len() + 1) * WIDTH, Move::default());
        let found = Move { row: ((target + 1) * WIDTH) as u32, step: encode(step) };
        self.moves[row as usize + usize::from(byte)] = found;
        found
    }

    /// The cursor at the start of a column, up to the word's.
    fn column(&self, column: usize) -> Cursor {
        if column == self.lines.word_column {
            Cursor::Word(Prefix { lexed: LexerState::START, doubtful: false })
        } else {
            Cursor::Before(column)
        }
    }

    /// The cursor after a byte that is no line ending, and the symbol completed. `None` if the line is unusual.
    fn advance(&mut self, cursor: Cursor, byte: u8) -> Option<(Cursor, Option<Symbol>)> {
        let LineShape { dialect, is_plain_list, .. } = self.lines;
        let is_separator = byte == dialect.separator;
        match cursor {
            Cursor::After(_) => Some((cursor, None)),
            _ if byte == 0 || byte == b'"' && dialect.quotes => None,
            // It may start a comment.
            Cursor::Before(0) if byte == b'#' => None,
            Cursor::Before(column) => Some((if is_separator { self.column(column + 1) } else { cursor }, None)),
            Cursor::Word(_) if is_separator && is_plain_list => None,
            Cursor::Word(_) if is_separator => self.end_word(cursor).map(|(end, symbol)| (Cursor::After(end), symbol)),
            Cursor::Word(prefix) if prefix.lexed == LexerState::START && byte == b'#' => None,
            Cursor::Word(prefix) => {
                let (Prefix { lexed, doubtful }, symbol) = self.read(prefix, byte)?;
                Some((Cursor::Word(Prefix { lexed, doubtful: doubtful && !self.lexer.is_spaced(lexed) }), symbol))
            }
        }
    }

    fn read(&mut self, prefix: Prefix, byte: u8) -> Option<(Prefix, Option<Symbol>)> {
        let (lexed, symbol) = self.lexer.step(prefix.lexed, byte);
        let symbol = symbol.and_then(|symbol| self.spelling.kept(symbol));
        let doubtful = prefix.doubtful || self.doubts && symbol.is_some_and(|it| self.spelling.alphabet.splits(it));
        (lexed != LexerState::STUCK).then_some((Prefix { lexed, doubtful }, symbol))
    }

    /// How the line turns out if its word ends here, and the symbol that was still open. `None` if it is unusual.
    fn end_word(&mut self, cursor: Cursor) -> Option<(LineEnd, Option<Symbol>)> {
        let prefix = match cursor {
            Cursor::After(end) => return Some((end, None)),
            Cursor::Word(prefix) if prefix.lexed != LexerState::START => prefix,
            _ => return None,
        };
        let (closing, first) = self.read(prefix, b' ')?;
        let (whole, second) = self.read(closing, b' ')?;
        let is_spaced = self.lexer.is_spaced(prefix.lexed);
        let is_unusual = whole.doubtful && !is_spaced || first.and(second).is_some();
        (!is_unusual).then_some((if is_spaced { LineEnd::Spaced } else { LineEnd::Joined }, first.or(second)))
    }
}
