//! Making a table, from nothing or by changing another.

use super::table::{Column, Geometry, Row};
use super::{Alphabet, Feature, FeatureNode, Label, MAX_SYMBOLS, Relabelling, Sign, canonical};
use crate::phrase::grouped;
use crate::{Error, ErrorKind, Result};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// Collects an alphabet's features and rows in their declared order.
#[derive(Default)]
pub struct AlphabetBuilder {
    rows: IndexMap<String, (String, Vec<Label>), FxBuildHasher>,
    geometry: Geometry,
}

impl AlphabetBuilder {
    /// The feature of this name, added if it is new.
    pub fn feature(&mut self, name: &str) -> Feature {
        let entry = self.geometry.columns.entry(canonical(name).into_owned());
        let feature = Feature(entry.index() as u32);
        entry.or_insert_with(|| Column { name: name.to_owned(), is_bare: false });
        feature
    }

    pub fn known_feature(&self, name: &str) -> Option<Feature> {
        self.geometry.columns.get_index_of(canonical(name).as_ref()).map(|index| Feature(index as u32))
    }

    pub fn feature_names(&self) -> impl Iterator<Item = &str> {
        self.geometry.columns.values().map(|column| column.name.as_str())
    }

    /// The label written without a sign, as `stress`; it is `+stress`, and prints bare.
    pub fn bare_label(&mut self, name: &str) -> Label {
        let feature = self.feature(name);
        self.geometry.columns[feature.index()].is_bare = true;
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

    /// Changes a symbol's labels, or adds the symbol with just the new ones.
    pub fn relabel(&mut self, spelling: &str, change: &Relabelling) -> Result<()> {
        match self.rows.get_mut(canonical(spelling).as_ref()) {
            Some((_, labels)) => *labels = change.applied_to(labels),
            None => self.symbol(spelling, change.labels.clone())?,
        }
        Ok(())
    }

    /// Declares a node, in place of any other of that name.
    pub fn node(&mut self, name: &str, mut features: Vec<Feature>) -> Result<()> {
        if self.known_feature(name).is_some() {
            return Err(
                Error::new(format!("`{name}` is a feature, so it cannot name a node")).with_help("choose another name")
            );
        }
        if features.is_empty() {
            return Err(Error::new("a node needs a feature").with_help("for example: node place = {labial coronal}"));
        }
        features.sort_unstable();
        features.dedup();
        self.geometry.nodes.retain(|node| !node.is_called(name));
        self.geometry.nodes.push(FeatureNode { name: name.to_owned(), features });
        Ok(())
    }

    /// Makes a change of one feature take along those that depend on it in the IPA.
    pub fn follow_ipa(&mut self) {
        self.geometry.follows_ipa = true;
    }

    pub fn build(self) -> Arc<Alphabet> {
        let mut geometry = self.geometry;
        // A feature that is added later takes the name.
        geometry.nodes.retain(|node| !geometry.columns.contains_key(canonical(&node.name).as_ref()));
        let numbered = self.rows.into_iter().enumerate();
        let rows = numbered.map(|(rank, (key, (spelling, labels)))| Row { key, spelling, rank, labels });
        Arc::new(Alphabet::new(rows.collect(), geometry))
    }
}

/// Starts from a table. Its features keep their numbers.
impl From<&Alphabet> for AlphabetBuilder {
    fn from(table: &Alphabet) -> Self {
        let row = |&symbol| {
            (table.key(symbol).to_owned(), (table.spelling(symbol).to_owned(), table.labels_of(symbol).to_vec()))
        };
        Self { rows: table.symbols().iter().map(row).collect(), geometry: table.geometry().clone() }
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
}
