//! Any value, alone or as a declaration.

use super::formula::lines_over;
use super::structure::{Over, tuples};
use super::{class, formula_lines, function, label, signature, structure, symbol, text};
use crate::alphabet::Alphabet;
use crate::formula::{Atom, Formula};
use crate::function::Action;
use crate::structure::{OwnSignature, Signature};
use crate::value::{Collection, Item, Value};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// A collection longer than this gets a line for each item.
const LINE: usize = 100;

/// The rows of a feature table, with each feature's labels in a column.
fn rows(alphabet: &Alphabet) -> String {
    let mut cells: Vec<Vec<String>> = Vec::new();
    for &each in alphabet.symbols() {
        let mut row = vec![String::new(); 1 + alphabet.features().len()];
        row[0] = format!("{}:", symbol(alphabet, each));
        for &which in alphabet.labels_of(each) {
            let cell = &mut row[1 + which.feature.index()];
            *cell = format!("{cell} {}", label(alphabet, which)).trim_start().to_owned();
        }
        cells.push(row);
    }
    format!("{{\n{}\n}}", crate::phrase::indented(crate::phrase::aligned(&cells, " "), "  "))
}

pub fn item(item: &Item) -> String {
    let star = if item.ill_formed { "*" } else { "" };
    match (&item.value, &item.output) {
        (input, Some(output)) => format!("{star}{} -> {}", value(input), value(output)),
        (Value::Structure(shape), None) => format!("{star}{}", structure(shape)),
        (other, None) => format!("{star}{}", value(other)),
    }
}

fn collection(collection: &Collection) -> String {
    let items: Vec<String> = (0..collection.len()).map(|index| item(&collection.item(index))).collect();
    if items.iter().take(LINE).map(|item| item.width() + 2).sum::<usize>() <= LINE {
        format!("{{{}}}", items.join(", "))
    } else {
        format!("{{\n  {}\n}}", items.join(",\n  "))
    }
}

/// A value as an expression; see [`has_source`] for the few that only get a description.
pub fn value(whole: &Value) -> String {
    match whole {
        Value::Number(number) => number.to_string(),
        Value::Text(content) => text(content),
        Value::Word(word) => text(&word.alphabet.spell(&word.symbols)),
        Value::Alphabet(alphabet) if alphabet.has_features() => rows(alphabet),
        Value::Alphabet(alphabet) => format!("alphabet {}", class(alphabet, &alphabet.all())),
        Value::Class(slot) => format!("class {}", class(slot.alphabet(), slot.symbols())),
        Value::Signature(relations) => format!("signature {}", signature(relations)),
        // A pattern is a formula too, so a structure that stands alone is printed as tuples where it can be.
        Value::Structure(shape)
            if shape.kinds().iter().any(|kind| kind.labels().is_some_and(|labels| labels.class().is_some())) =>
        {
            structure(shape)
        }
        Value::Structure(shape) => tuples(shape, Over::Relations),
        Value::Formula(formula) => formula_lines(formula),
        Value::Function(steps) => function(steps),
        Value::Collection(items) => collection(items),
        Value::Learner(learner) => learner.source(),
        Value::Report(report) => report.to_string(),
        Value::Explained(inner, _) => value(inner),
    }
}

/// The statement that gives a value this name.
pub fn declaration(name: &str, whole: &Value) -> String {
    // Naming an own signature first spares each literal from spelling it out.
    if let Value::Formula(formula) = whole.plain()
        && let [own] = &own_signatures(formula)[..]
    {
        let (over, relations) = (format!("{name}_signature"), signature(&Signature::Own(own.clone())));
        return format!("signature {over} = {relations}\nformula {name} = {}", lines_over(formula, Over::Name(&over)));
    }
    let keyword = match whole.plain() {
        Value::Alphabet(alphabet) if alphabet.has_features() => "features",
        Value::Alphabet(_) => "alphabet",
        Value::Class(_) => "class",
        Value::Signature(_) => "signature",
        Value::Structure(_) => "structure",
        Value::Formula(_) => "formula",
        Value::Function(_) => "rule",
        _ => "let",
    };
    let source = value(whole);
    match source.strip_prefix(keyword).filter(|rest| rest.starts_with(" {")) {
        Some(body) => format!("{keyword} {name} ={body}"),
        None => format!("{keyword} {name} = {source}"),
    }
}

/// The distinct signatures of a formula's own structures.
fn own_signatures(formula: &Formula) -> Vec<Arc<OwnSignature>> {
    let mut found = Vec::new();
    for shape in formula.atoms().filter_map(Atom::as_structure) {
        found.extend(shape.own_signature().filter(|own| !found.contains(*own)).cloned());
    }
    found
}

/// Whether [`value`] reads back. Automata and machines are saved as `.att`, and reports are only read.
pub fn has_source(whole: &Value) -> bool {
    match whole.plain() {
        Value::Formula(formula) => formula.atoms().all(Atom::has_notation),
        Value::Function(steps) => steps.steps().iter().all(|step| matches!(step.action, Action::Rule(_))),
        Value::Report(_) => false,
        _ => true,
    }
}
