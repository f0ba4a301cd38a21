//! Finding rules for a list of pairs, however long it is.

use super::cascade::{Cascade, Rules};
use super::costs;
use super::data::Data;
use super::objective::{is_shorter, weight_of_a_form};
use super::search::Search;
use super::sounds::Sounds;
use crate::Result;
use crate::alphabet::Symbol;

pub type Pair<'a> = (&'a [Symbol], &'a [Symbol]);

/// The search reads a sample of the pairs, which come in a random order. Its rules are checked on all, and pairs
/// that they miss join the sample.
pub fn rules_for(pairs: &[Pair<'_>], sounds: &Sounds, search: &Search<'_>) -> Result<Rules> {
    let all = data_of(pairs.iter().copied());
    let mut best = Cascade::new(&all, sounds, &search.effort, costs::EDIT, Rules::new())?;
    let mut is_sampled = vec![false; pairs.len()];
    for round in 0..costs::SAMPLING_ROUNDS {
        search.effort.watch.progress("learning rules", round as u64, 0);
        if !widen_sample(&mut is_sampled, |pair| best.is_right(pair), costs::SAMPLED_PAIRS) {
            break;
        }
        let sample =
            data_of(pairs.iter().zip(&is_sampled).filter(|(_, is_sampled)| **is_sampled).map(|(pair, _)| *pair));
        let found = search.improved(Cascade::new(&sample, sounds, &search.effort, costs::EDIT, best.rules.clone())?)?;
        let next = search.pruned(best.with(search.restarted(found)?.rules)?)?;
        if !is_shorter(next.total(), best.total()) {
            break;
        }
        best = next;
    }
    Ok(search.cleaned(best, weight_of_a_form(pairs.len()))?.rules)
}

/// Adds up to `count` wrong items to a sample, and as many right ones. False if no wrong one was left to add.
pub fn widen_sample(is_sampled: &mut [bool], is_right: impl Fn(usize) -> bool, count: usize) -> bool {
    let (right, wrong): (Vec<usize>, Vec<usize>) =
        (0..is_sampled.len()).filter(|&item| !is_sampled[item]).partition(|&item| is_right(item));
    for &item in right.iter().take(count).chain(wrong.iter().take(count)) {
        is_sampled[item] = true;
    }
    !wrong.is_empty()
}

fn data_of<'a>(pairs: impl Iterator<Item = Pair<'a>>) -> Data {
    let mut data = Data::default();
    for (input, output) in pairs {
        data.push(input, output);
        data.end_reading(0.0);
        data.end_item();
    }
    data
}
