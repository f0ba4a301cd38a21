//! The language's own files: any value saved in the format that its extension names, and structures read back.

mod analysis;
mod sheet;
mod structures;
mod writer;

use crate::alphabet::Count;
use crate::files::{Source, att};
use crate::formula::Formula;
use crate::report::analysis::AnalysisReport;
use crate::report::weights::Correlation;
use crate::report::{outcome, picture};
use crate::syntax::is_name;
use crate::value::{Collection, Context, FromValue, Item, Value, source};
use crate::{Error, Limit, Result, Watch};
use flate2::Compression;
use flate2::write::GzEncoder;
use std::io::Write;
use std::path::Path;
use writer::Format;

pub use structures::read_structures;

/// Writes a value whole or not at all. In a script it is declared as `name`, or else under the file's name.
pub fn save(value: &Value, name: Option<&str>, path: &Path, context: &Context) -> Result<()> {
    let stem = path.file_name().and_then(|file| file.to_str()?.split('.').next());
    let name = name.or(stem.filter(|stem| is_name(stem))).unwrap_or("saved");
    // A picture may show a value's reason, as that of a derivation does. The other formats hold only the value.
    let explained = value;
    let value = value.plain();
    // In a file of rows, a correlation is the points of its plot.
    let points = Correlation::behind(explained).cloned().map(Value::report);
    // An analysis is its completed table.
    let handout = AnalysisReport::behind(explained);
    let points = points.or_else(|| handout.map(|handout| Value::report(handout.stems.clone())));
    let rows = points.as_ref().unwrap_or(value);
    let text = match Source::file(&context.storage, path).extension().as_str() {
        "cnpl" if let Some(handout) = handout => analysis::script(name, value, handout),
        "txt" if let Some(handout) = handout => format!("{handout}\n"),
        "cnpl" => script(value, name, context)?,
        "att" => machine(value, context)?,
        "txt" => data(value, name, Format::Text, context)?,
        "tsv" => data(rows, name, Format::Tabs, context)?,
        "csv" => data(rows, name, Format::Commas, context)?,
        "json" => data(rows, name, Format::Json, context)?,
        other if let Some(format) = picture::Format::of_extension(other) => {
            picture::render(explained, name, format, context)?
        }
        _ => {
            return Err(Error::new(format!("the name {} does not say which format to write", path.display()))
                .with_help("end it in .cnpl, .txt, .tsv, .csv, .json, .att, .dot, .svg, .tex or .html"));
        }
    };
    context.watch.check()?;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        return context.storage.write(path, text);
    }
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(text.as_bytes())?;
    context.storage.write(path, packed.finish()?)
}

/// A script that declares the value, after its alphabet, and so can be imported anywhere.
fn script(value: &Value, name: &str, context: &Context) -> Result<String> {
    if !source::has_source(value) {
        let help = match value {
            Value::Report(_) => "save it as .txt, .tsv, .csv or .json",
            Value::Weights(_) => {
                "one of its rows holds an automaton; save that as .att, and keep the script that weighs it"
            }
            Value::Learner(_) => "save its skeleton as .att",
            _ => "save it as .att",
        };
        return Err(Error::new(format!("this is {} that cannot be written as source", value.kind())).with_help(help));
    }
    match value {
        Value::Collection(items) if (0..items.len()).any(|index| items.count_and_mark(index).0 != Count::ONE) => {
            Ok(source::script(name, &Value::Collection(repeated(items, &context.watch)?)))
        }
        _ => Ok(source::script(name, value)),
    }
}

/// Each item as often as it is counted, which is the only way that a script has to give a count.
fn repeated(items: &Collection, watch: &Watch) -> Result<Collection> {
    let advice = "save as .json, which keeps any count";
    let mut repeats = Vec::new();
    for item in (0..items.len()).map(|index| items.item(index)) {
        let Some(times) = item.count.as_whole().filter(|&times| times > 0) else {
            return Err(Error::new(format!("a script cannot hold the count {}", item.count)).with_help(advice));
        };
        let total = times.saturating_add(repeats.len() as u64);
        watch.within(Limit::Items, total, "writing each item as often as it is counted", advice)?;
        repeats.resize(total as usize, Item { count: Count::ONE, ..item });
    }
    Ok(Collection::Items(repeats.into()))
}

fn machine(value: &Value, context: &Context) -> Result<String> {
    let watch = &context.watch;
    match value {
        Value::Function(function) => att::transducer_text(&function.machine(watch)?, watch),
        _ => att::automaton_text(
            &Formula::from_value(value, context)?.minimal_automaton(context.alphabet()?, watch)?,
            watch,
        ),
    }
}

fn data(value: &Value, name: &str, format: Format, context: &Context) -> Result<String> {
    let is_structural = |items: &Collection| items.sort() == "structures";
    match (value, format) {
        (Value::Alphabet(alphabet), _) => sheet::of_table(alphabet, format),
        (Value::Collection(items), Format::Json) if is_structural(items) => structures::json_text(items),
        (Value::Structure(_), Format::Json) => structures::json_text(&Collection::from_value(value, context)?),
        (Value::Collection(items), _) if !is_structural(items) => sheet::of_items(items, format, context),
        (Value::Word(_), _) => sheet::of_items(&Collection::from_value(value, context)?, format, context),
        (_, Format::Json) => Ok(format!("{:#}\n", outcome::data(value))),
        (Value::Text(text), Format::Text) => Ok(format!("{text}\n")),
        (Value::Report(report), _) if let Some(table) = report.as_kind() => sheet::of_handout(table, format),
        (Value::Report(_) | Value::Number(_), Format::Text) => Ok(source::value(value) + "\n"),
        (_, Format::Text) => script(value, name, context),
        (Value::Report(report), _) => sheet::of_report(&report.json(), format)?.ok_or_else(|| no_rows(value)),
        _ => Err(no_rows(value)),
    }
}

fn no_rows(value: &Value) -> Error {
    let formats = if matches!(value, Value::Report(_)) { ".txt or .json" } else { ".cnpl" };
    Error::new(format!("this is {} that has no rows and columns", value.kind()))
        .with_help(format!("save it as {formats}"))
}
