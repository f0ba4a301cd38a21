//! The features of one IPA symbol, and those that a table adds to tell its symbols apart.

use super::bundle::Bundle;
use super::details::{Detail, details};
use super::joining::joined;
use super::letters::is_main;
use super::marks::boundary;
use super::spelling::Spelling;
use crate::Watch;
use crate::alphabet::{Sign, taken_as};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Segment {
    features: Bundle,
    /// False for a tone or boundary by itself, which has no value for the features that it does not name.
    is_sound: bool,
    details: BTreeSet<Detail>,
    /// The details that its table has made features of.
    shown_details: Vec<(String, Sign)>,
}

impl Segment {
    /// The symbol's features, or why it has none.
    pub fn of(symbol: &str) -> Result<Self, String> {
        let symbol = taken_as(symbol);
        if let Some(features) = boundary(symbol) {
            return Ok(Self { features, ..Self::default() });
        }
        let spelling = Spelling::of(symbol)?;
        let is_sound = !spelling.letters.is_empty();
        let toneless = if is_sound {
            joined(&spelling.letters, spelling.is_tied)?
        } else {
            let no_letter = Bundle::default();
            spelling.loose_marks.iter().fold(Bundle::default(), |marked, mark| mark.apply(&no_letter, marked))
        };
        let features = with_tone(toneless, &spelling.pitches);
        Ok(Self { features, is_sound, details: details(&spelling), shown_details: Vec::new() })
    }

    pub fn into_features(self) -> Bundle {
        self.features
    }

    /// Its labels, without the minuses that [`Segment::is_minus_by_default`] gives.
    pub fn labels(&self) -> impl Iterator<Item = (&str, Sign)> {
        let own = self.features.labels().map(|(feature, sign)| -> (&str, Sign) { (feature, sign) });
        let shown = self.shown_details.iter().map(|(name, sign)| (name.as_str(), *sign));
        own.chain(shown).filter(|&(feature, sign)| sign == Sign::Plus || !self.is_minus_by_default(feature))
    }

    /// A sound is minus for any feature beyond the main ones for which it is not plus.
    pub fn is_minus_by_default(&self, feature: &str) -> bool {
        self.is_sound && !is_main(feature)
    }

    fn has_value(&self, feature: &str) -> bool {
        self.labels().any(|(name, _)| name == feature)
    }
}

/// A tone is its first pitch, and whether it then rises or falls.
pub(super) fn with_tone(mut features: Bundle, pitches: &[u8]) -> Bundle {
    let Some(&first) = pitches.first() else { return features };
    let values = [
        ("tone", true),
        ("high_tone", first > 3),
        ("low_tone", first < 3),
        ("extreme_tone", matches!(first, 1 | 5)),
        ("rising", pitches.windows(2).any(|pair| pair[0] < pair[1])),
        ("falling", pitches.windows(2).any(|pair| pair[0] > pair[1])),
    ];
    for (feature, is_plus) in values {
        features.set(feature, Some(sign_of(is_plus)));
    }
    features
}

fn sign_of(is_plus: bool) -> Sign {
    if is_plus { Sign::Plus } else { Sign::Minus }
}

/// Makes features of details until only symbols with the same details are twins, which have the same labels.
pub(super) fn tell_apart(segments: &mut [Segment], watch: &Watch) -> crate::Result<()> {
    loop {
        let mut has_changed = false;
        for twins in groups_of_twins(segments) {
            watch.check()?;
            let Some(detail) = first_difference(segments, &twins) else { continue };
            for twin in twins {
                let sign = sign_of(segments[twin].details.contains(&detail));
                segments[twin].shown_details.push((detail.name.clone(), sign));
            }
            has_changed = true;
        }
        if !has_changed {
            return Ok(());
        }
    }
}

fn groups_of_twins(segments: &[Segment]) -> Vec<Vec<usize>> {
    let mut groups: FxHashMap<BTreeSet<(&str, Sign)>, Vec<usize>> = FxHashMap::default();
    for (index, segment) in segments.iter().enumerate() {
        groups.entry(segment.labels().collect()).or_default().push(index);
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// The plainest detail that only some of the twins have, and that is not a feature of theirs already.
fn first_difference(segments: &[Segment], twins: &[usize]) -> Option<Detail> {
    let first = &segments[twins[0]];
    let differences = twins.iter().flat_map(|&twin| segments[twin].details.symmetric_difference(&first.details));
    let differences: BTreeSet<&Detail> = differences.collect();
    differences.into_iter().find(|detail| !first.has_value(&detail.name)).cloned()
}
