//! `cnpl filter`.

use super::arguments::Job;
use super::console::Console;
use super::reading::sources;
use crate::files::{Selection, filter_words};
use crate::formula::{Formula, Matcher};
use crate::value::{FromValue, Value};
use crate::{Error, Result};
use serde_json::json;

pub fn run(job: &Job, invert: bool, count: bool, console: &mut Console) -> Result<()> {
    let (subject, context) = console.load(job)?;
    if let Value::Function(_) = subject.plain() {
        return Err(Error::new(format!("`{}` is a function, and `filter` needs a formula", job.name))
            .with_help("`cnpl apply` prints a function's outputs"));
    }
    if let Value::Weights(_) = subject.plain() {
        return Err(Error::new(format!("`{}` is a weighted grammar, and `filter` needs a formula", job.name))
            .with_help("`cnpl score` prints each word's score"));
    }
    let alphabet = context.alphabet()?;
    let watch = &context.watch;
    let matcher = Matcher::new(&Formula::from_value(&subject, &context)?, alphabet, watch)?;
    let selection = Selection { invert, count_only: count, json: console.json };
    let options = job.reading.options();
    let mut total = 0;
    for source in sources(&job.files, &context.storage) {
        total += filter_words(source, alphabet, &matcher, selection, &options, &mut std::io::stdout(), watch)?;
    }
    match (count, console.json) {
        (false, _) => Ok(()),
        (true, false) => console.print(&total.to_string()),
        (true, true) => console.print(&json!({ "kind": "count", "count": total }).to_string()),
    }
}
