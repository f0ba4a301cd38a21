//! Classes that every word has, such as a vowel or a main stress, and how many of them it has.
//!
//! A word shows its vowel before it could have ended, so position by position nothing is ever missing.
//! These are therefore judged on whole words, against symbols drawn by their frequencies.

use super::ban::{Ban, Scope};
use super::model::Model;
use super::terms::Terms;
use crate::bits;
use crate::learn::inventory::{Choice, EDGE, Mask, Menu};
use crate::structure::Link;
use std::collections::BTreeMap;

const MAX_LABELS: usize = 3;

pub fn required_classes(model: &Model<'_>, menu: &Menu) -> Vec<Ban> {
    let sample = model.sample;
    let (mut counts, mut lengths) = (vec![0.0; sample.width], BTreeMap::new());
    let mut words_having = vec![bits::of(sample.words, []); sample.width];
    for (number, word) in sample.words().enumerate() {
        word.iter().for_each(|&column| counts[usize::from(column)] += 1.0);
        *lengths.entry(word.len() - 1).or_insert(0.0) += 1.0;
        word.iter().for_each(|&column| bits::insert(&mut words_having[usize::from(column)], number));
    }
    let symbols = (sample.columns.len() as f32 - counts[EDGE]).max(1.0);
    let expected_without = |class: &Mask| {
        let other = (1.0 - class.columns().map(|column| counts[column]).sum::<f32>() / symbols).max(0.0);
        lengths.iter().map(|(&length, words)| words * other.powf(length as f32)).sum::<f32>()
    };
    let without = |class: &Mask| {
        let mut having = bits::of(sample.words, []);
        class.columns().for_each(|column| bits::union_with(&mut having, &words_having[column]));
        (sample.words - bits::count(&having)) as f32
    };
    // Without features, what is left of the vowels or consonants when the rarest that no word needs are taken out.
    let needed = |class: Mask| {
        let mut rarest_first: Vec<usize> = class.columns().collect();
        rarest_first.sort_by(|&a, &b| counts[a].total_cmp(&counts[b]));
        let shrink =
            |class: Mask, column: usize| Some(class.without(column)).filter(|it| without(it) == 0.0).unwrap_or(class);
        menu.naming(&rarest_first.into_iter().fold(class, shrink))
    };
    let kinds = [sample.vowels.clone(), menu.tier().difference(&sample.vowels)]
        .into_iter()
        .filter(|kind| menu.lists() && !kind.is_empty());
    let classes = menu.up_to(MAX_LABELS).iter().cloned().chain(kinds.map(needed));
    let mut candidates: Vec<(Choice, f32)> = classes.map(|class| (class.clone(), without(&class.mask))).collect();
    let mut found: Vec<Choice> = Vec::new();
    loop {
        let gain = |(class, exceptions): &(Choice, f32)| {
            // Words that an earlier requirement rejects are no longer expected.
            let rejected =
                found.iter().map(|other| expected_without(&class.mask.union(&other.mask))).fold(0.0, f32::max);
            let expected = expected_without(&class.mask) - rejected;
            let affordable =
                [Terms::STRICT, Terms::NOISY].into_iter().filter(|it| *exceptions <= it.budget * sample.words as f32);
            let gains =
                affordable.map(|it| (expected - it.charge * exceptions) / model.dispersion - it.price(class.cost, 2));
            gains.fold(0.0, f32::max)
        };
        candidates.retain(|candidate| gain(candidate) > 0.0);
        match candidates.iter().min_by(|a, b| gain(b).total_cmp(&gain(a))) {
            Some((class, _)) => found.push(class.clone()),
            None => break,
        }
    }
    let ban = |class: Choice| Ban {
        scope: Scope::Tier(class.clone()),
        chains: vec![vec![menu.edge(); 2]],
        cost: Terms::STRICT.price(class.cost, 2),
        charge: Terms::STRICT.charge,
    };
    found.into_iter().map(ban).collect()
}

/// At most one of a required class, and at least two vowels, where no word says otherwise and `bans` do not yet.
/// Chance learns where words end, and with it these counts, so they too must be judged on whole words.
pub fn counted_classes(model: &Model<'_>, menu: &Menu, bans: &[Ban]) -> Vec<Ban> {
    let sample = model.sample;
    // How many words have none of a class, one, two, three, and more.
    let census = |class: &Choice| {
        let mut words = [0.0_f32; 5];
        for word in sample.words() {
            words[word.iter().filter(|&&column| class.mask.has(usize::from(column))).take(4).count()] += 1.0;
        }
        words
    };
    let pair = |scope, class: Choice, expected: f32| {
        let cost = Terms::STRICT.price(class.cost, 2);
        let ban = Ban { scope, chains: vec![vec![class; 2]], cost, charge: Terms::STRICT.charge };
        (expected > cost && !model.covers(&ban)).then_some(ban)
    };
    let at_most_one = bans.iter().filter_map(Ban::required_class).filter_map(|class| {
        let [_, one, more @ ..] = census(&class);
        // Symbols drawn by their frequencies would put a second one in about a quarter of the longer words.
        let longer = sample.words().filter(|word| word.len() > 3).count() as f32;
        pair(Scope::Precedence, class, if more == [0.0; 3] { one.min(longer) / 4.0 } else { 0.0 })
    });
    let vowels = menu.naming(&sample.vowels);
    let [none, one, two, three, _] = census(&vowels);
    // Words of one vowel are expected to be as much rarer than those of two as these are than those of three.
    let expected = if none + one == 0.0 { two * two / three.max(two).max(1.0) } else { 0.0 };
    at_most_one.chain(pair(Scope::Required(Link::Precedence), vowels, expected)).collect()
}
