//! Words, pairs, feature tables and reports as rows of cells that read back equal and stay text in a spreadsheet.

use super::writer::{Format, Writer};
use crate::alphabet::{Alphabet, Corpus, Count, Entry, Sign, Symbol};
use crate::files::{CORNER, ILL_FORMED, count_cell, names_word_column, trimmed, verdict, wrapped};
use crate::report::outcome;
use crate::report::table::{Cell, Table};
use crate::value::{Collection, Context, Value, source};
use crate::{Error, Limit, Result, Watch};
use serde_json::Value as Json;

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

pub(super) fn of_items(items: &Collection, format: Format, context: &Context) -> Result<String> {
    let values = || (0..items.len()).map(|index| items.item(index));
    match items.corpus(context) {
        Ok(corpus) => of_corpus(&corpus, format, &context.watch),
        Err(error) if values().any(|item| item.output.is_some() || item.ill_formed) => Err(error),
        // Texts that are no words, such as the names of features, and numbers.
        Err(_) => {
            let mut writer = Writer::list(format, "item");
            values().try_for_each(|item| writer.row(&[plain_cell(&item.value, format)]))?;
            Ok(writer.finish())
        }
    }
}

fn of_corpus(corpus: &Corpus, format: Format, watch: &Watch) -> Result<String> {
    let (alphabet, paired, is_json) = (corpus.alphabet(), corpus.is_paired(), format == Format::Json);
    let marked = corpus.iter().any(|entry| entry.ill_formed);
    if paired && marked {
        return Err(Error::new("a file of pairs cannot mark one with `*`")
            .with_help("save `good(…)` of them, or save as .cnpl"));
    }
    let has_star = alphabet.symbols().iter().any(|&symbol| alphabet.key(symbol).contains('*'));
    if format == Format::Text && !paired && !(marked && has_star) && corpus.iter().all(|entry| lines_for(entry) > 0) {
        return of_lines(corpus, watch);
    }
    let (marked, counted) =
        (marked || is_json && !paired, is_json || corpus.iter().any(|entry| entry.count != Count::ONE));
    let mut header = if paired { vec!["input", "output"] } else { vec!["word"] };
    header.extend(counted.then_some("count"));
    header.extend(marked.then_some(if is_json { ILL_FORMED } else { "label" }));
    let mut writer = if header.len() == 1 { Writer::list(format, "word") } else { Writer::table(format, &header)? };
    for (index, Entry { word, output, count, ill_formed, .. }) in corpus.iter().enumerate() {
        watch.check()?;
        let cell = if index == 0 && header.len() == 1 { first_word_cell } else { word_cell };
        let mut cells = vec![cell(alphabet, word, format).into()];
        cells.extend(paired.then(|| word_cell(alphabet, output, format).into()));
        cells.extend(counted.then(|| count_cell(count)));
        cells.extend(marked.then(|| if is_json { ill_formed.into() } else { verdict(ill_formed).into() }));
        writer.row(&cells)?;
    }
    Ok(writer.finish())
}

/// How many lines would count the word rightly; 0 if no number of them would.
fn lines_for(entry: Entry<'_>) -> u64 {
    entry.count.as_whole().unwrap_or(0)
}

/// A word a line, as often as it was counted.
fn of_lines(corpus: &Corpus, watch: &Watch) -> Result<String> {
    let repeats = corpus.iter().fold(0_u64, |sum, entry| sum.saturating_add(lines_for(entry) - 1));
    let advice = "save as .tsv, which has a column of counts";
    watch.within(Limit::Items, repeats, "writing each word as often as it is counted", advice)?;
    let mut text = String::new();
    for entry in corpus.iter() {
        watch.check()?;
        let cell = if text.is_empty() { first_word_cell } else { word_cell };
        let star = if entry.ill_formed { "*" } else { "" };
        let word = cell(corpus.alphabet(), entry.word, Format::Text);
        (0..lines_for(entry)).for_each(|_| text.extend([star, &word, "\n"]));
    }
    Ok(text)
}

