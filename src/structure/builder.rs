//! Building a declared structure from named elements and tuples.

use super::signature::{label_named, unknown_relation};
use super::{Element, Kind, Labels, Link, Relation, Signature, Structure, Tuples, Vocabulary, WordSignature};
use crate::alphabet::{Alphabet, Label, Symbol, canonical};
use crate::phrase::counted;
use crate::{Error, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

#[derive(Default)]
struct Draft {
    name: String,
    start: bool,
    end: bool,
    symbols: Vec<Symbol>,
    features: Vec<Label>,
}

pub struct StructureBuilder {
    vocabulary: Vocabulary,
    /// The word signature to which the relations must keep.
    within: Option<WordSignature>,
    elements: IndexMap<String, Draft, FxBuildHasher>,
    tuples: Tuples,
}

impl StructureBuilder {
    /// For a structure with any word relations of the alphabet.
    pub fn words(alphabet: &Arc<Alphabet>) -> Self {
        Self::new(Vocabulary::Words(alphabet.clone()), None)
    }

    /// For a structure with only the relations of this signature.
    pub fn over(signature: &Signature) -> Self {
        match signature {
            Signature::Word(word) => Self::new(Vocabulary::Words(word.alphabet().clone()), Some(word.clone())),
            Signature::Own(own) => Self::new(Vocabulary::Own(own.clone()), None),
        }
    }

    fn new(vocabulary: Vocabulary, within: Option<WordSignature>) -> Self {
        Self { vocabulary, within, elements: IndexMap::default(), tuples: Tuples::default() }
    }

    /// The element of this name, added if it is new.
    pub fn element(&mut self, name: &str) -> Element {
        let key = canonical(name);
        let index = self.elements.get_index_of(key.as_ref()).unwrap_or_else(|| {
            self.elements.insert_full(key.into_owned(), Draft { name: name.to_owned(), ..Draft::default() }).0
        });
        Element(index as u32)
    }

    /// Adds `relation(names…)`. A word relation is `successor`, `precedence`, `⋊`, `⋉`, a symbol, or a label
    /// such as `+voice` or `stress`; a symbol hides a bare feature of its name.
    pub fn tuple(&mut self, relation: &str, names: &[&str]) -> Result<()> {
        let elements: Vec<Element> = names.iter().map(|name| self.element(name)).collect();
        match &self.vocabulary {
            Vocabulary::Own(signature) => {
                let known = signature.relations().map(|(name, _)| name);
                let unknown = || unknown_relation(relation, "a relation of this signature", known);
                let number = signature.number(relation).ok_or_else(unknown)?;
                expect_arity(relation, signature.arity(number), names)?;
                self.tuples.push(number, elements);
                Ok(())
            }
            Vocabulary::Words(alphabet) => {
                let found = word_relation(alphabet, relation, names.len())?;
                expect_arity(relation, if matches!(found, Relation::Link(_)) { 2 } else { 1 }, names)?;
                if self.within.as_ref().is_some_and(|signature| !includes(signature, found)) {
                    return Err(Error::new(format!("`{relation}` is not a relation of this signature"))
                        .with_help("add it to the signature, or leave out `over`"));
                }
                self.add_word_tuple(found, elements)
            }
        }
    }

    fn add_word_tuple(&mut self, relation: Relation<'_>, elements: Vec<Element>) -> Result<()> {
        let draft = &mut self.elements[elements[0].index()];
        match relation {
            Relation::Link(link) => self.tuples.push(link as u32, elements),
            Relation::Start => draft.start = true,
            Relation::End => draft.end = true,
            Relation::Symbol(symbol) => draft.symbols.push(symbol),
            Relation::Label(label) => draft.features.push(label),
            Relation::Class(_) | Relation::Own(_) => {}
        }
        let labelled = !draft.symbols.is_empty() || !draft.features.is_empty();
        if u8::from(draft.start) + u8::from(draft.end) + u8::from(labelled) > 1 {
            return Err(Error::new(format!("`{}` is a boundary, and so can have no other label", draft.name))
                .with_help("give the boundary an element of its own"));
        }
        Ok(())
    }

    pub fn build(self) -> Structure {
        let is_word = matches!(self.vocabulary, Vocabulary::Words(_));
        let mut names = Vec::new();
        let mut kinds = Vec::new();
        for Draft { name, start, end, symbols, features } in self.elements.into_values() {
            names.push(name);
            kinds.extend(is_word.then(|| match (start, end) {
                (true, _) => Kind::Start,
                (_, true) => Kind::End,
                _ => Labels::new(symbols, features).into(),
            }));
        }
        Structure::new(self.vocabulary, names.len(), kinds, self.tuples).named(names)
    }
}

fn word_relation(alphabet: &Alphabet, name: &str, arity: usize) -> Result<Relation<'static>> {
    let link = Link::BOTH.into_iter().find(|link| link.name() == name).map(Relation::Link);
    let unary = || match name {
        "⋊" => Some(Relation::Start),
        "⋉" => Some(Relation::End),
        _ => alphabet.symbol(name).map(Relation::Symbol).or_else(|| label_named(alphabet, name).map(Relation::Label)),
    };
    let found = if arity == 1 { unary().or(link) } else { link.or_else(unary) };
    found.ok_or_else(|| {
        let features = alphabet.features().map(|feature| alphabet.feature_name(feature));
        let symbols = alphabet.symbols().iter().map(|&symbol| alphabet.spelling(symbol));
        let known = Link::BOTH.map(Link::name).into_iter().chain(features).chain(symbols);
        let error = unknown_relation(name, "a word relation, a symbol or a label", known);
        let help = error.help().unwrap_or_default().to_owned();
        error.with_help(format!(
            "{help}\nrelations of your own need `over` and a signature such as `{{ {name}/{arity} }}`"
        ))
    })
}

fn includes(signature: &WordSignature, relation: Relation<'_>) -> bool {
    match relation {
        Relation::Link(link) => signature.has(link),
        Relation::Start | Relation::End => signature.has_boundaries(),
        Relation::Symbol(symbol) => signature.symbols().contains(symbol),
        Relation::Label(label) => signature.labels().contains(&label),
        Relation::Class(_) | Relation::Own(_) => false,
    }
}

fn expect_arity(relation: &str, arity: usize, names: &[&str]) -> Result<()> {
    if names.len() == arity {
        return Ok(());
    }
    let example = ["x", "y", "z", "…"][..arity.min(4)].join(", ");
    Err(Error::new(format!("`{relation}` relates {}, not {}", counted(arity, "element"), names.len()))
        .with_help(format!("write it as `{relation}({example})`")))
}
