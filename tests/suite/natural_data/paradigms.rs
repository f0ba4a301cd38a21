//! Planted morphemes and rules must come back from a table of surface forms.

use super::{FEATURES, collection, last_json, syllabic_words};
use crate::command::{cnpl_in, expect_error, folder_with, output_of, project};
use tempfile::TempDir;

const TAVI: &str = "features tavi = ipa(\"p t k b d ɡ s z m n l r i e a o u\")";
const NOUNS: &str = "learn a = analysis() from paradigms(\"tavi-nouns.tsv\")";

/// A script that analyses this table, and the folder that must outlive it.
fn analysing(alphabet: &str, table: &str) -> (String, TempDir) {
    let folder = folder_with(&[("table.tsv", table)]);
    let path = folder.path().join("table.tsv");
    (format!("{alphabet}\nlearn a = analysis() from paradigms({path:?})"), folder)
}

/// The table that rules make of each stem in each frame, such as `_-i`.
fn planted_table(stems: &[String], frames: &[&str], rules: &str) -> String {
    let column = |frame: &&str| {
        let inputs: Vec<String> = stems.iter().map(|stem| frame.replace('_', stem)).collect();
        let kelu = "features kelu = table(\"kelu-features.tsv\", extra = \"-\")";
        let script = format!("{kelu}\nrule r = {rules} then `-` -> ∅\nr({})", collection(&inputs));
        let pairs = last_json(&script)["value"].as_array().unwrap().clone();
        pairs.iter().map(|pair| pair["output"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let columns: Vec<Vec<String>> = frames.iter().map(column).collect();
    let row = |row: usize| columns.iter().map(|column| &column[row][..]).collect::<Vec<_>>().join("\t");
    let header = (1..=frames.len()).map(|number| format!("form{number}")).collect::<Vec<_>>().join("\t");
    [header].into_iter().chain((0..stems.len()).map(row)).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn recovers(count: usize, frames: &[&str], rules: &str) -> String {
    let stems = syllabic_words(count, 3, |word| word.chars().count() < 7);
    let (script, _folder) = analysing(FEATURES, &planted_table(&stems, frames, rules));
    let claims: String =
        stems.iter().zip(1..).map(|(stem, row)| format!("\nassert stem(a, {row}) == \"{stem}\"")).collect();
    let printed = output_of(&format!("{script}{claims}\ncheck a against underlying(a)"));
    assert!(!printed.contains("exceptions:"), "{printed}");
    printed
}

#[test]
fn finds_stems_that_only_some_forms_show() {
    recovers(40, &["_", "_-lo", "mu-_-en"], "[-sonorant] -> [-voice] / _ #");
}

#[test]
fn finds_stems_for_rows_that_the_search_did_not_read() {
    recovers(200, &["_", "_-en"], "[-sonorant] -> [-voice] / _ #");
}

#[test]
fn adds_the_boundary_only_for_a_rule_that_needs_it() {
    assert!(recovers(70, &["_", "o-_", "lemu-_"], "{t k} -> s / `-` _").contains("-> ∅\n"));
    assert!(!output_of(&format!("{TAVI}\n{NOUNS}")).contains("-> ∅"));
}

#[test]
fn explains_an_opaque_order_and_predicts_missing_forms() {
    let report = &last_json(&format!("{TAVI}\n{NOUNS}"))["report"];
    let order = "1 before 2: 2 would bleed 1 (counterbleeding, opaque); /lod/ is [lut], not *[lot]";
    assert_eq!(report["orders"], serde_json::json!([order]));
    assert_eq!(report["stems"]["rows"][18], serde_json::json!(["oak", "/boɡ/", "(buk)", "boɡa", "nibuk"]));
    output_of(&format!("{TAVI}\n{NOUNS}\nassert size(underlying(a)) == 60\nassert prefix(a, 3) == \"ni\""));
}

#[test]
fn lists_a_form_that_it_does_not_derive_and_never_claims_it() {
    let nouns = std::fs::read_to_string(project().join("examples/data/tavi-nouns.tsv")).unwrap();
    let (script, _folder) = analysing(TAVI, &nouns.replace("pina", "zerbukalemos"));
    let exceptions = &last_json(&script)["report"]["exceptions"]["rows"];
    assert_eq!(*exceptions, serde_json::json!([["cloud", "plural", "/pin-a/", "zerbukalemos", "pina"]]));
    output_of(&format!("{script}\nassert size(underlying(a)) == 59\ncheck a against underlying(a)"));
}

#[test]
fn a_saved_analysis_reproduces_its_table() {
    let stems = syllabic_words(40, 3, |word| word.chars().count() < 7);
    let (script, folder) = analysing(FEATURES, &planted_table(&stems, &["_", "_-tol"], "t -> s / {i e u o} `-` _"));
    output_of(&format!("{script}\nsave(a, {:?})", folder.path().join("saved.cnpl")));
    let ran = cnpl_in(folder.path(), &["run", "saved.cnpl"], "");
    assert!(ran.status == 0 && ran.out.contains("80 right, 0 wrong"), "{}{}", ran.out, ran.err);
}

#[test]
fn answers_or_explains_for_odd_tables() {
    for table in ["one\nrata\nsoba\nlina", "one\ttwo\nrat\tsomi\nlen\tkuba", "one\ttwo\nrat\t\nlen\t—"] {
        let (script, _folder) = analysing(TAVI, table);
        output_of(&format!("{script}\nstem(a, 2)\nunderlying(a)"));
    }
    for (table, question, error) in [
        ("", "", "has no rows"),
        ("one\ttwo", "", "no forms to analyse"),
        ("gloss\nrat", "", "names no inflection"),
        ("one\nrat\trada", "", "no header"),
        ("one\ttwo\nrat\trxda", "", "table.tsv:2"),
        ("gloss\tone\nwheel\trat\nfoot\t", "stem(a, 2)", "row 2 has no forms"),
        ("one\nrat", "stem(a, 0)", "there is no row 0"),
        ("one\nrat", "suffix(a, \"two\")", "the inflections are one"),
    ] {
        let (script, _folder) = analysing(TAVI, table);
        expect_error(&format!("{script}\n{question}"), &[error]);
    }
    expect_error("use letters\nlearn a = analysis() from {\"a\" -> \"b\"}", &["a table of paradigms"]);
    expect_error("use letters\nrule r = a -> b\nstem(r, 1)", &["expected an analysis"]);
}
