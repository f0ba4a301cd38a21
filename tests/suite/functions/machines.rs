//! Every compiled form of a function against applying its rules directly.

use super::random::{Dice, all_words, four_sounds, odd_sounds};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Symbol};
use cnpl::function::{Applier, Direction, Edge, Function, Listing, Scratch, Transducer};
use cnpl::value::source;
use std::collections::BTreeSet;

fn applied(applier: &Applier, word: &[Symbol]) -> Option<Vec<Symbol>> {
    applier.compile();
    let mut only = None;
    applier.each_output(word, &mut Scratch::default(), |output| assert_eq!(only.replace(output.to_vec()), None))?;
    only
}

#[test]
fn every_engine_gives_the_same_output() {
    let watch = Watch::default();
    for alphabet in [four_sounds(), odd_sounds()] {
        let mut dice = Dice::new(&alphabet, 3);
        for _ in 0..60 {
            let function = dice.sequence(3);
            let machine = function.machine(&watch.scaled(0.01)).unwrap();
            let relisted = Transducer::from_listing(&alphabet, &machine.listing(), &watch).unwrap();
            let machines = [&*function.transducer(&watch).unwrap(), &relisted];
            // With less room, fewer steps are composed, and then none is compiled.
            let appliers = [1.0, 1e-3, 0.0].map(|room| Applier::new(&function, &watch.scaled(room)));
            for word in all_words(&alphabet, 2).into_iter().chain((0..40).map(|_| dice.word(12))) {
                let expected = function.apply(&word).ok();
                let compiled = machines.iter().map(|machine| machine.apply(&word).ok());
                let fast = appliers.iter().map(|applier| applied(applier, &word));
                for (engine, output) in compiled.chain(fast).enumerate() {
                    assert_eq!(
                        output,
                        expected,
                        "{engine}: {} on {}",
                        source::function(&function),
                        alphabet.spell(&word)
                    );
                }
            }
            assert_eq!(function.first_difference(&relisted.into(), &watch).unwrap(), None);
        }
    }
}

#[test]
fn the_first_difference_is_the_first_in_order() {
    let (alphabet, watch) = (four_sounds(), Watch::default());
    let (mut dice, words) = (Dice::new(&alphabet, 4), all_words(&alphabet, 5));
    let (mut equal, mut long) = (0, 0);
    for _ in 0..400 {
        // Two orders of the same rules are often equal, or differ late.
        let (a, b) = (dice.sequence(2), dice.sequence(1));
        let (f, g) = (a.then(&b).unwrap(), b.then(&a).unwrap());
        let differs = |word: &&Vec<Symbol>| f.apply(word).ok() != g.apply(word).ok();
        let found = f.transducer(&watch).unwrap().first_difference(&g.transducer(&watch).unwrap(), &watch).unwrap();
        assert_eq!(
            found.as_ref().filter(|word| word.len() <= 5),
            words.iter().find(differs),
            "{}",
            source::function(&f)
        );
        assert!(found.iter().all(|word| differs(&word)));
        assert_eq!(f.first_difference(&g, &watch).unwrap(), found);
        equal += usize::from(found.is_none());
        long += usize::from(found.is_some_and(|word| word.len() >= 4));
    }
    assert!(equal > 20 && long > 10, "{equal} equal, {long} long");
}

#[test]
fn equal_functions_have_one_minimal_machine() {
    let (alphabet, watch) = (four_sounds(), Watch::default());
    let mut dice = Dice::new(&alphabet, 5);
    for _ in 0..60 {
        let function = dice.local_function().then(&dice.local_function()).unwrap();
        let from_the_left = function.deterministic(Direction::Rightward, &watch).unwrap().unwrap();
        let from_the_right = function.deterministic(Direction::Leftward, &watch).unwrap().unwrap();
        assert!(from_the_left.is_deterministic() && from_the_right.is_deterministic());
        assert_eq!(from_the_right.reversed().minimal(&watch).unwrap().unwrap().listing(), from_the_left.listing());
    }
}

/// The outputs of all paths with at most `steps` edges.
fn outputs(listing: &Listing, state: u32, word: &[Symbol], steps: usize) -> BTreeSet<Vec<Symbol>> {
    let mut found = BTreeSet::from_iter((word.is_empty() && listing.finals.contains(&state)).then(Vec::new));
    for edge in listing.edges.iter().filter(|edge| steps > 0 && edge.from == state) {
        let rests = word.strip_prefix(edge.input.as_slice()).map(|rest| outputs(listing, edge.to, rest, steps - 1));
        found.extend(rests.into_iter().flatten().map(|rest| [edge.output.as_slice(), &rest].concat()));
    }
    found
}

#[test]
fn a_listing_is_accepted_just_when_it_is_a_function() {
    let (alphabet, watch) = (Alphabet::plain(["a", "b"]).unwrap(), Watch::default());
    let (mut dice, words) = (Dice::new(&alphabet, 6), all_words(&alphabet, 4));
    let (mut refused, mut guessing) = (0, 0);
    for _ in 0..600 {
        let mut edge = |_| {
            let [input, output] = [(); 2].map(|()| (dice.below(5) > 0).then(|| dice.symbol()));
            Edge { from: 7 * dice.below(3) as u32, to: 7 * dice.below(3) as u32, input, output }
        };
        let listing =
            Listing { start: 7, edges: (0..4).map(&mut edge).collect(), finals: vec![7 * dice.below(3) as u32] };
        let all = |word| outputs(&listing, 7, word, 12);
        let Ok(machine) = Transducer::from_listing(&alphabet, &listing, &watch) else {
            assert!(all_words(&alphabet, 6).iter().any(|word| outputs(&listing, 7, word, 9).len() > 1), "{listing:?}");
            refused += 1;
            continue;
        };
        guessing += usize::from(!machine.is_deterministic());
        let applier = Applier::new(&Function::from(machine.clone()), &watch);
        for word in &words {
            assert_eq!(BTreeSet::from_iter(machine.apply(word)), all(word), "{listing:?}");
            assert_eq!(applied(&applier, word), machine.apply(word).ok());
        }
    }
    assert!(refused > 30 && guessing > 20, "{refused} refused, {guessing} nondeterministic");
}
