//! Relations, which may give a word several outputs, against listing all their paths.

use super::random::{Dice, all_words};
use cnpl::alphabet::{Alphabet, Symbol};
use cnpl::function::{Relation, RelationBuilder, Transducer};
use cnpl::{ErrorKind, Watch};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The outputs of all paths that read the word.
fn outputs(relation: &Relation, word: &[Symbol]) -> BTreeSet<Vec<Symbol>> {
    let mut paths: BTreeSet<_> = relation.starts().map(|(state, output)| (state, output.to_vec())).collect();
    for &symbol in word {
        let longer = |(state, written): &(u32, Vec<Symbol>)| {
            relation.arcs_on(*state, symbol).map(|arc| (arc.to, [written, arc.output].concat())).collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    let ended =
        paths.iter().flat_map(|(state, written)| relation.final_outputs(*state).map(|end| [written, end].concat()));
    ended.collect()
}

/// A relation of two states, both reachable, with choices among its starts, its arcs and its final outputs.
fn random_relation(alphabet: &Arc<Alphabet>, dice: &mut Dice) -> Relation {
    let mut builder = RelationBuilder::new(alphabet);
    builder.start(0, &dice.word(1));
    builder.arc(0, dice.symbol(), &dice.word(2), 1);
    for _ in 0..2 + dice.below(6) {
        let state = dice.below(2) as u32;
        match dice.below(8) {
            0 => builder.start(state, &dice.word(1)),
            1..=2 => builder.end(state, &dice.word(2)),
            _ => builder.arc(state, dice.symbol(), &dice.word(2), dice.below(2) as u32),
        }
    }
    builder.build()
}

#[test]
fn composition_and_reversal_keep_every_output() {
    let alphabet = Alphabet::plain(["a", "b"]).unwrap();
    let mut dice = Dice::new(&alphabet, 1);
    let backwards = |word: &Vec<Symbol>| word.iter().rev().copied().collect::<Vec<_>>();
    let mut with_several = 0;
    for _ in 0..1500 {
        let first = random_relation(&alphabet, &mut dice);
        let second = random_relation(&alphabet, &mut dice);
        let both = first.then(&second, &Watch::default()).unwrap();
        let reversed = first.reversed();
        for word in all_words(&alphabet, 3) {
            let between = outputs(&first, &word);
            let expected: BTreeSet<_> = between.iter().flat_map(|passed| outputs(&second, passed)).collect();
            assert_eq!(outputs(&both, &word), expected);
            assert_eq!(outputs(&reversed, &backwards(&word)), between.iter().map(backwards).collect());
            with_several += usize::from(expected.len() > 1);
        }
    }
    assert!(with_several > 100, "{with_several}");
}

#[test]
fn a_relation_passes_as_a_function_just_when_no_word_has_two_outputs() {
    let alphabet = Alphabet::plain(["a", "b"]).unwrap();
    let mut dice = Dice::new(&alphabet, 2);
    let words = all_words(&alphabet, 6);
    let mut refused = 0;
    for _ in 0..300 {
        let relation = random_relation(&alphabet, &mut dice);
        let ambiguous = words.iter().find(|word| outputs(&relation, word).len() > 1);
        match Transducer::new(relation.clone(), &Watch::default()) {
            Ok(machine) => {
                assert!(words.iter().all(|word| BTreeSet::from_iter(machine.apply(word)) == outputs(&relation, word)));
            }
            Err(error) => {
                assert!(error.message().ends_with(&format!("for \"{}\"", alphabet.spell(ambiguous.unwrap()))));
                refused += 1;
            }
        }
    }
    assert!((50..250).contains(&refused), "{refused}");
}

#[test]
fn a_composition_with_too_many_outputs_is_refused() {
    let alphabet = Alphabet::plain(["a", "b"]).unwrap();
    let [a, b] = [0, 1].map(|rank| alphabet.symbols()[rank]);
    let rewriting_a_as = |outputs: &[&[Symbol]]| {
        let mut builder = RelationBuilder::new(&alphabet);
        builder.start(0, &[]);
        builder.end(0, &[]);
        outputs.iter().for_each(|output| builder.arc(0, a, output, 0));
        builder.build()
    };
    let optional = rewriting_a_as(&[&[a], &[b]]);
    let watch = Watch::default().scaled(0.001);
    assert_eq!(outputs(&rewriting_a_as(&[&[a; 4]]).then(&optional, &watch).unwrap(), &[a]).len(), 16);
    assert_eq!(rewriting_a_as(&[&[a; 60]]).then(&optional, &watch).unwrap_err().kind(), ErrorKind::Limit);
}
