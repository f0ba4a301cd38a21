//! Tests of reading and writing users' files. The workbooks in `data/` hold made-up data.

mod cases;
mod columns;
mod cutting;
mod fuzz;
mod ipa;
mod notation;
mod published;
mod ragged;
mod saving;
mod streaming;
mod tables;
mod word_lists;

use cnpl::alphabet::{Alphabet, Corpus, Symbol};
use cnpl::watch::Listener;
use cnpl::{Error, Watch};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use tempfile::TempDir;

/// A scratch folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn cnpl(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> crate::command::Ran {
        crate::command::cnpl_in(self.0.path(), arguments, input)
    }

    /// Runs a script that must succeed.
    #[track_caller]
    fn run(&self, script: &str) {
        let ran = self.cnpl(&[], script);
        assert_eq!(ran.status, 0, "{script}\n{}{}", ran.out, ran.err);
    }
}

#[derive(Default)]
struct Notes(Mutex<String>);

impl Listener for Notes {
    fn note(&self, text: &str) {
        self.0.lock().unwrap().extend([text, "\n"]);
    }
}

/// What a job gives, and the notes that it makes.
fn noted<T>(job: impl FnOnce(&Watch) -> T) -> (T, String) {
    let notes = Arc::new(Notes::default());
    let result = job(&Watch::default().telling(notes.clone()));
    (result, notes.0.lock().unwrap().clone())
}

fn alphabet(symbols: &str) -> Arc<Alphabet> {
    Alphabet::plain(symbols.split(' ')).unwrap()
}

/// Items as `*word>output×count`, with spaces between them.
fn shown(corpus: &Corpus) -> String {
    let spell = |word| corpus.alphabet().spell_with(word, "");
    let items = corpus.iter().map(|entry| {
        let star = if entry.ill_formed { "*" } else { "" };
        let output = if corpus.is_paired() { format!(">{}", spell(entry.output)) } else { String::new() };
        let count = if entry.count == 1.into() { String::new() } else { format!("×{}", entry.count) };
        format!("{star}{}{output}{count}", spell(entry.word))
    });
    items.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(error: &Error, texts: &[&str]) {
    let said = format!("{error}\n{}", error.help().unwrap_or_default());
    for text in texts {
        assert!(said.contains(text), "lacks {text:?}:\n{said}");
    }
}

fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Up to `most` of these pieces, joined.
fn pieces(random: &mut ChaCha8Rng, pieces: &[&str], most: usize) -> String {
    (0..random.random_range(0..=most)).map(|_| *pieces.choose(random).unwrap()).collect()
}

/// A few symbols, each made of up to three of these pieces.
fn random_alphabet(random: &mut ChaCha8Rng, parts: &[&str]) -> Arc<Alphabet> {
    let symbols = (0..random.random_range(1..8))
        .map(|_| format!("{}{}", parts.choose(random).unwrap(), pieces(random, parts, 2)));
    let distinct: std::collections::BTreeSet<String> =
        symbols.map(|symbol| cnpl::alphabet::composed(&symbol)).collect();
    Alphabet::plain(distinct.iter().map(String::as_str)).unwrap()
}

fn random_word(random: &mut ChaCha8Rng, alphabet: &Alphabet, most: usize) -> Vec<Symbol> {
    (0..random.random_range(0..=most)).map(|_| *alphabet.symbols().choose(random).unwrap()).collect()
}
