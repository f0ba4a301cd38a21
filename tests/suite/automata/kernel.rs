//! The finite-state kernel against naive versions of its definitions.

use super::random::{Dice, all_words, letters};
use cnpl::alphabet::Symbol;
use cnpl::automaton::first_in_order;
use cnpl::automaton::kernel::{
    BreadthFirst, Graph, LabelledArc, Numbering, Predecessors, Semiring, State, Table, WordGraph, backward,
    first_equivalent_states, first_word, forward,
};
use cnpl::{ErrorKind, Watch};
use num_bigint::BigUint;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::num::Saturating;

fn random_table(dice: &mut Dice, width: usize, most_states: usize) -> Table {
    dice.automaton(&letters(width), most_states).table().clone()
}

fn random_arcs(dice: &mut Dice, states: usize, count: usize) -> Vec<(State, State)> {
    (0..count).map(|_| (State(dice.below(states) as u32), State(dice.below(states) as u32))).collect()
}

/// All sequences of up to `upto` columns, shortest first.
fn sequences(width: usize, upto: usize) -> Vec<Vec<usize>> {
    let words = all_words(&letters(width), upto);
    words.iter().map(|word| word.iter().map(|symbol| symbol.index()).collect()).collect()
}

fn accepts(table: &Table, sequence: &[usize]) -> bool {
    table.is_accepting(sequence.iter().fold(State::START, |state, &column| table.target(state, column)))
}

#[test]
fn keys_are_numbered_and_visited_in_the_order_of_first_sight() {
    let mut dice = Dice::new(1);
    let mut numbering = Numbering::default();
    let mut listed = Vec::new();
    let mut visited = Vec::new();
    assert!(numbering.is_empty());
    for _ in 0..2000 {
        let key = dice.below(300);
        let is_new = !listed.contains(&key);
        listed.extend(is_new.then_some(key));
        let number = listed.iter().position(|&known| known == key).unwrap() as u32;
        match dice.below(2) {
            0 => assert_eq!(numbering.insert(key), (number, is_new)),
            _ => assert_eq!(numbering.number_of(&key), number),
        }
        visited.extend(numbering.visit());
    }
    assert_eq!(numbering.keys(), listed);
    assert_eq!(visited, (0..).zip(listed).collect::<Vec<_>>());
}

#[test]
fn distances_are_the_lengths_of_shortest_paths() {
    let mut dice = Dice::new(2);
    for count in (0..15).cycle().take(300) {
        let arcs = random_arcs(&mut dice, 8, count);
        let goals: Vec<State> = (0..dice.below(4)).map(|_| State(dice.below(8) as u32)).collect();
        let distances = Predecessors::new(8, arcs.iter().copied()).distances(goals.iter().copied());
        for state in (0..8).map(State) {
            let onward = |layer: &BTreeSet<State>| {
                Some(arcs.iter().filter(|arc| layer.contains(&arc.0)).map(|arc| arc.1).collect())
            };
            let mut layers = std::iter::successors(Some(BTreeSet::from([state])), onward).take(8);
            let expected = layers.position(|layer| goals.iter().any(|goal| layer.contains(goal)));
            assert_eq!(distances.of(state), expected.map(|length| length as u32));
            let listed = distances.nearest_first().iter().filter(|&&other| other == state).count();
            assert_eq!(listed, usize::from(expected.is_some()));
        }
        assert!(distances.nearest_first().is_sorted_by_key(|&state| distances.of(state)));
    }
}

/// A table's states, each visited once, with one of them as the goal.
struct TowardsState<'a> {
    table: &'a Table,
    goal: State,
    seen: BTreeSet<State>,
}

impl WordGraph for TowardsState<'_> {
    type Node = State;

    fn follow(&mut self, &state: &State, symbol: Symbol) -> cnpl::Result<Option<State>> {
        let target = self.table.target(state, symbol.index());
        Ok(self.seen.insert(target).then_some(target))
    }

    fn is_goal(&self, &state: &State) -> bool {
        state == self.goal
    }
}

#[test]
fn both_searches_find_the_first_of_the_shortest_words() {
    let alphabet = letters(2);
    let words = all_words(&alphabet, 7);
    let mut dice = Dice::new(3);
    for _ in 0..200 {
        let automaton = dice.automaton(&alphabet, 8);
        let mut search = BreadthFirst::new([State::START]);
        while let Some(current) = search.pop() {
            for &symbol in alphabet.symbols() {
                search.reach(current, symbol, automaton.step(search.keys()[current], symbol));
            }
        }
        for goal in automaton.states() {
            let leading_there = words.iter().filter(|word| automaton.run(State::START, word) == goal).cloned();
            let expected = leading_there.clone().next();
            assert_eq!(first_in_order(&alphabet, leading_there.rev()), expected);
            assert_eq!(search.keys().iter().position(|&key| key == goal).map(|number| search.trail(number)), expected);
            for longest in [0, 2, usize::MAX] {
                let mut graph = TowardsState { table: automaton.table(), goal, seen: BTreeSet::new() };
                let found = first_word(&mut graph, State::START, alphabet.symbols(), longest).unwrap();
                assert_eq!(found, expected.clone().filter(|word| word.len() <= longest));
            }
        }
    }
}

