//! Functions as users meet them: in scripts, reports and `cnpl apply`.

use crate::command::{Ran, cnpl_in, expect_error, output_of};

const SOUNDS: &str = "features sounds = {
  D: -syllabic -sonorant +voice; T: -syllabic -sonorant -voice; N: -syllabic +sonorant +voice; V: +syllabic +sonorant +voice
}
class C = [-syllabic]
rule devoice = [-sonorant] -> [-voice] / _ #
rule drop = N -> ∅ / _ #
rule both = drop then devoice
rule whisper = V -> [-voice] / _ T
";

const TWINS: &str =
    "features s = { l: +lateral +liquid; r: -lateral +liquid; ɾ: -lateral +liquid; a: -lateral -liquid }
let short = generate(true, upto = 4)
";

fn printed(script: &str) -> String {
    output_of(&format!("{SOUNDS}{script}"))
}

/// Runs a command in a folder with the rules above in `s.cnpl`, and a file `data`.
fn ran(arguments: &[&str], data: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.cnpl"), SOUNDS).unwrap();
    std::fs::write(folder.path().join("data"), data).unwrap();
    cnpl_in(folder.path(), arguments, data)
}

#[test]
fn rules_print_as_they_are_written() {
    for rule in [
        "∅ -> V / [-sonorant] _ N #",
        "[-sonorant] -> [-αvoice 0syllabic] / # [-syllabic αvoice] _ on {D T N} leftward",
        "D -> T / _ {T N #}",
        "N -> ∅\n  then D -> T / V _",
    ] {
        assert_eq!(printed(rule), format!("{rule}\n"));
    }
}

#[test]
fn a_rule_that_makes_no_sense_is_refused() {
    for (rule, message) in [
        ("∅ -> ∅", "nothing as nothing"),
        ("C -> T / D _ on [-sonorant]", "lacks N"),
        ("D -> T / V _ on C", "never holds"),
        ("D -> [αvoice]", "nothing gives `α`"),
        ("D -> [+voice -voice]", "sets `voice` twice"),
        ("D -> 0", "`∅` or `()`"),
        ("D -> C", "a result is one symbol"),
        ("D -> T / V # _", "start of a word"),
        ("D -> T / _ ⋊", "start of a word"),
        ("D -> [αvoise] / _ [αvoice]", "did you mean `voice`"),
    ] {
        expect_error(&format!("{SOUNDS}rule r = {rule}"), &[message]);
    }
    expect_error(
        &format!("{SOUNDS}(both then whisper)(\"VD\")"),
        &["`whisper` has no output", "no symbol has exactly"],
    );
}

#[test]
fn a_result_without_a_symbol_names_the_nearest() {
    expect_error("use stress; ([stress] -> [-stress])(\"LĹ\")", &["nearest symbol is `L`, which has [0stress]"]);
}

#[test]
fn check_derives_each_wrong_pair() {
    let ran = ran(
        &["eval", "import \"s.cnpl\"; check both then whisper against pairs(\"data\")"],
        "NDN\tND\nDV\tDV\nVD\tVT\n",
    );
    let expected = "check both then whisper against pairs(\"data\"): FAILED
  3 pairs: 1 right, 2 wrong, of which 1 without output
  drop     changes 1
  devoice  changes 2
  whisper  changes 0
  \"NDN\" gives \"NT\", not \"ND\"   data:1
    drop     \"ND\"
    devoice  \"NT\"
    whisper  no change
  \"VD\" gives no output, not \"VT\"   data:3
    drop     no change
    devoice  \"VT\"
    whisper  no output: `V` would become [+syllabic +sonorant -voice], and no symbol has exactly those labels
";
    assert_eq!((ran.status, ran.out.as_str()), (1, expected));
    printed("check devoice against {\"VD\" -> \"VT\", *\"VD\" -> \"VD\"}");
}

#[test]
fn a_learned_function_prints_its_changes() {
    let expected = "rule f = a machine for each feature
  unchanged: syllabic, sonorant
  voice: reads voice, sonorant; k = 2, 4 states
    [-sonorant +voice] -> [-voice] / _ #
// The sample of 85 pairs is characteristic: no other function with these states fits it.
";
    assert_eq!(printed("learn f = sosfia() from devoice(generate(true, upto = 3))"), expected);
    let inserting =
        "rule r = ∅ -> V / C _ C # then devoice; learn f = sosfia(by = symbols) from r(generate(true, upto = 5))";
    assert!(printed(inserting).lines().count() <= 7, "{}", printed(inserting));
    let wide = "learn f = sosfia(k = 3, by = symbols, direction = leftward) from devoice(generate(true, upto = 4))";
    assert!(printed(wide).contains("reading leftward: k = 3, 21 states\n  D -> T / _ #\n"), "{}", printed(wide));
}

#[test]
fn the_inputs_of_up_to_two_symbols_are_too_few() {
    let script = format!("{SOUNDS}learn f = sosfia(k = 2, by = symbols) from devoice(generate(true, upto = 2))");
    expect_error(&script, &["not characteristic", "\"DDV\", \"TDV\", \"NDV\", \"VDV\"", "rules()"]);
}

#[test]
fn a_lone_pair_does_not_show_which_symbol_writes_what() {
    expect_error("alphabet s = {t d}; learn f = sosfia() from {\"td\" -> \"tt\"}", &["evidence", "\"\", \"t\", \"d\""]);
}

