use crate::command::{cnpl_in, output_of, project};
use serde_json::{Value, json};

const LHOR: &str = "use stress
formula culminative = <[stress]>
formula leftmost = not <[heavy] .. [stress]>
formula lhor = culminative and leftmost and not <[light stress] .. []>
";

#[test]
fn a_verdict_marks_each_ban_and_names_each_missing_requirement() {
    let expected = "false
  leftmost: has the banned <[heavy] .. [stress]> at 1, 3
    H L Ĺ H́
    ^   ^
  lhor: has the banned <[light stress] .. []> at 3, 4
    H L Ĺ H́
        ^ ^
false
  culminative: lacks the required <[stress]>
";
    assert_eq!(output_of(&format!("{LHOR}\"HLĹH́\" |= lhor; \"LL\" |= lhor")), expected);
}

#[test]
fn marks_line_up_under_wide_and_combining_characters() {
    let printed = output_of("alphabet s = {音 t͡ʃ \u{303} a}; \"音 t͡ʃ \u{303} a 音\" |= <t͡ʃ .. 音 #>");
    assert_eq!(printed, "true\n  has <t͡ʃ .. 音 #> at 2, 5, 6\n    音 t͡ʃ ◌\u{303} a 音 #\n       ^^     ^^ ^\n");
}

#[test]
fn a_false_comparison_gives_a_shortest_word() {
    let printed = output_of("alphabet abc = {a b c}; <a b> == <a .. b>");
    assert_eq!(printed, "false\n  \"acb\" satisfies `<a .. b>` but not `<a b>`\n  lacks the required <a b>\n");
}

#[test]
fn check_reports_the_same_in_text_and_json() {
    let script = format!("{LHOR}check lhor against {{\"LĹ\", \"HH́\", *\"LL\", *\"H́\"}}\nassert size(lhor) == 2\n3");
    let text = cnpl_in(project(), &[], &script);
    let expected = r#"check lhor against {"LĹ", "HH́", *"LL", *"H́"}: FAILED
  4 words: 2 accepted, 2 rejected; 2 marked ill-formed
  culminative: broken by 1 word
    "LL"
  leftmost: broken by 1 word
    H H́
    ^ ^
  not <[light stress] .. []>: broken by 0 words
  1 word rejected but not marked ill-formed:
    "HH́"
      leftmost: has the banned <[heavy] .. [stress]> at 1, 2
        H H́
        ^ ^
  1 word accepted but marked ill-formed:
    "H́"
standard input:6: assert size(lhor) == 2: FAILED
  `size(lhor)` is 3
3
"#;
    assert_eq!((text.status, text.out.as_str()), (1, expected));

    let objects: Vec<Value> =
        cnpl_in(project(), &["--json"], &script).out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        objects.iter().map(|object| object["kind"].clone()).collect::<Value>(),
        json!(["check", "assert", "value"])
    );
    assert_eq!([&objects[0]["accepted"], &objects[0]["wrongly_rejected"]["count"], &objects[2]["value"]], [2, 1, 3]);
    assert_eq!(objects[0]["constraints"][1]["broken_by"]["first"][0]["findings"][0]["positions"], json!([1, 2]));
}

#[test]
fn a_learned_grammar_shows_the_members_of_its_classes() {
    let printed =
        output_of("use stress; learn g = cnl(signature { precedence, features }) from {\"LĹ\", \"H́H\", \"LL\"}");
    assert!(printed.contains("// classes:\n"), "{printed}");
    assert!(printed.contains("//   [stress] is Ĺ, H́"), "{printed}");
}
