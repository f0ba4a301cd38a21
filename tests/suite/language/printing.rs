//! Whatever is printed, or saved as a script, reads back equal.

use crate::command::{cnpl_in, folder_with, output_of};

const TABLE: &str = "features odd = {
  `a:`: +long vowel +`delayed release`
  `\"`: -long vowel αx
  `\\`: -long +`0th`
  `x-`: +long -long
  then: vowel
  `<``>`:
  ab: +long; a: -long; b: +long
}
class V = [vowel]
signature tree = { parent/2, `a/b`/1 }
";

#[test]
fn every_value_prints_as_source_that_reads_back_equal() {
    let expressions = [
        "odd",
        "alphabet {`,` `a:` b}",
        "V",
        "[+`delayed release`]",
        "<# `a:` .. [αx] [+`0th`] .. V !V {`\"` `\\`} `<``>` `x-`>",
        "<⋊> and <⋉> or <# #>",
        "(<a> or <b>) and not (<a b> on {a b}) and ((not <then>) on V)",
        "((<a> implies <b>) implies <ab>) iff (<a> iff <b>)",
        "not (<a> and <b>) on !a",
        "structure { a(x), vowel(`y z`), +`delayed release`(`y z`), ⋊(s), precedence(s, x), spare }",
        "structure over tree { parent(1, 2), `a/b`(2), 3 }",
        "structure { a(x); b(y) // and\n successor(x y), successor(and, x), `not`, `¬` }",
        "model(\"a b ab\")",
        "signature { precedence, boundaries, long, vowel } on V",
        "{\"a b\", \"ab\", *\"\\\" \\\\\", \"\"}",
        "generate(<V>, upto = 2)",
        "{\"a b\" -> \"a:\"}",
        "{<a .. V>, <[+long]>}",
        "forbidden(not <a b> on {a b})",
        "a -> b / `then` _ V # then `x-` -> ∅",
        "0.25 - 1",
        "\"a \\\" b\"",
        "(a -> b)(\"a a:\")",
        "true",
        "{}",
        "{1, 2.5}",
        "tree",
        "[+long] -> [-long] / _ [αlong] leftward",
    ];
    for expression in expressions {
        let printed = output_of(&format!("{TABLE}{expression}"));
        let again = output_of(&format!(
            "{TABLE}let first = {expression}\nlet second = {printed}\nassert first == second\nsecond"
        ));
        assert_eq!(again, printed, "{expression}");
        expect_saved_equal(TABLE, expression);
    }
}

/// The file is imported under an unrelated alphabet, and its name is one of the symbols.
fn expect_saved_equal(declarations: &str, expression: &str) {
    let folder = folder_with(&[]);
    let first = format!("{declarations}\nlet first = {expression}");
    let saving = format!("{declarations}\nlet b = {expression}\nsave(b, \"b.cnpl\")");
    let reading = format!("use dna; import \"b.cnpl\"; let second = b\n{first}\nassert first == second");
    for script in [saving, reading] {
        let ran = cnpl_in(folder.path(), &[], &script);
        assert_eq!(ran.status, 0, "{expression}\n{ran:?}");
    }
}

/// Three tables of the same symbols. `x` means something else in the first two, and the last has no features.
const TABLES: &str = "
features two = { a: +x +z; b: +x -z; c: -x +z; d: -x -z }
rule change2 = [+x] -> [-x] / _ #
rule agree2 = [] -> [αz] / [αz] _
rule delete2 = [+z] -> ∅ / _ [+x] on [+z]
let pattern2 = <[+x] [-z]>
let shape2 = structure { +x(p), +x(q) }
class Class2 = [+x]
alphabet bare = {d c b a}
rule swap3 = a -> d / # _
let pattern3 = <a .. {b c}>
features one = { a: +x +y; b: -x +y; c: +x -y; d: -x -y }
rule change1 = [+y] -> [-y] / # _
let pattern1 = <[+x] [-y]>
let shape1 = structure { +x(p), +x(q) }
";

#[test]
fn values_from_several_tables_read_back_equal() {
    for expression in [
        "change1 then change2",
        "change2 then change1 then agree2 then swap3 then change1",
        "swap3 then change1 then change2",
        "change1 then delete2",
        "Class2 -> [-y] / _ Class2 on Class2",
        "pattern1 and not pattern2 or pattern3",
        "pattern3 implies (pattern1 on Class2)",
        "shape1 and not shape2",
        "pattern3 and (shape2 on {a b c}) and not shape1",
        "{pattern1, *pattern2, pattern3, pattern2 on {a b}}",
        "{shape2, shape1}",
        "forbidden(not pattern2 and not shape1 and not shape2)",
        "change1({\"ab\"}) + change2({\"ca\"})",
        "[+y] - Class2",
        "<Class2 [+x]>",
        "signature { successor, x } on Class2",
    ] {
        expect_saved_equal(TABLES, expression);
        let printed = output_of(&format!("{TABLES}{expression}"));
        // The value is the last statement. It is read under its first table, unless it brings its tables along.
        let (preamble, last) = printed.rsplit_once("\n\n").unwrap_or(("", &printed));
        let table = if expression.starts_with("pattern3") { "bare" } else { "one" };
        output_of(&format!(
            "{TABLES}let first = {expression}\nuse {table}\n{preamble}\nlet second = {last}\nassert first == second"
        ));
    }
}

#[test]
fn a_word_has_spaces_only_where_it_would_be_cut_otherwise() {
    assert_eq!(output_of("alphabet s = {a b ab}; generate(<# a [] #>, upto = 2)"), "{\"aa\", \"a b\", \"aab\"}\n");
}

/// Learners cannot be compared, so their sources are.
#[test]
fn learners_read_back_as_the_same_call() {
    for call in [
        "cnpl(signature { precedence, y } on Class2, k = 3, bundle = 1, tolerance = 2)",
        "cnf(signature { parent/2 }, k = 2, m = 2)",
        "sosfia(k = 2, by = symbols, direction = leftward)",
        "constraints()",
        "rules()",
    ] {
        let printed = output_of(&format!("{TABLES}{call}"));
        assert_eq!(output_of(&format!("{TABLES}{printed}")), printed);
        let folder = folder_with(&[]);
        assert_eq!(cnpl_in(folder.path(), &[], format!("{TABLES}save({call}, \"l.cnpl\")")).status, 0);
        assert_eq!(cnpl_in(folder.path(), &[], "import \"l.cnpl\"; l").out, printed);
    }
}

#[test]
fn a_reader_of_one_table_is_never_given_two() {
    let folder = folder_with(&[]);
    for (script, advice) in [
        (r#"save({shape1, shape2}, "s.json")"#, "as .cnpl"),
        (r#"save({shape1, shape2}, "s.cnpl"); structures("s.cnpl")"#, "`import`"),
    ] {
        let ran = cnpl_in(folder.path(), &[], format!("{TABLES}{script}"));
        assert!(ran.status == 2 && ran.err.contains(advice), "{ran:?}");
    }
}
