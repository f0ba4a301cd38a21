//! Weighted grammars in scripts and on the command line.

use crate::command::{cnpl_in, expect_error, folder_with, output_of};

/// The words aa, ab, ba and bb have the penalties 2.5, −1, 0 and −1.
const SMALL: &str = "alphabet ab = {a b}\nweights g = { 2: not <a a>; 0.5: <b>; -1: not <b #> }\n";

fn first_line(script: &str) -> String {
    output_of(script).lines().next().unwrap().to_owned()
}

#[track_caller]
fn assert_gives(script: &str, expected: f64) {
    let found: f64 = first_line(script).parse().unwrap();
    assert!((found - expected).abs() < 1e-4, "{script}\ngives {found}, not {expected}");
}

#[test]
fn a_small_grammar_has_the_numbers_worked_out_on_paper() {
    let probability = 1_f64.exp() / ((-2.5_f64).exp() + 2.0 * 1_f64.exp() + 1.0);
    assert_gives(&format!("{SMALL}probability(g, \"ab\")"), probability);
    assert_gives(&format!("{SMALL}score(g, \"ab\")"), probability.ln());
    assert_gives(&format!("{SMALL}surprisal(g, {{\"ab\", \"bb\"}})"), -probability.log2() / 3.0);
    assert_gives(&format!("{SMALL}probability(g, \"\")"), 1.0);
    assert_gives(&format!("{SMALL}size(g)"), 3.0);
    let reason = "4.5\n  4    = 2 × 2    not <a a>, ending at 2, 3\n  0.5  = 0.5 × 1  <b>\n";
    assert_eq!(output_of(&format!("{SMALL}penalty(g, \"aaa\")")), reason);
}

#[test]
fn a_penalty_is_an_exact_decimal() {
    assert_eq!(first_line("use letters; weights g = { 0.1: not <a>, 0.2: <b> }; penalty(g, \"aaa\")"), "0.5");
}

#[test]
fn only_a_ban_is_violated_more_than_once() {
    for (row, violations) in [
        ("not <a .. b>", 2),
        ("named", 3),
        ("not pair", 2),
        ("not (<a a> on {a c})", 3),
        ("(not <a a>) on {a c}", 3),
        ("not <a> and not <b>", 1),
        ("not (<a> or <b>)", 1),
        ("not <a> and true", 1),
        ("not <[]1 []1>", 3),
        ("not <a* b>", 2),
        ("not (<[]1 []1> on {a c})", 3),
        ("not <[]1 .. []1>", 4),
        ("<c>", 1),
        ("false", 1),
    ] {
        let names = "use letters; formula named = not (<a a> on !b); let pair = <a a>";
        assert_eq!(
            first_line(&format!("{names}; penalty(weights {{ 1: {row} }}, \"aaabba\")")),
            violations.to_string()
        );
    }
}

#[test]
fn bans_on_any_pattern_are_normalized_as_their_chains_are() {
    let words = "generate(true, upto = 4)";
    let scores = |rows: &str| output_of(&format!("alphabet abc = {{a b c}}; score(weights {{ {rows} }}, {words})"));
    assert_eq!(
        scores("2: not (<[]1 []1> on !c); -1: not <# (a) b>; 0.5: not <c* ⋉>"),
        scores("2: not (<a a> on !c); 2: not (<b b> on !c); -1: not <# b>; -1: not <# a b>; 0.5: false")
    );
}

#[test]
fn lengths_are_part_of_a_score_and_of_no_probability() {
    let grammar = "alphabet ab = {a b}; weights g = { lengths: {1 -> 6, 3 -> 1} }";
    // With the extra word of one symbol, 8 words have 10 symbols.
    let extra = |length| (1.25_f64 / 2.25).powi(length) / 2.25;
    assert_gives(&format!("{grammar}; probability(g, \"a\")"), 0.5);
    assert_gives(&format!("{grammar}; score(g, \"a\")"), (0.5 * (6.0 + extra(1)) / 8.0).ln());
    assert_gives(&format!("{grammar}; score(g, \"ab\")"), (0.25 * extra(2) / 8.0).ln());
    output_of(&format!("{grammar}; assert size(sample(g, 200, length = 2)) == 4; assert {{\"a\"}} <= sample(g, 50)"));
}

