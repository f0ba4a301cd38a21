//! Feature tables for IPA symbols, and for transcriptions that stand for them.
//!
//! A symbol is taken apart (`spelling`) into letters (`letters`) and marks (`marks`). Each mark changes its letter,
//! the letters are joined (`joining`), and the result is a `segment`. Where two segments of a table come out the same,
//! the `details` of their spellings tell them apart.
//! `naming` goes the other way, from features to a spelling.

mod bundle;
mod details;
mod joining;
mod letters;
mod marks;
mod naming;
mod segment;
mod spelling;

use super::{Alphabet, AlphabetBuilder, Feature, Label, Partition, Sign, canonical};
use crate::phrase::{counted, listed};
use crate::{Error, Result, Watch};
use indexmap::{IndexMap, IndexSet};
use letters::MAIN_FEATURES;
pub(super) use naming::missing_sound;
use segment::{Segment, tell_apart};
use std::sync::Arc;

const NODES: [(&str, &str); 2] = [
    ("place", "labial labiodental coronal anterior distributed dorsal"),
    ("laryngeal", "voice spread_glottis constricted_glottis"),
];

/// Whether [`ipa`] has features for this symbol.
pub fn is_ipa(symbol: &str) -> bool {
    ipa_fault(symbol).is_none()
}

/// Why [`ipa`] has no features for this symbol, such as "it has no letter".
pub fn ipa_fault(symbol: &str) -> Option<String> {
    Segment::of(symbol).err()
}

/// A feature table for IPA symbols, and `extra` ones without labels. A note names two spellings of one sound.
pub fn ipa<'a>(
    symbols: impl IntoIterator<Item = &'a str>,
    extra: &'a [String],
    watch: &Watch,
) -> Result<Arc<Alphabet>> {
    let extra_keys: IndexSet<_> = extra.iter().map(|symbol| canonical(symbol)).collect();
    let sounds = symbols.into_iter().filter(|symbol| !extra_keys.contains(&canonical(symbol)));
    let sounds = sounds.map(|symbol| (symbol, Some(symbol)));
    let unlabelled = extra.iter().map(|symbol| (symbol.as_str(), None));
    let alphabet = transcribed(sounds.chain(unlabelled), watch)?;
    note_twins(&alphabet, watch);
    Ok(alphabet)
}

fn note_twins(alphabet: &Alphabet, watch: &Watch) {
    let by_labels = Partition::by_key(alphabet, |symbol| alphabet.labels_of(symbol));
    let groups = (0..by_labels.len()).map(|group| by_labels.members(group));
    let twins = groups.filter(|members| members.len() > 1 && !alphabet.labels_of(members[0]).is_empty());
    let twins = listed(twins.map(|members| alphabet.spell_with(members, " = ")), 10);
    if !twins.is_empty() {
        watch.note(&format!("these IPA symbols have the same features: {twins}"));
    }
}

/// A table for symbols, each given with the IPA that it stands for, if it stands for any.
pub(super) fn transcribed<'a>(
    symbols: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    watch: &Watch,
) -> Result<Arc<Alphabet>> {
    let (mut rows, mut faults) = (IndexMap::new(), IndexSet::new());
    for (spelling, sound) in symbols {
        watch.check()?;
        match sound.map_or_else(|| Ok(Segment::default()), Segment::of) {
            Ok(segment) => _ = rows.entry(canonical(spelling)).or_insert((spelling, segment)),
            Err(cause) => _ = faults.insert(format!("`{spelling:.24}`: {cause}")),
        }
    }
    if !faults.is_empty() || rows.is_empty() {
        return Err(not_ipa(&faults));
    }
    let (spellings, mut segments): (Vec<&str>, Vec<Segment>) = rows.into_values().unzip();
    tell_apart(&mut segments, watch)?;

    let mut builder = AlphabetBuilder::default();
    let features = feature_names(&segments).into_iter().map(|name| (name, builder.feature(name))).collect();
    for (spelling, segment) in spellings.into_iter().zip(&segments) {
        watch.check()?;
        builder.symbol(spelling, labels(segment, &features))?;
    }
    for (name, members) in NODES {
        let members = members.split_whitespace().map(|member| builder.feature(member)).collect();
        builder.node(name, members)?;
    }
    builder.follow_ipa();
    Ok(builder.build())
}

/// The main features, and any other for which some symbol is plus.
fn feature_names(segments: &[Segment]) -> IndexSet<&str> {
    let labels = segments.iter().flat_map(Segment::labels);
    let pluses = labels.filter(|&(_, sign)| sign == Sign::Plus).map(|(name, _)| name);
    MAIN_FEATURES.split_whitespace().chain(pluses).collect()
}

fn labels(segment: &Segment, features: &IndexMap<&str, Feature>) -> Vec<Label> {
    let stated = segment.labels().filter_map(|(name, sign)| Some(features.get(name)?.with(sign)));
    let mut labels: Vec<Label> = stated.collect();
    for (name, feature) in features {
        if segment.is_minus_by_default(name) && !labels.contains(&feature.with(Sign::Plus)) {
            labels.push(feature.with(Sign::Minus));
        }
    }
    labels
}

fn not_ipa(faults: &IndexSet<String>) -> Error {
    if faults.is_empty() {
        return Error::new("`ipa` needs at least one symbol").with_help("for example: ipa(\"p t kʰ a ã\")");
    }
    Error::new(format!("no IPA features for {}: {}", counted(faults.len(), "symbol"), listed(faults, 20))).with_help(
        "put spaces between symbols, as in ipa(\"p t͡ʃ aː\"), and add those that are not IPA with `extra = \"…\"`",
    )
}
