//! Sentences as users type them: reach, reasons, printing and errors.

use super::words::ABC;
use crate::command::{cnpl_in, expect_error, folder_with, output_of};
use cnpl::assist::complete;
use cnpl::interpreter::Session;
use cnpl::syntax::Source;
use cnpl::syntax::tokens::Lexer;
use std::path::Path;

fn printed(script: &str) -> String {
    output_of(&format!("{ABC}{script}"))
}

#[test]
fn a_quantifier_reaches_as_far_as_it_can() {
    printed(
        "assert (exists x: a(x) and b(x)) == false\n\
         assert (exists x (a(x)) and exists x (b(x))) == (<a> and <b>)\n\
         assert exists x: a(x) == <a>\n\
         assert count(exists x, y: x = y and a(x), length = 2) == 5\n\
         assert (∀x∃y (x < y ∨ c(x))) == (<c #> or <# #>)\n\
         assert (exists x:\n  a(x)\n  and not exists y: x < y) == <a #>\n\
         assert (exists X, x: x ∈ X and x ∉ X) == false",
    );
}

#[test]
fn the_new_keywords_are_still_names() {
    let script = "let exists = 1; let in = 2; formula forall = <a>; let all = forall and forall on {a}";
    printed(&script.replace("forall on {a}", "(forall on {a})"));
    printed("formula exists = <a>; check exists against {\"a\"}; assert (exists in: a(in)) == exists");
}

#[test]
fn any_slot_or_label_applies_to_a_variable() {
    output_of(
        "features s = { m: +nasal +voice; b: -nasal +voice; `p:`: -nasal -voice; 1: +nasal -voice }\n\
         class V = {m b}\n\
         assert (exists x: +voice(x) and -nasal(x)) == <b>\n\
         assert (exists x: [+nasal -voice](x)) == (exists x: 1(x))\n\
         assert (exists x: nasal(x) and V(x)) == <m>\n\
         assert (exists x: `p:`(x)) == (exists x: !V(x) and {b `p:`}(x))",
    );
}

#[test]
fn a_sentence_mixes_with_patterns_tiers_and_calls() {
    printed(
        "formula g = <b c>\n\
         assert (exists x: a(x) and reverse(g)) == (<a> and <c b>)\n\
         assert (forall x: a(x) implies g) == (<a> implies <b c>)\n\
         assert (exists x: c(x) and ((exists y, z: y ◁ z and a(y) and a(z)) on {a b})) == (<c> and (<a a> on {a b}))\n\
         assert fragment(<a> and exists x: b(x)) == \"FO\"\n\
         formula sets = exists X: true; assert fragment(exists x: a(x) and sets) == \"MSO\"",
    );
}

#[test]
fn a_predicate_of_order_alone_serves_every_alphabet() {
    output_of(
        "formula first(x) = not exists y: y < x\n\
         assert (exists x: x = x) != false\n\
         use letters; assert (exists x: first(x) and q(x)) == <# q>\n\
         use stress; assert (exists x: first(x) and heavy(x)) == <# [heavy]>",
    );
}

#[test]
fn reasons_name_the_elements() {
    for (claim, reason) in [
        ("\"cab\" |= exists x, y: x ◁ y and b(y)", "satisfies exists x, y: x ◁ y and b(y), with x = 2, y = 3"),
        ("\"aab\" |= forall x: a(x)", "breaks forall x: a(x), with x = 3"),
        ("\"bca\" |= (forall x: b(x)) on {a b}", ", with x = 3"),
        ("\"bab\" |= exists X: forall x: x in X iff b(x)", ", with X = {1, 3}"),
        ("\"ba\" |= not exists x: a(x)", "satisfies the banned exists x: a(x), with x = 2"),
        ("signature t = { kid/2 }; structure over t { kid(p, q) } |= forall x: exists y: kid(x, y)", ", with x = q"),
    ] {
        let said = printed(claim);
        assert!(said.contains(reason), "{said}");
    }
}

#[test]
fn predicates_are_written_out_without_capturing_a_variable() {
    let script = "formula last(x) = not exists y: x < y; formula f = forall y: last(y) implies a(y)";
    let with_names = "formula last(x) = not exists y: x < y\nforall y: last(y) implies a(y)\n";
    assert_eq!(printed(&format!("{script}; last; f")), with_names);
    // Once the name means something else, it cannot be used.
    assert_eq!(printed(&format!("{script}; let last = 1; f")), "forall y: not (exists y2: y < y2) implies a(y)\n");
}

#[test]
fn check_judges_words_by_a_sentence_that_has_no_automaton() {
    let steps: String = (1..40).map(|at| format!("exists x{}: x{at} ◁ x{} and ", at + 1, at + 1)).collect();
    let sentence = format!("exists x1: a(x1) and {steps}not exists y: x40 < y");
    printed(&format!("check {sentence} against {{\"{}\", *\"ab\"}}", "a".repeat(40)));
    expect_error(&format!("{ABC}states({sentence})"), &["limit", "`check`"]);
}

