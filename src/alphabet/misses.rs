//! The one message for all the changes of a rule that land on no symbol.

use super::ipa::missing_sound;
use super::{Alphabet, Label, Miss, Symbol};
use crate::phrase::listed;
use indexmap::{IndexMap, IndexSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// How many misses a message looks at. Naming a sound is a search.
const MOST_NAMED: usize = 500;

/// The miss that happened, followed by the others that the same rule would meet. It prints as a clause.
#[derive(Clone, Debug)]
pub struct Misses {
    alphabet: Arc<Alphabet>,
    misses: Vec<Miss>,
    /// For each miss, the sound that would mend it. They are named only if a message is wanted.
    names: OnceLock<Vec<Option<String>>>,
}

impl Misses {
    pub fn new(alphabet: &Arc<Alphabet>, misses: impl IntoIterator<Item = Miss>) -> Self {
        let distinct: IndexSet<Miss> = misses.into_iter().collect();
        Self {
            alphabet: alphabet.clone(),
            misses: distinct.into_iter().take(MOST_NAMED).collect(),
            names: OnceLock::new(),
        }
    }

    /// The IPA sounds that the alphabet lacks, each with a symbol that would become it.
    pub fn sounds(&self) -> IndexMap<String, Symbol> {
        let mut sounds = IndexMap::new();
        for (sound, source) in self.named().filter_map(|(miss, sound)| sound.clone().zip(miss.source)) {
            sounds.entry(sound).or_insert(source);
        }
        sounds
    }

    /// What the user can do about it.
    pub fn help(&self) -> String {
        let Some((first, sound)) = self.named().next() else { return String::new() };
        let sounds = self.sounds().into_keys().collect::<Vec<_>>().join(" ");
        let adding = format!("add `{sounds}` to the symbols of `ipa`, or put `+ ipa(\"{sounds}\")` after the table");
        if sound.is_some() {
            return format!("{adding}; or narrow the target");
        }
        let advice = self.advice_on(first);
        if sounds.is_empty() { advice } else { format!("{advice}\nthe rule needs other sounds too: {adding}") }
    }

    fn advice_on(&self, miss: &Miss) -> String {
        if !miss.candidates.is_empty() {
            return "write the symbol itself as the result, or add a feature that tells them apart".to_owned();
        }
        match miss.source.and_then(|source| self.nearest_symbol(source, &self.labels_of(miss))) {
            Some(nearest) => format!("{nearest}; add a symbol, change the result, or narrow the target"),
            None => "add a symbol with those labels, or change the result".to_owned(),
        }
    }

    fn named(&self) -> impl Iterator<Item = (&Miss, &Option<String>)> {
        self.misses.iter().zip(self.names.get_or_init(|| self.misses.iter().map(|miss| self.sound_of(miss)).collect()))
    }

    fn sound_of(&self, miss: &Miss) -> Option<String> {
        let source = miss.source.filter(|_| miss.candidates.is_empty())?;
        let sound = missing_sound(&self.alphabet, source, &miss.change)?;
        // The table has the symbol, but the user has changed its labels.
        self.alphabet.symbol(&sound).is_none().then_some(sound)
    }

    fn labels_of(&self, miss: &Miss) -> Vec<Label> {
        miss.change.applied_to(miss.source.map_or(&[], |source| self.alphabet.labels_of(source)))
    }

    /// The other symbol whose labels are closest to these, and the values in which it differs.
    fn nearest_symbol(&self, source: Symbol, labels: &[Label]) -> Option<String> {
        let alphabet = &self.alphabet;
        let differences = |symbol: Symbol| {
            let own = alphabet.labels_of(symbol);
            let others = own.iter().filter(|label| !labels.contains(label)).map(|&label| alphabet.label_name(label));
            let lacking = labels.iter().filter(|label| own.iter().all(|one| one.feature != label.feature));
            others.chain(lacking.map(|label| format!("0{}", alphabet.feature_name(label.feature)))).collect::<Vec<_>>()
        };
        let others = alphabet.symbols().iter().filter(|&&symbol| symbol != source);
        let (symbol, values) =
            others.map(|&symbol| (symbol, differences(symbol))).min_by_key(|(_, values)| values.len())?;
        Some(format!("the nearest symbol is `{}`, which has [{}]", alphabet.spelling(symbol), values.join(" ")))
    }

    fn bundle(&self, labels: &[Label]) -> String {
        format!("[{}]", labels.iter().map(|&label| self.alphabet.label_name(label)).collect::<Vec<_>>().join(" "))
    }

    fn write_sounds(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelled = |(sound, source)| (sound, self.alphabet.spelling(source));
        let mut sounds = self.sounds().into_iter().map(spelled);
        let Some((sound, source)) = sounds.next() else { return Ok(()) };
        write!(f, "`{source}` would become `{sound}`, which the alphabet lacks")?;
        let others = listed(sounds.map(|(sound, source)| format!("`{sound}` for `{source}`")), 20);
        if others.is_empty() { Ok(()) } else { write!(f, "; it also lacks {others}") }
    }

    fn write_labels(&self, miss: &Miss, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let alphabet = &self.alphabet;
        let candidates = listed(miss.candidates.iter().map(|&symbol| alphabet.spelling(symbol)), 8);
        let labels = self.bundle(&self.labels_of(miss));
        match miss.source.map(|source| alphabet.spelling(source)) {
            // The IPA has too many features to list them all.
            Some(source) if alphabet.follows_ipa() => {
                write!(f, "`{source}` would become {}", self.bundle(&miss.change.labels))?;
                return match candidates.as_str() {
                    "" => f.write_str(", and no symbol is such a sound"),
                    _ => write!(f, ", and several symbols fit: {candidates}"),
                };
            }
            Some(source) => write!(f, "`{source}` would become {labels}")?,
            None => write!(f, "the output needs {labels}")?,
        }
        match candidates.as_str() {
            "" => f.write_str(", and no symbol has exactly those labels"),
            _ => write!(f, ", and several symbols have those labels: {candidates}"),
        }
    }
}

impl fmt::Display for Misses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, sound)) = self.named().next() else { return Ok(()) };
        if sound.is_some() {
            return self.write_sounds(f);
        }
        self.write_labels(first, f)?;
        let others = self.named().filter(|(miss, sound)| miss.source != first.source && sound.is_none());
        let others: IndexSet<Symbol> = others.filter_map(|(miss, _)| miss.source).collect();
        let others = listed(others.into_iter().map(|symbol| format!("`{}`", self.alphabet.spelling(symbol))), 20);
        if others.is_empty() { Ok(()) } else { write!(f, "; nor is there a result for {others}") }
    }
}