#[test]
fn a_saved_grammar_reads_back_with_the_same_scores() {
    let lengths: Vec<String> = (1..12).map(|length| format!("{length} -> {length}.25")).collect();
    let script = format!(
        "features f = {{ a: +low; i: -low; t: +stop }}; class V = {{a i}}; formula same = not (<a i> on V)
        features other = {{ a: -low; i: +low; t: +low }}; structure odd = {{ +low(x) }}; use f
        weights g = {{ 0.123456789012: same; -2: not <[+stop] #>; 1: <t> or <# V>; 3: not odd; lengths: {{{}}} }}
        save(g, \"g.cnpl\"); score(g, {{\"atit\", \"\", \"ta\"}})",
        lengths.join(", ")
    );
    let folder = folder_with(&[]);
    let before = cnpl_in(folder.path(), &["--json"], script);
    let after = cnpl_in(folder.path(), &["--json"], "import \"g.cnpl\"; score(g, {\"atit\", \"\", \"ta\"})");
    assert_eq!((before.status, after.status), (0, 0), "{}{}", before.err, after.err);
    let table = |out: &str| out[out.rfind("\"value\":").unwrap()..].to_owned();
    assert_eq!(table(&before.out), table(&after.out));
    let formatted = cnpl_in(folder.path(), &["fmt", "--check", "g.cnpl"], "");
    assert_eq!(formatted.status, 0, "{}", std::fs::read_to_string(folder.path().join("g.cnpl")).unwrap());
    let printed = output_of(&format!("{SMALL}g"));
    assert_eq!(output_of(&format!("alphabet ab = {{a b}}; let h = {printed}h")), printed);
}

#[test]
fn weights_and_lengths_are_still_names() {
    let script = "use letters; let weights = 2; let lengths = <a>; weights + 1; weights g = { 1: lengths }; weights";
    assert_eq!(output_of(script), "3\n2\n");
}

#[test]
fn extreme_grammars_and_words_have_finite_scores() {
    let long = "ab".repeat(20_000);
    let script = format!("alphabet ab = {{a b}}; weights g = {{ 1000000000: not <a> }}; score(g, \"{long}\")");
    assert_eq!(first_line(&script), "-20000000000000");
    assert_eq!(first_line(&script.replace("score", "probability")), "0");
    assert_gives("alphabet ab = {a b}; score(weights { -1000000000: false }, \"ab\")", 0.25_f64.ln());
}

#[test]
fn slips_in_a_grammar_are_named() {
    for (rows, message) in [
        ("10000000000: not <a>", "a weight must lie between"),
        ("not <a>", "a weight"),
        ("2 not <a>", "`:`"),
        ("2: \"a\"", "expected a formula"),
        ("lengths: {1 -> -2}", "number of words"),
        ("lengths: {1.5 -> 2}", "number of words"),
        ("lengths: {}; lengths: {}", "twice"),
    ] {
        expect_error(&format!("use letters; weights g = {{ {rows} }}"), &[message]);
    }
    expect_error(&format!("{SMALL}\"ab\" |= g"), &["weighted grammar", "score"]);
    expect_error("use letters; score(not <a>, \"a\")", &["expected a weighted grammar"]);
    expect_error(&format!("{SMALL}surprisal(g, {{}})"), &["no words"]);
}

#[test]
fn a_tableau_of_a_large_grammar_has_the_violated_rows() {
    let rows: String = ('a'..='z').map(|letter| format!("1.5: not <{letter}>\n")).collect();
    let tableau = output_of(&format!("use letters; violations(weights {{ {rows} }}, {{\"aza\", \"z\"}})"));
    let expected = "\
word  not <a> (1.5)  not <z> (1.5)  penalty
aza               2              1    4.500
z                 0              1    1.500
Left out: 24 rows that none of these words violates.
";
    assert_eq!(tableau, expected);
}

#[test]
fn the_command_streams_each_word_with_its_score() {
    let folder = folder_with(&[("g.cnpl", &format!("{SMALL}formula f = <a>"))]);
    let run = |arguments: &[&str], input: &str| cnpl_in(folder.path(), arguments, input);
    let expected = "ab\t-0.874667\na a\t-4.374667\n# #\t0.000000\nab\t-0.874667\n";
    assert_eq!(run(&["score", "g.cnpl", "g"], "ab\na a\n# #\nab\n").out, expected);
    assert!(run(&["score", "--json", "g.cnpl", "g"], "ab\n").out.starts_with("{\"word\":\"ab\",\"score\":-0.87466"));
    assert!(run(&["score", "g.cnpl", "f"], "ab\n").err.contains("`filter` takes a formula"));
    assert!(run(&["filter", "g.cnpl", "g"], "ab\n").err.contains("cnpl score"));
}