#[test]
fn latex_has_the_sentence_and_its_predicates() {
    let folder = folder_with(&[]);
    let script = "formula last(x) = not exists y: x < y; save(forall x1: last(x1) implies a(x1), \"f.tex\")\n\
        save(last, \"p.tex\")";
    assert_eq!(cnpl_in(folder.path(), &[], format!("{ABC}{script}")).status, 0);
    let latex = std::fs::read_to_string(folder.path().join("f.tex")).unwrap();
    assert!(latex.contains(r"\forall x_{\text{1}}\, \bigl(\text{last}(x_{\text{1}}) \rightarrow \text{a}("), "{latex}");
    assert!(std::fs::read_to_string(folder.path().join("p.tex")).unwrap().contains(r"\text{last}(x) \stackrel"));
    assert!(latex.contains(r"{=} \neg \exists y\, \bigl({x < y}\bigr)"), "{latex}");
}

#[test]
fn errors_point_at_the_place() {
    let preamble = format!("{ABC}signature t = {{ kid/2 }}; formula has(X, x) = x in X\n");
    for (line, place, message) in [
        ("exists x: a(x) and b(other)", "other", "has no quantifier"),
        ("formula f = a(free)", "free", "has no quantifier"),
        ("formula p(x) = x < free", "free", "has no quantifier"),
        ("exists x (a(x)) and b(x)", "x", "has no quantifier"),
        ("exists x: (a(x) on {a b})", "x", "has no quantifier"),
        ("exists X: a(X)", "X", "is a set"),
        ("exists X, y: y < X", "X", "is a set"),
        ("exists x, y: x in y", "y", "is an element"),
        ("exists x, y: has(y, x)", "y", "is an element"),
        ("exists x: has(x)", "has", "takes 2 variables, not 1"),
        ("exists x: kid(x)", "kid", "takes 2 variables, not 1"),
        ("exists x: a(x, x)", "a", "takes 1 variable, not 2"),
        ("exists x: successor(x)", "successor", "takes 2 variables, not 1"),
        ("exists x: kids(x, x)", "kids", "is no symbol"),
        ("exists x: a(x) and kid(x, x)", "kid(x, x)", "about words"),
        ("exists x: a()", "a()", "one or more variables"),
        ("exists X, x: X(x)", "X", "is a set"),
        ("let data = {\"a\"}; a(data)", "a", "there is no name"),
        ("exists x, x: a(x)", "x", "listed twice"),
        ("exists x, y: x <= y", "x", "is a variable"),
    ] {
        let source = Source::new("test", format!("{preamble}{line}"));
        let error = Session::default().run(&source, Path::new(""), &mut |_, _| Ok(())).unwrap_err();
        let at = &error.places()[0];
        assert!(error.message().contains(message), "{line}: {error}");
        assert_eq!(&at.text[at.bytes.clone()], place, "{line}");
    }
}

#[test]
fn completion_offers_quantifiers_and_inside_a_sentence_relations() {
    let session = super::after("use stress; signature t = { parent/2 }");
    let offered = |text: &str| -> Vec<String> {
        complete(Lexer::default(), text, &session).candidates.into_iter().map(|each| each.text).collect()
    };
    assert_eq!(offered("formula f = foral"), ["forall"]);
    assert_eq!(offered("forall x: hea"), ["heavy"]);
    assert_eq!(offered("formula p(x, y) = x < y and paren"), ["parent"]);
    assert!(offered("formula f = hea").is_empty());
}

#[test]
fn the_formatter_spaces_a_sentence() {
    let typed = "formula p (x,Y)=∃ y : x<y and +voice (y)and x!=y or y in Y\nexists x(p(x))\n";
    let tidy = "formula p(x, Y) = ∃y: x < y and +voice(y) and x != y or y in Y\nexists x (p(x))\n";
    assert_eq!(cnpl::syntax::format(&Source::new("test", typed.to_owned())).unwrap(), tidy);
}

#[test]
fn whatever_can_count_is_written_in_mso() {
    for even in ["star(\"aa\")", "<# (a a)* #>", "reverse(exists X: <# (a a)* #>)", "(b -> ∅)(star(\"aba\"))"] {
        for formula in [format!("not {even} on {{a b}}"), format!("forall x: a(x) and {even}")] {
            printed(&format!("let f = {formula}; assert not belongs(f, \"SF\"); assert fragment(f) == \"MSO\""));
        }
    }
    printed("assert fragment(exists x: a(x) and <b c* b>) == \"FO\"");
}

#[test]
fn a_sentence_with_a_call_inside_is_saved_as_source() {
    let folder = folder_with(&[]);
    let script = "formula p(x) = a(x) and star(\"ab\"); formula f = exists x: p(x); let old = f\n\
                  save(f, \"f.cnpl\"); save(p, \"p.cnpl\"); let f = 0; let p = 0\n\
                  import \"f.cnpl\"; import \"p.cnpl\"; assert f == old; assert (exists x: p(x)) == old";
    let ran = cnpl_in(folder.path(), &[], format!("{ABC}{script}"));
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

#[test]
fn the_habits_of_logic_books_get_what_to_type() {
    for (script, help) in [
        ("exists X, x: X(x)", "`x in X`"),
        ("exists X, Y: X = Y", "`forall x: x in X iff x in Y`"),
        ("exists x, y, z: x < y < z", "`x < y and y < z`"),
    ] {
        expect_error(&format!("{ABC}{script}"), &[help]);
    }
}
