//! Tables in each of their formats.

use crate::command::{cnpl_in, folder_with, output_of};

const RULES: &str = "use letters; rule apocope = e -> ∅ / _ #; rule devoicing = d -> t / _ #; \
    let table = derive(apocope then devoicing, {\"fade\", \"mate\", \"fan\"})";

fn saved(script: &str, extension: &str) -> String {
    let folder = folder_with(&[]);
    let ran = cnpl_in(folder.path(), &[], format!("{script}\nsave(table, \"table.{extension}\")"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    std::fs::read_to_string(folder.path().join(format!("table.{extension}"))).unwrap()
}

#[test]
fn derivations_stand_side_by_side() {
    let text = "underlying  /fade/  /mate/  /fan/\napocope     fad     mat     —\ndevoicing   fat     —       —\n\
        surface     [fat]   [mat]   [fan]\n";
    assert_eq!(output_of(&format!("{RULES}; table")), text);
    let rows = "underlying,/fade/,/mate/,/fan/\napocope,fad,mat,\ndevoicing,fat,,\nsurface,[fat],[mat],[fan]\n";
    assert_eq!(saved(RULES, "csv"), rows);
    assert!(saved(RULES, "tex").contains(r"devoicing & fat & --- & --- \\"));
    assert!(saved(RULES, "html").contains("<tr><td>apocope</td><td>fad</td><td>mat</td><td>—</td></tr>"));
    let json: serde_json::Value = serde_json::from_str(&saved(RULES, "json")).unwrap();
    assert_eq!(json["rows"][1], serde_json::json!(["devoicing", "fat", null, null]));
}

#[test]
fn users_text_stays_text() {
    let script = "alphabet s = {`=` `<` `&` `%` b}; let table = derive((`%` -> `&`), {\"=<b%\"})";
    assert!(saved(script, "csv").contains(",'=<b&\n"));
    assert!(saved(script, "html").contains("<td>=&lt;b&amp;</td>"));
    assert!(saved(script, "tex").contains(r"=\ensuremath{<}b\&"));
}

#[test]
fn a_chart_leaves_out_what_all_symbols_share_and_a_wide_one_is_cut() {
    let chart = saved("features table = { p: -voice +labial; b: +voice +labial; m: +labial }", "tex");
    assert!(
        chart.contains(r"voice & \ensuremath{-} & \ensuremath{+} & 0 \\") && !chart.contains("labial &"),
        "{chart}"
    );
    let wide = saved("use arpabet; let table = arpabet", "tex");
    assert!(wide.matches(r"\begin{tabular}").count() > 2 && wide.matches("& ZH").count() == 1, "{wide}");
}

#[test]
fn evidence_and_long_tables_have_every_format() {
    let evidence = "use letters; let table = evidence(not <a a>, {\"ab\", \"baa\"})";
    assert!(saved(evidence, "tex").contains("what is counted & in the data & at random"));
    assert!(saved(evidence, "html").contains("<td>matches of &lt;a a&gt;</td><td class=\"number\">1</td>"));
    let long = "use letters; let table = environments(class {a b}, generate(true, upto = 3))";
    assert!(saved(long, "tex").contains(r"\begin{longtable}"));
    assert_eq!(saved(long, "csv").lines().count(), 1 + 2 * 27 * 27);
    assert!(output_of(&format!("{long}; table")).contains("and 1,258 more"));
}
