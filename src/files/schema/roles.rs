//! Giving each role its column: by an option, else by a header, else by place.

use super::first_rows::FirstRows;
use super::names::Heading;
use super::notation::{base_letters, is_transcription};
use super::request::{Purpose, Request};
use super::verdict::{is_judgement, is_verdict};
use crate::files::options::{Column, DataOptions};
use crate::files::rows::{Record, is_date, is_number, same_name};
use crate::{Error, Result};

/// Where a role's cell is in each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::files) enum Position {
    /// Counted from 0.
    Column(usize),
    /// The last cell, but not the first: a row of one cell has lost its last.
    Last,
}

impl Position {
    #[inline]
    pub fn in_row(self, row: &Record) -> usize {
        match self {
            Self::Column(column) => column,
            Self::Last => row.width().max(2) - 1,
        }
    }
}

/// The column of each role, counted from 0.
#[derive(Default)]
pub(super) struct Roles {
    /// The words, or the inputs of pairs.
    pub word: usize,
    pub output: Option<usize>,
    pub counts: Option<usize>,
    pub rating: Option<usize>,
    pub label: Option<usize>,
    /// Whether a column of words was taken for its place or its looks, when there were others.
    pub was_choice: bool,
}

pub(super) fn assign_roles(first: &FirstRows, request: &Request) -> Result<Roles> {
    let options = request.options;
    let find = |option: &Option<Column>| option.as_ref().map(|column| first.find(column)).transpose();
    let (word, output) = (find(&options.column)?, find(&options.output)?);
    let (counts, label) = (find(&options.counts)?, find(&options.label)?);
    let rating = find(&options.rating)?;
    let is_used = |column| first.cells(column).next().is_some() || !first.name(column).is_empty();
    let is_free = |&column: &usize| is_used(column) && ![word, output, counts, rating, label].contains(&Some(column));
    let mut free = FreeColumns { first, request, columns: (0..first.width).filter(is_free).collect() };

    let is_paired = request.purpose == Purpose::Pairs || output.is_some() || free.names_pairs_for_symbols();
    let words_needed = usize::from(word.is_none()) + usize::from(is_paired && output.is_none());
    let counts = free.take_counts(counts)?;
    let rating = free.take_rating(rating, words_needed)?;
    let label = free.take_label(label, words_needed)?;
    let (word, output, was_choice) = match (word, output) {
        (Some(word), None) if !is_paired => (word, None, false),
        (None, None) if !is_paired => free.take_word().map(|(word, was_choice)| (word, None, was_choice))?,
        _ => free.take_pair(word, output)?,
    };
    Ok(Roles { word, output, counts, rating, label, was_choice })
}

/// The columns that have no role yet.
struct FreeColumns<'a> {
    first: &'a FirstRows<'a>,
    request: &'a Request<'a>,
    columns: Vec<usize>,
}

/// Makes an option name a column.
type SetOption = fn(&mut DataOptions, Column);

