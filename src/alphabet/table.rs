//! An alphabet: its symbols and the table of their labels.
//!
//! The table has a row for each symbol and a column for each feature. A symbol has two places: its number follows the
//! sorted order of the keys, which are the canonical spellings, and its rank follows the order of declaration.

use super::cutter::Cutter;
use super::dependents::Dependents;
use super::{Feature, FeatureNode, Label, Sign, Symbol, SymbolSet, canonical};
use crate::phrase::listed;
use crate::{Error, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::OnceLock;

pub const MAX_SYMBOLS: usize = 65_000;

#[derive(Debug)]
pub(super) struct Row {
    pub key: String,
    pub spelling: String,
    pub rank: usize,
    pub labels: Vec<Label>,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub name: String,
    /// Its plus was declared without a sign, as `stress`.
    pub is_bare: bool,
}

/// What a table says of its features, apart from any symbol.
#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    /// By canonical name.
    pub columns: IndexMap<String, Column, FxBuildHasher>,
    pub nodes: Vec<FeatureNode>,
    pub follows_ipa: bool,
}

/// Symbols with their labels. It never changes, and values share it through an `Arc`.
#[derive(Debug)]
pub struct Alphabet {
    /// Indexed by symbol, and so sorted by key.
    rows: Vec<Row>,
    declared: Vec<Symbol>,
    geometry: Geometry,
    /// The symbols that have each label.
    extensions: Vec<SymbolSet>,
    cutter: OnceLock<Cutter>,
    sorted_by_labels: OnceLock<Vec<Symbol>>,
    dependents: OnceLock<Dependents>,
}

impl Alphabet {
    pub(super) fn new(mut rows: Vec<Row>, geometry: Geometry) -> Self {
        let size = rows.len();
        rows.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        let mut declared = vec![Symbol(0); size];
        let mut extensions = vec![SymbolSet::of(size, []); 2 * geometry.columns.len()];
        for (index, row) in rows.iter().enumerate() {
            let symbol = Symbol(index as u16);
            declared[row.rank] = symbol;
            row.labels.iter().for_each(|label| extensions[label.index()].insert(symbol));
        }
        Self {
            rows,
            declared,
            geometry,
            extensions,
            cutter: OnceLock::new(),
            sorted_by_labels: OnceLock::new(),
            dependents: OnceLock::new(),
        }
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

    /// The symbols by their labels. Those with the same labels are in the declared order.
    pub(super) fn sorted_by_labels(&self) -> &[Symbol] {
        self.sorted_by_labels.get_or_init(|| {
            let mut symbols = self.declared.clone();
            symbols.sort_by_key(|&symbol| self.labels_of(symbol));
            symbols
        })
    }

    pub(super) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn nodes(&self) -> &[FeatureNode] {
        &self.geometry.nodes
    }

    /// Whether a change of one feature takes along those that depend on it in the IPA.
    pub fn follows_ipa(&self) -> bool {
        self.geometry.follows_ipa
    }

    pub(super) fn dependents(&self) -> Option<&Dependents> {
        let compile = || {
            let names = self.features().map(|feature| self.feature_name(feature).to_owned()).collect();
            Dependents::new(names, self.rows.iter().map(|row| &row.labels[..]), &self.declared)
        };
        self.follows_ipa().then(|| self.dependents.get_or_init(compile))
    }

    pub fn has_features(&self) -> bool {
        !self.geometry.columns.is_empty()
    }

    /// Every feature, in table order.
    pub fn features(&self) -> impl ExactSizeIterator<Item = Feature> + Clone + use<> {
        (0..self.geometry.columns.len() as u32).map(Feature)
    }

    pub fn feature(&self, name: &str) -> Option<Feature> {
        self.geometry.columns.get_index_of(canonical(name).as_ref()).map(|index| Feature(index as u32))
    }

    pub fn feature_name(&self, feature: Feature) -> &str {
        &self.geometry.columns[feature.index()].name
    }

    /// Whether this label was declared without a sign.
    pub fn is_bare(&self, label: Label) -> bool {
        label.sign == Sign::Plus && self.geometry.columns[label.feature.index()].is_bare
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
