//! The built-ins as users call them.

use crate::command::{cnpl_in, expect_error, output_of, project};

#[test]
fn the_empty_language_has_an_answer_everywhere() {
    let empty = "use stress; formula f = <L> and not <L>;";
    assert_eq!(output_of(&format!("{empty} states(f); count(f, length = 3); simplify(f)")), "0\n0\nfalse\n");
    assert!(!output_of(&format!("{empty} classify(f)")).contains(" no "));
    expect_error(&format!("{empty} sample(f, 3)"), &["no word of 8 symbols", "no shorter word"]);
}

#[test]
fn wrong_questions_say_what_to_ask() {
    expect_error("use stress; belongs(<L>, \"LTTT\")", &["there is no class \"LTTT\"", "did you mean \"LTT\"?"]);
    expect_error("use stress; belongs(<L>, \"finite\", k = 2)", &["the class finite has no k"]);
    expect_error("use stress; sample(<L L L>, 1, length = 2)", &["`length = 3`"]);
    expect_error("use stress; states(<L>, \"heavy\")", &["write `states(f)`"]);
    expect_error("signature s = { r/1 }; use stress; states(structure over s { r(x) })", &["has no automaton"]);
}

#[test]
fn an_astronomical_automaton_is_refused_or_not_needed() {
    let symbols: Vec<String> = (0..39).map(|number| format!("s{number}")).collect();
    let bans: Vec<String> = symbols.iter().map(|symbol| format!("not <{symbol} .. {symbol}>")).collect();
    let script = format!("alphabet s = {{{}}}; formula f = {};", symbols.join(" "), bans.join(" and "));
    expect_error(&format!("{script} states(f)"), &["the automaton needs more than the limit"]);
    output_of(&format!(
        "{script} assert count(f, length = 2) == 1482; check f against sample(f, 5, length = 2); assert belongs(f, \"PT\")"
    ));
}

#[test]
fn a_threshold_can_need_a_wider_window_than_its_factor() {
    // "abababbaba" and "ababbababa" have the same 5-factors, but only the second has room for two matches.
    output_of(
        "alphabet ab = {a b}; formula f = <a b a b .. a b a b>
         assert \"ababbababa\" |= f; assert \"abababbaba\" |/= f
         assert belongs(f, \"LTT\", k = 6); assert not belongs(f, \"LTT\", k = 5)",
    );
}

#[test]
fn simplifying_keeps_names_and_the_earlier_twin() {
    let script = "use letters; formula inner = not <a b> and not <a b c>
        formula f = simplify(inner and (<x> or <x y>) and not <a b>); f; \"ab\" |= f";
    let printed = output_of(script);
    assert!(printed.contains("not <a b> and <x>") && printed.contains("inner"), "{printed}");
}

#[test]
fn a_limit_leaves_only_its_own_class_undecided() {
    let script = "use letters; classify(<a> iff (<b> iff (<c> iff (<d> iff (<e> iff (<f> iff (<g> iff <h>)))))))";
    let printed = cnpl_in(project(), &["eval", "--limit", "0.0002", script], "").out;
    let has_row = |start: [&str; 2]| printed.lines().any(|line| line.split_whitespace().take(2).eq(start));
    assert!(has_row(["LT", "undecided"]) && has_row(["PT", "yes"]), "{printed}");
}

#[test]
fn one_long_word_gets_its_formula() {
    let printed = output_of("use letters; classify(<# a b c d e f g h i j k l m n o p q r s t u v w x #>)");
    assert!(!printed.contains("undecided") && printed.contains("CNPL  yes  k = 2:"), "{printed}");
}

#[test]
fn the_logics_are_classes_too() {
    output_of(
        "alphabet abc = {a b c}
         assert belongs(not <a .. b>, \"CNL\") and not belongs(<a>, \"CNL\") and belongs(<a>, \"cnpl\", k = 1)
         assert not belongs(<a a> or <b c>, \"CNPL\")
         assert belongs(<a b c a b c>, \"CNPL\") and not belongs(<a b c a b c>, \"CNPL\", k = 5)
         assert belongs(star(\"aa\"), \"regular\") and not belongs(star(\"aa\"), \"noncounting\")",
    );
}

#[test]
fn a_class_of_the_other_kind_is_named_as_such() {
    let script = "alphabet ab = {a b}; rule r = a -> b / _ #;";
    expect_error(&format!("{script} belongs(r, \"SL\")"), &["\"SL\" is a class of languages", "the classes are ISL"]);
    expect_error(&format!("{script} belongs(<a>, \"ISL\")"), &["\"ISL\" is a class of functions"]);
    expect_error(&format!("{script} belongs(r, \"left-subsequential\", k = 2)"), &["has no k"]);
}

#[test]
fn sosfia_says_which_direction_can_have_a_skeleton() {
    let learning = |rule: &str| {
        format!(
            "alphabet s = {{a d}}; rule r = {rule}; learn f = sosfia(skeleton = r) from r(generate(true, upto = 3))"
        )
    };
    let regressive = "a -> d / _ d leftward";
    expect_error(&learning(regressive), &["no skeleton that reads from the left can exist", "`direction = leftward`"]);
    let both = format!("({regressive}) then (a -> d / d _ rightward)");
    expect_error(&learning(&both), &["no skeleton of either direction can exist"]);
}
