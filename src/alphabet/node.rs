//! Nodes: names for several features that a variable stands for at once, as in `αplace`.

use super::{Alphabet, Feature, FeatureNode, Label, Symbol};

impl Alphabet {
    /// The node of this name. No feature has the name of a node.
    pub fn node(&self, name: &str) -> Option<&FeatureNode> {
        self.nodes().iter().find(|node| node.is_called(name))
    }

    /// A symbol's labels for these features, which are the value of a variable over their node.
    pub fn labels_under(&self, symbol: Symbol, features: &[Feature]) -> Vec<Label> {
        self.labels_of(symbol).iter().copied().filter(|label| features.contains(&label.feature)).collect()
    }

    /// Whether source means the same under both tables: their labels, nodes and dependent features agree.
    pub fn reads_like(&self, other: &Self) -> bool {
        let is_shared = |node: &FeatureNode| {
            let mut features: Vec<_> = node.features.iter().map(|&own| other.feature(self.feature_name(own))).collect();
            features.sort_unstable();
            other.node(&node.name).is_some_and(|theirs| theirs.features.iter().copied().map(Some).eq(features))
        };
        self == other
            && self.follows_ipa() == other.follows_ipa()
            && self.nodes().len() == other.nodes().len()
            && self.nodes().iter().all(is_shared)
    }
}
