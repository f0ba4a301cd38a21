//! What SOSFIA promises, on random targets and samples.

use super::random::{Dice, all_words, four_sounds};
use cnpl::alphabet::{Corpus, Feature, Symbol};
use cnpl::function::{Direction, Function};
use cnpl::learn::minimal_sample;
use cnpl::learn::sosfia::{By, Sosfia};
use cnpl::value::source;
use cnpl::{Result, Watch};
use std::collections::HashMap;

fn learn(settings: &Sosfia, target: &Function, words: &[Vec<Symbol>]) -> Result<Function> {
    let watch = Watch::default();
    settings.learn(&target.pairs_for(&Corpus::of_words(target.alphabet(), words), &watch)?, &watch)
}

#[track_caller]
fn assert_same(learned: &Function, target: &Function) {
    let difference = learned.first_difference(target, &Watch::default()).unwrap();
    assert_eq!(difference, None, "{}\n{}", source::function(target), source::function(learned));
}

fn every_way(k: Option<usize>) -> impl Iterator<Item = Sosfia> {
    let directions = [Direction::Rightward, Direction::Leftward].into_iter();
    directions.flat_map(move |direction| {
        [By::Symbols, By::Features].map(|by| Sosfia { k, by: Some(by), direction, skeleton: None })
    })
}

#[test]
fn a_full_sample_gives_the_target_with_the_least_window() {
    let alphabet = four_sounds();
    let (mut dice, words) = (Dice::new(&alphabet, 7), all_words(&alphabet, 6));
    for _ in 0..15 {
        let target = dice.local_function();
        for settings in every_way(None) {
            let learned = learn(&settings, &target, &words).unwrap();
            assert_same(&learned, &target);
            assert!(learned.learned().unwrap().coverage().is_characteristic());
            let widest =
                learned.learned().unwrap().machines().iter().filter_map(|machine| machine.skeleton.k()).max().unwrap();
            assert!(learn(&Sosfia { k: Some(widest - 1), ..settings }, &target, &words).is_err());
        }
    }
}

/// The inputs that an error asks for; it must not be one about a conflict.
fn asked_for(error: &cnpl::Error, target: &Function) -> Vec<Vec<Symbol>> {
    let (_, inputs) = error.message().split_once("needs the outputs of").unwrap_or_else(|| panic!("{error}"));
    inputs.split('"').skip(1).step_by(2).map(|text| target.alphabet().word(text, &Watch::default()).unwrap()).collect()
}

/// Supplies what the learner asks for until it calls the sample characteristic, and gives the number of rounds.
fn teach(settings: &Sosfia, target: &Function, dice: &mut Dice, mut words: Vec<Vec<Symbol>>) -> usize {
    for round in 0..20 {
        let needed = match learn(settings, target, &words) {
            Err(error) => asked_for(&error, target),
            Ok(learned) => {
                assert!(words.iter().all(|word| learned.apply(word).ok() == target.apply(word).ok()));
                learned.learned().unwrap().coverage().needed.clone()
            }
        };
        assert!(needed.iter().all(|word| !words.contains(word)));
        if needed.is_empty() {
            assert_same(&learn(settings, target, &words).unwrap(), target);
            let more = (0..50).map(|_| dice.word(8)).filter(|word| target.apply(word).is_ok());
            assert_same(&learn(settings, target, &words.into_iter().chain(more).collect::<Vec<_>>()).unwrap(), target);
            return round;
        }
        words.extend(needed);
    }
    panic!("no end to the needs of {}", source::function(target));
}

#[test]
fn the_inputs_that_it_asks_for_lead_to_the_target() {
    let alphabet = four_sounds();
    let (mut dice, mut rounds) = (Dice::new(&alphabet, 8), 0);
    for _ in 0..60 {
        let target = dice.local_function();
        for settings in every_way(Some(4)).filter(|settings| settings.by == Some(By::Symbols)) {
            let words = (0..=dice.below(200)).map(|_| dice.word(6)).collect();
            rounds += teach(&settings, &target, &mut dice, words);
        }
    }
    assert!(rounds > 120);
}

