//! Weights against their definition, and planted tendencies that must come back.

use super::{FEATURES, collection, free_words, last_json, syllabic_words};
use crate::command::{expect_error, output_of};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Corpus};
use cnpl::learn::maxent::grammar;
use cnpl::weighted::Machine;

/// With one row `not <a>` and words of one symbol, the optimum solves `count(a) = words × P(a) − weight / 9`.
#[test]
fn a_weight_is_the_optimum_of_the_posterior() {
    let learned = last_json(r#"alphabet x = {a b c d}; learn g = maxent(not <a>) from {"b", "c", "d"}"#);
    let row = &learned["report"]["constraints"][0];
    let weight = row["weight"].as_f64().unwrap();
    let chance = |weight: f64| (-weight).exp() / (3.0 + (-weight).exp());
    assert!((3.0 * chance(weight) - weight / 9.0).abs() < 1e-3, "{weight}");
    let adds = 3.0 * ((1.0 - chance(weight)) / (1.0 - chance(0.0))).ln();
    assert!((row["adds"].as_f64().unwrap() - adds).abs() < 1e-3, "{row}");
}

#[test]
fn only_the_constraints_that_the_words_need_earn_their_place() {
    let words = collection(&free_words("abcd", 400, 1, |word| !word.contains("ab")));
    let learned = last_json(&format!(
        "alphabet x = {{a b c d}}; formula real = not <a b>
         learn g = maxent(real and not <c d> and not <c a b>) from {words}"
    ));
    let rows = learned["report"]["constraints"].as_array().unwrap();
    let verdicts: Vec<_> =
        rows.iter().map(|row| (row["constraint"].as_str(), row["earns_its_place"].as_bool())).collect();
    let expected = [("real", true), ("not <c d>", false), ("not <c a b>", false)];
    assert_eq!(verdicts, expected.map(|(name, earns)| (Some(name), Some(earns))));
}

#[test]
fn the_rows_of_a_grammar_are_weighed_afresh() {
    output_of(
        r#"alphabet x = {a b}; weights wrong = { -5: not <a a>; 7: <b> }
        let data = generate(not <a a>, upto = 6)
        learn g = maxent(wrong) from data; learn h = maxent(not <a a> and <b>) from data
        assert size(g) == 2; assert penalty(g, "aa") >= 3; assert penalty(g, "aa") == penalty(h, "aa")"#,
    );
}

#[test]
fn the_strongest_constraints_come_first_and_reach_across_a_word() {
    let is_harmonic = |word: &str| !(word.contains('s') && word.contains('ʃ'));
    let learned = format!("{FEATURES}\nlearn g = maxent() from {}", collection(&syllabic_words(1_200, 2, is_harmonic)));
    let printed = output_of(&format!(
        r#"{learned}
        assert score(g, "sopolitose") - score(g, "sopolitoʃe") >= 3
        assert score(g, "ʃopolitoʃe") - score(g, "ʃopolitose") >= 3"#
    ));
    assert!(printed.lines().nth(1).unwrap().ends_with(": not <[+syllabic] [+syllabic]>"), "{printed}");
}

/// The learner has its own sum over paths. At its optimum, the kernel's must expect each row as often as it occurs.
#[test]
fn the_normalizer_finds_the_learned_weights_at_their_optimum() {
    let watch = Watch::default();
    let alphabet = Alphabet::plain(["a", "b", "c", "d", "e"]).unwrap();
    let is_lawful = |word: &str| {
        let has_a_before_b = word.split_once('a').is_some_and(|(_, rest)| rest.contains('b'));
        !has_a_before_b
            && !word.contains("cdc")
            && !word.replace(['a', 'b', 'c'], "").contains("de")
            && !word.ends_with('c')
    };
    let texts = free_words("abcde", 1_500, 3, is_lawful);
    let words: Vec<_> = texts.iter().map(|text| alphabet.word(text, &watch).unwrap()).collect();
    let learned = grammar::learn(&Corpus::of_words(&alphabet, words.clone()), &watch).unwrap();
    assert!(learned.counts.len() >= 4);

    let machine = Machine::new(&learned.grammar.formulas(), &alphabet, &watch).unwrap();
    let mut lengths = [0.0; 11];
    words.iter().for_each(|word| lengths[word.len()] += 1.0);
    let expected = machine.expected(&learned.grammar.weights(), &lengths, &watch).unwrap().violations;
    let observed = machine.observed(words.iter().map(|word| (&word[..], 1.0)));
    for (row, (observed, expected)) in observed.iter().zip(expected).enumerate() {
        // Weights are rounded to two places, and the fitting stops a little short.
        assert!((observed - expected).abs() <= 3.0 + 0.05 * observed, "row {row}: {observed} against {expected}");
    }
}

#[test]
fn symbols_that_the_words_lack_are_unlikely_but_possible() {
    for unused in ["z", "u v w x y z"] {
        output_of(&format!(
            r#"alphabet x = {{a b c d {unused}}}; learn g = maxent() from {}
            assert score(g, "abz") <= score(g, "abc") - 4; assert score(g, "zzz") >= -100"#,
            collection(&free_words("abcd", 200, 4, |_| true))
        ));
    }
}

#[test]
fn the_least_data_give_a_grammar() {
    for words in [r#"{""}"#, r#"{"p"}"#, r#"{"", "pi", "tuko"}"#] {
        for learner in ["maxent()", "maxent(true)", "maxent(false)", "maxent(<p> and not <i #>)"] {
            output_of(&format!("{FEATURES}\nlearn g = {learner} from {words}\nassert score(g, \"mes\") >= -100"));
        }
    }
    expect_error("use letters\nlearn g = maxent() from {*\"a\"}", &["no words"]);
}
