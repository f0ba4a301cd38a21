//! Signatures and structures.

use super::pattern::pattern;
use super::slot::{class, label, quoted, symbol, tier, word};
use crate::alphabet::{Alphabet, Label};
use crate::structure::{Element, Relation, Signature, Structure, WordSignature};
use crate::syntax::is_logical;

/// A label where a symbol could stand too: a bare one keeps its `+` if a symbol has its name.
fn distinct_label(alphabet: &Alphabet, which: Label) -> String {
    let is_hidden = alphabet.is_bare(which) && alphabet.symbol(alphabet.feature_name(which.feature)).is_some();
    format!("{}{}", if is_hidden { "+" } else { "" }, label(alphabet, which))
}

fn word_relations(signature: &WordSignature) -> String {
    let alphabet = signature.alphabet();
    let mut entries: Vec<String> = signature.links().iter().map(|link| link.name().to_owned()).collect();
    entries.extend(signature.has_boundaries().then(|| "boundaries".to_owned()));
    if signature.symbols().is_full() {
        entries.push("symbols".to_owned());
    } else {
        entries.extend(alphabet.in_order(signature.symbols()).into_iter().map(|each| symbol(alphabet, each)));
    }
    if signature.has_all_features() {
        entries.push("features".to_owned());
    } else {
        let signed = |label: &Label| format!("{}{}", label.sign.as_char(), alphabet.feature_name(label.feature));
        entries.extend(signature.labels().iter().map(|label| word(&signed(label))));
    }
    let on = signature.tier().map(|slot| format!(" on {}", tier(alphabet, slot.symbols())));
    format!("{{ {} }}{}", entries.join(", "), on.unwrap_or_default())
}

/// A signature without the word `signature`.
pub fn signature(signature: &Signature) -> String {
    match signature {
        Signature::Word(signature) => word_relations(signature),
        Signature::Own(own) => {
            let name = |name: &str| if name.contains('/') { quoted(name) } else { word(name) };
            let entries: Vec<String> = own.relations().map(|(each, arity)| format!("{}/{arity}", name(each))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}

/// A pattern if the structure is one, and otherwise its tuples.
pub fn structure(structure: &Structure) -> String {
    structure_over(structure, Over::Relations)
}

/// How an own structure states its signature.
#[derive(Clone, Copy)]
pub(super) enum Over<'a> {
    /// In full, so that it reads back anywhere.
    Relations,
    Name(&'a str),
    /// Not at all, as in a report.
    Unsaid,
}

pub(super) fn structure_over(structure: &Structure, over: Over<'_>) -> String {
    match structure.as_pattern() {
        Some(chain) => pattern(chain.alphabet(), &chain),
        None => tuples(structure, over),
    }
}

pub(super) fn tuples(structure: &Structure, over: Over<'_>) -> String {
    let name = |element: &Element| {
        let name = structure.name(*element);
        if is_logical(&name) { quoted(&name) } else { word(&name) }
    };
    let relation = |relation| match (relation, structure.alphabet()) {
        (Relation::Start, _) => "⋊".to_owned(),
        (Relation::End, _) => "⋉".to_owned(),
        (Relation::Link(link), _) => link.name().to_owned(),
        (Relation::Own(name), _) => word(name),
        (Relation::Symbol(which), Some(alphabet)) => symbol(alphabet, which),
        (Relation::Label(which), Some(alphabet)) => distinct_label(alphabet, which),
        (Relation::Class(symbols), Some(alphabet)) => class(alphabet, symbols),
        (_, None) => String::new(),
    };
    let tuple = |(which, elements): (_, Vec<Element>)| {
        format!("{}({})", relation(which), elements.iter().map(name).collect::<Vec<_>>().join(", "))
    };
    let mut parts: Vec<String> = structure.facts().into_iter().map(tuple).collect();
    parts.extend(structure.bare_elements().iter().map(name));
    let over = match (structure.own_signature(), over) {
        (Some(own), Over::Relations) => format!("over {} ", signature(&Signature::Own(own.clone()))),
        (Some(_), Over::Name(name)) => format!("over {name} "),
        (None, _) | (_, Over::Unsaid) => String::new(),
    };
    format!("structure {over}{{ {} }}", parts.join(", "))
}
