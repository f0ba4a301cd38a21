//! Collections: distinct items in first-seen order, with counts and marks.

use super::context::Context;
use super::convert::FromValue;
use super::kinds::{Collection, Item, Value, Word};
use super::number::Number;
use crate::alphabet::{Alphabet, Corpus, CorpusBuilder, Count, Entry, SymbolSet, canonical};
use crate::structure::{Structure, StructureSet};
use crate::{Error, Result, Watch};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::Hash;
use std::sync::Arc;

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        Self { value, output: None, count: Count::ONE, ill_formed: false, title: None }
    }
}

/// What makes two items the same, marks aside.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Text(String),
    Pair(String, String),
    Number(Number),
    /// A structure's number in a [`StructureSet`], and its tier.
    Shape(usize, Option<SymbolSet>),
}

impl Item {
    fn key(&self, shapes: &mut StructureSet, watch: &Watch) -> Result<Key> {
        let mut shape = |structure: Option<Arc<Structure>>, tier| match structure {
            Some(structure) => Ok(Key::Shape(shapes.insert(Arc::unwrap_or_clone(structure), watch)?.0, tier)),
            None => Err(Error::new(format!("a collection cannot hold {}", self.value.kind())).with_help(
                "it holds words, pairs, patterns, structures or texts; `+` joins collections, `and` joins formulas",
            )),
        };
        match (&self.value, &self.output) {
            (Value::Text(text), None) => Ok(Key::Text(canonical(text).into_owned())),
            (Value::Text(input), Some(Value::Text(output))) => {
                Ok(Key::Pair(canonical(input).into_owned(), canonical(output).into_owned()))
            }
            (_, Some(_)) => {
                Err(Error::new("both sides of a pair are words").with_help("write it as `\"man\" -> \"mãn\"`"))
            }
            (Value::Number(number), None) => Ok(Key::Number(number.clone())),
            (Value::Formula(_), None) if self.value.as_regular().is_some_and(|it| it.chain().is_none()) => {
                Err(Error::new("a pattern in a collection serves as a structure, so it must be a plain chain of slots")
                    .with_help("join other patterns with `and` or `or`"))
            }
            (Value::Formula(formula), None) => match formula.as_literal().filter(|literal| literal.positive) {
                Some(literal) => {
                    shape(Value::Formula(literal.core).as_structure(), literal.tier.map(|tier| tier.symbols().clone()))
                }
                None => shape(None, None),
            },
            (other, None) => shape(other.as_structure(), None),
        }
    }

    /// Items of one collection agree in this.
    fn sort(&self) -> &'static str {
        match (&self.value, &self.output) {
            (_, Some(_)) => "pairs",
            (Value::Text(_) | Value::Word(_) | Value::Number(_), None) => "words",
            _ => "structures",
        }
    }
}

fn mixture(first: &str, second: &str) -> Error {
    Error::new(format!("{first} and {second} do not go together")).with_help("a collection holds one kind of item")
}

impl Collection {
    /// The distinct items, with the counts of repeated ones added up.
    pub fn new(items: Vec<Item>, context: &Context) -> Result<Self> {
        if let Some(odd) = items.iter().find(|item| item.sort() != items[0].sort()) {
            return Err(mixture(items[0].sort(), odd.sort()));
        }
        let values = || items.iter().flat_map(|item| item.output.iter().chain([&item.value]));
        let context = context.meeting(values())?;
        if values().any(|value| matches!(value, Value::Word(_))) {
            return Self::Items(items.into()).corpus(&context).map(Self::Corpus);
        }
        let mut shapes = StructureSet::default();
        let mut distinct: IndexMap<_, Item, FxBuildHasher> = IndexMap::default();
        for item in items {
            let (key, count) = ((item.key(&mut shapes, &context.watch)?, item.ill_formed), item.count);
            distinct.entry(key).and_modify(|first| first.count += count).or_insert(item);
        }
        Ok(Self::Items(distinct.into_values().collect()))
    }

