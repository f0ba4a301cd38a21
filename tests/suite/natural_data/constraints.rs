//! Planted constraints must come back exactly.

use super::{FEATURES, PLAIN, collection, free_words, last_json, syllabic_words};
use crate::command::{CNPL, expect_error, output_of, project};

const SYLLABLES: &str = "class V = {i e u o}; class C = !V
formula syllables = <V> and not <# V> and not <V V> and not <# C C> and not <C C C> and not <C C #>";

/// The words that the formula accepts, of `drawn`, must give back a formula with the same language.
#[track_caller]
fn recovers(alphabet: &str, planted: &str, drawn: &[String]) {
    output_of(&format!(
        "{alphabet}\nformula planted = {planted}\nlearn g = constraints() from accepted(planted, {})\nassert g == planted",
        collection(drawn)
    ));
}

#[test]
fn finds_local_distant_and_tier_bans_with_and_without_features() {
    let words = syllabic_words(2_500, 1, |_| true);
    for (alphabet, planted) in [
        (FEATURES, "not <[+nasal] {p t k}> and not <s .. ʃ> and not <ʃ .. s>"),
        (FEATURES, "not (<[+high] [+high] [+high]> on V) and not <V {b d g} V>"),
        (PLAIN, "not <{i e} .. {u o}> and not <{b d g} #>"),
    ] {
        recovers(&format!("{alphabet}\n{SYLLABLES}"), &format!("syllables and {planted}"), &words);
    }
}

#[test]
fn finds_tiers_and_requirements_among_bare_letters() {
    let words = free_words("abcd", 1_500, 2, |_| true);
    for planted in ["not (<a a> on {a b})", "<a> and not <c c>", "not <a .. b> and not <c d c>"] {
        recovers("alphabet x = {a b c d}", planted, &words);
    }
}

#[test]
fn random_words_give_no_grammar() {
    for count in [20, 200, 2_000] {
        recovers(FEATURES, "true", &free_words("pbtdkgsʃmnlieuo", count, 3, |_| true));
    }
}

#[test]
fn lists_the_exceptions_to_a_ban() {
    let mut words = free_words("abcd", 1_500, 4, |word| !word.contains("aa"));
    let noise = free_words("abcd", 10, 5, |word| word.matches("aa").count() == 1);
    words.extend(noise.iter().cloned());
    let learned = last_json(&format!("alphabet x = {{a b c d}}\nlearn g = constraints() from {}", collection(&words)));
    assert_eq!(learned["value"], "not <a a>");
    let exceptions = learned["report"]["exceptions"].as_array().unwrap();
    assert_eq!(exceptions.iter().map(|it| it["word"].as_str().unwrap()).collect::<Vec<_>>(), noise);
}

#[test]
fn says_when_there_is_too_little_data() {
    for words in ["{\"\"}", "{\"pi\"}", "{\"pi\", \"tuko\", \"sel\"}"] {
        let printed = output_of(&format!("{FEATURES}\nlearn g = constraints() from {words}"));
        assert!(printed.starts_with("formula g = true") && printed.contains("too little data"), "{printed}");
    }
    expect_error("use letters\nlearn g = constraints() from {*\"a\"}", &["no words"]);
}

#[test]
fn reports_marked_words_that_it_accepts_and_does_not_learn_from_them() {
    let script =
        format!("{FEATURES}\nlearn g = constraints() from words(\"kelu-words.txt\") + {{*\"pipi\", *\"pppi\"}}");
    let report = &last_json(&script)["report"];
    assert_eq!(report["wrongly_accepted"].as_array().unwrap().len(), 1);
    assert_eq!((&report["words"], &report["wrongly_accepted"][0]["word"]), (&604.into(), &"pipi".into()));
}

#[test]
fn takes_a_large_alphabet() {
    let letters: String = ('一'..).take(200).collect();
    let skewed = format!("{letters}{}", "ab".repeat(100));
    let spaced: String = letters.chars().flat_map(|letter| [letter, ' ']).collect();
    recovers(&format!("alphabet x = {{a b {spaced}}}"), "not <a b>", &free_words(&skewed, 800, 6, |_| true));
}

#[test]
fn the_learners_ignore_the_order_of_the_data_and_the_number_of_threads() {
    let learned = |threads: &str, seed: u32| {
        let script = format!(
            "{FEATURES}; learn g = constraints() from shuffle(words(\"kelu-words.txt\"), seed = {seed})
             learn m = maxent() from shuffle(words(\"kelu-words.txt\"), seed = {seed})
             learn r = rules() from shuffle(pairs(\"kelu-pairs.tsv\"), seed = {seed})"
        );
        let mut command = std::process::Command::new(CNPL);
        command.args(["eval", &script]).env("RAYON_NUM_THREADS", threads).current_dir(project().join("examples/data"));
        let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
        printed.lines().filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let alone = learned("1", 1);
    assert!(alone.contains("formula g") && alone.contains("weights m") && alone.contains("rule r"), "{alone}");
    assert_eq!(alone, learned("3", 2));
}

#[test]
fn finds_where_the_one_stress_of_a_word_stands() {
    let patterns = [
        "not <[] [stress]>",
        "not <[stress] []>",
        "not <[] [stress] #> and not <[] [stress] [] #> and not <[stress] [] [] []>",
    ];
    for pattern in patterns {
        output_of(&format!(
            "use stress; formula f = <[stress]> and not <[stress] .. [stress]> and {pattern}
             learn g = constraints() from generate(f, upto = 10)
             assert g == f"
        ));
    }
}

#[test]
fn finds_a_required_set_of_symbols_without_features() {
    let words = syllabic_words(3_000, 10, |word| word.contains(['m', 'n']));
    output_of(&format!("{PLAIN}\nlearn g = constraints() from {}\nassert g |= <{{m n}}>", collection(&words)));
}

fn vowels(word: &str) -> Vec<char> {
    word.chars().filter(|&letter| "ieuo".contains(letter)).collect()
}

#[test]
fn finds_a_minimum_of_two_vowels() {
    let words = syllabic_words(1_500, 7, |word| vowels(word).len() > 1);
    for alphabet in [FEATURES, PLAIN] {
        recovers(&format!("{alphabet}\n{SYLLABLES}"), "syllables and <V .. V>", &words);
    }
}

#[test]
fn a_harmony_that_many_words_break_is_a_tendency() {
    let is_harmonic = |word: &str| vowels(word).windows(2).all(|it| "ie".contains(it[0]) == "ie".contains(it[1]));
    let mut words = syllabic_words(1_500, 8, is_harmonic);
    words.extend(syllabic_words(150, 9, |word| !is_harmonic(word)));
    let printed = output_of(&format!(
        "{FEATURES}\n{SYLLABLES}\nlearn g = constraints() from {}\nassert g == syllables",
        collection(&words)
    ));
    let tendencies = printed.split_once("tendencies").unwrap().1;
    assert!(tendencies.contains("<[+back] .. [-back]>") && tendencies.contains("<[-back] .. [+back]>"), "{printed}");
}

#[test]
fn a_ban_on_identical_neighbours_is_one_literal() {
    let words = free_words("abcdef", 600, 11, |word| word.as_bytes().windows(2).all(|pair| pair[0] != pair[1]));
    output_of(&format!(
        "alphabet x = {{a b c d e f}}; class X = []\nlearn g = constraints() from {}
         assert size(g) == 1; assert g == not <X1 X1>",
        collection(&words)
    ));
}
