//! `analysis()`: morphemes and ordered rules from a table of paradigms, with no settings.
//!
//! Each form is a prefix, a stem and a suffix, put through the rules. The best analysis is the one with the shortest
//! description: that of `rules()`, plus the cost of the morphemes. `search` says how it is looked for.

mod affixes;
mod orders;
mod sampling;
mod search;
mod segmentation;
mod solution;
mod stems;

pub use affixes::Affixes;
pub use orders::{Interaction, Order};
pub use solution::{Solution, respelled};

use super::rules::search::Search;
use super::rules::sounds::Sounds;
use super::rules::{expect_alignable, in_random_order};
use crate::alphabet::{Alphabet, AlphabetBuilder, Corpus, CorpusBuilder, Entry, Paradigms, Symbol};
use crate::{Error, Result, Watch};
use solution::Layout;
use std::sync::Arc;
use stems::Row;

const BOUNDARY: &str = "-";
/// How many forms are searched for crucial orders.
const ORDER_WITNESSES: usize = 2_000;

pub struct Analysis {
    pub table: Arc<Paradigms>,
    pub solution: Solution,
    /// Every cell that has a stem and affixes, row by row.
    pub cells: Vec<Cell>,
    pub orders: Vec<Order>,
    /// Other morphemes that are nearly as good, each with how much longer its description is, in nats.
    pub rivals: Vec<(Solution, f32)>,
    /// Whether the search reached the limit on its steps, and gave the best that it had.
    pub cut_short: bool,
}

/// Its words are those of the solution's alphabet.
pub struct Cell {
    pub row: usize,
    pub column: usize,
    pub underlying: Vec<Symbol>,
    /// What the table has, and what the rules give.
    pub given: Option<Vec<Symbol>>,
    pub derived: Option<Vec<Symbol>>,
    /// For each rule, whether it changes the form.
    pub applies: Vec<bool>,
}

impl Cell {
    pub fn is_right(&self) -> bool {
        self.given.is_some() && self.given == self.derived
    }

    pub fn is_exception(&self) -> bool {
        self.given.is_some() && self.given != self.derived
    }
}

impl Analysis {
    /// The underlying and surface form of each cell, with the missing forms predicted, and without the exceptions.
    pub fn pairs(&self) -> Corpus {
        let mut pairs = CorpusBuilder::pairs(self.solution.function.alphabet());
        for cell in self.cells.iter().filter(|cell| !cell.is_exception()) {
            cell.derived.iter().for_each(|derived| pairs.push(Entry::pair(&cell.underlying, derived)));
        }
        pairs.build()
    }
}

pub fn learn(table: &Arc<Paradigms>, watch: &Watch) -> Result<Analysis> {
    if table.forms().next().is_none() {
        return Err(Error::new("the table has no forms to analyse").with_help("give each stem a row, under the header"));
    }
    expect_alignable(table.forms(), watch)?;
    let (alphabet, boundary) = with_boundary(table)?;
    let respell = |form: &Option<Vec<Symbol>>| form.as_ref().map(|form| respelled(form, &table.alphabet, &alphabet));
    let mut rows: Vec<(Vec<_>, usize)> =
        table.rows.iter().map(|row| row.forms.iter().map(respell).collect()).zip(0..).collect();
    rows.retain(|(forms, _)| forms.iter().any(Option::is_some));
    in_random_order(&mut rows);

    let columns = table.inflections.len();
    let has_forms = (0..columns).map(|column| table.rows.iter().any(|row| row.forms[column].is_some())).collect();
    let mut layout = Layout { alphabet: &table.alphabet, rows: vec![None; table.rows.len()], has_forms };
    rows.iter().enumerate().for_each(|(place, (_, row))| layout.rows[*row] = Some(place));

    let rows: Vec<&Row> = rows.iter().map(|(forms, _)| &forms[..]).collect();
    let sounds = Sounds::new(&alphabet, rows.iter().copied().flatten().flatten().map(Vec::as_slice), boundary);
    let search = Search::new(&sounds, watch);
    let found = sampling::analyse(&rows, columns, &sounds, &search)?;

    let solution = Solution::of(&found.best, &layout, &sounds)?;
    let rivals = found.rivals.iter().map(|(rival, longer_by)| Ok((Solution::of(rival, &layout, &sounds)?, *longer_by)));
    let cells = cells(table, &solution, watch)?;
    let witnesses = cells.iter().filter(|cell| cell.is_right() && cell.applies.contains(&true));
    let witnesses: Vec<_> = witnesses.take(ORDER_WITNESSES).map(|cell| (cell.row, cell.column)).collect();
    Ok(Analysis {
        table: table.clone(),
        orders: solution.crucial_orders(&witnesses, watch)?,
        rivals: rivals.collect::<Result<_>>()?,
        cut_short: search.effort.is_exhausted() && cells.iter().any(Cell::is_exception),
        solution,
        cells,
    })
}

/// The table's alphabet with a morpheme boundary. Where the forms have that symbol, it is a sound like any other.
fn with_boundary(table: &Paradigms) -> Result<(Arc<Alphabet>, Option<Symbol>)> {
    let alphabet = &table.alphabet;
    match alphabet.symbol(BOUNDARY) {
        Some(symbol) => {
            let is_free = alphabet.labels_of(symbol).is_empty() && table.forms().all(|form| !form.contains(&symbol));
            Ok((alphabet.clone(), is_free.then_some(symbol)))
        }
        None => {
            let mut wider = AlphabetBuilder::from(&**alphabet);
            wider.symbol(BOUNDARY, Vec::new())?;
            let wider = wider.build();
            Ok((wider.clone(), wider.symbol(BOUNDARY)))
        }
    }
}

fn cells(table: &Paradigms, solution: &Solution, watch: &Watch) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    for (row, paradigm) in table.rows.iter().enumerate() {
        watch.check()?;
        for (column, given) in paradigm.forms.iter().enumerate() {
            let Some(underlying) = solution.underlying(row, column) else { continue };
            let given = given.as_ref().map(|form| respelled(form, &table.alphabet, solution.function.alphabet()));
            let run = solution.run(&underlying, 0..solution.rules.len());
            cells.push(Cell { row, column, underlying, given, derived: run.result, applies: run.applies });
        }
    }
    Ok(cells)
}
