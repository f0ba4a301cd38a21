//! What users can tell the loaders.

use super::bytes::Encoding;
use crate::phrase::quoted;
use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// A column of a file, or a sheet of a workbook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// Counted from 1.
    Number(usize),
    /// The last cell of each row, written `-1`.
    Last,
    /// Its header, in any letter case.
    Name(String),
}

impl From<&str> for Column {
    /// A number if the text is one, as on a command line.
    fn from(text: &str) -> Self {
        match text {
            "-1" => Self::Last,
            _ => text.parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Number),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Last => f.write_str("-1"),
            Self::Name(name) => f.write_str(&quoted(name)),
        }
    }
}

/// What `where` asks of a row: that it have this value in this column.
#[derive(Clone, Debug)]
pub struct Condition {
    pub column: Column,
    pub value: String,
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((column, value)) = text.split_once('=').filter(|(column, _)| !column.ends_with(['!', '<', '>']))
        else {
            return Err(Error::new(format!("{} is not a column, `=` and a value", quoted(text)))
                .with_help("for example: `where = \"Language_ID = haw\"`"));
        };
        Ok(Self { column: column.trim().into(), value: value.trim().to_owned() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.column {
            Column::Name(name) => write!(f, "{name} = {}", self.value),
            number => write!(f, "{number} = {}", self.value),
        }
    }
}

/// What a space in a cell separates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spaces {
    Symbols,
    Words,
}

/// The options of `words`, `pairs`, `ratings`, `symbols` and `ipa`. What is left out is worked out from the file.
#[derive(Clone, Debug, Default)]
pub struct DataOptions {
    /// The words, or the inputs of pairs.
    pub column: Option<Column>,
    /// The outputs of pairs.
    pub output: Option<Column>,
    pub counts: Option<Column>,
    pub rating: Option<Column>,
    /// No column holds counts, even one headed `count`.
    pub uncounted: bool,
    pub label: Option<Column>,
    /// No column is the label column, even one of verdicts.
    pub unlabelled: bool,
    /// The labels that mean ill-formed.
    pub bad: Vec<String>,
    /// Symbols to drop from every word.
    pub ignore: Vec<String>,
    /// Drop the rows that have no word or a symbol that cannot be read, and say how many.
    pub skip_unknown: bool,
    pub header: Option<bool>,
    pub sheet: Option<Column>,
    /// Read only the rows that meet all of these.
    pub conditions: Vec<Condition>,
    pub spaces: Option<Spaces>,
    pub encoding: Option<Encoding>,
    /// The path as the script has it, for advice that shows the call.
    pub written_path: Option<String>,
    /// Advice spells options as flags.
    pub on_command_line: bool,
}

impl DataOptions {
    /// The columns that the options name.
    pub(super) fn named_columns(&self) -> Vec<&Column> {
        let roles = [&self.column, &self.output, &self.counts, &self.rating, &self.label].into_iter().flatten();
        roles.chain(self.conditions.iter().map(|condition| &condition.column)).collect()
    }

    /// What to type to get these options: a whole call of `function` on `path`, or else the command's flags.
    pub(super) fn as_typed(&self, function: &str, path: &str) -> String {
        let given = self.given(if function == "pairs" { "input" } else { "column" });
        if self.on_command_line {
            let flags = given.iter().flat_map(|(name, values)| values.iter().map(move |it| format!("--{name}={it}")));
            return flags.collect::<Vec<_>>().join(" ");
        }
        let options = given.iter().map(|(name, values)| match &values[..] {
            [] => String::new(),
            [value] => format!(", {name} = {value}"),
            _ => format!(", {name} = {{{}}}", values.join(", ")),
        });
        let path = quoted(self.written_path.as_deref().unwrap_or(path));
        let path_name = if function == "ipa" { "file = " } else { "" };
        format!("{function}({path_name}{path}{})", options.collect::<String>())
    }

    /// Each option's name, with the values that it has been given.
    fn given(&self, column_name: &'static str) -> [(&'static str, Vec<String>); 13] {
        fn shown(value: Option<impl ToString>) -> Vec<String> {
            value.iter().map(ToString::to_string).collect()
        }
        let or_false = |column: &Option<Column>, none| if none { shown(Some(false)) } else { shown(column.as_ref()) };
        let spaces = self.spaces.map(|spaces| if spaces == Spaces::Words { "words" } else { "symbols" });
        [
            (column_name, shown(self.column.as_ref())),
            ("output", shown(self.output.as_ref())),
            ("counts", or_false(&self.counts, self.uncounted)),
            ("rating", shown(self.rating.as_ref())),
            ("label", or_false(&self.label, self.unlabelled)),
            ("bad", self.bad.iter().map(|label| quoted(label)).collect()),
            ("ignore", shown((!self.ignore.is_empty()).then(|| quoted(&self.ignore.join(" "))))),
            ("unknown", shown(self.skip_unknown.then_some("skip"))),
            ("header", shown(self.header)),
            ("sheet", shown(self.sheet.as_ref())),
            ("where", self.conditions.iter().map(|condition| quoted(&condition.to_string())).collect()),
            ("spaces", shown(spaces)),
            ("encoding", shown(self.encoding.map(|encoding| quoted(encoding.name())))),
        ]
    }

    /// Respells the options in an error's help, `unknown = skip` as `--unknown=skip`, if that is how the user gives them.
    pub(super) fn advised(&self, error: Error) -> Error {
        let Some(mut help) = error.help().filter(|_| self.on_command_line).map(str::to_owned) else { return error };
        for name in self.given("column").map(|(name, _)| name).into_iter().chain(["input"]) {
            help = help
                .replace(&format!("`{name} = "), &format!("`--{name}="))
                .replace(&format!("`{name}`"), &format!("`--{name}`"));
        }
        error.with_help(help)
    }
}

/// The options of `table`.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    /// Keep these symbols alone.
    pub only: Option<Vec<String>>,
    /// Leave these symbols out.
    pub without: Vec<String>,
    /// Add these symbols, without labels.
    pub extra: Vec<String>,
    /// Whether the symbols are the columns.
    pub transposed: Option<bool>,
    pub sheet: Option<Column>,
    pub encoding: Option<Encoding>,
}
