//! The classes of functions against their definitions by tails, on random small machines.

use super::random::{Dice, all_words, letters};
use cnpl::Watch;
use cnpl::alphabet::{Alphabet, Symbol, SymbolSet};
use cnpl::automaton::classes::{LeastK, Pumped};
use cnpl::function::classes::{Classifier, Confusion, Drift, FunctionClass, FunctionVerdict, Memory};
use cnpl::function::{Direction, RelationBuilder, Transducer};
use std::collections::HashMap;
use std::sync::Arc;

type Word = Vec<Symbol>;

/// A deterministic machine of up to three states. In most, the symbol that is read or written chooses the next state.
fn machine(dice: &mut Dice, alphabet: &Arc<Alphabet>) -> Transducer {
    let (states, style, is_partial) = (1 + dice.below(3), dice.below(4), dice.below(5) == 0);
    let state_after: Vec<Option<usize>> =
        alphabet.symbols().iter().map(|_| (dice.below(3) > 0).then(|| dice.below(states))).collect();
    let mut builder = RelationBuilder::new(alphabet);
    let mut reached = vec![0];
    let rare_word = |dice: &mut Dice| if dice.below(5) == 0 { dice.word(alphabet, 2) } else { Vec::new() };
    builder.start(0, &rare_word(dice));
    let mut from = 0;
    while let Some(&state) = reached.get(from) {
        for &input in alphabet.symbols() {
            let output = if dice.below(2) == 0 { vec![input] } else { dice.word(alphabet, 2) };
            let follow = |state, symbol: &Symbol| state_after[symbol.index()].unwrap_or(state);
            let target = match style {
                0 => follow(state, &input),
                1 => output.iter().fold(state, follow),
                _ => dice.below(states),
            };
            if !(is_partial && dice.below(4) == 0) {
                reached.extend((!reached.contains(&target)).then_some(target));
                builder.arc(from as u32, input, &output, reached.iter().position(|&it| it == target).unwrap() as u32);
            }
        }
        builder.end(from as u32, &rare_word(dice));
        from += 1;
    }
    Transducer::new(builder.build(), &Watch::default()).unwrap()
}

