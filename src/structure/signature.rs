//! Signatures: which relations a model has, and so what a learner can see.

use super::{Kind, Labels, Link};
use crate::alphabet::{Alphabet, Label, Sign, Slot, Symbol, SymbolSet, canonical};
use crate::phrase::{listed, nearest};
use crate::{Error, Result};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Signature {
    Word(WordSignature),
    Own(Arc<OwnSignature>),
}

/// Says which model a word gets.
#[derive(Clone, Debug)]
pub struct WordSignature {
    alphabet: Arc<Alphabet>,
    links: Vec<Link>,
    boundaries: bool,
    symbols: SymbolSet,
    labels: Vec<Label>,
    tier: Option<Slot>,
}

impl WordSignature {
    /// Successor, boundaries and features, or symbols where there are no features.
    pub fn default_for(alphabet: &Arc<Alphabet>) -> Self {
        let local = Self::ordered_by(alphabet, Link::Successor).with_boundaries();
        if alphabet.has_features() { local.with_features() } else { local.with_symbols() }
    }

    /// One order relation and nothing else.
    pub fn ordered_by(alphabet: &Arc<Alphabet>, link: Link) -> Self {
        let symbols = alphabet.set_of([]);
        let labels = Vec::new();
        Self { alphabet: alphabet.clone(), links: vec![link], boundaries: false, symbols, labels, tier: None }
    }

    /// The signature with these entries: `successor`, `precedence`, `boundaries`, `symbols`, `features`,
    /// a feature (both its signs), one label such as `+voice`, or one symbol.
    pub fn from_entries<'a>(alphabet: &Arc<Alphabet>, entries: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut signature = Self { links: Vec::new(), ..Self::ordered_by(alphabet, Link::Successor) };
        for entry in entries {
            signature = signature.with_entry(entry)?;
        }
        if signature.links.is_empty() {
            return Err(Error::new("this signature does not order the symbols of a word").with_help(
                "add `successor` or `precedence`; for structures of your own, give arities, as in `parent/2`",
            ));
        }
        Ok(signature)
    }

    fn with_entry(mut self, entry: &str) -> Result<Self> {
        match entry {
            "successor" => return Ok(self.with_link(Link::Successor)),
            "precedence" => return Ok(self.with_link(Link::Precedence)),
            "boundaries" => return Ok(self.with_boundaries()),
            "symbols" => return Ok(self.with_symbols()),
            "features" if self.alphabet.has_features() => return Ok(self.with_features()),
            "features" => {
                return Err(Error::new("this alphabet has no features")
                    .with_help("write `symbols`, or declare the symbols with `features NAME = { … }`"));
            }
            _ => {}
        }
        if let Some(feature) = self.alphabet.feature(entry) {
            Ok(self.with_labels(Sign::BOTH.map(|sign| feature.with(sign))))
        } else if let Some(label) = signed_label(&self.alphabet, entry) {
            Ok(self.with_labels([label]))
        } else if let Some(symbol) = self.alphabet.symbol(entry) {
            self.symbols.insert(symbol);
            Ok(self)
        } else {
            let words = ["successor", "precedence", "boundaries", "symbols", "features"];
            let features = self.alphabet.features().map(|feature| self.alphabet.feature_name(feature));
            Err(unknown_relation(entry, "a word relation or a feature", words.into_iter().chain(features)))
        }
    }

    #[must_use]
    pub fn with_link(mut self, link: Link) -> Self {
        self.links.push(link);
        self.links.sort_unstable();
        self.links.dedup();
        self
    }

    #[must_use]
    pub fn with_boundaries(self) -> Self {
        Self { boundaries: true, ..self }
    }

    #[must_use]
    pub fn with_symbols(self) -> Self {
        Self { symbols: self.alphabet.all(), ..self }
    }

    #[must_use]
    pub fn with_features(self) -> Self {
        Self { labels: self.alphabet.labels().collect(), ..self }
    }

    #[must_use]
    pub fn with_labels(mut self, labels: impl IntoIterator<Item = Label>) -> Self {
        self.labels.extend(labels.into_iter().filter(|&label| !self.alphabet.having(label).is_empty()));
        self.labels.sort_unstable();
        self.labels.dedup();
        self
    }

    /// Keeps only these symbols of a word.
    #[must_use]
    pub fn on(self, tier: Slot) -> Self {
        let tier = match &self.tier {
            Some(earlier) => Slot::describing(&self.alphabet, earlier.symbols().intersection(tier.symbols())),
            None => tier,
        };
        Self { tier: Some(tier), ..self }
    }

    pub fn alphabet(&self) -> &Arc<Alphabet> {
        &self.alphabet
    }

    /// The order relations: one or both, successor first.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn has(&self, link: Link) -> bool {
        self.links.contains(&link)
    }

    pub fn has_boundaries(&self) -> bool {
        self.boundaries
    }

    /// The symbols that are labels themselves.
    pub fn symbols(&self) -> &SymbolSet {
        &self.symbols
    }

    /// The feature labels, in table order.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Whether it has every label of the feature table, and there are some.
    pub fn has_all_features(&self) -> bool {
        !self.labels.is_empty() && self.labels.len() == self.alphabet.labels().count()
    }

    pub fn tier(&self) -> Option<&Slot> {
        self.tier.as_ref()
    }

    /// Whether a word's model has an element for this symbol.
    #[inline]
    pub fn keeps(&self, symbol: Symbol) -> bool {
        self.tier.as_ref().is_none_or(|tier| tier.matches(symbol))
    }

    /// The element that a symbol gets in a model.
    pub fn kind_of(&self, symbol: Symbol) -> Kind {
        let own = self.symbols.contains(symbol).then_some(symbol);
        let labels = self.alphabet.labels_of(symbol).iter().filter(|label| self.labels.binary_search(label).is_ok());
        Labels::new(own.into_iter().collect(), labels.copied().collect()).into()
    }
}

