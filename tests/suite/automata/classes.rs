//! The class tests against the textbook definitions, on random small languages.

use super::definitions::{Semigroup, k_suffices};
use super::random::{Dice, letters};
use super::witnesses::verify;
use cnpl::Watch;
use cnpl::alphabet::Symbol;
use cnpl::automaton::classes::{Class, LeastK, Verdict};
use cnpl::automaton::{Automaton, State};

fn by_definition(class: Class, automaton: &Automaton) -> Option<bool> {
    let plain = match class {
        Class::Tsl | Class::CoSl | Class::TcoSl => Class::Sl,
        Class::CoSp => Class::Sp,
        Class::Tlt => Class::Lt,
        Class::Tltt => Class::Ltt,
        plain => plain,
    };
    let language = if class.is_complement() { automaton.clone().complement() } else { automaton.clone() };
    let mut tiers: Vec<Vec<Symbol>> = vec![language.alphabet().symbols().to_vec()];
    for &symbol in language.alphabet().symbols().iter().filter(|_| class.has_tier()) {
        if language.states().all(|state: State| language.step(state, symbol) == state) {
            tiers.extend(
                tiers.clone().into_iter().map(|tier| tier.into_iter().filter(|&kept| kept != symbol).collect()),
            );
        }
    }
    let on_tier = |tier: &Vec<Symbol>| Some(Semigroup::new(&language, tier, 120)?.satisfies(plain, &language));
    Some(tiers.iter().map(on_tier).collect::<Option<Vec<bool>>>()?.contains(&true))
}

#[test]
fn verdicts_follow_the_equations_and_every_witness_holds() {
    let (mut dice, watch) = (Dice::new(5), Watch::default());
    let mut tally = [[0; 2]; Class::ALL.len()];
    for round in 0..1200 {
        let automaton = dice.language(&letters(2 + round % 2));
        for (class, tally) in Class::ALL.into_iter().zip(&mut tally) {
            let verdict = class.test(&automaton, &watch).unwrap();
            verify(&automaton, class, &verdict);
            if let Some(expected) = by_definition(class, &automaton) {
                assert_eq!(verdict.holds(), expected, "{class:?}\n{automaton:?}");
                tally[usize::from(expected)] += 1;
            }
            if let Verdict::Yes { tier: Some(tier) } = verdict {
                let on_tier = automaton.on_tier(&tier).minimized(&watch).unwrap();
                assert!(automaton.states().all(|state| on_tier.row(state) == automaton.row(state)));
            }
        }
    }
    // Every language is regular.
    assert!(tally[..tally.len() - 1].iter().flatten().all(|&cases| cases >= 30), "{tally:?}");
}

#[test]
fn the_least_k_suffices_and_no_smaller_one_does() {
    let (alphabet, mut dice, watch) = (letters(2), Dice::new(6), Watch::default());
    let by_parts = [(Class::Sl, 9), (Class::Sp, 6), (Class::Pt, 4), (Class::Lt, 3), (Class::Ltt, 4)];
    let by_edges = [(Class::Definite, 9), (Class::ReverseDefinite, 9), (Class::GeneralizedDefinite, 5)];
    for (class, largest) in by_parts.into_iter().chain(by_edges) {
        let mut checked = 0;
        while checked < 60 {
            let automaton = dice.language(&alphabet);
            if automaton.state_count() == 1 || !class.test(&automaton, &watch).unwrap().holds() {
                continue;
            }
            let Some(LeastK::Exactly(k)) = class.least_k(&automaton, &watch).unwrap() else { panic!("{automaton:?}") };
            let suffices = |k| k_suffices(class, &automaton, k, if class == Class::Ltt { 11 } else { 8 });
            assert!(k > largest || suffices(k), "{class:?} {k}\n{automaton:?}");
            assert!(k > largest + 1 || k == 1 || !suffices(k - 1), "{class:?} {k}\n{automaton:?}");
            checked += 1;
        }
    }
}

#[test]
fn piecewise_k_is_right_over_three_symbols() {
    let (alphabet, mut dice, watch) = (letters(3), Dice::new(7), Watch::default());
    for _ in 0..300 {
        let automaton = dice.language(&alphabet);
        if Class::Pt.test(&automaton, &watch).unwrap().holds() {
            let k = Class::Pt.least_k(&automaton, &watch).unwrap().unwrap().lower_bound();
            assert_eq!(
                [1, 2].map(|most| k_suffices(Class::Pt, &automaton, most, 0)),
                [k <= 1, k <= 2],
                "{automaton:?}"
            );
        }
    }
}
