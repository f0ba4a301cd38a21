//! Sentences about structures, against the definition, and the sentence of a structure.

use super::random::{Dice, Model, Values};
use super::words::ABC;
use super::{after, formula_in};
use crate::command::output_of;
use cnpl::Watch;
use cnpl::formula::sentence::{Claim, Sentence};
use cnpl::formula::{Atom, Formula, Subject, difference_witness};
use cnpl::interpreter::Session;
use cnpl::structure::{Element, Structure, Tuple, Tuples};
use cnpl::value::source;
use std::sync::Arc;

const SIGNATURE: &str = "signature s = { red/1, edge/2, precedence/2, between/3 }\nstructure one over s = { e }\n";
const RELATIONS: &[(&str, usize)] = &[("red", 1), ("edge", 2), ("edge", 2), ("precedence", 2), ("between", 3)];

/// A structure over the signature of the session's structure `one`.
fn structure(session: &Session, size: usize, facts: impl IntoIterator<Item = (&'static str, Vec<usize>)>) -> Structure {
    let one = session.lookup("one").unwrap().as_structure().unwrap();
    let signature = one.own_signature().unwrap();
    let mut tuples = Tuples::default();
    for (name, elements) in facts {
        tuples.push(signature.number(name).unwrap(), elements.into_iter().map(|element| Element(element as u32)));
    }
    Structure::over_own(signature, size, tuples)
}

fn random_structure(dice: &mut Dice, session: &Session, size: usize) -> Structure {
    let count = dice.below(size * size * 2 + 1);
    let fact = |_| {
        let (name, arity) = RELATIONS[dice.below(RELATIONS.len())];
        (name, (0..arity).map(|_| dice.below(size)).collect())
    };
    structure(session, size, (0..count).map(fact))
}

#[test]
fn the_direct_check_and_the_reason_agree_with_the_definition() {
    let watch = Watch::default();
    let mut dice = Dice::new(3, RELATIONS);
    for _ in 0..800 {
        let logic = dice.sentence();
        let script = SIGNATURE.to_owned() + &logic.script();
        let session = after(&script);
        let printed = formula_in(&after(&source::script("f", &session.lookup("f").unwrap())));
        let formula = formula_in(&session);
        let sentence = formula.as_atom().unwrap().as_sentence().unwrap();
        for size in [0, 1, 2, 3, 3, 4] {
            let whole = random_structure(&mut dice, &session, size);
            let has = |name: &str, elements: &[usize]| {
                let elements: Vec<Element> = elements.iter().map(|&element| Element(element as u32)).collect();
                let relation = whole.own_signature().unwrap().number(name).unwrap();
                whole.tuples().iter().any(|tuple| tuple == Tuple { relation, elements: &elements })
            };
            let model = Model { size, has: &has };
            let subject = Subject::Structure(&whole);
            let case = format!("{script}{}", source::structure(&whole));
            let holds = logic.holds(&model, Values::default());
            assert_eq!(subject.satisfies(&formula, &watch).unwrap(), holds, "{case}");
            assert_eq!(subject.satisfies(&printed, &watch).unwrap(), holds, "{case}");
            assert!(logic.is_shown_by(&sentence.witnesses(subject, &watch).unwrap(), &model), "{case}");
        }
    }
}

#[test]
fn a_large_tree_is_checked_in_steps_that_grow_with_its_size() {
    const SIZE: usize = 10_000;
    // This is a tenth of a step for each pair of elements.
    let watch = Watch::default().scaled(0.01);
    let predicates = "formula near(x, y) = edge(x, y) or edge(y, x)\n\
        formula sisters(x, y) = x != y and exists p: edge(p, x) and edge(p, y)\n\
        formula closed(X) = forall u, v: u in X and edge(u, v) implies v in X\n";
    for (sentence, holds) in [
        ("forall x, y, z: edge(x, z) and edge(y, z) implies x = y", true),
        ("exists x, y, z: near(x, y) and near(y, z) and near(z, x)", false),
        ("forall x, y, z: sisters(x, y) and sisters(y, z) implies x = z", true),
        ("forall x, y: near(x, y) iff near(y, x)", true),
        ("exists x, y, z: not red(x) and not red(y) and edge(z, z)", false),
        ("exists X: forall x, y: edge(x, y) implies (x in X iff not y in X)", true),
        ("forall X: closed(X) and (forall r: red(r) implies r in X) implies forall x: x in X", true),
    ] {
        let session = after(&format!("{SIGNATURE}{predicates}formula f = {sentence}"));
        let edges = (1..SIZE).map(|child| ("edge", vec![(child - 1) / 2, child]));
        let tree = structure(&session, SIZE, edges.chain([("red", vec![0])]));
        let judgement = Subject::Structure(&tree).judge(&formula_in(&session), &watch);
        assert_eq!(judgement.unwrap_or_else(|error| panic!("{sentence}: {error}")).holds, holds, "{sentence}");
    }
}

/// The structure's sentence, printed and read again after `preamble`.
fn typed_back(preamble: &str, part: &Structure) -> Formula {
    let (claim, _) = Claim::of_structure(part, 100).unwrap();
    let sentence: Formula = Atom::Sentence(Arc::new(Sentence::new(claim, None).unwrap())).into();
    formula_in(&after(&format!("{preamble}formula f = {}", source::formula(&sentence))))
}

#[test]
fn the_sentence_of_an_own_structure_says_that_it_is_a_sub_structure() {
    let watch = Watch::default();
    let session = after(SIGNATURE);
    let mut dice = Dice::new(4, RELATIONS);
    for round in 0..300 {
        let part = random_structure(&mut dice, &session, round % 3);
        let whole = random_structure(&mut dice, &session, 1 + round % 4);
        let holds = Subject::Structure(&whole).satisfies(&typed_back(SIGNATURE, &part), &watch).unwrap();
        assert_eq!(holds, part.embedding(&whole, &watch).unwrap().is_some(), "{}", source::structure(&part));
    }
}

#[test]
fn the_sentence_of_a_word_structure_has_the_same_words() {
    let watch = Watch::default();
    let mut dice = Dice::new(5, RELATIONS);
    let elements = ["p", "q", "r", "start", "end"];
    for _ in 0..300 {
        let mut entries = vec!["⋊(start), ⋉(end), a(p)".to_owned()];
        for _ in 0..dice.below(4) {
            let link = ["successor", "precedence"][dice.below(2)];
            entries.push(format!("{link}({}, {})", elements[dice.below(5)], elements[dice.below(5)]));
        }
        let written =
            format!("structure s = {{ {} }}", entries.join(", ")).replace(", a(p)", ["", ", a(p)"][dice.below(2)]);
        let part = after(&format!("{ABC}{written}")).lookup("s").unwrap().as_structure().unwrap();
        let sentence = typed_back(ABC, &part);
        let witness = difference_witness(&sentence, &(*part).clone().into(), part.alphabet().unwrap(), &watch);
        assert_eq!(witness.unwrap(), None, "{written}");
    }
}

#[test]
fn a_name_that_is_both_a_label_and_a_relation_serves_words_and_structures() {
    output_of(
        "use stress; signature feet = { heavy/1, parent/2 }\n\
         formula f = exists x: heavy(x)\n\
         assert \"LH\" |= f; assert f == <[heavy]>; assert structure over feet { heavy(s) } |= f\n\
         assert structure over feet { parent(s, t) } |/= f and not structure over feet { heavy(s), heavy(t) }",
    );
}

#[test]
fn a_model_has_only_its_own_tuples_and_its_boundaries_are_no_elements() {
    output_of(&format!(
        "{ABC}assert model(\"ab\") |= forall x: a(x) or b(x)\n\
         assert model(\"ab\") |= exists x, y: x ◁ y and b(y)\n\
         assert model(\"ab\") |/= exists x, y: x < y"
    ));
}
