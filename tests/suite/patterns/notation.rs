//! Patterns as users type them, and as they are shown.

use crate::command::{cnpl_in, expect_error, folder_with, output_of};
use cnpl::syntax::{Source, format};

const SOUNDS: &str = "features sounds = ipa(\"p t k b d ɡ s m n ŋ i u a aː -\")
class V = [+syllabic]
class C = [-syllabic]
pattern Rhyme = <V C*>
";

fn printed(script: &str) -> String {
    output_of(&format!("{SOUNDS}{script}")).trim_end().to_owned()
}

#[test]
fn each_form_means_what_the_manual_says() {
    printed(
        r#"
assert <V {C C, C #}> == (<V C C> or <V C #>)
assert <{t d} a> == <{t, d} a>
assert <# C0 V> == <# C₀ V>
assert <# C0 V> == <# [-syllabic]* V>
assert <[V +high]> == <{i u}>
assert <[V₁ +high] C V1> == (<i C i> or <u C u>)
assert <# (s t) a> == (<# s t a> or <# a>)
assert "ampa" |= <[+nasal αplace] [-sonorant αplace]>
assert "anpa" |/= <[+nasal αplace] [-sonorant αplace]>
pattern Twin = <C1 C1>
assert "attakka" |= <Twin V Twin>
assert "ttkk" |= <# Twin* #>
pattern Edge = <{C #}>
assert <Edge a Edge> == <{C #} a {C #}>
assert <Rhyme> == Rhyme
assert occurrences(<C* #>, {"a"}) == 1
assert occurrences(<# C*>, {"a"}) == 1
assert <{C V,}> == <C V>
assert fragment(not <C1 C1>) == "CNL"
assert fragment(<a (t) a>) == "2-CNF"
assert fragment(not <V C* V>) == "FO"
assert fragment(<# (a a)* #>) == "MSO"
assert forbidden(not <{p t}1 []1>) == {<p p>, <t t>}
assert occurrences(Rhyme, {"akta"}) == 4
assert not belongs(<# (a a)* #>, "star-free")
"#,
    );
}

#[test]
fn a_symbol_or_class_stays_whole_and_keywords_stay_names() {
    output_of(
        r#"use arpabet; assert "AA1 T" |= <AA1 T>; assert "AA1 AA1" |= <AA11 AA11>
use letters; class V = {a e}; class V0 = {i}; assert <V0> == <i>
let pattern = <a>; assert pattern == <a>
class optional = {t}; class except = {s}
assert (a -> e / except _ optional)("satsak") == "setsak"
assert (a -> e / _ except)("asak") == "esak"
features f = { a: +V; b: -V }; class V = {b}; assert <[V]> == <a>
alphabet tones = {a 1 *}; assert <(a)* 1 a₁ a₁> == <1 a a>
"#,
    );
}

#[test]
fn what_could_be_read_two_ways_shows_both() {
    let cases: &[(&str, &[&str])] = &[
        ("<V[+high]>", &["[V +high]", "V [+high]"]),
        ("a -> i / V1[+high] _", &["[V1 +high]", "V1 [+high]"]),
        ("alphabet t = {a 1}; <[]1>", &["[] 1", "[]₁"]),
        ("alphabet t = {0 1}; <10>", &["1 0", "1*"]),
        ("class X = {p t, k}", &["{p t k}", "<{p t, k}>"]),
        ("<a> on {p t, k}", &["{p t k}", "<{p t, k}>"]),
        ("<C1* a>", &["cannot be repeated"]),
        ("<(C1 a)* a>", &["cannot be repeated"]),
        ("<(C V)1>", &["one slot"]),
        ("<C * a>", &["touches"]),
        ("<(a|i)>", &["{a i}"]),
        ("<[place]>", &["[αplace]"]),
        ("<Ryme #>", &["`Rhyme`"]),
        ("<C+ a>", &["C C*"]),
        ("<a {C #} a>", &["boundary"]),
        ("<[-αplace]>", &["no opposite"]),
        ("<a> on [αvoice]", &["variable"]),
        ("pattern a = <V>", &["is a symbol"]),
        ("pattern P = not <V>", &["expected a pattern"]),
        ("{<C1 C1>}", &["plain chain"]),
        ("rule r = a -> i / C __ C", &["`/ C _ C`"]),
        ("rule r = a -> i / V_V", &["`/ V _ V`"]),
        ("derive(a -> i / _ C, \"at\")", &["`(a -> i / _ C)`"]),
        ("derive(ŋ p -> m, \"at\")", &["`(ŋ p -> m)`"]),
        ("rule r = t -> s / _ i // s _", &["`except s _`"]),
    ];
    for (script, texts) in cases {
        expect_error(&format!("{SOUNDS}{script}"), texts);
    }
    printed("rule r = t -> s / _ i // as in s _\nrule q = t -> s // the _ is left out");
}

#[test]
fn a_verdict_marks_the_stretch() {
    let expected = "false\n  has the banned <Rhyme #> at 2, 3, 4, 5\n    t a s k #\n      ^ ^ ^ ^";
    assert_eq!(printed("\"task\" |= not <Rhyme #>"), expected);
}

#[test]
fn names_print_until_they_are_redeclared() {
    let written = "not (<[V +high] (C) {C C, C #}> on !-) and <Rhyme [C αplace]₁ (V C)*> and not Rhyme";
    assert_eq!(printed(written).replace("\n ", ""), written);
    assert_eq!(printed("formula f = <V C*>; class V = {a}; f"), "<[+syllabic] C*>");
    assert_eq!(printed("formula f = <# Rhyme>; pattern Rhyme = <a>; f"), "<# V C*>");
}

#[test]
fn a_saved_pattern_leaves_the_names_of_its_importer_alone() {
    let folder = folder_with(&[]);
    let declared = format!("{SOUNDS}formula f = <[V αhigh] C* [V -αhigh] Rhyme #>");
    let saving = format!("{declared}\nsave(f, \"f.cnpl\"); save(f, \"f.tex\")");
    let reading =
        format!("{declared}\nlet first = f; class V = {{a}}; import \"f.cnpl\"; assert f == first; assert <V> == <a>");
    for script in [saving, reading] {
        let ran = cnpl_in(folder.path(), &[], &script);
        assert_eq!(ran.status, 0, "{ran:?}");
    }
    let latex = std::fs::read_to_string(folder.path().join("f.tex")).unwrap();
    assert!(latex.contains("{\\text{C}}^{*}") && latex.contains("\\text{Rhyme}"), "{latex}");
}

#[test]
fn indices_over_a_hundred_symbols_need_no_state_for_each_set_of_them() {
    let symbols: Vec<String> = (0..100).map(|number| format!("s{number}x")).collect();
    output_of(&format!(
        r#"alphabet big = {{{}}}
check not <[]1 .. []1> against {{"s1x s2x s3x", *"s1x s2x s1x"}}
check not <[]1 .. s0x* s5x []1> against {{"s1x s5x s3x", *"s1x s2x s5x s1x"}}
assert <[]1 []1> |= <[]1 .. []1>
assert <[]1 .. []1> == <[]2 []* []2>
assert (not <[]1 .. []1>) == (not <[]2 []* []2>)
assert count(not <[]1 []1>, length = 3) == 980100
"#,
        symbols.join(" ")
    ));
}

#[test]
fn the_formatter_keeps_suffixes_on_their_slots() {
    let untidy =
        "pattern  P=< ( s t )* [ V  +high ]1 { C C ,C # }0 >\nrule r=( C )V1->V1 / _ i ,i _  except s _  optional\n";
    let tidy = "pattern P = <(s t)* [V +high]1 {C C, C #}0>\nrule r = (C) V1 -> V1 / _ i, i _ except s _ optional\n";
    assert_eq!(format(&Source::new("test", untidy)).unwrap(), tidy);
    // A space would choose between the two readings.
    assert_eq!(format(&Source::new("test", "<V[+high]>")).unwrap(), "<V[+high]>\n");
}