impl FreeColumns<'_> {
    fn those(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        self.columns.iter().copied().filter(|&column| test(column)).collect()
    }

    fn headed(&self, headings: &[Heading]) -> Vec<usize> {
        self.those(|column| self.first.heading(column).is_some_and(|heading| headings.contains(&heading)))
    }

    /// Those headed as words. `tokens` over numbers is a frequency.
    fn headed_words(&self, headings: &[Heading]) -> Vec<usize> {
        let is_frequency =
            |column| same_name(self.first.name(column), "tokens") && self.first.mostly(column, is_number);
        self.headed(headings).into_iter().filter(|&column| !is_frequency(column)).collect()
    }

    fn remove(&mut self, taken: &[usize]) {
        self.columns.retain(|column| !taken.contains(column));
    }

    /// Takes the one candidate for a role, if there is any. Several are an error.
    fn take_one(&mut self, candidates: &[usize], what: &str, set: SetOption) -> Result<Option<usize>> {
        if candidates.len() > 1 {
            return Err(self.which_of(candidates, what, set));
        }
        self.remove(candidates);
        Ok(candidates.first().copied())
    }

    fn which_of(&self, columns: &[usize], what: &str, set: SetOption) -> Error {
        let first = self.first;
        let call = |&column: &usize| self.request.call_with(|options| set(options, first.option_for(column)));
        let message = format!(
            "{} columns of {} could be {what}: {}",
            columns.len(),
            first.block.file,
            first.describe_all(columns)
        );
        first.unclear(message, columns, columns.iter().map(call))
    }

    /// The symbols of a list of pairs are those of both sides.
    fn names_pairs_for_symbols(&self) -> bool {
        let has = |heading| !self.headed(&[heading]).is_empty();
        let finds_symbols = matches!(self.request.purpose, Purpose::Symbols | Purpose::Ipa);
        finds_symbols && self.request.options.column.is_none() && has(Heading::Input) && has(Heading::Output)
    }

    fn take_counts(&mut self, asked: Option<usize>) -> Result<Option<usize>> {
        if asked.is_some() || self.request.options.uncounted || !self.request.makes_corpus() {
            return Ok(asked);
        }
        self.take_one(&self.headed(&[Heading::Count]), "counts", |options, column| options.counts = Some(column))
    }

    /// The column under a rating's header, else the one of numbers that no header rules out, else the one beside the words.
    fn take_rating(&mut self, asked: Option<usize>, words_needed: usize) -> Result<Option<usize>> {
        if asked.is_some() || self.request.purpose != Purpose::Ratings {
            return Ok(asked);
        }
        let first = self.first;
        let set: SetOption = |options, column| options.rating = Some(column);
        let is_open = |column| matches!(first.heading(column), None | Some(Heading::Label));
        let mut candidates = self.headed(&[Heading::Rating]);
        if candidates.is_empty() {
            candidates = self.those(|column| is_open(column) && first.mostly(column, is_number));
        }
        if candidates.is_empty() && self.columns.len() == words_needed + 1 {
            candidates.extend(self.columns.last().filter(|&&column| is_open(column)));
        }
        if candidates.is_empty() && !first.rows.is_empty() {
            let message = format!("{} does not have a column of ratings", first.block.file);
            let call = self.request.call_with(|options| set(options, first.option_for(first.width.max(2) - 1)));
            return Err(first.unclear(message, &Vec::from_iter(0..first.width), [call]));
        }
        self.take_one(&candidates, "the ratings", set)
    }

    /// The column under a label header, else the one with a label of `bad`, else, without a header, one of verdicts.
    fn take_label(&mut self, asked: Option<usize>, words_needed: usize) -> Result<Option<usize>> {
        let (first, options) = (self.first, self.request.options);
        if asked.is_some() || options.unlabelled || !self.request.makes_corpus() {
            return Ok(asked);
        }
        let is_bad = |cell: &str| options.bad.iter().any(|bad| same_name(bad, cell));
        let has_bad = |column| first.cells(column).any(is_bad);
        let mut candidates = self.headed(&[Heading::Label, Heading::NegativeLabel]);
        if candidates.iter().any(|&column| has_bad(column)) {
            candidates.retain(|&column| has_bad(column));
        }
        if candidates.is_empty() {
            candidates = self.those(has_bad);
            if candidates.is_empty() && first.header.is_none() {
                candidates = self.those(|column| first.mostly(column, is_verdict));
            }
            // In a list of nothing but `good` and `bad`, these are the words.
            let others = self.columns.len() - candidates.len();
            candidates.drain(..words_needed.saturating_sub(others).min(candidates.len()));
        }
        self.take_one(&candidates, "labels", |options, column| options.label = Some(column))
    }

    /// Also gives whether the column was a choice.
    fn take_word(&mut self) -> Result<(usize, bool)> {
        let set: SetOption = |options, column| options.column = Some(column);
        if let Some(word) = self.take_one(&self.headed_words(&[Heading::Word]), "the words", set)? {
            return Ok((word, false));
        }
        self.expect_whole_words(set)?;
        let sides = self.headed(&[Heading::Input, Heading::Output]);
        if sides.len() > 1 {
            return Err(self.which_of(&sides, "the words", set));
        }
        match self.by_place(1) {
            Ok(chosen) => Ok((chosen[0], self.text_columns(1).len() > 1)),
            Err(rivals) if rivals.len() > 1 => Err(self.which_of(&rivals, "the words", set)),
            Err(_) => {
                let message = format!("{} does not have a column of words", self.first.block.file);
                let call = self.request.call_with(|options| set(options, Column::Number(1)));
                Err(self.first.unclear(message, &Vec::from_iter(0..self.first.width), [call]))
            }
        }
    }

    /// Rows such as `p,a,t,a` are likely to be a word each, of which the first column has only the first symbol.
    fn expect_whole_words(&self, set: SetOption) -> Result<()> {
        let (first, texts) = (self.first, self.text_columns(1));
        let is_symbol = |cell: &str| match self.request.spelling {
            Some(spelling) => spelling.is_symbol(cell),
            None => base_letters(cell).count() == 1,
        };
        if first.header.is_some() || texts.len() < 2 || !texts.iter().all(|&column| first.mostly(column, is_symbol)) {
            return Ok(());
        }
        let call = self.request.call_with(|options| set(options, first.option_for(texts[0])));
        let help = format!(
            "if each row is a word, write it in one cell with spaces between its symbols; to read one column, write\n  {call}"
        );
        Err(first.at_top(Error::new(format!("the cells of {} are single symbols", first.block.file))).with_help(help))
    }

    /// Gives the input, the output, and whether either was a choice.
    fn take_pair(
        &mut self,
        mut input: Option<usize>,
        mut output: Option<usize>,
    ) -> Result<(usize, Option<usize>, bool)> {
        if input.is_none() {
            let headed = self.headed(&[Heading::Input]);
            input = self.take_one(&headed, "the inputs", |options, column| options.column = Some(column))?;
        }
        if output.is_none() {
            let headed = self.headed(&[Heading::Output]);
            output = self.take_one(&headed, "the outputs", |options, column| options.output = Some(column))?;
        }
        let needed = usize::from(input.is_none()) + usize::from(output.is_none());
        let headed = self.headed_words(&[Heading::Word]);
        let chosen = if needed == 0 || headed.len() == needed { Ok(headed) } else { self.by_place(needed) };
        let completed = |columns: &[usize]| {
            let mut open = columns.iter().copied();
            (input.or_else(|| open.next()).unwrap_or(0), output.or_else(|| open.next()).unwrap_or(1))
        };
        let rivals = match chosen {
            Ok(chosen) => {
                let (input, output) = completed(&chosen);
                return Ok((input, Some(output), needed > 0 && self.text_columns(needed).len() > needed));
            }
            Err(rivals) => rivals,
        };
        let first = self.first;
        if first.width < 2 {
            let message = format!("{} does not have an input and an output column", first.block.file);
            return Err(first
                .at_top(Error::new(message))
                .with_help("separate columns with tabs, commas or semicolons"));
        }
        let (input, output) = completed(&rivals);
        let call = self.request.call_with(|options| {
            options.column = Some(first.option_for(input));
            options.output = Some(first.option_for(output));
        });
        let message = format!("it is unclear which columns of {} are the inputs and outputs", first.block.file);
        Err(first.unclear(message, &Vec::from_iter(0..first.width), [call]))
    }

    /// The first `needed` columns of text, or the later ones that alone are written as transcriptions.
    /// If that is unclear, the error has the columns to choose from.
    fn by_place(&self, needed: usize) -> Result<Vec<usize>, Vec<usize>> {
        let texts = self.text_columns(needed);
        let Some(leading) = texts.get(..needed) else {
            return if self.first.rows.is_empty() { Ok((0..needed).collect()) } else { Err(texts) };
        };
        let transcribed: Vec<usize> =
            texts.iter().copied().filter(|&column| self.first.mostly(column, is_transcription)).collect();
        // One line such as `pata, taki, manu` is more likely a list than a row.
        let is_one_line = self.first.header.is_none() && self.first.rows.len() == 1;
        if is_one_line && transcribed.is_empty() && texts.len() > needed + 1 {
            Err(texts)
        } else if transcribed.iter().all(|column| leading.contains(column)) || transcribed.starts_with(leading) {
            Ok(leading.to_vec())
        } else if transcribed.len() == needed {
            Ok(transcribed)
        } else {
            Err(texts)
        }
    }

    /// The columns of text that no header rules out. If there are fewer than `needed`, the words must look like numbers
    /// or verdicts, so those columns count too.
    fn text_columns(&self, needed: usize) -> Vec<usize> {
        use Heading::{Forms, Input, Output, Word};
        let first = self.first;
        let is_open = |column| {
            matches!(first.heading(column), None | Some(Word | Input | Output | Forms))
                && first.cells(column).next().is_some()
                && !first.mostly(column, |cell| matches!(cell, "->" | "→" | ">" | "=>"))
        };
        let is_text = |column| !first.mostly(column, |cell| is_number(cell) || is_date(cell) || is_judgement(cell));
        let texts = self.those(|column| is_open(column) && is_text(column));
        if texts.len() >= needed { texts } else { self.those(is_open) }
    }
}
