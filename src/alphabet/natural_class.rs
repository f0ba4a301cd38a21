//! Natural classes: the sets of symbols that a bundle of labels picks out exactly.

use super::{Alphabet, Label, SymbolSet};
use crate::watch::Meter;
use crate::{Result, Watch};

/// How many bundles are tried for a shorter one before the best so far is kept.
const SEARCH_BUDGET: usize = 20_000;

impl Alphabet {
    /// The labels that every symbol of the class has.
    pub fn shared_labels(&self, class: &SymbolSet) -> Vec<Label> {
        self.labels().filter(|&label| class.is_subset(self.having(label))).collect()
    }

    /// Whether some bundle matches exactly this class.
    pub fn is_natural(&self, class: &SymbolSet) -> bool {
        !class.is_empty() && self.matching(&self.shared_labels(class)) == *class
    }

    /// A shortest bundle that matches exactly this class, if any does.
    pub fn shortest_bundle(&self, class: &SymbolSet) -> Option<Vec<Label>> {
        let shared = self.shared_labels(class);
        if class.is_empty() || self.matching(&shared) != *class {
            return None;
        }
        let mut search = BundleSearch { alphabet: self, best: shared.clone(), shared, budget: SEARCH_BUDGET };
        search.exclude(&class.complement(), &mut Vec::new());
        search.best.sort_unstable();
        Some(search.best)
    }

    /// All the shortest bundles that match exactly this class, in table order.
    pub fn shortest_bundles(&self, class: &SymbolSet, watch: &Watch) -> Result<Vec<Vec<Label>>> {
        let mut found = Vec::new();
        if !self.is_natural(class) {
            return Ok(found);
        }
        let shared = self.shared_labels(class);
        let meter = watch.meter("listing the shortest bundles", "leave out features with `without`");
        for length in 0..=shared.len() {
            found = self.bundles_excluding(&class.complement(), &shared, length, &meter)?;
            if !found.is_empty() {
                break;
            }
        }
        found.iter_mut().for_each(|bundle| bundle.sort_unstable());
        found.sort_unstable();
        Ok(found)
    }

    /// The bundles of at most `length` of these labels that shut out every outsider. One of their labels must shut
    /// out the hardest, and a label that has been tried for that is not used again, so no bundle is found twice.
    fn bundles_excluding(
        &self,
        outsiders: &SymbolSet,
        labels: &[Label],
        length: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<Label>>> {
        meter.spend(labels.len())?;
        let Some(options) = self.labels_against_hardest(outsiders, labels) else { return Ok(vec![Vec::new()]) };
        let mut found = Vec::new();
        let mut untried = labels.to_vec();
        for label in options.into_iter().filter(|_| length > 0) {
            untried.retain(|&other| other != label);
            let left = outsiders.intersection(self.having(label));
            let rests = self.bundles_excluding(&left, &untried, length - 1, meter)?;
            found.extend(rests.into_iter().map(|rest| [&rest[..], &[label]].concat()));
        }
        Ok(found)
    }

    /// Those of the labels that shut out the outsider which fewest of them do. None if there is no outsider.
    fn labels_against_hardest(&self, outsiders: &SymbolSet, labels: &[Label]) -> Option<Vec<Label>> {
        let lacked_by = |symbol| labels.iter().copied().filter(move |&label| !self.having(label).contains(symbol));
        let hardest = outsiders.iter().take(64).min_by_key(|&symbol| lacked_by(symbol).count())?;
        Some(lacked_by(hardest).collect())
    }
}

/// Branch and bound over the labels that shut out the hardest remaining outsider.
struct BundleSearch<'a> {
    alphabet: &'a Alphabet,
    shared: Vec<Label>,
    best: Vec<Label>,
    budget: usize,
}

impl BundleSearch<'_> {
    fn exclude(&mut self, outsiders: &SymbolSet, chosen: &mut Vec<Label>) {
        if outsiders.is_empty() {
            self.best.clone_from(chosen);
            return;
        }
        if chosen.len() + 1 >= self.best.len() {
            return;
        }
        let alphabet = self.alphabet;
        let labels = alphabet.labels_against_hardest(outsiders, &self.shared).into_iter().flatten();
        let mut options: Vec<_> = labels.map(|label| (label, outsiders.intersection(alphabet.having(label)))).collect();
        options.sort_by_cached_key(|(_, left)| left.len());
        for (label, left) in options {
            if self.budget == 0 || chosen.len() + 1 >= self.best.len() {
                return;
            }
            self.budget -= 1;
            chosen.push(label);
            self.exclude(&left, chosen);
            chosen.pop();
        }
    }
}
