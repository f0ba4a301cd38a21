//! Planted rules must come back, in their order.

use super::{FEATURES, PLAIN, collection, last_json, syllabic_words};
use crate::command::{expect_error, output_of};

/// Rules learned from 400 pairs and some `noise` must be no more than the planted ones, and agree on 1,000 new words.
#[track_caller]
fn recovers(alphabet: &str, planted: &str, noise: &str) {
    let words = syllabic_words(1_400, 7, |_| true);
    let (seen, unseen) = (collection(&words[..400]), collection(&words[400..]));
    output_of(&format!(
        "{alphabet}\nclass V = {{i e u o}}; class C = !V\nrule planted = {planted}
         learn r = rules() from planted({seen}){noise}
         check r against planted({unseen})\nassert size(r) <= size(planted)"
    ));
}

#[test]
fn finds_substitutions_insertions_and_deletions() {
    recovers(FEATURES, "{p t k} -> [+voice] / V _ V", "");
    recovers(FEATURES, "∅ -> i / C _ {C #}", "");
    recovers(FEATURES, "V -> ∅ / V C _ C V rightward", "");
}

#[test]
fn finds_harmony_on_a_tier() {
    recovers(FEATURES, "V -> [αback] / [αback] _ on V rightward", "");
    recovers(FEATURES, "s -> ʃ / _ ʃ on [+strident] leftward", "");
}

#[test]
fn orders_feeding_counterfeeding_and_counterbleeding_rules() {
    recovers(FEATURES, "e -> i / _ # then t -> s / _ i", "");
    recovers(FEATURES, "t -> s / _ i then e -> i / _ #", "");
    recovers(FEATURES, "t -> s / _ i then i -> ∅ / _ #", "");
}

#[test]
fn needs_no_features() {
    recovers(PLAIN, "{s ʃ} -> l / V _ V", "");
    recovers(PLAIN, "i -> u / {u o} _ on V rightward", "");
}

#[test]
fn leaves_stray_errors_alone() {
    let noise = r#" + {"pilo" -> "pelo", "tukem" -> "tuke", "sopi" -> "sopin", "golo" -> "ʃimtek", "bedu" -> "medu"}"#;
    recovers(FEATURES, "k -> ∅ / V _ V", noise);
}

/// Pairs of unrelated words, to be added to others.
fn garbled(count: usize, seed: u64) -> String {
    let words = syllabic_words(2 * count, seed, |word| word.len() > 3);
    let pairs: Vec<_> = words.chunks(2).map(|pair| format!("\"{}\" -> \"{}\"", pair[0], pair[1])).collect();
    format!(" + {{{}}}", pairs.join(", "))
}

#[test]
fn writes_no_rule_for_garbled_pairs() {
    recovers(FEATURES, "k -> ∅ / V _ V", &garbled(40, 1));
    recovers(PLAIN, "∅ -> i / C _ C", &garbled(40, 2));
}

#[test]
fn learns_a_change_that_leaves_little_of_any_word() {
    recovers(PLAIN, "C -> l then V -> o", "");
}

#[test]
fn takes_back_a_wrong_guess_that_features_could_repair() {
    let echoes = ["i", "e", "u", "o"].map(|vowel| format!("∅ -> {vowel} / {vowel} C _ #"));
    recovers(FEATURES, &echoes.join(" then "), "");
}

#[test]
fn spares_the_edge_of_a_word_that_is_otherwise_deleted() {
    recovers(PLAIN, "[] -> ∅ / _ []", "");
    recovers(FEATURES, "[] -> ∅ / [] _", "");
}

#[test]
fn keeps_apart_two_deletions_that_one_list_of_symbols_nearly_covers() {
    recovers(FEATURES, "i -> ∅ / C _ then C -> ∅ / C _", "");
}

#[test]
fn gives_no_stray_error_a_rule_of_its_own() {
    // No other word starts with a vowel, so deleting it there would break nothing.
    let noise = r#" + {"upeli" -> "peli", "tolimu" -> "tolomu", "sedum" -> "sedun"}"#;
    recovers(FEATURES, "k -> ∅ / V _ V", noise);
}

#[test]
fn names_a_natural_class_among_many_symbols() {
    let row = |number: usize| format!("s{number}: {}voice", ["+", "-"][number % 2]);
    let rows: Vec<String> = (0..140).map(row).collect();
    output_of(&format!(
        "features many = {{{}}}\nrule planted = [+voice] -> ∅ / _ #
         learn r = rules() from planted(sample(true, 3000, length = 4))\nassert r == planted",
        rows.join("; ")
    ));
}

#[test]
fn learns_rare_geminates_together() {
    let rules: Vec<_> = "pbtdkgsʃmnlieuo".chars().map(|it| format!("{it} -> ∅ / _ {it}")).collect();
    recovers(FEATURES, &rules.join(" then "), "");
    recovers(PLAIN, &rules.join(" then "), &garbled(8, 3));
}

#[test]
fn writes_one_rule_for_a_copy_or_a_swap() {
    recovers(FEATURES, "∅ -> V1 / V1 C _ #", "");
    recovers(FEATURES, "[+strident]1 [+nasal]2 -> []2 []1", "");
    recovers(FEATURES, "l -> C1 / _ C1", "");
}

#[test]
fn takes_one_example_as_evidence_in_a_short_clean_list() {
    let pairs = r#"{"pid" -> "pit", "pide" -> "pide", "lom" -> "lom", "bolu" -> "bolu"}"#;
    output_of(&format!("{FEATURES}\nlearn r = rules() from {pairs}\ncheck r against {pairs}"));
}

#[test]
fn says_that_unrelated_words_have_no_rule() {
    let printed = output_of(&format!("{FEATURES}\nlearn r = rules() from {}", &garbled(400, 4)[3..]));
    assert!(printed.contains("0 rules") && printed.contains("no rule:"), "{printed}");
}

#[test]
fn reports_support_exceptions_and_the_score_of_changing_nothing() {
    let report = &last_json(&format!("{FEATURES}\nlearn r = rules() from pairs(\"kelu-pairs.tsv\")"))["report"];
    let file = std::fs::read_to_string(crate::command::project().join("examples/data/kelu-pairs.tsv")).unwrap();
    let pairs: Vec<_> = file.lines().skip(1).filter_map(|line| line.split_once('\t')).collect();
    assert_eq!(report["unchanged"], pairs.iter().filter(|(input, output)| input == output).count());
    let devoicing = report["rules"].as_array().unwrap().iter().find(|it| it["rule"] == "[-sonorant] -> [-voice] / _ #");
    assert_eq!(devoicing.unwrap()["applies"], pairs.iter().filter(|pair| pair.0.ends_with(['b', 'd', 'g'])).count());
    assert_eq!((&report["exceptions"][0]["word"], &report["right"]), (&"kolmin".into(), &(pairs.len() - 1).into()));
}

#[test]
fn says_when_there_is_too_little_data() {
    for pairs in [r#"{"" -> ""}"#, r#"{"" -> "i"}"#, r#"{"pid" -> "pit", "pide" -> "pide"}"#] {
        let printed = output_of(&format!("{FEATURES}\nlearn r = rules() from {pairs}"));
        assert!(printed.contains("too little data"), "{printed}");
    }
    expect_error("use letters\nlearn r = rules() from {\"ab\"}", &["pairs"]);
}
