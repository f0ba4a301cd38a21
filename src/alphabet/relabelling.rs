//! A change of labels.

use super::{Feature, Label, Sign};

/// What a bundle in a rule's result writes: these features lose their values, and then get these labels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Relabelling {
    pub features: Vec<Feature>,
    pub labels: Vec<Label>,
}

impl Relabelling {
    /// Gives a feature these signs. None leaves it without a value, and both make a contour.
    pub fn set(&mut self, feature: Feature, signs: impl IntoIterator<Item = Sign>) {
        self.features.push(feature);
        self.labels.retain(|label| label.feature != feature);
        self.labels.extend(signs.into_iter().map(|sign| feature.with(sign)));
    }

    /// Gives each of these features the signs that it has among `labels`.
    pub fn set_all(&mut self, features: &[Feature], labels: &[Label]) {
        for &feature in features {
            self.set(feature, labels.iter().filter(|label| label.feature == feature).map(|label| label.sign));
        }
    }

    /// The sorted labels of a symbol that had `before`.
    pub(super) fn applied_to(&self, before: &[Label]) -> Vec<Label> {
        let kept = before.iter().filter(|label| !self.features.contains(&label.feature));
        let mut labels: Vec<Label> = kept.chain(&self.labels).copied().collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }
}