fn shared(first: &[Symbol], second: &[Symbol]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

/// A function as it is read from the left, known only by applying it.
struct Naive {
    function: Transducer,
    endings: Vec<Word>,
}

impl Naive {
    /// What all outputs after this beginning start with, and what each ending adds; `None` if there is no output.
    fn tail(&self, beginning: &[Symbol]) -> Option<(Word, Vec<Option<Word>>)> {
        let outputs: Vec<_> =
            self.endings.iter().map(|end| self.function.apply(&[beginning, end].concat()).ok()).collect();
        let first = outputs.iter().flatten().next()?;
        let certain = outputs.iter().flatten().map(|output| shared(first, output)).min()?;
        let added = outputs.iter().map(|output| output.as_ref().map(|output| output[certain..].to_vec()));
        Some((first[..certain].to_vec(), added.collect()))
    }

    /// Each short beginning, with its certain output and the number of its tail.
    fn beginnings(&self, upto: usize) -> Vec<([Word; 2], usize)> {
        let mut numbers = HashMap::new();
        let row = |word: Word| {
            let (certain, tail) = self.tail(&word)?;
            let fresh = numbers.len();
            Some(([word, certain], *numbers.entry(tail).or_insert(fresh)))
        };
        all_words(self.function.alphabet(), upto).into_iter().filter_map(row).collect()
    }
}

fn window(class: FunctionClass, [input, output]: &[Word; 2], tier: &SymbolSet, k: usize) -> Word {
    let track = if class.memory == Memory::Input { input } else { output };
    track.iter().rev().copied().filter(|&symbol| tier.contains(symbol)).take(k - 1).collect()
}

fn suffices(class: FunctionClass, beginnings: &[([Word; 2], usize)], tier: &SymbolSet, k: usize) -> bool {
    let mut tails = HashMap::new();
    beginnings.iter().all(|(tracks, tail)| tails.entry(window(class, tracks, tier, k)).or_insert(tail) == &tail)
}

fn tiers(class: FunctionClass, alphabet: &Alphabet) -> Vec<SymbolSet> {
    let subset = |mask: usize| alphabet.set_of(alphabet.all().iter().filter(|symbol| mask >> symbol.index() & 1 == 1));
    (0..1 << alphabet.len()).map(subset).filter(|tier| class.has_tier || tier.is_full()).collect()
}

fn verify_drift(naive: &Naive, class: FunctionClass, drift: &Drift) {
    let at = |words: &[Pumped; 2], n| words.each_ref().map(|word| class.direction.in_reading_order(&word.word(n)));
    let distance = |[first, second]: [Word; 2]| first.len() + second.len() - 2 * shared(&first, &second);
    for n in 0..4 {
        assert_eq!(at(&drift.inputs, n).map(|input| naive.function.apply(&input).unwrap()), at(&drift.outputs, n));
    }
    assert_eq!(distance(at(&drift.inputs, 0)), distance(at(&drift.inputs, 100)));
    assert!(distance(at(&drift.outputs, 100)) > 50, "{drift:?}");
}

/// Checks what the witness says of the function, and gives its two inputs and certain outputs for a large n.
fn verify_confusion(naive: &Naive, class: FunctionClass, confusion: &Confusion) -> [[Word; 2]; 2] {
    let read = |word: &[Symbol]| class.direction.in_reading_order(word);
    let at = |side: usize, n| [&confusion.inputs[side], &confusion.outputs[side]].map(|word| read(&word.word(n)));
    assert_ne!(confusion.added[0], confusion.added[1]);
    for (side, n) in [(0, 0), (1, 0), (0, 2), (1, 2)] {
        let [input, certain] = at(side, n);
        assert_eq!(naive.tail(&input).unwrap().0, certain, "{confusion:?}");
        let whole = confusion.added[side].as_ref().map(|added| [certain, read(added)].concat());
        assert_eq!(naive.function.apply(&[input, read(&confusion.rest)].concat()).ok(), whole, "{confusion:?}");
    }
    [at(0, 20), at(1, 20)]
}

#[test]
fn verdicts_follow_the_definitions_and_every_witness_holds() {
    let (mut dice, watch) = (Dice::new(12), Watch::default());
    let mut tally = [[0; 2]; FunctionClass::ALL.len()];
    for round in 0..64 {
        let (alphabet, upto) = if round % 16 == 0 { (letters(3), 4) } else { (letters(2), 5) };
        let function = machine(&mut dice, &alphabet);
        let function = if round % 3 == 0 { function.reversed() } else { function };
        let classifier = Classifier::new(&function, &watch);
        for direction in [Direction::Rightward, Direction::Leftward] {
            let read = if direction == Direction::Leftward { function.reversed() } else { function.clone() };
            let naive = Naive { function: read, endings: all_words(&alphabet, upto) };
            let beginnings = std::cell::LazyCell::new(|| naive.beginnings(upto));
            for (class, tally) in
                FunctionClass::ALL.into_iter().zip(&mut tally).filter(|it| it.0.direction == direction)
            {
                let verdict = classifier.test(class).unwrap();
                let case = format!("{class:?}\n{verdict:?}\n{function:?}");
                tally[usize::from(verdict.holds())] += 1;
                match verdict {
                    FunctionVerdict::Drifts(drift) => verify_drift(&naive, class, &drift),
                    FunctionVerdict::Yes { k: None, .. } => {
                        let deterministic = naive.function.minimal(&watch).unwrap().unwrap();
                        assert_eq!(deterministic.first_difference(&naive.function, &watch).unwrap(), None);
                    }
                    FunctionVerdict::Yes { k: Some(k), tier, too_narrow } => {
                        let LeastK::Exactly(k) = k else { panic!("{case}") };
                        assert_eq!(too_narrow.is_some(), k > 1 && !class.has_tier);
                        if let Some(confusion) = too_narrow {
                            let tracks = verify_confusion(&naive, class, &confusion);
                            let [ours, theirs] = tracks.map(|it| window(class, &it, &alphabet.all(), k - 1));
                            assert_eq!(ours, theirs, "{case}");
                        }
                        assert!(suffices(class, &beginnings, &tier.unwrap_or_else(|| alphabet.all()), k), "{case}");
                        for tier in tiers(class, &alphabet).iter().filter(|_| (2..=4).contains(&k)) {
                            assert!(!suffices(class, &beginnings, tier, k - 1), "{tier:?} {case}");
                        }
                    }
                    FunctionVerdict::Confuses { witness, off_every_tier } => {
                        let all = off_every_tier.iter().chain([&witness]);
                        let pairs: Vec<_> = all.map(|confusion| verify_confusion(&naive, class, confusion)).collect();
                        for tier in tiers(class, &alphabet) {
                            let look_alike = |[ours, theirs]: &[[Word; 2]; 2]| {
                                window(class, ours, &tier, 20) == window(class, theirs, &tier, 20)
                            };
                            assert!(pairs.iter().any(look_alike), "{tier:?} {case}");
                        }
                    }
                }
            }
        }
    }
    assert!(tally.iter().flatten().all(|&cases| cases >= 4), "{tally:?}");
}

#[test]
fn a_member_of_a_class_is_in_every_class_around_it() {
    let (mut dice, watch) = (Dice::new(13), Watch::default());
    for _ in 0..120 {
        let alphabet = letters(3);
        let [first, second] = [(); 2].map(|()| machine(&mut dice, &alphabet));
        let function = first.then(&second.reversed(), &watch).unwrap();
        let classifier = Classifier::new(&function, &watch);
        let members = FunctionClass::ALL.map(|class| (class, classifier.test(class).unwrap().holds()));
        for (inner, _) in members.iter().filter(|(_, holds)| *holds) {
            assert!(
                members.iter().all(|&(outer, holds)| holds || !inner.is_within(outer)),
                "{members:?}\n{function:?}"
            );
        }
    }
}
