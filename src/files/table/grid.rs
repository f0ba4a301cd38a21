//! A feature table, whichever way it runs.
//!
//! An entry is a symbol's row, or its column if the table is transposed. A field runs the other way: it is a feature,
//! or a remark such as an example or a comment.

use super::outline::{drop_footnotes, find_header, is_long_name, is_transposed, naming_column, restore_corner};
use super::value::is_feature;
use crate::files::bytes::Block;
use crate::files::rows::{Record, width_of};
use crate::phrase::listed;
use crate::{Error, Limit, Place, Result, Watch};

pub(super) struct Grid<'a> {
    block: &'a Block,
    /// The header, and then the rows.
    records: Vec<Record<'a>>,
    transposed: bool,
    /// The column that names the rows.
    naming: usize,
    /// The row, or column, of each entry.
    entries: Vec<usize>,
    /// The columns, or rows, that are features.
    pub features: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(
        block: &'a Block,
        mut records: Vec<Record<'a>>,
        transposed: Option<bool>,
        watch: &Watch,
    ) -> Result<Self> {
        let cells = records.len() as u64 * width_of(&records) as u64;
        watch.within(
            Limit::Items,
            cells,
            "a table with this many cells",
            "remove the rows and columns that you do not need",
        )?;
        let header = find_header(block, &records)?;
        records.drain(..header);
        drop_footnotes(&mut records, &block.file, watch);
        restore_corner(&mut records);
        let naming = naming_column(&records);
        let transposed = transposed.unwrap_or_else(|| is_transposed(&records, naming, &block.file, watch));
        let rows = (1..records.len()).collect();
        let columns = filled_columns(&records).filter(|&column| column != naming).collect();
        let (entries, fields) = if transposed { (columns, rows) } else { (rows, columns) };
        let mut grid = Self { block, records, transposed, naming, entries, features: Vec::new() };
        grid.find_features(fields, watch)?;
        Ok(grid)
    }

    fn find_features(&mut self, fields: Vec<usize>, watch: &Watch) -> Result<()> {
        let mut remarks = Vec::new();
        for field in fields {
            watch.check()?;
            let cells = self.entries().map(|entry| self.value(entry, field));
            let filled: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
            if is_feature(self.name(field), &filled) {
                self.features.push(field);
            } else {
                remarks.push(field);
            }
        }
        if self.features.is_empty() {
            // Reading the first as a feature reports the cell that is no value.
            self.features.extend(remarks.first());
        } else if !remarks.is_empty() {
            let names = listed(remarks.iter().map(|&field| format!("`{}`", self.name(field))), 8);
            let file = self.file();
            watch.note(&format!("not read as features of {file}, since they hold other things than + and -: {names}"));
        }
        Ok(())
    }

    /// A row of text that ends early may have lost a cell anywhere, which shifts the values after it. It passes only in
    /// a table whose line ends have been trimmed: one that has blank cells, but none at the end of a row.
    pub fn expect_whole_rows(&self, is_spaced: bool) -> Result<()> {
        let columns = if self.transposed { &self.entries } else { &self.features };
        let Some(&last) = columns.last() else { return Ok(()) };
        let has_values = |row: &&Record| columns.iter().any(|&column| !row.get(column).is_empty());
        let rows = || self.records[1..].iter().filter(has_values);
        let Some(short) = rows().find(|row| row.cells.len() <= last) else { return Ok(()) };
        let has_blank = |row: &Record| columns.iter().any(|&column| column < row.width() && row.get(column).is_empty());
        if rows().any(has_blank) && rows().all(|row| row.cells.len() == row.width()) {
            return Ok(());
        }
        let help = match is_spaced {
            true => "write `0` in each blank cell, or separate the cells with tabs",
            false => "add the cell that is missing, with `0` for no value",
        };
        let error = Error::new("this row has fewer values than the header, and nothing shows which is missing");
        Err(error.with_help(help).at(self.block.place(short.bytes.clone())))
    }

    pub fn file(&self) -> &str {
        &self.block.file
    }

    pub fn entries(&self) -> std::ops::Range<usize> {
        0..self.entries.len()
    }

    /// Whether an entry has nothing beside its name, though the table has features. A long name, such as
    /// `Vowels`, may have a remark beside it too.
    pub fn has_only_name(&self, entry: usize) -> bool {
        let is_blank = |field| self.value(entry, field).is_empty();
        let is_alone = match self.transposed {
            true => (1..self.records.len()).all(is_blank),
            false => self.records[self.entries[entry]].filled() == 1,
        };
        let is_heading = is_long_name(self.symbol(entry)) && self.features.iter().copied().all(is_blank);
        (is_alone || is_heading) && !self.features.is_empty()
    }

    /// Whether a field is a row that has nothing beside its name.
    pub fn is_empty_row(&self, field: usize) -> bool {
        self.transposed && self.records[field].filled() == 1
    }

    /// The record and column of a cell; `None` stands for the names on that side.
    fn cell(&self, entry: Option<usize>, field: Option<usize>) -> (&Record<'a>, usize) {
        let entry = entry.map(|entry| self.entries[entry]);
        let (row, column) = if self.transposed { (field, entry) } else { (entry, field) };
        (&self.records[row.unwrap_or(0)], column.unwrap_or(self.naming))
    }

    fn text(&self, entry: Option<usize>, field: Option<usize>) -> &str {
        let (record, column) = self.cell(entry, field);
        record.get(column)
    }

    fn place(&self, entry: Option<usize>, field: Option<usize>) -> Place {
        let (record, column) = self.cell(entry, field);
        self.block.place(record.bytes_of(column))
    }

    pub fn symbol(&self, entry: usize) -> &str {
        self.text(Some(entry), None)
    }

    pub fn name(&self, field: usize) -> &str {
        self.text(None, Some(field))
    }

    pub fn value(&self, entry: usize, field: usize) -> &str {
        self.text(Some(entry), Some(field))
    }

    pub fn symbol_place(&self, entry: usize) -> Place {
        self.place(Some(entry), None)
    }

    pub fn name_place(&self, field: usize) -> Place {
        self.place(None, Some(field))
    }

    pub fn value_place(&self, entry: usize, field: usize) -> Place {
        self.place(Some(entry), Some(field))
    }
}

fn filled_columns(records: &[Record]) -> impl Iterator<Item = usize> {
    let mut is_filled = vec![false; width_of(records)];
    for (column, _) in records.iter().flat_map(Record::entries) {
        is_filled[column] = true;
    }
    (0..is_filled.len()).filter(move |&column| is_filled[column])
}
