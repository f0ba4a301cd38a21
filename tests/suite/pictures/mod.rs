//! Tests of the pictures.

mod graphs;
mod latex;
mod pages;

use crate::command::cnpl_in;

/// Symbols that mean something in XML, Graphviz, LaTeX or JSON.
const AWKWARD: &str = r#"alphabet awkward = {`<` `&` `"` `\` `%` `</script>` `&lt;` `\N` `_` `{`}"#;

/// The file that `save(value, "saved.extension")` writes after a script.
#[track_caller]
fn saved(script: &str, value: &str, extension: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let ran = cnpl_in(folder.path(), &[], format!("{script}\nsave({value}, \"saved.{extension}\")"));
    assert_eq!(ran.status, 0, "{script}\n{value}\n{}", ran.err);
    std::fs::read_to_string(folder.path().join(format!("saved.{extension}"))).unwrap()
}

/// Saving must fail with this text in its error, and write nothing.
#[track_caller]
fn refused(script: &str, value: &str, extension: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let ran = cnpl_in(folder.path(), &[], format!("{script}\nsave({value}, \"saved.{extension}\")"));
    assert!(ran.status == 2 && ran.err.contains(text), "{value}\n{}", ran.err);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// Every stretch of a text between these two marks.
fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    text.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

#[test]
fn a_derivation_is_drawn_with_each_form_and_rule() {
    let script = "use letters; rule apocope = e -> ∅ / _ #; rule idle = x -> y
        let d = derive(apocope then idle then (d -> t), \"fade\")";
    let table = saved(script, "d", "tex");
    let rows: Vec<&str> = between(&table, "{ll}\n", "\\end{tabular}")[0].lines().map(str::trim).collect();
    let expected = [
        r"underlying & /fade/ \\ \hline",
        r"apocope & fad \\",
        r"idle & --- \\",
        r"d $\rightarrow$ t & fat \\",
        r"\hline surface & {[}fat] \\",
    ];
    assert_eq!(rows, expected);
    for extension in ["svg", "html"] {
        let picture = saved(script, "d", extension);
        assert!([">fade<", ">apocope<", ">fad<", ">fat<"].iter().all(|text| picture.contains(text)), "{picture}");
    }
    assert_eq!(saved(script, "d", "dot").matches(" -> n").count(), 2);
    assert_eq!(saved(script, "d", "txt"), "fat\n");
    let awkward = saved(AWKWARD, "derive((`%` -> `&`), \"% _\")", "tex");
    assert!(awkward.contains(r"/\%\_/") && awkward.contains(r"{[}\&\_]"), "{awkward}");
}

#[test]
fn a_learner_is_not_saved_without_its_skeleton() {
    refused("alphabet s = {a b}; rule r = a -> b / a _", "sosfia(skeleton = r)", "cnpl", "skeleton");
}
