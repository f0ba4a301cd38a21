//! `cnpl check`.

use super::arguments::Job;
use super::console::Console;
use super::reading::sources;
use crate::alphabet::{Corpus, CorpusBuilder};
use crate::check::{Checker, expect_data, formula_page, function_page};
use crate::formula::Formula;
use crate::value::{Collection, Context, FromValue, Outcome, Value};
use crate::{Error, Result, files, interpreter};
use std::path::Path;

/// Prints a report for each file, and writes one page for them all to `html`.
pub fn run(job: &Job, html: Option<&Path>, console: &mut Console) -> Result<()> {
    html.map(expect_page).transpose()?;
    let (subject, context) = console.load(job)?;
    let (options, is_function) = (job.reading.options(), matches!(subject.plain(), Value::Function(_)));
    let read = if is_function { files::read_pairs } else { files::read_words };
    let (mut names, mut everything) = (Vec::new(), CorpusBuilder::new(context.alphabet()?, is_function));
    let title = |data: &str| format!("check {} against {data}", job.name);
    let mut checker = if let Value::Formula(formula) = subject.plain() { Some(Checker::new(formula)) } else { None };
    for source in sources(&job.files, &context.storage) {
        let name = source.name().to_string();
        let data = read(source, context.alphabet()?, &options, &context.watch)?;
        if html.is_some() {
            data.iter().for_each(|entry| everything.push(entry));
        }
        let data = Value::from(data);
        let checked = match &mut checker {
            Some(checker) => {
                let context = context.meeting([&subject, &data])?;
                let data = Collection::from_value(&data, &context)?;
                expect_data(&data)?;
                checker.check(&title(&name), &data, &context)?
            }
            None => interpreter::check(&title(&name), &subject, &data, &context)?,
        };
        console.show(&Outcome::Checked(checked), None)?;
        names.push(name);
    }
    let Some(path) = html else { return Ok(()) };
    context.storage.write(path, page_of(&title(&names.join(", ")), &subject, &everything.build(), &context)?)
}

/// Without its own file name, `--html` would take the first data file and overwrite it.
fn expect_page(path: &Path) -> Result<()> {
    let is_page =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"));
    if !is_page && path.metadata().is_ok_and(|old| old.len() > 0) {
        return Err(Error::new(format!("`--html` would overwrite {}, which is no web page", path.display()))
            .with_help("give the page a name of its own: `--html report.html`"));
    }
    Ok(())
}

fn page_of(title: &str, subject: &Value, data: &Corpus, context: &Context) -> Result<String> {
    match subject.plain() {
        Value::Function(function) => function_page(title, function, data, &context.watch),
        other => formula_page(title, &Formula::from_value(other, context)?, data, &context.watch),
    }
}
