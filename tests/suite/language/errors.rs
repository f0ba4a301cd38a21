use crate::command::{cnpl_in, expect_error, project};

#[test]
fn an_error_points_at_its_place_in_characters() {
    let ran = cnpl_in(project(), &["eval", "use stress\n\"H́\" |= <[stres]>"], "");
    let expected = "  × there is no feature `stres`
   ╭─[eval:2:11]
 2 │ \"H́\" |= <[stres]>
   ·          ─────
   ╰────
  help: did you mean `stress`?
";
    assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (2, "", expected));
}

#[test]
fn each_slip_gets_what_to_type_instead() {
    let cases: &[(&str, &[&str])] = &[
        ("<ab>", &["<a b>"]),
        ("<#>", &["<# #>"]),
        ("<a # b>", &["boundary"]),
        ("<a ->", &["space"]),
        ("rule r = a -> b / c_c", &["with spaces"]),
        ("<a b", &["`>`"]),
        ("<a ... b>", &["two dots"]),
        ("<a> && <b>", &["`and`"]),
        ("<a> <b>", &["`and`"]),
        ("“ab” |= <a>", &["straight double quotes"]),
        ("\"ab |= <a>", &["close it"]),
        ("# a comment", &["`//`"]),
        ("x = <a>", &["let NAME"]),
        ("fromula f = <a>", &["`formula`"]),
        ("formula f <a>", &["`=`"]),
        ("learn g = cnpl(k = 2)", &["`from`"]),
        ("check <a> {\"a\"}", &["`against`"]),
        ("{\"a\" \"b\"}", &["commas"]),
        ("1 <= 2 <= 3", &["do not chain"]),
        ("not <a> |= <b>", &["not (<a> |= <b>)", "(not <a>) |= <b>"]),
        ("<a> and <b> on {a b}", &["(<a> and <b>) on {a b}", "<a> and (<b> on {a b})"]),
        ("<a> on {a} or <b>", &["(<a> or <b>) on {a}", "(<a> on {a}) or <b>"]),
        ("class a = {b c}", &["`a` is a symbol"]),
        ("a |= <a>", &["`\"a\"`"]),
        ("sise({})", &["`size`"]),
        ("generate(true)", &["needs `upto`"]),
        ("generate(true, uptoo = 2)", &["`upto`"]),
        ("take({\"a\"}, 1.5)", &["whole number"]),
        ("let size = 1; size({})", &["hides the built-in"]),
        ("{\"a\", <a>}", &["one kind"]),
        ("check <a> against {}", &["no data"]),
        ("assert <a>", &["`true` or `false`"]),
        ("counterexample(<a>, <a>)", &["no counterexample"]),
        ("required(<a> or <b>)", &["not CNPL"]),
        ("alphabet x = {a a}", &["twice"]),
        ("structure { a(x), not b(x) }", &["`not` belongs in a formula"]),
        ("structure { a(x) and b(y) }", &["`and` belongs in a formula"]),
        ("structure { a(x), or, b(x) }", &["`or` belongs in a formula"]),
        ("structure { a(x), ¬ b(x) }", &["`¬` belongs in a formula"]),
        ("structure { a(x); ¬y }", &["`¬y` belongs in a formula"]),
        ("structure { exists x, a(x) }", &["`exists` belongs in a formula"]),
        ("structure { successor(not x) }", &["`not` belongs in a formula"]),
        ("structure { a(x), ¬b(x) }", &["`¬b`"]),
        ("structure { a(x), !b(x) }", &["not a relation"]),
        ("structure { a(x) b(y) }", &["line break", "`a(x), b(y)`"]),
        ("structure { a(x), - b(x) }", &["line break"]),
        ("structure { a(x), b(y), x = y }", &["line break"]),
        ("structure t = { a x }", &["line break"]),
        ("use nothing", &["no alphabet `nothing`"]),
        ("signature t = { r/2 }; formula f = structure over t { r(x, y) }; f == f", &["own structures"]),
        ("signature t = { r/2 }; structure over t { r(x, y) } and <a>", &["own structures"]),
    ];
    for (line, texts) in cases {
        expect_error(&format!("alphabet abc = {{a b c}}\n{line}\n"), &[texts, &[":2:"][..]].concat());
    }
}

#[test]
fn a_very_long_line_is_clipped() {
    let ran = cnpl_in(project(), &[], format!("use letters; {} and <0>", vec!["<a>"; 30_000].join(" and ")));
    assert!(ran.status == 2 && ran.err.len() < 1500 && ran.err.contains("<0>"), "{ran:?}");
}
