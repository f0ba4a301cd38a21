//! Sentences about words: both engines, the reasons and the printed source, against the definition.

use super::random::{Dice, Model, Values};
use super::{after, formula_in};
use crate::command::output_of;
use cnpl::alphabet::{Alphabet, Symbol};
use cnpl::formula::Subject;
use cnpl::value::source;
use cnpl::{ErrorKind, Watch};

pub const ABC: &str = "alphabet abc = {a b c}\n";
pub const RELATIONS: &[(&str, usize)] = &[("a", 1), ("b", 1), ("{b c}", 1), ("successor", 2), ("precedence", 2)];

fn with_model<T>(alphabet: &Alphabet, word: &[Symbol], job: impl FnOnce(&Model<'_>) -> T) -> T {
    let has = |name: &str, at: &[usize]| match name {
        "successor" => at[0] + 1 == at[1],
        "precedence" => at[0] < at[1],
        _ => name.contains(alphabet.spelling(word[at[0]])),
    };
    job(&Model { size: word.len(), has: &has })
}

fn random_word(dice: &mut Dice, alphabet: &Alphabet, length: usize) -> Vec<Symbol> {
    (0..length).map(|_| alphabet.symbols()[dice.below(alphabet.len())]).collect()
}

#[test]
fn the_automaton_the_direct_check_and_the_reason_agree_with_the_definition() {
    let watch = Watch::default();
    let mut dice = Dice::new(1, RELATIONS);
    let mut larger_automata = 0;
    for _ in 0..600 {
        let logic = dice.sentence();
        let script = ABC.to_owned() + &logic.script();
        let formula = formula_in(&after(&script));
        let sentence = formula.as_atom().unwrap().as_sentence().unwrap();
        let alphabet = formula.domain().alphabet().unwrap();
        let automaton = sentence.automaton(alphabet, &watch).unwrap();
        assert_eq!(automaton.table(), (*automaton).clone().minimized(&watch).unwrap().table(), "{script}");
        larger_automata += usize::from(automaton.state_count() > 2);
        for length in [0, 1, 1, 2, 2, 3, 3, 4, 4] {
            let word = random_word(&mut dice, alphabet, length);
            let subject = Subject::Word(alphabet, &word);
            let case = format!("{script}{}", alphabet.spell(&word));
            let holds = with_model(alphabet, &word, |model| logic.holds(model, Values::default()));
            assert_eq!(automaton.accepts(&word), holds, "{case}");
            assert_eq!(sentence.holds_directly(subject, &watch).unwrap(), holds, "{case}");
            let witnesses = sentence.witnesses(subject, &watch).unwrap();
            assert!(with_model(alphabet, &word, |model| logic.is_shown_by(&witnesses, model)), "{case}");
        }
    }
    assert!(larger_automata > 100, "{larger_automata}");
}

#[test]
fn a_sentence_reads_back_as_the_same_language() {
    let watch = Watch::default();
    let mut dice = Dice::new(2, RELATIONS);
    for _ in 0..300 {
        let session = after(&(ABC.to_owned() + &dice.sentence().script()));
        let printed = source::script("f", &session.lookup("f").unwrap());
        let [first, again] = [session, after(&printed)].map(|session| {
            let formula = formula_in(&session);
            formula.minimal_automaton(formula.domain().alphabet().unwrap(), &watch).unwrap()
        });
        assert_eq!((first.columns(), first.table()), (again.columns(), again.table()), "{printed}");
    }
}

fn nth_from_the_end(n: usize) -> String {
    let steps: String = (1..n).map(|at| format!(" and x{at} ◁ x{}", at + 1)).collect();
    let variables: Vec<String> = (1..=n).map(|at| format!("x{at}")).collect();
    format!("{ABC}formula f = exists {}: a(x1){steps} and not exists y: x{n} < y", variables.join(", "))
}

#[test]
fn a_long_chain_of_variables_needs_no_letter_for_each_choice_of_marks() {
    let formula = formula_in(&after(&nth_from_the_end(12)));
    let automaton = formula.minimal_automaton(formula.domain().alphabet().unwrap(), &Watch::default().scaled(1e-3));
    assert_eq!(automaton.unwrap().state_count(), 1 << 12);
}

#[test]
fn an_order_on_every_pair_costs_no_more_than_its_chain() {
    let variables: Vec<String> = (0..30).map(|at| format!("x{at}")).collect();
    let pairs = (0..30).flat_map(|later| (0..later).map(move |at| format!("x{at} < x{later} and x{later} != x{at}")));
    let script = format!("{ABC}formula f = exists {}: {}", variables.join(", "), Vec::from_iter(pairs).join(" and "));
    let formula = formula_in(&after(&script));
    let automaton = formula.minimal_automaton(formula.domain().alphabet().unwrap(), &Watch::default().scaled(1e-3));
    assert_eq!(automaton.unwrap().state_count(), 31);
    output_of(&format!("{ABC}assert (exists x, y: x < y and y < x and x < y and y < x and x != y) == false"));
}

#[test]
fn a_sentence_whose_automaton_is_refused_still_judges_a_word() {
    let watch = Watch::default().scaled(1e-3);
    let formula = formula_in(&after(&nth_from_the_end(40)));
    let alphabet = formula.domain().alphabet().unwrap();
    assert_eq!(formula.minimal_automaton(alphabet, &watch).unwrap_err().kind(), ErrorKind::Limit);
    for (text, holds) in [(format!("ba{}", "b".repeat(39)), true), (format!("ab{}", "a".repeat(39)), false)] {
        let word = alphabet.word(&text, &watch).unwrap();
        assert_eq!(Subject::Word(alphabet, &word).satisfies(&formula, &watch).unwrap(), holds);
    }
}

#[test]
fn the_automaton_finds_the_elements_in_a_word_too_long_for_the_direct_check() {
    let watch = Watch::default().scaled(0.01);
    let formula = formula_in(&after(&format!("{ABC}formula f = forall x, y: a(x) and x < y implies not c(y)")));
    let alphabet = formula.domain().alphabet().unwrap();
    let word = alphabet.word(&format!("c{}a{}cc", "b".repeat(30_000), "b".repeat(30_000)), &watch).unwrap();
    let judgement = Subject::Word(alphabet, &word).judge(&formula, &watch).unwrap();
    let found: Vec<_> = judgement.facts[0].witnesses.iter().map(|witness| witness.elements.clone()).collect();
    assert!(!judgement.holds);
    assert_eq!(found, [[30_001], [60_002]]);
}
