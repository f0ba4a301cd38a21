//! The page of a value: its picture, its table, or its text.

use super::handout;
use super::table::{Cell, Row, Sources, Table, document};
use crate::Result;
use crate::alphabet::{Alphabet, Corpus, Entry, Feature};
use crate::report::handout::{sign_of, table_of};
use crate::report::markup::escaped;
use crate::value::{Context, Value, source};

/// `picture` is the value as SVG, if it has one.
pub fn of_value(title: &str, value: &Value, picture: Option<&str>, context: &Context) -> Result<String> {
    let table = match value {
        Value::Alphabet(alphabet) => Some(of_alphabet(alphabet)),
        Value::Report(_) if let Some(table) = table_of(value) => return Ok(document(title, &handout::html(&table)?)),
        Value::Collection(items) if picture.is_none() => {
            items.corpus(context).ok().map(|corpus| of_corpus(&corpus)).transpose()?
        }
        _ => None,
    };
    let body = match table {
        Some(table) => table.html()?,
        None => {
            let figure = picture.map(|svg| format!("<figure>\n{svg}</figure>\n")).unwrap_or_default();
            let lines: Vec<String> = source::value(value).lines().map(escaped).collect();
            format!("{figure}<pre>{}</pre>\n", lines.join("\n"))
        }
    };
    Ok(document(title, &body))
}

fn of_alphabet(alphabet: &Alphabet) -> Table {
    let row = |&symbol| {
        let value = |feature: Feature| Cell::Text(sign_of(alphabet, symbol, feature).to_owned());
        let cells = [Cell::word(alphabet, &[symbol], Vec::new())].into_iter().chain(alphabet.features().map(value));
        Row(cells.collect(), Vec::new(), Vec::new())
    };
    let columns = ["Symbol"].into_iter().chain(alphabet.features().map(|feature| alphabet.feature_name(feature)));
    let columns = columns.map(str::to_owned).collect();
    let rows = alphabet.symbols().iter().map(row).collect();
    Table { columns, rows, ..Table::default() }
}

fn of_corpus(corpus: &Corpus) -> Result<Table> {
    let sources = Sources::of(corpus)?;
    let has_marks = corpus.iter().any(|entry| entry.ill_formed);
    let mut columns = if corpus.is_paired() { vec!["Input", "Output"] } else { vec!["Word"] };
    columns.extend(has_marks.then_some("Marked"));
    let row = |entry: Entry<'_>| {
        let words = [entry.word].into_iter().chain(corpus.is_paired().then_some(entry.output));
        let mut cells: Vec<Cell> = words.map(|word| Cell::word(corpus.alphabet(), word, Vec::new())).collect();
        cells.extend(has_marks.then(|| Cell::mark(entry)));
        Row(sources.cells(cells, entry), Vec::new(), Vec::new())
    };
    Ok(Table { columns: sources.columns(&columns), rows: corpus.iter().map(row).collect(), ..Table::default() })
}
