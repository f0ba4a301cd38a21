//! Reading a label column as marks of ill-formed words.

use crate::files::options::DataOptions;
use crate::files::rows::{Row, same_name};
use crate::files::schema::means_ill_formed;
use crate::phrase::listed;
use crate::{Error, Result, Watch};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// How many distinct labels are remembered for messages.
const MOST_LABELS: usize = 100;

/// The labels met so far.
#[derive(Default)]
pub(super) struct LabelsMet {
    /// Those that are not among `bad`.
    others: IndexSet<String, FxBuildHasher>,
    /// The indices of those of `bad`.
    bad: IndexSet<usize, FxBuildHasher>,
    /// The first that is no verdict, when there is no `bad` to go by.
    unclear: Option<Error>,
}

impl LabelsMet {
    /// Whether a row's label means ill-formed.
    pub fn read(&mut self, row: &Row, column: usize, negative: bool, bad: &[String]) -> bool {
        let label = row.get(column);
        if let Some(index) = bad.iter().position(|bad| same_name(bad, label)) {
            self.bad.insert(index);
            return true;
        }
        if self.others.len() < MOST_LABELS && !self.others.contains(label) {
            self.others.insert(label.to_owned());
        }
        let verdict = if bad.is_empty() { means_ill_formed(label, negative) } else { Some(false) };
        if verdict.is_none() && self.unclear.is_none() {
            let label = if label.is_empty() { "an empty label".to_owned() } else { format!("the label `{label:.40}`") };
            self.unclear =
                Some(Error::new(format!("{label} does not say whether the word is well-formed")).at(row.place(column)));
        }
        verdict == Some(true)
    }

    pub fn append(&mut self, later: Self) {
        self.others.extend(later.others);
        self.others.truncate(MOST_LABELS);
        self.bad.extend(later.bad);
        self.unclear = self.unclear.take().or(later.unclear);
    }

    /// After the last row: each label must have said something, and `bad` must have named one of them.
    pub fn check(self, options: &DataOptions, file: &str, watch: &Watch) -> Result<()> {
        let all = listed(self.others.iter().map(|label| format!("\"{label:.40}\"")), 20);
        if let Some(error) = self.unclear {
            return Err(error.with_help(format!(
                "the labels are {all}; name each that means ill-formed with `bad`, or read no labels with `label = false`"
            )));
        }
        let is_met = |name: &String| self.bad.iter().any(|&index| same_name(&options.bad[index], name));
        let absent = listed(options.bad.iter().filter(|name| !is_met(name)).map(|name| format!("\"{name}\"")), 20);
        let message = format!("no word of {file} has the label {absent}");
        match (absent.is_empty(), self.bad.is_empty()) {
            (true, _) => {}
            (false, false) => watch.note(&message),
            (false, true) if all.is_empty() => {
                return Err(Error::new(message).with_help("name the column of labels with `label`"));
            }
            (false, true) => return Err(Error::new(message).with_help(format!("the labels are {all}"))),
        }
        Ok(())
    }
}