    /// Values that are known to differ.
    pub fn of_distinct(values: impl IntoIterator<Item = Value>) -> Self {
        Self::Items(values.into_iter().map(Item::from).collect())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Corpus(corpus) => corpus.len(),
            Self::Items(items) => items.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn item(&self, index: usize) -> Item {
        match self {
            Self::Items(items) => items[index].clone(),
            Self::Corpus(corpus) => {
                let Entry { word, output, count, ill_formed, .. } = corpus.get(index);
                let output = corpus.is_paired().then(|| Value::word(corpus.alphabet(), output));
                Item { value: Value::word(corpus.alphabet(), word), output, count, ill_formed, title: None }
            }
        }
    }

    /// An item's count, and whether it is marked ill-formed.
    pub fn count_and_mark(&self, index: usize) -> (Count, bool) {
        match self {
            Self::Corpus(corpus) => (corpus.get(index).count, corpus.get(index).ill_formed),
            Self::Items(items) => (items[index].count, items[index].ill_formed),
        }
    }

    pub fn alphabet(&self) -> Option<&Arc<Alphabet>> {
        match self {
            Self::Corpus(corpus) => Some(corpus.alphabet()),
            Self::Items(items) => items.first()?.value.alphabet(),
        }
    }

    /// `words`, `pairs` or `structures`.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Corpus(corpus) if corpus.is_paired() => "pairs",
            Self::Corpus(_) => "words",
            Self::Items(items) => items.first().map_or("words", Item::sort),
        }
    }

    /// Each item as a structure, if these are patterns or structures.
    pub fn structures(&self) -> Option<Vec<Arc<Structure>>> {
        match self {
            Self::Items(items) if !items.is_empty() => items.iter().map(|item| item.value.as_structure()).collect(),
            _ => None,
        }
    }

    /// The items as words or pairs; texts are cut in the context's alphabet.
    pub fn corpus(&self, context: &Context) -> Result<Arc<Corpus>> {
        let items = match self {
            Self::Corpus(corpus) => return Ok(corpus.clone()),
            Self::Items(items) => items,
        };
        let mut corpus = CorpusBuilder::new(context.alphabet()?, self.sort() == "pairs");
        for item in items.iter() {
            let word = Word::from_value(&item.value, context)?;
            let output = item.output.as_ref().map(|output| Word::from_value(output, context)).transpose()?;
            let output = output.as_ref().map_or(&[][..], |output| &output.symbols);
            corpus.push(Entry { count: item.count, ill_formed: item.ill_formed, ..Entry::pair(&word.symbols, output) });
        }
        Ok(Arc::new(corpus.build()))
    }

    /// The items as words if they all are words, since two texts can spell one word; otherwise as they are.
    #[must_use]
    pub fn distinct_words(&self, context: &Context) -> Self {
        let quiet = Context { watch: context.watch.quiet(), ..context.clone() };
        match self.corpus(&quiet) {
            Ok(corpus) if corpus.len() < self.len() => Self::Corpus(corpus),
            _ => self.clone(),
        }
    }

    /// The items at these distinct indices, in that order.
    #[must_use]
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        match self {
            Self::Corpus(corpus) => Self::Corpus(Arc::new(corpus.select(indices))),
            Self::Items(items) => Self::Items(indices.into_iter().map(|index| items[index].clone()).collect()),
        }
    }

    fn expect_same_sort(&self, other: &Self) -> Result<()> {
        let agree = self.is_empty() || other.is_empty() || self.sort() == other.sort();
        if agree { Ok(()) } else { Err(mixture(self.sort(), other.sort())) }
    }

    pub fn union(&self, other: &Self, context: &Context) -> Result<Self> {
        self.expect_same_sort(other)?;
        match (self, other) {
            _ if self.is_empty() => Ok(other.clone()),
            _ if other.is_empty() => Ok(self.clone()),
            (Self::Items(ours), Self::Items(theirs)) => Self::new([&ours[..], theirs].concat(), context),
            _ => {
                let (ours, theirs) = (self.corpus(context)?, other.corpus(context)?);
                let mut both = CorpusBuilder::new(ours.alphabet(), ours.is_paired());
                ours.iter().chain(theirs.iter()).for_each(|entry| both.push(entry));
                Ok(Self::Corpus(Arc::new(both.build())))
            }
        }
    }

    /// The items that the other collection lacks.
    pub fn difference(&self, other: &Self, context: &Context) -> Result<Self> {
        self.expect_same_sort(other)?;
        if self.is_empty() || other.is_empty() {
            return Ok(self.clone());
        }
        match (self.corpus(context).and_then(|ours| Ok((ours, other.corpus(context)?))), self, other) {
            (Ok((ours, theirs)), ..) => {
                let [our_keys, their_keys] = [&ours, &theirs].map(|corpus| {
                    corpus.iter().map(|entry| ((entry.word, entry.output), entry.ill_formed)).collect::<Vec<_>>()
                });
                Ok(Self::Corpus(Arc::new(ours.select(unmatched(&our_keys, &their_keys)))))
            }
            (Err(_), Self::Items(ours), Self::Items(theirs)) => {
                let mut shapes = StructureSet::default();
                let mut keys = |items: &[Item]| {
                    items
                        .iter()
                        .map(|item| Ok((item.key(&mut shapes, &context.watch)?, item.ill_formed)))
                        .collect::<Result<Vec<_>>>()
                };
                Ok(self.select(unmatched(&keys(ours)?, &keys(theirs)?)))
            }
            (Err(error), ..) => Err(error),
        }
    }
}

/// The indices of our items that none of theirs matches. A mark matters only where we hold an
/// item both with it and without, so `bad(data) == {"ba"}` holds and equal collections have equal sizes.
fn unmatched<K: Hash + Eq>(ours: &[(K, bool)], theirs: &[(K, bool)]) -> Vec<usize> {
    let [our_set, their_set] =
        [ours, theirs].map(|items| items.iter().map(|(key, mark)| (key, *mark)).collect::<FxHashSet<_>>());
    let is_matched = |(key, mark): &(K, bool)| {
        their_set.contains(&(key, *mark)) || their_set.contains(&(key, !mark)) && !our_set.contains(&(key, !mark))
    };
    (0..ours.len()).filter(|&index| !is_matched(&ours[index])).collect()
}
