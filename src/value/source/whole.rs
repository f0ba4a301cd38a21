//! Any value: alone, as a declaration, or as a whole script.

use super::formula::{formula_lines, predicate};
use super::function::function_with;
use super::guests::Guests;
use super::sentence::{claims_in, relations_needed};
use super::slot::{class, text};
use super::structure::{Over, signature, structure, tuples};
use super::table::{table, table_declaration};
use super::vocabulary::Vocabulary;
use super::weights::weights;
use crate::formula::{Atom, Formula};
use crate::function::Action;
use crate::structure::{OwnSignature, Signature, Structure};
use crate::value::{Collection, Item, Value};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// A collection longer than this gets a line for each item.
const LINE: usize = 100;

/// A value as an expression, after its tables if it needs several. See [`has_source`] for the few values that only
/// get a description.
pub fn value(whole: &Value) -> String {
    value_in(whole, &Vocabulary::default())
}

/// As [`value`], with the user's names where the vocabulary keeps them.
pub fn value_in(whole: &Value, vocabulary: &Vocabulary) -> String {
    let guests = Guests::new("value", whole.alphabet()).with(vocabulary.clone());
    let source = expression(whole, &guests);
    if guests.is_empty() { source } else { after_preamble(&guests, source) }
}

/// The statement that gives a value this name, after its tables if it needs several.
pub fn declaration(name: &str, whole: &Value) -> String {
    let guests = Guests::new(name, whole.alphabet());
    let source = statement(name, whole, &guests);
    if guests.is_empty() { source } else { after_preamble(&guests, source) }
}

/// A script that declares the value after its alphabet, and so can be imported anywhere.
pub fn script(name: &str, whole: &Value) -> String {
    let needs_alphabet = !matches!(whole.plain(), Value::Alphabet(_));
    let guests = Guests::new(name, whole.alphabet().filter(|_| needs_alphabet));
    let source = statement(name, whole, &guests);
    after_preamble(&guests, source) + "\n"
}

fn after_preamble(guests: &Guests, source: String) -> String {
    let mut statements = guests.preamble();
    statements.push(source);
    statements.join("\n\n")
}

pub(super) fn expression(whole: &Value, guests: &Guests) -> String {
    match whole {
        Value::Number(number) => number.to_string(),
        Value::Text(content) => text(content),
        Value::Word(word) => text(&word.alphabet.spell(&word.symbols)),
        Value::Alphabet(alphabet) => table(alphabet),
        Value::Class(slot) => format!("class {}", class(slot.alphabet(), slot.symbols())),
        Value::Signature(relations) => format!("signature {}", signature(relations)),
        // A pattern is a formula too, so a structure that stands alone is printed as tuples where it can be.
        Value::Structure(shape) if has_class(shape) => structure(shape),
        Value::Structure(shape) => tuples(shape, Over::Relations),
        Value::Formula(formula) => formula_lines(formula, Over::Relations, guests),
        Value::Predicate(named) => predicate(&named.name, named, guests),
        Value::Function(steps) => function_with(steps, guests),
        Value::Weights(grammar) => weights(grammar, guests),
        Value::Collection(items) => collection(items, guests),
        Value::Learner(learner) => learner.source(),
        Value::Report(report) => report.to_string(),
        Value::Explained(inner, _) => expression(inner, guests),
    }
}

/// Whether some element stands for a class of symbols, which only a pattern can say.
fn has_class(shape: &Structure) -> bool {
    shape.kinds().iter().filter_map(|kind| kind.labels()).any(|labels| labels.class().is_some())
}

/// An item of a collection, under its own table.
pub fn item(item: &Item) -> String {
    item_with(item, &Guests::new("value", item.value.alphabet()))
}

fn item_with(item: &Item, guests: &Guests) -> String {
    let star = if item.ill_formed { "*" } else { "" };
    let source = match (&item.value, &item.output) {
        (input, Some(output)) => format!("{} -> {}", expression(input, guests), expression(output, guests)),
        (Value::Structure(shape), None) => guests.source_or_name(shape.alphabet(), structure(shape)),
        (literal @ Value::Formula(_), None) => {
            guests.source_or_name(literal.alphabet(), value_in(literal, guests.vocabulary()))
        }
        (other, None) => expression(other, guests),
    };
    format!("{star}{source}")
}

fn collection(collection: &Collection, guests: &Guests) -> String {
    let items: Vec<String> = (0..collection.len()).map(|index| item_with(&collection.item(index), guests)).collect();
    let width: usize = items.iter().take(LINE).map(|item| item.width() + ", ".len()).sum();
    if width <= LINE { format!("{{{}}}", items.join(", ")) } else { format!("{{\n  {}\n}}", items.join(",\n  ")) }
}

fn statement(name: &str, whole: &Value, guests: &Guests) -> String {
    let claims = match whole.plain() {
        Value::Formula(formula) => claims_in(formula),
        Value::Predicate(named) => vec![&named.body],
        _ => Vec::new(),
    };
    relations_needed(name, claims) + &bare_statement(name, whole, guests)
}

fn bare_statement(name: &str, whole: &Value, guests: &Guests) -> String {
    let keyword = match whole.plain() {
        Value::Predicate(named) => return predicate(name, named, guests),
        Value::Alphabet(alphabet) => return table_declaration(name, alphabet),
        // Naming an own signature first spares each literal from spelling it out.
        Value::Formula(formula) if let [own] = &own_signatures(formula)[..] => {
            let over = format!("{name}_signature");
            let relations = signature(&Signature::Own(own.clone()));
            let source = formula_lines(formula, Over::Name(&over), guests);
            return format!("signature {over} = {relations}\nformula {name} = {source}");
        }
        // `class` refuses the name of a symbol.
        Value::Class(slot) if slot.alphabet().symbol(name).is_none() => "class",
        Value::Signature(_) => "signature",
        Value::Structure(_) => "structure",
        Value::Formula(_) => "formula",
        Value::Function(_) => "rule",
        Value::Weights(_) => "weights",
        _ => "let",
    };
    let source = expression(whole, guests);
    // The keyword is not said twice, as in `class V = class {a i}`.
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

/// Whether [`value`] reads back. Automata and machines from files or learners are saved as `.att`, and reports are only read.
pub fn has_source(whole: &Value) -> bool {
    match whole.plain() {
        Value::Formula(formula) => formula.atoms().all(Atom::has_source),
        Value::Predicate(named) => named.body.measure().has_source,
        Value::Function(steps) => steps.steps().iter().all(|step| matches!(step.action, Action::Rule(_))),
        Value::Weights(grammar) => grammar.rows().iter().all(|row| row.formula.atoms().all(Atom::has_source)),
        Value::Learner(learner) => learner.stands_alone(),
        Value::Report(_) => false,
        _ => true,
    }
}