#[test]
fn a_starred_pair_that_the_result_gives_is_reported() {
    let report =
        printed("learn f = sosfia() from devoice(generate(true, upto = 3)) + {*\"D\" -> \"T\", *\"D\" -> \"D\"}");
    assert!(report.contains("It gives 1 pair marked ill-formed: \"D\" -> \"T\"."), "{report}");
}

#[test]
fn the_window_grows_without_the_shortest_words() {
    let script = "learn f = sosfia() from devoice(generate(<[]>, upto = 4))
        assert states(f, \"voice\") == 4
        assert needed(f) == {\"\"}
        assert counterexample(f, devoice) == \"\"";
    assert!(printed(script).contains("not characteristic"));
}

#[test]
fn conflicts_are_cited_with_their_lines() {
    let learning = |data| ran(&["eval", "import \"s.cnpl\"; learn f = sosfia(k = 1) from pairs(\"data\")"], data).err;
    let twice = learning("VD\tVT\nDV\tDV\nVD\tVD\n");
    assert!(
        ["not a function", "\"VD\" -> \"VT\" (data:1)", "\"VD\" -> \"VD\" (data:3)"]
            .iter()
            .all(|text| twice.contains(text)),
        "{twice}"
    );
    let narrow = learning("V\tV\nVV\tVV\nD\tT\nDV\tDV\n");
    assert!(
        ["`voice` with k = 1", "(data:1)", "(data:4)", "k = 2"].iter().all(|text| narrow.contains(text)),
        "{narrow}"
    );
}

#[test]
fn symbols_with_the_same_labels_are_kept_but_never_guessed() {
    output_of(&format!("{TWINS}rule r = a -> l / _ #; learn f = sosfia() from r(short); assert f == r"));
    expect_error(&format!("{TWINS}rule r = l -> ɾ / a _; learn f = sosfia() from r(short)"), &["\"al\"", "r, ɾ"]);
    expect_error(
        &format!("{TWINS}rule r = r -> ɾ; learn f = sosfia() from r(short)"),
        &["same labels", "by = symbols"],
    );
    expect_error(&format!("{TWINS}rule r = a -> ∅; learn f = sosfia() from r(short)"), &["r, ɾ"]);
    expect_error(&format!("{TWINS}rule r = a -> l / r _; learn f = sosfia() from r(short)"), &["`r` and `ɾ`"]);
}

#[test]
fn machines_that_fall_out_of_step_give_no_output() {
    // No pair shows `b`, and each feature's machine takes it for another symbol.
    let script = "features s = { a: +f +g; b: +f -g; c: -f -g }
        learn f = sosfia(k = 1) from {\"\" -> \"\", \"a\" -> \"a\", \"c\" -> \"\"}\n";
    expect_error(&format!("{script}f(\"bbbbbbbbbbbb\")"), &["different lengths"]);
    expect_error(&format!("{script}f(\"bbbbbbbbbbbbb\")"), &["more than 12"]);
    output_of(&format!("{script}rule r = c -> ∅; assert counterexample(f, r) == \"b\""));
}

#[test]
fn settings_and_data_that_cannot_work_are_refused() {
    for (script, message) in [
        ("sosfia(k = 0)", "k = 1"),
        ("sosfia(k = 2, skeleton = drop)", "takes no window"),
        ("learn f = sosfia(k = 99) from {\"V\" -> \"V\"}", "smaller `k`"),
        ("learn f = sosfia() from {\"V\"}", "expected pairs"),
        ("learn f = sosfia() from {}", "no pairs"),
        ("learn f = sosfia(skeleton = whisper) from {\"VT\" -> \"VT\"}", "no path"),
        (
            "rule r = T -> D / _ D on {T D}; learn f = sosfia(skeleton = r) from {\"V\" -> \"V\"}",
            "direction = leftward",
        ),
        ("reads(devoice, \"voice\")", "not learned"),
    ] {
        expect_error(&format!("{SOUNDS}{script}"), &[message]);
    }
}

#[test]
fn a_minimal_sample_serves_any_learner() {
    printed(
        "let words = generate(not <T D>, upto = 3)
        let few = minimal_sample(cnl(k = 2), words)
        learn all = cnl(k = 2) from words
        learn same = cnl(k = 2) from few
        assert same == all
        assert size(few) <= 16",
    );
}

#[test]
fn apply_keeps_the_spacing_and_stops_at_a_word_without_output() {
    let done = ran(&["apply", "s.cnpl", "both"], "VDN\nV D N\r\n\nN\n");
    assert_eq!((done.status, done.out.as_str()), (0, "VDN\tVT\nV D N\tV T\nN\t# #\n"));
    assert_eq!(
        ran(&["--json", "apply", "s.cnpl", "both", "data"], "VD\n").out,
        "{\"input\":\"VD\",\"output\":\"VT\"}\n"
    );
    let stopped = ran(&["apply", "s.cnpl", "whisper", "data"], "VD\nVT\nVN\n");
    assert_eq!((stopped.status, stopped.out.as_str()), (2, "VD\tVD\n"));
    assert!(stopped.err.contains("data:2:1") && stopped.err.contains("no output"), "{}", stopped.err);
    assert!(ran(&["apply", "s.cnpl", "C"], "").err.contains("expected a function"));
}