/// The user's own relations, each with its arity.
#[derive(Debug)]
pub struct OwnSignature {
    /// Sorted by name, so that signatures with the same relations number them alike.
    relations: Vec<(String, usize)>,
    declared: Vec<u32>,
}

impl OwnSignature {
    pub fn new<'a>(relations: impl IntoIterator<Item = (&'a str, usize)>) -> Result<Arc<Self>> {
        let mut ranked: Vec<_> = relations.into_iter().enumerate().collect();
        ranked.sort_by_key(|(_, (name, _))| canonical(name));
        if let Some(twice) = ranked.windows(2).find(|pair| canonical(pair[0].1.0) == canonical(pair[1].1.0)) {
            return Err(Error::new(format!("the relation `{}` is declared twice", twice[0].1.0))
                .with_help("remove or rename one of them"));
        }
        if let Some((_, (name, _))) = ranked.iter().find(|(_, (_, arity))| *arity == 0) {
            return Err(Error::new(format!("the relation `{name}` relates no elements"))
                .with_help(format!("an arity is at least 1, as in `{name}/1`")));
        }
        let mut declared = vec![0; ranked.len()];
        ranked.iter().enumerate().for_each(|(number, (rank, _))| declared[*rank] = number as u32);
        let relations = ranked.into_iter().map(|(_, (name, arity))| (name.to_owned(), arity)).collect();
        Ok(Arc::new(Self { relations, declared }))
    }

    /// The relations' numbers, in the declared order.
    pub fn numbers(&self) -> &[u32] {
        &self.declared
    }

    /// Each name with its arity, in the declared order.
    pub fn relations(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.declared.iter().map(|&number| (self.name(number), self.arity(number)))
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        let key = canonical(name);
        self.relations.binary_search_by(|(name, _)| canonical(name).cmp(&key)).ok().map(|number| number as u32)
    }

    pub fn name(&self, number: u32) -> &str {
        &self.relations[number as usize].0
    }

    pub fn arity(&self, number: u32) -> usize {
        self.relations[number as usize].1
    }

    /// Structures go together only when their signatures have the same relations.
    pub fn expect_same(&self, other: &Self) -> Result<()> {
        if self == other {
            return Ok(());
        }
        let sides = [("first", self, other), ("second", other, self)];
        let differences = sides.into_iter().filter_map(|(side, has, lacks)| {
            let own =
                has.relations().filter(|&(name, arity)| lacks.number(name).map(|n| lacks.arity(n)) != Some(arity));
            let own = listed(own.map(|(name, arity)| format!("{name}/{arity}")), 8);
            (!own.is_empty()).then(|| format!("only the {side} has {own}"))
        });
        let differences = differences.collect::<Vec<_>>().join("; ");
        Err(Error::new(format!("these structures belong to different signatures: {differences}"))
            .with_help("declare both `over` one signature"))
    }
}

impl PartialEq for OwnSignature {
    fn eq(&self, other: &Self) -> bool {
        let agree = |(a, b): (&(String, usize), &(String, usize))| a.1 == b.1 && canonical(&a.0) == canonical(&b.0);
        std::ptr::eq(self, other)
            || self.relations.len() == other.relations.len() && self.relations.iter().zip(&other.relations).all(agree)
    }
}

/// The label written `+name`, `-name` or, for plus, just `name`.
pub fn label_named(alphabet: &Alphabet, text: &str) -> Option<Label> {
    signed_label(alphabet, text).or_else(|| Some(alphabet.feature(text)?.with(Sign::Plus)))
}

/// The label written `+name` or `-name`.
fn signed_label(alphabet: &Alphabet, text: &str) -> Option<Label> {
    let (sign, name) = match text.strip_prefix('+') {
        Some(name) => (Sign::Plus, name),
        None => (Sign::Minus, text.strip_prefix(['-', '−', '–'])?),
    };
    Some(alphabet.feature(name)?.with(sign))
}

pub(super) fn unknown_relation<'a>(typed: &str, wanted: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
    let help = match nearest(typed.trim_start_matches(['+', '-']), known.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("there are {}", listed(known, 12)),
    };
    Error::new(format!("`{typed}` is not {wanted}")).with_help(help)
}
