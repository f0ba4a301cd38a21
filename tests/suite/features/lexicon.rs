//! The questions to a lexicon, against their definitions and counts made by hand.

use crate::command::{expect_error, output_of};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Corpus, Label, Symbol, ipa};
use cnpl::check::lexicon::minimal_pairs;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

#[test]
fn minimal_pairs_are_those_of_the_definition() {
    let alphabet = Alphabet::plain(["a", "b", "c"]).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut word = |most| (0..random.random_range(0..=most)).map(|_| Symbol(random.random_range(0..3))).collect();
    let mut total = 0;
    for _ in 0..100 {
        let words: BTreeSet<Vec<Symbol>> = (0..40).map(|_| word(4)).collect();
        let (first, second): (Vec<Symbol>, Vec<Symbol>) = (word(2), word(2));
        let mut expected = BTreeSet::new();
        for one in &words {
            for at in (0..=one.len()).filter(|&at| one[at..].starts_with(&first) && first != second) {
                let other = [&one[..at], &second, &one[at + first.len()..]].concat();
                expected.extend(words.get(&other).map(|other| (&one[..], &other[..])));
            }
        }
        let lexicon = Corpus::of_words(&alphabet, &words);
        let pairs = minimal_pairs(&lexicon, &[first], &[second], &Watch::default()).unwrap();
        assert_eq!(pairs.iter().map(|pair| (pair.word, pair.output)).collect::<BTreeSet<_>>(), expected);
        total += pairs.len();
    }
    assert!(total > 300);
}

#[test]
fn the_shortest_bundles_are_all_found() {
    let alphabet = ipa("p t k b m n s l i u a".split(' '), &[], &Watch::default()).unwrap();
    let labels: Vec<Label> = alphabet.labels().collect();
    let singles = labels.iter().map(|&label| vec![label]);
    let doubles = labels.iter().flat_map(|&a| labels.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]));
    let bundles: Vec<Vec<Label>> = [Vec::new()].into_iter().chain(singles).chain(doubles).collect();
    let classes: Vec<_> = bundles.iter().map(|bundle| alphabet.matching(bundle)).collect();
    for class in classes.iter().filter(|class| !class.is_empty()).collect::<BTreeSet<_>>() {
        let mut expected: Vec<_> =
            bundles.iter().zip(&classes).filter(|it| it.1 == class).map(|it| it.0.clone()).collect();
        let shortest = expected[0].len();
        expected.retain(|bundle| bundle.len() == shortest);
        assert_eq!(alphabet.shortest_bundles(class, &Watch::default()).unwrap(), expected);
    }
    assert_eq!(
        output_of("features f = ipa(\"p t m n a\"); bundles(class {m n}); bundles(class {m t})"),
        "{\"[+nasal]\"}\n{}\n"
    );
}

#[test]
fn environments_count_each_distinct_word_once() {
    let printed = output_of("use letters; environments(class {n x}, {\"anta\", \"anta\", \"nant\", *\"nn\"})");
    let expected = "symbol  before  after  count  example\nn       #       a          1  nant\n\
        n       a       t          2  anta\nn / {# a} _ {a t}\nin no word: x\n";
    assert_eq!(printed, expected);
    expect_error("use letters; environments(\"ng\", {\"a\"})", &["one symbol", "class {g n}"]);
    expect_error("use letters; environments(\"n\", {\"a\"}, tier = class {a})", &["the tier lacks {n}"]);
}

#[test]
fn a_distribution_is_described_or_a_clash_is_shown() {
    let answer = |question: &str| output_of(&format!("features f = ipa(\"t d k ɡ s ʃ n ŋ i e a u\"); {question}"));
    let palatal = answer("complementary(\"s\", \"ʃ\", {\"ʃi\", \"aʃe\", \"sa\", \"asu\", \"as\"})");
    assert_eq!(palatal, "true\n  ʃ / _ [+front]\n  s elsewhere\n");
    let voiced = answer("complementary(\"t\", \"d\", {\"ta\", \"at\", \"asta\", \"ada\", \"idu\"})");
    assert_eq!(voiced, "true\n  d / [+syllabic] _ [+syllabic]\n  t elsewhere\n");
    let clash = answer("complementary(\"n\", \"ŋ\", {\"anka\", \"aŋki\"})");
    assert_eq!(clash, "false\n  both stand in a _ k: n in \"anka\", and ŋ in \"aŋki\"\n");
    assert!(answer("complementary(\"n\", \"ŋ\", {\"na\"})").contains("ŋ is in no word"));
}

#[test]
fn expected_counts_come_from_the_margins() {
    // On the tier there are 1 a a, 1 a i, 0 i a and 2 i i. The rows have 2 and 2, and the columns 1 and 3.
    let table = |options: &str| {
        let data = "{\"tata\", \"tati\", \"titi\", \"kiti\"}";
        output_of(&format!("use letters; class V = {{a i u}}; cooccurrence(V, V, {data}, tier = V{options})"))
    };
    assert!(
        table("").starts_with("first     a     i  u\na      2.00  0.67  —\ni      0.00  1.33  —\n"),
        "{}",
        table("")
    );
    assert!(table(", show = expected").contains("a      0.5  1.5  0.0"));
    assert!(table(", show = observed").contains("i      0  2  0"));
}
