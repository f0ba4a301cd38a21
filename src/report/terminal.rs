//! Values as a terminal shows them: tables where a pipe gets source.

use super::marked::{folded, visible};
use super::outcome;
use crate::Place;
use crate::alphabet::{Alphabet, Label, Sign, Slot};
use crate::phrase::{aligned, counted};
use crate::structure::{Element, Relation, Structure};
use crate::value::{Outcome, Value, source};
use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

/// A value is cut short after this many rows of the terminal.
const SCREENFUL: usize = 80;
const GAP: &str = " ";

/// The outcome's lines for a terminal of this many columns.
pub fn text(result: &Outcome, place: Option<&Place>, width: usize) -> String {
    let whole = match result {
        Outcome::Printed(Value::Alphabet(alphabet), _) if alphabet.has_features() => feature_table(alphabet, width),
        Outcome::Printed(Value::Class(slot), _) => class(slot, width),
        Outcome::Printed(Value::Structure(structure), _) if is_tabular(structure) => model(structure, width),
        Outcome::Printed(..) | Outcome::Learned { .. } => folded(&outcome::text(result, place), width),
        Outcome::Checked(_) | Outcome::Refuted { .. } => return folded(&outcome::text(result, place), width),
    };
    cut_short(whole, width.max(1))
}

fn cut_short(text: String, width: usize) -> String {
    let mut rows = 0;
    let mut column = 0;
    let end = text.find(|letter| {
        column = if letter == '\n' || column == width { 0 } else { column + 1 };
        rows += usize::from(column == 0);
        rows > SCREENFUL
    });
    let Some((shown, rest)) = end.map(|end| text.split_at(end)) else { return text };
    let more = counted(rest.trim_start().lines().count(), "more line");
    format!("{shown}\n… {more}; `save` or a pipe gets them all")
}

/// Words on as few lines as fit, the later lines behind `indent`.
pub fn wrapped<'a>(words: impl IntoIterator<Item = &'a str>, width: usize, indent: &str) -> String {
    let mut text = String::new();
    let mut column = 0;
    for word in words {
        if column > 0 && column + 1 + word.width() > width {
            text += &format!("\n{indent}");
            column = indent.width();
        } else if column > 0 {
            text.push(' ');
            column += 1;
        }
        text += word;
        column += word.width();
    }
    text
}

/// A table whose columns go on in further blocks, each with the first column again, once the width is used up.
fn grid(headings: &[String], columns: impl Iterator<Item = Vec<String>>, width: usize) -> String {
    let widest = |cells: &[String]| cells.iter().map(|cell| cell.width()).max().unwrap_or(0) + GAP.len();
    let mut blocks: Vec<Vec<Vec<String>>> = Vec::new();
    let mut used = 0;
    for column in columns {
        if blocks.is_empty() || used + widest(&column) > width {
            blocks.push(headings.iter().map(|heading| vec![format!("{heading} ")]).collect());
            used = widest(headings) + 1;
        }
        used += widest(&column);
        blocks.last_mut().into_iter().flatten().zip(column).for_each(|(row, cell)| row.push(cell));
    }
    blocks.iter().map(|rows| aligned(rows, GAP)).collect::<Vec<_>>().join("\n\n")
}

fn mark(cell: &mut String, sign: Sign) {
    *cell = if cell == "·" { sign.as_char().to_string() } else { "±".to_owned() };
}

fn feature_table(alphabet: &Alphabet, width: usize) -> String {
    let names = alphabet.features().map(|feature| alphabet.feature_name(feature).to_owned());
    let headings: Vec<String> = std::iter::once(String::new()).chain(names).collect();
    let column = |&symbol| {
        let mut cells = vec!["·".to_owned(); headings.len()];
        cells[0] = visible(alphabet.spelling(symbol));
        alphabet.labels_of(symbol).iter().for_each(|label| mark(&mut cells[1 + label.feature.index()], label.sign));
        cells
    };
    grid(&headings, alphabet.symbols().iter().map(column), width)
}

/// The class as source, with the shortest bundle that picks it out as a comment.
pub fn class(slot: &Slot, width: usize) -> String {
    let alphabet = slot.alphabet();
    let symbols = format!("class {}", source::class(alphabet, slot.symbols()));
    let bundle = |labels: Vec<Label>| format!("// {}", source::slot(alphabet, &Slot::bundle(alphabet, labels)));
    let remark = alphabet
        .has_features()
        .then(|| alphabet.shortest_bundle(slot.symbols()).map_or_else(|| "// no natural class".to_owned(), bundle));
    wrapped(symbols.split(' ').chain(remark.as_deref()), width, "  ")
}

/// A pattern's class slot is no relation that a row could show.
fn is_tabular(structure: &Structure) -> bool {
    structure.size() > 0 && !structure.kinds().iter().any(|kind| kind.labels().is_some_and(|own| own.class().is_some()))
}

/// A column for each element and a row for each of its labels, and below them the other relations.
fn model(structure: &Structure, width: usize) -> String {
    // Symbols come first, then features in the table's order, then the user's own labels.
    let mut rows: IndexMap<(usize, &str), Vec<String>> = IndexMap::new();
    let mut links: IndexMap<&str, Vec<String>> = IndexMap::new();
    for (relation, elements) in structure.facts() {
        let (row, spelling, sign) = match (relation, structure.alphabet()) {
            (Relation::Start, _) => ((0, "symbol"), Some("⋊"), Sign::Plus),
            (Relation::End, _) => ((0, "symbol"), Some("⋉"), Sign::Plus),
            (Relation::Symbol(symbol), Some(table)) => ((0, "symbol"), Some(table.spelling(symbol)), Sign::Plus),
            (Relation::Label(Label { feature, sign }), Some(table)) => {
                ((1 + feature.index(), table.feature_name(feature)), None, sign)
            }
            (Relation::Link(link), _) => ((0, link.name()), None, Sign::Plus),
            (Relation::Own(name), _) => ((usize::MAX, name), None, Sign::Plus),
            _ => continue,
        };
        let [element] = elements[..] else {
            links.entry(row.1).or_default().push(tuple(structure, &elements));
            continue;
        };
        let cell = &mut rows.entry(row).or_insert_with(|| vec!["·".to_owned(); structure.size()])[element.index()];
        match spelling {
            Some(spelling) if cell == "·" => *cell = visible(spelling),
            Some(spelling) => *cell += &format!(",{spelling}"),
            None => mark(cell, sign),
        }
    }
    rows.sort_by_cached_key(|(rank, _), _| *rank);
    let names = || rows.keys().map(|(_, name)| *name);
    let margin = names().chain(links.keys().copied()).map(str::width).max().unwrap_or(0);
    let padded = |name: &str| format!("{name}{}", " ".repeat(margin - name.width()));
    let headings: Vec<String> = std::iter::once("").chain(names()).map(padded).collect();
    let column = |element: Element| {
        let cells = rows.values().map(|cells| cells[element.index()].clone());
        std::iter::once(structure.name(element).into_owned()).chain(cells).collect()
    };
    let link_lines = links.iter().map(|(name, tuples)| {
        let head = padded(name) + " ";
        wrapped(std::iter::once(&head).chain(tuples).map(String::as_str), width, &" ".repeat(margin + 2))
    });
    let table = grid(&headings, structure.elements().map(column), width);
    std::iter::once(table).chain(link_lines).collect::<Vec<_>>().join("\n")
}

fn tuple(structure: &Structure, elements: &[Element]) -> String {
    let names: Vec<_> = elements.iter().map(|&element| structure.name(element)).collect();
    if names.len() == 2 { names.join("→") } else { format!("({})", names.join(",")) }
}
