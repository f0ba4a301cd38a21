//! Syllabification, which is one rule: `∅ -> . / N X* _ (onset) N rightward`.
//!
//! `N` is a nucleus, and `X` is any symbol but a nucleus or `.`. From the left, the first gap at which the rule can
//! apply is the one before the longest onset. It then sees its own `.`, and so puts no second one into that cluster.

use super::checked::Rule;
use super::parts::{Piece, RuleParts};
use crate::alphabet::{Alphabet, Corpus, Sign, Slot, Symbol, SymbolSet};
use crate::function::direction::Direction;
use crate::pattern::{Item, Term, terms};
use crate::{Error, Result, Watch};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Without an `onset`, any one consonant is allowed. The empty onset always is.
pub fn syllabifier(nucleus: &Slot, onset: Option<&[Item]>, watch: &Watch) -> Result<Rule> {
    let alphabet = nucleus.alphabet();
    let dot = alphabet.symbol(".").ok_or_else(|| {
        Error::new("`syllabify` puts `.` between syllables, and the alphabet has no such symbol")
            .with_help("add it, as in `ipa(\"p t k a i .\")` or `alphabet sounds = {p t k a i .}`")
    })?;
    if nucleus.matches(dot) {
        return Err(Error::new("the syllable break `.` cannot be a nucleus").with_help("narrow `nucleus`"));
    }
    let margins = nucleus.symbols().union(&alphabet.set_of([dot])).complement();
    let onset = match onset {
        Some(onset) => narrowed(onset, &margins)?,
        None => vec![class(alphabet, consonants(alphabet, &margins))],
    };
    let nucleus = Item::Term(nucleus.clone().into());
    let left = vec![nucleus.clone(), Item::Repeated(vec![class(alphabet, margins)])];
    let right = (!onset.is_empty()).then_some(Item::Optional(onset)).into_iter().chain([nucleus]).collect();
    let parts = RuleParts::new(Vec::new(), vec![Piece::Symbol(dot)]).between(left, right);
    Ok(Rule::checked(alphabet, RuleParts { direction: Some(Direction::Rightward), ..parts }, watch)?)
}

/// The pattern of what stands before the first nucleus of each well-formed word, or of all of a word that has none.
pub fn first_clusters(words: &Corpus, nucleus: &Slot) -> Vec<Item> {
    let cluster = |word: &[Symbol]| word.iter().copied().take_while(|&symbol| !nucleus.matches(symbol)).collect();
    let clusters: BTreeSet<Vec<Symbol>> = words.well_formed().map(|entry| cluster(entry.word)).collect();
    let item = |&symbol: &Symbol| Item::Term(Slot::symbol(words.alphabet(), symbol).into());
    let choices: Vec<Vec<Item>> =
        clusters.iter().filter(|it| !it.is_empty()).map(|it| it.iter().map(item).collect()).collect();
    Vec::from_iter((!choices.is_empty()).then_some(Item::Choice(choices)))
}

fn class(alphabet: &Arc<Alphabet>, symbols: SymbolSet) -> Item {
    Item::Term(Slot::describing(alphabet, symbols).into())
}

/// In a table that has `syllabic`, a symbol without that feature, such as `-`, is no sound.
fn consonants(alphabet: &Alphabet, margins: &SymbolSet) -> SymbolSet {
    let Some(syllabic) = alphabet.feature("syllabic").filter(|&it| !alphabet.having(it.with(Sign::Minus)).is_empty())
    else {
        return margins.clone();
    };
    let [plus, minus] = Sign::BOTH.map(|sign| alphabet.having(syllabic.with(sign)));
    margins.intersection(&plus.union(minus))
}

/// The onset without nuclei and `.` in its slots, so that it cannot reach into the next syllable.
fn narrowed(items: &[Item], margins: &SymbolSet) -> Result<Vec<Item>> {
    let is_narrow = |item: &Item| terms(std::slice::from_ref(item)).iter().all(|it| it.symbols().is_subset(margins));
    let of_item = |item: &Item| {
        Ok(match item {
            Item::Boundary(_) | Item::Gap => {
                return Err(Error::new("an onset has no `#` or `..`").with_help("for example: onset = <(s) C (r)>"));
            }
            Item::Term(term) if !is_narrow(item) => {
                let slot = Slot::describing(term.slot.alphabet(), term.slot.symbols().intersection(margins));
                Item::Term(Term { slot, ..term.clone() })
            }
            Item::Term(_) => item.clone(),
            Item::Optional(inner) => Item::Optional(narrowed(inner, margins)?),
            Item::Repeated(inner) => Item::Repeated(narrowed(inner, margins)?),
            Item::Choice(_) | Item::Named(_) => {
                let choices = item.sequences().into_iter().map(|it| narrowed(it, margins)).collect::<Result<_>>()?;
                if is_narrow(item) { item.clone() } else { Item::Choice(choices) }
            }
        })
    };
    items.iter().map(of_item).collect()
}
