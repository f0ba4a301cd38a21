//! An alphabet: its symbols and the table of their labels.
//!
//! The table has a row for each symbol and a column for each feature. A symbol has two places: its number follows the
//! sorted order of the keys, which are the canonical spellings, and its rank follows the order of declaration.

use super::cutter::Cutter;
use super::{Feature, Label, Sign, Symbol, SymbolSet, canonical};
use crate::phrase::{grouped, listed};
use crate::{Error, ErrorKind, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::{Arc, OnceLock};

pub const MAX_SYMBOLS: usize = 65_000;

#[derive(Debug)]
struct Row {
    key: String,
    spelling: String,
    rank: usize,
    labels: Vec<Label>,
}

#[derive(Debug)]
struct Column {
    name: String,
    /// Its plus was declared without a sign, as `stress`.
    is_bare: bool,
}

/// Symbols with their labels. It never changes, and values share it through an [`Arc`].
#[derive(Debug)]
pub struct Alphabet {
    /// Indexed by symbol, and so sorted by key.
    rows: Vec<Row>,
    declared: Vec<Symbol>,
    features: IndexMap<String, Column, FxBuildHasher>,
    /// The symbols that have each label.
    extensions: Vec<SymbolSet>,
    cutter: OnceLock<Cutter>,
}

/// Collects an alphabet's features and rows in their declared order.
#[derive(Default)]
pub struct AlphabetBuilder {
    rows: IndexMap<String, (String, Vec<Label>), FxBuildHasher>,
    features: IndexMap<String, Column, FxBuildHasher>,
}

impl AlphabetBuilder {
    /// The feature of this name, added if it is new.
    pub fn feature(&mut self, name: &str) -> Feature {
        let entry = self.features.entry(canonical(name).into_owned());
        let feature = Feature(entry.index() as u32);
        entry.or_insert_with(|| Column { name: name.to_owned(), is_bare: false });
        feature
    }

    /// The label written without a sign, as `stress`; it is `+stress`, and prints bare.
    pub fn bare_label(&mut self, name: &str) -> Label {
        let feature = self.feature(name);
        self.features[feature.index()].is_bare = true;
        feature.with(Sign::Plus)
    }

    /// Adds a symbol, which must be new and hold no white space.
    pub fn symbol(&mut self, spelling: &str, mut labels: Vec<Label>) -> Result<()> {
        if spelling.is_empty() || spelling.contains(char::is_whitespace) {
            return Err(Error::new(format!("`{spelling}` cannot be a symbol")).with_help(
                "a symbol has at least one character and no white space, which separates symbols in a word",
            ));
        }
        if self.rows.len() == MAX_SYMBOLS {
            let message = format!("an alphabet has at most {} symbols", grouped(MAX_SYMBOLS));
            return Err(Error::of_kind(ErrorKind::Limit, message).with_help("keep the ones you need with `only`"));
        }
        let key = canonical(spelling).into_owned();
        if self.rows.contains_key(&key) {
            return Err(Error::new(format!("the symbol `{spelling}` is declared twice"))
                .with_help("remove or rename one of them"));
        }
        labels.sort_unstable();
        labels.dedup();
        self.rows.insert(key, (spelling.to_owned(), labels));
        Ok(())
    }

    pub fn build(self) -> Arc<Alphabet> {
        let size = self.rows.len();
        let numbered = self.rows.into_iter().enumerate();
        let mut rows: Vec<Row> =
            numbered.map(|(rank, (key, (spelling, labels)))| Row { key, spelling, rank, labels }).collect();
        rows.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        let mut declared = vec![Symbol(0); size];
        let mut extensions = vec![SymbolSet::of(size, []); 2 * self.features.len()];
        for (index, row) in rows.iter().enumerate() {
            let symbol = Symbol(index as u16);
            declared[row.rank] = symbol;
            row.labels.iter().for_each(|label| extensions[label.index()].insert(symbol));
        }
        Arc::new(Alphabet { rows, declared, features: self.features, extensions, cutter: OnceLock::new() })
    }
}

impl Alphabet {
    /// An alphabet without features.
    pub fn plain<'a>(spellings: impl IntoIterator<Item = &'a str>) -> Result<Arc<Self>> {
        Self::labelled(spellings.into_iter().map(|spelling| (spelling, "")))
    }

    /// An alphabet from rows such as `("m", "+nasal -coronal stress")`.
    pub fn labelled<'a>(rows: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Arc<Self>> {
        let mut builder = AlphabetBuilder::default();
        for (spelling, labels) in rows {
            let labels = labels.split_whitespace().map(|label| match label.split_at_checked(1) {
                Some(("+", name)) => builder.feature(name).with(Sign::Plus),
                Some(("-", name)) => builder.feature(name).with(Sign::Minus),
                _ => builder.bare_label(label),
            });
            let labels = labels.collect();
            builder.symbol(spelling, labels)?;
        }
        Ok(builder.build())
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Every symbol, in the declared order.
    pub fn symbols(&self) -> &[Symbol] {
        &self.declared
    }

    /// A symbol's place in the declared order.
    pub fn rank(&self, symbol: Symbol) -> usize {
        self.rows[symbol.index()].rank
    }

    /// The members of a class, in the declared order.
    pub fn in_order(&self, class: &SymbolSet) -> Vec<Symbol> {
        let mut members: Vec<Symbol> = class.iter().collect();
        members.sort_unstable_by_key(|&symbol| self.rank(symbol));
        members
    }

    pub fn set_of(&self, symbols: impl IntoIterator<Item = Symbol>) -> SymbolSet {
        SymbolSet::of(self.len(), symbols)
    }

    /// The class of all symbols.
    pub fn all(&self) -> SymbolSet {
        self.set_of([]).complement()
    }

    /// The symbol with this spelling, or a canonically equivalent one.
    pub fn symbol(&self, spelling: &str) -> Option<Symbol> {
        let key = canonical(spelling);
        let index = self.rows.binary_search_by(|row| row.key.as_str().cmp(&key)).ok()?;
        Some(Symbol(index as u16))
    }

    /// A symbol as it was declared.
    #[inline]
    pub fn spelling(&self, symbol: Symbol) -> &str {
        &self.rows[symbol.index()].spelling
    }

    /// A symbol's [`canonical`] spelling.
    pub fn key(&self, symbol: Symbol) -> &str {
        &self.rows[symbol.index()].key
    }

    pub(super) fn cutter(&self) -> &Cutter {
        self.cutter.get_or_init(|| {
            let keys: Vec<&str> = self.rows.iter().map(|row| row.key.as_str()).collect();
            let spellings: Vec<&str> = self.rows.iter().map(|row| row.spelling.as_str()).collect();
            Cutter::new(&keys, &spellings)
        })
    }

    pub fn has_features(&self) -> bool {
        !self.features.is_empty()
    }

    /// Every feature, in table order.
    pub fn features(&self) -> impl ExactSizeIterator<Item = Feature> + Clone + use<> {
        (0..self.features.len() as u32).map(Feature)
    }

    pub fn feature(&self, name: &str) -> Option<Feature> {
        self.features.get_index_of(canonical(name).as_ref()).map(|index| Feature(index as u32))
    }

    pub fn feature_name(&self, feature: Feature) -> &str {
        &self.features[feature.index()].name
    }

    /// Whether this label was declared without a sign.
    pub fn is_bare(&self, label: Label) -> bool {
        label.sign == Sign::Plus && self.features[label.feature.index()].is_bare
    }

    /// A label for a message: `+voice`, `stress`.
    pub fn label_name(&self, label: Label) -> String {
        let name = self.feature_name(label.feature);
        if self.is_bare(label) { name.to_owned() } else { format!("{}{name}", label.sign.as_char()) }
    }

    /// Every label that some symbol has, in table order.
    pub fn labels(&self) -> impl Iterator<Item = Label> + '_ {
        let all = self.features().flat_map(|feature| Sign::BOTH.map(|sign| feature.with(sign)));
        all.filter(|&label| !self.having(label).is_empty())
    }

    /// A symbol's labels, sorted.
    pub fn labels_of(&self, symbol: Symbol) -> &[Label] {
        &self.rows[symbol.index()].labels
    }

    /// The symbols that have a label.
    pub fn having(&self, label: Label) -> &SymbolSet {
        &self.extensions[label.index()]
    }

    /// The symbols that have all these labels.
    pub fn matching(&self, labels: &[Label]) -> SymbolSet {
        labels.iter().fold(self.all(), |class, &label| class.intersection(self.having(label)))
    }

    /// This alphabet's label with the name and sign that `label` has in `other`.
    pub fn label_from(&self, other: &Self, label: Label) -> Option<Label> {
        Some(self.feature(other.feature_name(label.feature))?.with(label.sign))
    }

    pub fn has_same_symbols(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.rows.iter().map(|row| &row.key).eq(other.rows.iter().map(|row| &row.key))
    }

    /// Values go together only when their alphabets have the same symbols.
    pub fn expect_same_symbols(&self, other: &Self) -> Result<()> {
        if self.has_same_symbols(other) {
            return Ok(());
        }
        let sides = [("first", self, other), ("second", other, self)];
        let differences = sides.into_iter().filter_map(|(side, has, lacks)| {
            let spellings = has.symbols().iter().map(|&symbol| has.spelling(symbol));
            let own = listed(spellings.filter(|spelling| lacks.symbol(spelling).is_none()), 8);
            (!own.is_empty()).then(|| format!("only the {side} has {own}"))
        });
        let differences = differences.collect::<Vec<_>>().join("; ");
        Err(Error::new(format!("these values belong to different alphabets: {differences}"))
            .with_help("declare both under one alphabet; `use NAME` returns to an earlier one"))
    }
}

/// Tables are equal when the same symbols have the same labels, in whatever order.
impl PartialEq for Alphabet {
    fn eq(&self, other: &Self) -> bool {
        let agrees =
            |label| other.label_from(self, label).is_some_and(|theirs| other.having(theirs) == self.having(label));
        std::ptr::eq(self, other)
            || self.has_same_symbols(other)
                && self.labels().count() == other.labels().count()
                && self.labels().all(agrees)
    }
}
