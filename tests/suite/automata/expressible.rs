//! Which signatures can state a language, against learning from the whole language.

use super::random::{Dice, letters};
use cnpl::alphabet::{Alphabet, Slot};
use cnpl::automaton::Automaton;
use cnpl::automaton::classes::{Class, LeastK, classify};
use cnpl::formula::{Formula, Fragment, difference_witness};
use cnpl::learn::cnpl::{Data, Learner, Logic};
use cnpl::learn::expressible::{Answer, Setting, in_each_setting};
use cnpl::structure::{Link, Pattern, Position, Signature, WordSignature};
use cnpl::{Error, Watch};

fn learned(automaton: &Automaton, logic: Logic, setting: Setting, k: usize) -> Formula {
    let mut entries = vec![if setting.features { "features" } else { "symbols" }];
    entries.extend(if setting.link == Link::Successor { &["successor", "boundaries"][..] } else { &["precedence"] });
    let signature = Signature::Word(WordSignature::from_entries(automaton.alphabet(), entries).unwrap());
    Learner::new(logic, signature, k).learn(Data::Language(automaton), &Watch::default()).unwrap().formula
}

#[test]
fn answers_agree_with_the_learners() {
    let alphabet = Alphabet::labelled([("p", "-nasal"), ("b", "-nasal voice"), ("m", "+nasal voice")]).unwrap();
    let (mut dice, watch, mut tally) = (Dice::new(10), Watch::default(), [0; 3]);
    for _ in 0..120 {
        let automaton = dice.language(&alphabet);
        if automaton.shortest_word().is_none() {
            continue;
        }
        let language: Formula = automaton.clone().into();
        let is_language =
            |formula: &Formula| difference_witness(formula, &language, &alphabet, &watch).unwrap().is_none();
        for row in in_each_setting(&automaton, &mut classify(&automaton, &watch).unwrap(), &watch).unwrap() {
            for (logic, fragment, answer) in
                [(Logic::Cnl, Fragment::Cnl, &row.cnl), (Logic::Cnpl, Fragment::Cnpl, &row.cnpl)]
            {
                let learn = |k| learned(&automaton, logic, row.setting, k);
                match answer {
                    Answer::Yes { formula, k } => {
                        let formula = formula.as_ref().unwrap();
                        assert!(is_language(formula) && formula.fragment() <= fragment, "{automaton:?}");
                        assert!(*k > 4 || is_language(&learn(*k)), "{row:?}\n{automaton:?}");
                        let is_own = fragment == Fragment::Cnl || formula.fragment() == Fragment::Cnpl;
                        assert!(
                            !is_own || !(2..=4).contains(k) || !is_language(&learn(k - 1)),
                            "{row:?}\n{automaton:?}"
                        );
                        tally[0] += 1;
                    }
                    Answer::No(word) | Answer::NotUpTo { word, .. } => {
                        let least = learn(4).minimal_automaton(&alphabet, &watch).unwrap();
                        assert!(least.accepts(word) && !automaton.accepts(word), "{row:?}\n{automaton:?}");
                        tally[1] += 1;
                    }
                    Answer::Never(endless) => {
                        let least = learn(4).minimal_automaton(&alphabet, &watch).unwrap();
                        let word = endless.word(8);
                        assert!(least.accepts(&word) && !automaton.accepts(&word), "{row:?}\n{automaton:?}");
                        tally[1] += 1;
                    }
                    Answer::Outside(_) => {
                        assert!(!is_language(&learn(3)), "{row:?}\n{automaton:?}");
                        tally[2] += 1;
                    }
                    Answer::Undecided(error) => panic!("{error}"),
                }
            }
        }
    }
    assert!(tally.iter().all(|&cases| cases > 50), "{tally:?}");
}

#[test]
fn a_formula_settles_a_class_that_a_limit_left_open() {
    let (alphabet, watch) = (letters(3), Watch::default());
    let slots = alphabet.symbols().iter().map(|&symbol| Position::Slot(Slot::symbol(&alphabet, symbol)));
    let formula = Formula::from(Pattern::chain(&alphabet, Link::Successor, slots).unwrap());
    let automaton = formula.minimal_automaton(&alphabet, &watch).unwrap();
    let mut standings = classify(&automaton, &watch).unwrap();
    let index = standings.iter().position(|standing| standing.class == Class::Lt).unwrap();
    (standings[index].verdict, standings[index].k) = (Err(Error::new("past the limit")), None);
    in_each_setting(&automaton, &mut standings, &watch).unwrap();
    assert!(standings[index].verdict.as_ref().unwrap().holds());
    assert_eq!(standings[index].k, Some(LeastK::Exactly(3)));
}
