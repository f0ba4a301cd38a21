//! How `check`, `filter` and `apply` read their files: the loaders' options, on the command line.

use crate::files::{Column, DataOptions, Source};
use crate::host::Storage;
use clap::{Args, ValueEnum};
use std::path::PathBuf;

const HEADING: &str = "Reading the files";

#[derive(Args)]
pub struct Reading {
    /// The column of words, or of inputs: a number from 1, or a header
    #[arg(long, help_heading = HEADING, visible_alias = "input", value_name = "COLUMN")]
    column: Option<Column>,
    /// The column of outputs, when checking a function
    #[arg(long, help_heading = HEADING, value_name = "COLUMN")]
    output: Option<Column>,
    /// The column of counts, when checking; `false` for none
    #[arg(long, help_heading = HEADING, value_name = "COLUMN")]
    counts: Option<Column>,
    /// The column of labels, when checking; `false` for none
    #[arg(long, help_heading = HEADING, value_name = "COLUMN")]
    label: Option<Column>,
    /// A label that means ill-formed; may be repeated
    #[arg(long, help_heading = HEADING, value_name = "LABEL")]
    bad: Vec<String>,
    /// Symbols to drop from every word, with spaces between them
    #[arg(long, help_heading = HEADING, value_name = "SYMBOLS", allow_hyphen_values = true)]
    ignore: Option<String>,
    /// What to do with a line that has a symbol which the alphabet lacks
    #[arg(long, help_heading = HEADING, value_name = "ACTION")]
    unknown: Option<Unknown>,
    /// Say that the first row is a header, or with =false that it is not
    #[arg(long, help_heading = HEADING, num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", value_name = "BOOL")]
    header: Option<bool>,
    /// The sheet of a workbook: a number from 1, or a name
    #[arg(long, help_heading = HEADING, value_name = "SHEET")]
    sheet: Option<Column>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Unknown {
    Error,
    Skip,
}

impl Reading {
    pub fn options(&self) -> DataOptions {
        let unlabelled = self.label == Some("false".into());
        let uncounted = self.counts == Some("false".into());
        DataOptions {
            column: self.column.clone(),
            output: self.output.clone(),
            counts: self.counts.clone().filter(|_| !uncounted),
            uncounted,
            label: self.label.clone().filter(|_| !unlabelled),
            unlabelled,
            bad: self.bad.clone(),
            ignore: self.ignore.iter().flat_map(|symbols| symbols.split_whitespace()).map(str::to_owned).collect(),
            skip_unknown: self.unknown == Some(Unknown::Skip),
            header: self.header,
            sheet: self.sheet.clone(),
            on_command_line: true,
        }
    }
}

/// The files, where `-` or none at all is standard input.
pub fn sources(files: &[PathBuf], storage: &Storage) -> Vec<Source> {
    let source = |file: &PathBuf| {
        if file.as_os_str() == "-" { Source::standard_input(storage) } else { Source::file(storage, file) }
    };
    if files.is_empty() { vec![Source::standard_input(storage)] } else { files.iter().map(source).collect() }
}
