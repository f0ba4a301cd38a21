//! Slots and patterns in LaTeX's mathematics, with the names that the user wrote.

use super::super::classes;
use super::text::{as_mathematics, escaped};
use crate::alphabet::{Alphabet, Label, Slot, SlotForm, SymbolSet, Written};
use crate::pattern::{Edge, Item, Term};
use crate::structure::{Link, Pattern, Position};

/// The space between two items, at which a long line may break.
pub const SPACE: &str = "\\;\\allowbreak ";
/// A comma at which a long line may break.
pub const COMMA: &str = ",\\allowbreak ";

pub fn text(text: &str) -> String {
    format!("\\text{{{}}}", escaped(text))
}

pub fn bundle(alphabet: &Alphabet, labels: &[Label]) -> Vec<String> {
    labels.iter().map(|&label| text(&classes::label(alphabet, label))).collect()
}

/// A set of symbols as a natural class where that is shorter, and otherwise in full.
pub fn class(alphabet: &Alphabet, symbols: &SymbolSet) -> String {
    let described = |symbols: &SymbolSet| match alphabet.shortest_bundle(symbols).filter(|_| symbols.len() > 3) {
        Some(labels) => (1, format!("[{}]", bundle(alphabet, &labels).join(COMMA))),
        None => {
            let members: Vec<_> =
                alphabet.in_order(symbols).iter().map(|&each| text(alphabet.spelling(each))).collect();
            (members.len(), format!("\\{{{}\\}}", members.join(COMMA)))
        }
    };
    let (length, listed) = described(symbols);
    let (other_length, others) = described(&symbols.complement());
    if length > 3 && 2 * other_length < length && !symbols.is_full() {
        format!("(\\Sigma \\setminus {others})")
    } else {
        listed
    }
}

pub fn slot(slot: &Slot) -> String {
    let own = slot.alphabet();
    match (slot.written(), slot.form()) {
        (Some(Written::Name(name, _)), _) => text(name),
        (Some(Written::Not(inner)), _) => format!("(\\Sigma \\setminus {})", set(inner)),
        (Some(Written::List(members)), _) => braced(members.iter().map(self::slot)),
        (Some(Written::Narrowed(..)), _) | (None, SlotForm::Bundle(_)) => in_a_row(&inside_bundle(slot)),
        (None, SlotForm::Symbol(symbol)) => text(own.spelling(*symbol)),
        (None, SlotForm::Class) => class(own, slot.symbols()),
    }
}

/// A slot as a set, such as a tier, where one symbol needs braces.
pub fn set(set: &Slot) -> String {
    if matches!(set.form(), SlotForm::Symbol(_)) { braced([slot(set)].into_iter()) } else { slot(set) }
}

fn braced(members: impl Iterator<Item = String>) -> String {
    format!("\\{{{}\\}}", members.collect::<Vec<_>>().join(COMMA))
}

/// The classes and labels that a slot has between square brackets.
fn inside_bundle(whole: &Slot) -> Vec<String> {
    match (whole.written(), whole.form()) {
        (Some(Written::Narrowed(classes, labels)), _) => {
            classes.iter().map(slot).chain(bundle(whole.alphabet(), labels)).collect()
        }
        (_, SlotForm::Bundle(labels)) => bundle(whole.alphabet(), labels),
        _ => vec![slot(whole)],
    }
}

/// A bundle on one line, as a formula has it.
pub fn in_a_row(entries: &[String]) -> String {
    if entries.is_empty() { "[\\,]".to_owned() } else { format!("[{}]", entries.join(COMMA)) }
}

/// A Greek letter, perhaps after a minus, before the name of a feature or node.
pub fn variable(letter: char, is_opposite: bool, name: &str) -> String {
    let sign = if is_opposite { "{-}" } else { "" };
    format!("{sign}\\text{{{}{}}}", as_mathematics(letter), escaped(name))
}

/// Sets the entries of a bundle: in a row, or as a matrix.
pub type Brackets = fn(&[String]) -> String;

pub fn term(term: &Term, brackets: Brackets) -> String {
    let alphabet = term.slot.alphabet();
    let signs = term.variables.iter().map(|it| variable(it.letter, it.opposite, alphabet.feature_name(it.feature)));
    let variables: Vec<String> =
        signs.chain(term.nodes.iter().map(|it| variable(it.letter, false, &it.name))).collect();
    let is_bundle =
        matches!(term.slot.form(), SlotForm::Bundle(_)) || matches!(term.slot.written(), Some(Written::Narrowed(..)));
    let plain = if is_bundle || !variables.is_empty() {
        brackets(&[inside_bundle(&term.slot), variables].concat())
    } else {
        slot(&term.slot)
    };
    term.index.map_or_else(|| plain.clone(), |index| format!("{{{plain}}}_{{{index}}}"))
}

/// The items of a sequence, to be joined with [`SPACE`].
pub fn items(sequence: &[Item], brackets: Brackets) -> Vec<String> {
    let joined =
        |inner: &[Item]| if inner.is_empty() { "\\emptyset".to_owned() } else { items(inner, brackets).join(SPACE) };
    let item = |item: &Item| match item {
        Item::Term(each) => term(each, brackets),
        Item::Boundary(Edge::Start) => "{\\rtimes}".to_owned(),
        Item::Boundary(Edge::End) => "{\\ltimes}".to_owned(),
        Item::Boundary(Edge::Either) => "\\#".to_owned(),
        Item::Gap => "\\cdots".to_owned(),
        Item::Optional(inner) => format!("({})", joined(inner)),
        Item::Repeated(inner) if matches!(inner[..], [Item::Term(_) | Item::Choice(_) | Item::Named(_)]) => {
            format!("{{{}}}^{{*}}", joined(inner))
        }
        Item::Repeated(inner) => format!("({})^{{*}}", joined(inner)),
        Item::Choice(sequences) => braced(sequences.iter().map(|inner| joined(inner))),
        Item::Named(named) => text(&named.name),
    };
    sequence.iter().map(item).collect()
}

pub fn pattern(sequence: &[Item]) -> String {
    format!("\\langle {} \\rangle", items(sequence, in_a_row).join(SPACE))
}

pub fn chain(pattern: &Pattern) -> String {
    let position = |position: &Position| match position {
        Position::Start => "{\\rtimes}".to_owned(),
        Position::Slot(each) => slot(each),
        Position::End => "{\\ltimes}".to_owned(),
    };
    let link = |link: &Link| if *link == Link::Successor { SPACE } else { " \\cdots\\allowbreak " };
    let links = [""].into_iter().chain(pattern.links().iter().map(link));
    let chain: String = links.zip(pattern.positions()).map(|(link, each)| link.to_owned() + &position(each)).collect();
    format!("\\langle {chain} \\rangle")
}
