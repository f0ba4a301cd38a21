//! `constraints()`, `maxent()`, `rules()` and the evidence for what they learn.

mod constraints;
mod evidence;
mod figures;
mod large_alphabets;
mod lexicons;
mod maxent;
mod paradigms;
mod rules;

use crate::command::{cnpl_in, project};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const PLAIN: &str = "alphabet kelu = {p b t d k g s ʃ m n l i e u o}";
const FEATURES: &str = "features kelu = table(\"kelu-features.tsv\")";

/// Distinct words of one to four CV(C) syllables that pass a test.
fn syllabic_words(count: usize, seed: u64, keep: impl Fn(&str) -> bool) -> Vec<String> {
    let (consonants, vowels): (Vec<char>, Vec<char>) = ("pbttdkkgssʃʃmnl".chars().collect(), "ieuo".chars().collect());
    distinct(count, seed, keep, |rng| {
        let mut word = String::new();
        for _ in 0..rng.random_range(1..=4) {
            word.extend([consonants.choose(rng).unwrap(), vowels.choose(rng).unwrap()]);
            word.extend(rng.random_bool(0.3).then(|| consonants.choose(rng).unwrap()));
        }
        word
    })
}

/// Distinct words of three to ten of these letters, in any order, that pass a test.
fn free_words(letters: &str, count: usize, seed: u64, keep: impl Fn(&str) -> bool) -> Vec<String> {
    let letters: Vec<char> = letters.chars().collect();
    distinct(count, seed, keep, |rng| (0..rng.random_range(3..=10)).map(|_| letters.choose(rng).unwrap()).collect())
}

fn distinct(
    count: usize,
    seed: u64,
    keep: impl Fn(&str) -> bool,
    draw: impl Fn(&mut ChaCha8Rng) -> String,
) -> Vec<String> {
    let (mut rng, mut seen) = (ChaCha8Rng::seed_from_u64(seed), std::collections::HashSet::new());
    std::iter::repeat_with(|| draw(&mut rng))
        .filter(|word| keep(word) && seen.insert(word.clone()))
        .take(count)
        .collect()
}

fn collection(words: &[String]) -> String {
    format!("{{{}}}", words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(",\n"))
}

/// The last result of a script that must succeed.
#[track_caller]
fn last_json(script: &str) -> Value {
    let ran = cnpl_in(&project().join("examples/data"), &["--json"], script);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    serde_json::from_str(ran.out.lines().last().unwrap()).unwrap()
}
