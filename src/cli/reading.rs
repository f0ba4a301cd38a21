//! How `check`, `filter`, `apply` and `score` read their files: the loaders' options, on the command line.

use crate::files::{Column, Condition, DataOptions, Encoding, Source, Spaces};
use crate::host::Storage;
use clap::{Args, ValueEnum};
use std::path::PathBuf;

const HEADING: &str = "Reading the files";

#[derive(Args)]
pub struct Reading {
    /// The column of words, or of inputs: a number from 1, -1 for the last, or a header
    #[arg(long, help_heading = HEADING, visible_alias = "input", value_name = "COLUMN", allow_negative_numbers = true)]
    column: Option<Column>,
    /// The column of outputs, when checking a function
    #[arg(long, help_heading = HEADING, value_name = "COLUMN", allow_negative_numbers = true)]
    output: Option<Column>,
    /// The column of counts, when checking; `false` for none
    #[arg(long, help_heading = HEADING, value_name = "COLUMN", allow_negative_numbers = true)]
    counts: Option<Column>,
    /// The column of labels, when checking; `false` for none
    #[arg(long, help_heading = HEADING, value_name = "COLUMN", allow_negative_numbers = true)]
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
    /// Read only the rows with this value in this column; may be repeated
    #[arg(long = "where", help_heading = HEADING, value_name = "COLUMN=VALUE")]
    conditions: Vec<Condition>,
    /// What a space in a cell separates
    #[arg(long, help_heading = HEADING, value_name = "WHAT")]
    spaces: Option<Separated>,
    /// The encoding of files that are not UTF-8, such as windows-1252
    #[arg(long, help_heading = HEADING, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Unknown {
    Error,
    Skip,
}

#[derive(Clone, Copy, ValueEnum)]
enum Separated {
    Symbols,
    Words,
}

impl Reading {
    pub fn options(&self) -> DataOptions {
        let unlabelled = self.label == Some("false".into());
        let uncounted = self.counts == Some("false".into());
        DataOptions {
            column: self.column.clone(),
            output: self.output.clone(),
            counts: self.counts.clone().filter(|_| !uncounted),
            rating: None,
            uncounted,
            label: self.label.clone().filter(|_| !unlabelled),
            unlabelled,
            bad: self.bad.clone(),
            ignore: self.ignore.iter().flat_map(|symbols| symbols.split_whitespace()).map(str::to_owned).collect(),
            skip_unknown: self.unknown == Some(Unknown::Skip),
            header: self.header,
            sheet: self.sheet.clone(),
            conditions: self.conditions.clone(),
            spaces: self.spaces.map(|separated| match separated {
                Separated::Symbols => Spaces::Symbols,
                Separated::Words => Spaces::Words,
            }),
            encoding: self.encoding,
            written_path: None,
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
