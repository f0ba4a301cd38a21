//! The least k of a locally testable or locally threshold testable language.
//!
//! Read a word as a path whose nodes are its contexts, the factors of k − 1 symbols. Two paths have the same set of
//! arcs exactly when repeating and swapping loops turns one into the other (Simon's theorem on graphs), and the
//! same counts when exchanging two stretches between the same contexts does (Thérien and Weiss 1985,
//! "Graph congruences and wreath products"). So k is enough when none of these changes the state.

use super::images::set;
use super::machine::{LOOKUP, Machine};
use super::threshold_testable::{Map, places, unexchangeable};
use crate::Result;
use crate::alphabet::Symbol;
use crate::automaton::State;
use crate::automaton::kernel::Numbering;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq)]
enum Law {
    Commute,
    CommuteAndRepeat,
}

pub fn raise_for_sets(machine: &Machine, k: &mut usize) -> Result<()> {
    raise_until_loops(machine, Law::CommuteAndRepeat, k)
}

pub fn raise_for_counts(machine: &Machine, k: &mut usize) -> Result<()> {
    // Whatever sets of factors decide, their counts decide too.
    if !raise_until_loops_commute(machine, k)? {
        while !stretches_exchange(machine, *k, false)? && !stretches_exchange(machine, *k, true)? {
            *k += 1;
        }
    }
    Ok(())
}

/// Also says whether the language is locally testable with that k.
fn raise_until_loops_commute(machine: &Machine, k: &mut usize) -> Result<bool> {
    raise_until_loops(machine, Law::Commute, k)?;
    let mut contexts = first_contexts(machine);
    for _ in 1..*k {
        contexts = longer_contexts(machine, &lawless(machine, contexts, Law::CommuteAndRepeat)?)?;
    }
    Ok(lawless(machine, contexts, Law::CommuteAndRepeat)?.is_empty())
}

/// A word, by the places of its letters, and the states in which it can end.
type Context = (Vec<usize>, Box<[State]>);

/// For each node, its target by each letter.
type Graph = Vec<Vec<usize>>;

fn first_contexts(machine: &Machine) -> Vec<Context> {
    vec![(Vec::new(), machine.states().collect())]
}

/// A context whose loops break the law has only such factors, so few contexts are ever tried.
fn raise_until_loops(machine: &Machine, law: Law, k: &mut usize) -> Result<()> {
    let mut contexts = lawless(machine, first_contexts(machine), law)?;
    while !contexts.is_empty() {
        *k += 1;
        contexts = lawless(machine, longer_contexts(machine, &contexts)?, law)?;
    }
    Ok(())
}

/// The words one letter longer that both begin and end with one of these.
fn longer_contexts(machine: &Machine, contexts: &[Context]) -> Result<Vec<Context>> {
    let known: FxHashSet<&[usize]> = contexts.iter().map(|(word, _)| &word[..]).collect();
    let mut longer = Vec::new();
    for (word, states) in contexts {
        for (place, &letter) in machine.letters.iter().enumerate() {
            machine.spend(LOOKUP + 4 * (word.len() + states.len()))?;
            let word = [&word[..], &[place]].concat();
            if known.contains(&word[1..]) {
                longer.push((word, set(states.iter().map(|&state| machine.step(state, letter)))));
            }
        }
    }
    Ok(longer)
}

fn lawless(machine: &Machine, contexts: Vec<Context>, law: Law) -> Result<Vec<Context>> {
    let keep = |context| loops_obey(machine, &context, law).map(|obey| (!obey).then_some(context)).transpose();
    contexts.into_iter().filter_map(keep).collect()
}

/// Loops on one state, or on one beside a sink, obey every law.
fn is_settled(machine: &Machine, states: &[State]) -> bool {
    states.len() == 1 || states.len() == 2 && states.iter().any(|&state| machine.automaton.is_sink(state))
}

/// Tests the words that lead from one occurrence of the context to the next.
fn loops_obey(machine: &Machine, (word, states): &Context, law: Law) -> Result<bool> {
    if is_settled(machine, states) {
        return Ok(true);
    }
    let progress = progress_table(word, machine.letters.len());
    let mut loops: Vec<Map> = Vec::new();
    walk(machine, &progress, (word.len(), states), |node, ends| {
        if node != word.len() {
            return Ok(Walk::Onward);
        }
        let new = places(states, ends);
        machine.spend(loops.len() * new.len())?;
        let commutes = |old: &Map| (0..new.len()).all(|p| old[new[p] as usize] == new[old[p] as usize]);
        let obeys = loops.iter().all(commutes) && (law == Law::Commute || new.iter().all(|&p| new[p as usize] == p));
        loops.push(new);
        Ok(if obeys { Walk::NoFurther } else { Walk::Fail })
    })
}

