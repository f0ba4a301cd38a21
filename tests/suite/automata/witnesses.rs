//! Checking a witness as a student would: by trying its words.

use super::definitions::{edges, factor_counts, subsequences};
use cnpl::alphabet::Symbol;
use cnpl::automaton::Automaton;
use cnpl::automaton::classes::{Class, Pumped, Verdict, Witness};
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

#[track_caller]
pub fn verify(automaton: &Automaton, class: Class, verdict: &Verdict) {
    let Verdict::No { witness, on_every_tier } = verdict else { return };
    let used = RefCell::new(Vec::<Symbol>::new());
    let holds = |word: &[Symbol]| {
        used.borrow_mut().extend(word);
        automaton.accepts(word) != class.is_complement()
    };
    let is_sound = match (witness, class) {
        (Witness::Endless(word), Class::Finite) => (0..8).all(|n| holds(&word.word(n)) && word.word(n).len() >= n),
        (Witness::Substitution { prefixes, shared, suffixes }, Class::Sl | Class::Tsl | Class::CoSl | Class::TcoSl) => {
            let joined = |prefix: usize, suffix: usize, n| {
                holds(&Pumped::around(&prefixes[prefix], shared, &suffixes[suffix]).word(n))
            };
            !shared.is_empty() && (0..8).all(|n| joined(0, 0, n) && joined(1, 1, n) && !joined(0, 1, n))
        }
        (Witness::Deletion(deletion), Class::Sp | Class::CoSp) => holds(&deletion.word) && !holds(&deletion.without()),
        (Witness::Lookalikes { inside, outside, from }, _) => (*from..from + 4).all(|n| {
            let (inside, outside) = (inside.word(n), outside.word(n));
            holds(&inside) && !holds(&outside) && look_alike(class, &inside, &outside, n)
        }),
        (Witness::Counter { word, period }, Class::StarFree) => {
            (0..4).all(|rounds| holds(&word.word(rounds * period)) && !holds(&word.word(rounds * period + 1)))
        }
        _ => false,
    };
    assert!(is_sound, "{class:?}: {witness:?}\n{automaton:?}");
    for &symbol in used.borrow().iter().filter(|_| class.has_tier()) {
        let reason = on_every_tier.iter().find(|insertion| insertion.symbol() == symbol).unwrap();
        assert_ne!(automaton.accepts(&reason.word), automaton.accepts(&reason.without()));
    }
}

fn look_alike(class: Class, first: &[Symbol], second: &[Symbol], n: usize) -> bool {
    match class {
        Class::Lt | Class::Tlt => factor_counts(first, n, 1) == factor_counts(second, n, 1),
        Class::Ltt | Class::Tltt => factor_counts(first, n, n) == factor_counts(second, n, n),
        // There are too many longer subsequences to list.
        Class::Pt => subsequences(first, n.min(5)) == subsequences(second, n.min(5)),
        Class::Fo2 => two_variables_agree(first, second, (n / 2).clamp(1, 3)),
        _ if class.is_about_edges() => edges(class, first, n) == edges(class, second, n),
        _ => false,
    }
}

/// Whether the same sentences with two variables and up to `depth` nested quantifiers hold of both words.
/// A place's type is its symbol, and the sets of the types one level down that stand before and after it.
fn two_variables_agree(first: &[Symbol], second: &[Symbol], depth: usize) -> bool {
    let mut types = [first, second].map(|word| word.iter().map(|symbol| symbol.index()).collect::<Vec<_>>());
    for _ in 1..depth {
        let mut numbers = HashMap::new();
        types = types.map(|word| {
            let number = |place: usize| {
                let around = [&word[..place], &word[place + 1..]].map(|side| BTreeSet::from_iter(side.iter().copied()));
                let fresh = numbers.len();
                *numbers.entry((word[place], around)).or_insert(fresh)
            };
            (0..word.len()).map(number).collect()
        });
    }
    let [first, second] = types.map(BTreeSet::from_iter);
    first == second
}