pub(super) fn of_table(alphabet: &Alphabet, format: Format) -> Result<String> {
    let names = alphabet.features().map(|feature| match alphabet.feature_name(feature) {
        // In JSON these keys mean something else.
        name @ (CORNER | ILL_FORMED) => format!("`{name}`").into(),
        name => wrapped(name, false),
    });
    let mut writer = Writer::table(format, &[CORNER.into()].into_iter().chain(names).collect::<Vec<_>>())?;
    for &symbol in alphabet.symbols() {
        let values = alphabet.features().map(|feature| {
            match [Sign::Plus, Sign::Minus].map(|sign| alphabet.having(feature.with(sign)).contains(symbol)) {
                // A true minus sign first keeps a spreadsheet from reading a formula.
                [true, true] if format != Format::Json => "−,+",
                [true, true] => "+,-",
                [true, false] => "+",
                [false, true] => "-",
                [false, false] => "0",
            }
        });
        let name = Json::from(wrapped(alphabet.spelling(symbol), true));
        writer.row(&[name].into_iter().chain(values.map(Json::from)).collect::<Vec<_>>())?;
    }
    Ok(writer.finish())
}

pub(super) fn of_handout(table: &Table, format: Format) -> Result<String> {
    let headings: Vec<String> = table.columns.iter().map(|heading| guarded(heading)).collect();
    let mut writer = Writer::table(format, &headings)?;
    let cell = |cell: &Cell| match cell {
        Cell::Text(text) | Cell::Source(text) => guarded(text).into(),
        // JSON has no infinity.
        Cell::Decimal(number, _) if !number.is_finite() => guarded(&number.to_string()).into(),
        other => serde_json::to_value(other).unwrap_or_default(),
    };
    table.rows.iter().try_for_each(|row| writer.row(&row.iter().map(cell).collect::<Vec<_>>()))?;
    Ok(writer.finish())
}

/// A report's longest list of rows, if it has one.
pub(super) fn of_report(report: &Json, format: Format) -> Result<Option<String>> {
    let rows = outcome::longest_rows(report).unwrap_or_default();
    let Some(first) = rows.first().and_then(Json::as_object) else { return Ok(None) };
    let mut writer = Writer::table(format, &first.keys().collect::<Vec<_>>())?;
    let cell = |value: &Json| value.as_str().map_or_else(|| value.clone(), |text| guarded(text).into());
    rows.iter().try_for_each(|row| writer.row(&first.keys().map(|key| cell(&row[key])).collect::<Vec<_>>()))?;
    Ok(Some(writer.finish()))
}

/// A word between `#`s if bare it would be a formula, or be read as something else.
fn word_cell(alphabet: &Alphabet, word: &[Symbol], format: Format) -> String {
    let text = alphabet.spell(word);
    let is_formula = text.starts_with(FORMULA_STARTS) && format != Format::Json;
    match text.as_str() {
        "" if format == Format::Json => text,
        "" => "# #".to_owned(),
        _ if is_formula || text.starts_with(['#', '"']) || trimmed(&text) != text => between_boundaries(alphabet, word),
        _ => text,
    }
}

/// The same for the first line of a plain list, where a word such as `form` could be a header.
fn first_word_cell(alphabet: &Alphabet, word: &[Symbol], format: Format) -> String {
    let cell = word_cell(alphabet, word, format);
    if names_word_column(&cell) { between_boundaries(alphabet, word) } else { cell }
}

fn between_boundaries(alphabet: &Alphabet, word: &[Symbol]) -> String {
    format!("# {} #", alphabet.spell_with(word, " "))
}

/// Text that no loader reads back gets the apostrophe by which spreadsheets know text.
fn guarded(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

fn plain_cell(value: &Value, format: Format) -> Json {
    match value {
        Value::Text(text) if matches!(format, Format::Tabs | Format::Commas) => guarded(text).into(),
        Value::Text(text) => Json::from(&**text),
        other => source::value(other).into(),
    }
}