/// The Knuth–Morris–Pratt automaton: for each matched length and letter, the next matched length.
fn progress_table(word: &[usize], letters: usize) -> Graph {
    let (mut table, mut border) = (vec![vec![0; letters]], 0);
    for (matched, &letter) in word.iter().enumerate() {
        border = table[border][letter];
        table[matched][letter] = matched + 1;
        table.push(table[border].clone());
    }
    table
}

enum Walk {
    Onward,
    NoFurther,
    Fail,
}

/// Follows all words from a node of a graph and from all the states at once. False if a visit fails.
fn walk(
    machine: &Machine,
    graph: &[Vec<usize>],
    (start, states): (usize, &[State]),
    mut visit: impl FnMut(usize, &[State]) -> Result<Walk>,
) -> Result<bool> {
    let mut seen = Numbering::default();
    let mut open = std::collections::VecDeque::from([seen.insert((start, Box::<[State]>::from(states))).0]);
    while let Some(current) = open.pop_front() {
        machine.spend(machine.letters.len() * (LOOKUP + 2 * states.len()))?;
        for (place, &letter) in machine.letters.iter().enumerate() {
            let (node, ends) = &seen.keys()[current as usize];
            let (number, new) = seen.insert((graph[*node][place], machine.step_all(ends, letter)));
            let (node, ends) = &seen.keys()[number as usize];
            match if new { visit(*node, ends)? } else { Walk::NoFurther } {
                Walk::Onward => open.push_back(number),
                Walk::NoFurther => {}
                Walk::Fail => return Ok(false),
            }
        }
    }
    Ok(true)
}

/// The graph of the contexts of k − 1 letters, and the states of each. Unless `exact`, contexts whose
/// suffixes have the same images are merged; what holds of that far smaller graph holds of the exact one.
fn context_graph(machine: &Machine, k: usize, exact: bool) -> Result<(Graph, Vec<Box<[State]>>)> {
    type Node = (Vec<u32>, Vec<Symbol>);
    let (mut images, mut steps) = (Numbering::default(), FxHashMap::default());
    images.insert(machine.states().collect::<Box<[State]>>());
    let mut step = |(suffixes, word): &Node, letter: Symbol| -> Result<Node> {
        let mut next = vec![0];
        for &image in suffixes.iter().take(k - 1) {
            machine.spend(LOOKUP + 4 * images.keys()[image as usize].len())?;
            next.push(*steps.entry((image, letter)).or_insert_with(|| {
                images.insert(set(images.keys()[image as usize].iter().map(|&state| machine.step(state, letter)))).0
            }));
        }
        let word = [letter].into_iter().chain(word.iter().copied()).take(if exact { k - 1 } else { 0 });
        Ok((next, word.collect()))
    };
    let mut start: Node = (vec![0], Vec::new());
    for &letter in machine.letters.iter().cycle().take(k - 1) {
        start = step(&start, letter)?;
    }
    let (mut nodes, mut graph) = (Numbering::default(), Vec::new());
    nodes.insert(start);
    while let Some(node) = nodes.keys().get(graph.len()).cloned() {
        let targets = machine.letters.iter().map(|&letter| Ok(nodes.insert(step(&node, letter)?).0 as usize));
        graph.push(targets.collect::<Result<_>>()?);
    }
    let states = nodes.keys().iter().map(|(suffixes, _)| images.keys()[suffixes[k - 1] as usize].clone());
    Ok((graph, states.collect()))
}

fn stretches_exchange(machine: &Machine, k: usize, exact: bool) -> Result<bool> {
    let (graph, states) = context_graph(machine, k, exact)?;
    let active: Vec<usize> = (0..graph.len()).filter(|&node| states[node].len() > 1).collect();
    // maps[i][node] holds the maps from the context active[i] to that node.
    let mut maps: Vec<Vec<Vec<Map>>> = Vec::new();
    for (last, &from) in active.iter().enumerate() {
        machine.spend(LOOKUP * graph.len())?;
        let mut own = vec![Vec::new(); graph.len()];
        own[from].push(places(&states[from], &states[from]));
        walk(machine, &graph, (from, &states[from]), |node, ends| {
            own[node].push(places(&states[node], ends));
            Ok(Walk::Onward)
        })?;
        maps.push(own);
        for (other, &to) in active[..=last].iter().enumerate() {
            let (there, back) = (&maps[last][to], &maps[other][from]);
            if unexchangeable(machine, there, back)?.is_some() || unexchangeable(machine, back, there)?.is_some() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
