//! Details: what a symbol's spelling says beyond its features.
//!
//! `s̠` has the features of `ʃ`, and `˥˩` those of `˥˧`. A detail, such as `retracted` or `second_pitch_1`, becomes a
//! feature only in a table that needs it to tell two symbols apart. Made a feature everywhere, `nasalized` would keep
//! a rule that makes `a` `+nasal` from giving `ã`.

use super::marks::Mark;
use super::spelling::{ORDINALS, Spelling};
use std::collections::BTreeSet;

/// The kinds of detail, from the one that is plainest to read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Sequence,
    Mark,
    MarkOfLetter,
    Pitch,
    FeatureOfLetter,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Detail {
    kind: Kind,
    pub name: String,
}

/// Two symbols have the same details only if they have the same pitches and letters, each with the same marks.
pub(super) fn details(spelling: &Spelling) -> BTreeSet<Detail> {
    let mut details = BTreeSet::new();
    let mut add = |kind, name| _ = details.insert(Detail { kind, name });
    let is_sequence = spelling.letters.len() > 1;
    if is_sequence {
        add(Kind::Sequence, "sequence".to_owned());
    }
    for name in mark_names(&spelling.loose_marks) {
        add(Kind::Mark, name);
    }
    for (letter, ordinal) in spelling.letters.iter().zip(ORDINALS) {
        let place = if is_sequence { ordinal } else { "letter" };
        for name in mark_names(&letter.marks) {
            add(Kind::MarkOfLetter, format!("{place}_{name}"));
            add(Kind::Mark, name);
        }
        for feature in letter.plain.pluses() {
            add(Kind::FeatureOfLetter, format!("{place}_{feature}"));
        }
    }
    for (pitch, ordinal) in spelling.pitches.iter().zip(ORDINALS) {
        add(Kind::Pitch, format!("{ordinal}_pitch_{pitch}"));
    }
    details
}

/// The marks' names. The second length mark of `aːː` is `lengthened_2`.
fn mark_names(marks: &[Mark]) -> impl Iterator<Item = String> {
    marks.iter().enumerate().map(|(index, mark)| {
        let earlier = marks[..index].iter().filter(|other| other.name == mark.name).count();
        if earlier == 0 { mark.name.clone() } else { format!("{}_{}", mark.name, earlier + 1) }
    })
}