/// Whether some path of the arcs reads the sequence and ends in one of `accepting`.
fn has_path(arcs: &[LabelledArc<usize>], accepting: &[State], sequence: &[usize]) -> bool {
    let mut seen = BTreeSet::new();
    let mut pending = vec![(State::START, 0)];
    while let Some((state, read)) = pending.pop() {
        if seen.insert((state, read)) {
            let fits = |arc: &&LabelledArc<usize>| arc.input.is_none() || arc.input.as_ref() == sequence.get(read);
            let usable = arcs.iter().filter(|arc| arc.source == state).filter(fits);
            pending.extend(usable.map(|arc| (arc.target, read + usize::from(arc.input.is_some()))));
        }
    }
    accepting.iter().any(|&state| seen.contains(&(state, sequence.len())))
}

#[test]
fn the_subset_construction_keeps_every_path_and_trimming_loses_none() {
    let mut dice = Dice::new(4);
    for _ in 0..200 {
        let ends = random_arcs(&mut dice, 6, 10);
        let labelled =
            |(source, target)| LabelledArc { source, input: dice.below(3).checked_sub(1), output: (), target };
        let arcs: Vec<_> = ends.into_iter().map(labelled).collect();
        let graph = Graph::new(arcs.clone(), &[State(5)]);
        let graphs = [graph.clone().trimmed(), graph];
        let tables = graphs.map(|graph| graph.determinized(2, |column| column, &Watch::default()).unwrap());
        for sequence in sequences(2, 5) {
            let expected = has_path(&arcs, &[State(5)], &sequence);
            assert_eq!(tables.each_ref().map(|table| accepts(table, &sequence)), [expected; 2]);
        }
    }
}

#[test]
fn a_projection_accepts_the_images_of_accepted_sequences() {
    let mut dice = Dice::new(5);
    for round in 0..200 {
        // A large table keeps its subsets in another way.
        let small = random_table(&mut dice, 4, 6);
        let size = small.state_count() + if round % 2 == 0 { 200 } else { 0 };
        let like = |state: usize| State((state % small.state_count()) as u32);
        let targets = (0..size).flat_map(|state| small.row(like(state)).to_vec()).collect();
        let table = Table::new(4, targets, (0..size).map(|state| small.is_accepting(like(state))).collect());
        let choices = [[dice.below(4), dice.below(4)], [dice.below(4), dice.below(4)]];
        let projected = table.projected(&choices, &Watch::default()).unwrap();
        let mut arcs = Vec::new();
        for source in small.states() {
            for (input, column) in choices.into_iter().enumerate().flat_map(|(at, both)| both.map(|it| (Some(at), it)))
            {
                arcs.push(LabelledArc { source, input, output: (), target: table.target(source, column) });
            }
        }
        let accepting: Vec<State> = table.accepting_states().collect();
        for sequence in sequences(2, 5) {
            assert_eq!(accepts(&projected, &sequence), has_path(&arcs, &accepting, &sequence));
        }
    }
}

/// "Some position x holds `a` and is n-th from the end." The columns are `a`, `b`, and both again marked with x.
fn nth_from_the_end(n: usize, watch: &Watch) -> cnpl::Result<Table> {
    // The key is how many symbols have been read from the mark on, or None after a wrong mark.
    let marked = Table::explore(4, Some(0), watch, |&key, row| {
        let unmarked = key.map(|read| read + usize::from(read > 0)).filter(|&read| read <= n);
        row.extend([unmarked, unmarked, (key == Some(0)).then_some(1), None]);
        Ok(key == Some(n))
    })?;
    marked.projected(&[[0, 2], [1, 3]], watch)?.minimized(watch)
}

