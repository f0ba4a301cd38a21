//! Relational structures.

use super::tuples::Incidence;
use super::{Element, Kind, Link, OwnSignature, Tuple, Tuples};
use crate::alphabet::{Alphabet, Label, Symbol, SymbolSet};
use crate::{Error, Result};
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

/// The relations from which a structure draws.
#[derive(Clone, Debug)]
pub enum Vocabulary {
    /// Successor, precedence, the boundaries, and an alphabet's symbols and labels.
    Words(Arc<Alphabet>),
    Own(Arc<OwnSignature>),
}

impl Vocabulary {
    /// Fails unless structures over the two can be compared.
    pub fn expect_same(&self, other: &Self) -> Result<()> {
        match (self, other) {
            (Self::Words(ours), Self::Words(theirs)) => ours.expect_same_symbols(theirs),
            (Self::Own(ours), Self::Own(theirs)) => ours.expect_same(theirs),
            _ => {
                Err(Error::new("one of these is about words, the other about structures over a signature of your own")
                    .with_help("declare both `over` the same signature, or neither"))
            }
        }
    }
}

/// A relation as a user writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation<'a> {
    Start,
    End,
    Symbol(Symbol),
    Label(Label),
    /// A pattern's class, `{…}` or `!` slot; only structures that are patterns have one.
    Class(&'a SymbolSet),
    Link(Link),
    Own(&'a str),
}

/// A finite set of elements and tuples of them in named relations.
#[derive(Clone, Debug)]
pub struct Structure {
    vocabulary: Vocabulary,
    size: usize,
    /// One for each element of a word structure, whose tuples are only those of its links.
    kinds: Vec<Kind>,
    tuples: Tuples,
    names: Option<Arc<[String]>>,
    incidence: OnceLock<Box<Incidence>>,
}

impl Structure {
    /// A word structure. The relation numbers in `links` are `Link as u32`.
    pub fn over_words(alphabet: &Arc<Alphabet>, kinds: Vec<Kind>, links: Tuples) -> Self {
        Self::new(Vocabulary::Words(alphabet.clone()), kinds.len(), kinds, links)
    }

    /// An own structure, from tuples that have their relations' arities and elements below `size`.
    pub fn over_own(signature: &Arc<OwnSignature>, size: usize, tuples: Tuples) -> Self {
        Self::new(Vocabulary::Own(signature.clone()), size, Vec::new(), tuples)
    }

    pub(crate) fn new(vocabulary: Vocabulary, size: usize, kinds: Vec<Kind>, tuples: Tuples) -> Self {
        Self { vocabulary, size, kinds, tuples: tuples.sorted(), names: None, incidence: OnceLock::new() }
    }

    pub(super) fn named(self, names: Vec<String>) -> Self {
        Self { names: Some(names.into()), ..self }
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The alphabet, unless this is an own structure.
    pub fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        match &self.vocabulary {
            Vocabulary::Words(alphabet) => Some(alphabet),
            Vocabulary::Own(_) => None,
        }
    }

    pub fn own_signature(&self) -> Option<&Arc<OwnSignature>> {
        match &self.vocabulary {
            Vocabulary::Words(_) => None,
            Vocabulary::Own(signature) => Some(signature),
        }
    }

    /// The number of elements.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element> + DoubleEndedIterator + Clone + use<> {
        (0..self.size as u32).map(Element)
    }

    /// An element's declared name, or else its number from 1.
    pub fn name(&self, element: Element) -> Cow<'_, str> {
        match &self.names {
            Some(names) => Cow::Borrowed(&names[element.index()]),
            None => Cow::Owned((element.index() + 1).to_string()),
        }
    }

    /// What each element of a word structure stands for; empty for an own structure.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// All tuples of an own structure; the successor and precedence tuples of a word structure.
    pub fn tuples(&self) -> &Tuples {
        &self.tuples
    }

    /// Everything that the structure says, in the order for printing: labels by element, then the other tuples.
    pub fn facts(&self) -> Vec<(Relation<'_>, Vec<Element>)> {
        let mut facts = Vec::new();
        for (element, kind) in self.elements().zip(&self.kinds) {
            facts.extend(relations_of(kind).into_iter().map(|relation| (relation, vec![element])));
        }
        let relations: Vec<(u32, Relation<'_>)> = match &self.vocabulary {
            Vocabulary::Words(_) => Link::BOTH.map(|link| (link as u32, Relation::Link(link))).into(),
            Vocabulary::Own(own) => own.numbers().iter().map(|&n| (n, Relation::Own(own.name(n)))).collect(),
        };
        for (number, relation) in relations {
            facts.extend(self.tuples.of(number).map(|tuple| (relation, tuple.elements.to_vec())));
        }
        facts
    }

    /// The elements that are in none of the [`Structure::facts`].
    pub fn bare_elements(&self) -> Vec<Element> {
        let unlabelled = |element: Element| self.kinds.get(element.index()).is_none_or(|k| relations_of(k).is_empty());
        self.elements().filter(|&element| self.incidence().of(element).is_empty() && unlabelled(element)).collect()
    }

    pub(super) fn incidence(&self) -> &Incidence {
        self.incidence.get_or_init(|| Box::new(Incidence::new(self.size, &self.tuples)))
    }

    /// The tuples that hold an element, once for each place that it has in them.
    pub fn tuples_with(&self, element: Element) -> impl ExactSizeIterator<Item = Tuple<'_>> + Clone {
        self.incidence().of(element).iter().map(|entry| self.tuples.get(entry.tuple as usize))
    }

    /// The tuples of a relation that have an element in this place, from 0.
    pub fn tuples_at(&self, element: Element, relation: u32, place: usize) -> impl ExactSizeIterator<Item = Tuple<'_>> {
        let entries = self.incidence().in_role(element, (relation, place as u32));
        entries.iter().map(|entry| self.tuples.get(entry.tuple as usize))
    }

    pub fn has(&self, tuple: Tuple<'_>) -> bool {
        let Some(&first) = tuple.elements.first().filter(|first| first.index() < self.size) else { return false };
        let entries = self.incidence().in_role(first, (tuple.relation, 0));
        entries.binary_search_by(|entry| self.tuples.get(entry.tuple as usize).elements.cmp(tuple.elements)).is_ok()
    }

    pub(crate) fn has_link(&self, link: Link, from: Element, to: Element) -> bool {
        self.has(Tuple { relation: link as u32, elements: &[from, to] })
    }

    /// The same tuples among other elements.
    pub(crate) fn with_kinds(&self, kinds: Vec<Kind>) -> Self {
        Self::new(self.vocabulary.clone(), self.size, kinds, self.tuples.clone())
    }

    /// Each element with the class of its symbols in place of its labels, so that only its meaning for words counts.
    pub(crate) fn by_classes(&self) -> Self {
        let Some(alphabet) = self.alphabet() else { return self.clone() };
        self.with_kinds(self.kinds.iter().map(|kind| kind.by_class(alphabet)).collect())
    }

    pub(crate) fn without_tuples(&self, goes: impl Fn(Tuple<'_>) -> bool) -> Self {
        let mut tuples = Tuples::default();
        let kept = self.tuples.iter().filter(|&tuple| !goes(tuple));
        kept.for_each(|tuple| tuples.push(tuple.relation, tuple.elements.iter().copied()));
        Self::new(self.vocabulary.clone(), self.size, self.kinds.clone(), tuples)
    }

    /// These distinct elements, renumbered in this order, with all tuples among them.
    #[must_use]
    pub fn restricted_to(&self, elements: &[Element]) -> Self {
        let mut numbers: Vec<(Element, Element)> = elements.iter().copied().zip((0..).map(Element)).collect();
        numbers.sort_unstable();
        let renamed = |old: &Element| numbers.binary_search_by_key(old, |pair| pair.0).ok().map(|at| numbers[at].1);
        let mut tuples = Tuples::default();
        for &element in elements {
            for tuple in self.tuples_with(element).filter(|tuple| tuple.elements[0] == element) {
                if tuple.elements.iter().all(|old| renamed(old).is_some()) {
                    tuples.push(tuple.relation, tuple.elements.iter().filter_map(renamed));
                }
            }
        }
        let kinds = elements.iter().filter_map(|element| self.kinds.get(element.index()).cloned()).collect();
        let part = Self::new(self.vocabulary.clone(), elements.len(), kinds, tuples);
        match &self.names {
            Some(names) => part.named(elements.iter().map(|element| names[element.index()].clone()).collect()),
            None => part,
        }
    }

    /// The groups of elements that tuples connect, each in ascending order.
    pub fn components(&self) -> Vec<Vec<Element>> {
        let mut seen = vec![false; self.size];
        let mut components = Vec::new();
        for first in self.elements() {
            if std::mem::replace(&mut seen[first.index()], true) {
                continue;
            }
            let mut component = vec![first];
            let mut visited = 0;
            while let Some(&element) = component.get(visited) {
                let neighbours = self.tuples_with(element).flat_map(|tuple| tuple.elements);
                component.extend(neighbours.filter(|other| !std::mem::replace(&mut seen[other.index()], true)));
                visited += 1;
            }
            component.sort_unstable();
            components.push(component);
        }
        components
    }
}

fn relations_of(kind: &Kind) -> Vec<Relation<'_>> {
    match kind {
        Kind::Start => vec![Relation::Start],
        Kind::End => vec![Relation::End],
        Kind::Symbol(labels) => {
            let symbols = labels.symbols().iter().map(|&symbol| Relation::Symbol(symbol));
            let features = labels.features().iter().map(|&label| Relation::Label(label));
            symbols.chain(features).chain(labels.class().map(Relation::Class)).collect()
        }
    }
}
