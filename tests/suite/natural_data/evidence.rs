//! Expected counts against enumeration, and held-out scores against counts by hand.

use super::last_json;
use crate::command::{expect_error, output_of};

/// Among all words up to a length, symbols are independent and equally common, so chance must expect just what occurs.
#[test]
fn all_words_show_exactly_the_expected_counts() {
    let formula = "not <a b> and not <a .. {b c}> and not <# a .. b #> and not (<a a> on {a b}) and not <# #>
        and not (<# [] #> on {a c}) and not <[] c .. a a> and <a b> and (<a> implies <b .. c>)";
    let report = last_json(&format!("alphabet x = {{a b c}}\nevidence({formula}, generate(true, upto = 5))"));
    let rows = report["value"]["literals"].as_array().unwrap();
    assert_eq!(rows.len(), 10);
    for row in rows {
        let (observed, expected) = (row["in_data"].as_f64().unwrap(), row["at_random"].as_f64().unwrap());
        assert!(observed > 0.0 && (observed - expected).abs() < 1e-6, "{}: {observed} {expected}", row["counted"]);
    }
}

#[test]
fn counts_matches_in_well_formed_words() {
    let report = last_json(r#"alphabet x = {a b}; evidence(not <a b>, {"abab", "bb", *"ab"})"#);
    let row = &report["value"]["literals"][0];
    assert_eq!((row["in_data"].as_f64(), row["words"].as_array().unwrap().len()), (Some(2.0), 1));
    // Four pairs of neighbours, each `a b` with chance 1/3 × 2/3.
    assert!((row["at_random"].as_f64().unwrap() - 8.0 / 9.0).abs() < 1e-9);
}

#[test]
fn every_row_says_what_it_counts() {
    let script = r#"alphabet x = {a b}
        evidence(<a b> and not structure { a(x), a(y) } and (<a> implies <b b>), {"abab", "bb", "ba", "b"})"#;
    let report = last_json(script);
    let rows = report["value"]["literals"].as_array().unwrap();
    let counts: Vec<_> =
        rows.iter().map(|row| (row["counted"].as_str().unwrap(), row["in_data"].as_f64().unwrap())).collect();
    let expected = [
        ("matches of <a b>", 2.0),
        ("words without <a b>", 3.0),
        ("words with structure { a(x), a(y) }", 1.0),
        ("words that break <a> implies <b b>", 2.0),
    ];
    assert_eq!(counts, expected);
    let text = output_of(script);
    assert!(text.contains("words without <a b>") && !text.contains("ratio") && !text.contains("expected"), "{text}");
}

#[test]
fn leaving_one_out_finds_the_word_with_a_symbol_of_its_own() {
    output_of(
        r#"alphabet x = {a b c}; signature s = { successor, symbols }
        assert cross_validate(cnl(s, k = 1), {"ab", "ba", "abb", "abc"}, folds = 4) == 75
        assert cross_validate(cnl(s, k = 1), {"ab", "ba", *"abb", *"abc"}, folds = 4) == 75"#,
    );
    expect_error(r#"use letters; cross_validate(constraints(), {"a", "b"})"#, &["2 items", "5 folds"]);
}

#[test]
fn a_curve_of_pairs_rises_above_changing_nothing() {
    let script = "alphabet x = {a b c}; rule r = a -> b / _ #\nlearning_curve(rules(), r(generate(true, upto = 4)))";
    let report = last_json(script);
    let last = report["value"]["points"].as_array().unwrap().last().unwrap();
    // Of the 121 words, 40 end in a.
    assert_eq!([&last["size"], &last["right"], &last["unchanged"]], [96, 121, 81]);
    assert!(output_of(script).contains("changing nothing gets 66.94%"));
}
