//! Whether two sounds are in complementary distribution, and the environment of each.
//!
//! A *condition* asks something of one neighbour: a label, or being the edge of the word. A sound's environment is
//! described by conditions that hold wherever it stands, chosen one by one until they shut out the other sound.

use super::neighbours::{Distribution, Neighbours, any_of, distribution, written};
use crate::alphabet::{Alphabet, Corpus, Label, Slot, Symbol, SymbolSet};
use crate::report::lexicon::{Clash, Complementarity, Environment};
use crate::report::marked::abridged;
use crate::value::source;
use crate::{Result, Watch};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

const SIDES: [usize; 2] = [0, 1];

#[derive(Clone, Copy, PartialEq)]
struct Condition {
    side: usize,
    /// None asks for the edge of the word.
    label: Option<Label>,
}

/// Each pair of neighbours between which a sound stands, with a word that shows it.
type Places<'a> = IndexMap<Neighbours, &'a [Symbol]>;

pub fn complementary(sounds: [&Slot; 2], lexicon: &Corpus, tier: &SymbolSet, watch: &Watch) -> Result<Complementarity> {
    let alphabet = lexicon.alphabet();
    let first = places(&distribution(sounds[0].symbols(), lexicon, tier, watch)?);
    let second = places(&distribution(sounds[1].symbols(), lexicon, tier, watch)?);
    let names = sounds.map(|sound| sound.name().map_or_else(|| source::slot(alphabet, sound), str::to_owned));
    let clash = |(neighbours, word): (&Neighbours, &&[Symbol])| {
        let words = [*word, *second.get(neighbours)?].map(|word| abridged(alphabet, word));
        Some(Clash { environment: between(alphabet, neighbours), words })
    };
    let clashes: Vec<Clash> = first.iter().filter_map(clash).collect();
    let mut environments = Vec::new();
    if clashes.is_empty() {
        environments.push(described(alphabet, &first, &second));
        environments.push(described(alphabet, &second, &first));
    }
    Ok(Complementarity { sounds: names, environments, clashes })
}

fn places<'a>(distribution: &Distribution<'a>) -> Places<'a> {
    let mut places = Places::new();
    for (&(_, neighbours), occurrences) in distribution {
        places.entry(neighbours).or_insert(occurrences.example);
    }
    places
}

fn between(alphabet: &Alphabet, &[before, after]: &Neighbours) -> String {
    format!("{} _ {}", written(alphabet, before), written(alphabet, after))
}

/// The plainest account of where a sound stands and the other does not.
fn described(alphabet: &Arc<Alphabet>, own: &Places<'_>, others: &Places<'_>) -> Environment {
    if own.is_empty() {
        return Environment::Nowhere;
    }
    let on_side = |side: usize| any_of(alphabet, own.keys().map(|neighbours| neighbours[side]));
    let is_decided_by = |side: usize| {
        let seen: IndexSet<_> = own.keys().map(|neighbours| neighbours[side]).collect();
        others.keys().all(|neighbours| !seen.contains(&neighbours[side]))
    };
    match separating_conditions(alphabet, own, others) {
        _ if others.is_empty() => Environment::Listed(format!("{} _ {}", on_side(0), on_side(1))),
        Some(conditions) => Environment::Natural(as_context(alphabet, &conditions)),
        None if is_decided_by(1) => Environment::Listed(format!("_ {}", on_side(1))),
        None if is_decided_by(0) => Environment::Listed(format!("{} _", on_side(0))),
        None => Environment::Listed(own.keys().map(|both| between(alphabet, both)).collect::<Vec<_>>().join(", ")),
    }
}

fn separating_conditions(alphabet: &Alphabet, own: &Places<'_>, others: &Places<'_>) -> Option<Vec<Condition>> {
    let holds = |condition: &Condition, neighbours: &Neighbours| match (condition.label, neighbours[condition.side]) {
        (Some(label), Some(symbol)) => alphabet.having(label).contains(symbol),
        (label, symbol) => label.is_none() && symbol.is_none(),
    };
    let let_in = |conditions: &[Condition]| {
        others.keys().filter(|neighbours| conditions.iter().all(|condition| holds(condition, neighbours))).count()
    };
    let chosen_among = |sides: &[usize]| {
        let labels = [None].into_iter().chain(alphabet.labels().map(Some));
        let all = labels.flat_map(|label| sides.iter().map(move |&side| Condition { side, label }));
        let shared: Vec<Condition> = all.filter(|one| own.keys().all(|neighbours| holds(one, neighbours))).collect();
        if let_in(&shared) > 0 {
            return None;
        }
        let mut chosen = Vec::new();
        while let_in(&chosen) > 0 {
            chosen.push(*shared.iter().min_by_key(|&&next| let_in(&[&chosen[..], &[next]].concat()))?);
        }
        // A later condition may have made an earlier one needless.
        for condition in chosen.clone() {
            let rest: Vec<Condition> = chosen.iter().copied().filter(|&other| other != condition).collect();
            if let_in(&rest) == 0 {
                chosen = rest;
            }
        }
        Some(chosen)
    };
    // One side reads better than two.
    let one_sided = SIDES.into_iter().rev().filter_map(|side| chosen_among(&[side])).min_by_key(Vec::len);
    one_sided.or_else(|| chosen_among(&SIDES))
}

fn as_context(alphabet: &Arc<Alphabet>, conditions: &[Condition]) -> String {
    let [left, right] = SIDES.map(|side| {
        let asked = conditions.iter().filter(|condition| condition.side == side);
        match asked.map(|condition| condition.label).collect::<Option<Vec<Label>>>() {
            None => "#".to_owned(),
            Some(labels) if labels.is_empty() => String::new(),
            Some(mut labels) => {
                labels.sort_unstable();
                source::slot(alphabet, &Slot::bundle(alphabet, labels))
            }
        }
    });
    format!("{left} _ {right}").trim().to_owned()
}
