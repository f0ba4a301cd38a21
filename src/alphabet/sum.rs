//! One table added to another.

use super::{Alphabet, AlphabetBuilder, Feature, Relabelling, Sign, SymbolSet};
use crate::Result;
use std::sync::Arc;

impl Alphabet {
    /// This table with the symbols, labels and nodes of another, which win where both have one.
    pub fn plus(&self, other: &Self) -> Result<Arc<Self>> {
        let mut sum = AlphabetBuilder::from(self);
        let mut renumbered = Vec::new();
        for feature in other.features() {
            let name = other.feature_name(feature);
            let is_bare = other.is_bare(feature.with(Sign::Plus));
            renumbered.push(if is_bare { sum.bare_label(name).feature } else { sum.feature(name) });
        }
        for &symbol in other.symbols() {
            let labels = other.labels_of(symbol).iter().map(|label| renumbered[label.feature.index()].with(label.sign));
            let labels: Vec<_> = labels.collect();
            let features = labels.iter().map(|label| label.feature).collect();
            sum.relabel(other.spelling(symbol), &Relabelling { features, labels })?;
        }
        for node in other.nodes().iter().filter(|node| self.node(&node.name).is_none() || !other.follows_ipa()) {
            sum.node(&node.name, node.features.iter().map(|feature| renumbered[feature.index()]).collect())?;
        }
        if self.follows_ipa() && other.follows_ipa() {
            self.deny_features_of(other, &mut sum)?;
            other.deny_features_of(self, &mut sum)?;
        } else if other.follows_ipa() && !self.has_features() {
            sum.follow_ipa();
        }
        Ok(sum.build())
    }

    /// `ipa` has a feature such as `reduced` only if some symbol is plus for it. So this table's sounds are minus for
    /// those that only the other has.
    fn deny_features_of(&self, other: &Self, sum: &mut AlphabetBuilder) -> Result<()> {
        let their_sounds = other.sounds();
        let mut change = Relabelling::default();
        for feature in other.features().filter(|&feature| their_sounds.is_subset(&other.valued_for(feature))) {
            let name = other.feature_name(feature);
            if self.feature(name).is_none() {
                change.set(sum.feature(name), [Sign::Minus]);
            }
        }
        let only_here = |spelling: &&str| other.symbol(spelling).is_none();
        let sounds = self.sounds();
        let mut spellings = sounds.iter().map(|symbol| self.spelling(symbol)).filter(only_here);
        spellings.try_for_each(|spelling| sum.relabel(spelling, &change))
    }

    /// The symbols that are not boundaries, tones or the like.
    fn sounds(&self) -> SymbolSet {
        self.feature("consonantal").map_or_else(|| self.set_of([]), |feature| self.valued_for(feature))
    }

    fn valued_for(&self, feature: Feature) -> SymbolSet {
        self.having(feature.with(Sign::Plus)).union(self.having(feature.with(Sign::Minus)))
    }
}