#[test]
fn any_function_can_be_learned_on_its_own_skeleton() {
    let (alphabet, watch) = (four_sounds(), Watch::default());
    let (mut dice, mut taught) = (Dice::new(&alphabet, 9), 0);
    for _ in 0..150 {
        let target = dice.sequence(2);
        for direction in [Direction::Rightward, Direction::Leftward] {
            let words: Vec<_> = (0..20).map(|_| dice.word(5)).filter(|word| target.apply(word).is_ok()).collect();
            if !words.is_empty() && target.deterministic(direction, &watch).unwrap().is_some() {
                teach(
                    &Sosfia { direction, skeleton: Some(target.clone()), ..Sosfia::default() },
                    &target,
                    &mut dice,
                    words,
                );
                taught += 1;
            }
        }
    }
    assert!(taught > 200);
}

#[test]
fn a_thin_sample_is_replayed_and_never_called_a_conflict() {
    let alphabet = four_sounds();
    let (mut dice, mut outcomes) = (Dice::new(&alphabet, 10), [0, 0]);
    for _ in 0..100 {
        let (target, keep) = (dice.local_function(), 1 + dice.below(40));
        let words: Vec<_> = all_words(&alphabet, 4).into_iter().filter(|_| dice.below(keep + 1) > 0).collect();
        for settings in every_way(None) {
            let outcome = learn(&settings, &target, &words);
            outcomes[usize::from(outcome.is_ok())] += 1;
            match outcome {
                Ok(learned) => assert!(words.iter().all(|word| learned.apply(word).ok() == target.apply(word).ok())),
                Err(error) => assert!(!asked_for(&error, &target).is_empty()),
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}

/// Whether one more symbol edits a feature's output in a way that the last `k` symbols fix, as seen through `reads`.
fn follows_from(target: &Function, own: Feature, reads: &[Feature], k: usize, words: &[Vec<Symbol>]) -> bool {
    let seen = |word: &[Symbol], features: &[Feature]| -> Vec<Vec<_>> {
        let labels = |&symbol| target.alphabet().labels_of(symbol).iter().copied();
        word.iter().map(|symbol| labels(symbol).filter(|label| features.contains(&label.feature)).collect()).collect()
    };
    let mut edits = HashMap::new();
    words.iter().filter(|word| !word.is_empty()).all(|word| {
        let [before, after] = [&word[..word.len() - 1], word].map(|input| seen(&target.apply(input).unwrap(), &[own]));
        let kept = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        let edit = (before[kept..].to_vec(), after[kept..].to_vec());
        *edits.entry(seen(&word[word.len().saturating_sub(k)..], reads)).or_insert(edit.clone()) == edit
    })
}

#[test]
fn each_feature_gets_the_least_window_and_then_the_fewest_features() {
    let alphabet = four_sounds();
    let (mut dice, words, short) = (Dice::new(&alphabet, 11), all_words(&alphabet, 6), all_words(&alphabet, 5));
    for _ in 0..12 {
        let target = dice.local_function();
        let learned = learn(&Sosfia::default(), &target, &words).unwrap();
        for machine in learned.learned().unwrap().machines() {
            let own = machine.feature.unwrap();
            let [a, b] = alphabet.features().filter(|&other| other != own).collect::<Vec<_>>()[..] else { panic!() };
            let choices =
                (1..=4).flat_map(|k| [vec![own], vec![own, a], vec![own, b], vec![own, a, b]].map(|reads| (k, reads)));
            let first = choices.into_iter().find(|(k, reads)| follows_from(&target, own, reads, *k, &short));
            assert_eq!(
                Some((machine.skeleton.k().unwrap(), machine.reads.clone())),
                first,
                "{}",
                source::function(&target)
            );
        }
    }
}

#[test]
fn nothing_can_go_from_a_minimal_sample_even_where_less_is_more() {
    let mut dice = Dice::new(&four_sounds(), 12);
    for size in 0..60 {
        let essential: Vec<usize> = (0..size).filter(|_| dice.below(5) == 0).collect();
        // An odd item needs the one before it, for as long as it is there itself.
        let suffices = |items: &[usize]| {
            essential.iter().all(|item| items.contains(item))
                && items.iter().all(|item| item % 2 == 0 || items.contains(&(item - 1)))
        };
        let kept = minimal_sample((0..size).rev().collect(), |items| Ok(suffices(items)), &Watch::default()).unwrap();
        assert!(suffices(&kept));
        assert!((0..kept.len()).all(|gone| !suffices(&[&kept[..gone], &kept[gone + 1..]].concat())));
    }
}