#[test]
fn projecting_a_variable_away_is_the_existential_quantifier() {
    let table = nth_from_the_end(5, &Watch::default()).unwrap();
    assert_eq!(table.state_count(), 32);
    for sequence in sequences(2, 8) {
        assert_eq!(accepts(&table, &sequence), sequence.iter().rev().nth(4) == Some(&0));
    }
    let refusal = nth_from_the_end(40, &Watch::default().scaled(1e-4)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
}

/// Sets of strings under union and concatenation. The product does not commute, so it shows the order of the arcs.
#[derive(Clone, Debug, PartialEq)]
struct Strings(BTreeSet<String>);

impl Semiring for Strings {
    fn zero() -> Self {
        Self(BTreeSet::new())
    }

    fn one() -> Self {
        Self(BTreeSet::from([String::new()]))
    }

    fn add_product(&mut self, left: &Self, right: &Self) {
        self.0.extend(left.0.iter().flat_map(|left| right.0.iter().map(move |right| format!("{left}{right}"))));
    }
}

fn times<W: Semiring>(left: &W, right: &W) -> W {
    let mut product = W::zero();
    product.add_product(left, right);
    product
}

fn plus<W: Semiring>(mut left: W, right: &W) -> W {
    left.add_product(&W::one(), right);
    left
}

fn check_laws<W: Semiring + PartialEq + Debug>(weights: &[W; 3]) {
    for [a, b, c] in sequences(3, 3).into_iter().filter_map(|picks| <[usize; 3]>::try_from(picks).ok()) {
        let [a, b, c] = [a, b, c].map(|pick| &weights[pick]);
        assert_eq!(plus(a.clone(), b), plus(b.clone(), a));
        assert_eq!(plus(plus(a.clone(), b), c), plus(a.clone(), &plus(b.clone(), c)));
        assert_eq!(times(&times(a, b), c), times(a, &times(b, c)));
        assert_eq!(times(a, &plus(b.clone(), c)), plus(times(a, b), &times(a, c)));
        assert_eq!(times(&plus(a.clone(), b), c), plus(times(a, c), &times(b, c)));
        assert_eq!([&times(a, &W::one()), &times(&W::one(), a)], [a, a]);
        assert_eq!([times(a, &W::zero()), times(&W::zero(), a)], [W::zero(), W::zero()]);
    }
}

fn check_path_sums<W: Semiring + PartialEq + Debug>(weights: &[W; 3]) {
    let mut dice = Dice::new(6);
    let all = sequences(3, 4);
    for _ in 0..40 {
        let table = random_table(&mut dice, 3, 5);
        let finals: Vec<W> = table.final_weights();
        let mut to_the_end = finals.clone();
        let mut from_the_start = vec![W::zero(); table.state_count()];
        from_the_start[0] = W::one();
        for length in 0..=4 {
            let paths = all.iter().filter(|sequence| sequence.len() == length && accepts(&table, sequence));
            let weight = |path: &Vec<usize>| path.iter().fold(W::one(), |so_far, &arc| times(&so_far, &weights[arc]));
            let expected = paths.map(weight).fold(W::zero(), |sum, weight| plus(sum, &weight));
            assert_eq!(to_the_end[0], expected);
            let accepted = table.accepting_states().map(|state| &from_the_start[state.index()]);
            assert_eq!(accepted.fold(W::zero(), plus), expected);
            to_the_end = backward(table.weighted_arcs(weights), &to_the_end);
            from_the_start = forward(table.weighted_arcs(weights), &from_the_start);
        }
    }
}

#[test]
fn every_semiring_obeys_the_laws_and_sums_over_all_paths() {
    fn check<W: Semiring + PartialEq + Debug>(weights: [W; 3]) {
        check_laws(&weights);
        check_path_sums(&weights);
    }
    // These fractions are exact in binary, so nothing is rounded.
    check([0.5, 0.25, 3.0]);
    check([1, 7, u64::MAX].map(BigUint::from));
    check([1, 7, u64::MAX / 9].map(Saturating));
    check(["a", "b", "c"].map(|text| Strings(BTreeSet::from([text.to_owned()]))));
}

#[test]
fn states_are_equivalent_when_all_paths_from_them_meet_the_same_labels() {
    let mut dice = Dice::new(7);
    let paths = sequences(2, 8);
    for _ in 0..100 {
        // A state's label is its number of arcs.
        let rows: Vec<Vec<u32>> =
            (0..8).map(|_| (0..dice.below(4).min(2)).map(|_| dice.below(8) as u32).collect()).collect();
        let row = |state: u32| &rows[state as usize];
        let label_after = |from, path: &[usize]| {
            path.iter().try_fold(from, |state, &arc| row(state).get(arc).copied()).map(|end| row(end).len())
        };
        let futures: Vec<Vec<_>> =
            (0..8).map(|from| paths.iter().map(|path| label_after(from, path)).collect()).collect();
        let expected = futures.iter().map(|future| futures.iter().position(|other| other == future).unwrap() as u32);
        let targets = |state| row(state).iter().copied();
        let firsts = first_equivalent_states(0..8, |state| row(state).len(), targets, &Watch::default()).unwrap();
        assert_eq!(firsts, expected.collect::<Vec<_>>());
    }
}
