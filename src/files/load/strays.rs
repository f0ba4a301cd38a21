//! The stray symbols of a file, gathered so that one run names them all.

use crate::alphabet::{Alphabet, Stray, canonical, composed, is_spaced};
use crate::files::bytes::Block;
use crate::files::schema::Schema;
use crate::phrase::{counted, listed};
use crate::{Error, Place};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::ops::Range;

/// More distinct stray symbols than this mean the wrong alphabet or column, and the rest go unlisted.
const MOST_LISTED: usize = 200;
/// How many bytes of a word are kept on each side of a stray symbol.
const CONTEXT: usize = 32;

/// A distinct stray symbol, as it was first met.
struct StraySymbol {
    count: u64,
    line: usize,
    column: usize,
    word: String,
    stray: Stray,
}

#[derive(Default)]
pub(super) struct StraySymbols {
    first: Option<Place>,
    strays: IndexMap<String, StraySymbol, FxBuildHasher>,
    overflowed: bool,
    /// How many rows could not be read.
    pub rows: u64,
}

impl StraySymbols {
    /// Adds a stray part of `word`, which stands at `bytes` in the block.
    pub fn add(&mut self, word: &str, stray: &Stray, block: &Block, bytes: Range<usize>) {
        let symbol = canonical(&word[stray.bytes.clone()]);
        if let Some(known) = self.strays.get_mut(symbol.as_ref()) {
            known.count += 1;
        } else if self.strays.len() < MOST_LISTED {
            let (place, start) =
                (block.place(bytes), word.floor_char_boundary(stray.bytes.start.saturating_sub(CONTEXT)));
            let word = word[start..word.ceil_char_boundary(stray.bytes.end + CONTEXT)].to_owned();
            let stray = Stray { bytes: stray.bytes.start - start..stray.bytes.end - start };
            self.strays.insert(
                symbol.into_owned(),
                StraySymbol { count: 1, line: place.line, column: place.column(), word, stray },
            );
            self.first.get_or_insert(place);
        } else {
            self.overflowed = true;
        }
    }

    /// Adds those of a later part of the file.
    pub fn append(&mut self, later: Self) {
        self.first = self.first.take().or(later.first);
        self.rows += later.rows;
        self.overflowed |= later.overflowed;
        for (symbol, stray) in later.strays {
            let room = self.strays.len() < MOST_LISTED;
            match self.strays.get_mut(&symbol) {
                Some(known) => known.count += stray.count,
                None if room => drop(self.strays.insert(symbol, stray)),
                None => self.overflowed = true,
            }
        }
    }

    /// What `unknown = skip` has to say.
    pub fn skipped(&self, file: &str) -> String {
        let symbols = listed(self.strays.keys().map(|symbol| format!("`{:.24}`", composed(symbol))), 8);
        let cause = if symbols.is_empty() {
            "no word".to_owned()
        } else {
            format!("symbols that the alphabet lacks: {symbols}")
        };
        format!("skipped {} of {file} with {cause}", counted(self.rows, "line"))
    }

    /// The error for the first stray symbol, with a list of all of them.
    pub fn error(&self, alphabet: &Alphabet, schema: &Schema) -> Option<Error> {
        let (place, (_, first)) = (self.first.as_ref()?, self.strays.first()?);
        let error = alphabet.stray_error(&first.word, &first.stray);
        let mut help: Vec<String> = error.help().map(str::to_owned).into_iter().collect();
        if schema.doubtful_line == Some(place.line) {
            help.push("if this line is a header, add `header = true`".to_owned());
        }
        if is_spaced(&first.word) && alphabet.try_cut_into(&first.word[first.stray.bytes.clone()], &mut Vec::new()) {
            help.push("if spaces separate words, add `spaces = words`".to_owned());
        }
        let option = if schema.output.is_some() { "`input` and `output`" } else { "`column`" };
        help.extend(
            schema.chosen_words.iter().map(|choice| format!("cnpl took it that {choice}; choose with {option}")),
        );
        if self.strays.len() > 1 || first.count > 1 {
            help.push(format!("the symbols that the alphabet lacks, on {}:", counted(self.rows, "line")));
            for StraySymbol { count, line, column, word, stray } in self.strays.values() {
                let (name, times) = (alphabet.describe_stray(word, stray), counted(count, "time"));
                help.push(format!("  {name}: {times}, first at {}:{line}:{column}", place.file));
            }
            help.extend(self.overflowed.then(|| "  and more, so these counts may be too low".to_owned()));
        }
        help.push(
            "correct the file, add to the alphabet (a table takes `extra = \"…\"`), \
             drop symbols with `ignore = \"…\"`, or drop their lines with `unknown = skip`"
                .to_owned(),
        );
        Some(Error::new(error.message()).with_help(help.join("\n")).at(place.clone()))
    }
}
