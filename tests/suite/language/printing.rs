use crate::command::output_of;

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
    ];
    for expression in expressions {
        let printed = output_of(&format!("{TABLE}{expression}"));
        let again = output_of(&format!(
            "{TABLE}let first = {expression}\nlet second = {printed}\nassert first == second\nsecond"
        ));
        assert_eq!(again, printed, "{expression}");
    }
}

#[test]
fn a_word_has_spaces_only_where_it_would_be_cut_otherwise() {
    assert_eq!(output_of("alphabet s = {a b ab}; generate(<# a [] #>, upto = 2)"), "{\"aa\", \"a b\", \"aab\"}\n");
}
